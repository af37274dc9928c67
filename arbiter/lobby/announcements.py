"""Tells those in the lobby's room of new seeks, open tables and tournaments.

An offer is announced once, and only if it still stands after a moment. So one that is paired or withdrawn at once
troubles nobody, and uses up nothing. An announcement goes stale, so the room keeps none in its history.
Its message has the id of the seek or the table, so that a reply can take that.
"""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from arbiter.feature import Spawn
from arbiter.live.loader import TableLoader
from arbiter.live.status_text import marked
from arbiter.lobby.challenges import Challenges
from arbiter.lobby.sanctions import Sanctions
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.message_types import Announcement
from arbiter.outbound.outbox import Outbox
from arbiter.outbound.room_audiences import Audiences
from arbiter.players.profiles import Profiles
from arbiter.store.hall_time import HallTime
from components.runtime.allowances import Allowances
from components.runtime.rate_limits import Charge, Limits, Rate
from components.runtime.titles import side_name
from components.runtime.xmpp.room_notes import LOBBY
from tablehall import Notice, Refusal, Text
from tablehall.wire import address

DELAY_SECONDS = 3
OF_ONE = Rate("announcements", 3, 600)
OF_A_GROUP = Rate("announcements-of-group", 5, 300)
OF_ALL = Rate("announcements-of-all", 15, 300)
"""The hall's own accounts are counted apart from all others, so that visitors cannot crowd them out."""
COPIES = Rate("announcement-copies", 5000, 100)
"""One for each listener. It holds in a load test too, where thousands of offers would each go to thousands of bots."""

_Describe = Callable[[], Awaitable[Notice | None]]
"""Gives the announcement of an offer, or None if that no longer stands."""


@dataclass(eq=False)
class Announcements:
    time: HallTime
    limits: Allowances
    addresses: Addresses
    audiences: Audiences
    outbox: Outbox
    profiles: Profiles
    loader: TableLoader
    sanctions: Sanctions
    challenges: Challenges
    spawn: Spawn

    def __post_init__(self) -> None:
        self._copies = Limits(enabled=True, monotonic=self.time.monotonic)

    def seek_posted(self, id: str, maker: str) -> None:
        self.announce_soon(id, maker, partial(self._describe_seek, id))

    def table_opened(self, id: str, maker: str) -> None:
        self.announce_soon(id, maker, partial(self._describe_table, id, maker))

    def announce_soon(self, id: str, maker: str, describe: _Describe) -> None:
        def announce() -> None:
            if self.audiences.of(LOBBY) and self._has_room(maker):
                self.spawn(self._announce(id, maker, describe))

        self.time.set_alarm(("announcement", id), self.time.now() + DELAY_SECONDS, announce)

    async def _announce(self, id: str, maker: str, describe: _Describe) -> None:
        with suppress(Refusal):  # The database is away, or a limit has been reached meanwhile.
            await self.profiles.fetch([maker])
            if (notice := await describe()) and self._has_room(maker) and (devices := self._listeners(maker)):
                self.limits.spend_all(*self._charges(maker))
                self._copies.overdraw(COPIES, self._side(maker), len(devices))
                self.outbox.send(Announcement(self.addresses.rooms, LOBBY, devices, maker, notice, id))

    def _listeners(self, maker: str) -> list[str]:
        """The devices in the lobby that could take someone's offer. None hear of a bot's, since a bot always seeks."""
        profile = self.profiles[maker]
        if profile.bot or self.sanctions.holds("mute", maker) or self.sanctions.holds("ban", maker):
            return []
        left_out = {maker, *profile.preferences.blocked}
        return [device for device in self.audiences.of(LOBBY) if address.bare(device) not in left_out]

    def _has_room(self, maker: str) -> bool:
        has_copies = self._copies.has_room(COPIES, self._side(maker), len(self.audiences.of(LOBBY)))
        return has_copies and self.limits.allows(*self._charges(maker))

    def _side(self, maker: str) -> str:
        return "visitors" if self.limits.group_of(maker) else "own"

    def _charges(self, maker: str) -> list[Charge]:
        charges, group = [(OF_ONE, maker), (OF_ALL, self._side(maker))], self.limits.group_of(maker)
        return [*charges, (OF_A_GROUP, group)] if group else charges

    async def _describe_seek(self, id: str) -> Notice | None:
        if (seek := self.challenges.get(id)) is None:
            return None
        which = seek.sender if len(self.challenges.sent_by(seek.sender)) == 1 else id
        name = marked(seek.sender, str(round(seek.rating)), seek.side and side_name(seek.side))
        text = Text("{name} seeks {title}.", name=name, title=seek.terms.title)
        advice = Text('Type "accept {which}" to play.', which=which)
        return Notice.of("announced", text.with_advice(advice), seek=id, **{"from": seek.sender})

    async def _describe_table(self, id: str, maker: str) -> Notice | None:
        table = await self.loader.find(id)
        is_there = any(player.jid == maker and player.gone_since is None for player in table.players)
        if not (table.is_listed and table.has_room and is_there):
            return None
        text = Text.plural(
            "{name} has opened {title}, with {count} free seat.",
            "{name} has opened {title}, with {count} free seats.",
            table.seats.count(None),
            name=maker,
            title=table.terms.title,
        )
        advice = Text('Type "sit {name}" to play.', name=maker)
        return Notice.of("announced", text.with_advice(advice), table=id, **{"from": maker})
