"""A position or a move in words, for a screen reader."""

import chess

from tablehall import Text

PIECE_NAMES = {
    # Translators: With no article, as in "knight to f3" and "promoting to queen".
    chess.PAWN: Text.in_context("chess piece", "pawn"),
    chess.KNIGHT: Text.in_context("chess piece", "knight"),
    chess.BISHOP: Text.in_context("chess piece", "bishop"),
    chess.ROOK: Text.in_context("chess piece", "rook"),
    chess.QUEEN: Text.in_context("chess piece", "queen"),
    chess.KING: Text.in_context("chess piece", "king"),
}
_VICTIMS = {
    # Translators: The object in "knight takes pawn on e5".
    chess.PAWN: Text.in_context("captured piece", "pawn"),
    chess.KNIGHT: Text.in_context("captured piece", "knight"),
    chess.BISHOP: Text.in_context("captured piece", "bishop"),
    chess.ROOK: Text.in_context("captured piece", "rook"),
    chess.QUEEN: Text.in_context("captured piece", "queen"),
    chess.KING: Text.in_context("captured piece", "king"),
}


def describe(board: chess.Board) -> Text:
    """A line for each side that lists its pieces, and a third if there is a check."""
    lines = [
        Text("White: {pieces}.", pieces=_list_pieces(board, chess.WHITE)),
        Text("Black: {pieces}.", pieces=_list_pieces(board, chess.BLACK)),
    ]
    if board.is_check():
        lines.append(Text("White is in check.") if board.turn else Text("Black is in check."))
    return Text.joined("\n", lines)


def say(board: chess.Board, move: chess.Move) -> Text:
    """A move that is about to be played: "knight on b1 to d2". `notation` can read the English back."""
    if move.drop:
        # Translators: In crazyhouse. Use the forms of "drop" and "to" that are listed under "typed in chess".
        said = Text(
            "{piece} dropped on {square}", piece=PIECE_NAMES[move.drop], square=chess.SQUARE_NAMES[move.to_square]
        )
    elif board.is_castling(move):
        # Translators: A noun, as it follows "ana played". It must be among the typed forms of "castle kingside".
        said = Text("castles kingside") if board.is_kingside_castling(move) else Text("castles queenside")
    else:
        said = _say_piece_move(board, move)
    if move.promotion:
        # Translators: A move in words must be one that can be typed, so use the forms of "typed in chess".
        said = Text("{move}, promoting to {piece}", move=said, piece=PIECE_NAMES[move.promotion])
    after = board.copy(stack=False)
    after.push(move)
    if after.is_checkmate() and not after.is_variant_end():  # SAN's "#" marks a variant's own win too.
        return Text("{move}, checkmate", move=said)
    return Text("{move}, check", move=said) if after.is_check() else said


def piece_on(board: chess.Board, square: chess.Square) -> Text:
    """The piece that stands on an occupied square: "knight on b1"."""
    piece = PIECE_NAMES[board.piece_type_at(square) or 0]
    # Translators: "knight on b1". Use a form of "on" or "from" that is listed under "typed in chess".
    return Text("{piece} on {square}", piece=piece, square=chess.SQUARE_NAMES[square])


def _say_piece_move(board: chess.Board, move: chess.Move) -> Text:
    """A move other than castling. It names the piece's square only if another of its kind could make the move."""
    kind, target = board.piece_type_at(move.from_square) or 0, chess.SQUARE_NAMES[move.to_square]
    alike = board.generate_legal_moves(board.pieces_mask(kind, board.turn), chess.BB_SQUARES[move.to_square])
    alone = all(other.from_square == move.from_square for other in alike)
    piece = PIECE_NAMES[kind] if alone else piece_on(board, move.from_square)
    if board.is_en_passant(move):
        return Text("{piece} takes {square} en passant", piece=piece, square=target)
    if victim := board.piece_type_at(move.to_square):
        # Translators: Use the forms that are listed under "typed in chess", in this order.
        return Text("{piece} takes {victim} on {square}", piece=piece, victim=_VICTIMS[victim], square=target)
    # Translators: "knight to f3". Use the form of "to" that is listed under "typed in chess".
    return Text("{piece} to {square}", piece=piece, square=target)


def _list_pieces(board: chess.Board, colour: chess.Color) -> Text:
    """One side's pieces, from the king down: "king a1; pawns b2, c2"."""
    groups = {kind: sorted(map(chess.square_name, board.pieces(kind, colour))) for kind in reversed(chess.PIECE_TYPES)}
    return Text.joined("; ", (_list_kind(kind, names) for kind, names in groups.items() if names)) or Text("no pieces")


def _list_kind(kind: chess.PieceType, names: list[str]) -> Text:
    count, squares = len(names), ", ".join(names)
    match kind:
        case chess.PAWN:
            # Translators: Where one side's pieces stand: "pawns b2, c2".
            return Text.plural("pawn {squares}", "pawns {squares}", count, squares=squares)
        case chess.KNIGHT:
            return Text.plural("knight {squares}", "knights {squares}", count, squares=squares)
        case chess.BISHOP:
            return Text.plural("bishop {squares}", "bishops {squares}", count, squares=squares)
        case chess.ROOK:
            return Text.plural("rook {squares}", "rooks {squares}", count, squares=squares)
        case chess.QUEEN:
            return Text.plural("queen {squares}", "queens {squares}", count, squares=squares)
    return Text("kings {squares}", squares=squares) if count > 1 else Text("king {square}", square=squares)
