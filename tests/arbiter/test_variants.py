"""Chess variants at the hall's tables: asking for one, playing it by chat, its rating and its rules."""

import pytest

from tablehall import load_game
from tests.arbiter.stage import HOUSE, play
from tests.arbiter.tournaments.evening import entered

CHESS = load_game("chess")


async def test_crazyhouse_survives_a_takeback_and_a_restart(any_hall):
    ana, ben = await any_hall.pair("chess crazyhouse white")
    assert "goes into your pocket" in ana.read
    await play(ana, ben, "e4 d5 exd5 Qxd5 @e4")
    assert ben.state.view["pockets"] == ["", "P"]
    await ana.says("takeback")
    await ben.says("accept")
    await any_hall.crash()
    assert "White's pocket: ♙" in await ana.says("board")
    await ana.says("ok, drop a pawn on c4")
    await ben.says_in(ben.state.table, "P@e4")
    assert "3. @c4 @e4" in await ana.says("moves")
    assert '[Variant "Crazyhouse"]' in await ana.says("pgn")
    assert "[] w KQkq" in await ana.says("fen")
    assert "goes into your pocket" in await ana.says("help")


async def test_a_variant_has_one_rating_for_all_speeds_and_a_rematch_keeps_it(hall):
    ana, ben = await hall.pair("chess three-check 1+0 white rated")
    await play(ana, ben, "e4 e5 Bc4 Nc6 Bxf7 Kxf7 Qh5 Ke7")
    await hall.crash()
    assert "three checks" in await ana.says("Qxe5")
    await play(ana, ben, "rematch accept")
    assert ana.state.view["checks"] == [0, 0]
    await ana.says("abort")
    await hall.pair("chess 3check 30+0 white rated")
    await play(ana, ben, "e4 e5")
    await hall.wait(1900)
    ratings = await ana.commands("rating")
    assert [(one["pool"], one["games"]) for one in ratings.data["ratings"]] == [("chess three-check", 2)]
    assert "three-check: 1" in ratings.text
    for words in ("top three-check", "top chess 3check", "top three check", "show the three check leaderboard"):
        assert (await ana.says(words)).startswith("The best at three-check:\n1. ben"), words
    assert (await ana.commands("top")).data["players"] == []
    assert "seek chess atomic rated" in await ana.says("top atomic")


async def test_a_variant_is_asked_for_as_people_say_it(hall):
    await hall.person(HOUSE[0])
    typings = [
        ("en", "play crazyhouse", "crazyhouse"),
        ("en", "Let's play king of the hill!", "king-of-the-hill"),
        ("en", "play atomic chess against the computer", "atomic"),
        ("en", "play three check 5 minutes", "three-check"),
        ("en", "play chess racing kings level 2", "racing-kings"),
        ("de", "Räuberschach spielen", "antichess"),
        ("de", "spiele Schach Königsrennen", "racing-kings"),
        ("fr", "jouer roi de la colline", "king-of-the-hill"),
        ("fr", "jouer aux échecs trois échecs", "three-check"),
        ("es", "jugar al ajedrez atómico", "atomic"),
        ("es", "jugar horda", "horde"),
    ]
    for number, (code, words, variant) in enumerate(typings):
        person = await hall.person(f"player{number}")
        await person.says(f"language {code}")
        answer = await person.says(words)
        assert [state.view.get("variant") for state in person.states[-1:]] == [variant], (words, answer)


@pytest.mark.parametrize(
    ("variant", "fen"),
    [("three-check", "4k3/8/8/8/8/8/8/R3K3 w - - 2+3 0 1"), ("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3[Nn] w - - 0 1")],
)
@pytest.mark.parametrize("words", ["play chess {} white untimed from {}", "Let's play {} white untimed from {}!"])
async def test_a_variants_position_is_taken_whole(hall, variant, fen, words):
    await hall.person(HOUSE[0])
    ana = await hall.person("ana")
    answer = await ana.says(words.format(variant, fen))
    assert [state.view["fen"] for state in ana.states[-1:]] == [fen], answer


async def test_help_has_each_variants_rules(hall):
    ana = await hall.person("ana")
    everything = await ana.says("what variants are there?")
    for variant in CHESS.variants:
        assert variant in await ana.says("help chess")
        assert CHESS.variant_rules(variant) in everything
        assert CHESS.variant_rules(variant) in await ana.says(f"help {variant}")
    for words in ("help chess koth", "How do I play king of the hill?", "king of the hill rules", "rules of koth"):
        assert 'type "play chess king-of-the-hill"' in await ana.says(words), words
    await ana.says("language de")
    assert "Schlagzwang" in await ana.says("Hilfe Räuberschach")


async def test_a_tournament_plays_and_rates_its_variant(hall):
    evening = await entered(hall, "knockout king of the hill rated", "ana ben")
    await evening.start()
    ((white, black),) = evening.boards
    await play(white, black, "e3 a6 Ke2 a5 Kd3 a4 Kd4")
    assert (await evening.standings())["players"][0]["jid"] == white.bare
    assert (await white.commands("rating")).data["ratings"][0]["pool"] == "chess king-of-the-hill"
    for words in ("arena 60 horde", "swiss 5 racing kings 3+2", "round-robin chess king of the hill 5+3"):
        await evening.organiser.commands(f"tournament {words}")
    listed = (await white.commands("tournaments")).data["tournaments"]
    assert {"Arena of 60 min, horde 10+5", "Swiss of 5 rounds, racing kings 3+2"} <= {one["title"] for one in listed}


@pytest.mark.parametrize("in_room", [False, True])
async def test_a_move_may_announce_its_mate_in_each_language(hall, in_room):
    typings = [("en", "Qxf7 mate"), ("de", "Dxf7 matt"), ("fr", "Fxf7 mat"), ("es", "Axf7 mate")]
    for code, words in typings:
        white, black = await hall.pair(names=(f"white{code}", f"black{code}"))
        await play(white, black, "e4 e5 Bc4 Nc6 Qh5 Nf6")
        await white.says(f"language {code}")
        await (white.says_in(white.state.table, words) if in_room else white.says(words))
        assert black.state.view["last"] == ("h5f7" if words[0] in "QD" else "c4f7"), words


async def test_a_variants_name_alone_is_refused_for_the_option_that_is_wrong(hall):
    ana = await hall.person("ana")
    assert "leave out 960" in await ana.says("play crazyhouse 960")
    assert 'no option "fsat"' in await ana.says("seek king of the hill fsat")
