"""`refund` gives each victim what they lost, once, whatever happens in between."""

import pytest

from arbiter.fair_play import refunds
from tests.arbiter.cluster.troupe import troupe
from tests.arbiter.mishaps import Mishaps
from tests.arbiter.moderating import admin_of
from tests.arbiter.refusals import refusal
from tests.arbiter.stage import FOOLS_MATE, play, staged


async def beats(hall, winner, loser, game="chess 5+3 rated"):
    white, black = await hall.pair(f"{game} white", (loser, winner))
    await play(white, black, FOOLS_MATE)
    return white


async def ratings(person):
    return {one["pool"]: one["rating"] for one in (await person.commands("rating")).data["ratings"]}


async def acts(admin):
    return [one["act"] for one in (await admin.commands("admin log")).data["acts"]]


async def test_victims_get_back_what_they_lost_on_balance_in_each_pool_once(database_url):
    async with troupe(database_url) as hall:
        admin = await admin_of(hall)
        await beats(hall, "eve", "ana")
        ana = await beats(hall, "eve", "ana", "chess three-check 15+10 rated")
        await beats(hall, "ben", "eve")
        await beats(hall, "eve", "cat", "chess 5+3")
        await beats(hall, "dan", "eve")
        dan = await beats(hall, "eve", "dan")
        await beats(hall, "eve", "dan")
        lowered, eves = await ratings(ana), await ratings(eve := await hall.person("eve"))

        asked = await admin.commands("refund eve@example.net")
        owed = {(one["jid"], one["pool"]) for one in asked.data["refunds"]}
        assert owed == {(ana.bare, "chess blitz"), (ana.bare, "chess three-check"), (dan.bare, "chess blitz")}
        assert (await ratings(ana), await acts(admin)) == (lowered, [])

        given = await admin.commands(asked.text.split('"')[-2])
        assert given.data["refunds"] == asked.data["refunds"]
        assert (await admin.commands("refund eve@example.net confirm")).data["count"] == 0
        assert await ratings(ana) == {"chess blitz": 1500, "chess three-check": 1500}
        assert await ratings(dan) == {"chess blitz": 1500}
        assert await ratings(eve) == eves
        assert await acts(admin) == ["refund eve@example.net"]
        [told] = ana.notices("rating-refunded")
        assert {one["pool"]: 1500 - one["points"] for one in told.data["ratings"]} == lowered
        assert "eve" not in told.text

        await hall.pair("chess 5+3 rated white", ("ana", "dan"))
        assert ana.state.view["ratings"] == [1500, 1500]


async def test_a_refund_goes_back_only_as_far_as_is_asked_and_is_for_administrators(hall):
    admin, ana = await admin_of(hall), await beats(hall, "eve", "ana")
    hall.days_later += 10
    assert (await admin.commands("refund eve@example.net 7d confirm")).data["count"] == 0
    for words in ("refund eve@example.net soon", "refund eve@example.net 7 confirm", "refund example.net confirm"):
        assert (await refusal(admin, words)).condition == "malformed"
    assert (await refusal(admin, "refund nobody@example.net")).condition == "not-found"
    await refusal(ana, "refund eve@example.net confirm")
    await refusal(ana, "fair play eve@example.net")
    assert (await ratings(ana))["chess blitz"] < 1500

    await (await hall.person("eve")).commands("erase me eve@example.net")
    [game] = (await ana.commands("history")).data["games"]
    await admin.commands(f"refund {game['opponent']} 2 weeks CONFIRM")
    assert await ratings(ana) == {"chess blitz": 1500}


@pytest.mark.parametrize(("commits_before", "is_stored"), [(0, False), (0, True), (1, True), (2, False)])
async def test_after_a_crash_the_same_command_finishes_the_work(tmp_path, monkeypatch, commits_before, is_stored):
    monkeypatch.setattr(refunds, "VICTIMS_A_COMMIT", 1)
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        admin, victims = await admin_of(hall), [await beats(hall, "eve", name) for name in ("ana", "ben")]
        mishaps = Mishaps(hall, monkeypatch)
        mishaps.doom(commits_before, is_stored=is_stored, is_fatal=True, among=lambda row: "work" in row)
        await admin.says("refund eve@example.net confirm")
        assert mishaps.count == 1
        await mishaps.recover()
        await admin.commands("refund eve@example.net confirm")
        for victim in victims:
            assert await ratings(victim) == {"chess blitz": 1500}
            assert victim.notices("rating-refunded")
        assert "refund eve@example.net" in await acts(admin)
