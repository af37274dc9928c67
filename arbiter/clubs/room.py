"""Each club's chat room, which is for its members only."""

from dataclasses import dataclass

from arbiter.clubs.club import Club
from arbiter.clubs.register import ClubRegister
from arbiter.feature.room_kind import RoomFacts, RoomKind
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences
from components.runtime.xmpp.room_notes import Deny, club_of, club_room
from tablehall import Text
from tablehall.wire import address


@dataclass(eq=False)
class ClubRooms(RoomKind):
    addresses: Addresses
    audiences: Audiences
    router: Router
    club_register: ClubRegister

    def address_of(self, club: Club) -> str:
        return self.addresses.room(club_room(club.name), self.addresses.lobby_arbiter)

    def has(self, room: str) -> bool:
        return bool(club_of(room))

    def is_loaded(self, room: str) -> bool:
        return self._club(room) is not None

    async def load(self, room: str) -> None:
        self.club_register.require(club_of(room) or "")

    def objection(self, room: str, account: str) -> Text | None:
        if (club := self._club(room)) is None:
            return Text("That club is closed.")
        return None if club.has(account) else club.only_for_members()

    def facts(self, room: str) -> RoomFacts:
        club = club_of(room)
        subject = Text("The room of the club {club}, for its members only.", club=club)
        return RoomFacts(subject.with_advice(Text('Type "club" to see what is on.')), playing=[])

    def put_out_others(self, club: Club, reason: Text) -> None:
        """Puts out of a club's room whoever is no longer a member."""
        room = club_room(club.name)
        for device in [device for device in self.audiences.of(room) if not club.has(address.bare(device))]:
            self.audiences.leave(room, device)
            self.router.to_rooms(Deny(room=room, jid=device, text=reason, members_only=True), device)

    def _club(self, room: str) -> Club | None:
        club = self.club_register.get(club_of(room) or "")
        return club if club and club.closed_at is None else None
