"""The words of chess that people can type in their own language. `speech` says moves in these same words."""

from tablehall import Glossary, Text

_CASTLING = (
    # Translators: Short castling. List first what "castles kingside" is translated as. Mark each full form with "!".
    Text.in_context("typed in chess", "castle kingside"),
    # Translators: Long castling. List first what "castles queenside" is translated as. Mark each full form with "!".
    Text.in_context("typed in chess", "castle queenside"),
    # Translators: Castling, with no side named.
    Text.in_context("typed in chess", "castle"),
)
_IN_MOVES = (
    # Translators: The piece, in each case that it has in a move such as "pawn takes pawn on e5".
    Text.in_context("typed in chess", "pawn"),
    # Translators: The piece.
    Text.in_context("typed in chess", "knight"),
    # Translators: The piece.
    Text.in_context("typed in chess", "bishop"),
    # Translators: The piece.
    Text.in_context("typed in chess", "rook"),
    # Translators: The piece. List each of its names.
    Text.in_context("typed in chess", "queen"),
    # Translators: The piece.
    Text.in_context("typed in chess", "king"),
    # Translators: As in "knight to f3". It also serves in "takes pawn on e5". No form may be under "on" or "from" too.
    Text.in_context("typed in chess", "to"),
    # Translators: Before the square where a piece stands, as in "knight on b1 to d2". "From" serves there too.
    Text.in_context("typed in chess", "on"),
    # Translators: As in "knight from b1 to d2".
    Text.in_context("typed in chess", "from"),
    # Translators: As in "knight takes pawn on e5". Also list it with the article that may follow it.
    Text.in_context("typed in chess", "takes"),
    # Translators: As in "pawn takes d6 en passant".
    Text.in_context("typed in chess", "en passant"),
    # Translators: As in "pawn to e8, promoting to queen".
    Text.in_context("typed in chess", "promoting to"),
    # Translators: At the end of a move that attacks the king.
    Text.in_context("typed in chess", "check"),
    # Translators: At the end of a move.
    Text.in_context("typed in chess", "checkmate"),
)
# Translators: To put a piece from the pocket on the board. List first the form that "knight dropped on f3" has.
_DROP = Text.in_context("typed in chess", "drop")
ACTIONS = Glossary((*_CASTLING, _DROP), _IN_MOVES)
OPTIONS = (
    # Translators: The game's name. Also list it as it follows "play": "aux échecs", "al ajedrez".
    Text.in_context("typed", "chess"),
    # Translators: The colour that one asks for in chess. Also list it with its article.
    Text.in_context("typed", "white"),
    # Translators: The colour that one asks for in chess. Also list it with its article.
    Text.in_context("typed", "black"),
    # Translators: How well the house plays, as in "play chess level 3".
    Text.in_context("typed", "level"),
    # Translators: A variant of chess. List its translated name too.
    Text.in_context("typed", "antichess"),
    Text.in_context("typed", "atomic"),
    Text.in_context("typed", "horde"),
    Text.in_context("typed", "king-of-the-hill"),
    Text.in_context("typed", "racing-kings"),
    Text.in_context("typed", "three-check"),
)
