"""What the director of tournaments asks of clubs: who may hold one in a club's name, and who may enter it."""

from dataclasses import dataclass

from arbiter.clubs.register import ClubRegister
from tablehall import Refusal


@dataclass(eq=False)
class ClubGate:
    club_register: ClubRegister

    def check_organiser(self, club: str, player: str) -> None:
        self.club_register.require(club).check_leader(player)

    def check_entrant(self, club: str, player: str) -> None:
        if not (found := self.club_register.require(club)).has(player):
            raise Refusal("forbidden", found.only_for_members())

    def is_member(self, club: str, player: str) -> bool:
        return (found := self.club_register.get(club)) is not None and found.has(player)

    def is_leader(self, club: str, player: str) -> bool:
        return (found := self.club_register.get(club)) is not None and found.is_led_by(player)
