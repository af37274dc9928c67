"""Finds, before a script runs, the values with which an assertion could never pass, or never fail."""

import difflib
from collections.abc import Callable, Collection, Sequence

from tablehall._failure import UsageError
from tablehall._game import Game
from tablehall._plugins import game_names, load_game

HALL_ENDINGS = ("abandonment", "abort", "agreement", "forfeit", "length", "resignation")
HALL_KEYS = (
    *("title", "time_control", "second_period", "variant", "players", "clocks", "offer", "outcome", "tournament"),
    *("berserk", "withheld", "bots", "gone", "awaited", "ratings", "seats_out", "hall"),
    *("seats", "host", "paused", "prizes", "freezeout", "buy_in", "own_chips"),
)
_USUAL_WORDS = {
    "mate": "checkmate",
    "time": "timeout",
    "flag": "timeout",
    "draw": "agreement",
    "resign": "resignation",
    "repetition": "threefold repetition",
    "fold": "a fold",
    "folding": "a fold",
}

Vet = Callable[..., None]
"""Takes the games that the script names, then a step's values. Raises a `UsageError` for a mistake, or a `Doubt`."""


class Doubt(Exception):
    """A step can run, but probably does not do what its writer thinks."""


class CannotFail(Doubt):
    """An assertion holds whatever the hall does, so it is not counted as one."""


def one_of(kind: str, value: str, known: Collection[str]) -> str:
    """Returns the value if it is known. Otherwise raises a `UsageError` with the nearest, or with all of them."""
    if value not in known:
        nearest, choices = _nearest(value, known), ", ".join(f'"{one}"' for one in sorted(known))
        advice = f'The nearest is "{nearest}".' if nearest else f"Choose from: {choices}."
        raise UsageError(f'There is no {kind} called "{value}". {advice}')
    return value


def _nearest(value: str, known: Collection[str]) -> str | None:
    spellings, plain = {one.lower(): one for one in known}, value.lower().strip()
    usual = [word for word in (plain, _USUAL_WORDS.get(plain)) if word and word in spellings]
    nearest = usual or difflib.get_close_matches(plain, spellings, 1)
    return spellings[nearest[0]] if nearest else None


def known_ending(games: Sequence[str], reason: str) -> None:
    _known("ending", reason, games, HALL_ENDINGS, lambda game: game.endings)


def known_key(games: Sequence[str], key: str, _: str) -> None:
    _known("key", key.removesuffix("_local"), games, HALL_KEYS, lambda game: game.view_keys)


def some_words(_: Sequence[str], text: str, *__: object) -> None:
    if not text.strip():
        raise CannotFail("Any words would fit. Write between the quotes the words that you expect.")


def some_time(_: Sequence[str], seconds: float) -> None:
    if not seconds:
        raise CannotFail("In no time nothing can come. Give a second or more.")


def above_zero(_: Sequence[str], count: int) -> None:
    if not count:
        raise CannotFail("This is always true. Give a number above 0.")


def from_one(_: Sequence[str], *values: object) -> None:
    if values[-1] == 0:
        raise UsageError("Places and rounds are counted from 1.")


def _known(
    kind: str, value: str, named: Sequence[str], halls: Sequence[str], listed: Callable[[Game], Collection[str]]
) -> None:
    """Vets an ending or a key by the lists of the hall and the games. A game whose list is empty may have any."""
    lists = {name: listed(load_game(name)) for name in game_names()}
    if not all(lists[name] for name in named):
        return
    possible = {*halls, *(str(one) for name in named or lists for one in lists[name])}
    try:
        one_of(kind, value, possible)
    except UsageError as error:
        # A script may come to a game that it does not name, by someone else's challenge or tournament.
        if others := [name for name, known in lists.items() if value in known]:
            raise Doubt(f'"{value}" belongs to {others[0]}, and this script plays {" and ".join(named)}.') from None
        # One that names no game may play one that only the hall has installed.
        if not named and not (all(lists.values()) and _nearest(value, possible)):
            raise Doubt(str(error)) from None
        raise
