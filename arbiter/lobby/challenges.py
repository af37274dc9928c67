"""Open challenges. A seek is a challenge to anyone. Both are stored, so a restart loses neither."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, delete, insert, select

from arbiter.lobby.seek_pools import Seek, SeekPools
from arbiter.outbound.router import Router
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.table.contact import Contact
from arbiter.table.terms import Terms
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import challenges
from tablehall import Json, Notice


@dataclass(frozen=True, slots=True)
class Challenge:
    id: str
    contact: Contact
    opponent: str | None
    terms: Terms
    posted: float
    expires: float
    rating: float = 1500
    bot: bool = False
    invitation: bool = False
    """To someone who is no member, and who is therefore sent nothing more."""

    @property
    def sender(self) -> str:
        return self.contact.player

    @property
    def seek(self) -> Seek:
        # Online's ratings and bots' are ranked apart, so a rated seek pairs like with like.
        pool = f"{self.terms.key} {self.bot and self.terms.rated}"
        return Seek(self.rating, self.posted, self.id, pool, self.terms.side, self.sender)

    @property
    def listing(self) -> Json:
        who = {"id": self.id, "from": self.sender, "to": self.opponent, "rating": round(self.rating), "bot": self.bot}
        side = None if self.terms.side is None else self.terms.rules.sides[self.terms.side]
        what = {"game": self.terms.game, "title": self.terms.title, "time_control": self.terms.time_control}
        return who | what | {"rated": self.terms.rated, "side": side}

    def __str__(self) -> str:
        return f"challenge to {self.opponent}" if self.opponent else f"seek for {self.terms.title}"


_json = TypeAdapter(Challenge)
_add = Prepared(insert(challenges))
_remove = Prepared(delete(challenges).where(challenges.c.id == bindparam("gone")))


def load(connection: Connection) -> list[Challenge]:
    stored = map(_json.validate_python, connection.scalars(select(challenges.c.challenge)))
    return sorted(stored, key=lambda challenge: challenge.posted)


class Challenges:
    def __init__(self, journal: Journal, time: HallTime, post: Router) -> None:
        self._journal, self._time, self._post = journal, time, post
        self._by_id: dict[str, Challenge] = {}
        self._from: dict[str | None, dict[str, Challenge]] = {}
        self._to: dict[str | None, dict[str, Challenge]] = {}
        self.pools = SeekPools()

    def __iter__(self) -> Iterator[Challenge]:
        return iter(list(self._by_id.values()))

    def get(self, id: str) -> Challenge | None:
        return self._by_id.get(id)

    def sent_by(self, player: str) -> list[Challenge]:
        return list(self._from.get(player, {}).values())

    def sent_to(self, player: str | None) -> list[Challenge]:
        """Oldest first. For None, the seeks."""
        return list(self._to.get(player, {}).values())

    def add(self, challenge: Challenge) -> None:
        self._journal.write(_add, {"id": challenge.id, "challenge": _json.dump_python(challenge, mode="json")})
        self._index(challenge)

    def remove(self, challenge: Challenge) -> None:
        if self._by_id.pop(challenge.id, None) is None:
            return
        self._journal.write(_remove, {"gone": challenge.id})
        self._time.cancel(("challenge", challenge.id))
        if challenge.opponent is None:
            self.pools.remove(challenge.seek)
        for index, key in ((self._from, challenge.sender), (self._to, challenge.opponent)):
            del index[key][challenge.id]
            if not index[key]:
                del index[key]

    def drop_live_seeks(self, *players: str) -> None:
        """Whoever has found a game or has left cannot also play one that starts without warning."""
        for challenge in [challenge for player in players for challenge in self.sent_by(player)]:
            if challenge.opponent is None and not challenge.terms.correspondence:
                self.remove(challenge)

    def restore(self, stored: list[Challenge]) -> None:
        self._by_id, self._from, self._to, self.pools = {}, {}, {}, SeekPools()
        for challenge in stored:
            self._index(challenge)

    def _index(self, challenge: Challenge) -> None:
        self._by_id[challenge.id] = challenge
        self._from.setdefault(challenge.sender, {})[challenge.id] = challenge
        self._to.setdefault(challenge.opponent, {})[challenge.id] = challenge
        if challenge.opponent is None:
            self.pools.add(challenge.seek)
        self._time.set_alarm(("challenge", challenge.id), challenge.expires, lambda: self._expire(challenge))

    def _expire(self, challenge: Challenge) -> None:
        self.remove(challenge)
        text = f'Nobody took your {challenge}, so it has expired. Type "play {challenge.terms.game}" to play the house.'
        self._post.tell(challenge.contact, Notice.of("expired", text, id=challenge.id))
