"""Starts and rounds at set times, weekly series, and reminders."""

from datetime import datetime
from zoneinfo import ZoneInfo

from arbiter.tournaments.schedule import next_week
from components.runtime.zones import local_time
from tablehall.seconds import DAY, HOUR, MINUTE, WEEK
from tests.arbiter.tournaments.evening import entered, started

GAME = "round-robin chess 5+3"


async def later(hall, seconds):
    """Moves the date on, and lets the director look."""
    hall.days_later += seconds / DAY
    await hall.wait(1)


async def listed(person):
    return (await person.commands("tournaments")).data["tournaments"]


def test_a_series_keeps_its_hour_when_the_clocks_change_and_after_they_have_skipped_it():
    at = first = datetime(2027, 3, 21, 2, 30, tzinfo=ZoneInfo("Europe/Berlin")).timestamp()
    series = [local_time(at := next_week(first, "Europe/Berlin", at), "Europe/Berlin") for _ in range(40)]
    assert [f"{one:%a %H:%M}" for one in series] == ["Sun 03:30", *["Sun 02:30"] * 39]
    assert len({one.date() for one in series}) == 40


async def test_the_zone_is_the_one_typed_or_else_the_organisers_or_else_the_halls(hall):
    olga, ana = await hall.person("olga"), await hall.person("ana")
    assert "19:30 UTC" in await olga.says(f"tournament {GAME} at 19:30")
    await hall.save(hall={"zone": "asia/tokyo"})
    assert "19:30 Asia/Tokyo" in await olga.says(f"tournament {GAME} at 19:30")
    await olga.says("my zone Lagos")
    assert "19:30 Africa/Lagos" in await olga.says(f"tournament {GAME} at 19:30")
    made = (await olga.commands(f"tournament {GAME} on friday at 19:30 Nairobi")).data
    assert f"{local_time(made['starts_at'], 'UTC'):%H:%M}" == "16:30"
    await ana.says("my zone utc+9")
    assert "19:30 Africa/Nairobi (Saturday 01:30 UTC+9)" in await ana.says(f"join {made['id']}")


async def test_entrants_are_reminded_once_through_restarts_and_then_seated(hall):
    evening = await entered(hall, f"{GAME} in 1 hour")
    ana = evening.players[0]
    await later(hall, 1)
    await later(hall, 45 * MINUTE)
    await hall.crash()
    await later(hall, 6 * MINUTE)
    await later(hall, 2 * MINUTE)
    await hall.crash()
    await later(hall, 5 * MINUTE)
    assert (len(ana.notices("reminder")), evening.boards) == (1, [])
    await later(hall, 3 * MINUTE)
    assert len(evening.boards) == 2


async def test_a_start_with_too_few_entrants_is_called_off(hall):
    evening = await entered(hall, f"{GAME} in 10 minutes", "ana")
    await later(hall, 10 * MINUTE + 1)
    assert ["Too few" in one.read for one in (evening.organiser, *evening.players)] == [True, True]


async def test_a_live_start_that_downtime_has_missed_is_called_off_but_a_league_begins(hall):
    live = await entered(hall, f"{GAME} in 10 minutes")
    league = await entered(hall, "league chess 3 days in 10 minutes", "eve fay")
    await hall.crash()
    await later(hall, HOUR)
    assert "The hall was down" in live.players[0].read
    assert (live.tournament.cancelled, len(league.boards)) == (True, 1)


async def test_rounds_begin_at_their_times_and_one_that_is_missed_waits_for_the_organiser(hall):
    evening = await started(hall, f"{GAME} a round a week")
    await evening.play_round()
    await later(hall, 1)
    await later(hall, WEEK - 5 * MINUTE)
    assert (evening.players[0].notices("reminder")[0].data["round"], evening.boards) == (2, [])
    await later(hall, 5 * MINUTE)
    await evening.play_round()
    await later(hall, WEEK + HOUR)
    assert (evening.tournament.round, evening.boards) == (2, [])
    assert f'"start {evening.id}"' in evening.organiser.read
    await evening.start()
    assert len(evening.boards) == 2


async def test_the_next_of_a_series_is_made_once_and_the_series_can_be_stopped(hall):
    evening = await entered(hall, f"{GAME} in 10 minutes every week")
    olga, first = evening.organiser, evening.tournament.plan.starts_at
    await later(hall, 11 * MINUTE)
    await hall.crash()
    await later(hall, 1)
    following, playing = await listed(olga)
    assert (following["starts_at"], following["weekly"], playing["id"]) == (first + WEEK, True, evening.id)
    await olga.commands(f"stop series {evening.id}")
    await olga.commands(f"cancel tournament {following['id']}")
    assert [one["id"] for one in await listed(olga)] == [evening.id]


async def test_a_series_that_nobody_attends_ends_by_itself(hall):
    evening = await entered(hall, f"{GAME} in 10 minutes every week", "")
    counts = []
    for wait in (11 * MINUTE, WEEK, WEEK):
        await later(hall, wait)
        counts.append(len(await listed(evening.organiser)))
    assert counts == [1, 1, 0]
    assert evening.organiser.notices("series")[-1].data["next"] is None
