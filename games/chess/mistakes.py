"""Tells a player that no piece of theirs fits their words. Each piece has its own sentence, as pieces have genders."""

import chess

from tablehall import Text


def none_on(kind: chess.PieceType | None, square: str) -> Text:
    match kind:
        case chess.PAWN:
            return Text("You have no pawn on {square}.", square=square)
        case chess.KNIGHT:
            return Text("You have no knight on {square}.", square=square)
        case chess.BISHOP:
            return Text("You have no bishop on {square}.", square=square)
        case chess.ROOK:
            return Text("You have no rook on {square}.", square=square)
        case chess.QUEEN:
            return Text("You have no queen on {square}.", square=square)
        case chess.KING:
            return Text("You have no king on {square}.", square=square)
    return Text("You have no piece on {square}.", square=square)


def cannot_go(kind: chess.PieceType | None, origin: str, square: str) -> Text:
    match kind:
        case chess.PAWN:
            return Text("Your pawn on {origin} cannot go to {square}.", origin=origin, square=square)
        case chess.KNIGHT:
            return Text("Your knight on {origin} cannot go to {square}.", origin=origin, square=square)
        case chess.BISHOP:
            return Text("Your bishop on {origin} cannot go to {square}.", origin=origin, square=square)
        case chess.ROOK:
            return Text("Your rook on {origin} cannot go to {square}.", origin=origin, square=square)
        case chess.QUEEN:
            return Text("Your queen on {origin} cannot go to {square}.", origin=origin, square=square)
    return Text("Your king on {origin} cannot go to {square}.", origin=origin, square=square)


def none_can_go(kind: chess.PieceType | None, square: str) -> Text:
    match kind:
        case chess.PAWN:
            return Text("No pawn of yours can go to {square}.", square=square)
        case chess.KNIGHT:
            return Text("No knight of yours can go to {square}.", square=square)
        case chess.BISHOP:
            return Text("No bishop of yours can go to {square}.", square=square)
        case chess.ROOK:
            return Text("No rook of yours can go to {square}.", square=square)
        case chess.QUEEN:
            return Text("No queen of yours can go to {square}.", square=square)
        case chess.KING:
            return Text("No king of yours can go to {square}.", square=square)
    return Text("No piece of yours can go to {square}.", square=square)
