"""Compiles a phrasebook's templates, such as "[i] offer {name} a draw". `en.toml` describes their form.

They match text in which every word, the last too, is followed by one space.
"""

import itertools
import re
from collections.abc import Iterable, Mapping

from tablehall import game_names
from tablehall.wire.clocks import SPEEDS

_TOKEN = re.compile(
    r"""\[(?P<optional>\{\w+\})\]
      | \{(?P<slot>\w+)\}(?P<owner>'s)?
      | <(?P<rule>[\w-]+)>
      | [()\[\]|]
      | [^\s()\[\]|]+
    """,
    re.VERBOSE,
)
_BRACKETS = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|"}
_NUMBER = r"\d{1,3}(?:\.\d{1,3})?"
_NUMBERS = ("n", "seconds")
_OF_MANY_WORDS = (
    "game",
    "named_game",
    "variant",
    "variant_word",
    "timed",
    "challenged",
    "move",
    "mine",
    "sort",
    "tournament",
    "directed",
    "finished",
    "options",
)


def compile_templates(
    templates: Iterable[str], rules: Mapping[str, str], before: str = "", after: str = ""
) -> re.Pattern[str]:
    """The pattern for any of these templates. `before` and `after` are patterns that are put around it."""
    numbers = itertools.count()
    shapes = dict.fromkeys(_OF_MANY_WORDS, ".+?")
    shapes |= {"game_name": "|".join(map(re.escape, game_names())), "speed": "|".join(SPEEDS)}

    def translate(token: re.Match[str]) -> str:
        if token["optional"]:  # It takes no word that the template's own can take.
            return f"(?:{_TOKEN.sub(translate, token['optional'])})??"
        if rule := token["rule"]:
            return f"(?:{_TOKEN.sub(translate, rules[rule]).replace(' ', '')})"
        if (slot := token["slot"]) is None:
            word = re.escape(token[0]).replace("'", "'?").replace(r"\-", r"[\s-]?")
            return _BRACKETS.get(token[0], rf"{word}\s")
        group = f"?P<{slot}_{next(numbers)}>"
        if slot in _NUMBERS:
            return rf"({group}{_NUMBER})[\s-]?"
        if token["owner"]:
            return rf"({group}\S+?)'?s\s"
        shape = shapes.get(slot, r"\S+")
        return rf"({group}{shape})\s"

    choices = "|".join(_TOKEN.sub(translate, template).replace(" ", "") for template in templates)
    return re.compile(f"{before}(?:{choices}){after}", re.IGNORECASE)


def slots_of(match: re.Match[str]) -> dict[str, str]:
    """The words in each slot that has any. Those of a slot that stands twice in a template are joined."""
    slots: dict[str, str] = {}
    for group, words in match.groupdict().items():
        if words:
            slot = group.rpartition("_")[0]
            slots[slot] = f"{slots.get(slot, '')} {words}".lstrip()
    return slots
