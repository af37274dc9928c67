"""A table's state as each seat may see it. This is the one place where a recipient is matched to a seat's secrets."""

from functools import cached_property

from arbiter.live.common_text import CommonText
from arbiter.outbound.addresses import Addresses
from arbiter.store.hall_time import HallTime
from arbiter.table import Table
from arbiter.table.details import passing
from arbiter.table.news import News
from tablehall import Json, State, Style, Text
from tablehall.wire.outcomes import write_outcome


class Views:
    """The views of one table at one moment. Make a new one after each change."""

    def __init__(self, table: Table, addresses: Addresses, time: HallTime) -> None:
        self.table, self.now, self._time = table, time.now(), time
        self._jid, self._room, self._turn = addresses.table(table.id), addresses.room(table.id), table.to_act
        self.table_keys = self._table_keys()
        """The keys that the arbiter adds to the game's view."""

    def state(self, seat: int | None) -> State:
        """The state for a seat, or for a spectator if that is None."""
        table, play = self.table, self.table.play
        shown = play.position.view(self.seat_shown(seat)) if play else table.game.empty_view(table.terms.format)
        return self._state(seat, shown)

    def detailed(self, seat: int | None) -> State:
        """As `state`, with the key `hall`, which spares a client from working out the hall's own rules."""
        table, play = self.table, self.table.play
        state = self._state(seat, play.position.translatable_view(self.seat_shown(seat))) if play else self.state(seat)
        own = {"can": passing(table.checks(seat, self.now)), **table.details(seat, self.now)}
        state.view = state.view | {"title": table.terms.title, "hall": self._public_details | own}
        if outcome := state.view["outcome"]:  # Its reason is a plain string if it was read from the database.
            state.view["outcome"] = outcome | {"reason": Text.stored(outcome["reason"])}
        return state

    def seat_shown(self, seat: int | None) -> int | None:
        """The seat whose secrets this one may see: its own, unless it was taken after the deal."""
        return seat if seat is not None and self.table.is_dealt_in(seat) else None

    def common_text(self, home: str, style: Style) -> CommonText:
        """The words that all readers on one domain share, if they have the same style."""
        if (text := self._texts.get((home, style))) is None:
            text = self._texts[home, style] = CommonText(self.table, self.now, home, style)
        return text

    @cached_property
    def _texts(self) -> dict[tuple[str, Style], CommonText]:
        return {}

    def _state(self, seat: int | None, shown: Json) -> State:
        table, state, view = self.table, self.table.state, shown | self.table_keys
        return State(table.id, self._jid, self._room, table.terms.game, state.seq, state.status, seat, self._turn, view)

    @cached_property
    def _public_details(self) -> Json:
        table = self.table
        news = (one for one in table.news if isinstance(one, News))
        return {
            "free": table.has_room,
            "running": table.play.running if table.play else [],
            "paused": _milliseconds(self._time.resting),
            "timers": [
                {"kind": kind, "seat": seat, "left": _milliseconds(left), "whole": _milliseconds(whole)}
                for kind, seat, left, whole in table.timers(self.now)
            ],
            "news": [{"kind": one.kind, "player": one.player, "facts": one.facts} for one in news],
        }

    def _table_keys(self) -> Json:
        table = self.table
        play, offer = table.play, table.state.offer
        outcome = play.position.outcome if play else None
        keys: Json = {
            **table.terms.view_keys,
            "players": table.addresses,
            "clocks": play and play.readings(self.now),
            "outcome": outcome and write_outcome(outcome),
        }
        if offer:  # Few tables have any of these, and every byte of an update is paid for.
            keys["offer"] = {"kind": offer.kind, "seat": offer.seat}
            keys["offer"] |= {"waiting": offer.waiting} if offer.waiting else {}
        if table.parent:
            keys["tournament"] = table.parent
        for seat, player in enumerate(table.state.seats):
            if player and player.bot:
                keys["bots"] = [*keys.get("bots", ()), seat]
            if player and player.gone_since is not None:
                keys["gone"] = [*keys.get("gone", ()), seat]
        keys |= table.view()
        return keys


def _milliseconds(seconds: float) -> int:
    return max(0, round(1000 * seconds))
