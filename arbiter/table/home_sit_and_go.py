"""A home game that is a sit-and-go. It can start short-handed and end early, and its night counts fees and prizes."""

from dataclasses import replace

from arbiter.table.advice_text import SEE_BOARD
from arbiter.table.chop import chop
from arbiter.table.details import Checks
from arbiter.table.home_game import HomeGame
from arbiter.table.sit_and_go import SitAndGo
from arbiter.table.state import Player
from tablehall import Refusal, Text


class HomeSitAndGo(HomeGame, SitAndGo):
    def checks(self, seat: int | None, now: float) -> Checks:
        is_host = seat is not None and self.player(seat).jid == self.state.host
        return super().checks(seat, now) | ({"start now": self._check_start} if is_host else {})

    def start_now(self, seat: int, now: float) -> None:
        """Starts with those who are here. The empty seats are taken away, so the prizes are the fees that were paid."""
        self._check_start()
        players, format = self.players, self.terms.format
        prizes = self.game.short_handed(format, len(players))
        if sum(prizes) != self.terms.buy_in * len(players) or len(prizes) > len(players):
            raise ValueError("the game's prizes are not the fees that were paid")
        at = self._update(now)
        self._tell("started-short", self.player(seat), players=len(players), prizes=list(prizes))
        self.state.seats = [*players]
        self._set_format(replace(format, seats=len(players), prizes=prizes))
        if pause := self.night.pause:
            self._end_pause(pause, at)
        else:
            self._deal(at)

    def _check_start(self) -> None:
        self._check_open()
        if self.state.has_dealt:
            raise Refusal("illegal", Text("The sit-and-go has started.").with_advice(SEE_BOARD))
        if len(self.players) < 2:
            advice = Text('Type "invite NAME" or "add bot".')
            raise Refusal("illegal", Text("It takes two players to start.").with_advice(advice))

    def _check_stakes(self) -> None:
        super()._check_stakes()
        if self.state.has_dealt:
            raise Refusal("illegal", Text("The sit-and-go has started, so its stakes stay as they are."))

    def _check_removals(self) -> None:
        super()._check_removals()
        if self.state.has_dealt:
            text = Text("The sit-and-go has started, and to remove a player would hand their prize to the others.")
            raise Refusal("illegal", text.with_advice(Text('Type "block NAME" to hear no more from them.')))

    def _adjust_to_stakes(self, now: float) -> None:
        for player in self.players:
            player.stack = self.terms.format.stack or 0

    def _welcome(self, player: Player, now: float) -> None:
        super()._welcome(player, now)
        self.night.count_buy_in(player.jid, self.terms.buy_in)
        self.night.tally(player.jid).net -= self.terms.buy_in

    def _refund(self, player: Player) -> None:
        tally = self.night.tally(player.jid)
        tally.buy_ins = tally.bought = 0
        super()._refund(player)

    def _pay_from_pot(self, player: Player, amount: int, reason: str) -> None:
        super()._pay_from_pot(player, amount, reason)
        self.night.tally(player.jid).net += amount

    def _last_prizes(self) -> list[int]:
        prizes = super()._last_prizes()
        return chop(prizes, [player.stack for player in self.players]) if self.night.ending else prizes
