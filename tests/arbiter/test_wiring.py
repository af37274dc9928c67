"""The wiring alone knows the whole hall, and a feature is added there and nowhere else."""

import ast
from dataclasses import dataclass, field
from inspect import isclass, signature

import pytest
from sqlalchemy import Column, MetaData, Table, Text, delete, insert, select

from arbiter.commands.definition import command
from arbiter.commands.parameters import TEXT
from arbiter.feature import Feature
from arbiter.feature.room_kind import RoomFacts, RoomKind
from arbiter.outbound.player_routes import Router
from arbiter.players.personal_data import MemberRows
from arbiter.service import Arbiter
from arbiter.store.journal import Journal
from arbiter.wiring import Hall
from components.runtime.config.settings import Settings
from components.runtime.db.database import connect
from components.runtime.xmpp import room_notes
from components.runtime.xmpp.notes import Note
from migrations import upgrade
from tablehall import Notice
from tests.arbiter.stage import staged
from tests.source import nodes

OF_SHARDS = {"shards", "shard_jids", "arbiter_jids", "keeps_tables", "is_sharded"}


def test_the_number_of_shards_is_read_only_in_the_wiring_and_in_the_clusters_own_package():
    def asks(node):
        return isinstance(node, ast.Attribute) and (node.attr in OF_SHARDS or "settings.is_lobby" in ast.unparse(node))

    files = {place.partition(":")[0] for place, node in nodes("arbiter", "components", "login") if asks(node)}
    wiring = {file for file in files if file.endswith(("/wiring.py", "/service.py", "/config/settings.py"))}
    assert "arbiter/wiring.py" in wiring
    assert [file for file in files - wiring if not file.startswith("arbiter/cluster/")] == []


@pytest.mark.parametrize("shards", [0, 2])
def test_each_part_is_handed_collaborators_of_the_classes_that_it_names_and_never_the_whole(shards, monkeypatch):
    wire, handed = Hall.wire, []

    def checked(hall, part, **given):
        for name, parameter in signature(part).parameters.items():
            if parameter.default is parameter.empty and isclass(parameter.annotation):
                handed.append((part.__name__, name, parameter.annotation, given.get(name, getattr(hall, name, None))))
        return wire(hall, part, **given)

    monkeypatch.setattr(Hall, "wire", checked)
    Arbiter(Settings(domain="hall.example", shards=shards, xmpp={"secret": "unused"}), database=None)
    assert len(handed) > 100
    assert [(part, name) for part, name, wanted, got in handed if not isinstance(got, wanted)] == [
        ("Lifecycle", "database")
    ]
    assert [(part, name) for part, name, _, got in handed if isinstance(got, Hall)] == []


entries = Table("guest_book", MetaData(), Column("jid", Text, primary_key=True), Column("words", Text))


class Blanked(Note):
    player: str


class ReadingRoom(RoomKind):
    def __init__(self, book):
        self._book = book

    def has(self, room):
        return room == "guest-book"

    def facts(self, room):
        return RoomFacts(" ".join(self._book.words.values()), playing=[])


@dataclass(eq=False)
class GuestBook(Feature):
    """A small feature that brings one of everything."""

    journal: Journal
    router: Router
    words: dict = field(default_factory=dict)

    @command("sign", "write in the guest book", TEXT)
    def sign(self, call, text):
        self.words[call.player] = text
        self.journal.do(lambda db: db.execute(insert(entries).values(jid=call.player, words=text)))
        return Notice.of("signed", f"Signed: {len(self.words)}.")

    def notes(self):
        return {Blanked: self._blank}

    def load(self, connection):
        stored = dict(connection.execute(select(entries)).all())
        return lambda: setattr(self, "words", stored)

    def room_kinds(self):
        return [ReadingRoom(self)]

    def personal_data(self):
        return [MemberRows(entries.c.jid, entries.c.words)]

    def _blank(self, sibling, note):
        del self.words[note.player]
        self.journal.do(lambda db: db.execute(delete(entries).where(entries.c.jid == note.player)))


@pytest.fixture
async def hall(tmp_path, monkeypatch):
    listed = Hall.list_features
    monkeypatch.setattr(Hall, "list_features", lambda hall: [*listed(hall), hall.wire(GuestBook)])
    upgrade(url := f"sqlite:///{tmp_path / 'hall.db'}")
    entries.create(engine := connect(url))
    engine.dispose()
    async with staged(url) as stage:
        yield stage


async def test_a_feature_brings_its_commands_notes_stored_state_and_rooms(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    assert "sign TEXT: write in the guest book" in await ana.says("help all")
    assert [await ana.says("sign Lovely."), await ben.says("sign Rude.")] == ["Signed: 1.", "Signed: 2."]
    await hall.note(Blanked(player=ben.bare))
    await hall.crash()
    await ben.joins("guest-book")
    assert [admit.subject for admit in hall.notes(room_notes.Admit)] == ["Lovely."]


async def test_a_feature_brings_its_part_of_export_and_erasure(hall):
    await (ana := await hall.person("ana")).says("sign Lovely.")
    assert (await ana.commands("my data")).data["guest_book"] == [{"jid": ana.bare, "words": "Lovely."}]
    await ana.commands(f"erase me {ana.bare}")
    assert await hall.database.run(lambda db: db.execute(select(entries)).all()) == []
