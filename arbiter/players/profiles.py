"""Profiles: each player's wallet, ratings and wishes. Those of the people who are busy here are kept in memory."""

import asyncio
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, select, update

from arbiter.outbound import peer_notes
from arbiter.outbound.router import Router
from arbiter.players.glicko import Glicko
from arbiter.store.journal import Journal, Row
from components.runtime.config.settings import Settings
from components.runtime.db.database import upsert
from components.runtime.db.schema import profiles, ratings
from tablehall import Style

_IN_ONE_QUERY = 500
_PROFILES = select(profiles).where(profiles.c.jid.in_(bindparam("jids", expanding=True)))
_RATINGS = select(ratings).where(ratings.c.jid.in_(bindparam("jids", expanding=True)))

Look = Literal[Style, "picture"]


@dataclass(slots=True)
class Preferences:
    """Stored as JSON, so a new field needs a default."""

    stopped: bool = False
    """Takes no challenge or invitation from anyone."""
    blocked: list[str] = field(default_factory=list)
    look: Look = "pieces"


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
    """Since the last sweep."""

    def rating(self, pool: str) -> Rating:
        return self.ratings.get(pool) or Rating()

    def blocks(self, other: str) -> bool:
        return other in self.preferences.blocked


_preferences = TypeAdapter(Preferences)


def read_profiles(connection: Connection, jids: Iterable[str]) -> list[Profile]:
    """Someone who has no row gets a new profile, which is stored only if it changes."""
    found = {jid: Profile(jid) for jid in jids}
    everyone = list(found)
    for first in range(0, len(everyone), _IN_ONE_QUERY):
        some = {"jids": everyone[first : first + _IN_ONE_QUERY]}
        for row in connection.execute(_PROFILES, some):
            wishes = _preferences.validate_python(row.preferences)
            found[row.jid] = Profile(row.jid, row.bot, row.chips, row.topped_up_at, wishes)
        for row in connection.execute(_RATINGS, some):
            glicko = Glicko(row.rating, row.deviation, row.volatility)
            found[row.jid].ratings[row.pool] = Rating(glicko, row.games, row.rated_at)
    return list(found.values())


class Profiles:
    """Only the lobby writes a profile's wishes. Its wallet and ratings are copies, which any arbiter may outdate."""

    def __init__(self, settings: Settings, journal: Journal, post: Router) -> None:
        self._settings, self._journal, self._post = settings, journal, post
        self._wanted: set[str] = set()
        self._reading = asyncio.Lock()
        self._profiles: dict[str, Profile] = {}
        self._doubted: dict[str, object] = {}  # Each doubt has a mark of its own, to tell one that came during a read.

    def __contains__(self, jid: str) -> bool:
        """Asking counts as a use, so that the answer holds over a wait for the database."""
        if profile := self._profiles.get(jid):
            profile.used = True
        return profile is not None

    def __getitem__(self, jid: str) -> Profile:
        """The caller's, and that of anyone with a seat here or an open challenge, is always in memory."""
        profile = self._profiles[jid]
        profile.used = True
        return profile

    def is_current(self, jid: str) -> bool:
        return jid in self and jid not in self._doubted

    def look(self, jid: str) -> Look:
        return self[jid].preferences.look if jid in self._profiles else "pieces"

    async def load(self, jids: Iterable[str]) -> None:
        """All who arrive during one read share the next, so that a crowd costs a few queries and not one each."""
        if not (missing := {jid for jid in jids if not self.is_current(jid)}):
            return
        self._wanted |= missing
        async with self._reading:
            if missing := {jid for jid in missing if not self.is_current(jid)}:
                batch, self._wanted = self._wanted | missing, set()
                doubts = {jid: self._doubted[jid] for jid in batch if jid in self._doubted}
                loaded = await self._journal.read(lambda connection: read_profiles(connection, batch))
                self.keep(loaded)
                for profile in (one for one in loaded if one.jid in doubts):
                    self._refresh(profile)
                    if self._doubted.get(profile.jid) is doubts[profile.jid]:
                        del self._doubted[profile.jid]

    def _refresh(self, stored: Profile) -> None:
        profile = self._profiles[stored.jid]
        profile.ratings = stored.ratings
        if not self._settings.is_lobby:
            profile.bot, profile.preferences = stored.bot, stored.preferences

    def doubt(self, jids: Collection[str]) -> list[str]:
        """Has the next `load` read these again, even one that is on its way in. Returns those that are in memory."""
        self._doubted |= dict.fromkeys(jids, object())
        return [jid for jid in jids if jid in self._profiles]

    def doubt_all(self) -> None:
        self.doubt(self._profiles)

    def announce(self, *jids: str) -> None:
        """Tells the other arbiters that what is being stored changes these profiles."""
        if not self._settings.is_lobby:  # A read that is under way would put back the ratings from before.
            self.doubt(jids)
        for arbiter in self._settings.arbiter_jids:
            if arbiter != self._settings.arbiter_jid:
                self._post.to(arbiter, peer_notes.Changed(players=list(jids)))

    def keep(self, loaded: list[Profile]) -> None:
        for profile in loaded:
            self._profiles.setdefault(profile.jid, profile)

    def replace(self, profile: Profile) -> None:
        self._profiles[profile.jid] = profile
        self.announce(profile.jid)

    def restore(self, loaded: list[Profile]) -> None:
        self._profiles.clear()
        self._doubted.clear()
        self.keep(loaded)

    def sweep(self, needed: Callable[[str], bool]) -> None:
        """Forgets the profiles that nobody has looked at since the last sweep."""
        self._profiles = {jid: one for jid, one in self._profiles.items() if one.used or needed(jid)}
        self._doubted = {jid: mark for jid, mark in self._doubted.items() if jid in self._profiles}
        for profile in self._profiles.values():
            profile.used = False

    def save(self, profile: Profile) -> None:
        """Stores its wishes and its bot mark."""
        self._journal.lock(profile.jid)
        wishes = _preferences.dump_python(profile.preferences)
        self._journal.write(_save_profiles, {"jid": profile.jid, "bot": profile.bot, "preferences": wishes})
        self.announce(profile.jid)


def store_rating(connection: Connection, profile: Profile, pool: str) -> None:
    glicko, games, rated_at = profile.ratings[pool]
    figures = {"rating": glicko.rating, "deviation": glicko.deviation, "volatility": glicko.volatility}
    figures |= {"games": games, "rated_at": rated_at, "bot": profile.bot, "established": not glicko.provisional}
    connection.execute(upsert(connection, ratings, *figures), {"jid": profile.jid, "pool": pool, **figures})


def _save_profiles(connection: Connection, rows: list[Row]) -> None:
    connection.execute(upsert(connection, profiles, "bot", "preferences"), rows)
    if bots := [row["jid"] for row in rows if row["bot"]]:
        connection.execute(update(ratings).where(ratings.c.jid.in_(bots)).values(bot=True))
