"""Seeks: who is paired with whom, and when."""

import pytest

from arbiter.lobby.seek_pools import NEIGHBOURS, Seek, SeekPools
from tests.arbiter.stage import play

SEEK = "seek chess 5+3 rated"


def opponent(person):
    return person.state.view["players"][1 - person.state.seat] if person.states else None


async def test_the_nearest_in_rating_is_chosen_over_the_longest_waiting(hall):
    low, high, ana = [await hall.rated(*one) for one in (("low", 1410), ("high", 1560), ("ana", 1500))]
    for person in low, high, ana:
        await person.says(SEEK)
    assert (opponent(ana), opponent(low)) == (high.bare, None)


async def test_the_reach_widens_as_people_wait_even_over_a_restart(hall):
    ana, ben = await hall.rated("ana", 1500), await hall.rated("ben", 2000)
    await ana.says(SEEK)
    await ben.says(SEEK)
    await hall.wait(18)
    assert opponent(ana) is None
    await hall.crash()
    await hall.wait(6)
    assert opponent(ana) == ben.bare


@pytest.mark.parametrize(
    "other", ["chess 5+3 black", "chess 5+3 rated white", "chess 5d3 rated", "chess 960 5+3 rated"]
)
async def test_seeks_that_differ_or_want_the_same_colour_never_meet(hall, other):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says(f"{SEEK} white")
    await ben.says(f"seek {other}")
    await hall.wait(60)
    assert opponent(ana) is None


async def test_someone_who_is_blocked_is_passed_over(hall):
    ana, eve, ben = await hall.rated("ana", 1500), await hall.rated("eve", 1500), await hall.rated("ben", 1590)
    await ana.says(f"block {eve.bare}")
    await ana.says(SEEK)
    await eve.says(f"{SEEK} white")
    await ben.says(f"{SEEK} white")
    assert (opponent(ana), opponent(eve)) == (ben.bare, None)


async def test_a_bot_cannot_take_a_persons_rated_seek(hall):
    ana, bot = await hall.person("ana"), await hall.person("bot")
    await bot.says("declare bot")
    seek = await ana.commands(SEEK)
    await bot.says(SEEK)
    assert "is for people" in await bot.says(f"accept {seek.data['id']}")
    assert opponent(ana) is None


async def test_a_seek_is_listed_and_can_be_taken_once(hall):
    ana, ben, cem = await hall.rated("ana", 1900), await hall.person("ben"), await hall.person("cem")
    id = (await ana.commands(f"{SEEK} black")).data["id"]
    assert f"{id}: {ana.bare} (1900, black) seeks chess 5+3 rated" in await ben.says("seeks")
    await ben.says(f"accept {id}")
    assert ben.state.view["players"] == [ben.bare, ana.bare]
    assert "nothing to accept" in await cem.says(f"accept {id}")


async def test_seeks_are_cancelled_one_by_one_and_the_rest_expire(hall):
    ana = await hall.person("ana")
    first, second = [(await ana.commands(f"seek chess {clock}")).data["id"] for clock in ("1+0", "5+3")]
    assert await ana.says(f"cancel {first}") == "You have withdrawn your seek for chess 1+0."
    await hall.wait(601)
    assert [notice.data["id"] for notice in ana.notices("expired")] == [second]
    assert "Nobody is waiting" in await ana.says("seeks")


async def test_logging_out_ends_all_seeks_but_those_for_correspondence(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says(SEEK)
    await ana.says("seek chess 3 days")
    await ana.log("logout")
    assert [seek["title"] for seek in (await ben.commands("seeks")).data["seeks"]] == ["chess 3 days"]


@pytest.mark.parametrize("answer", ["accept", "rematch"])
async def test_a_rematch_ends_its_players_seeks(hall, answer):
    ana, ben = await hall.pair()
    await play(ana, ben, "resign")
    await ana.says(SEEK)
    await play(ana, ben, f"rematch {answer}")
    assert (await ana.commands("seeks")).data["seeks"] == []


def test_among_thousands_only_the_neighbours_are_looked_at():
    pools, asked = SeekPools(), []
    for number in range(4000):
        pools.add(Seek(number, 0, str(number), "blitz", None, f"p{number}"))
    pools.partner(Seek(2000.2, 0, "new", "blitz", None, "ana"), 600, lambda one: asked.append(one.player))
    assert (asked[:3], len(asked)) == (["p2000", "p2001", "p1999"], 2 * NEIGHBOURS)


@pytest.mark.parametrize("game", ["chess 5+3", "chess 3 days", "poker", "poker sng 3max"])
async def test_whoever_was_waiting_before_a_restart_is_found_after_it(hall, game):
    await (ana := await hall.person("ana")).says(f"seek {game}")
    await hall.crash()
    await (ben := await hall.person("ben")).says(f"seek {game}")
    assert ana.bare in ben.state.view["players"]
