"""What cash tables and tournaments share: one deal after another, stacks, a time bank, and sitting out."""

from abc import abstractmethod

from arbiter.table.base import Table
from arbiter.table.play import Play
from arbiter.table.state import Player
from components.runtime.db import ledger
from components.runtime.db.ledger import Transfer
from tablehall import Json, Outcome, Refusal

BANK_REFILL_SECONDS = 2  # For each deal.
SIT_OUT_SECONDS = 10 * 60


class ChipTable(Table):
    def view(self) -> Json:
        def show(player: Player) -> Json:
            return {"player": player.jid, "stack": player.stack, "out": player.out_since is not None}

        return {"seats": [player and show(player) for player in self.seats], "host": self.standing.host}

    def sit_out(self, seat: int, now: float) -> None:
        if (player := self._still_seated(seat)).out_since is not None:
            raise Refusal("illegal", 'You are sitting out already. Type "back" to play again.')
        self._update(now)
        player.out_since = now
        self._say(f"{self.name_of(player)} sits out from the next deal.")

    def come_back(self, seat: int, now: float) -> None:
        if (player := self._still_seated(seat)).out_since is None:
            raise Refusal("illegal", 'You are not sitting out. Type "board" to see the table.')
        if self.terms.format.stack and not player.stack:
            raise Refusal("illegal", 'You have no chips at this table. Type "rebuy" to get more.')
        at = self._update(now)
        player.out_since, player.idle = None, False
        self._say(f"{self.name_of(player)} is back.")
        if self.status == "waiting":
            self._deal(at)

    @abstractmethod
    def _clear_seats(self, now: float) -> None:
        """Lets go of those who are due to leave and hold no cards, and closes the table if that ends it."""

    def _still_seated(self, seat: int) -> Player:
        if self.status == "finished" or self.player(seat).leaving:
            raise Refusal("illegal", 'You have given up your seat here. Type "tables" to find another.')
        return self.player(seat)

    def _overstays(self, player: Player, now: float) -> bool:
        return player.out_since is not None and now >= player.out_since + SIT_OUT_SECONDS

    def _holds_cards(self, seat: int) -> bool:
        return bool(self.live) and self.is_dealt_in(seat)

    def _stand(self, seat: int, now: float) -> None:
        player = self._still_seated(seat)
        self._update(now)
        player.leaving = player.idle = True
        if self._holds_cards(seat):
            self._say(f"{self.name_of(player)} leaves after this deal.")
        else:
            self._clear_seats(now)

    def _time_out(self, play: Play, seat: int, now: float) -> None:
        """A house bot sits out like anyone else, and says `back` for itself once it can."""
        player = self.player(seat)
        if missed := not player.idle:
            player.idle, player.out_since, self.unsaved.standing = True, now, True
        self._apply(play, seat, play.position.timeout(seat), now, None)
        if missed:
            self.standing.news.insert(0, f"{self.name_of(player)} ran out of time, and sits out.")

    def _count_chips(self, play: Play, outcome: Outcome) -> list[tuple[Player, int]]:
        """Moves the chips that a game has won and lost, and returns each player's gain."""
        if self.terms.format.stack and (sum(outcome.scores) or any(score % 1 for score in outcome.scores)):
            raise ValueError("the game's scores are not whole chips that add up to nothing")
        gains = []
        for seat, score in enumerate(outcome.scores):
            if play.players[seat]:
                player = self.player(seat)
                gains.append((player, gain := int(score) if self.terms.format.stack else 0))
                player.stack += gain
                if play.clock:
                    player.bank = min(play.clock.control.base, play.clock.banks[seat] + BANK_REFILL_SECONDS)
        return gains

    def _unseat(self, player: Player) -> None:
        self.seats[self.seats.index(player)] = None
        self.unsaved.departed.append(player)
        if self.standing.host == player.jid:
            self.standing.host = next((other.jid for other in self.players if not other.house), None)

    def _purse(self, player: Player) -> str:
        """The account that pays for a player's seat, and is paid what they leave with."""
        return ledger.HOUSE if player.house else ledger.wallet(player.jid)

    def _transfer(self, source: str, target: str, amount: int, reason: str) -> None:
        if amount:
            self.unsaved.transfers.append(Transfer(source, target, amount, reason))
