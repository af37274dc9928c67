"""What encrypted play stores about a member: that they play so, and their devices with the sessions of each."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection, delete, select

from arbiter.encryption.conversations import read_devices
from arbiter.feature.personal_data import Erasure, PersonalData, first_rows
from components.runtime.db.schema import encrypted_players, omemo_sessions
from tablehall import Json


class EncryptionData(PersonalData):
    columns = (encrypted_players.c.jid, omemo_sessions.c.jid)

    def __init__(self, on_erased: Callable[[str], None]) -> None:
        self._on_erased = on_erased

    def export(self, connection: Connection, jid: str, most: int) -> dict[str, list[Json]]:
        """The sessions' keys are left out, as whoever saw them could read the conversation."""
        playing = select(encrypted_players).where(encrypted_players.c.jid == jid).order_by(encrypted_players.c.jid)
        sessions: list[Json] = [
            {"jid": jid, "devices": [{"id": id, "heard_at": one.heard_at or None} for id, one in devices.by_id.items()]}
            for devices in read_devices(connection, [jid]).values()
        ]
        return {"encrypted_players": first_rows(connection, playing, most), "omemo_sessions": sessions}

    def plan_erasure(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        return Erasure([partial(_erase, jid=jid)])

    def after_erasure(self, jid: str) -> None:
        self._on_erased(jid)


def _erase(connection: Connection, jid: str) -> None:
    for table in (encrypted_players, omemo_sessions):
        connection.execute(delete(table).where(table.c.jid == jid))
