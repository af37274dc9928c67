"""Deletes what moderation keeps, once its time is up. docs/moderation.md states these times."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, delete

from arbiter.hall.topology import Topology
from arbiter.moderation import report_rows
from arbiter.moderation.recent_talk import RecentTalk
from arbiter.moderation.visits import Visits
from arbiter.store.journal import Journal
from components.runtime.db.schema import admin_log, reports
from tablehall.seconds import DAY, HOUR

RETENTION_SWEEP_SECONDS = 60
TALK_SECONDS = HOUR
REPORT_SECONDS, CLOSED_REPORT_SECONDS, LOG_SECONDS = 90 * DAY, 30 * DAY, 365 * DAY


@dataclass(eq=False)
class Retention:
    topology: Topology
    journal: Journal
    visits: Visits
    recent_talk: RecentTalk
    unix_time: Callable[[], float]

    def run(self) -> None:
        now = self.unix_time()
        self.visits.forget_before(now - TALK_SECONDS)
        self.recent_talk.forget_before(now - TALK_SECONDS)
        if self.journal.is_loaded and self.topology.is_lobby:
            self.journal.do(partial(_delete_old, now=now))


def _delete_old(connection: Connection, now: float) -> None:
    is_old = (reports.c.made_at < now - REPORT_SECONDS) | (reports.c.closed_at < now - CLOSED_REPORT_SECONDS)
    report_rows.delete_where(connection, is_old)
    connection.execute(delete(admin_log).where(admin_log.c.made_at < now - LOG_SECONDS))
