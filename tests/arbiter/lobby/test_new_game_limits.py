"""Limits on new games: rematches, rated games between the same two, and tables with the house."""

import pytest

from arbiter.lobby import new_game_limits
from arbiter.lobby.matchmaking import CHALLENGES
from arbiter.lobby.new_game_limits import (
    HOUSE_TABLES_OF_A_GUEST,
    HOUSE_TABLES_OF_AN_ACCOUNT,
    HOUSE_TABLES_SHARE,
    RATED_IN_A_DAY,
    RATED_IN_A_ROW,
    SEATS,
)
from tablehall import Refusal
from tests.arbiter.card_room import house
from tests.arbiter.stage import GUEST

RATED = "chess 1+0 rated"


def use_up(hall, rate, who):
    hall.hall.limits.spend_up_to(rate, who, rate.count)


@pytest.mark.parametrize("agreement", ["accept", "rematch"])
async def test_after_too_many_rated_rematches_two_people_are_told_to_play_casual_games(strict_hall, agreement):
    ana, ben = await strict_hall.pair(RATED)
    for _ in range(RATED_IN_A_ROW.count - 1):
        await ana.says("resign")
        await ana.says("rematch")
        await ben.says(agreement)
    await ana.says("resign")
    assert "Too many rated games between you two" in (refusal := await ana.says("rematch"))
    assert "casual" in refusal
    assert "Too many rated games" in await ben.says(f"challenge {ana.bare} {RATED}")
    await ben.says(f"challenge {ana.bare} chess 1+0")
    await ana.says("accept")
    assert ana.state.status == "playing"


async def test_five_hours_of_a_game_a_minute_stay_within_the_rated_limits(strict_hall):
    for _ in range(5 * 60):
        strict_hall.hall.limits.spend_all((RATED_IN_A_ROW, "ana ben"), (RATED_IN_A_DAY, "ana ben"))
        strict_hall.seconds += 60
    assert strict_hall.hall.limits.allows((RATED_IN_A_ROW, "ana ben"), (RATED_IN_A_DAY, "ana ben"))


async def test_two_who_may_not_play_rated_are_paired_with_others(strict_hall):
    ana, ben, cat = [await strict_hall.person(name) for name in ("ana", "ben", "cat")]
    use_up(strict_hall, RATED_IN_A_DAY, f"{ana.bare} {ben.bare}")
    for person in (ana, ben, cat):
        await person.says(f"seek {RATED}")
    assert cat.state.status == "playing"
    assert not (ana.states and ben.states)


async def test_sitting_down_at_a_rated_table_counts_too(strict_hall):
    ana, ben = await strict_hall.person("ana"), await strict_hall.person("ben")
    use_up(strict_hall, RATED_IN_A_DAY, f"{ana.bare} {ben.bare}")
    await ana.says(f"open {RATED}")
    assert "Too many rated games" in await ben.says(f"sit {ana.state.table}")


@pytest.mark.parametrize("allowance", [SEATS, CHALLENGES], ids=lambda allowance: allowance.account.code)
async def test_a_rematch_counts_against_the_allowances_of_any_new_game(strict_hall, allowance):
    ana, ben = await strict_hall.pair()
    await ana.says("resign")
    use_up(strict_hall, allowance.account, ana.bare)
    await ana.says("rematch")
    await ben.says("accept")
    assert ben.state.status == "finished"


async def test_a_seeker_with_no_seats_left_costs_others_nothing(strict_hall):
    ana, ben, cat = [await strict_hall.person(name) for name in ("ana", "ben", "cat")]
    use_up(strict_hall, SEATS.account, ana.bare)
    for person in (ana, ben, cat):
        await person.says("seek chess")
    assert set(ben.state.view["players"]) == {ben.bare, cat.bare}


@pytest.mark.parametrize(("name", "most"), [("ana", HOUSE_TABLES_OF_AN_ACCOUNT), (GUEST, HOUSE_TABLES_OF_A_GUEST)])
async def test_no_command_gets_the_house_to_a_table_too_many(strict_hall, name, most):
    [ada, *_], person = await house(strict_hall), await strict_hall.person(name)
    await person.says("play chess")
    await person.says("resign")
    finished = person.state.table
    for _ in range(most):
        await person.says("play chess 3 days")
    await person.says("open poker")
    for words in (
        "play chess",
        f"challenge {ada.bare} chess",
        f"{person.state.table} add bot",
        f"{finished} rematch",
    ):
        with pytest.raises(Refusal, match=f"the house at {most} tables"):
            await person.commands(words)


async def test_when_guests_have_their_most_tables_with_the_house_each_still_gets_a_share(strict_hall, monkeypatch):
    monkeypatch.setattr(new_game_limits, "HOUSE_TABLES_OF_ALL_GUESTS", HOUSE_TABLES_OF_A_GUEST)
    await house(strict_hall)
    for guest in (guests := await strict_hall.guests(2)):
        for _ in range(HOUSE_TABLES_OF_A_GUEST):
            await guest.says("play chess 3 days")
    tables = [len(strict_hall.hall.tables.open_of(guest.bare)) for guest in guests]
    assert tables == [HOUSE_TABLES_OF_A_GUEST, HOUSE_TABLES_SHARE]
