"""`review`: what decided a finished game. The review process works that out, and this sends it when it is ready.

A game with secrets is reviewed for each of its players apart, by `evening_review.py`.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from sqlalchemy import Connection

from arbiter.commands.definition import command
from arbiter.commands.paging import lines
from arbiter.commands.parameters import GAME_NUMBER, NO_NUMBER, TABLE_GAME_OR_PLAYER, optional, read_table
from arbiter.commands.records.evening_review import EveningReview
from arbiter.commands.records.review_subject import Subject, find_finished, last_game, last_of_variant
from arbiter.feature import Feature, Spawn
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.index import TableIndex
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.player_routes import Router
from arbiter.players.profiles import Profiles
from arbiter.store.journal import Journal
from arbiter.table.player_contact import Contact
from arbiter.table.variants import named_variant
from components.runtime import review_requests
from components.runtime.allowances import Allowance, Allowances
from components.runtime.config.settings import Settings
from components.runtime.db import records
from components.runtime.db.evenings import Evening
from components.runtime.db.reviews import Key
from components.runtime.refusals import notice_of
from components.runtime.review_requests import Progress
from tablehall import Notice, Refusal, Style, Text, game_names, load_game
from tablehall.wire import address

DELIVERY_SECONDS = 1
REQUESTS = Allowance.of("reviews", review_requests.REQUESTS, account=20, domain=100, seconds=600)


class _Reader(NamedTuple):
    """Someone who has asked for a review, and how to show it to them."""

    subject: Subject
    contact: Contact
    room: str | None
    style: Style


@dataclass(eq=False)
class Review(Feature):
    settings: Settings
    journal: Journal
    profiles: Profiles
    router: Router
    addresses: Addresses
    tables: TableIndex
    topology: Topology
    limits: Allowances
    spawn: Spawn
    evenings: EveningReview
    _waiting: dict[tuple[str, Key], _Reader] = field(default_factory=dict, init=False)
    _is_delivering: bool = field(default=False, init=False)

    @command(
        "review",
        Text("see what decided a finished game, or how your poker went"),
        replace(optional(TABLE_GAME_OR_PLAYER, NO_NUMBER), in_form=False),
        replace(optional(GAME_NUMBER), in_form=False),
        yields_to_games=True,
    )
    async def review(self, call: Call, which: str | None, number: int | None) -> Notice:
        """As with `export`, whoever knows a table's id may ask. The answer goes to the caller alone."""
        meant = await self._meant(call.player, which or call.table)
        evening = await self.evenings.find(meant.table)
        remark = None if which or call.table else await self._unfinished(call.player, meant.table, evening)
        style = self.profiles.text_style(call.player)
        if evening:
            notice = await self.evenings.answer(call, evening, number, style)
        else:
            notice = await self._review_game(call, Key(meant.table, number or meant.number), style)
        return replace(notice, text=lines(remark, notice.text)) if remark else notice

    async def _meant(self, player: str, which: str | None) -> Key:
        """The table that a word names, or else the player's last game that fits it."""
        if which and (variant := named_variant(which)):
            return await self.journal.read(partial(last_of_variant, player=player, variant=variant), slow=True)
        game = which if which in game_names() else None
        opponent = which if which and "@" in which and not self.addresses.is_ours(which) else None
        if which and not (game or opponent):
            return Key(read_table(which), 0)
        return await self.journal.read(partial(last_game, player=player, game=game, opponent=opponent), slow=True)

    async def _unfinished(self, player: str, reviewed: str, evening: Evening | None) -> Text | None:
        """Tells someone who is playing that the review is not of the game in front of them."""
        await self.topology.survey([player])
        live = [table for table in self.tables.of(player) if table.is_live]
        if not live or any(table.id == reviewed or (evening and table.parent == evening.id) for table in live):
            return None
        title = await self.journal.read(partial(records.format_title, table=reviewed))
        # Translators: {title} is a kind of game, such as "chess".
        return Text(
            "Your game at table {id} is not over, so this is about your earlier one: {title}.",
            id=live[-1].id,
            title=title,
        )

    async def _review_game(self, call: Call, meant: Key, style: Style) -> Notice:
        """A game's review, or word that it will be sent."""
        subject = await self.journal.read(partial(find_finished, table=meant.table, number=meant.number))
        key = subject.key
        progress = await self.journal.read(partial(review_requests.look, key=key))
        if progress.state == "unasked":
            self.limits.charge(REQUESTS, call.player)
            progress = await self.journal.perform(partial(review_requests.ask, key=key, origin="chat"))
        reader = _Reader(subject, call.contact, call.room, style)
        if progress.state != "waiting":
            self._waiting.pop((call.player, key), None)
            return self._answer(reader, progress)
        self._waiting[call.player, key] = reader
        text = Text("The game at table {id} is being reviewed. The review will be sent when it is ready.", id=key.table)
        return Notice.of("reviewing", text, table=key.table, number=key.number, url=self._url(key))

    def deliver(self) -> None:
        """Answers those whose review no longer waits. It is called every `DELIVERY_SECONDS`."""
        if self._waiting and not self._is_delivering:
            self._is_delivering = True
            self.spawn(self._deliver())

    async def _deliver(self) -> None:
        try:
            found = await self.journal.read(partial(_look_at, keys={key for _, key in self._waiting}), slow=True)
        except Refusal:  # The database is away, and they go on waiting.
            return
        finally:
            self._is_delivering = False
        for (player, key), reader in list(self._waiting.items()):
            if key in found and found[key].state != "waiting":
                del self._waiting[player, key]
                try:
                    notice = self._answer(reader, found[key])
                except Refusal as refusal:
                    notice = notice_of(refusal)
                self.router.tell(reader.contact, notice, reader.room)

    def _answer(self, reader: _Reader, progress: Progress) -> Notice:
        """The review in a few lines. Raises a `Refusal` that says why if there is none."""
        if progress.review is None:
            raise progress.refusal()
        subject, key = reader.subject, reader.subject.key
        url = self._url(key)
        names = address.names(subject.players, reader.contact.player)
        text = lines(
            Text("Review of game {number} at table {id}:", number=key.number, id=key.table),
            *load_game(subject.game).write_review(progress.review, names, reader.style),
            Text("The whole review: {url}", url=url),
        )
        return Notice.of("review", text, table=key.table, number=key.number, url=url)

    def _url(self, key: Key) -> str:
        return f"{self.settings.web.base}/games/{key.table}/{key.number}?review"


def _look_at(connection: Connection, keys: Collection[Key]) -> dict[Key, Progress]:
    return {key: review_requests.look(connection, key) for key in keys}
