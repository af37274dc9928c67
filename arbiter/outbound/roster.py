"""Which arbiters are alive, and which of them is to do a thing."""

from hashlib import blake2b

from components.runtime.config.settings import Settings


class Elsewhere(Exception):
    """Only another arbiter can do this call. It is raised before anything has changed, and the desk forwards it."""

    def __init__(self, arbiter: str, table: str | None = None) -> None:
        super().__init__(arbiter, table)
        self.arbiter, self.table = arbiter, table


class Roster:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.peers: set[str] = set()
        """The other arbiters that were alive at the last look."""

    @property
    def shards(self) -> list[str]:
        return [jid for jid in self._settings.shard_jids if jid in self.peers]

    def keeper_for(self, table: str) -> str:
        """Who is to claim a table that has no owner. A shard's death changes the answer only for its own share."""
        if self._settings.keeps_tables:
            return self._settings.arbiter_jid
        candidates = self.shards or self._settings.shard_jids
        return max(candidates, key=lambda jid: blake2b(f"{table} {jid}".encode(), digest_size=8).digest())

    def require_lobby(self) -> None:
        if not self._settings.is_lobby:
            raise Elsewhere(self._settings.lobby_jid)
