"""A sit-and-go: it starts when full, and deals until one player has all the chips. Only fees and prizes are booked."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import groupby

from arbiter.table.chip_table import SIT_OUT_SECONDS, ChipTable, overstays
from arbiter.table.chop import equal_shares
from arbiter.table.play import Play, Turn
from arbiter.table.state import Place, Player
from components.runtime.db import ledger
from tablehall import Json, Outcome, Refusal, Text


class SitAndGo(ChipTable):
    kinds = ("sit-and-go",)

    @property
    def has_room(self) -> bool:
        return super().has_room and not self.state.has_dealt

    def view(self) -> Json:
        return super().view() | {"prizes": self.terms.format.prizes}

    def details(self, seat: int | None, now: float) -> Json:
        return super().details(seat, now) | {"places": [asdict(place) for place in self.state.places]}

    def bot_to_remove(self) -> int:
        if self.play:
            raise Refusal("illegal", Text("The sit-and-go has started, so its bots play on. Beat them instead."))
        return super().bot_to_remove()

    def sit_out(self, seat: int, now: float) -> None:
        super().sit_out(seat, now)
        self._tell("blinds-still-due")

    def _check_room(self, comers: int) -> None:
        if self.state.has_dealt and self.status != "finished":
            text = Text("The sit-and-go has started, so nobody else can sit down.")
            raise Refusal("illegal", text.with_advice(Text('Type "watch {id}" to look on.', id=self.id)))
        super()._check_room(comers)

    def _welcome(self, player: Player, now: float) -> None:
        player.stack = self.terms.format.stack or 0
        self._transfer(self._purse(player), ledger.pot(self.id), self.terms.buy_in, "entry")

    def _ready(self) -> list[Player | None]:
        """Those who sit out are dealt in all the same, and pay their blinds."""
        for player in self.players:
            player.idle |= player.out_since is not None
        return self.seats if self.play or all(self.seats) else [None] * len(self.seats)

    def _deal(self, at: Turn) -> None:
        if self.play is None:
            for player in self.players:
                player.from_guests = self.terms.buy_in * sum(one.guest for one in self.players)
        # Two deep stacks that fold in turn would pass the blinds back and forth for ever.
        if self.play and all(player.house or overstays(player, at.time) for player in self.players):
            self._tell("all-overstayed", minutes=SIT_OUT_SECONDS // 60)
            self._close(at.time)
        else:
            super()._deal(at)

    def _settle(self, play: Play, outcome: Outcome, now: float) -> None:
        before = {player.jid: player.stack for player in self.players}
        self._count_chips(play, outcome)
        self._eliminate([player for player in self.players if not player.stack], before, now)
        self._clear_seats(now)

    def _clear_seats(self, now: float) -> None:
        leaving = [player for player in self.players if player.leaving]
        if self.play is None:
            for player in leaving:
                self._refund(player)
        else:
            self._eliminate(leaving, {player.jid: player.stack for player in leaving}, now)
        # With nobody but the house left, nothing is gained by playing it out.
        if all(player.house for player in self.players) or (self.play and len(self.players) == 1):
            self._close(now)

    def _close(self, now: float) -> None:
        if self.play is None:
            for player in self.players:
                self._refund(player)
        else:
            self._award(self.players, {player.jid: player.stack for player in self.players}, self._last_prizes())
            just_out = {player.jid for player in self.unsaved.departed}
            self.unsaved.out_earlier = [one for one in self.state.leavers if one.jid not in just_out]
        super()._close(now)

    def _last_prizes(self) -> list[int]:
        """By place, the prizes of those who are still in when the table closes."""
        return list(self.terms.format.prizes)

    def _disband(self, now: float) -> None:
        """Those who are still in share what is left of the prizes equally, which is never less than they paid."""
        if not self.state.has_dealt:
            return self._close(now)
        refunds = equal_shares(sum(self.terms.format.prizes[: len(self.players)]), len(self.players))
        self.unsaved.scores = []
        for player, refund in zip(self.players, refunds, strict=True):
            self._pay_from_pot(player, refund, "refund")
            self.unsaved.scores.append((player, refund - self.terms.buy_in))
            self._tell("refunded", player, chips=refund)
        return super()._close(now)

    def _refund(self, player: Player) -> None:
        if player.leaving or not player.house:
            self._tell("bot-withdrew" if player.house else "withdrew", player)
        self._pay_from_pot(player, self.terms.buy_in, "refund")
        self._unseat(player)

    def _pay_from_pot(self, player: Player, amount: int, reason: str) -> None:
        """Whatever a player gets beyond their own fee counts as won from guests, up to the fees that guests paid."""
        from_guests = min(amount - self.terms.buy_in, player.from_guests)
        self._pay(ledger.pot(self.id), player, amount, reason, from_guests=from_guests)

    def _eliminate(self, out: list[Player], stacks: dict[str, int], now: float) -> None:
        self._award(out, stacks, self.terms.format.prizes)
        for player in out:
            self._note_leaver(player, now)
            self._unseat(player)

    def _award(self, players: list[Player], stacks: dict[str, int], prizes: Sequence[int]) -> None:
        """Gives these players the lowest places that are left. The bigger stack places higher, and equal ones share."""
        place = len(self.players) - len(players)
        for _, run in groupby(sorted(players, key=lambda one: -stacks[one.jid]), lambda one: stacks[one.jid]):
            tied = list(run)
            shares = equal_shares(sum(prizes[place : place + len(tied)]), len(tied))
            for player, prize in zip(tied, shares, strict=True):
                self._pay_from_pot(player, prize, "prize")
                self.unsaved.scores.append((player, prize - self.terms.buy_in))
                self._tell("placed", player, place=place + 1, shared=len(tied) > 1, chips=prize)
                self.state.places.append(Place(player.jid, place + 1, len(tied) > 1, prize))
            place += len(tied)
        self.state.places.sort(key=lambda one: one.place)
