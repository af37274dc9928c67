"""Makes boards from FEN, and says what is wrong with a FEN that a person gave."""

import re

import chess
from chess.variant import AntichessBoard, CrazyhouseBoard, HordeBoard

from games.chess.variants import VARIANTS, Variant
from tablehall import Json, Refusal, Text

_LONGEST = 160
_LAST_MOVE_NUMBER = 9999
_EXAMPLE = Text('A FEN reads like "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1".')
_FAULTS = {
    # Translators: This and those like it follow "The FEN is not a legal position:".
    chess.Status.EMPTY_BOARD: Text("the board is empty"),
    chess.Status.MISSING_KING: Text("a king is missing"),
    chess.Status.TOO_MANY_KINGS: Text("a side has more than one king"),
    chess.Status.PAWNS_ON_BACKRANK: Text("a pawn stands on the first or last rank"),
    chess.Status.TOO_MUCH_MATERIAL: Text("a side has more pieces than promotions could give it"),
    chess.Status.OPPOSITE_CHECK: Text("the side that has just moved is in check"),
    chess.Status.IMPOSSIBLE_CHECK: Text("no move could have given that check"),
    chess.Status.INVALID_EP_SQUARE: Text("no pawn has just passed the en passant square"),
    chess.Status.INVALID_CASTLING_RIGHTS: Text("a castling right lacks its king or rook on the home square"),
    chess.Status.VARIANT: Text("the variant's rules do not allow it"),
}
# python-chess gives a syntax error no code. Its messages are repeated here so that they can be translated.
_SYNTAX_ERRORS = (
    # Translators: This and those like it follow "The FEN cannot be read:". A part is one of the FEN's six fields.
    Text("expected 8 rows in position part"),
    Text("expected 8 columns per row in position part"),
    Text("two subsequent digits in position part"),
    Text("'~' not after piece in position part"),
    Text("invalid character in position part"),
    Text("expected 'w' or 'b' for turn part"),
    Text("invalid castling part"),
    Text("invalid en passant part"),
    Text("invalid half-move clock"),
    Text("half-move clock cannot be negative"),
    Text("invalid fullmove number"),
    Text("fullmove number cannot be negative"),
)


def board_of(described: Json) -> chess.Board:
    """The board of a setup or a view."""
    kind = VARIANTS[described["variant"]].board if "variant" in described else chess.Board
    return kind(described["fen"], chess960=described.get("chess960", False))


def legal_board(
    fen: str, *, chess960: bool, variant: Variant | None = None, drop_stale_rights: bool = False
) -> chess.Board:
    """The board of a FEN that a person gave, or a `Refusal` that says what is wrong with it.

    With `drop_stale_rights`, a right to castle or to take en passant that the pieces rule out is dropped.
    """
    if not fen or len(fen) > _LONGEST:
        raise _malformed(Text("The FEN is too long.") if fen else Text("The FEN is missing."))
    try:  # Crazyhouse's board wants the side to move.
        board = (variant.board if variant else chess.Board)(fen if " " in fen else f"{fen} w", chess960=chess960)
    except ValueError as error:
        raise _malformed(Text("The FEN cannot be read: {fault}.", fault=_syntax_error(error))) from error
    if board.promoted and not isinstance(board, CrazyhouseBoard):
        raise _malformed(Text('The FEN cannot be read: "~" has no meaning in chess.'))
    if board.fullmove_number > _LAST_MOVE_NUMBER:
        raise _malformed(Text("The FEN's move number is over {most}.", most=_LAST_MOVE_NUMBER))
    if drop_stale_rights:
        board.castling_rights = chess.BB_EMPTY if isinstance(board, AntichessBoard) else board.clean_castling_rights()
        if board.status() & chess.Status.INVALID_EP_SQUARE:
            board.ep_square = None
    if status := _status(board):
        fault = next(text for flag, text in _FAULTS.items() if status & flag)
        why = Text("The FEN is not a legal position: {fault}.", fault=fault)
        if not (chess960 or variant) and chess.Board(fen, chess960=True).is_valid():
            advice = Text('Mend the FEN, or add "960" to castle as in Chess960.')
        else:
            advice = Text("Mend the FEN and try again.")
        raise Refusal("illegal", why.with_advice(advice))
    return board


def _status(board: chess.Board) -> chess.Status:
    """What is wrong with a position. The horde must be White, as python-chess assumes when it judges material."""
    if isinstance(board, HordeBoard) and board.king(chess.WHITE) is not None:
        return chess.Status.VARIANT
    return board.status()


def _malformed(why: Text) -> Refusal:
    return Refusal("malformed", Text.joined(" ", [why, _EXAMPLE]))


def _syntax_error(error: ValueError) -> str:
    """python-chess's message without the FEN that it quotes. One that is not in `_SYNTAX_ERRORS` stays English."""
    message = re.sub(" (in|of) (zh )?fen$", "", str(error).partition(":")[0])
    if message.startswith("invalid check part"):
        # Translators: It follows "The FEN cannot be read:".
        return Text('the checks that are left must read like "3+3"')
    if message.endswith("not in list"):
        # Translators: It follows "The FEN cannot be read:". Keep the English letters.
        return Text('the pockets must read like "[Qnp]"')
    return next((text for text in _SYNTAX_ERRORS if text == message), message)
