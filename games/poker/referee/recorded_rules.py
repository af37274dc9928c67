"""The rules as they apply to a record, which may leave out cards that a live table always knows."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from pokerkit import Card, ChipsPushing

from games.poker.rules import Rules


class RecordedRules(Rules):
    def get_up_cards(self, player_index: int) -> Iterator[Card]:
        """A player's known up-cards. A record may leave one out, which PokerKit could not rank to find the opener."""
        return filter(None, super().get_up_cards(player_index))

    def verify_completion_betting_or_raising_to(self, amount: int | None = None) -> int:
        """Also allows a bet that is short only by chips that no opponent could call, as dealers often cut it down."""
        if amount is not None and self.is_cut_down(amount):
            return amount
        return super().verify_completion_betting_or_raising_to(amount)

    def is_cut_down(self, amount: int) -> bool:
        """Whether a bet or raise to `amount` is below the minimum, yet puts every opponent all in."""
        actor, least = self.actor_index, self.min_completion_betting_or_raising_to_amount
        if actor is None or least is None:
            return False
        return self.bets[actor] + self.get_effective_stack(actor) <= amount < least

    @property
    def cards_to_come(self) -> bool:
        return self.street is not self.streets[-1]

    @property
    def awards(self) -> list[Counter[int]]:
        """For each pot, its winners and what each was paid."""
        pots = defaultdict[int, Counter[int]](Counter)
        for operation in self.operations:
            if isinstance(operation, ChipsPushing):
                pots[operation.pot_index] += Counter(dict(enumerate(operation.amounts)))
        return [*pots.values()]

    def turn_up(self, player: int, cards: Sequence[Card]) -> None:
        """Lays a hand face up at the showdown, although some of its cards may be unknown."""
        self.hole_cards[player][:] = cards
        self.hole_card_statuses[player][:] = [True] * len(cards)

    def close_showdown(self) -> None:
        """Waits for no more hands. With cards to come the deal goes on, and otherwise the pots are paid."""
        self.showdown_indices.clear()
        self._update_showdown()
