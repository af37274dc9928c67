"""Which games are rated, and that each is rated once."""

import pytest
from sqlalchemy.exc import OperationalError

from arbiter.hall import lifecycle
from arbiter.players import settlement
from tests.arbiter.stage import FOOLS_MATE, GUEST, HOUSE, play, staged

RATED = "chess 5+3 white rated"


async def ratings(person):
    held = (await person.commands("rating")).data["ratings"]
    return {one["pool"]: (one["rating"], one["games"]) for one in held}


async def scores(person):
    return [game["score"] for game in (await person.commands("history")).data["games"]]


async def test_the_last_update_tells_both_new_ratings(hall):
    ana, ben = await hall.pair(RATED)
    assert ana.state.view["ratings"] == [1500, 1500]
    await play(ana, ben, FOOLS_MATE)
    lost, won = ana.state.view["ratings"]
    assert won - 1500 == 1500 - lost > 0
    assert f"Ratings: ana {lost}? ({lost - 1500}), ben {won}? (+{won - 1500})." in ana.read
    assert f"chess blitz: {won}?, after 1 game\n" in await ana.says(f"rating {ben.bare}")
    assert f"v {ana.bare}, won, {won} (+{won - 1500})" in await ben.says("history")


async def test_a_result_is_settled_once_through_repeats_and_crashes(database_url):
    async with staged(database_url) as hall:
        ana, ben = await hall.pair(RATED)
        await play(ana, ben, "f3 e5 g4")
        seq = ben.state.seq
        for _ in range(3):
            await ben.acts("d8h4", seq)
            await ben.acts("d8h4", seq)
            await hall.crash()
        assert await ratings(ben) == {"chess blitz": (ben.state.view["ratings"][1], 1)}
        assert (await scores(ana), await scores(ben)) == ([0], [1])


async def test_a_rating_that_cannot_be_stored_takes_the_result_with_it(database_url, monkeypatch):
    def fail(*_):
        raise OperationalError("", None, OSError("disk full"))

    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    async with staged(database_url) as hall:
        ana, ben = await hall.pair(RATED)
        await play(ana, ben, "f3 e5 g4")
        with monkeypatch.context() as broken:
            broken.setattr(settlement, "store_rating", fail)
            assert "cannot store" in await ben.says("Qh4")
        assert (ben.state.status, await ratings(ben), await scores(ben)) == ("playing", {}, [])
        await ben.says("Qh4")
        assert await ratings(ben) == {"chess blitz": (ben.state.view["ratings"][1], 1)}
        assert await scores(ben) == [1]


async def test_each_speed_has_its_own_rating(hall):
    for clock in "1+0", "3+0", "10+0", "30+0", "2 days":
        ana, ben = await hall.pair(f"chess {clock} white rated")
        await play(ana, ben, FOOLS_MATE)
    speeds = "blitz", "bullet", "classical", "correspondence", "rapid"
    assert await ratings(ben) == {f"chess {speed}": (ben.state.view["ratings"][1], 1) for speed in speeds}


@pytest.mark.parametrize(
    ("game", "black", "words", "score"),
    [
        ("chess white", "ben", FOOLS_MATE, 0),
        (RATED, GUEST, FOOLS_MATE, 0),
        (RATED, "ben", "e4 abort", None),
        (RATED, "ben", "e4 resign", 1),
    ],
    ids=["casual", "guest", "aborted", "resigned before moving"],
)
async def test_a_game_that_does_not_count_is_in_the_history_but_unrated(hall, game, black, words, score):
    ana, other = await hall.pair(game, ("ana", black))
    await play(ana, other, words)
    assert (await scores(ana), await ratings(ana), await ratings(other)) == ([score], {}, {})


@pytest.mark.parametrize("words", [f"play {RATED}", f"challenge {HOUSE[0]} {RATED}"])
async def test_the_house_plays_unrated(hall, words):
    ana, house = await hall.person("ana"), await hall.person(HOUSE[0])
    await ana.says(words)
    await play(ana, house, FOOLS_MATE)
    assert (ana.state.view["title"], await scores(ana), await ratings(ana)) == ("chess 5+3", [0], {})


async def test_a_guest_seeks_casual_games_and_cannot_take_a_rated_one(hall):
    ana, guest = await hall.person("ana"), await hall.person(GUEST)
    seek = await ana.commands("seek chess rated")
    assert "not rated" in await guest.says("seek chess rated")
    assert "guests have no rating" in await guest.says(f"accept {seek.data['id']}")
    assert not guest.states
