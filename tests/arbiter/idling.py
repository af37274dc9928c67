"""Lets a stage's correspondence games fall idle, and lets days pass without skipping an alarm of theirs."""

from arbiter.live.idle_tables import QUIET_SECONDS
from tests.arbiter.stage import play


async def quiet_spell(stage):
    """Lets so much time pass that every table which may be unloaded is."""
    await stage.wait(1)  # By then it is stored that the last words have left.
    await sweep(stage)
    await stage.wait(QUIET_SECONDS)
    await sweep(stage)


async def sweep(stage):
    for hall in stage.halls:
        await hall.idle_tables.sweep()
    await stage.settle()


def idle(stage):
    """The ids of the tables that are out of memory."""
    return {table.id for hall in stage.halls for table in hall.tables.idle}


async def days_pass(stage, seconds):
    """Waits from each alarm of a table to the next, and sweeps at each."""
    end = stage.seconds + seconds
    while stage.seconds < end:
        alarms = [
            when - hall.time.now()
            for hall in stage.halls
            for table in hall.tables.open
            for when in (hall.time.time_of(table.id), hall.timers.next_of(table.id))
            if when
        ]
        await stage.wait(max(0.1, min([end - stage.seconds, *alarms])))
        await sweep(stage)
        await sweep(stage)


async def idle_game(hall):
    """Ana is to move at a table that has left memory."""
    ana, ben = await hall.pair("chess 3 days white")
    await play(ana, ben, "e4 e5")
    await quiet_spell(hall)
    assert idle(hall) == {ana.state.table}
    return ana, ben
