"""A cash table: players buy in, come and go between deals, and leave with what they have."""

from functools import partial

from arbiter.table.chip_table import SIT_OUT_SECONDS, ChipTable, overstays
from arbiter.table.details import Checks
from arbiter.table.guests_chips import follow_guests_chips
from arbiter.table.play import Play, Turn
from arbiter.table.state import Leaver, Player
from components.runtime.db import ledger
from tablehall import Json, Outcome, Refusal, Text

RETURN_SECONDS = 60 * 60
"""For so long, whoever has left comes back with no less than they left with, and not as a newcomer."""
MOST_LEAVERS = 50


class CashTable(ChipTable):
    kinds = ("cash",)

    @property
    def has_room(self) -> bool:
        return super().has_room and not (self.terms.duel and self.state.has_dealt)

    def details(self, seat: int | None, now: float) -> Json:
        return super().details(seat, now) | {"rebuy": 0 if seat is None else self._lack(self.player(seat))}

    def checks(self, seat: int | None, now: float) -> Checks:
        return super().checks(seat, now) | ({} if seat is None else {"rebuy": partial(self._check_rebuy, seat)})

    def leaver(self, jid: str, now: float) -> Leaver | None:
        """The note of how someone left, if that was too short a time ago for a fresh start."""
        return next((one for one in self._recent_leavers(now) if one.jid == jid), None)

    def shortfall(self, seat: int) -> int:
        """What a rebuy would cost."""
        return self._lack(self._still_seated(seat))

    def rebuy(self, seat: int, now: float) -> None:
        """Tops a stack up to the buy-in. The new chips play from the next deal."""
        player, amount = self.player(seat), self._check_rebuy(seat)
        at = self._update(now)
        if not player.stack:
            player.out_since, player.idle = None, False
        self._buy_in(player, amount)
        self._tell("topped-up-for-next" if self._holds_cards(seat) else "topped-up", player, chips=amount)
        if self.status == "waiting":
            self._deal(at)

    def due(self) -> float | None:
        """A table that is not dealing must wake to free a seat that has been sat out for too long."""
        if (due := super().due()) is None or self.status != "waiting":
            return due
        return min([due, *(one.out_since + SIT_OUT_SECONDS for one in self.players if one.out_since is not None)])

    def wake(self, now: float) -> None:
        if self.status == "waiting" and any(overstays(player, now) for player in self.players):
            self._deal(self._update(now))
        else:
            super().wake(now)

    def _lack(self, player: Player) -> int:
        return max(0, self.terms.buy_in - player.stack)

    def _check_rebuy(self, seat: int) -> int:
        """Returns what the rebuy costs."""
        if amount := self.shortfall(seat):
            return amount
        chips = {"price": self.terms.buy_in, "stack": self.player(seat).stack}
        if self._holds_cards(seat):
            text = Text(
                "A rebuy fills a stack up to {price} chips, and you began this deal with {stack}. Play on.", **chips
            )
        else:
            text = Text("A rebuy fills a stack up to {price} chips, and you have {stack}. Play on.", **chips)
        raise Refusal("illegal", text)

    def _recent_leavers(self, now: float) -> list[Leaver]:
        return [one for one in self.state.leavers[-MOST_LEAVERS:] if now < one.time + RETURN_SECONDS]

    def _welcome(self, player: Player, now: float) -> None:
        if leaver := self.leaver(player.jid, now):
            self.state.leavers.remove(leaver)
            player.returning = True
        self._buy_in(player, max(self.terms.buy_in, leaver.stack if leaver else 0))
        if player.stack > self.terms.buy_in:
            self._tell("brought-back", player, chips=player.stack)
        elif self.play:
            self._tell("sat-down", player, chips=player.stack)

    def _ready(self) -> list[Player | None]:
        ready = [player if player and player.out_since is None else None for player in self.seats]
        return ready if any(player and not player.house for player in ready) else [None] * len(ready)

    def _deal(self, at: Turn) -> None:
        for player in self.players:
            player.returning |= player.out_since is not None
            if overstays(player, at.time):
                player.leaving = True
                self._tell("overstayed", player, minutes=SIT_OUT_SECONDS // 60)
        self._clear_seats(at.time)
        if self.status != "finished":
            super()._deal(at)

    def _settle(self, play: Play, outcome: Outcome, now: float) -> None:
        follow_guests_chips(gains := self._count_chips(play, outcome))
        for player, gain in sorted(gains, key=lambda gained: gained[1]):
            accounts = ledger.stack(self.id, player.jid), ledger.pot(self.id)
            self._transfer(*(accounts if gain < 0 else accounts[::-1]), abs(gain), f"game {play.number}")
            self.unsaved.scores.append((player, gain))
        for player, _ in self.unsaved.scores:
            if self.terms.buy_in and not player.stack and not player.leaving:
                self._go_broke(player, now)
        self._clear_seats(now)

    def _go_broke(self, player: Player, now: float) -> None:
        if self.terms.duel:
            player.leaving = True
        elif player.house:
            self._buy_in(player, self.terms.buy_in)
            self._tell("bought-in-again", player)
        else:
            player.out_since = now
            self._tell("broke", player)

    def _clear_seats(self, now: float) -> None:
        going = [one for seat, one in enumerate(self.seats) if one and one.leaving and not self._holds_cards(seat)]
        deserted = all(player.house or player.leaving for player in self.players)
        if not self.live and (deserted or (going and self.terms.duel)):
            return self._close(now)
        for player in going:
            self._note_leaver(player, now)
            self._cash_out(player)
            self._unseat(player)
        self.state.leavers = self._recent_leavers(now)
        return None

    def _close(self, now: float) -> None:
        """Pays everyone out. They keep their seats, so that the last state still shows each their own cards."""
        for player in self.players:
            self._cash_out(player)
        super()._close(now)

    def _buy_in(self, player: Player, amount: int) -> None:
        player.stack += amount
        self._transfer(self._purse(player), ledger.stack(self.id, player.jid), amount, "buy-in")

    def _cash_out(self, player: Player) -> None:
        if player.leaving or not player.house:
            self._tell("cashed-out", player, chips=player.stack)
        self._pay(ledger.stack(self.id, player.jid), player, player.stack, "cash-out", from_guests=player.from_guests)
        player.stack = player.from_guests = 0
