"""The variants' rules, words and records, through the `Game` interface."""

import io
import re
from random import Random

import chess.pgn
import pytest
from PIL import Image

from games.chess import reasons, shortcuts
from games.chess.mover import Mover
from games.chess.options import read_format
from games.chess.position import result
from tablehall import Refusal, Step, load_agent, locales
from tablehall._arena.plan import make_plan
from tablehall._arena.roster import admit
from tablehall._conformance.playthrough import STYLES, Playthrough
from tests.games.chess.boards import CHESS, NAMES
from tests.pseudo_language import english_in, in_pseudo

WHITE, BLACK, DRAW = (1, 0), (0, 1), (0.5, 0.5)
POCKETS = "crazyhouse from 4k3/8/8/8/8/8/8/4K3[NNBPq] w - -"


def after(options, moves=""):
    position = CHESS.start(CHESS.configure(options.split()).options)
    for words in moves.split():
        position.apply(position.turn[0], position.read(position.turn[0], words, typed=True))
    return position


def refusal(attempt, *arguments):
    with pytest.raises(Refusal) as refused:
        attempt(*arguments)
    return refused.value.text


def read(position, code, words, typed=True):
    language = locales.language(code)
    english = CHESS.in_english(words, language, typed=typed, in_room=False) if language else words
    return position.read(position.turn[0], english, typed=typed)


def played(variant, agents, seed=0, most_plies=200):
    format, random = CHESS.configure([variant]), Random(seed)
    position, players, steps = CHESS.start(format.options), [load_agent("chess", one, random) for one in agents], []
    while not position.outcome:
        (seat,) = position.turn
        is_late = len(steps) == most_plies
        action = position.timeout(seat) if is_late else position.read(seat, players[seat].act(position.view(seat)))
        position.apply(seat, action)
        steps.append(Step(seat, action))
    return Playthrough(CHESS, format, list(NAMES), [0, 0], format.options, steps, [], position.outcome)


@pytest.mark.parametrize(
    ("options", "moves", "scores", "reason"),
    [
        ("crazyhouse from 6k1/5ppp/8/8/8/8/8/4K3[R]", "R@e8", WHITE, reasons.CHECKMATE),
        ("crazyhouse from 6k1/5ppp/8/8/8/8/8/4K3[Rn]", "R@e8 N@f8", None, None),
        ("antichess from 8/8/8/8/8/1p6/P7/8", "axb3", BLACK, reasons.NO_PIECES_LEFT),
        ("antichess from 8/8/8/8/p7/8/P7/8", "a3", BLACK, reasons.STALEMATE),
        ("antichess from 8/8/8/8/8/8/1n6/B6b", "Bxb2", DRAW, reasons.INSUFFICIENT_MATERIAL),
        ("antichess from 8/P7/8/8/8/8/8/6n1", "a8=K Nf3 Kb7", None, None),
        ("atomic", "Nf3 a6 Ne5 a5 Nxf7", WHITE, reasons.EXPLOSION),
        ("atomic from 7k/8/8/3p4/4P3/8/8/KR6", "exd5", DRAW, reasons.INSUFFICIENT_MATERIAL),
        ("horde from 4k3/8/8/8/8/8/r6P/8 b", "Rxh2", BLACK, reasons.HORDE_CAPTURED),
        ("horde from 4k3/8/8/8/p7/8/P7/8", "a3 Kd7", DRAW, reasons.STALEMATE),
        ("king-of-the-hill from 4k3/8/8/8/8/4K3/8/8", "Ke4", WHITE, reasons.KING_IN_THE_CENTRE),
        ("king-of-the-hill", "f3 e5 g4 Qh4", BLACK, reasons.CHECKMATE),
        ("racing-kings from 8/6K1/8/8/8/k7/8/8", "Kg8", WHITE, reasons.RACE_WON),
        ("racing-kings from 8/k5K1/8/8/8/8/8/8", "Kg8 Ka8", DRAW, reasons.RACE_TIED),
        ("racing-kings from 8/k5K1/8/8/8/8/8/8", "Kg8 Ka6", WHITE, reasons.RACE_WON),
        ("three-check", "e4 e5 Bc4 Nc6 Bxf7 Kxf7 Qh5 Ke7 Qxe5", WHITE, reasons.THREE_CHECKS),
        ("three-check from 4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0", "Ra8", WHITE, reasons.THREE_CHECKS),
        ("crazyhouse", "Nf3 Nf6 Ng1 Ng8 " * 2 + "claim", DRAW, reasons.THREEFOLD_REPETITION),
        ("atomic", "Nf3 Nf6 Ng1 Ng8 " * 4, DRAW, reasons.FIVEFOLD_REPETITION),
        ("atomic from 4k3/8/8/8/8/8/8/Q3K3 w - - 99 80", "Qa2 claim", DRAW, reasons.FIFTY_MOVES),
        ("crazyhouse from 4k3/8/8/8/8/8/8/Q3K3 w - - 149 80", "Qa2", None, None),
    ],
)
def test_each_variant_ends_by_its_own_rules(options, moves, scores, reason):
    outcome = after(options, moves).outcome
    assert (outcome and outcome.scores, outcome and outcome.reason) == (scores, reason)


def test_a_position_repeats_only_with_the_same_pockets_and_checks():
    checks = after("three-check from 4k3/8/8/8/8/8/8/R4K2", "Re1 Kd8 Ra1 Ke8 " * 2)
    assert "first time" in refusal(checks.read, 0, "claim")
    # Each side has twice taken a knight and dropped it again.
    swaps = after("crazyhouse from 1r2k3/8/8/8/8/8/8/1R2K3[Nn]", "N@b7 N@b2 Rxb2 Rxb7 Rb1 Rb8 " * 2)
    assert "claim" in CHESS.legal(swaps.view(0))


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ("crazyhouse from 4k3/8/8/8/8/8/Q7/4K3", BLACK),  # Black could capture the queen, and drop it.
        ("antichess from n7/8/8/8/8/8/8/7N", DRAW),
        ("antichess from n7/8/8/8/8/8/8/6N1", BLACK),
        ("atomic from 4k3/8/8/8/8/8/Q7/4K3", DRAW),
        ("atomic from 4kn2/8/8/8/8/8/Q7/4K3", BLACK),
        ("horde from 4k3/8/8/8/8/8/8/N7 b", DRAW),
        ("horde from 4k3/8/8/8/8/8/8/N7 w", BLACK),
        ("king-of-the-hill from 4k3/8/8/8/8/8/8/4K3", BLACK),
        ("racing-kings from 8/8/8/8/8/8/k5K1/8", BLACK),
        ("three-check from 4kn2/8/8/8/8/8/8/4K3", BLACK),
        ("three-check from 4k3/8/8/8/8/8/Q7/4K3", DRAW),
    ],
)
def test_a_flag_or_a_resignation_draws_only_if_the_opponent_could_never_win_this_variant(options, scores):
    position = after(options)
    (seat,) = position.turn
    assert (position.resignation(seat) is not None) == (scores == DRAW)
    position.apply(seat, position.timeout(seat))
    assert position.outcome.scores == scores


@pytest.mark.parametrize(
    ("options", "moves", "words", "why"),
    [
        ("", "", "N@f3", "only in crazyhouse"),
        ("from 7k/P7/8/8/8/8/8/K7", "", "a8=K", "Only in antichess"),
        (POCKETS, "", "Q@d4", "not in your pocket: queen"),
        (POCKETS, "", "N@e8", "empty square"),
        (POCKETS, "", "@a8", "first or last rank"),
        (POCKETS, "N@a1 Q@e4", "N@a3", "leaves your king in check"),
        (POCKETS, "", "Nf3", "type N@f3"),
        (POCKETS, "", "drop pawn", "On which square? Name it, as in @e4."),
        (POCKETS, "", "drop a rook", "not in your pocket: rook"),
        (POCKETS, "N@a1 Q@e2", "drop pawn", "leaves your king in check"),
        (POCKETS, "N@a1 Kd8", "knight on b3", "Type N@b3 or Nb3."),
        ("crazyhouse", "", "pawn on e4", "not in your pocket: pawn. You could play e4."),
        ("", "", "pawn on e4", "not a chess move"),
        (POCKETS, "", "claim", "third time"),
        ("antichess", "e4 d5", "Nf3", "must capture when you can. You could play exd5"),
        ("antichess", "", "O-O", "cannot castle in this variant"),
        ("atomic from 4k3/8/8/8/8/8/3p3R/2K5", "", "Rxd2", "explode your own king"),
        ("racing-kings", "", "Nc3", "no move may give check"),
    ],
)
def test_a_refusal_names_the_variants_rule(options, moves, words, why):
    assert why in refusal(after(options, moves).read, 0, words)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("atomic horde", "Choose one variant: atomic or horde."),
        ("atomic atomic horde", "Choose one variant: atomic or horde."),
        ("atomic 960", "leave out 960"),
        ("bughouse", "The variants are crazyhouse"),
        ("crazyhouse from 4k3/8/8/8/8/8/8/4K3[X] w", "pockets must read like"),
        ("crazyhouse from 4k3/8/8[Q] w", "expected 8 rows in position part."),
        ("crazyhouse from 4k3/8/8/8/8/8/8/4K3[QQQ] w", "more pieces"),
        ("three-check from 4k3/8/8/8/8/8/8/R3K3 w - - x+3 0 1", "checks that are left"),
        ("three-check from 4k3/8/8/8/8/8/8/R3K3 w - - 9+3 0 1", "rules do not allow"),
        ("koth from 4k3/8/8/8/4K3/8/8/8 b", "already over"),
    ],
)
def test_faulty_options_say_what_is_wrong(options, why):
    assert why in refusal(CHESS.configure, options.split())


@pytest.mark.parametrize(
    ("code", "action", "typings"),
    [
        ("en", "N@f3", ["N@f3", "n@F3", "♘@f3", "12. N @ f3+", "drop a knight on f3", "knight dropped on f3"]),
        ("en", "P@e4", ["@e4", "P@e4", "put pawn on e4"]),
        ("de", "N@f3", ["S@f3", "N@f3", "Springer auf f3 einsetzen"]),
        ("de", "B@e4", ["L@e4"]),
        ("fr", "B@e4", ["F@e4", "parachutage fou en e4"]),
        ("es", "N@f3", ["C@f3", "caballo entra en f3"]),
    ],
)
def test_a_drop_is_typed_in_notation_or_in_words(code, action, typings):
    assert {words: read(after(POCKETS), code, words) for words in typings} == dict.fromkeys(typings, action)


@pytest.mark.parametrize("code", ["de", "fr", "es"])
def test_a_drop_that_is_said_in_words_can_be_typed_back(code):
    said = after(POCKETS, "N@f6").news(NAMES, "words")[0].parameters["move"].in_language(locales.language(code))
    assert read(after(POCKETS), code, said) == "N@f6"


def test_b_is_a_programs_bishop_in_any_language_and_a_german_is_asked():
    assert read(after(POCKETS), "de", "B@e4", typed=False) == "B@e4"
    assert "More than one move fits" in refusal(read, after(POCKETS), "de", "B@e4")


@pytest.mark.parametrize(
    ("style", "white", "black"),
    [("pieces", "♗ ♘ ♘ ♙", "♛"), ("letters", "B N N P", "q"), ("words", "bishop, knight × 2, pawn", "queen")],
)
def test_pockets_and_checks_stand_under_the_board_in_every_style(style, white, black):
    pockets = CHESS.text(after(POCKETS).view(0), 0, NAMES, style)
    assert pockets.splitlines()[-2:] == [f"White's pocket: {white}", f"Black's pocket: {black}"]
    checks = CHESS.text(after("three-check", "e4 f6 Qh5").view(0), 0, NAMES, style)
    assert checks.splitlines()[-1] == "Checks given: White 1 of 3, Black 0 of 3."


def test_a_pocket_is_shown_in_the_readers_letters():
    text = CHESS.text(after(POCKETS).view(0), 0, NAMES, "letters").in_language(locales.language("de"))
    assert [line.partition(": ")[2] for line in text.splitlines()[-2:]] == ["L S S B", "d"]


def test_a_promoted_piece_is_drawn_as_any_other_and_is_captured_as_a_pawn():
    options = "crazyhouse from 4k2r/1P6/8/8/8/8/8/4K3"
    assert "`8 · Q · · k · · r`" in CHESS.text(after(options, "b8=Q").view(0), 0, NAMES, "letters")
    assert after(options, "b8=Q Ke7 Kd1 Rxb8").view(0)["pockets"] == ["", "P"]


@pytest.mark.parametrize(
    ("options", "moves", "remark"),
    [
        ("atomic", "Nf3 a6 Ne5 a5 Nxf7", "The explosion clears e8, f7, f8 and g8."),
        ("three-check", "e4 f6 Qh5", "That is check number 1 of 3."),
        ("racing-kings from 8/k5K1/8/8/8/8/8/8", "Kg8", "Black must reach the eighth rank now to draw."),
    ],
)
def test_the_news_tells_what_the_notation_does_not(options, moves, remark):
    assert after(options, moves).news(NAMES)[1:] == [remark]


@pytest.mark.parametrize(
    "starts",
    [
        [f"crazyhouse from 4k3/8/8/8/8/8/8/R3K3[{pocket}]" for pocket in ("", "P", "PP", "PPP", "N")],
        [f"three-check from 4k3/8/8/8/8/8/8/R3K3 w - - {left}+3 0 1" for left in (3, 2, 1)],
    ],
    ids=["pockets", "checks"],
)
def test_a_picture_has_a_players_pocket_or_checks_on_their_own_side(starts):
    def strips(options, seat):
        picture = Image.open(io.BytesIO(CHESS.picture(after(options).view(seat), seat, NAMES)))
        depth = (picture.height - picture.width) // 2
        return [picture.crop((0, top, picture.width, top + depth)).tobytes() for top in (0, picture.height - depth)]

    far, near = zip(*(strips(options, 0) for options in starts), strict=True)
    assert (len(set(far)), len(set(near))) == (1, len(starts))
    assert strips(starts[-1], 1) == [near[-1], far[-1]]


@pytest.mark.parametrize("variant", CHESS.variants)
def test_a_game_keeps_off_the_fast_path_is_translated_and_is_read_back_from_its_pgn(variant, monkeypatch):
    for owner, name in ((Mover, "__init__"), (shortcuts, "is_plain_move"), (shortcuts, "has_pawn_step")):
        monkeypatch.setattr(owner, name, None)
    game = played(variant, ["random", "random"], most_plies=60)
    *_, end = game.positions()
    fen, pgn = end.view(None)["fen"], CHESS.export(game.record())
    (verdict,) = CHESS.referee(io.StringIO(pgn))
    assert (verdict.data["fen"], verdict.data.get("error")) == (fen, None)
    theirs = chess.pgn.read_game(io.StringIO(pgn))
    assert (theirs.end().board().fen(), theirs.headers["Result"]) == (fen, result(game.outcome))
    assert ("FEN" in theirs.headers) == ("SetUp" in theirs.headers) == (variant in ("horde", "racing-kings"))
    for position in game.positions():
        view = position.view(0)
        for style in STYLES:
            for text in (*position.news(["", ""], style), CHESS.text(view, 0, NAMES, style), CHESS.prompt(view)):
                assert not [word for word in english_in(in_pseudo(text)) if len(word) > 3], text


@pytest.mark.parametrize(
    ("tags", "moves", "score"),
    [
        ('[Variant "Three-check"] [FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0"]', "1. Ra8# { [%clk 0:03:00] }", "1-0"),
        ('[Variant "Crazyhouse"] [FEN "7k/7p/5P1N/8/8/8/8/4K3/P w - - 0 1"]', "1. P@g7#", "1-0"),
        ('[Variant "King of the Hill"]', "1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Kd4#", "1-0"),
        ('[Variant "Racing Kings"] [FEN "8/k5K1/8/8/8/8/8/8 w - - 0 1"]', "1. Kg8 Ka8#", "1/2-1/2"),
        (f'[Variant "Antichess"] [FEN "{chess.STARTING_FEN}"]', "1. e3 b5 2. Bxb5", "*"),
        ('[Variant "Atomic"]', "1. Nf3 a6 2. Ne5 a5 3. Nxf7#", "1-0"),
        ('[Variant "Horde"]', "1. e5 d6 2. exd6", "*"),
    ],
)
def test_pgn_is_read_as_lichess_writes_it(tags, moves, score):
    (verdict,) = CHESS.referee(io.StringIO(f"{tags}\n\n{moves} {score}\n"))
    assert (verdict.data.get("error"), verdict.data["result"]) == (None, score)


@pytest.mark.parametrize(
    ("options", "move"),
    [
        ("crazyhouse from 6k1/5ppp/8/8/8/8/2q5/4K3[R]", "R@[a-e]8"),
        ("antichess from 8/8/8/2p5/8/8/8/1R6", "b1b4"),
        ("atomic from 3nk3/8/8/8/q7/8/8/R2R3K", "d1d8"),
        ("horde from 4k3/8/8/8/8/8/r6P/8 b", "a2h2"),
        ("king-of-the-hill from 4k3/8/8/8/8/2K5/1q6/8", "c3b2"),
        ("racing-kings from 8/5nK1/8/8/8/k7/8/8", "g7[fg]8"),
        ("three-check from 4k3/8/8/8/8/8/1p6/R3K3 w - - 1+3 0 1", "a1a8"),
    ],
)
@pytest.mark.parametrize("level", ["", "level 3"])
def test_the_house_plays_for_each_variants_own_goal(options, move, level):
    view = after(f"{level} {options}").view(None)
    assert re.fullmatch(move, load_agent("chess", "house", Random(0)).act(view))


@pytest.mark.slow
@pytest.mark.parametrize("variant", CHESS.variants)
def test_the_house_beats_random_moves(variant):
    assert played(variant, ["random", "house"]).outcome.scores == BLACK


def test_the_arena_refuses_a_variant_to_an_agent_that_plays_none(tmp_path):
    (file := tmp_path / "plain.py").write_text(
        "from games.chess.agents import Beginner\nclass Plain(Beginner):\n    plays_variants = False\n"
    )
    assert "plays no variants" in refusal(admit, make_plan("chess atomic", [f"{file}:Plain", "random"]))
    assert not admit(make_plan("chess", [f"{file}:Plain", "random"])).absent


@pytest.mark.parametrize(
    ("variant", "fen", "examples"),
    [
        ("atomic", chess.STARTING_FEN, "e4"),
        ("crazyhouse", "7k/8/8/8/8/8/4P3/4K3[R] w - - 0 1", "e4 or R@g8"),
    ],
)
def test_the_prompts_examples_are_familiar_and_give_no_check_away(variant, fen, examples):
    assert CHESS.prompt({"variant": variant, "fen": fen}) == f"Type a move, such as {examples}."


def test_a_drop_needs_no_verb_but_in_a_room():
    assert after(POCKETS).read(0, "pawn on e6") == "P@e6"
    assert [(CHESS.understands(one), CHESS.recognises(one)) for one in ("pawn on e6", "drop pawn")] == [
        (True, False)
    ] * 2


@pytest.mark.parametrize(("words", "once"), [("atomic atomic", "atomic"), ("koth king of the hill koth", "koth")])
def test_a_variant_may_be_named_more_than_once(words, once):
    assert read_format(words.split()) == read_format([once])
