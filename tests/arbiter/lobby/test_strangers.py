"""What one person or one room gets from guests and other strangers together."""

from arbiter.lobby.strangers import (
    FROM_ALL,
    FROM_GROUP,
    FROM_ONE,
    SEATS_FROM_GROUP,
    SEATS_FROM_ONE,
    TALK_FROM_GROUP,
    TALK_SHARE,
)
from components.runtime.xmpp import room_notes
from tests.arbiter.stage import GUEST


async def pester(senders, victim, times):
    for sender in senders:
        for _ in range(times):
            await sender.says(f"challenge {victim.bare} chess")
            await sender.says("cancel")


async def test_a_flood_from_guests_is_cut_short_and_keeps_out_no_friend_and_no_account(strict_hall):
    ana, friend = await strict_hall.pair(names=("ana", GUEST))
    await friend.says("resign")
    before = len(ana.bodies)
    await pester(await strict_hall.guests(19), ana, 3)
    assert len(ana.bodies) - before == FROM_GROUP.count
    for sender in (friend, await strict_hall.person("ben")):
        assert await sender.commands(f"challenge {ana.bare} chess")
        assert ana.notices("challenge")[-1].data["from"] == sender.bare


async def test_strangers_from_many_servers_have_a_limit_together(strict_hall):
    ana = await strict_hall.person("ana")
    await pester([await strict_hall.person(f"x@{number}.example") for number in range(11)], ana, 5)
    assert len(ana.bodies) == FROM_ALL.count


async def test_one_stranger_cannot_use_up_what_all_may_send(strict_hall):
    ana, (pest, other) = await strict_hall.person("ana"), await strict_hall.guests(2)
    await pester([pest], ana, 2 * FROM_ONE.count)
    await other.says(f"challenge {ana.bare} chess")
    assert [notice.data["from"] for notice in ana.notices("challenge")] == [*[pest.bare] * FROM_ONE.count, other.bare]


async def test_a_class_of_thirty_guests_can_all_challenge_their_teacher(strict_hall):
    teacher = await strict_hall.person("ana")
    for pupil in await strict_hall.guests(30):
        await pupil.says(f"challenge {teacher.bare} chess")
    assert len(teacher.notices("challenge")) == 30


async def test_watching_guests_are_limited_together_and_cannot_mute_one_who_plays(strict_hall):
    ana, opponent = await strict_hall.pair(names=("ana", GUEST))
    await opponent.says("resign")
    for guest in (crowd := await strict_hall.guests(5)):
        for _ in range(20):
            await guest.says_in(ana.state.table, "hello there")
    assert len(strict_hall.notes(room_notes.Talk)) == TALK_FROM_GROUP.count + len(crowd) * TALK_SHARE.count
    assert len(ana.notices("talk")) == FROM_GROUP.count
    for _ in range(10):
        await opponent.says("say well played")
    assert len(ana.notices("talk")) == FROM_GROUP.count + 10


async def test_guests_cannot_come_and_go_at_a_table_without_end(strict_hall):
    ana = await strict_hall.person("ana")
    await ana.says("open poker")
    await ana.says("sit out")
    for guest in await strict_hall.guests(5):
        for _ in range(10):
            await guest.says(f"sit {ana.state.table}")
            await guest.says("stand")
    seated = {state.seq for state in ana.states if sum(map(bool, state.view["seats"])) == 2}
    assert len(seated) == SEATS_FROM_GROUP.count


async def come_and_go(guest, table, times):
    """Returns how often they were seated."""
    for _ in range(times):
        await guest.says(f"sit {table}")
        await guest.says("stand")
    return len({state.seq for state in guest.states if state.seat is not None})


async def test_one_guest_cannot_use_up_the_arrivals_of_the_others(strict_hall):
    ana, (restless, other) = await strict_hall.person("ana"), await strict_hall.guests(2)
    await ana.says("seek poker")
    await ana.says("sit out")
    assert await come_and_go(restless, ana.state.table, SEATS_FROM_GROUP.count) == SEATS_FROM_ONE.count
    await other.commands("seek poker")
    assert other.state.table == ana.state.table


async def test_a_seek_passes_over_a_table_that_refuses_it(strict_hall):
    ana, (first, second, *crowd) = await strict_hall.person("ana"), await strict_hall.guests(6)
    await ana.says("seek poker")
    await ana.says("sit out")
    for guest in crowd:
        await come_and_go(guest, ana.state.table, SEATS_FROM_ONE.count)
    await first.commands("seek poker")
    await second.commands("seek poker")
    assert first.state.table == second.state.table != ana.state.table
