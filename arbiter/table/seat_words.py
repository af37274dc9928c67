"""The number of players as people write it: `4 players`, or a bare `4` for which the game itself has no use."""

import re
from contextlib import suppress

from tablehall import Format, Game, Refusal, Text

MOST_SEATS = 12

_PLAYERS = re.compile(r"(?<!\S)(?:for )?([0-9]{1,6})[- ]?(?:players?|seats?)(?!\S)", re.IGNORECASE)
_NUMBER = re.compile(r"(?<!\S)([0-9]{1,6})(?!\S)")


def configure(game: Game, words: list[str], seats: int | None) -> Format:
    """As `Game.configure`, but a number of players in the words is either honoured or refused."""
    text = " ".join(words)
    if (found := _PLAYERS.search(text) or _ignored_number(game, text, seats)) is None:
        return game.configure(words, seats=seats)
    count = int(found[1])
    with suppress(Refusal):
        if (format := game.configure(words, seats=seats)).seats == count:
            return format
    if 1 <= count <= MOST_SEATS:
        format = game.configure(_with(found, ""), seats=seats or count)
        if format.seats == count:
            return format
    why = Text.plural("That game cannot seat {count} player.", "That game cannot seat {count} players.", count)
    raise Refusal("malformed", why.with_advice(Text('Write it like "{example}".', example=game.example)))


def usual_seats(game: Game) -> int | None:
    """How many play a game when nobody says. None if it needs more words than its name."""
    try:
        return game.configure([]).seats
    except Refusal:
        return None


def _ignored_number(game: Game, text: str, seats: int | None) -> re.Match[str] | None:
    """The only bare number in the words, if the game makes the same of them with the next number, and with none."""
    if len(found := list(_NUMBER.finditer(text))) != 1:
        return None
    [number] = found
    try:
        first, *others = (game.configure(_with(number, word), seats=seats) for word in _variations(number[1]))
    except Refusal:
        return None
    return number if all(other == first for other in others) else None


def _variations(number: str) -> tuple[str, ...]:
    return number, str(int(number) + 1), ""


def _with(found: re.Match[str], word: str) -> list[str]:
    return f"{found.string[: found.start()]} {word} {found.string[found.end() :]}".split()
