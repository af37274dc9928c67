"""No address is stored beyond the reach of `my data` and `erase me`.

The first test reads the schema: each column that could hold an address is covered by a part, or is listed here as
holding none. The others fill every database table, and hold those declarations to what is really stored.
"""

import asyncio
import json
from functools import partial
from xml.etree.ElementTree import tostring

import pytest
from sqlalchemy import JSON, Column, Integer, MetaData, String, Table, Text, func, insert, select, update

from arbiter.commands.personal import privacy
from arbiter.feature.personal_data import BusyError, Erasure, try_steps
from arbiter.store import ownership
from components.rooms.service import Rooms
from components.runtime import metrics
from components.runtime.accounts import links
from components.runtime.db import finished_games, reviews
from components.runtime.db.schema import (
    actions,
    guest_names,
    heartbeats,
    metadata,
    sessions,
    tables,
)
from login.service import Login
from tablehall.wire.protocol import CHESSPARK, MUC
from tablehall.wire.xml import element
from tests.arbiter.card_room import PAUSE, audit, play_hand, seated
from tests.arbiter.encrypting import encrypting
from tests.arbiter.moderating import in_room, takes_nick
from tests.arbiter.stage import ADMIN, ARBITER, FOOLS_MATE, LOGIN, ROOMS, play, staged
from tests.components.runtime.wire import Wire, error

# The columns in which no member's address is ever stored. Those that name an arbiter or a service name a component.
WITHOUT_ADDRESSES = {
    "account_links": "id digest kind note salt",
    "actions": "table_id kind action",
    "admin_log": "id",
    "arbiters": "jid holder",
    "barred_entrants": "tournament",
    "challenges": "id",
    "club_members": "club role",
    "club_seasons": "club",
    "clubs": "name admission secret",
    "entrants": "tournament status tiebreaks facts",
    "finished_game_cursors": "reader arbiter",
    "finished_games": "arbiter table_id",
    "languages": "chosen heard",
    "freezeouts": "tournament owner state",
    "games": "table_id outcome",
    "heartbeats": "component trouble figures",
    "holds": "arbiter",
    "occupants": "service room",
    "omemo_identity": "fingerprint secrets",
    "omemo_pre_keys": "secret public",
    "omemo_sessions": "state",
    "pairings": "tournament result table_id facts",
    "ratings": "pool",
    "refunds": "table_id",
    "report_lines": "report room",
    "reports": "id table_id",
    "results": "table_id game title pool",
    "reviews": "table_id status origin reason review",
    "sanctions": "kind",
    "seats": "table_id",
    "sign_ups": "link",
    "tables": "id game status terms owner vacancy parent policy",
    "tournaments": "id title format game club plan terms status series state",
    "transfers": "reason",
}
NO_ADDRESS = {f"{table}.{name}" for table, names in WITHOUT_ADDRESSES.items() for name in names.split()}
ZELDA = "zelda@example.net"


def text_columns(schema):
    """The names of the columns that could hold an address."""
    return {str(column) for table in schema.tables.values() for column in table.c if is_text(column)}


def is_text(column):
    return isinstance(column.type, String | JSON)


def declared(parts, what="columns"):
    return {str(column) for part in parts for column in getattr(part, what)}


def undecided(schema, parts):
    return text_columns(schema) - declared(parts) - NO_ADDRESS


async def places(hall, words):
    """Each column and row in which these words are stored."""

    def search(db):
        return [
            (column, row)
            for table in metadata.sorted_tables
            for row in db.execute(select(table)).mappings()
            for column in table.c
            if words in str(row[column.name])
        ]

    return await hall.database.run(search)


async def columns_with(hall, words):
    return {str(column) for column, _ in await places(hall, words)}


async def my_data(person):
    """The lists of all its pages, joined."""
    lists, page, more = {}, 0, True
    while more:
        data = (await person.commands(f"my data {(page := page + 1)}")).data
        more = data.pop("more")
        for key, rows in data.items():
            lists.setdefault(key, []).extend(rows)
    return lists


async def not_shown(hall, person, parts):
    """The columns that hold a person's address in a row that `my data` does not show them.

    A row of their own must be in a list of the part that covers the column, with its whole key. A row that the players
    at a table share is shown by any entry that names the table.
    """
    found, shown = await places(hall, person.bare), await my_data(person)
    entries = {}
    for part in parts:
        keys = await hall.database.run(partial(part.export, jid=person.bare, most=1))
        entries |= {str(column): [entry for key in keys for entry in shown[key]] for column in part.columns}

    def is_shown(column, row):
        table_id = row["id"] if column.table is tables else row.get("table_id")
        if table_id and not column.primary_key:
            return table_id in json.dumps(shown)
        key = {one.name: row[one.name] for one in column.table.primary_key}
        return any(key.items() <= entry.items() for entry in entries.get(str(column), ()))

    return {str(column) for column, row in found if not is_shown(column, row)}


class Siblings:
    """A real login and a real rooms on the arbiter's database. `carry` does the work of the XMPP server."""

    def __init__(self, hall):
        self._hall, self._carried = hall, len(hall.sent)
        kinds = {LOGIN: Login, ROOMS: Rooms}
        self.wires = {jid: Wire(partial(kind, hall.settings, hall.database)) for jid, kind in kinds.items()}

    async def carry(self):
        """Delivers what the components say to each other, until they are silent and have stored their rows."""
        while True:
            while any(wire.component.levels()[metrics.WAITING_ROWS] for wire in self.wires.values()):
                await self._hall.database.run(lambda db: None)
            await asyncio.sleep(0)
            stanzas, self._carried = self._hall.sent[self._carried :], len(self._hall.sent)
            stanzas += [stanza for wire in self.wires.values() for stanza in wire.take()]
            if not stanzas:
                return
            for stanza in stanzas:
                if (to := stanza.get("to")) in (ARBITER, *self.wires):
                    deliver = self._hall.receive if to == ARBITER else self.wires[to].feed
                    deliver(tostring(stanza, encoding="unicode"))
            await self._hall.settle()

    async def log_in(self, device):
        client = element("client-info", element("name", f"Dino of {device}"), xmlns=CHESSPARK)
        self.wires[LOGIN].feed(element("presence", client, from_=device, to=LOGIN))
        await self.carry()

    async def log_in_declining_pings(self, device):
        (login := self.wires[LOGIN]).feed(element("presence", from_=device, to=LOGIN))
        while not (pings := login.take(device)):
            await self._hall.database.run(lambda db: None)
        login.feed(f"<iq type='error' id='{pings[0].get('id')}' from='{device}' to='{LOGIN}'>{error('forbidden')}</iq>")
        await self.carry()

    async def join_lobby(self, device, nick):
        self.wires[ROOMS].feed(element("presence", element("x", xmlns=MUC), from_=device, to=f"lobby@{ROOMS}/{nick}"))
        await self.carry()


@pytest.fixture
async def hall(database_url):
    async with staged(database_url) as stage:
        yield stage


@pytest.fixture
def parts(hall):
    return hall.hall.eraser.parts


@pytest.fixture
async def siblings(hall):
    siblings = Siblings(hall)
    for wire in siblings.wires.values():
        await wire.start()
    yield siblings
    for wire in siblings.wires.values():
        await wire.component.stop()


@pytest.fixture
async def zelda(hall, siblings, monkeypatch):
    """She has done all that leaves a row, and now sits at no table. A feature with a table of its own adds to this."""
    monkeypatch.setattr(privacy, "PAGE_ROWS", 3)
    await siblings.log_in(f"{ZELDA}/phone")
    await siblings.log_in_declining_pings(f"{ZELDA}/desk")
    await siblings.join_lobby(f"{ZELDA}/desk", nick=ZELDA)

    zelda, ben = await hall.pair("chess 5+3 white rated", names=("zelda", "ben"))
    await play(zelda, ben, FOOLS_MATE)
    await hall.wait(1000)  # That table leaves the arbiter's memory, and the following ones stay in it.
    await hall.pair(names=("zelda", "ben"))
    await zelda.says("abort")
    for game in ("chess", "poker", "poker sng 3max"):  # She leaves these before anything is dealt.
        await zelda.says(f"open {game}")
        await zelda.says("stand")
    _, *others = people = await seated(hall, "poker 3max", "zelda cat dan")
    await play_hand(people)
    await zelda.says("stand")  # That table deals on without her.
    await hall.wait(PAUSE)
    await play_hand(others)
    await seated(hall, "poker 5/10 3max", "eve fay zelda")  # Here she comes and goes during a hand.
    await zelda.says("stand")

    await zelda.says(f"tournament knockout chess called In honour of {ZELDA}")
    for player, words in ((zelda, "join"), (ben, "join"), (zelda, "start"), (zelda, "resign")):
        await player.says(words)
    await zelda.says("tournament knockout chess")
    await zelda.says("join")
    closed = (await ben.commands("tournament knockout chess")).data["id"]
    await zelda.commands(f"join {closed}")
    await ben.commands(f"remove player {closed} zelda")

    freezeout = (await ben.commands("tournament freezeout 100 poker")).data["id"]  # It goes on without her.
    for player in (zelda, await hall.person("ida"), await hall.person("jon")):
        await player.commands(f"join {freezeout}")
    await ben.commands(f"start {freezeout}")
    await hall.wait(0)  # Its owner reads the entrants, and then seats them.
    await hall.wait(0)
    await zelda.commands("stand", zelda.state.jid)
    await hall.wait(0)

    await zelda.says("club new kings")
    await ben.says("club join kings")
    await zelda.says(f"club describe kings Write to {ZELDA}.")
    await zelda.says("seek chess 3 days")
    await zelda.says(f"challenge {ben.bare} chess 2 days")
    await (await hall.person("gus")).says(f"challenge {ZELDA} chess")
    await zelda.says(f"block {others[0].bare}")
    await (await hall.person(ADMIN)).says("ban spam.example")
    await (await hall.person(ADMIN)).says(f"refund {ben.bare} confirm")
    hall.hall.admin_log.record(ZELDA, f"unmute {ZELDA}", about=ZELDA)
    await zelda.says("language en")
    gus = await in_room(hall, "gus", "not gus@example.net")
    await gus.says_in("lobby", "go away, dan@example.net")
    await zelda.says(f'report "not {gus.bare}" is rude to {ZELDA}')
    await (await encrypting(hall, "zelda", "tablet")).says("help")

    def run_the_machinery(db):
        ownership.hold(db, [ZELDA], "arbiter1.hall.example")
        links.store(db, links.new(hall.settings, "member", 60, made_by=ZELDA, note="her class")[0])
        links.store(db, links.new(hall.settings, "reset", 60, made_by=ADMIN, account=ZELDA)[0])
        links.record_sign_up(db, ZELDA, None)
        [game] = finished_games.take(db, "statistics", limit=1)
        reviews.enqueue(db, reviews.Key(game.table, game.number), "log")
        db.execute(insert(guest_names).values(jid=ZELDA, name=ZELDA, chosen_at=0))
        db.execute(insert(heartbeats).values(component="arbiter", beat_at=0, figures=""))

    await hall.database.run(run_the_machinery)
    await siblings.carry()
    return zelda


async def reported_by_her_nick(hall):
    """Leaves an open report about her, with a line of hers under a nick that is her address."""
    desk, gus = await hall.person("zelda", "desk"), await in_room(hall, "gus", "Gus")
    await takes_nick(desk, ZELDA)
    await gus.says_in("lobby", f"hello, {ZELDA}")
    await desk.says_in("lobby", "you are slow")
    assert (await gus.commands(f'report "{ZELDA}" rude')).kind == "reported"


async def erase(person):
    assert (await person.commands(f"erase me {person.bare}")).kind == "erased"


async def test_each_column_that_could_hold_an_address_is_covered_or_is_known_to_hold_none(parts):
    assert undecided(metadata, parts) == set(), "Cover these by a `PersonalData`, or list them in WITHOUT_ADDRESSES."
    assert declared(parts) & NO_ADDRESS == set()
    assert text_columns(metadata) >= NO_ADDRESS
    for part in parts:
        for column, reason in (*part.kept.items(), *part.withheld.items()):
            assert str(column) in declared([part])
            assert reason


async def test_addresses_stand_in_the_covered_columns_and_in_no_others(hall, parts, zelda):
    def empty_tables(db):
        return [
            table.name for table in metadata.sorted_tables if not db.scalar(select(func.count()).select_from(table))
        ]

    assert await hall.database.run(empty_tables) == [], "The evening of the fixture `zelda` must fill every table."
    await (await hall.person(ADMIN)).says(f"mute {ZELDA} rude to gus@example.net")
    assert await columns_with(hall, "@example.net") == declared(parts) - {"actions.request"}  # That holds digests.


async def test_my_data_shows_each_row_that_holds_the_address(hall, parts, zelda):
    await hall.pair(names=("zelda", "ben"))
    await (await hall.person(ADMIN)).says(f"mute {ZELDA}")
    assert await not_shown(hall, zelda, parts) == set()
    await (await hall.person(ADMIN)).says(f"unmute xmpp:{ZELDA}")
    await reported_by_her_nick(hall)
    await (await hall.person("hal")).says(f"block {ZELDA}")
    assert await not_shown(hall, zelda, parts) == declared(parts, "withheld")


@pytest.mark.parametrize("name", ["elda", "%", "z_lda"])
async def test_my_data_shows_nothing_of_someone_with_a_like_address(hall, zelda, name):
    assert not any((await my_data(await hall.person(name))).values())


async def test_after_an_erasure_not_even_the_name_is_stored(hall, siblings, zelda):
    await erase(zelda)
    await siblings.carry()
    assert await columns_with(hall, "zelda") == set()
    assert siblings.wires[LOGIN].component.levels()[metrics.DEVICES] == 0
    assert siblings.wires[ROOMS].component.levels()[metrics.ROOMS] == 0
    await hall.wait(1000)  # The tables that she has left play on, and must not write her name back.
    assert await columns_with(hall, "zelda") == set()
    assert await audit(hall) == []


async def test_an_erasure_is_whole_though_login_and_rooms_never_hear_of_it(hall, zelda):
    await erase(zelda)
    assert await columns_with(hall, "zelda") == set()


async def test_an_erasure_leaves_the_address_in_just_the_columns_that_give_a_reason(hall, parts, zelda):
    await zelda.says("stop")
    await (await hall.person("hal")).says(f"block {ZELDA}")
    await reported_by_her_nick(hall)
    await (await hall.person(ADMIN)).says(f"ban xmpp:{ZELDA} as {ZELDA} was warned")
    await erase(zelda)
    assert await columns_with(hall, "zelda") == declared(parts, "kept")


async def test_an_erasure_leaves_the_rows_of_others_as_they_were(hall, siblings, zelda):
    await siblings.log_in("griselda.zelda@example.net/phone")
    other, ben = await hall.pair("chess 5+3 white rated", names=("griselda.zelda", "ben"))
    await play(other, ben, FOOLS_MATE)
    await other.says("open poker")
    await other.says("seek chess 5 days")
    before = await places(hall, other.bare)
    await erase(zelda)
    assert await places(hall, other.bare) == before


async def test_an_erasure_drops_the_digests_of_their_requests_at_a_table_that_deals_on(hall):
    zelda, *others = people = await seated(hall, "poker 3max", "zelda ben cat")
    await play_hand(people)
    await zelda.says("stand")
    await hall.wait(PAUSE)
    await play_hand(others)
    with_digests = select(actions.c.number).where(actions.c.request.is_not(None)).distinct().order_by(actions.c.number)
    assert await hall.database.run(lambda db: db.scalars(with_digests).all()) == [1, 2]
    await erase(zelda)
    assert await hall.database.run(lambda db: db.scalars(with_digests).all()) == [2]


@pytest.mark.parametrize("game", ["poker 3max", "poker sng 3max"])
async def test_a_table_that_remembers_a_leaver_shows_that_and_forgets_it_at_an_erasure(hall, game):
    *others, zelda = await seated(hall, game, "ana ben zelda")
    await zelda.says("stand")
    await play_hand(others)
    await hall.wait(0)
    await play_hand(others)
    assert [one["device"] for one in (await zelda.commands("my data")).data["tables"]] == [zelda.jid]
    assert "is erased" in await zelda.says(f"erase me {zelda.bare}")
    await others[0].says("sit out")
    assert await hall.naming("zelda") == set()


async def test_a_step_that_is_busy_undoes_the_steps_before_it(hall):
    def busy(db):
        raise BusyError

    steps = [lambda db: db.execute(insert(sessions).values(jid=f"{ZELDA}/phone")), busy]
    assert not await hall.database.run(partial(try_steps, steps=steps))
    assert await columns_with(hall, ZELDA) == set()


# The checks above can fail.


async def test_a_new_column_is_undecided(parts):
    Table("clubs", schema := MetaData(), Column("size", Integer), Column("founder", Text), Column("members", JSON))
    assert undecided(schema, parts) == {"clubs.founder", "clubs.members"}


async def test_an_address_in_a_column_that_no_part_covers_is_found(hall, parts, zelda):
    await hall.database.run(lambda db: db.execute(update(heartbeats).values(trouble=f"{ZELDA} is slow")))
    assert await not_shown(hall, zelda, parts) == {"heartbeats.trouble"}
    await erase(zelda)
    assert await columns_with(hall, ZELDA) == {"heartbeats.trouble"}


async def test_a_part_that_neither_shows_nor_erases_what_it_covers_is_found(hall, parts, zelda, monkeypatch):
    [idle] = [part for part in parts if "sessions.jid" in declared([part])]
    monkeypatch.setattr(idle, "export", lambda connection, jid, most: {"sessions": []})
    monkeypatch.setattr(idle, "plan_erasure", lambda connection, jid, pseudonym: Erasure())
    assert await not_shown(hall, zelda, parts) == {"sessions.jid"}
    await erase(zelda)
    assert await columns_with(hall, ZELDA) == {"sessions.jid"}
