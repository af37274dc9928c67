"""Finds the tables that words name, by id or by opponent, or that the message quotes or replies to."""

import re
from collections.abc import Iterator, Sequence

from arbiter.commands.definition import Vocabulary, first_word
from arbiter.hall.call import Call
from arbiter.table import AnyTable

_NAME_LAST = re.compile(r"(.+?),?\s+(?:(?:against|vs?\.?|with|at|in|to|for)\s+)?(?:table\s+)?(\S+)", re.IGNORECASE)


def read_named_tables(
    call: Call, words: str, mine: Sequence[AnyTable], vocabulary: Vocabulary
) -> tuple[str, list[AnyTable] | None]:
    """The words without a table's name, and the caller's tables that they refer to, as in `Call.named`."""
    first, rest = first_word(words)
    if rest and (by_id := [table for table in mine if table.id == first.lower()]):  # "k3x9pq7 e4"
        return rest, by_id
    if call.table is None and call.room is None:  # In a room, "resign, ben" is said to Ben.
        for name, rest in _readings(call, words, mine, vocabulary):
            named = [table for table in mine if call.names(table, name)]
            if named and _is_for_a_table(call, rest, named, vocabulary):
                return rest, named
    if call.table is None and call.is_reply:
        return words, _referred_to(call, mine)
    return words, None


def name_and_rest(words: str) -> Iterator[tuple[str, str]]:
    """The ways to part words into a name and the rest, as in "ben: e4" and "resign against ben"."""
    first, rest = first_word(words)
    if rest:
        yield first, rest
        if match := _NAME_LAST.fullmatch(words):
            yield match[2], match[1]


def _readings(call: Call, words: str, mine: Sequence[AnyTable], vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    """As `name_and_rest`, for words that are not an action or a command as they stand."""
    if not first_word(words)[1]:
        return
    found = vocabulary.find(words)
    if found and (not found[0].at_table or any(parameter.rest for parameter in found[0].parameters)):
        return
    if not any(call.is_action_at(table, words) for table in mine):
        yield from name_and_rest(words)


def _is_for_a_table(call: Call, words: str, tables: Sequence[AnyTable], vocabulary: Vocabulary) -> bool:
    found = vocabulary.find(words)
    is_command = found and found[0].at_table and (found[0].parameters or not found[1])
    return bool(is_command) or any(call.is_action_at(table, words) for table in tables)


def _referred_to(call: Call, mine: Sequence[AnyTable]) -> list[AnyTable] | None:
    """The tables that a reply or a quote can be about. Empty if it is none of them, and None if it is no guide."""
    if named := call.referred_ids:
        return [table for table in mine if table.id in named]
    words = call.quoted_words
    by_opponent = [table for table in mine if any(call.names(table, word) for word in words)]
    return by_opponent if by_opponent or (call.quoted and len(mine) > 1) else None
