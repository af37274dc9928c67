"""The rules of one hand: PokerKit's, corrected where a card room's differ.

`Rules` holds no deck and knows no seats. It is told every card, by a dealer or from a record, and it counts players
as PHH does: clockwise from the left of the button, from 0.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self

from pokerkit import (
    Automation,
    BettingStructure,
    BoardDealing,
    Card,
    CardsLike,
    CheckingOrCalling,
    ChipsPushing,
    CompletionBettingOrRaisingTo,
    HoleDealing,
    Opening,
    Operation,
    Pot,
    StandingPatOrDiscarding,
    State,
    Street,
)

from games.poker.cards import DECK
from games.poker.variants import BY_CODE, LIMIT_CAP, VARIANTS, Variant

_AUTOMATIC = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.HAND_KILLING,
    Automation.CHIPS_PULLING,
)


@lru_cache(maxsize=256)
def _streets(name: str, small_bet: int, big_bet: int) -> tuple[Street, ...]:
    """A variant's streets as PokerKit describes them. No card is burnt, since nobody can see the top of the deck."""
    variant, streets = VARIANTS[name], list[Street]()
    low = variant.rankings[0].side == "low"
    for street in variant.streets:
        if not variant.stud:
            opening = Opening.POSITION
        elif streets:
            opening = Opening.LOW_HAND if low else Opening.HIGH_HAND
        else:
            opening = Opening.HIGH_CARD if low else Opening.LOW_CARD
        cap = LIMIT_CAP - (not streets and not variant.stud) if variant.limit == "Fixed-limit" else None
        faces = (False,) * street.down + (True,) * street.up
        streets.append(
            Street(False, faces, street.board, street.draw, opening, big_bet if street.big else small_bet, cap)
        )
    return tuple(streets)


class Rules(State):
    """A hand's chips and cards. What the rules forbid raises `ValueError`, whose text never names a card."""

    _dealt: set[Card]
    _closed: list[Pot]

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> Self:
        """The hand that PHH's fields describe, with its antes and blinds posted, waiting for cards.

        A field that the variant needs and that is missing, or an unknown variant, is a `KeyError`.
        """
        variant = BY_CODE[fields["variant"]]
        sizes = [fields[name] for name in variant.bets]
        no_deck: Any = ()
        rankings: Any = variant.rankings
        return cls(
            automations=_AUTOMATIC,
            deck=no_deck,
            hand_types=rankings,
            streets=_streets(variant.name, sizes[0], sizes[-1]),
            betting_structure=BettingStructure(variant.limit),
            ante_trimming_status=fields.get("ante_trimming_status", False),
            raw_antes=fields["antes"],
            raw_blinds_or_straddles=0 if variant.stud else fields["blinds_or_straddles"],
            bring_in=fields["bring_in"] if variant.stud else 0,
            raw_starting_stacks=fields["starting_stacks"],
            player_count=len(fields["starting_stacks"]),
        )

    @classmethod
    def begin(cls, variant: Variant, blinds: Sequence[int], stacks: Sequence[int], antes: Sequence[int] = ()) -> Self:
        """Starts a hand whose bet sizes follow from its big blind. In stud the small blind is the bring-in."""
        fields = {name: size * max(blinds[:2]) for name, size in variant.bets.items()}
        forced = {"antes": antes, "ante_trimming_status": True, "blinds_or_straddles": blinds, "bring_in": blinds[0]}
        return cls.from_fields({"variant": variant.code, "starting_stacks": stacks, **fields, **forced})

    def __repr__(self) -> str:
        """Leaves out the cards, so that no log or traceback can show them."""
        return f"Rules(stacks={self.stacks}, bets={self.bets})"

    # Betting

    @property
    def contested(self) -> bool:
        """Whether anybody but the player to act could put in more than the highest bet."""
        highest, actor = max(self.bets), self.actor_index
        return any(
            self.statuses[i] and self.stacks[i] + self.bets[i] > highest for i in self.player_indices if i != actor
        )

    @property
    def _shortfall(self) -> int:
        """How far the highest bet is below the big blind or bring-in. An all-in for less does not lower the price."""
        if self.street_index != 0 or self.bring_in_status:
            return 0
        lack = (self.bring_in or max(self.blinds_or_straddles)) - max(self.bets)
        return lack if lack > 0 and self.contested else 0

    @property
    def checking_or_calling_amount(self) -> int | None:
        if (actor := self.actor_index) is None or self.bring_in_status:
            return None
        return min(self.stacks[actor], max(self.bets) + self._shortfall - self.bets[actor])

    @property
    def min_completion_betting_or_raising_to_amount(self) -> int | None:
        least = super().min_completion_betting_or_raising_to_amount
        if least is None or (actor := self.actor_index) is None:
            return None
        return min(least + (0 if self.completion_status else self._shortfall), self.stacks[actor] + self.bets[actor])

    def complete_bet_or_raise_to(
        self, amount: int | None = None, *, commentary: str | None = None
    ) -> CompletionBettingOrRaisingTo:
        shortfall = self._shortfall
        operation = super().complete_bet_or_raise_to(amount, commentary=commentary)
        self.completion_betting_or_raising_amount -= shortfall
        return operation

    def verify_folding(self) -> None:
        """Allows a fold even when a check is free."""
        if self.actor_index is None or self.bring_in_status:
            raise ValueError("Nobody can fold now.")

    def _verify_completion_betting_or_raising(self) -> None:
        super()._verify_completion_betting_or_raising()
        actor, street, owed = self.actor_index, self.street, self.checking_or_calling_amount
        if actor is not None and self.bring_in_status and self.stacks[actor] <= self.bring_in:
            raise ValueError("The bring-in takes all of the player's chips.")
        if actor is None or street is None or owed is None:
            return
        if owed == self.stacks[actor]:
            raise ValueError("A call takes all of the player's chips.")
        # PokerKit takes the first bet or raise of a round for a full one, however small.
        short = 0 < owed < street.min_completion_betting_or_raising_amount
        if short and self.betting_structure is not BettingStructure.FIXED_LIMIT and self._has_acted(actor):
            raise ValueError("An all-in for less than a full bet does not reopen the betting.")

    def _has_acted(self, player: int) -> bool:
        for operation in reversed(self.operations):
            match operation:
                case HoleDealing() | BoardDealing() | StandingPatOrDiscarding():
                    break
                case CheckingOrCalling() | CompletionBettingOrRaisingTo() if operation.player_index == player:
                    return True
        return False

    # The showdown. A hand is a number from `Ranking.strength`: PokerKit's own ranking takes most of a hand's time.

    def get_hand(self, player_index: int, board_index: int, hand_type_index: int) -> Any:
        return self._strength(self.hole_cards[player_index], hand_type_index)

    def get_up_hand(self, player_index: int, board_index: int, hand_type_index: int) -> Any:
        return self._strength(self.get_up_cards(player_index), hand_type_index)

    def _strength(self, cards: Iterable[Card], kind: int) -> int | None:
        if not (hole := _known(cards)):
            return None
        ranking: Any = self.hand_types[kind]
        strength: int | None = ranking.strength(hole, _known(card for (card,) in self.board_cards))
        return strength

    def can_win_now(self, player_index: int) -> bool:
        """Whether no hand on show beats this one for some part of some pot, or nobody else is left in that pot."""
        # The last pot that a player is in has the fewest rivals.
        last = [pot.player_indices for pot in self._closed or self.pots if player_index in pot.player_indices][-1:]
        rivals = [i for players in last for i in players if i != player_index and self.statuses[i]]
        for kind in self.hand_type_indices:
            if (mine := self.get_hand(player_index, 0, kind)) is not None:
                shown = (self.get_up_hand(i, 0, kind) for i in rivals)
                if all(theirs is None or theirs <= mine for theirs in shown):
                    return True
        return not rivals

    def _begin_showdown(self) -> None:
        """Keeps the pots as they stand, to be awarded one by one.

        PokerKit would merge them as beaten hands drop out.
        """
        self._closed = self._closed or list(self.pots)
        super()._begin_showdown()

    def _update_showdown(self, operation: Operation | None = None) -> None:
        """Lets the last hand win unseen once all the others have mucked."""
        if sum(self.statuses) == 1 and self.street is self.streets[-1]:
            self.showdown_indices.clear()
        super()._update_showdown(operation)

    def _begin_chips_pushing(self) -> None:
        """Awards the pots, in place of PokerKit's own method.

        That halves a side pot for a low hand that has no part in it, and gives one winner all the odd chips.
        """
        self.street_index = None
        self._pots = self._closed or list(self.pots)
        for number, pot in enumerate(self._pots):
            parts = self._winners([i for i in pot.player_indices if self.statuses[i]])
            for (kind, winners), part in zip(parts.items(), _split(pot.amount, len(parts)), strict=True):
                shares = dict(zip(winners, _split(part, len(winners)), strict=True))
                for player, share in shares.items():
                    self.bets[player] += share
                amounts = tuple(shares.get(player, 0) for player in self.player_indices)
                self._update(ChipsPushing(amounts, number, None if kind is None else 0, kind))
            self.total_pushed_amount += pot.amount
            pot.unraked_amount = 0
        self._end_chips_pushing()

    def _winners(self, players: Sequence[int]) -> dict[int | None, Sequence[int]]:
        """The winners of each part of a pot, keyed by the index of its ranking, or by None if no hands are compared."""
        parts: dict[int | None, Sequence[int]] = {}
        for kind in self.hand_type_indices if len(players) > 1 else ():
            if hands := {i: hand for i in players if (hand := self.get_up_hand(i, 0, kind)) is not None}:
                parts[kind] = [i for i, hand in hands.items() if hand == max(hands.values())]
        return parts or {None: players or [i for i in self.player_indices if self.statuses[i]]}

    # Cards. PokerKit would choose them from a deck shuffled by the global `random`, and only warn of a duplicate.

    def _setup(self) -> None:
        self._dealt, self._closed = set(), []
        super()._setup()

    def get_dealable_cards(self, deal_count: int | None = 0, warning_status: bool = True) -> Iterator[Card]:
        return iter((Card.UNKNOWN,) * self._stub)

    @property
    def _stub(self) -> int:
        """How many cards have never been dealt. It is negative once a draw has taken cards from the muck."""
        piles = (self.mucked_cards, *self.hole_cards, *self.discarded_cards)
        return len(DECK) - len(self.board_cards) - sum(map(len, piles))

    def _verify_cards_consumption(self, cards: CardsLike | int) -> tuple[Card, ...]:
        if isinstance(cards, int):
            raise ValueError("The rules choose no cards: name them.")
        cards = Card.clean(cards)
        known = [card for card in cards if card]
        reshuffled = self.streets[-1].draw_status and self._stub < len(cards)
        if len(set(known) - (set(self.cards_in_play) if reshuffled else self._dealt)) < len(known):
            raise ValueError("A card is dealt twice.")
        return cards

    def _consume_cards(self, cards: tuple[Card, ...]) -> None:
        self._dealt.update(cards)

    def _produce_cards(self, cards: Iterable[Card]) -> None:
        self._dealt.difference_update(cards)


def _known(cards: Iterable[Card]) -> list[str]:
    return [written for card in cards if "?" not in (written := card.rank + card.suit)]


def _split(chips: int, ways: int) -> list[int]:
    """Divides chips into equal shares. The odd chips go one each to the first shares.

    Those are the high half of a pot, and the winners nearest the button's left.
    """
    share, odd = divmod(chips, ways)
    return [share + (way < odd) for way in range(ways)]
