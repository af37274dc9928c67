"""Replays a record's actions on the rules one by one, and explains any that the rules refuse."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress

from pokerkit import Card, HoleDealing

from games.poker.cards import DECK
from games.poker.referee.amounts import Unit, read_bet
from games.poker.referee.entries import Fault
from games.poker.referee.fields import words_of
from games.poker.referee.recorded_rules import RecordedRules

_CARDS = re.compile(r"(?:[2-9TJQKA?][cdhs?])+")
_PLAYER = re.compile(r"p([0-9]{1,2})")


class Unknowable(Exception):
    """The record breaks no rule, but what happens next depends on cards that it does not give."""


class Replay:
    """A recorded hand, as far as it has been played."""

    def __init__(self, rules: RecordedRules, unit: Unit) -> None:
        self.rules, self.unit = rules, unit
        self.unshown: list[int] = []
        """The players who reached the end of the showdown, and whose cards the record does not give in full."""
        self._held: list[list[Card]] = [[] for _ in rules.player_indices]
        """Each player's cards. The rules forget those of a hand that is folded or beaten."""
        self._seen: set[Card] = set()
        self._stub = len(DECK)
        self._withheld: set[int] = set()
        """The players who have had their turn to show, and left a card unknown. They may yet show it."""

    @property
    def due(self) -> str:
        """A clause that says what the hand is waiting for: "p2 is to act"."""
        rules = self.rules
        if not rules.status:
            return "the hand is over"
        if (player := rules.actor_index) is not None:
            return f"p{player + 1} is to {'bring in or complete' if rules.bring_in_status else 'act'}"
        if (player := rules.stand_patter_or_discarder_index) is not None:
            return f"p{player + 1} is to stand pat or discard"
        if (player := rules.hole_dealee_index) is not None:
            return f"p{player + 1} is to be dealt {_count(len(rules.hole_dealing_statuses[player]))}"
        if rules.showdown_indices:
            return f"p{(self._yet_to_show or rules.showdown_indices)[0] + 1} is to show or muck"
        return f"the board is to be dealt {_count(rules.board_dealing_count or 0)}"

    def play(self, action: str) -> None:
        """Plays one action in PHH's notation. Raises `Fault` if it is illegal, or `Unknowable`."""
        if not (words := words_of(action)):
            return
        if words[0] == "d" or words[1:2] == ["sm"]:
            self._pass_idle_player()
        if words[0] == "d" and self.rules.showdown_indices and self.rules.cards_to_come:
            self.rules.close_showdown()  # Players who are all in may show after the last card.
        try:
            self._play(words)
        except ValueError as error:
            raise Fault(str(error)[:1].lower() + str(error)[1:]) from None

    def finish(self) -> None:
        """Ends the record, and settles a showdown at which some hands were never shown.

        A hand plays with those of its cards that are known. The showdown stays open if the record may have been cut
        short in the middle of it. Raises `Unknowable` if nobody in a contested pot has a known hand.
        """
        self._pass_idle_player()
        rules = self.rules
        if not rules.showdown_indices or rules.cards_to_come:
            return
        waiting, unknown = self._yet_to_show, [i for i in rules.showdown_indices if not all(self._held[i])]
        for player in self._withheld.intersection(rules.showdown_indices):
            rules.turn_up(player, self._held[player])
        face_up = rules.all_in_status and not unknown  # Nobody may muck with a player all in.
        if not face_up and any(self._has_hand(player) and rules.can_win_now(player) for player in waiting):
            return
        for player in waiting:
            rules.turn_up(player, self._held[player])
        if not all(rules.get_board_cards(0)):
            raise Unknowable("a card of the board is unknown at the showdown")
        if any(len(pot.player_indices) > 1 and not any(map(self._has_hand, pot.player_indices)) for pot in rules.pots):
            if waiting:
                return
            raise Unknowable("every hand in a pot is unknown at the showdown")
        self.unshown = sorted(unknown)
        rules.close_showdown()

    @property
    def _yet_to_show(self) -> list[int]:
        return [player for player in self.rules.showdown_indices if player not in self._withheld]

    def _has_hand(self, player: int) -> bool:
        """Whether enough of a player's cards are known to rank them. The board alone is nobody's hand."""
        return self.rules.get_hand(player, 0, 0) is not None

    def _pass_idle_player(self) -> None:
        """Checks for a player whose opponents are all in for less. A live table skips them, so a record may too."""
        if self._idle:
            self.rules.check_or_call()

    @property
    def _idle(self) -> bool:
        return self.rules.checking_or_calling_amount == 0 and not self.rules.contested

    def _play(self, words: Sequence[str]) -> None:
        rules = self.rules
        match words:
            case ["d", "dh", player, cards]:
                self._deal_hole(self._player(player), _cards(cards))
            case ["d", "db", cards]:
                self._deal_board(_cards(cards))
            case [player, "pb"]:
                self._bettor(player)
                rules.post_bring_in()
            case [player, "f"]:
                self._bettor(player)
                if self._idle:
                    raise Fault(f"{player} has nothing to fold to, as every opponent is all in.")
                rules.fold()
            case [player, "cc"]:
                self._bettor(player)
                rules.check_or_call()
            case [player, "cbr", amount]:
                self._bettor(player)
                self._raise(amount)
            case [player, "sd", *cards] if len(cards) < 2:
                self._discard(self._player(player), _cards(*cards))
            case [player, "sm"]:
                self._muck(self._player(player))
            case [player, "sm", "-"]:
                self._show_as_dealt(self._player(player))
            case [player, "sm", cards]:
                self._show(self._player(player), _cards(cards))
            case _:
                raise Fault("PHH has no such action. It has: d dh, d db, pb, f, cc, cbr, sd and sm.")

    def _player(self, word: str) -> int:
        found = _PLAYER.fullmatch(word)
        if not found or not 1 <= int(found[1]) <= self.rules.player_count:
            raise Fault(f"there is no such player. They are p1 to p{self.rules.player_count}.")
        return int(found[1]) - 1

    def _bettor(self, word: str) -> None:
        """Raises `Fault` unless it is this player's turn to bet.

        Up-cards decide who opens a round of stud. Where unknown ones could decide it, the record is believed.
        """
        rules, player = self.rules, self._player(word)
        opening = player in rules.actor_indices and isinstance(rules.operations[-1], HoleDealing)
        if opening and not all(map(self._up_cards_known, (player, rules.actor_indices[0]))):
            rules.actor_indices.rotate(-rules.actor_indices.index(player))
            rules.opener_index = player
        self._require(player == rules.actor_index, player)

    def _up_cards_known(self, player: int) -> bool:
        return all(compress(self.rules.hole_cards[player], self.rules.hole_card_statuses[player]))

    def _require(self, in_turn: object, player: int | None = None) -> None:
        """Unless `in_turn` is true, raises a `Fault` that says why the action cannot come now."""
        if in_turn:
            return
        rules = self.rules
        if not rules.status:
            raise Fault("the hand is already over.")
        if player is not None and not rules.statuses[player]:
            raise Fault(f"p{player + 1} is out of the hand, and {self.due}.")
        if player is not None and not rules.stacks[player]:
            raise Fault(f"p{player + 1} is already all in, and {self.due}.")
        raise Fault(f"it is out of turn, or an action is missing before it: {self.due}.")

    def _raise(self, word: str) -> None:
        rules, written = self.rules, self.unit.written
        if (amount := read_bet(word)) is None:
            raise Fault("a bet is a number in plain digits, such as 1200 or 0.25.")
        if not rules.contested:
            raise Fault("no opponent has the chips to answer a bet or a raise. Record a check or a call (cc).")
        rules.verify_completion_betting_or_raising_to()
        least = rules.min_completion_betting_or_raising_to_amount or 0
        most = rules.max_completion_betting_or_raising_to_amount or 0
        chips = int(self.unit.chips(amount))
        if not least <= chips <= most and not rules.is_cut_down(chips):
            limit = f" and at most {written(most)}" if math.isfinite(most) else ""
            allowed = f"exactly {written(least)}" if least == most else f"at least {written(least)}{limit}"
            raise Fault(f"a bet or raise here must be to {allowed}.")
        rules.complete_bet_or_raise_to(chips)

    def _deal_hole(self, player: int, cards: tuple[Card, ...]) -> None:
        rules = self.rules
        faces = list(rules.hole_dealing_statuses[player])
        self._require(faces and rules.stand_patter_or_discarder_index is None, player)
        if len(cards) > len(faces):
            raise Fault(f"p{player + 1} is due {_count(len(faces))}, not {len(cards)}.")
        self._stub -= len(cards)
        if self._stub < 0 and rules.streets[-1].draw_status:  # The muck is shuffled to make a new stub.
            self._seen = {card for held, live in zip(self._held, rules.statuses, strict=True) if live for card in held}
        self._see(cards)
        rules.deal_hole(cards, player)
        self._held[player] += cards

    def _deal_board(self, cards: tuple[Card, ...]) -> None:
        rules = self.rules
        self._require(due := rules.board_dealing_count)
        if len(cards) > (due or 0):
            raise Fault(f"the board is due {_count(due or 0)}, not {len(cards)}.")
        self._see(cards)
        if not all(cards) and rules.all_in_status:
            raise Unknowable("a card of the board is unknown at the showdown")
        rules.deal_board(cards)

    def _discard(self, player: int, cards: tuple[Card, ...]) -> None:
        rules = self.rules
        self._require(player == rules.stand_patter_or_discarder_index, player)
        self._learn(player, tuple(filter(None, cards)))
        if len(cards) > len(self._held[player]):
            raise Fault(f"p{player + 1} holds {_count(len(self._held[player]))}, not {len(cards)}.")
        if cards.count(Card.UNKNOWN) > self._held[player].count(Card.UNKNOWN):
            raise Unknowable("a discard from a known hand is unknown")
        rules.stand_pat_or_discard([card if card in rules.hole_cards[player] else Card.UNKNOWN for card in cards])
        for card in cards:
            self._held[player].remove(card)

    def _muck(self, player: int) -> None:
        rules = self.rules
        if not rules.status:
            return
        self._require(player in rules.showdown_indices, player)
        if any(pot.player_indices == (player,) for pot in rules.pots):
            raise Fault(f"p{player + 1} is the last with a claim to a pot, which a muck would leave to nobody.")
        if sum(rules.statuses) == 2 and rules.cards_to_come:
            raise Fault("with a player all in and cards to come, both hands are turned face up.")
        rules.show_or_muck_hole_cards(False, player)

    def _show_as_dealt(self, player: int) -> None:
        self._show(player, tuple(self._held[player]))
        if self.rules.status and not all(self._held[player]):
            raise Unknowable("a card is unknown at the showdown")

    def _show(self, player: int, cards: tuple[Card, ...]) -> None:
        """Shows some or all of a player's cards, perhaps not for the first time.

        That is allowed from the end of the betting. Once the hand is over anybody may show, and no chips move.
        """
        rules, held = self.rules, self._held[player]
        betting_over = rules.showdown_indices or rules.all_in_status
        self._require(not rules.status or (betting_over and rules.statuses[player]), player)
        self._learn(player, tuple(filter(None, cards)))
        if len(cards) > len(held):
            raise Fault(f"p{player + 1} holds {_count(len(held))}, not {len(cards)}.")
        if player not in rules.showdown_indices:
            return
        if not all(rules.get_board_cards(0)):
            raise Unknowable("a card is unknown at the showdown")
        if all(held):
            rules.show_or_muck_hole_cards(held, player)
        else:
            self._withheld.add(player)

    def _learn(self, player: int, cards: tuple[Card, ...]) -> None:
        """Checks that a player holds the cards that they show or discard. A new one replaces an unknown card."""
        held = self._held[player]
        for card in (Counter(cards) - Counter(held)).elements():
            if Card.UNKNOWN not in held:
                raise Fault(f"p{player + 1} holds {''.join(map(repr, held))}, which leaves no {card!r}.")
            self._see([card])
            held[held.index(Card.UNKNOWN)] = card

    def _see(self, cards: Sequence[Card]) -> None:
        """Notes cards as dealt, and raises `Fault` for one that has been dealt before."""
        for card in filter(None, cards):
            if card in self._seen:
                raise Fault(f"the card {card!r} is a duplicate: it has been dealt already.")
            self._seen.add(card)


def _cards(word: str = "") -> tuple[Card, ...]:
    if word and not _CARDS.fullmatch(word):
        raise Fault("a card is a rank of 23456789TJQKA and a suit of cdhs, as in AsTd, or ?? if it is unknown.")
    return tuple(card or Card.UNKNOWN for card in Card.parse(word))


def _count(cards: int) -> str:
    return "1 card" if cards == 1 else f"{cards} cards"
