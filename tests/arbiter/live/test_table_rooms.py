"""What a spectator is shown on coming in, and what that costs."""

from arbiter.players import profiles
from components.runtime.xmpp import notes, room_notes
from tests.arbiter.stage import ARBITER, ROOMS


async def reader_of_letters(hall):
    """A table, and a spectator whose style is stored and not in memory."""
    ana, _ = await hall.pair()
    await (sam := await hall.person("sam")).says("style letters")
    await hall.crash()
    assert sam.bare not in hall.hall.profiles
    return ana, sam


def boards(hall):
    return [part.body for update in hall.notes(room_notes.Update) for part in update.parts]


def arrive(hall, *sent):
    for note in sent:
        hall.receive(notes.message(ROOMS, ARBITER, note))


async def test_a_spectator_has_their_style_from_the_first_board_and_through_a_long_silence(hall):
    ana, sam = await reader_of_letters(hall)
    await sam.joins(ana.state.table)
    for _ in range(3):
        hall.hall.profile_sweep.run()
    await ana.says("e4")
    assert ["R N B Q K B N R" in board for board in boards(hall)] == [True, True]


async def test_a_spectator_who_stayed_over_a_restart_has_their_style(hall):
    ana, sam = await reader_of_letters(hall)
    await hall.note(room_notes.Occupants(room=ana.state.table, jids=[sam.jid]))
    await ana.says("e4")
    assert [board and "R N B Q K B N R" in board for board in boards(hall)] == [None, True]


async def test_someone_who_leaves_before_their_profile_is_read_stays_out(hall):
    ana, sam = await reader_of_letters(hall)
    room = ana.state.table
    arrive(hall, room_notes.Knock(room=room, jid=sam.jid), room_notes.Left(room=room, jid=sam.jid))
    await hall.settle()
    assert (boards(hall), hall.hall.audiences.of(room)) == ([], set())


async def test_a_crowd_that_comes_during_a_read_of_profiles_shares_the_next(hall, monkeypatch):
    ana, _ = await hall.pair()
    reads, read = [], profiles.read_profiles
    monkeypatch.setattr(profiles, "read_profiles", lambda db, jids: reads.append(len(jids)) or read(db, jids))
    for room in ("lobby", ana.state.table):
        arrive(hall, *(room_notes.Knock(room=room, jid=f"{room}{number}@example.net/phone") for number in range(30)))
    await hall.settle()
    assert (reads, len(hall.notes(room_notes.Admit)), len(boards(hall))) == ([1, 59], 60, 30)


async def test_the_device_that_plays_a_seat_is_named_first_in_its_part(hall):
    ana, ben = await hall.pair()
    room, devices = ana.state.table, [await hall.person("ana", f"desk{number}") for number in range(3)]
    for device in devices:
        await device.joins(room)
    for device, move, reply in zip(devices, ("e4", "d4", "c4"), ("e6", "d6", "c6"), strict=True):
        await device.says_in(room, move)
        await ben.says(reply)
        [part] = [part for part in hall.notes(room_notes.Update)[-1].parts if part.state.seat == 0]
        assert (part.to[0], len(part.to)) == (device.jid, 3)
