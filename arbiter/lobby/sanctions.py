"""Bans and mutes. Each names an account or a domain, and holds until its end or until an administrator lifts it."""

from collections.abc import Callable, Coroutine
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any, Literal

from sqlalchemy import Connection, bindparam, delete, insert, select

from arbiter.feature import Feature, NoteHandlers, Restore
from arbiter.store.journal import Journal, Row, Writer
from components.runtime.config.settings import Settings
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import sanctions
from components.runtime.refusals import CodedRefusal
from components.runtime.xmpp.notes import Hello
from tablehall import Json, Refusal, Text
from tablehall.wire import address

Kind = Literal["ban", "mute"]
BANNED = "banned"

_add = Prepared(insert(sanctions))
_remove = Prepared(delete(sanctions).where(sanctions.c.kind == bindparam("of"), sanctions.c.name == bindparam("on")))


@dataclass(frozen=True, slots=True)
class Sanction:
    kind: Kind
    name: str
    """An account or a domain."""
    made_at: float
    ends_at: float | None = None
    """In Unix time, since a sanction runs on while the hall is down."""
    reason: str | None = None

    @property
    def terms(self) -> Text:
        """Its end and its reason, as sentences."""
        end = Text("It ends on {time}.", time=moment(self.ends_at)) if self.ends_at else Text("It has no set end.")
        return Text.joined(" ", (end, self.reason and Text('The reason is "{reason}".', reason=self.reason)))


def moment(unix_time: float) -> str:
    return Text.date(datetime.fromtimestamp(unix_time, UTC), "%Y-%m-%d %H:%M UTC")


def contact_line(settings: Settings) -> Text | None:
    """How to reach those who run the hall, if they have said."""
    contact = " ".join(settings.hall.contact.split())
    return Text("The hall's contact: {contact}", contact=contact) if contact else None


def _read(connection: Connection) -> dict[tuple[Kind, str], Sanction]:
    return {(row["kind"], row["name"]): Sanction(**row) for row in connection.execute(select(sanctions)).mappings()}


class Sanctions(Feature):
    def __init__(self, settings: Settings, journal: Journal, unix_time: Callable[[], float], stores: bool) -> None:
        """Every arbiter keeps the sanctions in memory, and the lobby's is the one that `stores` them."""
        self._settings, self._journal, self._unix_time, self._stores = settings, journal, unix_time, stores
        self._imposed: dict[tuple[Kind, str], Sanction] = {}

    def notes(self) -> NoteHandlers:
        return {Hello: self._hear_hello}

    def load(self, connection: Connection) -> Restore:
        stored = _read(connection)

        def restore() -> None:
            self._imposed = stored

        return restore

    def _hear_hello(self, sibling: str, _: Hello) -> Coroutine[Any, Any, None] | None:
        """When the lobby has connected again, a shard may have missed its word of a sanction."""
        return self._reload() if sibling == self._settings.lobby_jid else None

    async def _reload(self) -> None:
        self._imposed = await self._journal.read(_read)

    @property
    def in_force(self) -> list[Sanction]:
        """The newest first."""
        return sorted(filter(self._runs, self._imposed.values()), key=lambda one: -one.made_at)

    def on(self, kind: Kind, name: str) -> Sanction | None:
        """The sanction that is in force on exactly this account or domain."""
        return found if (found := self._imposed.get((kind, name))) and self._runs(found) else None

    def covering(self, kind: Kind, jid: str) -> Sanction | None:
        """The longest such sanction on an address. One on a domain covers its subdomains, which are free to make."""
        if not self._imposed or (account := address.bare(jid)) in self._settings.spared:
            return None
        labels = address.domain(account).split(".")
        domains = (".".join(labels[first:]) for first in range(len(labels)))
        found = [self.on(kind, name) for name in (account, *domains) if (kind, name) in self._imposed]
        return max(filter(None, found), key=lambda one: one.ends_at or float("inf"), default=None)

    def holds(self, kind: Kind, jid: str) -> bool:
        return bool(self._imposed and self.covering(kind, jid))

    def silencing(self, jid: str) -> Sanction | None:
        """The ban on an address, or else the mute."""
        return self.covering("ban", jid) or self.covering("mute", jid)

    def explain(self, sanction: Sanction) -> Text:
        """What someone under a sanction is told: what it means, its end, its reason, and whom to ask."""
        if sanction.kind == "mute":
            what, advice = Text("You are muted in this hall, so nobody hears your talk. You can still play."), None
        else:
            what = Text("You are banned from this hall.")
            advice = Text('You can still type "stop", "my data" or "erase me".')
        text = Text.joined(" ", (what, sanction.terms, contact_line(self._settings)))
        return text.with_advice(advice) if advice else text

    def facts(self, sanction: Sanction) -> Json:
        """The same as `explain`, for a program."""
        contact = self._settings.hall.contact or None
        return {"kind": sanction.kind, "ends_at": sanction.ends_at, "reason": sanction.reason, "contact": contact}

    def refusal(self, sanction: Sanction) -> Refusal:
        text = self.explain(sanction)
        return CodedRefusal("forbidden", BANNED, text) if sanction.kind == "ban" else Refusal("forbidden", text)

    def impose(self, sanction: Sanction) -> None:
        """Imposes a sanction, in place of any of that kind on that name."""
        self.lift(sanction.kind, sanction.name)
        self._imposed[sanction.kind, sanction.name] = sanction
        self._store(_add, asdict(sanction))

    def lift(self, kind: Kind, name: str) -> None:
        if self._imposed.pop((kind, name), None):
            self._store(_remove, {"of": kind, "on": name})

    def delete_ended(self) -> list[Sanction]:
        """Deletes the sanctions whose time is up, and returns them."""
        ended = [one for one in self._imposed.values() if not self._runs(one)]
        for one in ended:
            self.lift(one.kind, one.name)
        return ended

    def _runs(self, sanction: Sanction) -> bool:
        return sanction.ends_at is None or self._unix_time() < sanction.ends_at

    def _store(self, writer: Writer, row: Row) -> None:
        if self._stores:
            self._journal.write(writer, row)
