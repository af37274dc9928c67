"""Profiles: each player's chips, ratings and preferences. Those of the people who are active are cached in memory."""

import asyncio
from collections.abc import Callable, Collection, Coroutine, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, select, update

from arbiter.feature import Feature, NoteHandlers, Restore
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.rpc import Rpc
from arbiter.players.glicko import Glicko
from arbiter.store.journal import Journal, Row
from arbiter.store.sharing import regrouped
from components.runtime.db.bulk_insert import insert_all
from components.runtime.db.database import upsert
from components.runtime.db.schema import profiles, ratings
from components.runtime.db.string_list import string_list
from components.runtime.xmpp.notes import Hello, Note
from tablehall import Style

_WANTED = string_list("jids")
_PROFILES_AND_RATINGS = (
    select(
        _WANTED.c.value,
        *profiles.c["bot", "chips", "topped_up_at", "preferences"],
        *ratings.c["pool", "games", "rated_at", "rating", "deviation", "volatility"],
    )
    .outerjoin_from(_WANTED, profiles, profiles.c.jid == _WANTED.c.value)
    .outerjoin(ratings, ratings.c.jid == _WANTED.c.value)
)

Look = Literal[Style, "picture"]
"""How a player wants tables shown: in one of the games' styles of text, or as a picture."""


class ProfilesChanged(Note):
    """Arbiter to arbiter: read these players' profiles again."""

    players: list[str]


@dataclass(slots=True)
class Preferences:
    """Stored as JSON, so a new field needs a default."""

    stopped: bool = False
    """Takes no challenge or invitation from anyone."""
    blocked: list[str] = field(default_factory=list)
    look: Look = "pieces"
    quiet: bool | None = None
    """Whether they are told only their turns and results. None leaves that to the size of the table."""
    zone: str | None = None
    """The name of their time zone. None for the hall's."""
    current: dict[str, str] = field(default_factory=dict)
    """By game, the id of the current table. See `CurrentTables`."""
    variants: list[str] = field(default_factory=list)
    """The variants to which a bot has opted in."""


class Rating(NamedTuple):
    glicko: Glicko = Glicko()
    games: int = 0
    rated_at: float = 0


@dataclass(slots=True)
class Profile:
    jid: str
    bot: bool = False
    chips: int | None = None
    topped_up_at: float | None = None
    preferences: Preferences = field(default_factory=Preferences)
    ratings: dict[str, Rating] = field(default_factory=dict)
    used: bool = True
    """Whether it has been looked at since the last sweep."""
    seen: dict[str, dict[str, int] | None] = field(default_factory=dict)
    """By game, each table's `seq` when the player last attended to the current one. It is not stored."""
    fees: int = 0
    """The player's chips in freezeouts' pools, when their wallet was last held. Only a shard uses this."""

    def rating(self, pool: str) -> Rating:
        return self.ratings.get(pool) or Rating()

    def blocks(self, other: str) -> bool:
        return other in self.preferences.blocked


_preferences = TypeAdapter(Preferences)


def read_profiles(connection: Connection, jids: Iterable[str]) -> list[Profile]:
    """These players' profiles, in order. Someone who has no row gets a new one, which is stored only if it changes."""
    wanted, found = [*dict.fromkeys(jids)], dict[str, Profile]()
    rows = connection.execute(_PROFILES_AND_RATINGS, {"jids": wanted}).all() if wanted else ()
    for jid, bot, chips, topped_up_at, preferences, pool, games, rated_at, *glicko in rows:
        if jid not in found:
            found[jid] = Profile(jid, bool(bot), chips, topped_up_at, _preferences.validate_python(preferences or {}))
        if pool is not None:
            found[jid].ratings[pool] = Rating(Glicko(*glicko), games, rated_at)
    return [found[jid] for jid in wanted]


class Profiles(Feature):
    """The cache of profiles. Any arbiter may change a stored rating, and then marks the others' copies as stale."""

    def __init__(
        self, journal: Journal, arbiters: Arbiters, rpc: Rpc, house: Collection[str], owns_preferences: bool
    ) -> None:
        """The `house` bots' profiles are always cached. Only the lobby's arbiter `owns_preferences`."""
        self._journal, self._arbiters, self._rpc = journal, arbiters, rpc
        self._house, self._owns_preferences = house, owns_preferences
        self._wanted: set[str] = set()
        self._reading = asyncio.Lock()
        self._profiles: dict[str, Profile] = {}
        self._stale: dict[str, object] = {}  # Each marking has its own token, to tell one that came during a read.

    def notes(self) -> NoteHandlers:
        return {ProfilesChanged: self._hear_changed, Hello: self._hear_hello}

    def load(self, connection: Connection) -> Restore:
        house = read_profiles(connection, self._house)

        def restore() -> None:
            self._profiles.clear()
            self._stale.clear()
            self.keep(house)

        return restore

    def __contains__(self, jid: str) -> bool:
        """Whether a profile is cached. Asking counts as a use, so that it still is after a wait for the database."""
        if profile := self._profiles.get(jid):
            profile.used = True
        return profile is not None

    def __getitem__(self, jid: str) -> Profile:
        """A cached profile. The caller's always is, and so is that of anyone with a challenge or a loaded table."""
        profile = self._profiles[jid]
        profile.used = True
        return profile

    def is_current(self, jid: str) -> bool:
        """Whether a profile is cached, and not stale."""
        return jid in self and jid not in self._stale

    def look(self, jid: str) -> Look:
        return self[jid].preferences.look if jid in self._profiles else "pieces"

    def text_style(self, jid: str) -> Style:
        """The player's look, for an answer that has no picture."""
        look = self.look(jid)
        return "pieces" if look == "picture" else look

    def quiet(self, jid: str) -> bool | None:
        return self[jid].preferences.quiet if jid in self._profiles else None

    def zone(self, jid: str) -> str | None:
        return self[jid].preferences.zone if jid in self._profiles else None

    async def fetch(self, jids: Iterable[str]) -> None:
        """Makes these profiles current. All who ask during one read share the next, so a crowd costs few queries."""
        if not (missing := {jid for jid in jids if not self.is_current(jid)}):
            return
        self._wanted |= missing
        async with self._reading:
            if missing := {jid for jid in missing if not self.is_current(jid)}:
                batch, self._wanted = self._wanted | missing, set()
                tokens = {jid: self._stale[jid] for jid in batch if jid in self._stale}
                loaded = await self._journal.read(lambda connection: read_profiles(connection, batch))
                self.keep(loaded)
                for profile in (one for one in loaded if one.jid in tokens):
                    self._refresh(profile)
                    if self._stale.get(profile.jid) is tokens[profile.jid]:
                        del self._stale[profile.jid]

    def _refresh(self, stored: Profile) -> None:
        profile = self._profiles[stored.jid]
        profile.ratings = stored.ratings
        if not self._owns_preferences:
            profile.bot, profile.preferences = stored.bot, stored.preferences

    def _hear_changed(self, _: str, note: ProfilesChanged) -> Coroutine[Any, Any, None] | None:
        self._mark_stale(note.players)
        cached = [jid for jid in note.players if jid in self._profiles]
        return self.fetch(cached) if cached else None

    def _hear_hello(self, sibling: str, _: Hello) -> None:
        if sibling in self._arbiters.others:  # A note of a change may have been lost.
            self._mark_stale(self._profiles)

    def _mark_stale(self, jids: Collection[str]) -> None:
        """Has the next `fetch` read these again, even one that is being read just now."""
        self._stale |= dict.fromkeys(jids, object())

    def announce(self, *jids: str) -> None:
        """Tells the other arbiters that what is being stored changes these profiles."""
        # A read that is under way would put back the ratings from before.
        if not self._owns_preferences:
            self._mark_stale(jids)
        elif self._stale:
            self._mark_stale([jid for jid in jids if jid in self._stale])
        self._rpc.notify_others(ProfilesChanged(players=list(jids)))

    async def reread(self, jids: Collection[str]) -> None:
        """Has every arbiter take up these players' ratings, which have been changed in the database alone."""
        self._mark_stale(jids)
        self.announce(*jids)
        await self.fetch(jids)

    def keep(self, loaded: list[Profile]) -> None:
        """Caches those of these profiles that are not cached yet."""
        for profile in loaded:
            self._profiles.setdefault(profile.jid, profile)

    def replace(self, profile: Profile) -> None:
        """Caches a profile whose rows have been rewritten, and tells the other arbiters."""
        self._profiles[profile.jid] = profile
        self.announce(profile.jid)

    def sweep(self, needed: Callable[[str], bool]) -> None:
        """Forgets the profiles that nobody has looked at since the last sweep, unless they are `needed`."""
        self._profiles = {
            jid: one for jid, one in self._profiles.items() if one.used or jid in self._house or needed(jid)
        }
        self._stale = {jid: mark for jid, mark in self._stale.items() if jid in self._profiles}
        for profile in self._profiles.values():
            profile.used = False

    def save(self, profile: Profile, *, announce: bool = True) -> None:
        """Stores a profile's preferences and its mark as a bot. With `announce`, other arbiters are told."""
        self._journal.lock(profile.jid)
        preferences = _preferences.dump_python(profile.preferences)
        row = {"jid": profile.jid, "bot": profile.bot, "preferences": preferences}
        self._journal.write(*regrouped(_save_profiles, row))
        if announce:
            self.announce(profile.jid)


def store_rating(connection: Connection, profile: Profile, pool: str) -> None:
    """Writes one of a profile's ratings."""
    glicko, games, rated_at = profile.ratings[pool]
    figures = {"rating": glicko.rating, "deviation": glicko.deviation, "volatility": glicko.volatility}
    figures |= {"games": games, "rated_at": rated_at, "bot": profile.bot, "established": not glicko.provisional}
    connection.execute(upsert(connection, ratings, *figures), {"jid": profile.jid, "pool": pool, **figures})


def _save_profiles(connection: Connection, rows: list[Row]) -> None:
    rows = [*{row["jid"]: row for row in rows}.values()]
    insert_all(upsert(connection, profiles, "bot", "preferences"), connection, rows)
    if bots := [row["jid"] for row in rows if row["bot"]]:
        connection.execute(update(ratings).where(ratings.c.jid.in_(bots)).values(bot=True))
