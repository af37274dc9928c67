"""The lobby's surveys of where its callers sit, and whether the latest one of a player still holds."""

from dataclasses import dataclass

from arbiter.feature import Feature, NoteHandlers
from arbiter.hall.topology import Topology
from arbiter.live.changes import FINISHED_SECONDS, survey_alarm
from arbiter.live.index import TableIndex
from arbiter.live.loader import TableLoader
from arbiter.live.lobby_reports import Seated
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.message_types import Relayed
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.store.sharing import SharedRead
from arbiter.table import TableSummary
from tablehall.wire import address


@dataclass(eq=False)
class CallerSurveys(Feature):
    """A survey *holds* while the lobby has no sign that the player sits at a table that is missing from its index.

    A shard's `Seated` is such a sign, but may be lost. So is any update of such a table that the lobby passes on, and
    if that is lost too, the player has not seen the table in this chat. What is known of a table in the index may
    still be out of date, so its owner must check whatever is concluded from it.

    An alarm stands for each survey that holds. It rings no later than the summaries expire. It is cancelled by a
    reload, and when the summary of one of the player's unfinished tables is dropped.
    """

    time: HallTime
    journal: Journal
    addresses: Addresses
    tables: TableIndex
    loader: TableLoader
    topology: Topology

    def __post_init__(self) -> None:
        self._shared_survey = SharedRead(self.journal, self.topology.survey)

    def notes(self) -> NoteHandlers:
        return {Seated: self._hear_seated, Relayed: self._hear_relayed}

    async def survey(self, player: str) -> None:
        """Puts every table at which a caller sits into the index."""
        if not self.topology.is_lobby:
            return await self.topology.survey([player])
        self._hold(player)  # First, so that a sign which comes during the read counts.
        try:
            return await self._shared_survey([player])
        except Exception:
            self.doubt(player)
            raise

    def holds(self, player: str) -> bool:
        return self.time.is_set(survey_alarm(player))

    def prolong(self, player: str) -> None:
        """Keeps a survey that holds, and its summaries, for as long again."""
        self._hold(player)
        for table in self.tables.open_of(player):
            if isinstance(table, TableSummary):
                self.loader.keep_summary(table)

    def doubt(self, player: str) -> None:
        self.time.cancel(survey_alarm(player))

    def _hold(self, player: str) -> None:
        self.time.set_alarm(survey_alarm(player), self.time.now() + FINISHED_SECONDS, lambda: None)

    def _hear_seated(self, arbiter: str, note: Seated) -> None:
        if arbiter != self.addresses.arbiter:
            for player in (*note.people, *note.bots):
                self.doubt(player)

    def _hear_relayed(self, shard: str, note: Relayed) -> None:
        if (state := note.state) is None or state.seat is None:
            return
        table, player = self.tables.get(state.table), address.bare(note.jid)
        if isinstance(table, TableSummary) and table.status == state.status and player in table.seated:
            table.owner = shard  # Any shard may claim a new table, or adopt it.
        else:
            self.doubt(player)
