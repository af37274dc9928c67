"""Finds the finished game that a caller of `review` means."""

from typing import NamedTuple

from sqlalchemy import Connection

from arbiter.live.loader import no_such_table
from arbiter.phrases.own_words import as_typed
from arbiter.table.advice_text import SEE_HISTORY
from arbiter.table.variants import Variant
from components.runtime import review_requests
from components.runtime.db import evenings, records, results
from components.runtime.db.reviews import Key
from tablehall import Refusal, Text, load_game


class Subject(NamedTuple):
    """A finished game that is to be reviewed."""

    key: Key
    game: str
    players: list[str | None]


def find_finished(connection: Connection, table: str, number: int) -> Subject:
    """A table's finished game, or with the number 0 its last. Raises a `Refusal` if there is none."""
    if (game := records.game_at(connection, table)) is None:
        raise no_such_table(table)
    if not (finished := records.count_finished(connection, table)):
        raise Refusal("not-found", Text("The game at table {id} can be reviewed when it is over.", id=table))
    if number > finished:
        text = Text("The last finished game at table {id} is number {number}.", id=table, number=finished)
        raise Refusal("not-found", text)
    key = Key(table, number or finished)
    return Subject(key, game, records.players_of(connection, *key))


def last_game(connection: Connection, player: str, game: str | None, opponent: str | None) -> Key:
    """The player's last game that fits and was not aborted. Its number is 0 at a table that deals on."""
    settled = results.last_played(connection, player, game=game, opponent=opponent)
    hand = evenings.latest_unsettled(connection, player, game=game, opponent=opponent)
    if ended := [one for one in (settled, hand and (hand.ended_at, hand.table, 0)) if one]:
        return Key(*max(ended)[1:])
    if opponent:
        text = Text("You have not finished a game with {name} yet.", name=opponent)
        raise Refusal("not-found", text.with_advice(SEE_HISTORY))
    raise _none_finished(as_typed(game)) if game else Refusal("not-found", Text("You have not finished a game yet."))


def last_of_variant(connection: Connection, player: str, variant: Variant) -> Key:
    """The player's last game of a variant. Raises a `Refusal` if there is none, or if the variant has no review."""
    rules = load_game(variant.game)
    if not (rules.reviews_evenings or rules.reviewable(rules.configure([variant.word]))):
        raise review_requests.unreviewable(variant.title).refusal()
    if not (ended := results.last_played(connection, player, game=variant.game, variant=variant.word)):
        raise _none_finished(variant.title)
    return Key(*ended[1:])


def _none_finished(game: str) -> Refusal:
    text = Text("You have not finished a game of {game} yet.", game=game)
    return Refusal("not-found", text.with_advice(SEE_HISTORY))
