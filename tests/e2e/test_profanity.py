"""Whole games typed into a real chat client, whose account is on another server than the hall's."""

import io
import re
import secrets

import chess.pgn
import pytest
from pokerkit import HandHistory

from games.poker.cards import write_cards
from tests.lab.person import FAR, PLAY
from tests.lab.profanity import profanity
from tests.lab.tables import passive, ply


@pytest.fixture
async def pat(lab):
    async with profanity(f"pat{secrets.token_hex(3)}@{FAR}", lab.servers[FAR].address) as pat:
        yield pat


async def challenges(pat, ana, game):
    await ana.commands("who")
    pat.types(f"/msg {PLAY} challenge {ana.bare} {game}")
    await ana.hears(pat.name, "accept")
    ana.says("accept")
    return await ana.sees(status="playing")


async def test_a_greeting_leads_to_a_board_in_two_messages(pat):
    pat.types(f"/msg {PLAY} Hi")
    await pat.reads("play chess")
    pat.types("Play chess")
    await pat.reads(r"`\+ [a-h ]{15}`")


async def test_a_game_of_chess_is_played_to_mate_on_a_board_that_lines_up(lab, pat, ana):
    table = await challenges(pat, ana, "chess 15+10 black")
    for number, (hers, his) in enumerate([("e4", "E5"), ("Nf3", "nc6."), ("Bc4", "Knight to d4"), ("Nxe5", "qg5")], 1):
        await turn(pat, ana, number, hers, his)
    for number, (hers, his) in enumerate([("Nxf7", "Qxg2!"), ("Rf1", "G2e4"), ("Be2", "♞f3")], 5):
        await turn(pat, ana, number, hers, his)

    last = (await pat.reads(rf"7\.\.\. Nf3#\n(.*){pat.name} won by checkmate"))[1]
    rows = re.findall(r"( *)`(.*)`", last.replace("\ufe0e", ""))
    assert len({indent for indent, _ in rows}) == 1
    assert [row for _, row in rows] == [
        "1 · · ♖ ♔ ♕ ♗ ♘ ♖",
        "2 ♙ · ♙ ♗ ♙ ♙ ♙ ♙",
        "3 · · ♞ · · · · ·",
        "4 · · · ♛ · · · ·",
        "5 · · · · · · · ·",
        "6 · · · · · · · ·",
        "7 ♟ ♟ ♘ · ♟ ♟ ♟ ♟",
        "8 ♜ ♞ ♝ ♚ · ♝ · ♜",
        "+ h g f e d c b a",
    ]
    game = chess.pgn.read_game(io.StringIO(await lab.get(f"/games/{table.table}.pgn")))
    assert (game.headers["Result"], game.end().ply()) == ("0-1", 14)


async def turn(pat, ana, number, hers, his):
    await ana.sees(lambda state: ply(state) == 2 * number - 2)
    ana.says(hers)
    await pat.reads(rf"played {number}\. {hers}.*Your turn")
    pat.types(his)


@pytest.mark.slow
async def test_hands_of_poker_are_played_in_chat_and_in_the_tables_room(lab, pat, ana):
    table = await challenges(pat, ana, "poker holdem 1/2")
    for hand, opening in enumerate(["", "Raise to 12.", "Fold"], 1):
        await ana.sees(lambda state, hand=hand: state.view["hand"] == hand)
        await pat.reads(rf"Hand {hand} .*You hold")
        while (state := ana.state).view["hand"] == hand and not state.view["awards"]:
            if state.my_turn:
                await ana.acts(passive(state))
            else:
                bets = state.view["bets"]
                pat.types(opening or ("Call" if max(bets) > min(bets) else "Check"))
                opening = ""
            await ana.sees(lambda later, state=state: later.seq > state.seq)
        if board := state.view["board"]:
            await pat.reads(re.escape(f"board {write_cards(board)}").replace("\ufe0f", "\ufe0f?"))

    await ana.sees(lambda state: state.view["hand"] == 4)
    await ana.joins(table.room)
    pat.types(f"/join {table.room}")
    await pat.reads("You have joined")
    if ana.state.my_turn:
        await ana.acts("call")
    pat.types("call me lucky")
    await ana.hears("call me lucky")
    pat.types("Fold")
    await ana.sees(lambda state: state.view["hand"] > 4 or state.view["awards"])
    await pat.reads(rf"call me lucky.*{pat.name} folds")

    hands = list(HandHistory.load_all(io.BytesIO((await lab.get(f"/games/{table.table}.phhs")).encode())))
    assert [sum(action.startswith("d db") for action in hand.actions) for hand in hands] == [3, 3, 0, 0]
    assert any(action.endswith("cbr 12") for action in hands[1].actions)


async def challenges_encrypted(pat, ana, game):
    await ana.commands("who")
    await pat.encrypts_to(PLAY)
    pat.types(f"challenge {ana.bare} {game}")
    await ana.hears(pat.name, "accept")
    ana.says("accept")
    return await ana.sees(status="playing")


async def test_a_game_of_chess_is_played_to_mate_under_omemo(pat, ana):
    await challenges_encrypted(pat, ana, "chess 15+10 black")
    await turn(pat, ana, 1, "f3", "e5")
    await turn(pat, ana, 2, "g4", "Qh4")
    await pat.reads(rf"2\.\.\. Qh4#\n.*{pat.name} won by checkmate")
    assert pat.marks(PLAY) == pat.marks("me") == {"~"}


async def test_a_hand_of_poker_is_played_to_the_showdown_under_omemo(lab, pat, ana):
    table = await challenges_encrypted(pat, ana, "poker holdem 1/2")
    await pat.reads("Hand 1 .*You hold")
    while (state := ana.state).view["hand"] == 1 and not state.view["awards"]:
        if state.my_turn:
            await ana.acts(passive(state))
        else:
            pat.types("Call" if max(state.view["bets"]) > min(state.view["bets"]) else "Check")
        await ana.sees(lambda later, state=state: later.seq > state.seq)
    await pat.reads(r"board .* wins ")
    assert pat.marks(PLAY) == pat.marks("me") == {"~"}
    [hand, *_] = HandHistory.load_all(io.BytesIO((await lab.get(f"/games/{table.table}.phhs")).encode()))
    assert sum(action.startswith("d db") for action in hand.actions) == 3
