"""Whether two names look alike, so that one person could pass for another, or for someone in charge.

Names are compared by their skeletons, after UTS #39 §4. Ours also ignore case, accents, spaces, punctuation and
symbols. The data on confusable characters changes between releases, so a skeleton is never stored.
"""

import re
import stringprep
import unicodedata
from functools import cache

from confusable_homoglyphs.utils import load

_TITLES = ("admin", "admins", "administrator", "administrators", "moderator", "moderators", "arbiter", "tablehall")
_TITLE_WORDS = ("mod", "mods", "staff", "official", "operator", "owner", "support", "system", "sysop")
"""Unlike `_TITLES`, these count only as whole words, since "Modest" and "Flagstaff" claim nothing."""

_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # Letters and a symbol that are drawn as nothing.
_EMOJI = range(0x1F000, 0x1FB00)  # The newest are unassigned in Python's tables.
_RIGHT_TO_LEFT_OVERRIDE = "\u202e"
_AFTER_CYRILLIC = "\u0530"  # In the scripts from here on, a mark is often a vowel and no accent.


def prepare() -> None:
    """Reads the data on confusable characters, for which the first name to be compared would wait some 50 ms."""
    _titles()


def look_alike(one: str, other: str) -> bool:
    return not skeletons(one).isdisjoint(skeletons(other))


def skeletons(name: str) -> frozenset[str]:
    """The skeleton of each way to read a name. Two names look alike if they share one, so these can index names.

    Nearly every name has one. A Greek nu has two, as it looks like N in upper case and like v in lower case.
    """
    readings = {name, name.casefold(), name[::-1] if _RIGHT_TO_LEFT_OVERRIDE in name else name}
    return frozenset(map(skeleton, readings))


def skeleton(name: str) -> str:
    """What is left of a name as it is written. Empty if nothing in it can be seen."""
    if name.isascii() and name.isalnum():
        return name.translate(_prototypes())
    seen = unicodedata.normalize("NFKD", "".join(filter(_is_visible, name)).translate(_prototypes()))
    kept: list[str] = []
    for character in seen.translate(_prototypes()).casefold():
        is_vowel = unicodedata.category(character)[0] == "M" and bool(kept) and kept[-1] >= _AFTER_CYRILLIC
        if is_vowel or (character.isalnum() and unicodedata.category(character) != "Lm"):
            kept.append(character)
    return "".join(kept) or seen


def claims_authority(name: str) -> bool:
    """Whether a name reads as that of someone in charge, as "Club Admin" and "m0d_2" do, and "badminton" does not."""
    titles, words = _titles()
    for part in {name, *re.split(r"[\W_]+|(?<=[a-z])(?=[A-Z])", name)}:
        if skeletons(part.strip("0123456789") or part) & words or skeletons(part) & words:
            return True
    return any(one.startswith(titles) or one.endswith(titles) for one in skeletons(name.rstrip("0123456789")))


def tidied(name: str) -> str:
    """A name with single spaces, and without what is invisible, turns text round, or is piled on a letter."""
    words = ("".join(filter(_is_visible, word)) for word in unicodedata.normalize("NFKC", name).split())
    return re.sub(r"([\u0300-\u036f]{2})[\u0300-\u036f]+", r"\1", " ".join(filter(None, words)))


def _is_visible(character: str) -> bool:
    if character in _BLANKS or stringprep.in_table_b1(character):  # The table has the variation selectors.
        return False
    return unicodedata.category(character)[0] not in "CZ" or ord(character) in _EMOJI


@cache
def _titles() -> tuple[tuple[str, ...], frozenset[str]]:
    """The skeletons of the titles that count at either end of a name, and of all that count as a word in it."""
    return tuple(map(skeleton, _TITLES)), frozenset(map(skeleton, (*_TITLES, *_TITLE_WORDS)))


@cache
def _prototypes() -> dict[int, str]:
    """For `str.translate`: what each character is taken for, in lower case. That is ASCII wherever it can be."""
    # The library lists each of Unicode's pairs in both directions, and puts marks of direction around some.
    alike = {
        character.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for character, others in load("confusables.json").items()
    }
    plainest = {}
    for character, others in alike.items():
        family = others if len(others) > 1 else [*others, *alike.get(others[0], ())]
        if len(character) == 1:
            plainest[character] = min(character, *family, key=_plainness)
    # Case is ignored, so I stands for both i and l, and then so must they for each other.
    lower = {ord(one): one.lower() for one in map(chr, range(128))} | {ord(one): "l" for one in "iIL1|"}
    lower |= {ord("0"): "o", ord("m"): "rn", ord("M"): "rn"}
    table = {ord(character): prototype.translate(lower) for character, prototype in plainest.items()}
    for character, prototype in plainest.items():  # A small letter with no Latin twin goes by its capital's.
        small = character.lower()
        if len(small) == 1 and prototype.isascii() and not plainest.get(small, small).isascii():
            table[ord(small)] = table[ord(character)]
    return table | lower


def _plainness(text: str) -> tuple[bool, bool, int, str]:
    """Sorts ASCII first, letters before digits, and a sequence before its ligature."""
    return not text[0].isascii(), not text[0].isalpha(), -len(text), text
