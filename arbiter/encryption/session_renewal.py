"""After a restore, begins new sessions with all who play encrypted, so that their next messages can be read.

A restore deletes the stored sessions, whose keys have been used since. So those who play encrypted and have no
session are the ones who need a new one.
"""

from dataclasses import dataclass, field

from sqlalchemy import Connection, select

from arbiter.encryption.conversations import Conversations
from arbiter.encryption.key_lookups import KeyLookups
from arbiter.feature import Feature, Restore
from arbiter.outbound.encrypted_players import EncryptedPlayers
from arbiter.store.hall_time import HallTime
from components.runtime.db.schema import encrypted_players, omemo_sessions

AT_ONCE = 5
PAUSE_SECONDS = 1  # So slow that even one server's people stay within its allowance of lookups.


@dataclass(eq=False)
class SessionRenewal(Feature):
    time: HallTime
    encrypted: EncryptedPlayers
    conversations: Conversations
    key_lookups: KeyLookups
    _waiting: list[str] = field(default_factory=list)

    def load(self, connection: Connection) -> Restore:
        has_sessions = select(omemo_sessions.c.jid).where(omemo_sessions.c.jid == encrypted_players.c.jid).exists()
        query = select(encrypted_players.c.jid).where(~has_sessions).order_by(encrypted_players.c.since_at)
        waiting = list(connection.scalars(query))

        def restore() -> None:
            self._waiting = waiting
            self._schedule(after=0)

        return restore

    def _schedule(self, after: float) -> None:
        if self._waiting:
            self.time.set_alarm("session-renewal", self.time.now() + after, self._renew_some)

    def _renew_some(self) -> None:
        some, self._waiting[-AT_ONCE:] = self._waiting[-AT_ONCE:], []
        for account in some:
            if account in self.encrypted:
                self.conversations.run(account, self.key_lookups.refresh)
        self._schedule(after=PAUSE_SECONDS)
