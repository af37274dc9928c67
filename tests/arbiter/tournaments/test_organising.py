"""What an organiser can do to a tournament, and who else may."""

import pytest

from tests.arbiter.refusals import refused_as
from tests.arbiter.stage import ADMIN, GUEST, HOUSE
from tests.arbiter.tournaments.evening import entered, started

ROUND_ROBIN = "round-robin chess 5+3 break 0"


async def test_tournament_alone_teaches_with_examples_that_work(hall):
    olga = await hall.person("olga")
    examples = [words for words in (await olga.says("tournament")).split('"') if words.startswith("tournament swiss")]
    assert [(await olga.commands(words)).kind for words in examples] == ["tournament"]


async def test_an_edit_is_told_to_the_entrants_and_outlasts_a_crash(hall):
    evening = await entered(hall, "swiss 3 chess 5+3 called Blitz")
    await evening.organiser.says("edit tournament 2 rounds chess 3+2")
    assert "Blitz (Swiss of 2 rounds, chess 3+2)" in evening.players[0].read
    await hall.crash()
    await evening.start()
    assert evening.players[0].state.view["title"] == "chess 3+2"
    assert await refused_as(evening.organiser, f"edit tournament {evening.id} 3 rounds") == "illegal"


async def test_making_it_rated_ends_the_entries_of_guests(hall):
    evening = await entered(hall, ROUND_ROBIN, f"ana {GUEST}")
    await evening.organiser.says(f"edit tournament {evening.id} rated")
    assert [one.notices("tournament-changed")[0].data["entered"] for one in evening.players] == [True, False]
    assert list(await evening.points()) == ["ana"]


@pytest.mark.parametrize("change", ["private", "club kings", "up to 3 players", "up to 99 players", "break 0"])
async def test_an_edit_that_would_mislead_or_do_nothing_is_refused(hall, change):
    evening = await entered(hall, ROUND_ROBIN)
    assert await refused_as(evening.organiser, f"edit tournament {evening.id} {change}") == "illegal"


async def test_only_those_who_direct_it_may_and_an_administrator_is_logged(hall):
    evening = await started(hall, ROUND_ROBIN)
    ana, admin, id = evening.players[0], await hall.person(ADMIN), evening.id
    acts = f"remove player {id} ben", f"pause tournament {id}", f"cancel tournament {id} confirm"
    assert {await refused_as(ana, act) for act in acts} == {"forbidden"}
    assert (await ana.commands(f"tournament {id}")).data["can"] == ["withdraw"]
    assert "pause tournament" in (await evening.standings())["can"]
    await evening.organiser.commands(acts[1])
    await admin.commands(acts[0])
    logged = (await admin.commands("admin log")).data["acts"]
    assert [one["act"] for one in logged] == [f"remove player {id} ben@example.net"]


async def test_a_clubs_other_leader_directs_its_tournament(hall):
    olga, lea = await hall.person("olga"), await hall.person("lea")
    await olga.commands("club new kings")
    await lea.commands("club join kings")
    id = (await olga.commands(f"tournament {ROUND_ROBIN} club kings")).data["id"]
    assert await refused_as(lea, f"edit tournament {id} break 5") == "forbidden"
    await olga.commands(f"club promote kings {lea.bare}")
    assert (await lea.commands("edit tournament break 5")).data["id"] == id


@pytest.mark.parametrize("begin", [entered, started])
async def test_someone_who_is_removed_cannot_join_again_until_readmitted(hall, begin):
    evening = await begin(hall, "swiss 3 chess 5+3")
    ben = evening.players[1]
    await evening.organiser.says("remove player ben")
    assert ben.notices("player-removed")
    await hall.crash()
    assert await refused_as(ben, f"join {evening.id}") == "forbidden"
    await evening.organiser.commands("readmit player ben")
    assert (await ben.commands(f"join {evening.id}")).data["me"]["status"] == "in"


async def test_erasure_and_the_end_both_forget_who_was_removed(hall):
    evening = await entered(hall, ROUND_ROBIN)
    ben = evening.players[1]
    for name in ("ben", "cat"):
        await evening.organiser.commands(f"remove player {name}")
    assert (await ben.commands("my data")).data["barred_entrants"] == [{"tournament": evening.id, "jid": ben.bare}]
    await ben.commands(f"erase me {ben.bare}")
    assert await hall.naming(ben.bare) == set()
    await evening.organiser.commands("cancel tournament confirm")
    assert "barred_entrants" not in await hall.naming("cat@")


async def test_house_bots_are_entered_and_seated(hall):
    bots = [await hall.person(account) for account in HOUSE[:2]]
    evening = await entered(hall, ROUND_ROBIN, "ana ben")
    assert f'"add bots {evening.id} 2"' in await evening.organiser.says("add bots 3")
    await evening.organiser.says("add bots 2")
    await evening.start()
    assert [bot.state.view["tournament"] for bot in bots] == [evening.id] * 2


async def test_a_pause_holds_the_next_round_through_a_crash_and_resuming_gives_notice(hall):
    evening = await started(hall, "round-robin chess 5+3 break 20")
    await evening.organiser.says(f"pause {evening.id}")
    await evening.play_round()
    await hall.crash()
    await hall.wait(60)
    await evening.organiser.says("resume tournament")
    assert (evening.boards, "begins in 20 s" in evening.players[0].read) == ([], True)
    await hall.wait(21)
    assert len(evening.boards) == 2


async def test_cancelling_asks_once_and_lets_games_go_on(hall):
    evening = await started(hall, ROUND_ROBIN)
    assert "cannot be undone" in await evening.organiser.says(f"cancel {evening.id}")
    assert not evening.tournament.cancelled
    white, _ = evening.boards[0]
    await evening.organiser.says("yes")
    assert white.notices("tournament-ended")[0].data["cancelled"]
    await white.acts("e4")
    assert (await evening.standings())["cancelled"]


@pytest.mark.parametrize(
    ("words", "dans_points"),
    [("round 1 dan won", 1), ("ana lost by forfeit", 1), ("round 1 board 1 ½-½", 0.5), ("{table} 0-1", 1)],
)
async def test_a_correction_moves_the_standings_and_not_the_ratings(hall, words, dans_points):
    evening = await started(hall, "round-robin chess 5+3 rated rounds on my word")
    ana, *_, dan = evening.players
    words = "correct result " + words.format(table=ana.state.table)
    assert await refused_as(evening.organiser, words) == "illegal"  # It is still being played.
    await evening.play_round()
    ratings = (await ana.commands("rating")).data
    await evening.organiser.commands(words)
    await hall.crash()
    points = await evening.points()
    assert (points["dan"], points["ana"]) == (dans_points, 1 - dans_points)
    assert "Ratings stay" in dan.notices("corrected")[0].text
    assert (await ana.commands("rating")).data == ratings


async def test_a_correction_after_the_end_tells_all_whose_place_it_changes(hall):
    evening = await started(hall, ROUND_ROBIN, "ana ben cat")
    await evening.play_out()
    await hall.crash()
    assert await refused_as(evening.organiser, f"correct result {evening.id} ana lost") == "ambiguous"
    await evening.organiser.commands(f"correct result {evening.id} round 2 ana lost")
    assert list(await evening.points()) == ["ben", "ana", "cat"]
    assert "place 1 of 3" in evening.players[1].read


async def test_a_knock_outs_winner_can_be_corrected_until_the_next_round_is_paired(hall):
    evening = await started(hall, "knockout chess 5+3 rounds on my word")
    await evening.play_round()
    await evening.organiser.commands("correct result dan won")
    await evening.organiser.says("next round")
    assert {one.bare for one in evening.boards[0]} == {"ben@example.net", "dan@example.net"}
    assert await refused_as(evening.organiser, "correct result round 1 ana won") == "illegal"
    await evening.play_round()
    assert await refused_as(evening.organiser, f"correct result {evening.id} round 2 ben drew") == "illegal"
    await evening.organiser.commands(f"correct result {evening.id} round 2 dan won")
    assert [(one["jid"], one["status"]) for one in (await evening.standings())["players"][:2]] == [
        ("dan@example.net", "in"),
        ("ben@example.net", "out"),
    ]


async def test_an_arenas_points_follow_a_correction(hall):
    evening = await started(hall, "arena 10 chess 3+0", "ana ben")
    await hall.wait(1)
    await evening.play_round()
    await evening.organiser.commands("correct result ben won")
    assert await evening.points() == {"ben": 2, "ana": 0}


async def wallets(evening):
    return [(await one.commands("chips")).data["wallet"] for one in evening.players]


async def test_a_change_of_fee_gives_everyone_theirs_back_and_a_removal_does_too(any_hall):
    evening = await entered(any_hall, "freezeout 100 poker", "ana ben")
    assert await wallets(evening) == [9900, 9900]
    await evening.organiser.commands(f"edit tournament {evening.id} fee 500")
    assert (await wallets(evening), await evening.points()) == ([10_000, 10_000], {})
    for player in evening.players:
        await player.commands(f"join {evening.id}")
    await evening.organiser.commands(f"remove player {evening.id} ben")
    assert await wallets(evening) == [9500, 10_000]
    await evening.organiser.says("cancel tournament")
    await evening.organiser.says("yes")
    assert await wallets(evening) == [10_000, 10_000]


async def test_an_organiser_who_plays_for_the_prizes_cannot_remove_a_rival(hall):
    evening = await entered(hall, "freezeout 100 poker", "ana ben")
    await evening.organiser.commands(f"join {evening.id}")
    await evening.start()
    assert await refused_as(evening.organiser, "remove player ben") == "forbidden"


async def test_short_words_do_or_offer_what_an_organiser_means(hall):
    evening = await entered(hall, ROUND_ROBIN)
    olga, id = evening.organiser, evening.id
    await olga.says(f"edit {id} break 5")
    assert evening.tournament.plan.break_seconds == 5
    assert f"remove player {id} ben" in await olga.says("remove ben")
    await evening.start()
    await olga.says("pause")
    assert not evening.tournament.paused
    await olga.says("yes")
    assert evening.tournament.paused
