"""Has login ping the players of live games who have fallen silent, so that a closed client is soon noticed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from arbiter.live.index import TableIndex
from arbiter.lobby.online import Online
from arbiter.outbound.player_routes import Router
from arbiter.store.hall_time import HallTime
from arbiter.table import Table
from components.runtime.xmpp import login_notes
from components.runtime.xmpp.sizes import NOTE_LIST_BYTES, batches

WATCH_SECONDS = 20
STALE_SECONDS = 3600  # An untimed game can stand for days, and every ping costs a phone some of its battery.
MOST_DEVICES = 10


@dataclass(eq=False)
class PlayerWatch:
    time: HallTime
    router: Router
    online: Online
    tables: TableIndex

    def run(self) -> None:
        """Is called every `WATCH_SECONDS`. A player has left only when all their devices have, so each is named."""
        now = self.time.now()
        silent = dict.fromkeys(player for table in self.tables.unfinished for player in _silent_at(table, now))
        if devices := [device for player in silent for device in self.online.devices(player)[-MOST_DEVICES:]]:
            for some in batches(devices, NOTE_LIST_BYTES):
                self.router.to_login(login_notes.Playing(jids=some))


def _silent_at(table: Table, now: float) -> Iterator[str]:
    """The people at a live table who have not acted lately. Those who have are evidently there."""
    if (play := table.play) is None or table.terms.correspondence:
        return
    if now - (play.log[-1] if play.log else play.start).time < STALE_SECONDS:
        recent = takewhile(lambda entry: now - entry.time < WATCH_SECONDS, reversed(play.log))
        active = {entry.seat for entry in recent if entry.request}
        yield from (one.jid for seat, one in enumerate(table.seats) if one and not one.house and seat not in active)
