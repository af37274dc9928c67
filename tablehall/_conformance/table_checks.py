"""Checks what a game says before any deal: its name, its options and its empty table."""

import re
from contextlib import suppress

from tablehall._conformance.observation import NONSENSE
from tablehall._conformance.playthrough import STYLES
from tablehall._conformance.requirements import require_string, require_view
from tablehall._conformance.rules import Broken, Rule
from tablehall._conformance.values import require_json
from tablehall._game import Format, Game
from tablehall._refusal import Refusal

_CLOCK = re.compile(r"[\d.]+\+[\d.]+")
_PLAYERS = re.compile(r"(?<!\S)(?:for )?([1-9][0-9]?)[- ]?(?:players?|seats?)(?!\S)", re.IGNORECASE)
_HALL_WORDS = ("rated", "casual", "private")
_SEATS_TRIED = range(1, 12)


def own_options(game: Game, typed: list[str]) -> tuple[list[str], int | None]:
    """The words and seats that the hall would pass to `configure`: no clock, side or "rated", and 4 for "4 players"."""
    words = [word for word in typed if not _CLOCK.fullmatch(word) and word not in (*game.sides, *_HALL_WORDS)]
    if (players := _PLAYERS.search(text := " ".join(words))) and not takes(game, words, None):
        return _PLAYERS.sub("", text, count=1).split(), int(players[1])
    return words, None


def takes(game: Game, words: list[str], seats: int | None) -> bool:
    """Whether `configure` makes a table of these. The checks report whatever it raises that is no refusal."""
    try:
        game.configure(words, seats=seats)
    except (Exception, SystemExit):
        return False
    return True


def check_name(game: Game, registered_as: str | None) -> None:
    name, example = getattr(game, "name", None), getattr(game, "example", "")
    if not name or name != (registered_as or name).lower():
        entry_point = f', and the entry point is "{registered_as}"' if registered_as else ""
        raise Broken(Rule.NAME, f"`name` is {name!r}{entry_point}.")
    if example.split()[:1] != [name]:
        raise Broken(Rule.NAME, f'`example` is "{example}", which does not start with "{name}".')
    words, seats = own_options(game, example.split()[1:])
    try:
        game.configure(words, seats=seats)
    except Refusal as refusal:
        raise Broken(Rule.NAME, f'The example "{example}" is refused: {refusal}') from None
    require_string(game.how_to_play(), "how_to_play")


def check_options(game: Game, words: list[str]) -> None:
    with suppress(Refusal):
        game.configure([NONSENSE])
        raise Broken(Rule.OPTIONS, f'`configure` takes the word "{NONSENSE}", so it would take a slip of the finger.')
    for seats in _SEATS_TRIED:
        with suppress(Refusal):
            if (given := game.configure(words, seats=seats).seats) != seats:
                raise Broken(Rule.OPTIONS, f"`configure({words}, seats={seats})` gives a table of {given} seats.")


def check_empty_table(game: Game, format: Format) -> None:
    require_json(format.options, "format.options")
    view = game.empty_view(format)
    require_view(view, "empty_view(format)", format)
    for style in STYLES:
        try:
            require_string(game.text(view, None, [""] * format.seats, style), "text")
        except KeyError as error:
            how = f"`text` needs the key {error}, which `empty_view` lacks. The hall shows that view before the deal."
            raise Broken(Rule.EMPTY_TABLE, how) from None


def seat_counts(game: Game, words: list[str]) -> list[int]:
    """The numbers of seats that a game takes with these options."""
    counts = []
    for seats in _SEATS_TRIED:
        with suppress(Exception, SystemExit):  # `check_options` reports any that is no refusal.
            counts.append(game.configure(words, seats=seats).seats)
    return sorted(set(counts))
