"""A made-up language that has every message, so that a test can see which words were never offered to a catalogue."""

import re
from gettext import NullTranslations

from tablehall import Text

_CIRCLED = {ord(letter): 0x24D0 + place for place, letter in enumerate("abcdefghijklmnopqrstuvwxyz")}
_CIRCLED |= {ord(letter): 0x24B6 + place for place, letter in enumerate("ABCDEFGHIJKLMNOPQRSTUVWXYZ")}
_PLAIN = {circled: plain for plain, circled in _CIRCLED.items()}


class PseudoLanguage(NullTranslations):
    """English in circled letters: "ⓨⓞⓤⓡ ⓣⓤⓡⓝ"."""

    def gettext(self, message):
        return re.sub(r"(\{[^{}]*\})|[^{}]+", lambda part: part[1] or part[0].translate(_CIRCLED), message)

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, other, count):
        return self.gettext(one if count == 1 else other)


PSEUDO = PseudoLanguage()


def in_pseudo(words):
    return words.in_language(PSEUDO) if isinstance(words, Text) else words


def uncircled(words):
    return words.translate(_PLAIN)


def english_in(words):
    """The runs of two or more plain letters."""
    return re.findall("[A-Za-z]{2,}", words)
