"""The arbiter as a component: its start and stop, its periodic work, and where each kind of stanza goes."""

from collections.abc import Callable
from contextlib import closing
from time import time as system_time
from xml.etree.ElementTree import Element

from arbiter.commands.records.review import DELIVERY_SECONDS
from arbiter.encryption.endpoint import KEY_SWEEP_SECONDS
from arbiter.hall.player_watch import WATCH_SECONDS
from arbiter.hall.profile_sweep import SWEEP_SECONDS
from arbiter.inbound.discovery import describe
from arbiter.live.idle_tables import QUIET_SECONDS
from arbiter.live.review_watch import REVIEW_WATCH_SECONDS
from arbiter.live.warm_up import start_each_game, warm_up
from arbiter.moderation.retention import RETENTION_SWEEP_SECONDS
from arbiter.moderation.sanction_ends import ENDS_SWEEP_SECONDS
from arbiter.outbound.message_types import Boilerplate, IqAnswer
from arbiter.store.hall_time import HallTime, waking_clock
from arbiter.store.journal import ServerLink
from arbiter.store.lease import RENEW_SECONDS
from arbiter.wiring import Hall
from components.runtime import metrics
from components.runtime.component import Component
from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.runtime.xmpp.connection import Send
from components.runtime.xmpp.discovery import Description
from components.runtime.xmpp.notes import Note
from components.runtime.xmpp.stanza import Stanza
from tablehall import Refusal
from tablehall.wire.xml import Xml

TICK_SECONDS = 0.05


class Arbiter(Component):
    def __init__(
        self,
        settings: Settings,
        database: Database,
        send: Send | None = None,
        time: HallTime | None = None,
        unix_time: Callable[[], float] = system_time,
    ) -> None:
        super().__init__(settings.arbiter_jid, settings, send)
        link = ServerLink(self.send, self._connection.rest)
        self.hall = Hall(
            settings, database, time or HallTime(waking_clock()), link, self.spawn, unix_time, self.languages
        )

    async def start(self) -> None:
        hall = self.hall
        if hall.is_sharded:  # Once it holds its lease, a slow import could look like its death.
            await start_each_game()
        await hall.lifecycle.open()
        if not hall.is_sharded:
            self.spawn(warm_up())
        hall.encryption.tend_keys()
        self.every(KEY_SWEEP_SECONDS, hall.encryption.tend_keys)
        self.every(TICK_SECONDS, self._ring_alarms)
        self.every(1, hall.journal.tick)
        self.every(SWEEP_SECONDS, hall.profile_sweep.run)
        self.every(QUIET_SECONDS, lambda: self.spawn(hall.idle_tables.sweep()))
        self.every(RETENTION_SWEEP_SECONDS, hall.retention.run)
        self.every(ENDS_SWEEP_SECONDS, lambda: self.spawn(hall.sanction_ends.run()))
        self.every(WATCH_SECONDS, hall.player_watch.run)
        self.every(DELIVERY_SECONDS, hall.review.deliver)
        self.every(REVIEW_WATCH_SECONDS, lambda: self.spawn(hall.review_watch.look()))
        self.every(RENEW_SECONDS, hall.journal.renew)
        self.spawn(hall.discovery.keep_fresh())
        self.spawn(hall.failover.run())

    def _ring_alarms(self) -> None:
        """Rings what is due only once the link is seen to work, so that no flag falls before a silence is noticed."""
        if self.hall.time.has_due() and self._connection.is_confirmed():
            self.hall.time.ring_due()

    async def stop(self) -> None:
        await super().stop()
        self.hall.worker.close()
        self.hall.evening_worker.close()
        self.hall.pairing_worker.close()
        self.hall.lifecycle.close()
        await self.hall.journal.flush()

    def trouble(self) -> str | None:
        return super().trouble() if self.hall.journal.is_loaded else "cannot store anything"

    def levels(self) -> dict[metrics.Level, float]:
        hall = self.hall
        return {
            metrics.TABLES: len(hall.tables.open),
            metrics.TABLES_IN_MEMORY: len(hall.tables),
            metrics.ALARMS: hall.time.alarms,
            metrics.MEMBERS: len(hall.online),
            metrics.HOUSE: len(hall.seating.house_bots()),
            metrics.WAITING_ROWS: hall.journal.waiting_rows,
            metrics.WAITING_CALLS: hall.dispatcher.waiting_calls,
        }

    def describe(self, iq: Stanza) -> Description:
        return describe(iq.to, self.settings.hall.title)

    def reply(self, iq: Stanza, answer: Xml) -> None:
        self.hall.outbox.send_now(Boilerplate(iq.sender, answer))

    def refuse(self, iq: Stanza, refusal: Refusal) -> None:
        self.hall.outbox.send_now(IqAnswer(iq.sender, iq, refusal))

    def receive(self, xml: Element) -> None:
        if self.hall.lease.is_overdue:  # The process was paused. Its answers must wait to learn what it has lost.
            self.hall.journal.renew()
        super().receive(xml)

    def on_connection(self, up: bool) -> None:
        self.hall.lifecycle.set_connected(up)
        if up:
            self.hall.discovery.share()

    def on_silence(self, seconds: float | None) -> None:
        self.hall.lifecycle.set_silent(seconds)

    def on_iq(self, iq: Stanza) -> bool:
        return self.hall.iqs_and_chat.take_iq(iq)

    def on_message(self, message: Stanza) -> None:
        self.hall.iqs_and_chat.take_message(message)

    def on_presence(self, presence: Stanza) -> None:
        self.hall.subscriptions.take(presence)

    def on_response(self, stanza: Stanza) -> None:
        self.hall.responses.take(stanza)

    def on_note(self, sibling: str, note: Note) -> None:
        self.hall.rpc.hear(sibling, note)

    def on_member(self, jid: str, online: bool) -> None:
        self.hall.subscriptions.device_seen(jid)
        self.hall.presence.hear_login(jid, online)
        if online:
            self.hall.report_alerts.device_seen(jid)


async def serve(settings: Settings) -> None:
    """Runs the arbiter until cancelled."""
    with closing(Database(settings.database)) as database:
        await Arbiter(settings, database).run()
