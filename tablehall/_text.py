"""Sentences for people. Each reads as English, and keeps what is needed to say it in another language."""

from collections.abc import Iterable
from gettext import NullTranslations
from typing import Any, Self


class Text(str):
    """A string that remembers the message and the parameters that it was made from.

    `Text("{name} resigns.", name=name)` equals the English sentence, and goes wherever a string does. The hall
    translates it for each reader. Write the message as a literal, so that it can be extracted. A parameter that is a
    `Text` is translated too, and any other is shown as it is. A message with no parameters is not formatted.

    An f-string, `+` and the methods of `str` give a plain string, which stays English. Use `joined` instead.
    """

    __slots__ = ("_other", "message", "parameters")
    message: str
    parameters: dict[str, Any]
    _other: str | None

    def __new__(cls, message: str, /, **parameters: object) -> Self:
        return cls._make(message.format_map(parameters) if parameters else message, message, parameters)

    @classmethod
    def plural(cls, one: str, other: str, count: int, /, **parameters: object) -> Self:
        """The message for one or for any other `count`, which is also the parameter `{count}`."""
        parameters["count"] = count
        return cls._make((one if count == 1 else other).format_map(parameters), one, parameters, other)

    @classmethod
    def joined(cls, separator: str, parts: Iterable[str | None]) -> Self:
        """The parts in a row, without the empty ones. Each part, and the separator, may be a `Text`.

        The result has no message of its own, and keeps the parts as its parameter `parts`.
        """
        kept = [part for part in parts if part]
        return cls._make(separator.join(kept), "", {"separator": separator, "parts": kept})

    def with_advice(self, advice: str) -> "Text":
        """This text, and then what to type next. A client that has buttons, such as the browser, leaves that out."""
        return _advised(self, advice)

    def in_language(self, language: NullTranslations) -> str:
        """The text by a gettext catalogue, which is asked for each message in it."""
        if not self.message:
            separator, parts = self.parameters.get("separator", ""), self.parameters.get("parts", ())
            return translate(separator, language).join(translate(part, language) for part in parts)
        if self._other is None:
            message = language.gettext(self.message)
        else:
            message = language.ngettext(self.message, self._other, self.parameters["count"])
        parameters = {
            name: value.in_language(language) if isinstance(value, Text) else value
            for name, value in self.parameters.items()
        }
        return message.format_map(parameters) if parameters else message

    def __reduce__(self) -> tuple[Any, ...]:
        return self._make, (str(self), self.message, self.parameters, self._other)

    @classmethod
    def _make(cls, english: str, message: str, parameters: dict[str, Any], other: str | None = None) -> Self:
        text = str.__new__(cls, english)
        text.message, text.parameters, text._other = message, parameters, other
        return text


def translate(words: str, language: NullTranslations | None) -> str:
    """A `Text` in that language, or in English for None. A plain string, such as a player's own words, stays."""
    if language is None or not isinstance(words, Text):
        return words
    if (brief := without_advice(words)) is None:
        return words.in_language(language)
    return _advised(translate(brief, language), translate(words.parameters["parts"][1], language))


def without_advice(words: str) -> str | None:
    """The first part of a text that `with_advice` has made. None for any other."""
    if isinstance(words, Text) and not words.message and "advised" in words.parameters:
        brief: str = words.parameters["parts"][0]
        return brief
    return None


def _advised(brief: str, advice: str) -> Text:
    return Text._make(f"{brief} {advice}", "", {"separator": " ", "parts": [brief, advice], "advised": True})


def write_text(value: object) -> Any:
    """A `Text` as JSON, from which `read_text` makes it again. A parameter that JSON lacks becomes a string."""
    if isinstance(value, Text):
        parameters = {name: write_text(one) for name, one in value.parameters.items()}
        return {"english": str(value), "message": value.message, "other": value._other, "parameters": parameters}
    if isinstance(value, list):
        return [*map(write_text, value)]
    return value if value is None or isinstance(value, int | float) else str(value)


def read_text(written: Any) -> Any:
    """The opposite of `write_text`. A plain string, or a `Text`, is returned as it is."""
    if isinstance(written, dict):
        parameters = {name: read_text(one) for name, one in written["parameters"].items()}
        return Text._make(written["english"], written["message"], parameters, written["other"])
    return [*map(read_text, written)] if isinstance(written, list) else written
