"""A home game that is a cash table. Its night is counted hand by hand."""

from arbiter.table.cash import CashTable
from arbiter.table.home_game import HomeGame
from arbiter.table.play import Play
from arbiter.table.state import Player
from tablehall import Outcome


class HomeCashTable(HomeGame, CashTable):
    def _adjust_to_stakes(self, now: float) -> None:
        """Nobody's wallet is staked on terms that they have not agreed to."""
        others = [one for one in self.players if not (one.house or one.leaving or one.jid == self.state.host)]
        if others and not self.terms.own_chips:
            for player in others:
                if player.out_since is None:
                    player.out_since, player.timed_out = now, False
            self._tell("stakes-to-agree")

    def _check_rebuy(self, seat: int) -> int:
        """Chips that are bought in the night's last hand could never play, and would count in its summary."""
        self._check_open()
        return super()._check_rebuy(seat)

    def _buy_in(self, player: Player, amount: int) -> None:
        super()._buy_in(player, amount)
        self.night.count_buy_in(player.jid, amount)

    def _count_chips(self, play: Play, outcome: Outcome) -> list[tuple[Player, int]]:
        for player, gain in (gains := super()._count_chips(play, outcome)):
            self.night.tally(player.jid).net += gain
        return gains
