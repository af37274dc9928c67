"""`my data` and `erase me`, by which a member gets a copy of their data or has it erased."""

import asyncio
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import zip_longest

from sqlalchemy import Connection

from arbiter.commands.definition import command
from arbiter.commands.paging import lines, paged_by_size
from arbiter.commands.parameters import ACCOUNT_IN_FULL, PAGE, optional
from arbiter.feature import Feature, NoteHandlers
from arbiter.feature.personal_data import Erasure, PersonalData, Step, try_steps
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.changes import TableChanges
from arbiter.live.index import TableIndex
from arbiter.live.loader import TableLoader
from arbiter.lobby.online import Online
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.message_types import BarePresence
from arbiter.outbound.player_routes import Router
from arbiter.outbound.rpc import Question, Rpc
from arbiter.players.personal_data import CORE_PARTS, renamed
from arbiter.players.profiles import Preferences, Profile, Profiles
from arbiter.store.journal import Journal, away
from arbiter.table import TableSummary
from arbiter.table.ids import random_id
from arbiter.table.news import News
from arbiter.tournaments.model import ERASED_DOMAIN
from components.runtime.allowances import Allowance, Allowances
from components.runtime.config.settings import Settings
from components.runtime.languages import Languages
from components.runtime.xmpp import login_notes
from components.runtime.xmpp.sizes import NOTE_LIST_BYTES, batches, json_size
from tablehall import Json, Notice, Refusal, Text
from tablehall.wire import address
from tablehall.wire.text import translate

SEARCHES = Allowance.of(
    "data-requests", Text.in_context("too many", "requests about your data"), account=60, domain=600, seconds=600
)
PAGE_ROWS = 50
TRIES = 3


class RenameRequest(Question):
    """Lobby to shard: this member is about to be erased, so put the pseudonym in place of their address in memory."""

    player: str
    pseudonym: str


@dataclass(eq=False)
class Privacy(Feature):
    settings: Settings
    languages: Languages
    limits: Allowances
    journal: Journal
    arbiters: Arbiters
    router: Router
    rpc: Rpc
    online: Online
    profiles: Profiles
    tables: TableIndex
    changes: TableChanges
    loader: TableLoader
    topology: Topology
    features: Callable[[], Sequence[Feature]]
    """Gives all of the hall's features, this one among them."""

    @property
    def parts(self) -> list[PersonalData]:
        """All that the hall stores about members: the core's parts, and then each feature's."""
        return [*CORE_PARTS, *(part for feature in self.features() for part in feature.personal_data())]

    def notes(self) -> NoteHandlers:
        return {RenameRequest: self._hear_renamed}

    @command("my data", Text("get all that the hall keeps about you"), PAGE, despite_ban=True, in_lobby=True)
    async def my_data(self, call: Call, page: int | None) -> Notice:
        self.limits.charge(SEARCHES, call.player)
        data, more = await self.journal.read(partial(self._export, jid=call.player, page=page or 1), slow=True)
        advice = more or Text('Type "export TABLE" for the moves of a game.')
        return Notice("data", lines(json.dumps(data, ensure_ascii=False), advice), {**data, "more": bool(more)})

    @command(
        "erase me",
        Text("erase your data, once you confirm it"),
        optional(ACCOUNT_IN_FULL),
        despite_ban=True,
        in_lobby=True,
    )
    async def erase_me(self, call: Call, confirmation: str | None) -> Notice:
        jid = call.player
        if confirmation is None:
            text = Text(
                "That erases your ratings, chips, history and settings for good. Your games stay, under a pseudonym. "
                'If you are sure, type "erase me {address}".',
                address=jid,
            )
            is_kept_here = self.settings.members.accounts and address.domain(jid) == self.settings.domain
            account = Text("Your account and its password stay: an administrator can remove those afterwards.")
            return Notice.of("confirm", lines(text, account if is_kept_here else None))
        if confirmation != jid:
            advice = Text('Type "erase me" to see how it works.')
            raise Refusal("forbidden", Text("That is not your own address.").with_advice(advice))
        await self.topology.survey([jid])
        self._require_no_seat(jid)
        self.limits.charge(SEARCHES, jid)
        language = self.languages.of(jid)  # It is erased too.
        stopped = await self._erase(jid, pseudonym=f"erased-{random_id(12)}@{ERASED_DOMAIN}")
        for devices in batches(self.online.devices(jid), NOTE_LIST_BYTES):
            self.router.to_login(login_notes.Erased(account=jid, devices=devices))
        addresses = self.router.addresses
        for us in (addresses.play, addresses.arbiter):  # Else their next login would make them a member again.
            for ending in ("unsubscribe", "unsubscribed"):
                self.router.outbox.send(BarePresence(jid, us, ending))
        kept = Text('Your "stop" still holds, so your address is kept for that alone.') if stopped else None
        outlasting = Text("Any ban, mute or open report about you stays until it ends.")
        parts = Text("Your data is erased."), kept, outlasting, Text("If you write again, you start as a new member.")
        return Notice.of("erased", translate(Text.joined(" ", parts), language))

    def _export(self, connection: Connection, jid: str, page: int) -> tuple[dict[str, list[Json]], Text | None]:
        """A page of every list, and the line that leads to the next page if there is one.

        The lists advance together, by `PAGE_ROWS` rows a page, or by fewer where those would be too large.
        """
        most = page * PAGE_ROWS + 1
        lists = {key: rows for part in self.parts for key, rows in part.export(connection, jid, most).items()}
        shown, more = paged_by_size(zip_longest(*lists.values()), page, "my data", json_size, PAGE_ROWS)
        return {key: [rows[n] for rows in shown if rows[n]] for n, key in enumerate(lists)}, more

    def _plan(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        plans = [part.plan_erasure(connection, jid, pseudonym) for part in self.parts]
        return Erasure(
            together=[step for plan in plans for step in plan.together],
            afterwards=[step for plan in plans for step in plan.afterwards],
        )

    async def _erase(self, jid: str, pseudonym: str) -> bool:
        """Erases the member from every part, and returns whether a `stop` of theirs is kept."""
        self._forget(jid)
        async with self.topology.holding(
            jid
        ):  # From before the search, so that no shard makes a transfer that it misses.
            self._require_no_seat(jid)
            plan = await self.journal.read(partial(self._plan, jid=jid, pseudonym=pseudonym), slow=True)
            await self.profiles.fetch([jid])
            stopped = self.profiles[jid].preferences.stopped
            await self._rename_everywhere(jid, pseudonym)
            await self._commit(jid, pseudonym, plan.together)
            for part in self.parts:
                part.erased(jid)
            self.profiles.replace(Profile(jid, preferences=Preferences(stopped=stopped)))
        for step in plan.afterwards:
            await self._commit(jid, pseudonym, [step])
        return stopped

    async def _commit(self, jid: str, pseudonym: str, steps: Sequence[Step]) -> None:
        """Commits steps of an erasure. If someone has just had one of its tables loaded again, it tries again."""
        for _ in range(TRIES):
            self._forget(jid)
            self.journal.lock(jid)
            if await self.journal.perform(partial(try_steps, steps=steps)):
                return
            await self._rename_everywhere(jid, pseudonym)
        raise _unfinished()

    def _forget(self, jid: str) -> None:
        for part in self.parts:
            part.forget(jid)

    async def _rename_everywhere(self, jid: str, pseudonym: str) -> None:
        """Takes an address out of the tables in every arbiter's memory, so that none can write it back."""
        await self.topology.survey([jid])
        self._require_no_seat(jid)  # A rematch may have been accepted meanwhile.
        asking = (self.rpc.ask(shard, RenameRequest(player=jid, pseudonym=pseudonym)) for shard in self.arbiters.living)
        try:
            await asyncio.gather(*asking)
        except Refusal:
            raise _unfinished() from None
        self._rename_in_memory(jid, pseudonym)

    def _hear_renamed(self, lobby: str, note: RenameRequest) -> None:
        if self.journal.is_loaded:
            self._rename_in_memory(note.player, note.pseudonym)
            self.rpc.answer(lobby, note.ticket)
        else:  # It may be reading the rows from before the erasure.
            self.rpc.answer(lobby, note.ticket, away())

    def _rename_in_memory(self, jid: str, pseudonym: str) -> None:
        """Lets go of a member's finished tables, and renames them at the open ones that they have left."""
        self.loader.release_frozen()
        for summary in self.tables.of(jid):
            if isinstance(summary, TableSummary):
                self.changes.forget(summary)
        for table in self.tables:
            if table.status == "finished" and jid in (*table.seated, *table.addresses):
                self.changes.forget(table)
            elif table.terms.fills_up and jid not in table.seated:  # Only such a table goes on without a player.
                table.state.news = [one for one in table.state.news if isinstance(one, News) and one.player != jid]
                table.state.leavers = [one for one in table.state.leavers if one.jid != jid]
                places = table.state.places
                places[:] = [replace(one, player=pseudonym) if one.player == jid else one for one in places]
                if night := table.state.night:
                    night.rename(jid, pseudonym)
                if play := table.play:  # A setup may name someone who has left: poker's tells who last had each seat.
                    play.players, play.setup = renamed([play.players, play.setup], jid, pseudonym)

    def _require_no_seat(self, jid: str) -> None:
        if seats := self.tables.open_of(jid):
            text = Text("You still sit at table {id}. Finish there first.", id=seats[0].id)
            raise Refusal("illegal", text.with_advice(Text('Type "resign" or "stand".')))


def _unfinished() -> Refusal:
    text = Text(
        "A table is busy or frozen, so the erasure is not finished. Try again, or else tell the hall's operator."
    )
    return Refusal("unavailable", text)
