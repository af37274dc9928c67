"""No command's answer is too large, whatever the hall holds and however it is asked."""

import itertools
import random

import pytest
from sqlalchemy import insert

from arbiter.commands.paging import MOST_NAMED
from arbiter.commands.personal.blocking import MOST_BLOCKED
from arbiter.inbound.admission import MOST_CHARACTERS
from arbiter.lobby.seating import MOST_TABLES
from components.runtime.db.schema import sessions
from components.runtime.xmpp import login_notes
from components.runtime.xmpp.forms import COMMANDS
from tablehall import Refusal
from tablehall._client import own_tables
from tablehall.wire.protocol import DISCO_ITEMS
from tablehall.wire.xml import element
from tests.arbiter.stage import ADMIN, ARBITER, DESK, FOOLS_MATE, HOUSE, ROOMS, play
from tests.arbiter.vocabulary import ADMIN_VOCABULARY
from tests.sizes.relay import Member, worst_account, worst_resource

LOBBY = f"lobby@{ROOMS}"
NOISE = ['"', "'", "\\", "&", "<", "𝄞", "a"]
# These would empty the hall that the later commands are to be tried on.
LAST = ["accept", "decline", "cancel", "stop", "block", "unblock", "stand", "resign", "abort", "drain", "ban", "mute"]


async def fill(hall, hero):
    """Gives a member the most of everything, with others whose addresses are the worst. Returns some of the others."""
    others = [await hall.worst_person(f"p{number}") for number in range(60)]
    for other in others[:12]:
        await hero.says(f"challenge {other.bare} chess 5+3 white rated")
        await other.says("accept")
        await play(hero, other, FOOLS_MATE)
        hall.sent.clear()
    for number in range(MOST_TABLES):
        await hero.commands("open poker 10max")
        table = hero.state.table
        for other in others[number : number + 9]:
            await other.commands(f"sit {table}")
        await hero.enters(table)
        hall.sent.clear()
    for other in others:
        await other.commands(f"challenge {hero.bare} chess 14 days")
        await hero.commands(f"challenge {other.bare} chess 13 days")
        await other.commands(f"seek chess {1 + others.index(other)}+1")
        hall.sent.clear()
    await block_the_most(hall, hero)
    await log_in_devices(hall, hero, 400)
    await hero.enters("lobby")
    return others


async def block_the_most(hall, person):
    await hall.hall.profiles.fetch([person.bare])
    blocked = hall.hall.profiles[person.bare].preferences.blocked
    blocked += (worst_account(f"b{number}") for number in range(MOST_BLOCKED - 1))
    await person.commands(f"block {worst_account('last')}")
    return blocked


async def log_in_devices(hall, person, count):
    devices = [f"{person.bare}/{worst_resource(number)}" for number in range(1, count + 1)]
    await hall.database.run(lambda db: db.execute(insert(sessions), [{"jid": device} for device in devices]))
    for device in devices:
        hall.hall.presence.arrive(device)
    return devices


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
async def test_every_command_by_every_route_is_answered_within_the_limit(hall, seed):
    dice, hero = random.Random(seed), await hall.worst_person("hero")
    others = await fill(hall, hero)
    admin = Member(hall, f"{ADMIN}/{worst_resource(0)}")
    await admin.enters("lobby")
    table = hall.hall.tables.open_of(hero.bare)[0].id
    fitting = {"ADDRESS": hero.bare, "WHO": others[-1].bare, "TABLE": table, "PAGE": "2", "GAME": "poker 10max"}

    def noise(command):
        return dice.choice(NOISE) * ((MOST_CHARACTERS - len(command.name)) // len(command.parameters) - 1)

    for command in sorted(ADMIN_VOCABULARY.commands, key=lambda one: one.name in LAST):
        person = admin if command.for_admins else hero
        least = ["" if one.optional else fitting.get(one.name) or noise(command) for one in command.parameters]
        full = [fitting.get(one.name) or noise(command) for one in command.parameters]
        noisy = [noise(command) for _ in command.parameters]
        for values in dict.fromkeys(map(tuple, (least, full, noisy))):
            words = " ".join(filter(None, (command.name, *values)))
            hall.sent.clear()
            await person.sends_act(words)
            await person.submits(command, values, dice.choice([DESK, LOBBY]))
            assert len([one for one in person.stanzas if one.tag == "iq" and one.get("type") != "get"]) == 2, words
            await person.types(words)
            await person.types(words, LOBBY)

    await hall.hall.discovery.refresh()
    for to, node in ((ARBITER, None), (ROOMS, None), (DESK, COMMANDS), (LOBBY, COMMANDS)):
        assert len((await hero.asks(element("query", xmlns=DISCO_ITEMS, node=node), to, "get"))[0]) > MOST_TABLES


@pytest.mark.slow
async def test_the_house_gets_all_of_1800_games_page_by_page(hall):
    house = await hall.person(HOUSE[0])
    for number in range(90):
        guest = await hall.person(f"{number:036}@hall.example")
        for _ in range(MOST_TABLES):
            hall.receive(element("message", element("body", "play chess 3 days"), from_=guest.jid, to=DESK))
        await hall.settle()
        hall.sent.clear()
    listed = [table["table"] for table in await own_tables(house.commands)]
    assert len(listed) == len(set(listed)) == 1800


async def test_the_first_page_of_games_has_the_most_tables_that_an_account_may_sit_at(hall):
    hero, others = await hall.worst_person("hero"), [await hall.worst_person(f"p{number}") for number in range(9)]
    for _ in range(MOST_TABLES):
        await hero.commands("open poker 10max private")
        for other in others:
            await other.commands(f"sit {hero.state.table}")
        hall.sent.clear()
    first = (await hero.commands("games")).data
    assert (len(first["tables"]), first["more"]) == (MOST_TABLES, False)
    assert "ends before page 2" in await hero.says("games 2")


async def test_my_data_has_each_block_and_device_once_and_every_key_on_every_page(hall):
    hero = await hall.worst_person("hero")
    blocked, devices = await block_the_most(hall, hero), await log_in_devices(hall, hero, 400)
    pages = []
    for number in itertools.count(1):
        pages.append((await hero.commands(f"my data {number}")).data)
        await hero.types(f"my data {number}")
        if not pages[-1]["more"]:
            break
    assert [jid for page in pages for row in page["profiles"] for jid in row["preferences"]["blocked"]] == blocked
    assert sorted(row["jid"] for page in pages for row in page["sessions"]) == sorted(devices)
    assert {frozenset(page) for page in pages} == {frozenset(pages[0])}


async def test_the_longest_list_of_blocks_has_each_once(hall):
    hero = await hall.worst_person("hero")
    blocked = await block_the_most(hall, hero)
    await hero.types("blocked")
    pages = [(await hero.commands(f"blocked {number}")).data for number in range(1, 11)]
    assert [jid for page in pages for jid in page["blocked"]] == blocked


async def test_an_erasure_logs_out_every_device(hall):
    hero = await hall.worst_person("hero")
    devices = await log_in_devices(hall, hero, 400)
    await hero.commands(f"erase me {hero.bare}")
    assert [device for note in hall.notes(login_notes.Erased) for device in note.devices] == [hero.jid, *devices]


async def test_a_choice_among_many_challenges_names_some_and_counts_the_rest(hall):
    ana = await hall.person("ana")
    for number in range(MOST_NAMED + 3):
        await (await hall.worst_person(number)).commands(f"challenge {ana.bare} chess")
    answer = await ana.says("accept")
    assert (answer.count('"accept '), answer.endswith(" or 3 more.")) == (MOST_NAMED, True)


async def test_an_address_that_is_too_long_cannot_be_typed(hall):
    with pytest.raises(Refusal, match="too long"):
        await (await hall.person("ana")).commands(f"block a{worst_account('ben')}")
