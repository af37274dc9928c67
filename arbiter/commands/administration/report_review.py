"""Administrators' commands to list, read and close reports."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from arbiter.commands.definition import Parameter, admin_command
from arbiter.commands.paging import FETCH, empty_page, lines, offset, page_of, paged_by_size
from arbiter.commands.parameters import NO_NUMBER, PAGE
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.lobby.sanctions import moment
from arbiter.moderation import report_rows
from arbiter.moderation.admin_log import AdminLog
from arbiter.moderation.report_text import headline, quote
from arbiter.store.journal import Journal
from components.runtime.config.settings import Settings
from components.runtime.xmpp.sizes import json_size
from tablehall import Json, Notice, Refusal, Text

_ALL = "all"
_SEE_REPORTS = Text('Type "reports" to list them.')


def _read_which(word: str) -> bool:
    """Whether the closed reports are meant."""
    if word.lower() not in ("open", "closed"):
        raise Refusal("malformed", Text('Reports are either "open" or "closed".'))
    return word.lower() == "closed"


_WHICH = Parameter(Text.in_context("parameter", "WHICH"), _read_which, optional=True, shape=NO_NUMBER)
_ID = Parameter(Text.in_context("parameter", "ID"), str.lower)


@dataclass(eq=False)
class ReportReview(Feature):
    settings: Settings
    journal: Journal
    admin_log: AdminLog
    unix_time: Callable[[], float]

    @admin_command("reports", Text("list the open reports, or the closed ones"), _WHICH, PAGE, example="reports closed")
    async def list_reports(self, call: Call, closed: bool | None, page: int | None) -> Notice:
        words = "reports closed" if closed else "reports"
        query = partial(report_rows.latest, closed=bool(closed), offset=offset(page), most=FETCH)
        shown, more = page_of(await self.journal.read(query), page, words)
        if shown:
            text = lines(*map(_summary, shown), more, Text('Type "read report ID" for one with its lines.'))
        else:
            text = lines(
                empty_page(page, words, Text("No report is closed.") if closed else Text("No report is open."))
            )
        reports = [{**one, "spared": one["accused"] in self.settings.spared} for one in shown]
        return Notice.of("admin", text, reports=reports, more=bool(more))

    @admin_command("read report", Text("show a report with its lines"), _ID, PAGE, example="read report k3x9pq7")
    async def read_report(self, call: Call, id: str, page: int | None) -> Notice:
        if not (found := await self.journal.read(partial(report_rows.read, id=id))):
            raise Refusal("not-found", Text("There is no report {id}.", id=id).with_advice(_SEE_REPORTS))
        report, talk = found
        shown, more = paged_by_size(talk, page, f"read report {id}", lambda line: json_size(line._asdict()))
        text = lines(
            _summary(report),
            report["table"] and Text("It is about table {id}.", id=report["table"]),
            *map(quote, shown),
            more if talk else Text("The reporter had heard no talk from them in the hour before."),
        )
        return Notice("admin", text, {**report, "lines": [line._asdict() for line in shown], "more": bool(more)})

    @admin_command("close report", Text('mark a report, or "all", as dealt with'), _ID, example="close report k3x9pq7")
    async def close_report(self, call: Call, id: str) -> Notice:
        which = None if id == _ALL else id
        if not (count := await self.journal.read(partial(report_rows.count_open, id=which))):
            raise Refusal("not-found", Text("No such report is open.").with_advice(_SEE_REPORTS))
        self.journal.do(partial(report_rows.close, id=which, now=self.unix_time()))
        self.admin_log.record(call.player, f"close report {id}")
        return Notice.of("admin", Text.plural("{count} report is closed.", "{count} reports are closed.", count))


def _summary(report: Json) -> Text:
    times = Text("sent {count} times", count=report["times"]) if report["times"] > 1 else None
    marks = Text.joined(
        ", ", (moment(report["made_at"]), times, Text.in_context("report", "closed") if report["closed_at"] else None)
    )
    what = headline(report["reporter"], report["accused"], report["nick"], report["reason"])
    return Text("{id} ({marks}): {report}", id=report["id"], marks=marks, report=what)
