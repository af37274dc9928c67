"""Plays moves on a board, and keeps its FEN up to date, faster than python-chess does.

`Board.push` and `Board.fen` together cost more than the rest of a stored move. Most moves only take one piece from one
square to another, and those are made here. The rest are left to python-chess.
"""

from functools import lru_cache
from operator import attrgetter

import chess

_EMPTY = ord("1")
_NAMES = {"p": "pawns", "n": "knights", "b": "bishops", "r": "rooks", "q": "queens", "k": "kings"}
_KINDS = {ord(case): kind for letter, kind in _NAMES.items() for case in (letter, letter.upper())}
_INDEX = [9 * (7 - chess.square_rank(square)) + chess.square_file(square) for square in chess.SQUARES]
"""For each square, its index in a FEN's piece placement that has one character for every square."""
_GAPS = [("1" * length, str(length)) for length in range(8, 1, -1)]
_CORNERS = {"K": chess.BB_H1, "Q": chess.BB_A1, "k": chess.BB_H8, "q": chess.BB_A8}
_bitboards = attrgetter(*_NAMES.values())


@lru_cache(4)  # Nearly every game starts from the same position.
def _lay_out(white: chess.Bitboard, *kinds: chess.Bitboard) -> bytes:
    """The piece placement with one character for every square. `kinds` are in the order of `_NAMES`."""
    layout = bytearray(b"/".join([b"11111111"] * 8))
    for letter, squares in zip(_NAMES, kinds, strict=True):
        for square in chess.scan_forward(squares):
            layout[_INDEX[square]] = ord(letter.upper() if white >> square & 1 else letter)
    return bytes(layout)


class Mover:
    """Makes all the moves on one board. The board keeps no history, so a long game takes no more memory."""

    def __init__(self, board: chess.Board) -> None:
        self._board = board
        self._layout = bytearray(_lay_out(board.occupied_co[chess.WHITE], *_bitboards(board)))
        self._read_castling()

    def play(self, move: chess.Move) -> None:
        """Plays a move, which must be legal."""
        board, layout, start, end = self._board, self._layout, move.from_square, move.to_square
        kind, taken = _KINDS[letter := layout[_INDEX[start]]], _KINDS.get(layout[_INDEX[end]])
        both = 1 << start | (target := 1 << end)
        if both & self._castling_squares or move.promotion or end == board.ep_square:
            before = board.occupied
            board.push(move)
            board.clear_stack()
            self._reload(both | before ^ board.occupied)
            return
        layout[_INDEX[start]], layout[_INDEX[end]] = _EMPTY, letter
        sides, white = board.occupied_co, board.turn
        if taken:
            setattr(board, taken, getattr(board, taken) ^ target)
            sides[not white] ^= target
        setattr(board, kind, getattr(board, kind) ^ both)
        sides[white] ^= both
        board.occupied = sides[white] | sides[not white]
        pawn = kind == "pawns"
        board.ep_square = (start + end) // 2 if pawn and abs(start - end) == 16 else None
        board.halfmove_clock = 0 if pawn or taken else board.halfmove_clock + 1
        board.fullmove_number += not white
        board.turn = not white

    def position(self) -> str:
        """The FEN's first four fields, which are equal exactly when positions are the same (FIDE 9.2)."""
        board, passed, pieces = self._board, self._board.ep_square, self._layout.decode()
        for gap, length in _GAPS:
            pieces = pieces.replace(gap, length)
        en_passant = chess.SQUARE_NAMES[passed] if passed is not None and board.has_legal_en_passant() else "-"
        return f"{pieces} {'w' if board.turn else 'b'} {self._castling} {en_passant}"

    def _reload(self, squares: chess.Bitboard) -> None:
        """Reads the pieces on these squares, and the castling rights, afresh from the board."""
        board = self._board
        for square in chess.scan_forward(squares):
            piece = board.piece_at(square)
            self._layout[_INDEX[square]] = ord(piece.symbol()) if piece else _EMPTY
        self._read_castling()

    def _read_castling(self) -> None:
        board, rights = self._board, self._board.clean_castling_rights()
        usual = "".join([letter for letter, corner in _CORNERS.items() if rights & corner]) or "-"
        self._castling = board.castling_xfen() if board.chess960 else usual
        # In Chess960 the letter for a right also depends on where the other rook stands.
        homes = [home for home in (chess.BB_RANK_1, chess.BB_RANK_8) if rights & home]
        self._castling_squares = sum(homes) & (chess.BB_ALL if board.chess960 else rights | board.kings)
        """A move from or to one of these squares may castle, or change a castling right."""
