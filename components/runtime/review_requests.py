"""Looks up the progress of a finished game's review, and queues a request for one. Chat and the browser share it."""

from typing import Literal, NamedTuple

from sqlalchemy import Connection

from components.runtime.db import heartbeat, records, reviews
from components.runtime.db.reviews import Key, Origin
from components.runtime.refusals import CodedRefusal
from tablehall import Json, Text, game_names, load_game
from tablehall.seconds import DAY
from tablehall.wire.text import read_text

SERVICE = "review"
"""The name of the review process's heartbeat."""
ABSENT_SECONDS = 10
FAILURE_SECONDS = DAY
"""How long a request that has been given up cannot be asked for again."""
NO_ENGINE_SECONDS = 30
"""For so long after a review has found no engine, a new request is refused rather than queued."""
REQUESTS = Text.in_context("too many", "reviews")

State = Literal["done", "waiting", "unasked", "no-engine", "no-process", "failed", "none"]


class Progress(NamedTuple):
    state: State
    text: str | None = None
    """Why there is no review, in the states in which none is on its way."""
    review: Json | None = None
    ahead: int = 0
    """While it waits: how many requests come before it."""

    def refusal(self) -> CodedRefusal:
        """For someone who has asked, when the review is neither done nor waiting."""
        if self.text is None:
            return queue_is_full()
        return CodedRefusal("not-found" if self.state == "none" else "unavailable", f"review-{self.state}", self.text)


_UNPLAYED = Progress("none", Text("This game has no moves to review."))
_NO_PROCESS = Progress("no-process", Text("This hall is not reviewing games just now. Its operator can turn that on."))
_FAILED = Progress("failed", Text("The review of this game has failed. It can be asked for again tomorrow."))


def is_reviewable(connection: Connection, table: str) -> bool:
    """Whether the games of a table that exists have reviews."""
    game, format = records.game_and_format(connection, table)
    return game in game_names() and load_game(game).reviewable(format)


def unreviewable(title: str) -> Progress:
    # Translators: {title} is a kind of game, such as "crazyhouse".
    return Progress("none", Text("Games of {title} have no review.", title=title))


def look(connection: Connection, key: Key) -> Progress:
    """The progress of the review of a game that has finished."""
    row = reviews.read(connection, key)
    if row and row.status == "done":
        return Progress("done", review=row.review)
    if not (row or is_reviewable(connection, key.table)):
        return unreviewable(records.format_title(connection, key.table))
    if not (row or records.has_actions(connection, *key)):
        return _UNPLAYED
    if not heartbeat.is_serving(connection, SERVICE, ABSENT_SECONDS):
        return _NO_PROCESS
    if row and row.status == "failed" and row.origin != "log" and row.age < FAILURE_SECONDS:
        return _FAILED
    if row and row.status == "no-engine" and row.age < NO_ENGINE_SECONDS:
        return Progress("no-engine", read_text(row.reason))
    if row and row.status == "waiting" and row.origin != "log":
        return Progress("waiting", ahead=reviews.count_ahead(connection, row.queued_at))
    return Progress("unasked")


def ask(connection: Connection, key: Key, origin: Origin) -> Progress:
    """Queues a game that is `unasked`, if there is room. It stays `unasked` only if there is none."""
    if look(connection, key).state == "unasked" and reviews.room(connection, origin):
        reviews.enqueue(connection, key, origin)
    return look(connection, key)


def queue_is_full() -> CodedRefusal:
    return CodedRefusal("limited", "review-queue", Text("Too many reviews are waiting. Try again in a minute."))
