"""What administrators can do, and that nobody else can."""

import pytest

from components.runtime.xmpp import room_notes
from components.runtime.xmpp.forms import COMMANDS, DATA
from tablehall import Refusal
from tablehall.wire.protocol import DISCO_ITEMS
from tablehall.wire.xml import element
from tests.arbiter import card_room
from tests.arbiter.card_room import PAUSE, audit, play_hand, seated, to_act, wallet
from tests.arbiter.stage import ADMIN, play
from tests.arbiter.vocabulary import ADMIN_VOCABULARY

ADMIN_COMMANDS = [command for command in ADMIN_VOCABULARY.commands if command.for_admins]


@pytest.fixture
async def root(hall):
    return await hall.person(ADMIN)


async def menu(person):
    listed = await person.asks(element("query", xmlns=DISCO_ITEMS, node=COMMANDS), type="get")
    return {item.get("node").replace("-", " ") for item in listed[0]}


def filled(node, **values):
    fields = [element("field", element("value", value), var=name) for name, value in values.items()]
    return element("command", element("x", *fields, xmlns=DATA, type="submit"), xmlns=COMMANDS, node=node)


async def test_only_administrators_are_shown_their_commands(hall, root):
    ana, names = await hall.person("ana"), {command.name for command in ADMIN_COMMANDS}
    assert await menu(root) - await menu(ana) == names
    helped = [set((await person.commands("help all")).data["commands"]) for person in (root, ana)]
    assert helped[0] - helped[1] == names
    assert not names & {entry.name for note in hall.notes(room_notes.Directory) for entry in note.menu}


@pytest.mark.parametrize("command", ADMIN_COMMANDS, ids=lambda command: command.name)
async def test_nobody_else_can_use_them(hall, command):
    ana = await hall.person("root@example.net")
    for payload in (ana.commands(command.example or command.name), ana.asks(filled(command.name.replace(" ", "-")))):
        with pytest.raises(Refusal):
            await payload
    assert (hall.hall.sanctions.in_force, hall.hall.seating.draining) == ([], False)


@pytest.mark.parametrize("name", ["eve@chat.spam.example", "chat.spam.example", "SPAM.example"])
async def test_a_ban_shuts_someone_out_until_it_is_lifted_and_survives_a_restart(hall, root, name):
    eve, ana = await hall.person("eve@chat.spam.example"), await hall.person("ana@notspam.example")
    await eve.says("seek chess 5+3")
    await eve.joins("lobby")
    await root.says(f"ban {name}")
    assert [(note.room, note.jid) for note in hall.notes(room_notes.Deny)] == [("lobby", eve.jid)]
    assert "Nobody is waiting" in await ana.says("seeks")
    await hall.crash()
    assert "You are banned" in await eve.says("seek chess 5+3")
    assert "no more challenges" in await eve.says("stop")
    await eve.joins("lobby")
    assert len(hall.notes(room_notes.Deny)) == 2
    assert await root.says("sanctions") == f"ban {name.lower()}"
    await root.says(f"unban {name}")
    await hall.crash()
    assert "Looking for" in await eve.says("seek chess 5+3")


async def test_a_form_bans_as_typing_does(hall, root):
    await root.asks(filled("ban", WHO="ana@example.net"))
    assert "You are banned" in await (await hall.person("ana")).says("help")


async def test_no_ban_locks_out_an_administrator(root):
    assert "is an administrator" in await root.says(f"ban {ADMIN}")
    await root.says("ban hall.example")
    assert "lifted" in await root.says("unban hall.example")


async def test_a_slip_is_refused_with_advice(root):
    assert "starts with no account" in await root.says("ban eve")
    assert "There is no mute on" in await root.says("unmute eve@example.net")


async def test_someone_who_is_muted_plays_but_is_not_heard(hall, root):
    ana, ben = await hall.pair()
    await root.says(f"mute {ana.bare}")
    assert "You are muted" in await ana.says("say you are slow")
    await ana.joins("lobby")
    await ana.says_in("lobby", "hello all")
    await ana.acts("e4")
    assert not ben.notices("talk")
    assert not hall.notes(room_notes.Talk)
    await root.says(f"unmute {ana.bare}")
    await ana.says("say sorry")
    assert "sorry" in ben.read


async def test_an_aborted_game_changes_no_rating(hall, root):
    ana, ben = await hall.pair("chess 5+3 white rated")
    await play(ana, ben, "e4 e5 Nf3")
    await root.says(f"abort table {ana.state.table}")
    assert "An administrator has called this table off" in ben.read
    assert "No rating yet" in await ana.says("rating")
    assert "aborted" in await ana.says("history")
    assert "closed already" in await root.says(f"abort table {ana.state.table}")


@pytest.mark.parametrize("game", ["poker 3max", "poker sng 3max"])
@pytest.mark.parametrize("names", ["ana", "ana ben cat"], ids=["waiting", "in mid-hand"])
async def test_an_aborted_poker_table_gives_every_chip_back(hall, root, game, names):
    people = await seated(hall, game, names)
    if raiser := to_act(people):
        await raiser.acts("allin")
    table = people[0].state
    await root.says(f"abort table {table.table}")
    assert await audit(hall) == []
    await hall.crash()
    assert (await people[0].looks_at(table.jid)).status == "finished"
    assert [await wallet(person) for person in people] == [10_000] * len(people)
    if raiser:
        assert "starting_stacks" in await raiser.says(f"export {table.table}")


async def test_those_still_in_an_aborted_tournament_share_its_prizes(hall, root, monkeypatch):
    card_room.stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd", cat="Qs Qd")
    people = await seated(hall, "poker sng 3max")
    await play_hand(people, ana="allin", cat="allin")
    await hall.wait(PAUSE)
    await root.says(f"abort table {people[0].state.table}")
    ana, ben, cat = [await wallet(person) for person in people]
    assert ana == ben > 10_000 > cat
    assert ana + ben + cat == 30_000
    assert await audit(hall) == []


async def test_an_announcement_reaches_rooms_and_tables_once_and_not_every_member(hall, root):
    (ana, ben), idle, sam = await hall.pair(), await hall.person("idle"), await hall.person("sam")
    for person, room in ((sam, "lobby"), (ana, "lobby"), (ana, ana.state.table)):
        await person.joins(room)
    await root.says("announce We restart at noon.")
    told = [note.jid for note in hall.notes(room_notes.Tell) if note.notice.kind == "announcement"]
    assert sorted(told) == [ana.jid, sam.jid]
    assert [len(person.notices("announcement")) for person in (ana, ben, idle)] == [0, 1, 0]


async def test_a_draining_hall_finishes_its_games_and_starts_none(hall, root):
    (ana, ben), cat = await hall.pair(), await hall.person("cat")
    await cat.says(f"challenge {ana.bare} chess 1+0")
    assert f"Tables left: 1 for one game.\n{ana.state.table}" in await root.says("drain")
    assert "about to restart" in await ana.says("accept")
    assert "about to restart" in await cat.says("seek poker")
    await play(ana, ben, "f3 e5 g4 Qh4")
    assert "about to restart" in await ana.says("rematch")
    assert "Tables left: none" in await root.says("drain")
    await root.says("undrain")
    await ana.says("accept")
    assert cat.state.status == "playing"


async def test_a_rematch_that_was_offered_before_a_drain_waits_for_its_end(hall, root):
    ana, ben = await hall.pair()
    await play(ana, ben, "f3 e5 g4 Qh4 rematch")
    await root.says("drain")
    assert "about to restart" in await ben.says("accept")
