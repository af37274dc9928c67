"""The words of a tournament's options, from which each option takes its own, wherever they stand."""

import re

from tablehall import Refusal, Text

NUMBER = r"-?[0-9]{1,9}"
_GAP = " \0 "  # Where words have been taken, so that those on either side are not read as one option.


class OptionWords:
    """The words that are left. A refusal's example is `stem` and then an option, or `filler` if none is at fault."""

    def __init__(self, text: str, stem: str) -> None:
        self._text = " ".join(word.rstrip(",;") for word in text.replace("\0", "").split())
        self.stem, self.filler = stem, ""

    @property
    def rest(self) -> str:
        """The words that no option has taken."""
        return " ".join(self._text.replace("\0", "").split())

    def take(self, *patterns: str, example: str = "") -> str | None:
        """Removes the words that match a pattern, and returns what its one group holds, or else all of them.

        Returns None if nothing matches. Raises a `Refusal` if two places disagree.
        """
        found: dict[str, str] = {}
        for pattern in patterns:
            whole = re.compile(rf"(?<!\S)(?:{pattern})(?!\S)", re.IGNORECASE)
            found |= {(match[whole.groups] or "").lower(): match[0] for match in whole.finditer(self._text)}
            self._text = whole.sub(_GAP, self._text)
        if len(found) > 1:
            other, word = list(found.values())[:2]
            raise self.wrong(Text('"{word}" clashes with "{other}".', word=word, other=other), example)
        return next(iter(found), None)

    def has(self, pattern: str) -> bool:
        """Removes the words that match the pattern, and returns whether there were any."""
        return self.take(f"()(?:{pattern})") is not None

    def mentions(self, pattern: str) -> bool:
        return re.search(rf"(?<!\S)(?:{pattern})(?!\S)", self._text, re.IGNORECASE) is not None

    def after(self, pattern: str) -> list[str]:
        """The words that are left after the first place that matches, up to the next that have been taken."""
        found = re.search(rf"(?<!\S)(?:{pattern})(?!\S)([^\0]*)", self._text, re.IGNORECASE)
        return found[found.re.groups].split() if found else []

    def wrong(self, fault: Text, example: str = "") -> Refusal:
        """A refusal that shows the stem with an option that works."""
        advice = Text('Write it like "{example}".', example=f"{self.stem} {example or self.filler}".strip())
        return Refusal("malformed", fault.with_advice(advice))
