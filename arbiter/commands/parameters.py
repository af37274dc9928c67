"""The kinds of value that commands take."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import get_args

from arbiter.commands.definition import Parameter
from arbiter.table.advice_text import SEE_HISTORY, SEE_SEEKS, SEE_TABLES
from arbiter.table.state import OfferKind
from arbiter.table.terms import Terms, read_terms, read_terms_for_two
from arbiter.table.variants import named_variant
from arbiter.tournaments.ids import is_id as is_tournament_id
from components.runtime.xmpp.sizes import MOST_ADDRESS_BYTES, is_too_long
from tablehall import Refusal, Text, game_names
from tablehall.wire import address

KINDS_OF_OFFER = ("challenge", "seek", *get_args(OfferKind))
LONGEST_REASON = 300
MOST_FRIENDS = 12
_LINK = re.compile(r"https?://\S+/(?:tables|games)/(\w+)\S*")


def _account(word: str) -> str:
    normal = address.normalise(word.removeprefix("xmpp:").rstrip(",:"))
    if not normal or not address.local(normal):
        text = Text('"{word}" is not an address, or a name that is known here.', word=word)
        raise Refusal("malformed", text.with_advice(Text('Write it in full, like ana@example.net, or type "who".')))
    if is_too_long(account := address.bare(normal)):
        text = Text("That address is too long. One in this hall has at most {most} bytes.", most=MOST_ADDRESS_BYTES)
        raise Refusal("malformed", text)
    return account


def listed_names(words: str) -> list[str]:
    """The names in a list such as "ana, ben and cy"."""
    return [name for name in re.split(r"[\s,;]+", words) if name.lower() not in ("", "and", "&")]


def _friends(words: str) -> list[str]:
    if not 0 < len(names := listed_names(words)) <= MOST_FRIENDS:
        raise Refusal("malformed", Text("Name from 1 to {most} people at a time.", most=MOST_FRIENDS))
    return list(dict.fromkeys(map(_account, names)))


def own_account(word: str, domain: str) -> str:
    """The address for an `OWN_ACCOUNT`. A bare name is one on the hall's domain, whoever else goes by it."""
    return _account(word if "@" in word else f"{word.rstrip(',:')}@{domain}")


def read_table(word: str) -> str:
    """A table's id, from the id itself, the address of the table or its room, or a link to its page."""
    link = _LINK.fullmatch(word.lower())
    id = link[1] if link else word.lower().removeprefix("xmpp:").partition("@")[0].rstrip(".")
    if not re.fullmatch(r"[a-z0-9]{2,40}[0-9]", id):
        raise Refusal("malformed", Text('"{word}" is not the name of a table.', word=word).with_advice(SEE_TABLES))
    return id


def _table_or_account(word: str) -> str:
    """A table's id, or an address. Only the command can tell whether that is a table's or a player's."""
    if "@" in word:
        return _account(word.removesuffix(".").removesuffix("?join"))
    if not TABLE.takes(word):
        text = Text('"{word}" is not the name of a table, or of anyone who is known here.', word=word)
        raise Refusal("malformed", text.with_advice(SEE_TABLES))
    return read_table(word)


def _table_game_or_account(word: str) -> str:
    """The name of a game or of a variant, or else as `_table_or_account`."""
    if (name := word.lower().rstrip(".!")) in game_names() or named_variant(name):
        return name
    if "@" not in word and not TABLE.takes(word):
        text = Text('"{word}" is not the name of a table, of a game, or of anyone who is known here.', word=word)
        raise Refusal("malformed", text.with_advice(SEE_HISTORY))
    return _table_or_account(word)


def _which(word: str) -> str:
    """An address, an id, or one of the `KINDS_OF_OFFER`."""
    if (kind := word.lower().rstrip(".!")) in KINDS_OF_OFFER:
        return kind
    if "@" in word:
        return _account(word)
    if not re.fullmatch(r"[a-z0-9]{6,40}[0-9]", word.lower()) or is_tournament_id(word.lower()):
        text = Text('"{word}" is no id, address, or name that is known here.', word=word)
        raise Refusal("malformed", text.with_advice(SEE_SEEKS))
    return word.lower()


@lru_cache(maxsize=100)  # Most people ask for one of a few terms.
def _seek(words: str) -> Terms:
    """The terms of a seek. A game that is usually played alone is sought for two."""
    terms = read_terms(words)
    return terms if terms.deals_on or terms.format.seats > 1 else read_terms_for_two(words)


@lru_cache(maxsize=100)
def _challenge(words: str) -> Terms:
    terms = read_terms_for_two(words)
    return replace(terms, duel=not terms.is_for_many)


def _page(word: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,3}", word):
        raise Refusal("malformed", Text('"{word}" is not a page. Write a number from 1, or leave it out.', word=word))
    return int(word)


def _game_number(word: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", word):
        raise Refusal("malformed", Text('"{word}" is not the number of a game. The first at a table is 1.', word=word))
    return int(word)


def rejoined(parts: Iterable[str | None]) -> str:
    """The words of several parameters on one line, for a command in which only it can tell where a name ends."""
    return " ".join(word for part in parts if part for word in part.split())


def check_reason(reason: str) -> None:
    if len(reason) > LONGEST_REASON:
        raise Refusal("malformed", Text("Keep the reason to {most} characters.", most=LONGEST_REASON))


def optional(parameter: Parameter, shape: str | None = None) -> Parameter:
    return replace(parameter, optional=True, shape=shape)


NO_NUMBER = r"(?!\d+$).+"
"""The shape of a parameter that comes before a page."""
# Translators: each "parameter" is a blank to fill in, as in "challenge ADDRESS GAME". Keep the capitals.
ACCOUNT = Parameter(Text.in_context("parameter", "ADDRESS"), _account, among="anyone")
FRIENDS = Parameter(Text.in_context("parameter", "NAMES"), _friends, rest=True, among="anyone", several=True)
ACCOUNT_IN_FULL = replace(ACCOUNT, among=None)
OWN_ACCOUNT = Parameter(Text.in_context("parameter", "ADDRESS"), str)
TABLE = Parameter(Text.in_context("parameter", "TABLE"), read_table)
TABLE_OR_PLAYER = Parameter(Text.in_context("parameter", "TABLE"), _table_or_account, optional=True, among="waiting")
TABLE_GAME_OR_PLAYER = Parameter(Text.in_context("parameter", "TABLE"), _table_game_or_account, among="anyone")
PAGE = Parameter(Text.in_context("parameter", "PAGE"), _page, optional=True)
GAME_NUMBER = Parameter(Text.in_context("parameter", "NUMBER"), _game_number)
TEXT = Parameter(Text.in_context("parameter", "TEXT"), str, rest=True)
WHO = Parameter(Text.in_context("parameter", "WHO"), str)
WHOLE_NAME = replace(WHO, rest=True)
REASON = Parameter(Text.in_context("parameter", "REASON"), str, rest=True)
GAME = Parameter(Text.in_context("parameter", "GAME"), read_terms, rest=True)
GAME_TO_SEEK = Parameter(Text.in_context("parameter", "GAME"), _seek, rest=True)
GAME_TO_CHALLENGE = Parameter(Text.in_context("parameter", "GAME"), _challenge, rest=True)
WHICH = Parameter(Text.in_context("parameter", "WHICH"), _which, optional=True, among="waiting")
