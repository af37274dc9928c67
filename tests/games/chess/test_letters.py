"""Moves are typed and shown in the reader's piece letters. A letter with two meanings is never guessed at."""

from random import Random

import chess
import pytest

from games.chess import Chess, letters
from games.chess.position import ChessPosition
from tablehall import Refusal
from tablehall._text import read_text, write_text
from tests.games.chess.boards import after
from tests.typed_languages import FRENCH, GERMAN, SPANISH, SmallCatalogue

CHESS = Chess()
PROMOTING = "7k/4P3/8/8/8/8/8/K7 w - - 0 1"
KING_AND_ROOK = "7k/8/8/8/8/8/R7/4K3 w - - 0 1"
KNIGHT_AND_PAWN = "7k/8/8/8/3p4/2P2N2/8/K7 w - - 0 1"
DUTCH = SmallCatalogue("K D T L P O")


def read(language, words, fen=chess.STARTING_FEN, typed=True):
    english = CHESS.in_english(words, language, typed=typed, in_room=False)
    return ChessPosition(chess.Board(fen)).read(0, english, typed=typed)


def outcome(position, words):
    """The move that is played, or else the question that is asked."""
    try:
        return position.read(0, words, typed=True), ""
    except Refusal as refusal:
        return None, refusal.text if refusal.condition == "ambiguous" else ""


@pytest.mark.parametrize(
    ("language", "words", "fen", "action"),
    [
        *((GERMAN, words, chess.STARTING_FEN, "g1f3") for words in ("Sf3", "sf3", "SF3", "1. Sg1-f3!", "Nf3", "g1f3")),
        *((SPANISH, words, chess.STARTING_FEN, "g1f3") for words in ("¡Cf3!", "«Cf3»", "Caballo a f3", "knight to f3")),
        *((GERMAN, words, PROMOTING, "e7e8q") for words in ("e8D", "e8=D", "E8d", "e7-e8D+", "Be8D", "e8Q")),
        (FRENCH, "e8=R", PROMOTING, "e7e8r"),
        (FRENCH, "e8F", PROMOTING, "e7e8b"),
        (GERMAN, "Bauer nach e8 Dame", PROMOTING, "e7e8q"),
        (FRENCH, "Bxa8=F", "r6k/1P6/8/8/8/8/8/1K6 w - - 0 1", "b7a8b"),
        (GERMAN, "e8B", PROMOTING, "e7e8b"),
        (FRENCH, "Rd1", KING_AND_ROOK, "e1d1"),
        (FRENCH, "Ra8", KING_AND_ROOK, "a2a8"),
        (FRENCH, "Te2", KING_AND_ROOK, "a2e2"),
        (FRENCH, "Ke2", KING_AND_ROOK, "e1e2"),
        (FRENCH, "Cxd4", "7k/8/8/8/3p4/2P5/8/K7 w - - 0 1", "c3d4"),
        (FRENCH, "cxd4", "7k/8/8/8/3p4/5N2/8/K7 w - - 0 1", "f3d4"),
        (GERMAN, "D2d4", chess.STARTING_FEN, "d2d4"),
        (GERMAN, "B4", chess.STARTING_FEN, "b2b4"),
        (GERMAN, "Be4", chess.STARTING_FEN, "e2e4"),
        (GERMAN, "Springer schlagt Bauern auf d4", KNIGHT_AND_PAWN, "f3d4"),
        (FRENCH, "cavalier prend pion en d4", KNIGHT_AND_PAWN, "f3d4"),
        (GERMAN, "kurze Rochade", "7k/8/8/8/8/8/8/R3K2R w KQ - 0 1", "e1g1"),
    ],
)
def test_a_move_is_read_in_the_players_letters_and_in_english(language, words, fen, action):
    assert read(language, words, fen) == action


@pytest.mark.parametrize(
    ("language", "words", "fen", "offered"),
    [
        (FRENCH, "Re2", KING_AND_ROOK, {"e1e2", "a2e2"}),
        (SPANISH, "re2", KING_AND_ROOK, {"e1e2", "a2e2"}),
        (FRENCH, "Rd2", "3r3k/8/8/8/8/8/R7/4K3 w - - 0 1", {"a2d2"}),  # The king would be in check.
        (FRENCH, "Re2", "7k/8/8/b7/8/8/3R4/4K3 w - - 0 1", {"e1e2"}),  # The rook is pinned.
        (FRENCH, "Rg1", "k7/8/8/8/8/8/8/4K2R w K - 0 1", {"e1g1", "h1g1"}),
        (FRENCH, "Cxd4", KNIGHT_AND_PAWN, {"c3d4", "f3d4"}),
        (FRENCH, "cxd4", KNIGHT_AND_PAWN, {"c3d4", "f3d4"}),
        (GERMAN, "Dxe4", "7k/8/8/8/4p3/3P4/4Q3/K7 w - - 0 1", {"d3e4", "e2e4"}),
        (SPANISH, "Axb4", "7k/8/8/8/1p6/P7/3B4/K7 w - - 0 1", {"a3b4", "d2b4"}),
        (GERMAN, "Bc4", "7k/8/8/8/8/8/2P5/K4B2 w - - 0 1", {"c2c4", "f1c4"}),
        (DUTCH, "Pf3", chess.STARTING_FEN, {"f2f3", "g1f3"}),
    ],
)
def test_a_letter_that_could_mean_two_moves_is_asked_about(language, words, fen, offered):
    with pytest.raises(Refusal) as refused:
        read(language, words, fen)
    assert refused.value.condition == "ambiguous"
    assert {move.uci() for move in chess.Board(fen).legal_moves if move.uci() in refused.value.text} == offered
    assert all(read(language, move, fen) == move for move in offered)


def test_in_the_browser_capitals_tell_a_piece_from_a_file():
    assert [read(FRENCH, words, KNIGHT_AND_PAWN, typed=False) for words in ("Cxd4", "cxd4")] == ["f3d4", "c3d4"]


def test_a_refusal_is_about_the_players_own_piece_and_suggests_moves_in_their_letters():
    with pytest.raises(Refusal) as refused:
        read(FRENCH, "Rh5", KING_AND_ROOK)
    assert refused.value.text.in_language(FRENCH) == (
        "Your king on e1 cannot go to h5. You could play Rd1, Rd2, Re2, Rf1 or Rf2."
    )


@pytest.mark.parametrize("language", [GERMAN, FRENCH, SPANISH], ids=["de", "fr", "es"])
def test_no_move_as_shown_or_in_english_is_ever_read_as_another(language):
    random, board, asked, tried = Random(1), chess.Board(), 0, 0
    while not board.is_game_over() and board.ply() < 240:
        position, moves = ChessPosition(board.copy(stack=False)), list(board.legal_moves)
        for move in random.sample(moves, min(len(moves), 4)):
            shown = letters.shown(board.san(move)).in_language(language)
            for words in (shown, shown.capitalize(), board.san(move), move.uci().capitalize()):
                done, offered = outcome(position, CHESS.in_english(words, language, typed=True, in_room=False))
                assert move.uci() in (done or offered), (board.fen(), words)
                asked, tried = asked + (done is None), tried + 1
        board.push(random.choice(moves))
    assert asked < tried / 20


def test_the_last_move_and_the_board_are_shown_in_the_readers_letters_also_from_another_arbiter():
    position = after("Nf3 b5")
    board = read_text(write_text(CHESS.text(position.view(0), 0, ["ana", "ben"], "letters")))
    rows = board.in_language(GERMAN).splitlines()
    assert [rows[0], *rows[-3:]] == [
        "`8 t s l d k l s t`",
        "`2 B B B B B B B B`",
        "`1 T S L D K L · T`",
        "`+ a b c d e f g h`",
    ]
    assert after("Nf3").news(["ana", "ben"])[0].in_language(FRENCH) == "ana played 1. Cf3"


def test_a_catalogue_with_too_few_letters_leaves_them_english():
    faulty = SmallCatalogue("K D T")
    assert letters.shown("Qd4").in_language(faulty) == "Qd4"
    assert CHESS.in_english("Dd4", faulty, typed=True, in_room=False) == "Dd4"


@pytest.mark.parametrize("words", ["e4|d4", "♔e2|♖e3", "♔e2|", "♔e2|O-O"])
def test_other_words_with_a_bar_are_no_move(words):
    assert not CHESS.understands(words)
