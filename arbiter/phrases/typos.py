"""Tells a slip of the finger from another word: "tabels" is "tables", and "standings" is not "stand"."""

import math
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

MOST_WORDS = 8
MOST_CORRECTED = 3
"""Only so many words at the start are looked at, and one at a time is corrected."""
_SHORT, _LONG = 3, 7
_LIKENESS = 0.8


def corrections(message: str, known: Collection[str], keyboard: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Each way to mend one typo in a message: the word that was typed, the known one, and the mended message."""
    if len(words := message.split()) > MOST_WORDS:
        return
    for at, word in enumerate(words[:MOST_CORRECTED]):
        typed = word.lower().rstrip(",.!?")
        for meant in () if typed in known and len(words) == 1 else known:  # "seek" lacks its game, and is no typo.
            if is_typo(typed, meant, keyboard):
                yield typed, meant, " ".join((*words[:at], meant + word[len(typed) :], *words[at + 1 :]))


def is_typo(typed: str, meant: str, keyboard: Sequence[str]) -> bool:
    """Whether two letters are swapped, one is missing, doubled or a key away, or a long word is misspelt."""
    if typed == meant or len(typed) < _SHORT or abs(len(typed) - len(meant)) > 2:
        return False
    same = next(at for at, (one, other) in enumerate(zip_longest(typed, meant)) if one != other)
    wrong, right = typed[same:], meant[same:]
    if wrong[1::-1] + wrong[2:] == right:
        return True
    if not same or len(meant) <= _SHORT:
        return False
    is_missing = wrong == right[1:]
    is_added = wrong[1:] == right and any(_are_near(wrong[0], key, keyboard) for key in meant[same - 1 : same + 1])
    is_mistaken = bool(wrong and right) and wrong[1:] == right[1:] and _are_near(wrong[0], right[0], keyboard)
    is_misspelt = len(meant) >= _LONG and SequenceMatcher(None, typed, meant).ratio() > _LIKENESS
    return is_missing or is_added or is_mistaken or is_misspelt


def is_one_slip(typed: str, meant: str) -> bool:
    """Whether one letter, any letter, is wrong, missing or added, or two are swapped."""
    if typed == meant or any(map(str.isdigit, typed)):  # "Ba4" is a move.
        return False
    same = next(at for at, (one, other) in enumerate(zip_longest(typed, meant)) if one != other)
    wrong, right = typed[same:], meant[same:]
    return wrong[1:] == right[1:] or wrong == right[1:] or right in (wrong[1:], wrong[1::-1] + wrong[2:])


def may_be_a_word(typed: str, meant: str) -> bool:
    """Whether a typo is of a kind that often makes another word: "game" for "games", "stands", or "hell" for "help"."""
    return typed.startswith(meant) or (len(meant) < _LONG and meant.startswith(typed)) or typed[:3] == meant[:-1]


def _are_near(one: str, other: str, keyboard: Sequence[str]) -> bool:
    """Whether two letters are the same key, or keys that touch. Each row starts half a key further right."""
    places = {key: (row, at + row / 2) for row, keys in enumerate(keyboard) for at, key in enumerate(keys)}
    return one in places and other in places and math.dist(places[one], places[other]) < 1.5
