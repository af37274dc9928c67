"""Puts the terms of a game as people say them, such as "rated blitz" or "10+0 chess", into the manual's order."""

import re
from collections.abc import Sequence

from arbiter.table.terms import CLOCK_OF_SPEED, games_on_offer, read_terms
from tablehall import Refusal, game_names

_CLOCK = re.compile(rf"\d[+|]\d|\d then \d|\d days?\b|\b(?:untimed|{'|'.join(CLOCK_OF_SPEED)})\b", re.IGNORECASE)


def in_order(words: Sequence[str]) -> str | None:
    """The words with their game's name first. With no name it is the first game that they are plainly about.

    None if they are no terms. Words that start with a game or a clock are, even if they are going to be refused.
    """
    if (at := next((at for at, word in enumerate(words) if word.lower() in game_names()), None)) is not None:
        terms = " ".join((words[at].lower(), *words[:at], *words[at + 1 :]))
        return terms if at == 0 or title_of(terms) else None
    usual, *others = games_on_offer()
    if title_of(terms := " ".join((usual, *words))):
        return terms
    for game in others:
        if (title := title_of(other := " ".join((game, *words)))) and _names_it(words, title):
            return other
    return terms if has_clock(words[0]) else None


def has_clock(terms: str) -> bool:
    return _CLOCK.search(terms) is not None


def title_of(terms: str) -> str | None:
    """The title of a game on these terms. None if they are refused."""
    try:
        return read_terms(terms).title
    except Refusal:
        return None


def _names_it(words: Sequence[str], title: str) -> bool:
    """Whether a word is in the game's title, as "holdem" is. "fast" is an option of poker, and means much else."""
    return any(len(part := _squeezed(word)) > 2 and part in _squeezed(title) for word in words)


def _squeezed(text: str) -> str:
    return re.sub(r"\W", "", text.lower())
