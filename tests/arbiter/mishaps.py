"""Fails a chosen commit of a stage or a troupe, or kills the arbiter that makes it."""

from sqlalchemy.exc import OperationalError

from arbiter.store.journal import Journal, _Batch
from arbiter.store.ownership import RETURN_SECONDS
from tests.arbiter.cluster.troupe import Troupe

DOWN_SECONDS = 3600


class Mishaps:
    def __init__(self, stage, monkeypatch):
        self.stage, self.count = stage, 0
        self.down_seconds = DOWN_SECONDS
        self._commits_left, self._is_stored, self._is_fatal = None, False, False
        self._doomed, self._dead = [], []
        store, committed = _Batch.store, Journal._committed

        def store_or_fail(batch, fence, connection):
            store(batch, fence, connection)
            if self._commits_left is not None and any(self._among(row) for _, row in batch.writes):
                self._commits_left = self._commits_left - 1 if self._commits_left else None
                if self._commits_left is None:
                    self._doomed.append(batch)
                    if not self._is_stored:
                        raise OperationalError("COMMIT", None, OSError("the disk is full"))

        def hear_or_not(journal, batch, commit):
            if not any(batch is one for one in self._doomed):
                return committed(journal, batch, commit)
            commit.exception()
            self.count += 1
            print(f"mishap: stored={self._is_stored}, fatal={self._is_fatal}")
            if self._is_fatal:
                self._kill(next(hall for hall in stage.halls if hall.journal is journal))
            return journal._drop(batch, "the test said so")

        monkeypatch.setattr(_Batch, "store", store_or_fail)
        monkeypatch.setattr(Journal, "_committed", hear_or_not)

    def doom(self, commits_before, *, is_stored=False, is_fatal=False, among=bool):
        """Fails a later commit, counting those with a row for which `among` holds.

        If it `is_stored` after all, its arbiter never learns that.
        """
        self._commits_left, self._is_stored, self._is_fatal, self._among = commits_before, is_stored, is_fatal, among

    def call_off(self):
        self._commits_left = None

    async def crash(self, which):
        """Kills an arbiter that is idle."""
        self._kill(self.stage.halls[which % len(self.stage.halls)])
        await self.recover()

    async def recover(self):
        """Starts each dead arbiter again, after a long time."""
        while self._dead:
            jid = self._dead.pop()
            self.stage.days_later += self.down_seconds / 86_400
            if isinstance(self.stage, Troupe):
                await self.stage.freeze(jid, self.down_seconds if jid == self.stage.hall.addresses.arbiter else 5)
                await self.stage.launch(jid)
                await self.stage.wait(RETURN_SECONDS)
            else:
                await self.stage.crash(self.down_seconds)

    def _kill(self, hall):
        hall.journal.is_loaded, hall.journal._is_closed = False, True
        hall.time.reset(hall.time.now())
        for feature in hall.lifecycle.features:
            feature.forget()
        self._dead.append(hall.addresses.arbiter)
