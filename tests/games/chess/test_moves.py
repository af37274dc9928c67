"""Reading moves as people, phones and programs write them."""

from random import Random

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehall import Refusal
from tests.games.chess.boards import CHESS, START, after

CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTES = "k2r4/4P3/8/8/8/8/8/K7 w - - 0 1"
PAWN_OR_BISHOP = "k7/8/8/8/2p5/1P6/8/K4B2 w - - 0 1"
ONLY_PAWN = "k7/8/8/8/2p5/1P6/8/K7 w - - 0 1"
ONLY_BISHOP = "k7/8/8/8/2p5/8/8/K4B2 w - - 0 1"


def read(fen, words, typed=True):
    return after(fen=fen).read(0, words, typed=typed)


def refusal(fen, words, typed=True):
    with pytest.raises(Refusal) as caught:
        read(fen, words, typed)
    return caught.value.condition, caught.value.text


@pytest.mark.parametrize(
    ("fen", "action", "spellings"),
    [
        (START, "e2e4", ["e4", "E4", "E2e4", "e4.", "1. e4", "1.e4", "e2-e4", "e2 e4", " e4\n", "Pe4", "♟\ufe0ee4"]),
        (START, "g1f3", ["Nf3", "nf3", "NF3", "Nf3!?", "♘f3", "Ng1-f3", "Ngf3", "G1f3", "1.\xa0Nf3"]),
        (START, "b2b4", ["b4", "B4", "B2b4"]),
        (START, "g1f3", ["Knight to f3.", "knight F3", "Knight from g1 to f3"]),
        (CASTLES, "e1c1", ["Castle queenside", "castles long", "Castle queen side."]),
        (START, "g1f3", ["g1 to f3", "from g1 to f3", "knight moves to f3", "g knight to f3", "knight g to f3"]),
        (START, "e2e4", ["pawn to e4", "e pawn to e4", "e-pawn e4", "e2 to e4"]),
        (CASTLES, "e1c1", ["long castle", "Queenside castling", "castle on the queen’s side", "castle queens side"]),
        (CASTLES, "e1g1", ["short castle", "castle king-side", "kingside castles, check"]),
        (PAWN_OR_BISHOP, "b3c4", ["pawn takes c4", "Pawn takes pawn on c4", "b takes c4", "pawn takes pawn", "b x c4"]),
        (PAWN_OR_BISHOP, "f1c4", ["bishop takes pawn", "Bishop captures the pawn", "bishop x c4", "f1 takes c4"]),
        ("k7/8/8/3pP3/8/8/8/K7 w - d6 0 2", "e5d6", ["pawn takes pawn en passant", "e takes d6"]),
        (PROMOTES, "e7d8n", ["pawn takes rook, promoting to a knight", "e takes d8 knight"]),
        (CASTLES, "e1g1", ["O-O", "O-o", "0-0", "O–O", "o—o.", "e1g1", "E1g1", "e1h1", "E1h1"]),
        (CASTLES, "e1c1", ["O-O-O", "0-0-0+", "O–o–o", "1. 0-0-0", "e1a1"]),
        (PROMOTES, "e7e8q", ["e8Q", "e8=Q", "E8q", "e8(Q)", "e7e8Q", "e7e8q"]),
        (PROMOTES, "e7d8b", ["exd8=B", "ed8b", "e×d8B"]),
        ("k7/8/8/3pP3/8/8/8/K7 w - d6 0 2", "e5d6", ["exd6", "exd6 e.p.", "Exd6ep"]),
        (ONLY_PAWN, "b3c4", ["bxc4", "Bxc4"]),
        (ONLY_BISHOP, "f1c4", ["bxc4", "Bxc4", "bc4"]),
        (PAWN_OR_BISHOP, "f1c4", ["f1c4", "F1c4", "♗xc4"]),
        ("1k6/8/8/3B4/8/3B4/8/K7 w - - 0 1", "d3c4", ["B3c4"]),
        ("k7/8/8/8/2p5/1P1B4/8/K7 w - - 0 1", "b3c4", ["b3c4", "B3c4"]),
    ],
)
def test_a_move_is_read_as_meant(fen, action, spellings):
    assert {words: read(fen, words) for words in spellings} == dict.fromkeys(spellings, action)
    assert all(map(CHESS.recognises, spellings))


@pytest.mark.parametrize("words", ["takes c4", "take on c4", "take the pawn", "capture the pawn on c4"])
def test_a_capture_that_names_no_mover_is_a_move_for_the_hall_and_talk_in_a_room(words):
    assert (read(ONLY_PAWN, words), CHESS.understands(words), CHESS.recognises(words)) == ("b3c4", True, False)


def test_a_bare_castle_is_a_move_for_the_hall_and_is_never_guessed():
    assert CHESS.understands("Castles")
    assert read("4k3/8/8/8/8/8/8/R3K2R w Q - 0 1", "Castles") == "e1c1"
    assert refusal(CASTLES, "castle") == ("ambiguous", "On which side? Type O-O or O-O-O.")
    assert refusal(START, "castle")[1].startswith("You cannot castle: a piece is in the way")


@pytest.mark.parametrize(
    ("fen", "words", "condition"),
    [
        (PAWN_OR_BISHOP, "takes c4", "ambiguous"),
        ("k7/8/8/2p1p3/3P4/8/8/K7 w - - 0 1", "pawn takes pawn", "ambiguous"),
        (PROMOTES, "pawn takes rook", "ambiguous"),
        (PAWN_OR_BISHOP, "bishop takes knight", "illegal"),
        (START, "take on e4", "illegal"),
    ],
)
def test_a_spoken_capture_is_played_only_if_it_is_the_one_capture_that_fits(fen, words, condition):
    assert refusal(fen, words)[0] == condition


@pytest.mark.parametrize("words", ["bxc4", "Bxc4"])
def test_a_person_is_asked_where_a_b_could_be_the_pawn_or_the_bishop(words):
    question = "More than one move fits. Type b3c4 for the pawn on b3 or f1c4 for the bishop on f1."
    assert refusal(PAWN_OR_BISHOP, words) == ("ambiguous", question)


def test_the_capitals_of_a_program_are_trusted():
    assert read(PAWN_OR_BISHOP, "bxc4", typed=False) == "b3c4"
    assert read(PAWN_OR_BISHOP, "Bxc4", typed=False) == "f1c4"
    assert refusal(ONLY_PAWN, "Bxc4", typed=False)[0] == "illegal"


def test_two_squares_with_a_capital_b_do_not_move_some_bishop_instead():
    assert refusal("k7/8/8/8/8/1p6/1P1B4/K7 w - - 0 1", "B2b4")[1].startswith("Your pawn on b2 cannot go to b4.")


@pytest.mark.parametrize("words", ["e8", "e7e8"])
def test_a_promotion_is_never_guessed(words):
    assert refusal(PROMOTES, words) == ("ambiguous", "Promote to which piece? Type e8=Q, e8=R, e8=B or e8=N.")


@pytest.mark.parametrize("words", ["--", "Z0", "0000", "@@@@", "flag", "", "Q@e4"])
def test_no_words_pass_the_turn_or_drop_a_flag(words):
    assert refusal(START, words, typed=False)[0] in ("unknown", "illegal")


@pytest.mark.parametrize(
    ("fen", "words", "text"),
    [
        (START, "e5", "Your pawn on e2 cannot go to e5. You could play e3 or e4."),
        (START, "Nd4", "No knight of yours can go to d4. You could play Na3, Nc3, Nf3 or Nh3."),
        (START, "pawn takes e4", "No pawn of yours can go to e4."),
        (START, "e7e5", "You have no piece on e7. Type another move"),
        (START, "e2e2", "Your pawn on e2 cannot go to e2."),
        (START, "bc4", "No bishop of yours can go to c4."),
        (START, "e4=Q", "Only a pawn that reaches the last rank is promoted."),
        (START, "O-O", "You cannot castle kingside: a piece is in the way"),
        (CASTLES, "Kg1", "Your king on e1 cannot go to g1."),
        (CASTLES.replace("KQ", "K"), "O-O-O", "You cannot castle queenside: your king or that rook has moved."),
        ("k3r3/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "You cannot castle kingside: you are in check."),
        ("k3r3/8/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", "That would put your king in check."),
        ("k7/8/8/8/8/8/6P1/r6K w - - 0 1", "g3", "That leaves your king in check. You could play Kh2."),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(fen, words, text):
    condition, said = refusal(fen, words)
    assert (condition, said[: len(text)]) == ("illegal", text)


@pytest.mark.parametrize("chess960", [False, True])
def test_standard_notation_always_names_its_move(chess960):
    random = Random(2)
    for _ in range(4):
        board = chess.Board.from_chess960_pos(random.randrange(960)) if chess960 else chess.Board()
        position = after(fen=board.fen(), chess960=chess960)
        while position.turn and board.ply() < 80:
            (seat,), moves = position.turn, list(board.legal_moves)
            for move in moves:
                assert position.read(seat, board.san(move)) == move.uci()
                assert position.read(seat, move.uci().capitalize(), typed=True) == move.uci()
            board.push(move := random.choice(moves))
            position.apply(seat, move.uci())


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(max_size=8) | st.from_regex(r"[KRBbPp]?[abe]?[17]?[x@]?[a-h][148][=]?[qkp]?", fullmatch=True))
def test_any_words_give_a_legal_move_or_a_refusal_and_change_nothing(words):
    for fen in (CASTLES, PROMOTES, PAWN_OR_BISHOP):
        position = after(fen=fen)
        view = position.view(0)
        try:
            action = position.read(0, words, typed=True)
        except Refusal:
            action = None
        assert action in (None, *CHESS.legal(view))
        assert position.view(0) == view
