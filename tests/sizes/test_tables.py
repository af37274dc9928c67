"""No table's updates are too large, however long its game and however full its room, and each reaches its reader."""

import random
from contextlib import contextmanager

import pytest

from arbiter.live.update_text import MOST_UNSENT_LINES
from arbiter.outbound import outbox
from arbiter.players import wallets
from arbiter.table.base import MOST_ACTIONS
from components.rooms.room import MOST_DEVICES
from games.blocks.position import BlocksPosition
from games.poker import formats
from games.poker.variants import VARIANTS
from tablehall import Refusal
from tablehall.wire.protocol import NS, read_refusal
from tablehall.wire.xml import element
from tests.arbiter.card_room import to_act
from tests.arbiter.stage import ROOMS
from tests.matrices import slow_except

GAMES = [
    "chess 180+180 rated",
    "chess 14 days 960 private",
    "blocks 20x40",
    "poker sng 9max",
    *(f"poker {variant.name} {variant.seats}max" for variant in VARIANTS.values()),
]


@pytest.fixture
def deep_stacks(monkeypatch):
    """Everyone can sit down with enough chips to raise until a hand has the most actions."""
    monkeypatch.setattr(formats, "STACK_IN_BIG_BLINDS", MOST_ACTIONS + 100)
    monkeypatch.setattr(wallets, "GRANT", (MOST_ACTIONS + 100) * 100)


async def full_table(hall, game):
    """A table at which every seat is taken and dealt in, and its players."""
    people = [host := await hall.worst_person("p0")]
    await host.says(f"open {game}")
    table = hall.hall.tables.own(host.state.table)
    while table.has_room:
        people.append(await hall.worst_person(f"p{len(people)}"))
        await people[-1].says(f"sit {table.id}")
    while table.terms.deals_on and not (table.live and len(table.play.position.order) == len(people)):
        while table.live:
            await acts(hall, table, lambda view: "fold" if "fold" in view["legal"] else view["legal"][0])
        await hall.wait(3)
    return table, people


def act(hall, table, choose):
    """The seat to act plays what `choose` makes of its view."""
    seat = table.to_act[0]
    with hall.hall.changes.changing(table):
        words = choose(table.play.position.view(seat))
        table.act(seat, words, hall.hall.time.now(), seq=None, typed=False, request=None)


async def acts(hall, table, choose):
    act(hall, table, choose)
    await hall.settle()


def least_raise(view):
    return f"raise {view['min_raise']}"


@contextmanager
def unannounced(hall):
    """Nobody is sent the updates of the block, so that a long game is played quickly."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hall.hall.updates, "after_change", lambda table: [])
        yield


async def devices_in_room(hall, table, name, count):
    devices = [await hall.worst_person(name, number) for number in range(1, count + 1)]
    for device in devices:
        await device.enters(table.id)
    return devices


@pytest.mark.parametrize("game", slow_except(GAMES, *GAMES[::2]))
async def test_every_kind_of_table_is_shown_within_the_limit_in_every_style(hall, game):
    dice, (table, people) = random.Random(game), await full_table(hall, game)
    watcher = await hall.worst_person("watcher")
    for person in (*people, watcher):
        await person.says(f"style {dice.choice(['pieces', 'letters', 'words', 'picture'])}")
        await person.enters(dice.choice([table.id, "lobby"]))
    await watcher.enters(table.id)
    for _ in range(30):
        if table.live:
            await acts(hall, table, lambda view: dice.choice(list(table.game.legal(view))))
    await people[0].asks(element("state", xmlns=NS, details="true"), watcher.state.jid, "get")
    for person in people:
        await person.says("board")
    assert {person.state.seq for person in (*people, watcher)} == {table.seq}


@pytest.mark.slow
async def test_the_longest_hand_at_the_fullest_table_reaches_everyone(hall, deep_stacks):
    table, people = await full_table(hall, "poker 50/100 10max")
    with unannounced(hall):
        while len(table.play.log) < MOST_ACTIONS - len(people) - 1:
            act(hall, table, least_raise)
        await acts(hall, table, lambda view: "allin")
        while len(table.play.log) < MOST_ACTIONS - 2:
            await acts(hall, table, lambda view: "call")
    watcher = await hall.worst_person("watcher")
    for person in (*people[:4], watcher):
        await person.enters(table.id)
    await people[4].enters("lobby")
    await people[4].types("board", f"lobby@{ROOMS}")
    hall.sent.clear()

    await acts(hall, table, lambda view: "call")

    assert [person.state.seat for person in (*people, watcher)] == [
        *map(table.seat_of, (one.bare for one in people)),
        None,
    ]
    assert {person.state.view["outcome"]["reason"] for person in (*people, watcher)} == {"showdown"}
    assert all(" wins " in person.read for person in (*people, watcher))
    assert len((await people[0].looks_at(watcher.state.jid)).view["history"]) > MOST_ACTIONS


@pytest.mark.parametrize(("actions", "seats", "devices"), [(96, 5, 15), (899, 9, 2)])
async def test_each_of_many_devices_gets_its_own_seats_view_of_a_long_hand_once(
    hall, deep_stacks, actions, seats, devices
):
    table, _ = await full_table(hall, f"poker {seats}max")
    inside = [one for seat in range(seats) for one in await devices_in_room(hall, table, f"p{seat}", devices)]
    inside += await devices_in_room(hall, table, "watcher", devices)
    with unannounced(hall):
        for _ in range(actions - 1):
            act(hall, table, least_raise)
    hall.sent.clear()
    await acts(hall, table, least_raise)
    for device in inside:
        [state], seat = device.states, table.seat_of(device.bare)
        assert (state.seat, state.view["hole"]) == (seat, table.play.position.view(seat)["hole"])


async def test_an_update_that_is_split_still_leaves_only_its_public_body_in_the_history(hall, monkeypatch):
    table, people = await full_table(hall, "poker hu")
    watchers = await devices_in_room(hall, table, "watcher", MOST_DEVICES)
    for person in people:
        await person.enters(table.id)
    monkeypatch.setattr(outbox, "MOST_BYTES", 12_000)
    hall.sent.clear()
    await acts(hall, table, least_raise)
    assert [[state.seat for state in one.states] for one in watchers] == [[None]] * MOST_DEVICES
    assert ["You hold" in one.read for one in (*people, watchers[0])] == [True, True, False]
    await (late := await hall.worst_person("late")).enters(table.id)
    history = [one.findtext("body") for one in late.stanzas if one.find("{*}delay") is not None]
    assert history == [watchers[0].read]


async def test_someone_who_has_folded_gets_the_news_of_a_long_hand_in_instalments(hall, deep_stacks):
    table, people = await full_table(hall, "poker 3max")
    await (folded := to_act(people)).says("fold")
    hall.sent.clear()
    for _ in range(2 * (MOST_UNSENT_LINES + 1)):
        await acts(hall, table, least_raise)
    assert [body.count(" raises ") + body.count(" folds.") for body in folded.bodies] == [MOST_UNSENT_LINES + 1] * 2


async def test_an_account_has_only_so_many_devices_in_a_room_at_once(hall):
    table, _ = await full_table(hall, "chess")
    first, *_, last = await devices_in_room(hall, table, "watcher", MOST_DEVICES + 1)
    assert [read_refusal(stanza).condition for stanza in last.stanzas] == ["limited"]
    await hall.feed(element("presence", type="unavailable", from_=first.jid, to=f"{table.id}@{ROOMS}"))
    await last.enters(table.id)
    assert last.state.table == table.id


async def test_a_view_that_is_too_large_faults_its_own_table_and_no_other(hall, monkeypatch, caplog):
    ana, ben = await hall.pair()
    cat = await hall.person("cat")
    await cat.says("play blocks")
    view = BlocksPosition.view
    monkeypatch.setattr(
        BlocksPosition, "view", lambda position, seat: view(position, seat) | {"padding": "x" * 300_000}
    )
    with pytest.raises(Refusal, match="fault"):
        await cat.acts(cat.state.view["legal"][0])
    assert f"Table {cat.state.table} failed" in caplog.text
    caplog.clear()
    await ana.says("e4")
    assert ben.state.my_turn
