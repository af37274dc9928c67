"""One of a freezeout's tables. It plays hands, and leaves to its tournament who sits there and when it deals."""

from dataclasses import asdict
from typing import Protocol

from arbiter.table.base import Arrival
from arbiter.table.chip_table import SIT_OUT_SECONDS, ChipTable
from arbiter.table.details import Timer
from arbiter.table.news import NewsKind
from arbiter.table.play import Play
from arbiter.table.state import Place, Player
from tablehall import Format, Json, Outcome, Refusal, Text

GONE_SECONDS = 15  # How long a turn waits for someone who has logged out, as a browser does when it reloads.
PLACES_KEPT = 10


class Field(Protocol):
    """The whole freezeout, as one of its tables knows it."""

    def keys(self) -> Json:
        """What a view says of it."""

    def place_of(self, stack: int) -> int:
        """Where a stack stands among all that are left."""

    def hurry(self) -> None:
        """Is told that there may be something to do between hands. It does that later."""


class FreezeoutTable(ChipTable):
    kinds = ("freezeout",)
    field: Field | None = None
    """None while the table is in memory without its freezeout, as it can be after it has closed."""
    _level = 1

    @property
    def has_room(self) -> bool:
        return False

    @property
    def can_deal(self) -> bool:
        return not self.live and len(self.players) > 1

    @property
    def due_for_blind(self) -> Player:
        """The player who would pay the big blind next."""
        return next(player for seat in self._blind_order() if (player := self.seats[seat]))

    @property
    def last_stacks_of_losers(self) -> dict[str, int]:
        """By address, the stack with which each player who has no chips left began the last hand."""
        scores = self.play.outcome.scores if self.play and self.play.outcome else [0] * len(self.seats)
        return {one.jid: -int(scores[seat]) for seat, one in enumerate(self.seats) if one and not one.stack}

    def place_of(self, seat: int | None) -> int | None:
        """Where a seat's stack stands in the whole freezeout."""
        if seat is None or self.field is None or self.status == "finished":
            return None
        return self.field.place_of(self.player(seat).stack)

    def view(self) -> Json:
        return super().view() | {"freezeout": self.field and self.field.keys()}

    def details(self, seat: int | None, now: float) -> Json:
        places, unplaced = [asdict(one) for one in self.state.places], [one.jid for one in self.state.leavers]
        return super().details(seat, now) | {"place": self.place_of(seat), "places": places, "unplaced": unplaced}

    def timers(self, now: float) -> list[Timer]:
        pause = self.terms.format.pause or 0
        if self.status != "finished" and self.can_deal and (left := self.state.since + pause - now) > 0:
            return [Timer("deal", None, left, pause)]
        return super().timers(now)

    def due(self) -> float | None:
        return super().due() if self.live else None

    def sit(self, arrivals: list[Arrival], now: float) -> None:
        """It is opened with nobody, and takes only those whom it `receives`."""
        if arrivals:
            self._check_room(len(arrivals))
        self._update(now)
        self.state.status, self.state.since = "playing", now

    def sit_out(self, seat: int, now: float) -> None:
        super().sit_out(seat, now)
        self._tell("dealt-in-anyway")

    # What its tournament does between hands, though a player may be received during one

    def receive(self, players: list[Player], now: float) -> None:
        """Seats players with their stacks: by lot before the first hand, and later where the big blind comes first."""
        self._update(now)
        for player in players:
            free = [seat for seat in self._blind_order() if self.seats[seat] is None]
            self.seats[free[0] if self.play else self.random.choice(free)] = player
            self.unsaved.arrived.append(player.jid)
            if self.play:
                self._tell("sat-down", player, chips=player.stack)

    def send_away(self, moves: list[tuple[Player, str]], now: float) -> None:
        """Unseats players, each for the table with that id. If they are all that it has, the table closes."""
        self._update(now)
        for player, table in moves:
            self._tell("moved", player, table=table)
            self._unseat(player)
        if not self.players:
            self._close(now)

    def show_out(self, places: list[Place], cause: NewsKind | None, now: float, *, final: bool) -> None:
        """Unseats those who are out. Places are not `final` while others may still enter.

        If they are all that it has, the table closes, and they keep their seats to see their last cards.
        """
        self._update(now)
        if cause:
            self._tell(cause, minutes=SIT_OUT_SECONDS // 60)
        players = {player.jid: player for player in self.players}
        closes = len(places) == len(players)
        for one in sorted(places, key=lambda one: one.place):
            if final:
                self._tell("placed", players[one.player], place=one.place, shared=one.shared, chips=one.prize)
            else:
                self._tell("placed-so-far", players[one.player], place=one.place)
                self._note_leaver(players[one.player], now)
                del self.state.leavers[:-PLACES_KEPT]
            if not closes:
                self._unseat(players[one.player])
        if final:
            self.state.places = sorted([*self.state.places, *places], key=lambda one: one.place)[:PLACES_KEPT]
        if closes:
            self._close(now)

    def deal(self, level: int, now: float) -> None:
        self._level = level
        self._deal(self._update(now))
        if not self.unsaved.dealt:
            raise RuntimeError("the game will not deal to these players")

    def cancel(self, now: float) -> None:
        self.call_off(now, "tournament-cancelled")

    # As every kind of table decides

    def _check_room(self, comers: int) -> None:
        advice = Text('Type "watch {id}" to look on, or "join {parent}" to enter.', id=self.id, parent=self.parent)
        raise Refusal("illegal", Text("Table {id} belongs to a tournament.", id=self.id).with_advice(advice))

    def _next_format(self) -> Format:
        return self.game.at_level(self.terms.format, self._level)

    def _ready(self) -> list[Player | None]:
        """Those who sit out are dealt in all the same, and pay their blinds."""
        for player in self.players:
            player.idle |= player.out_since is not None
        return self.seats

    def _deadline(self, play: Play, seat: int) -> float:
        deadline, gone = super()._deadline(play, seat), self.player(seat).gone_since
        return deadline if gone is None else min(deadline, max(play.turns[seat].time, gone + GONE_SECONDS))

    def _settle(self, play: Play, outcome: Outcome, now: float) -> None:
        for player, _ in self._count_chips(play, outcome):
            if not player.stack:  # They wait for their place, and must not be offered a way back.
                player.out_since = None
        self._hurry()

    def _clear_seats(self, now: float) -> None:
        self._hurry()

    def _disband(self, now: float) -> None:
        """Everyone keeps their stack, with which the tournament seats them elsewhere if it goes on."""
        self.unsaved.scores = []
        self._close(now)
        self._hurry()

    def _hurry(self) -> None:
        if self.field:
            self.field.hurry()

    def _blind_order(self) -> list[int]:
        return self.game.blind_order(self.play.setup, len(self.seats)) if self.play else [*range(len(self.seats))]
