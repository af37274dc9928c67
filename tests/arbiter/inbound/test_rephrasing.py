"""Phrases are put into the manual's words. They never shadow a game, and in a room nearly all are talk."""

import pytest

from components.runtime.xmpp import room_notes
from games.chess import Chess
from tablehall import Refusal
from tests.arbiter.card_room import first_button
from tests.arbiter.club import read_phrasings, score
from tests.arbiter.stage import play

# In the form of `phrasings.txt`, but written with the phrasebook in view, so every line must hold.
CASES = """
idle | hey, could we play a quick rated blitz game with @Ben? | challenge ben@example.org chess 5+3 rated
idle | play ben at hold'em | challenge ben@example.org poker
idle | 960 against eli, please | challenge eli@example.net chess 960
idle | challenge ben 5 min + 3 sec as white | challenge ben@example.org chess 5+3 white
idle | challenge Ben to a game of chess, 3 days per move, I take white | challenge ben@example.org chess 3 days white
idle | could I get a daily game with ben | challenge ben@example.org chess 1 day
idle | start a correspondence game against ben, I take white | challenge ben@example.org chess 3 days white
idle | have fun with ben | nothing
idle | start a sit and go for 3 players | open poker sng 3 seats
idle | set up a poker table for 4 | open poker 4 seats
idle | open a cash game 5/10 | open poker 5/10
idle | join the sit and go | tables
idle | any poker going? | tables
idle | join the club | nothing
idle | who is playing right now? | tables
idle | who have I blocked | blocked
idle | is ben online? | who
chess-turn | Nc3, your move | Nc3
chess-turn | sorry I meant Nc3 | nothing
chess-turn | resign the daily game | nothing
chess-turn | resign the other game | nothing
two-games | Nc3 in the daily game | eli Nc3
two-games | I play Nc3 in my correspondence game | eli Nc3
two-games | Nc3 in the blitz game | ben Nc3
two-games | Nc3 in the chess game | nothing
two-games | resign the daily game | resign against eli
two-games | resign the daily game? | nothing
two-games | offer a draw in the other game | draw against eli
two-games | switch to the other game | board eli
poker-facing | I fold this one | fold
poker-facing | how big is the pot? | board
poker-facing | leave the cash game | stand
poker-facing | cash me out please | stand
idle | be quiet | style quiet
chess-turn | time | board
poker-facing | raise thirty | raise 30
poker-facing | raise to twenty five | raise 25
poker-free | bet ninety-nine chips | bet 99
poker-free | bet twenty hundred | nothing
idle | a ten-minute game | seek chess 10+0
idle | rapid chess rated | seek chess 10+5 rated
idle | 2 days per move | seek chess 2 days
idle | anyone up for poker? | seek poker
idle | play poker with someone | seek poker
idle | play chess vs the bot level 3 | play chess level 3
idle | play omaha | play poker omaha
idle | /play chess | play chess
idle | create a private chess table | open chess private
idle | watch cara and dev | watch {theirs}
idle | join {theirs} | watch {theirs}
idle | watch {site}/games/{theirs}/1 | watch {theirs}
idle | blitz leaderboard | top blitz
idle | who is eli | rating eli@example.net
idle | profile ben | rating ben@example.org
idle | bens games | history ben@example.org
idle | how do I resign? | help resign
idle | play fast | nothing
idle | play nice | nothing
idle | I lost at chess against ben | nothing
idle | white | nothing
idle | ok, in 10 minutes | nothing
idle | one minute | nothing
idle | ben, want to play chess? | challenge ben@example.org chess
idle | show me cara's game | watch {theirs}
idle | chess | nothing
idle | please stop | nothing
idle | challenge accepted | nothing
seeking | stop searching | cancel
seeking | cancel my challenge | nothing
challenged | let's play chess | accept
challenged | join ben | accept
challenged | "accept" | accept
challenged | 👍🏽 | accept
challenged | yeah, no | decline
challenged | let's play poker | nothing
challenged | 5 minutes | nothing
challenged | accept draw | nothing
challenged | no problem | nothing
challenged | oh no | nothing
challenged | ok? | nothing
seek-waits | join ben | accept {seek}
table-waits | {site}/tables/{table} | sit {table}
chess-turn | ok, I'll castle :) | O-O
chess-turn | Nc3 please | Nc3
chess-turn | I want to resign | resign
chess-turn | resign? | nothing
chess-turn | can I resign | nothing
chess-turn | please resign | nothing
chess-turn | I think I'll resign | nothing
chess-turn | you win | nothing
chess-turn | hmm Nc3 | nothing
chess-turn | 10 minutes | nothing
chess-turn | ben quit | nothing
chess-turn | ben resigns | nothing
chess-turn | ben resign the game | nothing
chess-turn | again | nothing
draw-offered | Draw? | nothing
poker-free | ben sitting out | nothing
poker-free | stand up, ben | nothing
draw-offered | no draw | decline
draw-offered | accept takeback | nothing
two-games | eli, I resign | resign against eli
two-games | ok I offer a draw against eli, thanks | draw against eli
two-games | I resign against cara | nothing
poker-facing | ok call | call
poker-facing | call? | nothing
poker-facing | hmm, all in | nothing
poker-free | let me check | nothing
lobby-room | play chess with cara | challenge cara@example.org chess
lobby-room | challenge accepted | nothing
lobby-room | I accept | nothing
lobby-room | play with fire | nothing
lobby-room | join us | nothing
lobby-room | seek and destroy | nothing
lobby-room | {theirs} | nothing
lobby-room | blitz | nothing
chess-room | I resign. | resign
chess-room | accept draw | accept
chess-room | resign please | nothing
chess-room | I resign? | nothing
chess-room | I play d3 | nothing
"""


async def test_each_kind_of_phrase_does_what_it_means_and_its_neighbours_do_nothing(hall, monkeypatch):
    first_button(monkeypatch, -1)
    assert await score(hall, read_phrasings(CASES)) == ([], [])


@pytest.mark.parametrize("words", ["yes", "n", "undo", "I resign", "accept draw", "blitz"])
async def test_a_games_own_action_comes_before_any_phrase_and_any_answer(hall, monkeypatch, words):
    ana, ben = await hall.pair()
    await ben.says("draw")
    await hall.person("cem@far.example")
    assert "Do you mean" in await ana.says("block cem")
    monkeypatch.setattr(Chess, "understands", lambda _, typed: typed == words)
    assert "Type a move" in await ana.says(words)
    assert (ana.state.status, hall.hall.profiles[ana.bare].preferences.blocked) == ("playing", [])


@pytest.mark.parametrize("words", ["yes", "I resign", "resign please"])
async def test_an_iq_to_a_table_is_never_a_phrase(hall, words):
    ana, ben = await hall.pair()
    await ben.says("draw")
    with pytest.raises(Refusal):
        await ana.acts(words)
    assert ana.state.status == "playing"


async def test_an_iq_to_the_hall_takes_yes(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ben.says("challenge ana")
    await ana.commands("yes")
    assert ben.state.status == "playing"


async def test_a_phrase_reaches_a_table_wherever_it_is(any_hall):
    ana, ben, cem = [await any_hall.person(name) for name in ("ana", "ben", "cem")]
    await ana.says("open chess white")
    await ben.says(f"xmpp:{ana.state.room}?join")
    await play(ana, ben, "e4 e5")
    assert ana.state.room in await cem.says(ana.state.table)
    await ana.says("I play Nf3")
    await ben.says("ok, I resign", ben.state.jid)
    assert (ana.state.view["last"], ana.state.status) == ("g1f3", "finished")


async def test_the_dashes_of_a_fen_are_not_punctuation(hall):
    ana = await hall.person("ana")
    assert "a king is missing" in await ana.says("open chess from 8/8/8/8/8/8/4P3/4K3 w - - 0 1")
    await ana.says("please open chess from 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1, thanks")
    assert ana.state.view["fen"] == "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"


async def test_a_pasted_id_buys_no_seat_in_a_running_game_and_join_does(hall):
    ana, ben, cem = [await hall.person(name) for name in ("ana", "ben", "cem")]
    await ana.says("open poker")
    await ben.says(ana.state.table)
    await cem.says(ana.state.table)
    assert (ben.state.seat, cem.states) == (1, [])
    await cem.says(f"join {ana.state.table}")
    assert hall.hall.tables.open_of(cem.bare)


async def test_with_two_challenges_yes_asks_about_the_last_and_then_takes_it(hall):
    ana, ben, cem = [await hall.person(name) for name in ("ana", "ben", "cem")]
    for sender in (ben, cem):
        await sender.says("challenge ana")
    assert f"Do you accept chess 10+5 with {cem.bare}?" in await ana.says("yes")
    await ana.says("yes")
    assert (ben.states, cem.state.status) == ([], "playing")


async def test_a_late_accept_draw_does_not_draw_another_game(hall):
    ben, ana = await hall.pair("chess 3 days white", ("ben", "ana"))
    cem, _ = await hall.pair(names=("cem", "ana"))
    await ben.says("draw")
    await cem.says("resign")
    assert "Do you accept a draw with ben" in await ana.says("I accept the draw")
    assert ben.state.status == "playing"


async def test_i_resign_is_talk_in_a_room_where_the_speaker_does_not_play(hall):
    ana, _ = await hall.pair()
    cem, _ = await hall.pair(names=("cem", "dan"))
    for room in ("lobby", cem.state.table):
        await ana.says_in(room, "I resign")
    assert [talk.text for talk in hall.notes(room_notes.Talk)] == ["I resign"] * 2
    assert ana.state.status == "playing"


async def test_talk_that_starts_with_a_tables_id_is_passed_on_whole(hall):
    ana, _ = await hall.pair()
    await ana.says_in("lobby", words := f"{ana.state.table} is my table")
    assert [talk.text for talk in hall.notes(room_notes.Talk)] == [words]
