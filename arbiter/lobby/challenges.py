"""Open challenges. A seek is a challenge to anyone. Both are stored, so a restart loses neither."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Connection, String, cast, delete, select

from arbiter.feature import Feature, Restore
from arbiter.feature.personal_data import Erasure, PersonalData
from arbiter.lobby.seek_pools import Seek, SeekPools
from arbiter.outbound.player_routes import Router
from arbiter.phrases.own_words import as_typed
from arbiter.players.profiles import Profiles, read_profiles
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal, Row
from arbiter.store.sharing import regrouped
from arbiter.store.terms import StoredTerms
from arbiter.table.player_contact import Contact
from components.runtime.db.bulk_insert import insert_all
from components.runtime.db.database import upsert
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import challenges
from components.runtime.db.string_list import string_list
from tablehall import Json, Notice, Text


@dataclass(frozen=True, slots=True)
class Challenge:
    """It is stored as JSON, so a new field needs a default. Its times are hall times."""

    id: str
    contact: Contact
    opponent: str | None
    """None for a seek."""
    terms: StoredTerms
    posted: float
    expires: float
    rating: float = 1500
    bot: bool = False
    invitation: bool = False
    """Whether the opponent is no member. They are then sent nothing more about it."""
    stranger: bool = False
    """Whether the sender has not played the opponent, so that what the opponent is sent is limited."""
    unsent: bool = False
    """Whether the opponent has not been told of it, and may know only the terms of an earlier invitation."""
    table: str | None = None
    """The open table at which it offers a seat. None if taking it opens a new one."""

    @property
    def sender(self) -> str:
        return self.contact.player

    @property
    def side(self) -> str | None:
        """The name of the side that its sender asks for."""
        return None if self.terms.side is None else self.terms.rules.sides[self.terms.side]

    @property
    def seek(self) -> Seek:
        # People and bots are ranked apart, so a rated seek pairs only like with like.
        pool = f"{self.terms.key} {self.bot and self.terms.rated}"
        return Seek(self.rating, self.posted, self.id, pool, self.terms.side, self.sender)

    @property
    def listing(self) -> Json:
        """The challenge as programs are given it."""
        who = {"id": self.id, "from": self.sender, "to": self.opponent, "rating": round(self.rating), "bot": self.bot}
        who |= {"table": self.table} if self.table else {}
        return who | {"game": self.terms.game, **self.terms.keys, "rated": self.terms.rated, "side": self.side}

    @property
    def name(self) -> Text:
        """What its sender is said to have withdrawn."""
        if self.table:
            # Translators: this and the next two complete "You have withdrawn {challenges}."
            return Text("your invitation to {opponent}", opponent=self.opponent)
        if self.opponent:
            return Text("your challenge to {opponent}", opponent=self.opponent)
        # Translators: a seek is an offer of a game that anyone may take.
        return Text("your seek for {title}", title=self.terms.title)


_json = TypeAdapter(Challenge)
_remove = Prepared(delete(challenges).where(challenges.c.id.in_(select(string_list("gone").c.value))))


def _store(connection: Connection, rows: list[Row]) -> None:
    """Stores the last of the rows for each id. One with no challenge is a removal."""
    last = {row["id"]: row["challenge"] for row in rows}
    if added := [{"id": id, "challenge": _json.dump_python(one, mode="json")} for id, one in last.items() if one]:
        insert_all(upsert(connection, challenges, "challenge"), connection, added)
    if gone := [id for id, one in last.items() if one is None]:
        _remove(connection, [{"gone": gone}])


def _read(connection: Connection) -> list[Challenge]:
    stored = map(_json.validate_python, connection.scalars(select(challenges.c.challenge)))
    return sorted(stored, key=lambda challenge: challenge.posted)


class Challenges(Feature):
    def __init__(self, journal: Journal, time: HallTime, router: Router, profiles: Profiles) -> None:
        self._journal, self._time, self._router, self._profiles = journal, time, router, profiles
        self._by_id: dict[str, Challenge] = {}
        self._from: dict[str | None, dict[str, Challenge]] = {}
        self._to: dict[str | None, dict[str, Challenge]] = {}
        self._at: dict[str | None, dict[str, Challenge]] = {}
        self.pools = SeekPools()

    def load(self, connection: Connection) -> Restore:
        stored = _read(connection)
        senders = read_profiles(connection, [challenge.sender for challenge in stored])

        def restore() -> None:
            self.forget()
            self._profiles.keep(senders)
            for challenge in stored:
                self._index(challenge)

        return restore

    def forget(self) -> None:
        self._by_id, self._from, self._to, self._at, self.pools = {}, {}, {}, {}, SeekPools()

    def personal_data(self) -> Sequence[PersonalData]:
        return [ChallengeData(self)]

    def __iter__(self) -> Iterator[Challenge]:
        return iter(list(self._by_id.values()))

    def get(self, id: str) -> Challenge | None:
        return self._by_id.get(id)

    def sent_by(self, player: str) -> list[Challenge]:
        return list(self._from.get(player, {}).values())

    def sent_to(self, player: str | None) -> list[Challenge]:
        """The challenges to a player, the oldest first. For None, the seeks."""
        return list(self._to.get(player, {}).values())

    def for_table(self, id: str) -> list[Challenge]:
        """The invitations to an open table."""
        return list(self._at.get(id, {}).values())

    def add(self, challenge: Challenge) -> None:
        self._journal.write(*regrouped(_store, {"id": challenge.id, "challenge": challenge}))
        self._index(challenge)

    def remove(self, challenge: Challenge) -> None:
        if self._by_id.pop(challenge.id, None) is None:
            return
        self._journal.write(*regrouped(_store, {"id": challenge.id, "challenge": None}))
        self._time.cancel(("challenge", challenge.id))
        if challenge.opponent is None:
            self.pools.remove(challenge.seek)
        for index, key in ((self._from, challenge.sender), (self._to, challenge.opponent), (self._at, challenge.table)):
            del index[key][challenge.id]
            if not index[key]:
                del index[key]

    def _index(self, challenge: Challenge) -> None:
        self._by_id[challenge.id] = challenge
        self._from.setdefault(challenge.sender, {})[challenge.id] = challenge
        self._to.setdefault(challenge.opponent, {})[challenge.id] = challenge
        self._at.setdefault(challenge.table, {})[challenge.id] = challenge
        if challenge.opponent is None:
            self.pools.add(challenge.seek)
        self._time.set_alarm(("challenge", challenge.id), challenge.expires, lambda: self._expire(challenge))

    def _expire(self, challenge: Challenge) -> None:
        self.remove(challenge)
        advice = Text('Type "play {game}" to play the house.', game=as_typed(challenge.terms.game))
        if challenge.table:
            text = Text("Nobody took your invitation to {opponent}, so it has expired.", opponent=challenge.opponent)
        elif challenge.opponent:
            text = Text("Nobody took your challenge to {opponent}, so it has expired.", opponent=challenge.opponent)
        else:
            text = Text("Nobody took your seek for {title}, so it has expired.", title=challenge.terms.title)
        self._router.tell(challenge.contact, Notice.of("expired", text.with_advice(advice), id=challenge.id))


class ChallengeData(PersonalData):
    """The open challenges and seeks that the member has sent, and the challenges that were sent to them."""

    columns = (challenges.c.challenge,)

    def __init__(self, open_challenges: Challenges) -> None:
        self._open = open_challenges

    def export(self, connection: Connection, jid: str, most: int) -> dict[str, list[Json]]:
        column = challenges.c.challenge
        may_be_theirs = cast(column, String).contains(json.dumps(jid).strip('"'), autoescape=True)
        query = select(column).where(may_be_theirs).order_by(column["posted"].as_float(), challenges.c.id)
        stored = [_json.validate_python(one) for one in connection.scalars(query)]
        return {
            "challenges": [one.listing for one in stored if one.sender == jid][:most],
            "challenges_received": [one.listing for one in stored if one.opponent == jid][:most],
        }

    def plan_erasure(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        return Erasure()  # Removing a challenge from memory deletes its row.

    def before_erasure(self, jid: str) -> None:
        for challenge in (*self._open.sent_by(jid), *self._open.sent_to(jid)):
            self._open.remove(challenge)
