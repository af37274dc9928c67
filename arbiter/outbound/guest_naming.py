"""Puts guests' chosen names in place of their addresses, in the words that people read. JSON keeps the addresses."""

import re

from components.runtime.config.settings import Settings
from components.runtime.names.guests import GuestNames, marked
from tablehall import Text
from tablehall.wire import address
from tablehall.wire.text import without_advice

VERBATIM = frozenset({"admin", "data", "export", "report"})
"""The kinds of notice that keep their addresses: what administrators act on, and what is copied into a file."""


class GuestNaming:
    def __init__(self, settings: Settings) -> None:
        self.names = GuestNames()
        self._domains = settings.guest_domains
        domains = "|".join(map(re.escape, self._domains))
        # What to type stands in quotation marks, and is left. Guests are told of each other by the part before the @,
        # which is random and longer than any word.
        self._found = re.compile(
            rf'"[^"\n]*"|(?<![\w.@/-])(?<!xmpp:)(?:[\w.-]+@(?:{domains})(?![\w-]|\.\w)|[\w-]{{16,}}(?![\w@-]))'
        )

    def applied(self, words: str) -> str:
        """The words, which are already in their reader's language, with the names in them."""
        if not self.names.by_guest or (named := self._found.sub(self._name, words)) == words:
            return words
        if (brief := without_advice(words)) is None:
            return named
        brief = self._found.sub(self._name, brief)
        return Text.joined("", [brief]).with_advice(named[len(brief) + 1 :])

    def _name(self, found: re.Match[str]) -> str:
        accounts = [found[0]] if address.local(found[0]) else (f"{found[0]}@{domain}" for domain in self._domains)
        name = next(filter(None, map(self.names.by_guest.get, accounts)), None)
        return marked(name) if name else found[0]
