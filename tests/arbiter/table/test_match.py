"""Aborting, claims under the rules, takebacks and rematches."""

import io

import chess
import chess.pgn
import pytest

from tests.arbiter.stage import FOOLS_MATE, play

THERE_AND_BACK = "Nf3 Nf6 Ng1 Ng8 "


async def test_a_game_can_be_aborted_until_both_have_moved(hall):
    ana, ben = await hall.pair()
    await ana.says("e4")
    assert ana.state.view["awaited"] == [1]
    assert "aborted, and does not count" in await ana.says("abort")
    await play(ana, ben, "rematch accept")
    await play(ben, ana, "e4 e5")
    assert "too late to abort" in await ana.says("abort")


async def test_a_threefold_repetition_is_a_draw_only_when_claimed(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, THERE_AND_BACK)
    assert "second time" in await ana.says("claim")
    await play(ana, ben, THERE_AND_BACK)
    assert 'type "claim" for a draw' in ana.read
    assert "on your turn" in await ben.says("claim")
    assert "a draw by threefold repetition" in await ana.says("claim")
    await hall.crash()
    assert (await ben.looks_at(ben.state.jid)).view["result"] == "1/2-1/2"


@pytest.mark.parametrize("way", ["says", "acts"])
async def test_the_fifty_move_rule_can_be_claimed_with_the_move_that_completes_it(hall, way):
    ana, ben = await hall.pair("chess white from 4k3/8/8/8/8/8/8/R3K3 w - - 99 80")
    await getattr(ana, way)("claim a1a2")
    assert "a draw by the fifty-move rule" in ben.read


async def test_a_flag_against_a_bare_king_is_a_draw_and_the_message_says_why(hall):
    ana, ben = await hall.pair("chess 1+0 white from 4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
    await play(ana, ben, "Ra2 Kd8")
    await hall.wait(61)
    assert "a draw by timeout, as Black has too little material to checkmate" in ana.read


async def test_a_takeback_gives_each_colour_its_own_time_and_the_flag_can_still_fall(hall):
    ana, ben = await hall.pair("chess 1+2 white")
    await play(ana, ben, "e4 e5")
    for mover, seconds, move in (ana, 5, "Nf3"), (ben, 10, "Nc6"), (ana, 20, "Ba6"), (ben, 7, "bxa6"):
        await hall.wait(seconds)
        await mover.says(move)
    await ana.says("takeback")
    assert "ana asks for a takeback" in ben.read
    await ben.says("accept")
    assert (ana.state.my_turn, ana.state.view["clocks"]) == (True, [57_000, 52_000])
    await hall.wait(56)
    assert ana.state.status == "playing"
    await hall.wait(2)
    assert ana.state.view["outcome"] == {"scores": [0, 1], "reason": "timeout"}


async def test_takebacks_survive_restarts_and_leave_no_trace_in_the_record(hall):
    ana, ben = await hall.pair("chess 1+0 white")
    await play(ana, ben, "f3 e5")
    for blunder in "a4", "h4":
        await hall.wait(9)
        await ana.says(blunder)
        await play(ana, ben, "takeback accept")
        await hall.wait(4)
        before = await ana.looks_at(ana.state.jid)
        await hall.crash(down=600)
        assert await ana.looks_at(ana.state.jid) == before
        assert before.view["clocks"] == [56_000, 60_000]
    await ana.says("g4")
    await hall.crash()
    await ben.says("Qh4")
    game = chess.pgn.read_game(io.StringIO((await ana.commands("export")).data["record"]))
    assert [(node.san(), node.clock()) for node in game.mainline()] == [
        ("f3", 60),
        ("e5", 60),
        ("g4", 56),
        ("Qh4#", 60),
    ]


async def test_a_takeback_needs_a_casual_game_a_move_and_consent(hall):
    ana, ben = await hall.pair()
    assert "no move to take back" in await ana.says("takeback")
    await play(ana, ana, "e4 takeback")
    await ben.says("e5")
    assert "nothing to accept" in await ben.says("accept")
    await play(ana, ben, "takeback decline")
    assert "was declined" in await ana.says("takeback")
    cem, dan = await hall.pair("chess white rated", ("cem", "dan"))
    await play(cem, dan, "e4 e5")
    assert "no takebacks in a rated game" in await cem.says("takeback")


async def test_a_rematch_swaps_colours_and_is_rated_by_itself(hall):
    ana, ben = await hall.pair("chess 5+3 white rated")
    await play(ana, ben, FOOLS_MATE)
    after_one = ana.state.view["ratings"]
    await ana.says("rematch")
    assert 'ana offers a rematch. Type "accept" or "decline".' in ben.read
    assert "ben has White" in await ben.says("accept")
    await hall.crash()
    assert (ana.state.seat, ana.state.view["ratings"], ana.state.view["clocks"]) == (1, after_one[::-1], [300_000] * 2)
    await play(ben, ana, FOOLS_MATE)
    assert [game["score"] for game in (await ana.commands("history")).data["games"]] == [1, 0]
    assert "after 2 games" in await ana.says("rating")


async def test_a_declined_rematch_cannot_be_offered_again(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "resign rematch decline")
    assert await ben.says("rematch") == 'Your last offer was declined. Type "help" to find another game.'


async def test_a_rematch_can_be_offered_and_accepted_long_after_the_game(hall):
    ana, ben = await hall.pair("chess 3 days white")
    await play(ana, ben, FOOLS_MATE)
    await hall.wait(3600)
    await ana.says("rematch")
    await hall.crash()
    assert "ben has White" in await ben.says("accept")


@pytest.mark.parametrize(("clock", "status"), [("untimed", "finished"), ("3 days", "playing")])
async def test_an_untimed_game_can_be_claimed_from_someone_who_has_left_and_one_by_days_cannot(hall, clock, status):
    ana, ben = await hall.pair(f"chess {clock} white")
    await play(ana, ben, "e4 e5 Nf3")
    await ben.log("logout")
    await hall.wait(120)
    await ana.says("claim")
    assert ana.state.status == status


PAWN_STEPS = [f"{file}{white} {file}{black}" for white, black in ("36", "45") for file in "abcdefgh"]


@pytest.mark.parametrize("offer", ["draw", "takeback"])
@pytest.mark.parametrize("way", ["declined", "moved past"])
async def test_an_offer_that_is_passed_over_can_be_made_again_ten_moves_later(hall, offer, way):
    ana, ben = await hall.pair()
    offered = []
    for number, (white, black) in enumerate(map(str.split, PAWN_STEPS[:12]), 1):
        await play(ana, ana, f"{white} {offer}")
        if "offer" in ben.state.view:
            offered.append(number)
            if way == "declined":
                await ben.says("decline")
        await ben.says(black)
    assert offered == [1, 11]


async def test_a_rationed_offer_says_when_and_holds_over_a_restart_but_not_over_a_rematch(hall):
    ana, ben = await hall.pair()
    await play(ana, ana, "e4 draw")
    await play(ben, ana, "e5 Nf3")
    await hall.crash()
    assert "after 9 more moves" in await ana.says("draw")
    assert "ana asks for a takeback" in await ana.says("takeback")
    await play(ben, ana, "draw draw")
    assert ana.state.view["outcome"]["reason"] == "agreement"
    await play(ana, ben, "rematch accept draw")
    assert ben.state.view["offer"]["kind"] == "draw"


async def test_moving_on_from_ones_own_request_for_a_takeback_counts_as_passing_it_over(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e5")
    await play(ana, ana, "takeback Nf3")
    assert "after 9 more moves" in await ana.says("takeback")


async def test_resigning_to_a_bare_king_is_a_draw_in_words_in_the_record_and_after_a_restart(hall):
    ana, ben = await hall.pair("chess 5+3 white from 8/8/4k3/8/8/3Q4/4K3/8 w - - 0 60")
    await play(ana, ben, "Kd2 Kf6 resign")
    assert ben.read.startswith("ana resigns.\n")
    assert "Game over: a draw by resignation, as Black has too little material to checkmate." in ben.read
    await hall.crash()
    view = (await ben.looks_at(ben.state.jid)).view
    assert (view["result"], view["outcome"]["scores"]) == ("1/2-1/2", [0.5, 0.5])
    record = (await ben.commands(f"export {ben.state.table}")).data["record"]
    assert '[Result "1/2-1/2"]' in record
    assert '[Termination "normal"]' in record
