"""A club evening in the words that people type."""

import pytest

from components.runtime.xmpp import room_notes
from tests.arbiter.tournaments.evening import entered, started

BY_WORD = "swiss 3 chess 5+3 rounds on my word called Blitz"


async def results(evening, round=""):
    return [one["result"] for one in (await evening.organiser.commands(f"pairings {round}")).data["games"]]


async def test_pairings_show_each_result_the_games_in_play_and_the_bye(hall):
    evening = await started(hall, BY_WORD, "ana ben cat dan eve")
    await evening.boards[0][1].says("resign")
    table = evening.boards[0][0].state.table
    shown = await evening.organiser.says("who is still playing?")
    assert f"Board 1: ana v cat, 1-0\nBoard 2: dan v ben, playing at {table}\neve: bye" in shown
    assert "has not been paired" in await evening.organiser.says("pairings 2")
    await evening.play_round()
    await evening.start()
    assert await results(evening) == [None, None, "bye"]
    assert await results(evening, 1) == ["first", "second", "bye"]


@pytest.mark.parametrize("words", ["Start", "next round"])
async def test_starting_a_round_too_soon_says_what_it_waits_for(hall, words):
    evening = await started(hall, BY_WORD)
    await evening.organiser.says("tournament swiss 3 chess 5+3 in 10 minutes")
    assert "2 games of Blitz have yet to end" in await evening.organiser.says(words)


async def test_a_name_that_is_also_a_speed_starts_its_organisers_tournament_and_takes_nothing_from_others(hall):
    evening = await entered(hall, f"{BY_WORD}.")
    assert evening.tournament.name == "Blitz"
    assert "organiser" not in await (await hall.person("eve")).says("start blitz")
    await evening.organiser.says("Start blitz")
    assert len(evening.boards) == 2


async def test_a_name_stands_for_the_id_in_the_organisers_commands(hall):
    evening = await entered(hall, "swiss 3 chess 5+3 called St. Mary's Cup!")
    await evening.organiser.says("tournament knockout chess 5+3")
    for words in ("edit tournament {} 2 rounds", "remove player {} dan", "start {}", "pause tournament {}"):
        await evening.organiser.says(words.format("st marys cup"))
    assert (evening.tournament.rounds, len(evening.tournament.entrants), evening.tournament.paused) == (2, 3, True)
    assert evening.id in await evening.players[0].says("tournament St. Mary's Cup")
    assert f"{evening.id}.trf" in await evening.players[0].says("export the tournament")
    assert "Board 1" in await evening.players[0].says("pairings St. Mary's Cup")


@pytest.mark.parametrize("words", ["Ben beat ana.", "ana lost to ben", "ben v ana 1-0", "round 1 ana vs ben 0-1"])
async def test_a_correction_may_name_both_players(hall, words):
    evening = await started(hall, BY_WORD, "ana ben")
    await evening.organiser.says("tournament swiss 3 chess 5+3 in 10 minutes")
    await evening.play_out()
    await evening.organiser.says(f"correct result {words}")
    assert await evening.points() == {"ben": 1, "ana": 0}


async def test_a_correction_with_the_wrong_opponent_changes_nothing(hall):
    evening = await started(hall, BY_WORD)
    await evening.play_round()
    for words in ("ben beat ana", "nobody beat cat", "cat beat nobody"):
        assert "no such game" in await evening.organiser.says(f"correct result Blitz {words}")


@pytest.mark.parametrize("in_break", [False, True])
async def test_a_swiss_ends_early_with_a_winner_even_through_a_crash(hall, in_break):
    evening = await started(hall, BY_WORD)
    if in_break:
        await evening.play_round()
        await evening.organiser.says("pause tournament")
    await evening.organiser.says("finish the tournament")
    assert evening.tournament.rounds == 3
    await evening.organiser.says("yes")
    assert evening.players[0].notices("last-round")[0].data["round"] == 1
    if not in_break:
        await hall.crash()
        await evening.play_round()
    standings = await evening.standings()
    assert [standings[key] for key in ("status", "cancelled", "round", "rounds")] == ["finished", False, 1, 1]


async def test_an_organiser_who_plays_is_told_once_that_a_round_is_over(hall):
    evening = await entered(hall, BY_WORD, "ana ben cat")
    await evening.organiser.says("sign me up")
    evening.players.append(evening.organiser)
    await (await evening.start()).play_round()
    [told] = evening.organiser.notices("break")
    assert "You are in place" in told.text
    assert f'"start {evening.id}"' in told.text


async def test_the_standings_show_only_the_tie_break_that_decides(hall):
    evening = await started(hall, "round-robin chess 5+3 break 0", "ana ben cat")
    await evening.play_out()
    assert "1. ana: 2\n2. ben: 1\n3. cat: 0" in await evening.organiser.says("standings")
    evening = await started(hall, BY_WORD, "dan eve fay gus hal")
    await evening.play_round()
    assert "1. hal: 1 (Buchholz: ½)" in await evening.organiser.says("standings")


async def test_an_entrant_between_games_is_helped_to_leave_and_come_back(hall):
    evening = await started(hall, BY_WORD)
    await evening.play_round()
    ana = evening.players[0]
    assert "standings, pairings, withdraw" in await ana.says("help")
    assert "You are in Blitz already" in await ana.says("join")
    await ana.says("I have to go")
    assert "You have withdrawn" in await ana.says("yes")
    assert "from round 2" in await ana.says("I'm back")


@pytest.mark.parametrize(
    "words",
    ["Create a swiss tournament with 4 rounds 10+0", "tournament swiss 4 chess 10 min", "new swiss 4 10 minutes"],
)
async def test_a_tournament_is_made_in_plain_words(hall, words):
    assert "Swiss of 4 rounds, chess 10+0" in await (await hall.person("olga")).says(words)


@pytest.mark.parametrize(
    ("words", "taught"),
    [("How do I run a tournament?", "Formats"), ("New tournament", "Formats"), ("Create a club", "club new")],
)
async def test_asking_how_to_begin_is_answered(hall, words, taught):
    assert taught in await (await hall.person("olga")).says(words)


async def test_what_the_room_announces_is_not_answered_there_too_and_the_lobby_learns_no_secret_id(hall):
    evening = await entered(hall, f"private {BY_WORD}")
    await evening.organiser.joins(room := f"tournament-{evening.id}")
    await evening.organiser.joins("lobby")
    for where, words in ((room, "start"), (room, "help"), ("lobby", "help")):
        await evening.organiser.says_in(where, words)
    assert len(evening.boards) == 2
    told = [(note.notice.kind, evening.id in note.notice.text) for note in hall.notes(room_notes.Tell)]
    assert told == [("help", True), ("help", False)]


async def test_after_a_weekly_one_the_standings_are_tonights_and_next_week_is_no_next_round(hall):
    evening = await started(hall, "swiss 1 chess 5+3 every friday at 19:30")
    await evening.play_out()
    assert (await evening.organiser.commands("standings")).data["id"] == evening.id
    [following] = (await evening.organiser.commands("tournaments")).data["tournaments"]
    for player in evening.players:
        await player.says(f"join {following['id']}")
    await evening.organiser.says("next round")
    assert hall.hall.registry.get(following["id"]).status == "waiting"


async def test_the_organiser_learns_who_is_withdrawn_and_starts_only_the_next_round_by_its_number(hall):
    evening = await started(hall, BY_WORD, "ana ben cat dan eve")
    await evening.players[-1].says("withdraw")
    await evening.play_round()
    assert "Withdrawn: eve." in evening.organiser.read
    await evening.organiser.says("Start round 3")
    assert evening.tournament.round == 1
    await evening.organiser.says("Start round 2")
    assert evening.tournament.round == 2


@pytest.mark.parametrize("words", ["Start", "What's my score?", "Who won the tournament?"])
async def test_an_entrant_who_asks_in_other_words_is_shown_how_it_stands(hall, words):
    evening = await entered(hall, BY_WORD)
    assert "It starts when its organiser says" in await evening.players[0].says(words)


async def test_a_rematch_in_a_tournament_does_not_send_its_player_to_another_game(hall):
    evening = await started(hall, BY_WORD)
    white, black = evening.boards[0]
    await black.says("resign")
    assert f'"standings {evening.id}"' in await white.says("rematch")


async def test_a_game_of_a_cancelled_tournament_promises_nothing_more(hall):
    evening = await started(hall, BY_WORD, "ana ben")
    await evening.organiser.commands(f"cancel tournament {evening.id} confirm")
    said = await evening.players[0].says("resign")
    assert "Game over" in said
    assert "You will be told" not in said


async def test_a_finished_tournament_keeps_its_name_in_commands_and_in_pgn(hall):
    evening = await started(hall, "swiss 1 chess 5+3 called Spring Cup", "ana ben")
    await evening.play_out()
    await hall.crash()
    ana = evening.players[0]
    await evening.organiser.says("correct result spring cup ben beat ana")
    assert "1. ben" in await ana.says("standings Spring Cup")
    assert "Board 1" in await ana.says("pairings Spring Cup")
    assert evening.id in await ana.says("tournament Spring Cup")
    assert evening.id not in await (await hall.person("eve")).says("standings Spring Cup")
    pgn = await ana.says(f"pgn {ana.state.table}")
    assert all(tag in pgn for tag in ('[Event "Spring Cup"]', '[Round "1"]', "[CorrectedResult "))


async def test_im_in_joins_the_only_tournament_unless_a_challenge_waits(hall):
    evening = await entered(hall, BY_WORD, "ana")
    ben, cat = await hall.person("ben"), await hall.person("cat")
    await ben.says("I'm in!")
    await ben.says(f"challenge {cat.bare} chess 5+3")
    await cat.says("I'm in!")
    assert (set(await evening.points()), cat.state.status) == ({"ana", "ben"}, "playing")


async def test_an_organisers_kick_is_for_their_tournament(hall):
    evening = await entered(hall, BY_WORD, "ana ben")
    assert "remove player" in await evening.organiser.says("kick ben")
    await evening.organiser.says("yes")
    assert set(await evening.points()) == {"ana"}
