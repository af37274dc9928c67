"""Refereeing PGN, as programs write it and as people do."""

import io

import pytest

from games.chess.scoresheet import DEEPEST_VARIATION, LONGEST_GAME
from tests.games.chess.boards import CHESS, after

MATE = '[Event "Club night"]\n[White "Ana"]\n[Black "Bo"]\n[Result "0-1"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'
CASTLED = "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O"


def referee(text):
    return [verdict.data for verdict in CHESS.referee(io.StringIO(text))]


def test_a_verdict_gives_the_result_the_position_and_the_length():
    (verdict,) = CHESS.referee(io.StringIO(MATE))
    assert verdict.text == "Game 1, Ana - Bo: 0-1 by checkmate after 4 plies."
    assert verdict.data == {"game": 1, "result": "0-1", "fen": after("f3 e5 g4 Qh4").view(0)["fen"], "plies": 4}


def test_the_result_comes_from_the_moves_alone():
    (verdict,) = CHESS.referee(io.StringIO('[Result "1-0"]\n1. e4 1-0'))
    assert verdict.data["result"] == "*"
    assert verdict.text == "Game 1: not over on the board after 1 ply; recorded as 1-0."


@pytest.mark.parametrize(
    "text",
    [
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0 1-0",
        "1 e4 e5 2 Nf3 Nc6 3 Bc4 Bc5 4 0–0 ½–½",
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1",
        "1. e2-e4, e7-e5, 2. ♘f3 2… ♞c6 3. Bc4 3. ... Bc5 4. O-O",
        "1. e4! $1 e5?! 2. Nf3$14 +- Nc6 = 3. Bc4± Bc5+/- 4. O-O -+ * {a last word}",
        "1. e4 (1. d4 d5 (1... Nf6 {a ) here} 2. --) 1-0) 1... e5 Nf3 Nc6 Bc4 Bc5 O-O",
        '% skipped\n{one\n\n1. d4\n[Event "quoted"]\n} e4 e5 ; d4 {\nNf3 Nc6\n\nBc4 Bc5 O-O\n\x1a',
        f'\ufeff[Event "a"] [White "a \\"b\\" ]"]\n\n[Variant "Standard"]\n{CASTLED}',
    ],
)
def test_every_way_of_writing_a_game_gives_the_same_verdict(text):
    assert referee(text) == [{"game": 1, "result": "*", "fen": after(CASTLED).view(0)["fen"], "plies": 7}]


@pytest.mark.parametrize(
    ("text", "plies"),
    [
        ("1. e4 1-0 1. d4 d5 0-1", [1, 2]),
        ("1. e4\n\n1. d4 d5", [1, 2]),
        ("1. e4\n\n1... e5", [2]),
        ('[Event "a"]\n1. e4\n[Event "b"]\n1. d4 d5', [1, 2]),
        ('[Event "a"]\n\n[Event "b"]\n\n1. d4 d5', [0, 2]),
        ("{nothing but a comment}\n", []),
    ],
)
def test_games_are_told_apart_without_tags_or_results(text, plies):
    assert [data["plies"] for data in referee(text)] == plies


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("1. e4 e5 2. Ke3 Nc6 *", "move 2. Ke3: your king on e1 cannot go to e3"),
        ("1. e4 f5 2. Qh5 a6 *", "move 2... a6: that leaves your king in check"),
        ("1. Nf3 a6 2. d4 a5 3. Nd2 *", "move 3. Nd2: more than one legal move fits"),
        ("1. e4 -- 2. d4 *", "move 1... --: that is not a chess move"),
        ("1. \ufffdf3 *", "move 1. \ufffdf3: that is not a chess move"),
        ("1. Sf3 *", "move 1. Sf3: that is not a chess move"),
        ("Nf3 Nf6 Ng1 Ng8 " * 2 + "claim", "move 5. claim: that is not a chess move"),
        ("1. f3 e5 2. g4 Qh4 3. a3", "move 3. a3: the game has ended by checkmate"),
        ("1. e4 } e5", "move 1... }: that is not a chess move"),
        ("1. e4 {oops\n2. d4 *", 'line 1: the comment has no closing "}"'),
        ("1. e4\n(1. d4 *", 'line 2: the variation has no closing ")"'),
        ("1. e4 ) e5 *", 'line 1: ")" closes no variation'),
        ("[Event Club]\n1. e4 *", 'line 1: a tag must read [Name "value"]'),
        ('[Variant "Duck"]\n1. e4 *', 'the variant "Duck" is not one that is played here'),
        ('[FEN "8/8/8/8/8/8/8/K7 w"]\n*', "the FEN is not a legal position: a king is missing"),
        ("e4 " + "(" * 101 + ")" * 101, "line 1: variations are nested past the limit of 100"),
    ],
)
def test_a_fault_is_named_and_the_other_games_go_on(text, error):
    bad, good = referee(f"{text}\n\n{MATE}")
    assert (bad["game"], bad["error"]) == (1, error)
    assert (good["game"], good["result"], good.get("error")) == (2, "0-1", None)


def test_variations_may_nest_up_to_the_limit():
    (data,) = referee("e4 " + "(d4 " * DEEPEST_VARIATION + ")" * DEEPEST_VARIATION + " e5")
    assert (data["plies"], data.get("error")) == (2, None)


@pytest.mark.parametrize("filler", ["x", "many short lines\n"])
def test_a_game_past_the_size_limit_is_refused_before_it_is_read_whole(filler):
    file = io.StringIO("1. e4 {" + filler * (5 * LONGEST_GAME // len(filler)) + "} *\n\n" + MATE)
    verdicts = CHESS.referee(file)
    assert "over the limit of 1,000,000 characters" in next(verdicts).data["error"]
    assert file.tell() < 2 * LONGEST_GAME
    assert [verdict.data["result"] for verdict in verdicts] == ["0-1"]


def test_a_verdict_comes_before_the_next_game_is_read():
    file = io.StringIO(MATE * 3)
    next(CHESS.referee(file))
    assert file.tell() <= len(MATE)


def test_a_game_stops_at_an_automatic_draw_and_says_what_was_left():
    (data,) = referee("Nf3 Nf6 Ng1 Ng8 " * 4 + "e4 e5 1-0")
    assert (data["result"], data["plies"], data["unplayed"], data.get("error")) == ("1/2-1/2", 16, 2, None)


@pytest.mark.parametrize("variant", ['[Variant "Chess960"]', '[Variant "chess 960"]', '[Variant "Fischerandom"]', ""])
def test_chess960_is_known_by_its_tag_or_its_array(variant):
    (data,) = referee(f'{variant}[FEN "bqnbnrkr/pppppppp/8/8/8/8/PPPPPPPP/BQNBNRKR w HFhf - 0 1"] f4 a6 Rf3 a5 O-O')
    assert (data["plies"], data["fen"].split()[0].split("/")[-1]) == (5, "BQNBNRK1")


@pytest.mark.parametrize(
    ("fen", "kept"),
    [
        ("r3r1k1/4p3/8/8/8/8/8/R3K2R w KQkq -", "KQ -"),
        ("r3k3/8/8/8/8/8/8/4K2R w KQkq -", "Kq -"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq e6", "KQkq -"),
    ],
)
def test_a_right_that_the_pieces_rule_out_is_dropped_and_the_others_are_kept(fen, kept):
    untouched, castled = referee(f'[FEN "{fen} 0 1"] *\n[FEN "{fen} 0 1"] 1. O-O *')
    assert untouched["fen"] == f"{fen.split()[0]} w {kept} 0 1"
    assert (castled["plies"], castled.get("error")) == (1, None)


def test_a_stale_right_does_not_let_a_king_castle():
    (data,) = referee('[FEN "4k3/8/8/8/8/8/8/4K1R1 w K - 0 1"] 1. O-O *')
    assert (data["plies"], data["error"].startswith("move 1. O-O: ")) == (0, True)


@pytest.mark.parametrize(
    ("tags", "white"),
    [
        ('[White "Club\\"]\n[Black "Bo"]', "Club\\"),
        ('[White "Club\\"] [Black "Bo"]', "Club\\"),
        ('[White "C:\\club\\"]\n[Black "Bo"]', "C:\\club\\"),
        ('[White "Club\\\\"]\n[Black "Bo"]', "Club\\"),
        ('[White "[\\"A\\"] team"]\n[Black "Bo"]', '["A"] team'),
    ],
)
def test_a_backslash_may_end_a_tag_and_still_escapes_a_quote_inside_one(tags, white):
    (verdict,) = CHESS.referee(io.StringIO(f"{tags}\n\n1. f3 e5 2. g4 Qh4# 0-1"))
    assert verdict.text == f"Game 1, {white} - Bo: 0-1 by checkmate after 4 plies."


def test_a_promotion_in_brackets_is_no_variation():
    (data,) = referee('[FEN "7k/P7/6K1/8/8/8/8/8 w - - 0 1"] 1. a8(Q)#')
    assert data["result"] == "1-0"
