"""The register of clubs and their people: in memory, and stored with each change."""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection, Executable, delete, func, insert, select, update

from arbiter.clubs.club import MEMBERS, Club, Role
from arbiter.feature import Feature, Restore
from arbiter.store.journal import Journal
from components.runtime.db.schema import club_members, club_seasons, clubs
from components.runtime.lookalikes import skeleton
from tablehall import Refusal, Text


def new_secret() -> str:
    return secrets.token_hex(10)


def no_such_club(name: str) -> Refusal:
    text = Text('There is no club "{club}".', club=name)
    return Refusal("not-found", text.with_advice(Text('Type "clubs" to list them, or "club new NAME" to found one.')))


@dataclass(eq=False)
class ClubRegister(Feature):
    """The register checks no rule. It keeps a closed club that has had tournaments, so no new club inherits them."""

    journal: Journal
    unix_time: Callable[[], float]
    _clubs: dict[str, Club] = field(default_factory=dict)
    _by_skeleton: dict[str, Club] = field(default_factory=dict)
    _by_account: dict[str, list[Club]] = field(default_factory=dict)

    def load(self, connection: Connection) -> Restore:
        stored = {row["name"]: Club(**row) for row in connection.execute(select(clubs)).mappings()}
        seasons = select(club_seasons.c.club, func.max(club_seasons.c.number)).group_by(club_seasons.c.club)
        for name, number in connection.execute(seasons):
            stored[name].season = number
        by_account: dict[str, list[Club]] = {}
        for row in connection.execute(select(club_members).order_by(club_members.c.joined_at, club_members.c.jid)):
            stored[row.club].roles[row.jid] = row.role
            by_account.setdefault(row.jid, []).append(stored[row.club])
        by_skeleton = {skeleton(name): club for name, club in stored.items()}

        def restore() -> None:
            self._clubs, self._by_skeleton, self._by_account = stored, by_skeleton, by_account

        return restore

    def __iter__(self) -> Iterator[Club]:
        """The clubs that are not closed."""
        return (club for club in self._clubs.values() if club.closed_at is None)

    def get(self, name: str) -> Club | None:
        """A club, even a closed one."""
        return self._clubs.get(name)

    def find(self, name: str) -> Club:
        """As `get`, but raises a `Refusal` if there is no such club."""
        if (club := self.get(name)) is None:
            raise no_such_club(name)
        return club

    def require(self, name: str) -> Club:
        """As `find`, and also raises if the club is closed."""
        if (club := self.find(name)).closed_at is not None:
            text = Text("The club {club} is closed.", club=name)
            raise Refusal("not-found", text.with_advice(Text('Type "clubs" for the others.')))
        return club

    def lookalike(self, name: str) -> Club | None:
        """The club that has this name, or one that could be taken for it."""
        return self._by_skeleton.get(skeleton(name))

    def of(self, jid: str, *roles: Role) -> list[Club]:
        """The clubs in which an account has one of these roles."""
        return [club for club in self._by_account.get(jid, ()) if club.roles[jid] in roles]

    def add(self, name: str) -> Club:
        club = self._clubs[name] = self._by_skeleton[skeleton(name)] = Club(
            name, new_secret(), self.unix_time(), season=0
        )
        self._write(insert(clubs).values(name=name, made_at=club.made_at, **_changing(club)))
        self.begin_season(club)
        return club

    def save(self, club: Club) -> None:
        """Stores a club's settings. Its people and its seasons have their own methods."""
        self._write(update(clubs).where(clubs.c.name == club.name).values(_changing(club)))

    def begin_season(self, club: Club) -> None:
        club.season += 1
        self._write(insert(club_seasons).values(club=club.name, number=club.season, began_at=self.unix_time()))

    def set_role(self, club: Club, jid: str, role: Role | None) -> None:
        """Sets an account's role, or with None removes it. Only a promotion or a demotion keeps the date of joining."""
        own_row = (club_members.c.club == club.name) & (club_members.c.jid == jid)
        if club.has(jid) and role in MEMBERS:
            club.roles[jid] = role
            self._write(update(club_members).where(own_row).values(role=role))
            return
        if jid in club.roles:
            self._drop(club, jid)
            self._write(delete(club_members).where(own_row))
        if role:
            club.roles[jid] = role
            self._by_account.setdefault(jid, []).append(club)
            self._write(insert(club_members).values(club=club.name, jid=jid, role=role, joined_at=self.unix_time()))

    def close(self, club: Club) -> None:
        """Drops a club's people and its description."""
        for jid in list(club.roles):
            self._drop(club, jid)
        club.closed_at, club.about = self.unix_time(), None
        self._write(delete(club_members).where(club_members.c.club == club.name))
        self.save(club)

    def delete(self, club: Club) -> None:
        """Frees the name of a closed club."""
        del self._clubs[club.name], self._by_skeleton[skeleton(club.name)]
        self._write(delete(club_seasons).where(club_seasons.c.club == club.name))
        self._write(delete(clubs).where(clubs.c.name == club.name))

    def _drop(self, club: Club, jid: str) -> None:
        del club.roles[jid]
        self._by_account[jid].remove(club)
        if not self._by_account[jid]:
            del self._by_account[jid]

    def _write(self, statement: Executable) -> None:
        self.journal.do(partial(Connection.execute, statement=statement))


def _changing(club: Club) -> dict[str, object]:
    return {"about": club.about, "admission": club.admission, "secret": club.secret, "closed_at": club.closed_at}
