"""Tells rooms whom its occupants block. It is rooms that leaves their talk out, since it has the history too."""

from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial

from arbiter.feature import Feature, Spawn
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.player_routes import Router
from arbiter.outbound.rpc import Rpc
from arbiter.players.profiles import Profiles
from arbiter.store.hall_time import HallTime
from components.runtime.config.settings import rooms_beside
from components.runtime.xmpp import room_notes
from tablehall import Refusal
from tablehall.wire import address

RETRY_SECONDS = 1
MOST_WAITING_LINES = 50


@dataclass(eq=False)
class RoomBlocks(Feature):
    arbiter: str
    time: HallTime
    arbiters: Arbiters
    router: Router
    rpc: Rpc
    profiles: Profiles
    spawn: Spawn
    _waiting: dict[str, deque[room_notes.Talk]] = field(default_factory=dict)
    """By room, the talk that waits while its occupants' profiles are read."""

    def forget(self) -> None:
        self._waiting.clear()

    def of(self, account: str) -> list[str]:
        """An account's blocks in the form that rooms takes. Its profile must be cached."""
        return [*map(room_notes.account_hash, self.profiles[account].preferences.blocked)]

    def share(self, account: str) -> None:
        """Tells every rooms component of an account's blocks, which have changed."""
        note = room_notes.Blocks(account=account, blocked=self.of(account))
        for arbiter in (self.arbiter, *self.arbiters.others):
            self.rpc.notify(rooms_beside(arbiter), note)

    def restore(self, room: str, devices: Collection[str], then: Callable[[], None]) -> None:
        """Tells rooms again of the blocks of these occupants, since it keeps none over a restart.

        `then` is called once their profiles have been read.
        """
        self._waiting.setdefault(room, deque(maxlen=MOST_WAITING_LINES))
        self.spawn(self._restore(room, devices, then))

    def pass_on(self, talk: room_notes.Talk) -> None:
        """Sends talk to its room, once rooms knows whom the occupants block."""
        if talk.room in self._waiting:
            self._waiting[talk.room].append(talk)
        else:
            self.router.to_rooms(talk)

    async def _restore(self, room: str, devices: Collection[str], then: Callable[[], None]) -> None:
        try:
            await self.profiles.fetch(accounts := {*map(address.bare, devices)})
        except Refusal:
            retry = partial(self.restore, room, devices, then)
            self.time.set_alarm(("blocks", room), self.time.now() + RETRY_SECONDS, retry)
            return
        for account in accounts:
            if blocked := self.of(account):
                self.router.to_rooms(room_notes.Blocks(account=account, blocked=blocked))
        then()
        for talk in self._waiting.pop(room, ()):
            self.router.to_rooms(talk)
