"""Finds the options that fine-tune a table's stakes: `ante 1`, `buy-in 500`, `stack 3000`, `turbo`, `levels 15`."""

import re

from tablehall import Refusal, Text

SPEEDS = {"slow": 20, "regular": 10, "turbo": 5, "hyper": 3}  # The hands that a level lasts.

StakeOptions = dict[str, int]
"""The number that was given for each of `ante`, `buy-in`, `stack` and `levels`."""

_EXAMPLES = {"ante": 1, "buy-in": 500, "stack": 3000, "levels": 15}
_NAMES = {"antes": "ante", "buyin": "buy-in", "buy in": "buy-in", "level": "levels"}
_SHORTHAND = re.compile(rf"(?<!\S)(?:no[- ]antes?|hyper[- ]?turbo|{'|'.join(SPEEDS)})(?!\S)")
_OPTION = re.compile(r"(?<!\S)(antes?|buy[- ]?in|stack|levels?)(?!\S)(?: (\S+)( hands?(?!\S)| min\S*)?)?")


def bad_option(fault: Text, example: str) -> Refusal:
    """The refusal of an option. Its example is advice on what to type, which a form leaves out."""
    return Refusal("malformed", fault.with_advice(Text('Write it like "{example}".', example=example)))


def read_stake_options(text: str) -> tuple[StakeOptions, str]:
    """The stake options in a lower-case text, and the rest of the text. Raises a `Refusal` for a faulty option."""
    text, chosen = _SHORTHAND.sub(_spell_out, text), StakeOptions()
    for word, value, unit in _OPTION.findall(text):
        name, digits = _NAMES.get(word, word), re.sub(r",(?=[0-9]{3}(?![0-9]))", "", value)
        if "min" in unit:
            raise bad_option(Text("Levels are counted in hands."), "levels 15")
        if not re.fullmatch("[0-9]{1,10}", digits) or chosen.setdefault(name, int(digits)) != int(digits):
            raise bad_option(Text('Give "{name}" once, with a whole number.', name=name), f"{name} {_EXAMPLES[name]}")
    return chosen, _OPTION.sub("", text)


def _spell_out(found: re.Match[str]) -> str:
    return "ante 0" if found[0].startswith("no") else f"levels {SPEEDS.get(found[0], SPEEDS['hyper'])}"
