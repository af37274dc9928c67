"""Reads an ACPC 2.0 match state of heads-up limit hold'em as the view that a seat at the hall would have."""

import re

from games.poker.game import Poker
from games.poker.ranking import place
from games.poker.variants import BOARD_CARDS, HOLDEM_STREETS
from tablehall import Failure, Json

BIG_BLIND = 10
_BETS, _CAPS = (10, 10, 20, 20), (3, 4, 4, 4)
_STACK = 1000
_CARD = "[2-9TJQKA][cdhs]"
_HOLE = f"((?:{_CARD}){{2}})?"
_STATE = re.compile(
    rf"MATCHSTATE:([01]):([0-9]{{1,18}}):([rcf/]*):{_HOLE}\|{_HOLE}((?:/(?:{_CARD}){{3}}(?:/{_CARD}){{0,2}})?)"
)


def read_state(line: str) -> Json:
    """The view for a MATCHSTATE line, or raises `Failure`. Its seats are the dealer's positions.

    It has no proof of the deal and no side pots.
    """
    if not (found := _STATE.fullmatch(line)):
        raise _not_a_state(line)
    seat, holes, board = int(found[1]), [_cards(found[4]), _cards(found[5])], _cards(found[6])
    betting = _Betting()
    for letter in found[3].replace("/", ""):
        if not betting.play(letter):
            raise _not_a_state(line)
    cards, showdown = [*holes[0], *holes[1], *board], betting.actor is None and not betting.folded
    fits = betting.line == found[3] and len(board) == BOARD_CARDS[betting.street] and len(set(cards)) == len(cards)
    if not fits or not holes[seat] or (showdown and not all(holes)):
        raise _not_a_state(line)
    game = Poker()
    view = game.empty_view(game.configure(["limit", f"{BIG_BLIND // 2}/{BIG_BLIND}"], seats=2))
    view |= {"hand": int(found[2]) + 1, "button": 1, "order": [0, 1], "seat": seat, "hole": holes[seat], "board": board}
    view |= betting.view(seat)
    if betting.actor is None:
        ranks = [place([*hole, *board]) if showdown else n in betting.folded for n, hole in enumerate(holes)]
        view |= betting.payout([n for n in range(2) if ranks[n] == min(ranks)])
        view["shown"] = [{"seat": n, "cards": hole} for n, hole in enumerate(holes) if showdown]
    return view


class _Betting:
    def __init__(self) -> None:
        self.actor: int | None = 1
        self.street, self.line, self.folded = 0, "", list[int]()
        self._spent, self._before = [BIG_BLIND, BIG_BLIND // 2], 0
        self._history: list[Json] = []
        self._record(1, "small blind", self._spent[1])
        self._record(0, "big blind", self._spent[0])

    def play(self, letter: str) -> bool:
        """Plays the action `r`, `c` or `f`. Returns False if it is against the rules."""
        if (seat := self.actor) is None or (letter == "r" and not self._may_raise()):
            return False
        closes, owed = self.line[-1:] not in ("", "/"), max(self._spent) - self._spent[seat]
        self.line, self.actor = self.line + letter, 1 - seat
        if letter == "f":
            self._record(seat, "fold", 0)
            self.actor, self.folded = None, [seat]
        elif letter == "r":
            self._record(seat, self._wager(), self._raise_to())
            self._spent[seat] += owed + _BETS[self.street]
        else:
            self._record(seat, "call" if owed else "check", owed)
            self._spent[seat] += owed
            if closes and self.street == len(HOLDEM_STREETS) - 1:
                self.actor = None
            elif closes:
                self.actor, self.street, self.line, self._before = 0, self.street + 1, self.line + "/", self._spent[0]
        return True

    def view(self, seat: int) -> Json:
        view: Json = {"street": HOLDEM_STREETS[self.street], "history": self._history, "folded": self.folded}
        view |= {"pot": sum(self._spent), "bets": [spent - self._before for spent in self._spent]}
        view |= {
            "stacks": [_STACK - spent for spent in self._spent],
            "held": [2 * (n not in self.folded) for n in (0, 1)],
        }
        if self.actor == seat:
            owed = max(self._spent) - self._spent[seat]
            view |= {"to_call": owed, "legal": ["fold", "call" if owed else "check"]}
            if self._may_raise():
                view["legal"].append(self._wager())
                view["min_raise"] = view["max_raise"] = self._raise_to()
        return view

    def payout(self, winners: list[int]) -> Json:
        stake = min(self._spent)
        winnings = [2 * stake // len(winners) * (seat in winners) for seat in range(2)]
        awards = [{"pot": 0, "side": None, "seat": seat, "amount": winnings[seat]} for seat in winners]
        stacks = [_STACK - stake + won for won in winnings]
        return {"pot": 0, "bets": [0, 0], "winnings": winnings, "awards": awards, "stacks": stacks}

    def _may_raise(self) -> bool:
        return self.line.rpartition("/")[2].count("r") < _CAPS[self.street]

    def _wager(self) -> str:
        return "raise" if max(self._spent) > self._before else "bet"

    def _raise_to(self) -> int:
        return max(self._spent) - self._before + _BETS[self.street]

    def _record(self, seat: int, verb: str, amount: int) -> None:
        self._history.append({"seat": seat, "street": HOLDEM_STREETS[self.street], "verb": verb, "amount": amount})


def _cards(text: str | None) -> list[str]:
    return re.findall(_CARD, text or "")


def _not_a_state(line: str) -> Failure:
    return Failure(
        f"the dealer sent {line[:120]!r}, which is no state of heads-up limit hold'em. "
        "Start it with the game holdem.limit.2p.reverse_blinds.game."
    )
