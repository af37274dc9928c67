"""`report`, by which anyone tells the administrators about someone, with the hall's own record of what was said."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from arbiter.commands.definition import command
from arbiter.commands.parameters import REASON, WHO, check_reason, rejoined
from arbiter.feature import Feature
from arbiter.feature.personal_data import PersonalData
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.index import TableIndex
from arbiter.lobby.sanctions import contact_line
from arbiter.moderation import report_rows
from arbiter.moderation.personal_data import ReportData
from arbiter.moderation.recent_talk import TalkLine
from arbiter.moderation.report_alerts import ReportAlerts
from arbiter.moderation.report_rows import Report
from arbiter.moderation.room_records import RoomRecords
from arbiter.moderation.targets import Targets
from arbiter.players.profiles import Profiles
from arbiter.store.journal import Journal
from arbiter.table.ids import is_id, random_id
from components.runtime.allowances import Allowances
from components.runtime.config.settings import Settings
from components.runtime.db import results
from components.runtime.rate_limits import Charge, Rate
from tablehall import Notice, Refusal, Text
from tablehall.wire.protocol import Condition

REPORTS = Rate("reports", 5, 3600, Text.in_context("too many", "reports"))
GROUPS_REPORTS = Rate(
    "reports-of-group", 20, 3600, Text.in_context("too many", "reports from guests, or from your server")
)
"""For all guests together, and for the accounts of one other server."""
LATEST_RESULTS = 20


@dataclass(eq=False)
class Reporting(Feature):
    settings: Settings
    limits: Allowances
    journal: Journal
    profiles: Profiles
    tables: TableIndex
    topology: Topology
    targets: Targets
    room_records: RoomRecords
    report_alerts: ReportAlerts
    unix_time: Callable[[], float]

    def personal_data(self) -> Sequence[PersonalData]:
        return [ReportData()]

    @command(
        "report",
        Text("tell the administrators about someone, with the recent talk"),
        WHO,
        REASON,
        example="report eve@example.net insults in the lobby",
        confidential=True,
        at_the_door=True,
        in_lobby=True,
    )
    async def report(self, call: Call, who: str, reason: str) -> Notice:
        reporter = call.player
        self._check_rates(reporter, self.limits.check)
        accused, reason, nick = await self.targets.for_reporter(call, rejoined([who, reason]))
        if accused == reporter:
            raise Refusal("illegal", Text("That is you."))
        if not self.settings.admins:
            raise self._undelivered(Text("This hall has no administrator, so nobody would read a report."))
        if not reason:
            raise Refusal("malformed", Text("Say what they have done, after their name."))
        check_reason(reason)
        self._check_rates(reporter, self.limits.spend_all)
        await self.profiles.fetch([reporter])
        blocked = self.profiles[reporter].preferences.blocked
        lines = await self.room_records.evidence(reporter, accused, call.room or call.table, blocked)
        table = await self._table(call, accused, lines)
        report = Report(random_id(), self.unix_time(), reporter, accused, nick, reason, table)
        is_members = self.limits.group_of(reporter) is None
        outcome = await self.journal.perform(
            partial(report_rows.file, report=report, lines=lines, is_members=is_members)
        )
        if outcome == "full":
            raise self._undelivered(Text("Too many reports are waiting, so yours was not taken."))
        if outcome == "new":
            self.report_alerts.alert(report, lines)
        return self._receipt(call, report, lines)

    def _check_rates(self, reporter: str, check: Callable[[*tuple[Charge, ...]], None]) -> None:
        group = self.limits.group_of(reporter)
        try:
            check((REPORTS, reporter), *([(GROUPS_REPORTS, group)] if group else []))
        except Refusal as refusal:
            raise self._undelivered(refusal.text, "limited") from None

    def _undelivered(self, why: str, condition: Condition = "forbidden") -> Refusal:
        return Refusal(condition, Text.joined(" ", (why, contact_line(self.settings))))

    async def _table(self, call: Call, accused: str, lines: Sequence[TalkLine]) -> str | None:
        """The table that a report is about: where it was made, where the accused last spoke, or where the two met."""
        if call.table:
            return call.table
        if spoken := [line.room for line in lines if line.speaker == accused]:
            return spoken[-1] if is_id(spoken[-1]) else None
        await self.topology.survey([call.player])
        if shared := [table.id for table in self.tables.open_of(call.player) if accused in table.seated]:
            return shared[-1]
        history = partial(results.history, jid=call.player, private=True, offset=0, limit=LATEST_RESULTS)
        return next((one["table"] for one in await self.journal.read(history) if one["opponent"] == accused), None)

    def _receipt(self, call: Call, report: Report, lines: Sequence[TalkLine]) -> Notice:
        """The reporter's answer. It does not tell a repeat, which would give away that two nicks are one person."""
        if report.accused in self.settings.admins:
            who_knows = Text("The person you reported is one of them, and can read it.")
        else:
            who_knows = Text("The person you reported is not told who sent it.")
        talk = Text("The recent talk went with it.") if lines else None
        unseen = Text("Nobody else in the room saw it.") if call.room else None
        text = Text.joined(" ", (Text("Thank you. Your report is with the administrators."), who_knows, talk, unseen))
        return Notice.of("reported", text, lines=len(lines))
