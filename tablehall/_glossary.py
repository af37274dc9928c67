"""`Glossary`, which puts the words that people type in their own language into English."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from gettext import NullTranslations
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from tablehall._text import Text

_LONGEST = 160
_MOST_WORDS_IN_A_FORM = 6
_IN_ROOMS = "!"
_MARKS = "¡¿!?.,"
_QUOTES = str.maketrans(dict.fromkeys('«»‹›„“”"', " "))
_AROUND = re.compile(r"^[^\w@]+|\W+$")
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_LOOSE = str.maketrans(dict.fromkeys("-‐‑–'’‘´", " ") | {"œ": "oe", "æ": "ae"})

_Role = Literal["verb", "other", "polite"]


class Form(NamedTuple):
    """One way to type an English word."""

    typed: str
    english: str
    role: _Role | None = None
    """None for a word that the glossary does not know."""
    in_rooms: bool = False


_Known = dict[str, list[tuple[set[int], Form]]]
"""For each key, the forms that have it, with the places of their accents."""


class Glossary:
    """English words, for each of which a catalogue lists what people type in its language.

    Each is a `Text` whose context starts with "typed". Its translation is a list: "aufgeben, ich gebe auf!, Aufgabe".
    Capitals and hyphens do not matter. Accents may be left out, but not added: "pasó" is not "paso".

    A verb may come first or last, as in "30 setzen". In a room, where most lines are talk, only its first form counts,
    and those that end in "!". A `polite` word may stand around the rest, and counts in no room.
    """

    def __init__(self, verbs: Sequence[Text] = (), others: Sequence[Text] = (), polite: Sequence[Text] = ()) -> None:
        self._words: dict[_Role, Sequence[Text]] = {"verb": verbs, "other": others, "polite": polite}
        self._by_key: WeakKeyDictionary[NullTranslations, _Known] = WeakKeyDictionary()

    def as_typed(self, english: str) -> str:
        """The word as a `Text` that shows each reader what to type for it. One that is not listed stays as it is."""
        return next((word for words in self._words.values() for word in words if word == english), english)

    def forms(self, language: NullTranslations) -> Iterator[Form]:
        """All that a catalogue lists for these words."""
        for role, words in self._words.items():
            for word in words:
                for place, typed in enumerate(word._forms(language)):
                    in_rooms = role == "other" or (role == "verb" and (not place or typed.endswith(_IN_ROOMS)))
                    yield Form(typed.removesuffix(_IN_ROOMS).strip(), str(word), role, in_rooms)

    def readings(self, words: str, language: NullTranslations, *, in_room: bool = False) -> list[str]:
        """What the words may be in English, the likeliest first. Unknown words stay, and a question stays one."""
        if len(words) > _LONGEST:
            return []
        tokens = re.sub("[¡¿]", "", words if in_room else words.translate(_QUOTES)).split()
        forms = list(self._look_up([token for token in tokens if token.strip(_MARKS)], language, in_room))
        mark = "?" if "?" in words or "¿" in words else ""
        orders = _orders(forms, in_room)
        found = (" ".join(one).rstrip("?") + mark for order in orders for one in _with_names_kept(order))
        return [reading for reading in dict.fromkeys(found) if reading != words and reading != mark]

    def _look_up(self, tokens: list[str], language: NullTranslations, in_room: bool) -> Iterator[Form]:
        """The tokens as forms, taking the longest that fits at each place."""
        known = self._known(language)
        composed = [unicodedata.normalize("NFC", token) for token in tokens]  # A loose accent is no punctuation.
        bare = [token.strip(_MARKS) if in_room else _AROUND.sub("", token) for token in composed]
        loose = [_loose(word) or token for word, token in zip(bare, tokens, strict=True)]
        start = 0
        while start < len(tokens):
            for end in range(min(start + _MOST_WORDS_IN_A_FORM, len(tokens)), start, -1):
                key, accents = _key_and_accents(" ".join(loose[start:end]))
                form = next((form for its_own, form in known.get(key, ()) if accents <= its_own), None)
                if form and (form.in_rooms or not in_room):
                    yield form._replace(typed=" ".join(tokens[start:end]))
                    break
            else:
                yield Form(tokens[start], tokens[start])
            start = end

    def _known(self, language: NullTranslations) -> _Known:
        if language not in self._by_key:
            known = self._by_key[language] = {}
            for form in self.forms(language):
                for spelling in (form.typed, unicodedata.normalize("NFC", form.typed).lower().translate(_SPELLED_OUT)):
                    key, accents = _key_and_accents(_loose(spelling))
                    known.setdefault(key, []).append((accents, form))
        return self._by_key[language]


def _loose(words: str) -> str:
    """The words without capitals, hyphens and apostrophes, and with each accent apart from its letter."""
    return " ".join(unicodedata.normalize("NFKD", words.casefold().translate(_LOOSE)).split())


def _key_and_accents(loose: str) -> tuple[str, set[int]]:
    """Loose words without their accents, and the places that had one. Which accent it was does not matter."""
    key, accents = "", set()
    for letter in loose:
        if unicodedata.combining(letter):
            accents.add(len(key))
        else:
            key += letter
    return key, accents


def _orders(forms: list[Form], in_room: bool) -> Iterator[list[Form]]:
    """The forms as they were typed, and with a last verb put first. A verb after a number is only put first."""
    plain = [place for place, form in enumerate(forms) if form.role != "polite"]
    if len(plain) < 2 or forms[last := plain[-1]].role != "verb":
        yield forms
        return
    first = plain[0]
    if not (is_number := forms[first].typed[0].isdigit()):  # In English, "3 bet" is no bet of 3.
        yield forms
    if is_number or forms[first].role or not in_room:  # Talk often ends in a word such as "rules".
        yield [*forms[:first], forms[last], *forms[first:last], *forms[last + 1 :]]


def _with_names_kept(forms: list[Form]) -> Iterator[list[str]]:
    """All the forms in English; then all but the one after the verb, which may be a name; then only the verb."""
    yield [form.english for form in forms]
    verb = next((place for place, form in enumerate(forms) if form.role == "verb"), None)
    if verb is not None:
        yield [form.typed if place == verb + 1 else form.english for place, form in enumerate(forms)]
    yield [form.english if place == verb or form.role == "polite" else form.typed for place, form in enumerate(forms)]
