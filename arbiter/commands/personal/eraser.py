"""Erases a member from the tables in every arbiter's memory, and then from each part of the stored personal data."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Connection

from arbiter.feature import Feature, NoteHandlers
from arbiter.feature.personal_data import Erasure, PersonalData, Step, try_steps
from arbiter.hall.topology import Topology
from arbiter.live.changes import TableChanges
from arbiter.live.index import TableIndex
from arbiter.live.loader import TableLoader
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.rpc import Question, Rpc
from arbiter.players.personal_data import CORE_PARTS
from arbiter.players.profiles import Preferences, Profile, Profiles
from arbiter.players.pseudonyms import new_pseudonym, renamed
from arbiter.store.journal import Journal, away
from arbiter.table import TableSummary
from arbiter.table.news import News
from tablehall import Refusal, Text

TRIES = 3


class RenameRequest(Question):
    """Lobby to shard: this member is about to be erased, so put the pseudonym in place of their address in memory."""

    player: str
    pseudonym: str


@dataclass(eq=False)
class Eraser(Feature):
    journal: Journal
    arbiters: Arbiters
    rpc: Rpc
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

    async def erase(self, jid: str) -> bool:
        """Erases the member from every part, and returns whether a `stop` of theirs is kept."""
        pseudonym = new_pseudonym()
        self._drop_live_state(jid)
        # The wallet is held from before the search, so that no shard makes a transfer that the search misses.
        async with self.topology.holding(jid):
            self.require_no_seat(jid)
            plan = await self.journal.read(partial(self._plan, jid=jid, pseudonym=pseudonym), slow=True)
            await self.profiles.fetch([jid])
            stopped = self.profiles[jid].preferences.stopped
            await self._rename_everywhere(jid, pseudonym)
            await self._commit(jid, pseudonym, plan.together)
            for part in self.parts:
                part.after_erasure(jid)
            self.profiles.replace(Profile(jid, preferences=Preferences(stopped=stopped)))
        for step in plan.afterwards:
            await self._commit(jid, pseudonym, [step])
        return stopped

    def require_no_seat(self, jid: str) -> None:
        if seats := self.tables.open_of(jid):
            text = Text("You still sit at table {id}. Finish there first.", id=seats[0].id)
            raise Refusal("illegal", text.with_advice(Text('Type "resign" or "stand".')))

    def _plan(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        plans = [part.plan_erasure(connection, jid, pseudonym) for part in self.parts]
        return Erasure(
            together=[step for plan in plans for step in plan.together],
            afterwards=[step for plan in plans for step in plan.afterwards],
        )

    async def _commit(self, jid: str, pseudonym: str, steps: Sequence[Step]) -> None:
        """Commits steps of an erasure. If someone has just had one of its tables loaded again, it tries again."""
        for _ in range(TRIES):
            self._drop_live_state(jid)
            self.journal.lock(jid)
            if await self.journal.perform(partial(try_steps, steps=steps)):
                return
            await self._rename_everywhere(jid, pseudonym)
        raise _unfinished()

    def _drop_live_state(self, jid: str) -> None:
        for part in self.parts:
            part.before_erasure(jid)

    async def _rename_everywhere(self, jid: str, pseudonym: str) -> None:
        """Takes an address out of the tables in every arbiter's memory, so that none can write it back."""
        await self.topology.survey([jid])
        self.require_no_seat(jid)  # A rematch may have been accepted meanwhile.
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


def _unfinished() -> Refusal:
    text = Text(
        "A table is busy or frozen, so the erasure is not finished. Try again, or else tell the hall's operator."
    )
    return Refusal("unavailable", text)
