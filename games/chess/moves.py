"""Finds the one legal move that a player's words name, or says why there is none."""

from collections.abc import Iterable

import chess
from chess.variant import CrazyhouseBoard

from games.chess import letters, mistakes, variant_mistakes
from games.chess.notation import ADVICE, Capture, Castling, Drop, PieceMove, VagueDrop, has_two_meanings, readings
from games.chess.speech import PIECE_NAMES, piece_on
from tablehall import Refusal, Text

_MOST_SUGGESTIONS = 8
_NOT_A_MOVE = Text.joined(" ", [Text("That is not a chess move."), ADVICE])


def find_move(board: chess.Board, words: str, *, typed: bool) -> chess.Move:
    """Returns the one legal move that the words name, or raises a `Refusal` that says why there is none."""
    try:
        # Programs send UCI, so it goes first. `0000` parses, as a pass, and is false.
        if move := board.parse_uci(words):
            return move
    except ValueError:
        pass
    meanings = readings(words, trust_capitals=not typed)
    if not meanings:
        raise Refusal("unknown", _NOT_A_MOVE)
    if isinstance(meanings[0], Castling):
        return _castle(board, meanings[0])
    if isinstance(meanings[0], Capture):
        return _capture(board, meanings[0])
    if isinstance(meanings[0], Drop):
        return _drop(board, [meaning for meaning in meanings if isinstance(meaning, Drop)])
    if isinstance(meanings[0], VagueDrop):
        return _vague_drop(board, meanings[0])
    piece_moves = [meaning for meaning in meanings if isinstance(meaning, PieceMove)]
    move = _choose(board, piece_moves)
    if has_two_meanings(words) and piece_moves[0].piece is not None:
        _check_no_other_piece_is_near(board, move, piece_moves)
    return move


def _check_no_other_piece_is_near(board: chess.Board, move: chess.Move, piece_moves: list[PieceMove]) -> None:
    """Raises a `Refusal` if the letter's other piece may have been meant, though it is pinned or must castle."""
    for other in (one for one in piece_moves if one.piece != board.piece_type_at(move.from_square)):
        castling = [one for one in board.generate_castling_moves() if one.to_square == other.target]
        if other.piece == chess.KING and castling:
            raise _which(board, [move, *castling])
        if _could_reach(board, other):
            why = Text("That letter stands for two pieces, and one of them cannot make the move.")
            advice = Text("If you mean the other, type {move}.", move=_by_squares(board, move))
            raise Refusal("ambiguous", Text.joined(" ", [why, advice]))


def _drop(board: chess.Board, drops: list[Drop]) -> chess.Move:
    meant = [chess.Move(drop.target, drop.target, drop=drop.piece) for drop in drops]
    if len(moves := list(filter(board.is_legal, meant))) > 1:
        raise Refusal("ambiguous", Text("More than one move fits. Type {moves}.", moves=_either(map(board.san, moves))))
    if not moves:
        why = variant_mistakes.why_no_drop(board, meant)
        raise Refusal("illegal", Text.joined(" ", [why, _suggest(board, chess.BB_EMPTY)]))
    return moves[0]


def _vague_drop(board: chess.Board, vague: VagueDrop) -> chess.Move:
    """Takes "pawn on e6" as a drop, unless a pawn on the board could go there too."""
    if not isinstance(board, CrazyhouseBoard):
        raise Refusal("unknown", _NOT_A_MOVE)
    if vague.target is None:
        raise _on_which_square(board, vague.piece)
    drop = chess.Move(vague.target, vague.target, drop=vague.piece)
    fitting = _fitting(board, PieceMove(vague.piece, chess.BB_ALL, vague.target, None))
    if not (rivals := [move for move in fitting if not move.drop]):
        return _drop(board, [Drop(vague.piece, vague.target)])
    if board.is_legal(drop):
        choices = _either(map(board.san, [drop, *rivals]))
        raise Refusal("ambiguous", Text("More than one move fits. Type {moves}.", moves=choices))
    advice = Text("You could play {moves}.", moves=_either(map(board.san, rivals)))
    raise Refusal("illegal", Text.joined(" ", [variant_mistakes.why_no_drop(board, [drop]), advice]))


def _on_which_square(board: CrazyhouseBoard, piece: chess.PieceType) -> Refusal:
    """Asks for a drop's square, with an example near the centre, or says why no square will do."""
    if drops := [move for move in board.generate_legal_drops() if move.drop == piece]:
        example = letters.shown(board.san(min(drops, key=lambda move: chess.square_distance(move.to_square, chess.E4))))
        return Refusal("ambiguous", Text("On which square? Name it, as in {move}.", move=example))
    empty = chess.lsb(~board.occupied & ~chess.BB_BACKRANKS & chess.BB_ALL)
    why = variant_mistakes.why_no_drop(board, [chess.Move(empty, empty, drop=piece)])
    return Refusal("illegal", Text.joined(" ", [why, _suggest(board, chess.BB_EMPTY)]))


def _castle(board: chess.Board, castling: Castling) -> chess.Move:
    if why := variant_mistakes.why_no_castling(board):
        raise Refusal("illegal", Text.joined(" ", [why, _suggest(board, board.kings)]))
    legal = filter(board.is_legal, board.generate_castling_moves())
    if len(moves := [move for move in legal if castling.kingside in (None, board.is_kingside_castling(move))]) > 1:
        raise Refusal("ambiguous", Text("On which side? Type {moves}.", moves=_either(sorted(map(board.san, moves)))))
    if moves:
        return moves[0]
    rights = {True: board.has_kingside_castling_rights, False: board.has_queenside_castling_rights}
    if not any(has_right(board.turn) for side, has_right in rights.items() if castling.kingside in (None, side)):
        # Translators: It follows "You cannot castle:".
        cause = Text("your king or that rook has moved")
    elif board.is_check():
        # Translators: It follows "You cannot castle:".
        cause = Text("you are in check")
    else:
        # Translators: It follows "You cannot castle:".
        cause = Text("a piece is in the way, or your king would cross or land on an attacked square")
    if castling.kingside is None:
        why = Text("You cannot castle: {cause}.", cause=cause)
    elif castling.kingside:
        why = Text("You cannot castle kingside: {cause}.", cause=cause)
    else:
        why = Text("You cannot castle queenside: {cause}.", cause=cause)
    raise Refusal("illegal", Text.joined(" ", [why, _suggest(board, board.kings)]))


def _capture(board: chess.Board, capture: Capture) -> chess.Move:
    movers = _movers(board, capture)
    moves = [
        move
        for move in board.generate_legal_captures(movers, capture.targets)
        if capture.victim in (None, board.piece_type_at(move.to_square) or chess.PAWN)  # En passant it is elsewhere.
        and capture.promotion in (None, move.promotion)
    ]
    if not moves:
        tried = (
            move
            for move in board.generate_pseudo_legal_captures(movers, capture.targets)
            if capture.victim in (None, board.piece_type_at(move.to_square))
        )
        why = variant_mistakes.why_forbidden(board, tried) or Text("You have no such capture.")
        raise Refusal("illegal", Text.joined(" ", [why, _suggest(board, movers)]))
    if len({move.to_square for move in moves}) > 1:
        captures = _either(sorted(map(board.san, moves)))
        raise Refusal("ambiguous", Text("More than one move fits. Type {moves}.", moves=captures))
    return _only(board, moves)


def _choose(board: chess.Board, piece_moves: list[PieceMove]) -> chess.Move:
    """Returns the one legal move that fits any of these readings of a player's words, or raises `Refusal`."""
    # B3c4 is b3c4 from a phone, unless a bishop's move really has to be written with its rank.
    if piece_moves[0].piece is None:
        piece_moves = piece_moves[:1] + [bishop for bishop in piece_moves[1:] if _needs_rank(board, bishop)]
    moves = list({move.uci(): move for piece_move in piece_moves for move in _fitting(board, piece_move)}.values())
    if not moves:
        # The bishop's reading is the last, and Bc4 is more often a bishop's move than a pawn's.
        piece_move = next((one for one in piece_moves if _could_reach(board, one)), piece_moves[-1])
        advice = _suggest_drop(board, piece_move) or _suggest(board, _movers(board, piece_move))
        raise Refusal("illegal", Text.joined(" ", [_why_not(board, piece_move), advice]))
    return _only(board, moves)


def _only(board: chess.Board, moves: list[chess.Move]) -> chess.Move:
    """Returns the move if there is just one, or asks which of these moves to one square is meant."""
    if len(moves) == 1:
        return moves[0]
    if len({move.from_square for move in moves}) == 1:
        # In French and Spanish "e8=R" is what left the choice between a rook and a king.
        is_letter_unclear = {move.promotion for move in moves} == {chess.ROOK, chess.KING}
        promotions = (
            Text.listed(map(_promotion_by_squares, moves), "or")
            if is_letter_unclear
            else _either(map(board.san, moves))
        )
        raise Refusal("ambiguous", Text("Promote to which piece? Type {moves}.", moves=promotions))
    raise _which(board, moves)


def _promotion_by_squares(move: chess.Move) -> Text:
    return Text("{move} for the {piece}", move=move.uci(), piece=PIECE_NAMES[move.promotion or chess.QUEEN])


def _which(board: chess.Board, moves: list[chess.Move]) -> Refusal:
    choices = Text.listed((_by_squares(board, move) for move in moves), "or")
    return Refusal("ambiguous", Text("More than one move fits. Type {moves}.", moves=choices))


def _by_squares(board: chess.Board, move: chess.Move) -> Text:
    """A move as its two squares, which no language misreads, and the piece that makes it."""
    # Translators: "b1d2 for the knight on b1". {piece} has no article, so "{move} ({piece})" may serve best.
    return Text("{move} for the {piece}", move=move.uci(), piece=piece_on(board, move.from_square))


def _movers(board: chess.Board, piece_move: PieceMove | Capture) -> chess.Bitboard:
    """The squares of the player's pieces that the words could mean."""
    own = board.pieces_mask(piece_move.piece, board.turn) if piece_move.piece else board.occupied_co[board.turn]
    return own & piece_move.origins


def _fitting(board: chess.Board, piece_move: PieceMove) -> list[chess.Move]:
    """The legal moves that fit one reading of the words."""
    moves = []
    targets = chess.BB_SQUARES[piece_move.target] | board.castling_rights  # Castling is found by its rook's square.
    for move in board.generate_legal_moves(_movers(board, piece_move), targets):
        if board.is_castling(move):
            # As two squares, castling is the king's step or the king taking its rook. Kg1 is never castling.
            squares = board.uci(move), board.uci(move, chess960=True)
            fits = piece_move.piece is None and chess.SQUARE_NAMES[piece_move.target] in (uci[2:] for uci in squares)
        else:
            fits = move.to_square == piece_move.target
        if fits and piece_move.promotion in (None, move.promotion):
            moves.append(move)
    return moves


def _needs_rank(board: chess.Board, piece_move: PieceMove) -> bool:
    """Whether SAN writes a move that fits with the rank that it starts from, as in B3c4."""
    return any(board.san(move)[1].isdigit() for move in _fitting(board, piece_move))


def _could_reach(board: chess.Board, piece_move: PieceMove) -> bool:
    """Whether a piece could make the move, leaving aside the safety of its king and any promotion."""
    moves = board.generate_pseudo_legal_moves(_movers(board, piece_move))
    return any(move.to_square == piece_move.target and not board.is_castling(move) for move in moves)


def _why_not(board: chess.Board, piece_move: PieceMove) -> Text:
    """Says why no legal move fits."""
    movers, target = _movers(board, piece_move), chess.SQUARE_NAMES[piece_move.target]
    if not movers and chess.popcount(piece_move.origins) == 1:
        return mistakes.none_on(piece_move.piece, chess.SQUARE_NAMES[chess.lsb(piece_move.origins)])
    if not _could_reach(board, piece_move):
        if chess.popcount(movers) == 1:
            origin = chess.lsb(movers)
            return mistakes.cannot_go(board.piece_type_at(origin), chess.SQUARE_NAMES[origin], target)
        return mistakes.none_can_go(piece_move.piece, target)
    if piece_move.promotion and not (movers & board.pawns and chess.BB_SQUARES[piece_move.target] & chess.BB_BACKRANKS):
        return Text("Only a pawn that reaches the last rank is promoted.")
    tried = board.generate_pseudo_legal_moves(movers, chess.BB_SQUARES[piece_move.target])
    if why := variant_mistakes.why_forbidden(board, tried):
        return why
    if piece_move.promotion == chess.KING:
        return Text("Only in antichess may a pawn become a king.")
    return Text("That leaves your king in check.") if board.is_check() else Text("That would put your king in check.")


def _suggest_drop(board: chess.Board, piece_move: PieceMove) -> Text | None:
    """Suggests the drop that a player may have meant by leaving out the "@"."""
    drop = chess.Move(piece_move.target, piece_move.target, drop=piece_move.piece)
    if not (drop.drop and board.is_legal(drop)):
        return None
    return Text("To drop one from your pocket, type {move}.", move=letters.shown(board.san(drop)))


def _suggest(board: chess.Board, movers: chess.Bitboard) -> Text:
    """Suggests the legal moves of the pieces that the player had in mind, or else the moves that are forced."""
    moves = list(board.generate_legal_moves(movers))
    if not moves and (board.is_check() or variant_mistakes.must_capture(board)):
        moves = list(board.legal_moves)
    if not moves:
        return Text("Type another move, or the two squares of one, such as g1f3.")
    return Text("You could play {moves}.", moves=_either(sorted(map(board.san, moves))[:_MOST_SUGGESTIONS]))


def _either(sans: Iterable[str]) -> Text:
    return Text.listed(map(letters.shown, sans), "or")
