"""The pages of `review` for a game with secrets, which a worker reads and renders: an evening, and its hands."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from arbiter.commands.paging import PAGE_BYTES, lines
from arbiter.table.advice_text import SEE_HISTORY
from components.runtime.db import evenings
from components.runtime.db.evenings import Evening, OwnHand
from components.runtime.xmpp.sizes import batches, json_size, text_size
from tablehall import Json, Notice, Record, Refusal, Style, Text, Verdict, load_game
from tablehall.wire import address

MOST_HANDS = 500
MOST_ACTIONS = 8000
"""In the hands of one review, all of which are replayed."""
HANDS_A_PAGE = 5


class EveningRequest(NamedTuple):
    evening: Evening
    reader: str
    style: Style
    site: str
    url: str


def render_evening(connection: Connection, request: EveningRequest) -> Notice:
    """The review of the reader's latest hands. Raises a `Refusal` if they have none."""
    evening, hands = request.evening, _own_hands(connection, request)
    found = _within_bounds(evenings.read(connection, hands[::-1][:MOST_HANDS], request.site))[::-1]
    review = load_game(evening.game).review_evening(_seated(found, request.reader), request.style)
    start, format, notes = found[0].number, found[-1].format, []
    if evening.is_freezeout or format.prizes:
        notes.append(Text("These are tournament chips. Your fee and any prize are not counted."))
    if len(found) < len(hands):
        notes.append(Text("This leaves out your hands before number {number}.", number=start))
    note, command = Text.joined(" ", notes) or None, f"review {evening.id} {start}"
    text = lines(
        review.text,
        note,
        Text('Type "{command}" to read your hands, or start at another number.', command=command),
        Text("The whole review: {url}", url=request.url),
    )
    about = {"id": evening.id, "title": format.title, "note": note, "url": request.url}
    return Notice("evening", text, about | review.data)


def render_hands(connection: Connection, request: EveningRequest, start: int) -> Notice:
    """A page of the reader's hands, from number `start` on. Raises a `Refusal` if there are none."""
    evening, hands = request.evening, _own_hands(connection, request)
    if not (later := [hand for hand in hands if hand.number >= start]):
        raise Refusal("not-found", Text("Your last finished hand there is number {number}.", number=hands[-1].number))
    found = _within_bounds(evenings.read(connection, later[:HANDS_A_PAGE], request.site))
    names = [address.names(record.players, request.reader) for record in found]
    told = load_game(evening.game).retell(_seated(found, request.reader), names, request.style)
    page = next(batches(map(_entry, told, found, later), PAGE_BYTES, _size))
    following = later[len(page)].number if len(later) > len(page) else None
    more = following and Text('Type "{command} {page}" for more.', command=f"review {evening.id}", page=following)
    text = Text.joined("\n\n", [*(text for text, _ in page), more or None])
    return Notice.of("hands", text, id=evening.id, hands=[data for _, data in page], next=following)


def _own_hands(connection: Connection, request: EveningRequest) -> list[OwnHand]:
    if not (hands := evenings.own_hands(connection, request.evening, request.reader)):
        text = Text("You have finished no hand there, and only your own can be reviewed.")
        raise Refusal("not-found", text.with_advice(SEE_HISTORY))
    return hands


def _within_bounds(records: Iterable[Record]) -> list[Record]:
    """The first records, up to the one with which they reach `MOST_ACTIONS`."""
    taken, actions = [], 0
    for record in records:
        taken.append(record)
        if (actions := actions + len(record.steps)) >= MOST_ACTIONS:
            break
    return taken


def _seated(records: Iterable[Record], reader: str) -> list[tuple[Record, int]]:
    return [(record, record.players.index(reader)) for record in records]


def _entry(told: Verdict, record: Record, hand: OwnHand) -> tuple[str, Json]:
    return told.text, told.data | {"players": record.players, "table": hand.table, "at_table": hand.at_table}


def _size(entry: tuple[str, Json]) -> int:
    return text_size(entry[0]) + json_size(entry[1])
