"""Tells administrators of reports, at a pace that nobody can turn into a flood."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from arbiter.feature import Spawn
from arbiter.hall.topology import Topology
from arbiter.moderation import report_rows
from arbiter.moderation.recent_talk import TalkLine
from arbiter.moderation.report_rows import Report
from arbiter.moderation.report_text import headline, quote
from arbiter.outbound.player_routes import Router
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.table.player_contact import Contact
from components.runtime.allowances import Allowances
from components.runtime.config.settings import Settings
from components.runtime.rate_limits import Rate
from tablehall import Notice, Refusal, Text
from tablehall.wire import address

ALERTS = Rate("report-alerts", 10, 3600)
REMINDERS = Rate("report-reminders", 1, 3600)
QUOTED_LINES, QUOTED_CHARACTERS = 8, 200
_SUMMARY = ("reports",)


@dataclass(eq=False)
class ReportAlerts:
    settings: Settings
    time: HallTime
    limits: Allowances
    journal: Journal
    router: Router
    topology: Topology
    spawn: Spawn

    def alert(self, report: Report, lines: Sequence[TalkLine]) -> None:
        """Sends a new report to every administrator's account, whose server keeps it while they are offline.

        Past the rate, one later message counts the open reports in place of all that came meanwhile.
        """
        if wait := self.limits.wait(ALERTS, ""):
            if not self.time.is_set(_SUMMARY):
                self.time.set_alarm(_SUMMARY, self.time.now() + wait, self._sum_up)
            return
        end = max((n + 1 for n, line in enumerate(lines) if line.speaker == report.accused), default=len(lines))
        parts = (
            headline(report.reporter, report.accused, report.nick, report.reason),
            report.table_id and Text("It is about table {id}.", id=report.table_id),
            *(quote(line, QUOTED_CHARACTERS) for line in lines[:end][-QUOTED_LINES:]),
            Text('Type "read report {id}" for all of it, and "close report {id}" when it is dealt with.', id=report.id),
        )
        facts = {"id": report.id, "reporter": report.reporter, "accused": report.accused, "reason": report.reason}
        self._tell(self.settings.admins, Notice("report", Text.joined("\n", parts), facts))

    def device_seen(self, device: str) -> None:
        """Reminds an administrator who logs in of the open reports, since their server may have kept no message."""
        if self.topology.is_lobby and address.bare(device) in self.settings.admins:
            self.spawn(self._remind([device], at_most=REMINDERS))

    def _sum_up(self) -> None:
        self.limits.wait(ALERTS, "")
        self.spawn(self._remind(self.settings.admins))

    async def _remind(self, admins: Sequence[str], at_most: Rate | None = None) -> None:
        with suppress(Refusal):
            if count := await self.journal.read(report_rows.count_open):
                text = Text.plural("{count} report is open.", "{count} reports are open.", count)
                notice = Notice.of("reports-open", text.with_advice(Text('Type "reports".')), open=count)
                due = [jid for jid in admins if not (at_most and self.limits.wait(at_most, address.bare(jid)))]
                self._tell(due, notice)

    def _tell(self, admins: Sequence[str], notice: Notice) -> None:
        for jid in admins:
            self.router.tell(Contact(jid, self.router.addresses.play), notice)
