"""The end of a live hand: the cards that are shown, what each hand is called, and who is awarded each pot."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from pokerkit import ChipsPushing

from games.poker import news
from games.poker.dealer import Dealer
from games.poker.rules import Rules
from games.poker.variants import Variant
from tablehall import Json, Text


class Showdown:
    """Keeps a view's `shown` and `awards`. The `rules` have already decided who wins. Methods return their news."""

    def __init__(self, variant: Variant, order: Sequence[int], dealer: Dealer, rules: Rules) -> None:
        self._rankings, self._order, self._dealer, self._rules = variant.rankings, order, dealer, rules
        self._shown: list[Json] = []
        self.hand_names: dict[int, dict[str, Text]] = {}
        """For each seat that has shown, the keys of its entry in `shown` that can be translated."""
        self.awards: list[Json] = []

    def copy_of_shown(self) -> list[Json]:
        return [{key: it[:] if isinstance(it, list) else it for key, it in hand.items()} for hand in self._shown]

    def show(self, seats: Iterable[int]) -> list[news.Shown]:
        """Turns up the cards of those of these seats that have not shown yet."""
        return [self._show(seat) for seat in seats if seat not in self._dealer.shown]

    def award(self, shows: Mapping[int, bool]) -> list[news.Event]:
        """Records each share of each pot. `shows` has each seat at the showdown, if any, and whether it showed."""
        rules, events = self._rules, list[news.Event]()
        if shows:
            pushes = [operation for operation in rules.operations if isinstance(operation, ChipsPushing)]
        else:
            # The award includes the winner's own chips as far as they were called, which equals the largest loss.
            least = min(rules.payoffs)
            pushes = [ChipsPushing(tuple((won - least) * (won > 0) for won in rules.payoffs), 0, None, None)]
        for push in pushes:
            split = sum(other.pot_index == push.pot_index for other in pushes) > 1
            side = self._rankings[push.hand_type_index or 0].side if split else None
            if shares := {seat: amount for seat, amount in zip(self._order, push.amounts, strict=True) if amount}:
                events.append(news.Won(shares, push.pot_index, pushes[-1].pot_index + 1, side))
                if shows and not push.hand_type_index:
                    events += self._name_kicker(shares, push.pot_index, mucked=not all(shows.values()))
            self.awards += ({"pot": push.pot_index, "side": side, "seat": s, "amount": n} for s, n in shares.items())
        return events or [news.Walked(self._order[rules.statuses.index(True)])]

    def _show(self, seat: int) -> news.Shown:
        dealer = self._dealer
        dealer.show(seat)
        cards, board = dealer.cards(dealer.held[seat]), dealer.cards(dealer.board)
        fives = [(ranking, ranking.best(cards, board)) for ranking in self._rankings]
        hands = tuple(ranking.name(five) for ranking, five in fives if five)
        low = fives[1][1] if len(fives) > 1 else []
        halves = {"high_name": hands[0], "low_name": hands[-1]} if low else {}
        self.hand_names[seat] = {"name": Text.joined("; ", hands), **halves}
        english = {key: str(name) for key, name in self.hand_names[seat].items()}
        self._shown.append({"seat": seat, "cards": cards, "best": fives[0][1], "low": low, **english})
        return news.Shown(seat, tuple(cards), hands)

    def _name_kicker(self, winners: Collection[int], pot: int, *, mucked: bool) -> list[news.Event]:
        """Tells of the kicker, if one has won a pot, or in hi-lo its high half.

        Only hands on show are compared, since a kicker would give away the rank of one that was mucked. Against such
        a hand, all the winner's kickers are named, whether or not one decides.
        """
        ranking = self._rankings[0]
        rivals = [self._order[player] for player in list(self._rules.pots)[pot].player_indices]
        shown = [hand for hand in self._shown if hand["seat"] in rivals]
        won = [hand for hand in shown if hand["seat"] in winners]
        beaten = (hand["best"] for hand in shown if hand not in won)
        runner_up = max(beaten, key=lambda five: ranking.rate(five) or 0, default=None)
        if runner_up and (rank := ranking.kicker(won[0]["best"], runner_up)):
            for hand in won:
                hand.setdefault("kicker", rank)
            return [news.KickerDecided(rank)]
        if won and mucked and (kickers := ranking.kickers(won[0]["best"])):
            return [news.Kickers(tuple(kickers))]
        return []
