"""What is stored about a member, in parts that each know how to export and erase their own columns."""

from arbiter.feature.personal_data import PersonalData
from arbiter.players.personal_data.games import GameData
from arbiter.players.personal_data.rows import DeviceRows, MemberRows, ProfileData, SanctionData
from arbiter.players.personal_data.transfers import TransferData
from components.runtime.db import schema

# An erasure runs its steps in this order, and so takes its locks in this order. Tables come first, as in the commits
# of shards. `members` comes before the devices, so that no session is locked during a wait for login's transaction.
CORE_PARTS: tuple[PersonalData, ...] = (
    GameData(),
    TransferData(),
    ProfileData(),
    MemberRows(schema.ratings.c.jid),
    MemberRows(schema.holds.c.jid),
    SanctionData(),
    MemberRows(schema.members.c.jid, schema.members.c.client),
    DeviceRows(schema.sessions.c.jid),
    DeviceRows(schema.declining_devices.c.jid),
    DeviceRows(schema.occupants.c.jid, schema.occupants.c.nick),
)

__all__ = ["CORE_PARTS", "MemberRows"]
