"""What `my data` and `erase me` do with clubs."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from arbiter.clubs.membership import Membership
from arbiter.clubs.register import ClubRegister
from arbiter.feature import Feature
from arbiter.feature.personal_data import PersonalData
from arbiter.players.personal_data import MemberRows
from arbiter.players.pseudonyms import address_pattern
from components.runtime.db.schema import club_members, clubs
from tablehall import Json


@dataclass(eq=False)
class ClubPrivacy(Feature):
    """Must be listed before the tournaments' data, so that an erased leader's tournaments pass to another first."""

    club_register: ClubRegister
    membership: Membership

    def personal_data(self) -> Sequence[PersonalData]:
        return [ClubData(self.club_register, self.membership)]


class ClubData(MemberRows):
    """The member's role in each club, and any club's description that has their address in it."""

    def __init__(self, register: ClubRegister, membership: Membership) -> None:
        super().__init__(club_members.c.jid, clubs.c.about)
        self._register, self._membership = register, membership

    def export(self, connection: Connection, jid: str, most: int) -> dict[str, list[Json]]:
        query = select(clubs.c.name, clubs.c.about).where(clubs.c.about.icontains(jid, autoescape=True))
        rows = connection.execute(query.order_by(clubs.c.name)).mappings()
        naming = [dict(row) for row in rows if address_pattern(jid).search(row["about"])]
        return super().export(connection, jid, most) | {clubs.name: naming[:most]}

    def before_erasure(self, jid: str) -> None:
        self._membership.erase(jid)
        mention = address_pattern(jid)
        for club in self._register:
            if club.about and mention.search(club.about):
                club.about = mention.sub("…", club.about)
                self._register.save(club)
