"""Someone who reads every stanza that the arbiters send, as servers can, and looks for a player's cards."""

import re
from base64 import b64decode
from contextlib import suppress

RANKS = dict(
    zip(
        "23456789TJQKA",
        ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"],
        strict=True,
    )
)
SUITS = {"c": ("♣", "clubs"), "d": ("♦", "diamonds"), "h": ("♥", "hearts"), "s": ("♠", "spades")}
_BASE64 = re.compile(r"[A-Za-z0-9+/]{40,}={0,2}")


def spellings(card):
    """A pattern for a card in JSON, in a record, and in each style of text."""
    rank, (symbol, suit) = card[0].replace("T", "(?:T|10)"), SUITS[card[1]]
    beside = "(?:[2-9TJQKA][cdhs])*"  # A record writes a hand as one word.
    return rf"(?<![\w+/-]){beside}{rank}{card[1]}{beside}(?![\w+/-])|{rank}{symbol}|(?i:{RANKS[card[0]]} of {suit})"


def names(text, card):
    return re.search(spellings(card), text) is not None


def readable(stanza):
    """All of a stanza's text and attributes. What is only in base64 is decoded, and ciphertext is left out."""
    parts = (part for node in stanza.iter() for part in (node.text or "", *node.attrib.values()))
    return "\n".join(_decoded(part) for part in parts)


def _decoded(text):
    def decode(match):
        with suppress(ValueError):
            return b64decode(match[0]).decode()
        return ""

    return text if "/pictures/" in text else _BASE64.sub(decode, text)


class Eavesdropper:
    """Follows one hand. A card is private from when it is dealt face down, and stays so after it has been discarded."""

    def __init__(self, stage, player, table):
        self._stage, self._seat, self._position = stage, table.seat_of(player), table.play.position
        self._picture = rf"aesgcm:|/pictures/\w+/(\w+/)?{table.id}-\d+-\d+-{self._seat}\.png"
        self.cards = set()
        self.note_cards()

    @property
    def hand(self):
        return self._position.view(self._seat)["hole"]

    def note_cards(self):
        self.cards |= {*self.hand} - {*self._position.view(None)["up"][self._seat]}

    @property
    def leaks(self):
        """Each stanza so far that gives away a private card, or the address of a picture that has one."""
        self.note_cards()
        telltale = "|".join([self._picture, *map(spellings, self.cards)])
        return [text for text in map(readable, self._stage.sent) if re.search(telltale, text)]
