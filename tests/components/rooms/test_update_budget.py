"""Whoever is sent too many bytes of updates skips some, and nobody else feels it."""

import asyncio
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import pytest

from components.rooms.room import MOST_DEVICES, Room
from components.rooms.update_budget import UPDATE_BYTES, UpdateBudget
from components.runtime.allowances import Allowances
from components.runtime.xmpp.room_notes import Part
from tests.components.rooms.scene import ANA, SAM, part
from tests.components.runtime.wire import SETTINGS

ORDINARY, LARGE = 2_000, 70_000
STATE = part(None, None).state


def devices_of(account):
    return [f"{account}/{number}" for number in range(MOST_DEVICES)]


def guests(count, name="guest"):
    return [f"{name}{number}@guest.hall.example/tab" for number in range(count)]


def allowed(rate, seconds):
    """The bytes of a full bucket and of its refill, and one update more."""
    return rate.count * (1 + seconds / rate.seconds) + LARGE


@pytest.fixture
def hall():
    """A budget whose time the test moves. `got` has what each device was sent, and `bytes` how much."""
    hall = SimpleNamespace(now=0.0, got={}, bytes=Counter())

    def pass_on(room, part, stanzas, devices):
        for device in devices:
            hall.got.setdefault(device, []).append(part.body or part.state.seq)
            hall.bytes[device] += len(stanzas[0])

    budget = UpdateBudget(Allowances(SETTINGS, lambda: hall.now), pass_on, lambda retrying: retrying.close())

    def room(*devices):
        room = Room("t1", SETTINGS, print)
        for number, device in enumerate(devices):
            room.place(device, str(number))
        return room

    def update(room, seq, size, seat=None, body=None):
        state = None if body else replace(STATE, seq=seq, seat=seat)
        budget.send(room, Part(to=None, body=body, state=state), ["x" * size], list(room.devices))

    def wait(seconds):
        for _ in range(round(seconds * 10)):
            hall.now += 0.1
            budget.release()

    hall.room, hall.update, hall.wait = room, update, wait
    return hall


def test_an_accounts_devices_share_one_budget_and_each_ends_with_the_newest_state(hall):
    room = hall.room(*devices_of("eve@hall.example"))
    for seq in range(100):
        hall.update(room, seq, LARGE)
        hall.wait(0.1)
    assert hall.bytes.total() <= allowed(UPDATE_BYTES.account, 10)
    assert min(map(len, hall.got.values())) >= 2
    hall.wait(5)
    assert all(got == sorted(set(got)) and got[-1] == 99 for got in hall.got.values())


def test_all_guests_share_one_budget_and_those_at_an_ordinary_game_miss_nothing(hall):
    heavy, ordinary = hall.room(*guests(60, "eve")), hall.room(*guests(100))
    for seq in range(50):
        hall.update(heavy, seq, LARGE)
        if seq % 5 == 0:
            hall.update(ordinary, seq, ORDINARY)
        hall.wait(0.1)
    sent = [hall.bytes[device] for device in heavy.devices]
    assert sum(sent) <= allowed(UPDATE_BYTES.guests, 5) + len(sent) * allowed(UPDATE_BYTES.share, 5)
    assert max(sent) <= 2 * min(sent)
    assert all(hall.got[device] == list(range(0, 50, 5)) for device in ordinary.devices)


def test_a_hundred_spectators_from_one_server_miss_nothing_at_ten_moves_a_second(hall):
    room = hall.room(*(f"sam{number}@far.example/desk" for number in range(100)))
    for seq in range(100):
        hall.update(room, seq, ORDINARY)
        assert [hall.got[device][-1] for device in room.devices] == [seq] * 100
        hall.wait(0.1)


def test_the_device_that_plays_a_seat_never_waits_and_is_never_sent_an_older_state_later(hall):
    room = hall.room(*(devices := devices_of("ana@far.example")))
    for seq in range(20):
        hall.update(room, seq, LARGE, seat=0)
    assert (hall.got[devices[0]], devices[-1] in hall.got) == (list(range(20)), False)
    room.devices = dict(reversed(room.devices.items()))
    hall.update(room, 20, LARGE, seat=0)
    assert hall.got[devices[-1]] == [20]
    hall.wait(5)
    assert hall.got[devices[-1]] == [20]


def test_a_body_that_comes_apart_from_its_state_follows_it_or_is_skipped_with_it(hall):
    room = hall.room(SAM)
    for seq in range(3):
        hall.update(room, seq, UPDATE_BYTES.account.count)
        hall.update(room, seq, ORDINARY, body=f"words of {seq}")
    hall.wait(5)
    assert hall.got[SAM] == [0, "words of 0", 2, "words of 2"]


def test_a_device_that_has_left_is_not_sent_what_waited_for_it(hall):
    room = hall.room(SAM)
    for seq in range(2):
        hall.update(room, seq, UPDATE_BYTES.account.count)
    room.devices.pop(SAM)
    hall.wait(5)
    assert hall.got[SAM] == [0]


async def test_rooms_sends_what_it_has_held_back_by_itself(scene):
    scene.gather(ANA)
    before = asyncio.all_tasks()
    for number in range(20):
        scene.update(part(None, f"move {number}", history="x" * LARGE))
    assert len(scene.heard(ANA)) < 10
    scene.now += 2
    await asyncio.wait(asyncio.all_tasks() - before)
    assert scene.heard(ANA) == ["arbiter: move 19"]
