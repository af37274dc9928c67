"""The hall's own keys: its identity, which never changes, and the pre-keys by which others begin sessions with it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, select

from arbiter.encryption.devices import Session
from arbiter.encryption.libraries import cipher
from arbiter.feature import Feature, Restore
from arbiter.store.journal import Journal, Row
from components.runtime.db.database import upsert
from components.runtime.db.schema import omemo_identity, omemo_pre_keys
from components.runtime.xmpp.omemo_xml import Bundle, Envelope, Key, write_bundle
from tablehall.seconds import DAY
from tablehall.wire.xml import Xml

OFFERED = 100
# Newcomers who have fetched the same bundle may choose the same pre-key, so a used one is kept for a while.
KEPT_SECONDS = 7 * DAY
MOST_KEPT = 1000
SIGNED_SECONDS = 30 * DAY
_PRE_KEY_IDS = 2**24 - 2  # As in libsignal. Ids are random, so one that a restore has lost is not used again.


class Identity(NamedTuple):
    device: int
    fingerprint: str
    secrets: dict[str, Any]
    """`seed`, and from the first session on also the library's `state`, `signed_id` and `signed_at`."""


class PreKey(NamedTuple):
    id: int
    secret: str
    public: str
    used_at: float | None = None


@dataclass(eq=False)
class HallKeys(Feature):
    """Each key is made when it is first needed, and stored before anything that depends on it is sent."""

    journal: Journal
    unix_time: Callable[[], float]
    _identity: Identity | None = None
    _pre_keys: dict[int, PreKey] = field(default_factory=dict)
    _bundle: Xml | None = None

    def load(self, connection: Connection) -> Restore:
        identity = connection.execute(select(omemo_identity)).first()
        pre_keys = {row.id: PreKey(*row) for row in connection.execute(select(omemo_pre_keys))}

        def restore() -> None:
            self._identity = Identity(*identity) if identity else None
            self._pre_keys, self._bundle = pre_keys, None

        return restore

    def identity(self) -> Identity:
        """Returns the identity, which the first call in a hall's life makes. The journal must be loaded."""
        if self._identity is None:
            import xeddsa

            seed = secrets.token_bytes(32)
            public = xeddsa.ed25519_pub_to_curve25519_pub(xeddsa.seed_to_ed25519_pub(seed))
            return self._store(Identity(1 + secrets.randbelow(2**31 - 1), public.hex(), {"seed": seed.hex()}))
        return self._identity

    def bundle(self) -> Xml:
        own = self._secrets()
        if self._bundle is None:
            self._replenish()
            offered = {id: bytes.fromhex(key.public) for id, key in self._pre_keys.items() if key.used_at is None}
            self._bundle = write_bundle(cipher.bundle(own["state"], own["signed_id"], offered))
        return self._bundle

    def begin(self, theirs: Bundle) -> Session:
        """As `cipher.begin`."""
        return cipher.begin(self._secrets()["state"], theirs)

    def accept(self, key: Key, envelope: Envelope) -> tuple[Session, bytes]:
        """As `cipher.accept`. The pre-key that the message has used is offered no more."""
        own = self._secrets()
        if (pre_key := self._pre_keys.get(cipher.pre_key_of(key))) is None:
            raise cipher.UnreadableError
        opened = cipher.accept(own["state"], own["signed_id"], bytes.fromhex(pre_key.secret), key, envelope)
        if pre_key.used_at is None:
            self._keep(pre_key._replace(used_at=self.unix_time()))
        return opened

    def sweep(self) -> None:
        """Deletes the used pre-keys that have been kept long enough, or are too many."""
        used = sorted(((key.used_at, id) for id, key in self._pre_keys.items() if key.used_at), reverse=True)
        oldest = self.unix_time() - KEPT_SECONDS
        spent = [id for place, (used_at, id) in enumerate(used) if place >= MOST_KEPT or used_at < oldest]
        if spent and self.journal.is_loaded:
            for id in spent:
                del self._pre_keys[id]
            self.journal.do(lambda db: db.execute(delete(omemo_pre_keys).where(omemo_pre_keys.c.id.in_(spent))))

    def _secrets(self) -> dict[str, Any]:
        """The identity's secrets, with a signed pre-key that is not too old."""
        own, now = (identity := self.identity()).secrets, self.unix_time()
        if "state" in own and now - own["signed_at"] < SIGNED_SECONDS:
            return own
        state = cipher.rotated(own["state"]) if "state" in own else cipher.new_state(bytes.fromhex(own["seed"]))
        own = own | {"state": state, "signed_id": own.get("signed_id", 0) + 1, "signed_at": now}
        return self._store(identity._replace(secrets=own)).secrets

    def _replenish(self) -> None:
        self.sweep()
        lacking = OFFERED - sum(key.used_at is None for key in self._pre_keys.values())
        for secret, public in cipher.new_pre_keys(self._secrets()["state"], lacking):
            while (id := 1 + secrets.randbelow(_PRE_KEY_IDS)) in self._pre_keys:
                pass
            self._keep(PreKey(id, secret.hex(), public.hex()))

    def _keep(self, pre_key: PreKey) -> None:
        self._pre_keys[pre_key.id], self._bundle = pre_key, None
        self.journal.write(_save_pre_keys, pre_key._asdict())

    def _store(self, identity: Identity) -> Identity:
        self._identity, self._bundle = identity, None
        self.journal.do(lambda db: db.execute(upsert(db, omemo_identity, "secrets"), identity._asdict()))
        return identity


def _save_pre_keys(connection: Connection, rows: list[Row]) -> None:
    connection.execute(upsert(connection, omemo_pre_keys, "used_at"), rows)
