"""Updates for crowded rooms wait while the link is full, and never hold up an ordinary table."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace
from xml.etree.ElementTree import fromstring

import pytest

from components.rooms.room import Room
from components.rooms.update_queue import MOST_BACKLOG_BYTES, UpdateQueue
from components.runtime.config.settings import Settings
from components.runtime.xmpp.room_notes import Part
from tablehall import State
from tablehall.wire.xml import element

SETTINGS = Settings(domain="hall.example", xmpp={"secret": "test"})
STATE = State("t1", "t1@arbiter.hall.example", "t1@rooms.hall.example", "poker", 1, "playing", None, (0,), {})
LARGE = 50_000


@pytest.fixture
async def link():
    """A queue on a link whose server reads nothing until `read_all`."""
    unread, tasks = [], []
    queue = UpdateQueue(lambda: sum(map(len, unread)), lambda work: tasks.append(asyncio.create_task(work)))

    def room(name, devices):
        room = Room(name, SETTINGS, unread.append)
        for number in range(devices):
            room.place(f"{name}-{number}@hall.example/desk", str(number))
        return room

    def update(room, seq, size, devices=None, seat=None):
        part = Part(to=devices, body=None, state=replace(STATE, seat=seat))
        queue.send(room, part, [element("message", "x" * size, id=seq)], devices or list(room.devices))

    async def read_all():
        """The recipient and the `seq` of each stanza, in order."""
        read = []
        while unread or not all(task.done() for task in tasks):
            read += [(each.get("to"), int(each.get("id"))) for each in fromstring(b"<r>" + b"".join(unread) + b"</r>")]
            unread.clear()
            await asyncio.sleep(0.001)
        return read

    return SimpleNamespace(unread=unread, room=room, update=update, read_all=read_all)


async def test_a_long_hand_in_a_crowded_room_never_overfills_the_link_and_everyone_gets_its_end(link):
    room = link.room("t1", 160)
    for seq in range(1, 901):
        link.update(room, seq, LARGE)
    assert sum(map(len, link.unread)) < MOST_BACKLOG_BYTES + 2 * LARGE
    read = await link.read_all()
    assert dict(read) == dict.fromkeys(room.devices, 900)
    assert len(read) < 2 * len(room.devices)


async def test_an_ordinary_table_does_not_wait_for_a_full_link(link):
    link.update(link.room("t1", 160), 1, LARGE)
    link.update(link.room("t2", 4), 7, 2000)
    assert link.unread[-1].count(b"id='7'") == 4


async def test_players_go_first_and_rooms_take_turns(link):
    crowded, other = link.room("t1", 160), link.room("t2", 2)
    link.update(crowded, 1, LARGE)
    sent, player = len(link.unread), list(crowded.devices)[-1]
    link.update(other, 1, LARGE)
    link.update(crowded, 2, 100, [player], seat=0)
    first, second, _, fourth = (await link.read_all())[sent : sent + 4]
    assert (first, [second[0], fourth[0]]) == ((player, 2), list(other.devices))


async def test_a_device_that_has_left_is_not_sent_what_waited_for_it(link):
    room = link.room("t1", 160)
    link.update(room, 1, LARGE)
    room.devices.pop(gone := list(room.devices)[-1])
    assert gone not in dict(await link.read_all())
