"""Sentences for people. Each reads as English, and keeps what is needed to say it in another language."""

from collections.abc import Iterable
from datetime import datetime
from gettext import NullTranslations
from typing import Any, Literal, Self

from tablehall import _localisation

Unit = Literal["second", "minute", "hour", "day", "week"]
TYPED = "typed"
"""How the context of a word that people type starts. Its translation is a list, of which readers see the first."""


class Text(str):
    """A string that remembers the message and the parameters that it was made from.

    `Text("{name} resigns.", name=name)` equals the English sentence, and goes wherever a string does. The hall
    translates it for each reader. Write the message as a literal, so that it can be extracted. A parameter that is a
    `Text` is translated too. A number with a format, as in `{chips:,}` or `{score:g}`, gets the reader's separators.
    Any other parameter is shown as it is. A message with no parameters is not formatted.

    An f-string, `+` and the methods of `str` give a plain string, which stays English. Use `joined` instead.
    """

    __slots__ = ("_context", "_other", "message", "parameters")
    message: str
    parameters: dict[str, Any]
    _other: str | None
    _context: str | None

    def __new__(cls, message: str, /, **parameters: object) -> Self:
        text = str.__new__(cls, message.format_map(parameters) if parameters else message)
        text.message, text.parameters = message, parameters
        text._other = text._context = None
        return text

    @classmethod
    def in_context(cls, context: str, message: str, /, **parameters: object) -> Self:
        """A message whose English has several senses, such as "check". Each context is translated apart."""
        text = cls(message, **parameters)
        text._context = context
        return text

    @classmethod
    def plural(cls, one: str, other: str, count: float, /, **parameters: object) -> Self:
        """The message for one or for any other `count`, which is also the parameter `{count}`."""
        parameters["count"] = count
        return cls._make((one if count == 1 else other).format_map(parameters), one, parameters, other)

    @classmethod
    def stored(cls, english: str, /, **parameters: object) -> Self:
        """A message that is written as a literal `Text` elsewhere, such as a reason of which the English was kept."""
        text = cls(english, **parameters)
        text._context = english._context if isinstance(english, Text) else None
        return text

    @classmethod
    def joined(cls, separator: str, parts: Iterable[str | None]) -> Self:
        """The parts in a row, without the empty ones. Each part, and the separator, may be a `Text`.

        The result has no message of its own, and keeps the parts as its parameter `parts`.
        """
        text = str.__new__(cls, separator.join(kept := [*filter(None, parts)]))
        text.message, text.parameters = "", {"separator": separator, "parts": kept}
        text._other = text._context = None
        return text

    @classmethod
    def listed(cls, parts: Iterable[str | None], word: Literal["and", "or"] = "and") -> Self:
        """The parts as a list in a sentence, without the empty ones: "ana, ben and cat"."""
        kept = [part for part in parts if part]
        english = f"{', '.join(kept[:-1])} {word} {kept[-1]}" if len(kept) > 1 else "".join(kept)
        return cls._make(english, "", {"list": word, "parts": kept})

    @classmethod
    def number(cls, number: float, spec: str = ",") -> Self:
        """A number outside any message. `spec` is Python's format for it, such as "+," or ".1f"."""
        return cls._make(format(number, spec), "", {"number": number, "spec": spec})

    @classmethod
    def date(cls, when: datetime, pattern: str = "%Y-%m-%d") -> Self:
        """A date, a time or both, as `when`'s own zone has it.

        English follows `pattern`, which is for `strftime`. Another language shows the same fields in its own way.
        """
        return cls._make(when.strftime(pattern), "", {"date": when.isoformat(), "pattern": pattern})

    @classmethod
    def duration(cls, count: float, unit: Unit) -> Self:
        """A length of time that stands alone: "5 minutes". In a sentence its case may change, so there use `plural`."""
        return cls._make(f"{count:,} {unit}{'s' * (count != 1)}", "", {"count": count, "unit": unit})

    @classmethod
    def spelled(cls, notation: str, letters: "Text", *, small_too: bool = False) -> Self:
        """Notation whose letters differ by language. `letters` lists them, with spaces between: "K Q R B N P".

        With `small_too`, the same letters in lower case are replaced as well.
        """
        return cls._make(notation, "", {"letters": letters, "small_too": small_too})

    def with_advice(self, advice: str) -> "Text":
        """This text, and then what to type next. A client that has buttons, such as the browser, leaves that out."""
        return _advised(self, advice)

    def in_language(self, language: NullTranslations) -> str:
        """The text by a gettext catalogue, which is asked for each message in it.

        Numbers, lists and dates follow the catalogue's header `Language`. A translation that does not fit the
        parameters is passed over for the English.
        """
        code = language.info().get("language")
        if not self.message:
            return self._value_in(language, code)
        if self._other is not None:
            message = language.ngettext(self.message, self._other, self.parameters["count"])
        elif forms := self._forms(language):
            message = forms[0].removesuffix("!").strip()
        elif self._context is not None:
            message = language.pgettext(self._context, self.message)
        else:
            message = language.gettext(self.message)
        if not self.parameters:
            return message
        parameters = {
            name: value.in_language(language) if isinstance(value, Text) else value
            for name, value in self.parameters.items()
        }
        try:
            return _localisation.fill(message, parameters, code)
        except (AttributeError, LookupError, TypeError, ValueError):
            return str(self)

    def _value_in(self, language: NullTranslations, code: str | None) -> str:
        """A text with no message of its own."""
        parts = [translate(part, language) for part in self.parameters.get("parts", ())]
        match self.parameters:
            case {"separator": separator}:
                return translate(separator, language).join(parts)
            case {"list": word} if code:
                return _localisation.listed(parts, word, code)
            case {"list": word}:
                return f"{', '.join(parts[:-1])} {language.gettext(word)} {parts[-1]}" if parts[1:] else "".join(parts)
            case {"number": number, "spec": spec} if code:
                return _localisation.number(number, spec, code)
            case {"date": when, "pattern": pattern} if code:
                return _localisation.date(datetime.fromisoformat(when), pattern, code)
            case {"count": count, "unit": unit} if code:
                return _localisation.duration(count, unit, code)
            case {"letters": letters, "small_too": small_too}:
                own = dict(zip(letters.split(), letters.in_language(language).split(), strict=False))
                small = {english.lower(): letter.lower() for english, letter in own.items() if small_too}
                return self.translate(str.maketrans(own | small)) if len(own) == len(letters.split()) else str(self)
        return str(self)

    def _forms(self, language: NullTranslations) -> list[str]:
        """What a catalogue lists for a word that people type. Nothing for any other text, or if it has no list."""
        if not (self._context and self._context.startswith(TYPED)):
            return []
        listed = language.pgettext(self._context, self.message)
        if listed is self.message:  # The catalogue has no entry. An entry that equals the English is another object.
            return []
        return [form.strip() for form in listed.split(",") if form.strip(" !")]

    def __reduce__(self) -> tuple[Any, ...]:
        return self._make, (str(self), self.message, self.parameters, self._other, self._context)

    @classmethod
    def _make(
        cls,
        english: str,
        message: str,
        parameters: dict[str, Any],
        other: str | None = None,
        context: str | None = None,
    ) -> Self:
        text = str.__new__(cls, english)
        text.message, text.parameters = message, parameters
        text._other, text._context = other, context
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
        written = {"english": str(value), "message": value.message, "other": value._other, "parameters": parameters}
        return written | {"context": value._context} if value._context else written
    if isinstance(value, list):
        return [*map(write_text, value)]
    return value if value is None or isinstance(value, int | float) else str(value)


def read_text(written: Any) -> Any:
    """The opposite of `write_text`. A plain string, or a `Text`, is returned as it is."""
    if isinstance(written, dict):
        parameters = {name: read_text(one) for name, one in written["parameters"].items()}
        return Text._make(written["english"], written["message"], parameters, written["other"], written.get("context"))
    return [*map(read_text, written)] if isinstance(written, list) else written
