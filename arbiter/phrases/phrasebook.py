"""Reads a language's phrasebook, and finds the phrases that a message may be. It knows nothing of the hall's state."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, partial
from importlib.resources import files
from typing import Any, Literal, NamedTuple, get_args

from arbiter.phrases.templates import compile_templates, slots_of

Answer = Literal["yes", "no", "never mind"]
ANSWERS: tuple[Answer, ...] = get_args(Answer)
LONGEST_PHRASE = 160
MOST_POLITE_WORDS = 3
"""How many polite words are stripped from each end of a phrase."""

_Use = Literal["anywhere", "said", "unsure"]
_APOSTROPHES = str.maketrans("’‘´", "'''")
_EMOJI_MODIFIERS = re.compile("[\ufe0f\u200d\U0001f3fb-\U0001f3ff]")
_EMOJI = re.compile(r"[\u2600-\u2653\u2668-\u27bf\U0001f300-\U0001faff]|(?<!\S)[:;]-?[()DP](?!\S)")
_QUESTION_MARK = re.compile(r"\?(?!\w)")
_FEN = r"(?P<fen>(?<!\S)[\w~]+(?:/[\w~]+)+(?:\[\w*\])? [wb](?: [\w+-]+){1,5})"  # Its dashes are fields.
_PUNCTUATION = re.compile(_FEN + r"""|^[/!'](?=\w)|["“”*`]|[.!?;…']+(?!\w)|,(?!\d)|\s[-–—]\s""")


class Bare(NamedTuple):
    """A message without its punctuation, and without some or all of its politeness."""

    words: str
    is_asked: bool
    """Whether it was a question, a request or a musing."""


class Phrase(NamedTuple):
    """A phrase that fits a message, if its slots take the words that they have been given."""

    means: str
    """The manual's words, with each slot in braces."""
    slots: dict[str, str]
    is_unsure: bool


class Phrasebook:
    def __init__(self, data: dict[str, Any]) -> None:
        compiled, politeness = partial(compile_templates, rules=data["rules"]), data["politeness"]
        self.not_names = frozenset(data["not_names"])
        self.not_people, self.not_slips = frozenset(data["not_people"]), frozenset(data["not_slips"])
        self.articles = frozenset(data["articles"])
        self.keyboard: list[str] = data["keyboard"]
        # Longer templates first, so that "i want to" is not taken for "i want".
        leads = sorted([*politeness["before"], *politeness["asking"]], key=len, reverse=True)
        self._lead, self._asking = compiled(leads, after="(?=.)"), compiled(politeness["asking"])
        self._tail = compiled(politeness["after"], before="(?<= )", after="$")
        self._speaker, self._small_talk = compiled(["<i>"]), compiled(data["small_talk"])
        self._terms = [(compiled(said, before=r"(?<!\S)"), means) for means, said in data["terms"].items()]
        self._sorts = {sort: compiled(said) for sort, said in data["sorts"].items()}
        self._phrases = [
            (compiled([template]), phrase["means"], use)
            for phrase in data["phrases"]
            for use in get_args(_Use)
            for template in phrase.get(use, ())
        ]

    def bare(self, message: str) -> Iterator[Bare]:
        """The message with less and less politeness around it. Nothing if it is too long to be a phrase."""
        if len(message) > LONGEST_PHRASE or not (text := _plain(message)):
            return
        text, is_asked = f"{text} ", _QUESTION_MARK.search(message) is not None
        for _ in range(MOST_POLITE_WORDS + 1):
            yield from (Bare(words, is_asked) for words in self._without_tails(text))
            if (lead := self._lead.match(text)) is None:
                return
            text, is_asked = text[lead.end() :], is_asked or self._asking.fullmatch(lead[0]) is not None

    def phrases(self, words: str, *, in_room: bool = False) -> Iterator[Phrase]:
        """The phrases that bare words fit, in the phrasebook's order."""
        if self._small_talk.fullmatch(text := f"{words} "):
            return
        for pattern, means, use in self._phrases:
            if (use == "anywhere" or not in_room) and (match := pattern.fullmatch(text)):
                yield Phrase(means, slots_of(match), use == "unsure")

    def is_about_the_speaker(self, words: str) -> bool:
        return self._speaker.match(f"{words} ") is not None

    def answer(self, message: str) -> Answer | None:
        """The answer that a message gives to a question, if it is one and is sure."""
        meanings = (one.means for bare in self.bare(message) if not bare.is_asked for one in self.phrases(bare.words))
        return next((means for means in meanings if means in ANSWERS), None)

    def terms(self, words: str) -> list[str]:
        """A game's terms in the manual's words: "10+0" and "chess" for "a ten minute game of chess"."""
        text = f"{words} "
        for pattern, means in self._terms:
            text = pattern.sub(partial(_replacement, means), text)
        return text.split()

    def sort(self, words: str) -> str:
        """The sort of table that words stand for, such as "correspondence" for "daily". Else the words themselves."""
        return next((sort for sort, pattern in self._sorts.items() if pattern.fullmatch(f"{words} ")), words.lower())

    def _without_tails(self, text: str) -> Iterator[str]:
        for _ in range(MOST_POLITE_WORDS + 1):
            yield text.rstrip()
            if (tail := self._tail.search(text)) is None:
                return
            text = text[: tail.start()]


@cache
def phrasebook_of(language: str) -> Phrasebook:
    """The phrasebook of a language, by its code."""
    return Phrasebook(tomllib.loads(files(__package__).joinpath(f"{language}.toml").read_text(encoding="utf-8")))


def _plain(message: str) -> str:
    """The message with single spaces and no punctuation. Emoji are dropped too, unless they are all that it has."""
    text = _EMOJI_MODIFIERS.sub("", message.translate(_APOSTROPHES))
    unpunctuated = partial(_PUNCTUATION.sub, lambda match: match["fen"] or " ")
    words = unpunctuated(_EMOJI.sub(" ", text)).split() or unpunctuated(text).split()
    return " ".join(words)


def _replacement(means: str, match: re.Match[str]) -> str:
    return f"{means.format_map(slots_of(match))} "
