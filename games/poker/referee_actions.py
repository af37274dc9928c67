"""Replays a record's actions on the rules one by one, and explains any that the rules refuse."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress

from pokerkit import Card, HoleDealing

from games.poker.cards import DECK
from games.poker.referee_file import Fault
from games.poker.rules import Rules

_CARDS = re.compile(r"(?:[2-9TJQKA?][cdhs?])+")
_PLAYER = re.compile(r"p([0-9]{1,2})")
_AMOUNT = re.compile(r"([0-9]{1,16})(?:\.0*)?")


class Unknowable(Exception):
    """The record breaks no rule, but what happens next depends on cards that it does not give."""


class Replay:
    """A recorded hand, as far as it has been played."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._held: list[list[Card]] = [[] for _ in rules.player_indices]
        """Each player's cards. The rules forget those of a hand that is folded or beaten."""
        self._seen: set[Card] = set()
        self._stub = len(DECK)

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
        if (player := rules.showdown_index) is not None:
            return f"p{player + 1} is to show or muck"
        return f"the board is to be dealt {_count(rules.board_dealing_count or 0)}"

    def play(self, action: str) -> None:
        """Plays one action in PHH's notation. Raises `Fault` if it is illegal, or `Unknowable`."""
        words = action.partition("#")[0].split()
        if not words:
            return
        if words[0] == "d" or words[1:2] == ["sm"]:
            self.pass_idle_player()
        try:
            self._play(words)
        except ValueError as error:
            raise Fault(str(error)[:1].lower() + str(error)[1:]) from None

    def pass_idle_player(self) -> None:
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
            case [player, "sm", cards]:
                index = self._player(player)
                self._show(index, tuple(self._held[index]) if cards == "-" else _cards(cards))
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
        rules = self.rules
        if not (found := _AMOUNT.fullmatch(word)):
            raise Fault("a bet is a whole number of chips, in plain digits.")
        if not rules.contested:
            raise Fault("no opponent has the chips to answer a bet or a raise. Record a check or a call (cc).")
        rules.verify_completion_betting_or_raising_to()
        least = rules.min_completion_betting_or_raising_to_amount or 0
        most = rules.max_completion_betting_or_raising_to_amount or 0
        if not least <= int(found[1]) <= most:
            allowed = f"exactly {least}" if least == most else f"at least {least} and at most {most}"
            raise Fault(f"a bet or raise here must be to {allowed}.")
        rules.complete_bet_or_raise_to(int(found[1]))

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
        if sum(rules.statuses) == 2 and rules.street is not rules.streets[-1]:
            raise Fault("with a player all in and cards to come, both hands are turned face up.")
        rules.show_or_muck_hole_cards(False, player)

    def _show(self, player: int, cards: tuple[Card, ...]) -> None:
        """Shows a player's cards at the showdown. Once the hand is over anybody may show, and no chips move."""
        rules = self.rules
        self._require(not rules.status or player in rules.showdown_indices, player)
        self._learn(player, tuple(filter(None, cards)))
        if len(cards) > len(self._held[player]) or (rules.status and len(cards) < len(self._held[player])):
            raise Fault(f"p{player + 1} holds {_count(len(self._held[player]))}, not {len(cards)}.")
        if not rules.status:
            return
        if not all(self._held[player]) or not all(rules.get_board_cards(0)):
            raise Unknowable("a card is unknown at the showdown")
        rules.show_or_muck_hole_cards(self._held[player], player)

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
