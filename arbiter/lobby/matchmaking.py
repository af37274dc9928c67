"""Posts challenges and seeks, pairs seeks with each other, and starts the game when one is taken."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from arbiter.feature import Feature, Restore
from arbiter.live.current_table import CurrentTables
from arbiter.lobby.challenges import Challenge, Challenges
from arbiter.lobby.departures import Departures
from arbiter.lobby.new_game_limits import NewGameLimits
from arbiter.lobby.seating import Seating
from arbiter.lobby.seek_pools import Seek
from arbiter.lobby.strangers import Strangers
from arbiter.players.profiles import Profiles
from arbiter.store.hall_time import HallTime
from arbiter.table import AnyTable
from arbiter.table.advice_text import SEE_SEEKS
from arbiter.table.ids import random_id
from arbiter.table.player_contact import Contact
from arbiter.table.terms import DAY, Terms
from components.runtime.allowances import Allowance, Allowances
from components.runtime.refusals import CodedRefusal
from tablehall import Refusal, Text

CHALLENGES = Allowance.of("challenges", Text("challenges and seeks"), account=20, domain=1000, seconds=60)
MOST_OPEN = 20
OPEN_SECONDS, OFFLINE_SECONDS, CORRESPONDENCE_SECONDS = 10 * 60, DAY, 7 * DAY
RETRY_SECONDS = 3


@dataclass(eq=False)
class Matchmaking(Feature):
    time: HallTime
    limits: Allowances
    profiles: Profiles
    current: CurrentTables
    challenges: Challenges
    seating: Seating
    new_game_limits: NewGameLimits
    strangers: Strangers
    departures: Departures

    def load(self, connection: Connection) -> Restore:
        def pair_stored_seeks() -> None:
            for seek in self.challenges.sent_to(None):
                self._pair_later(seek)

        return pair_stored_seeks

    def post(
        self,
        contact: Contact,
        opponent: str | None,
        terms: Terms,
        *,
        offline: bool = False,
        invitation: bool = False,
        stranger: bool = False,
    ) -> Challenge:
        """Posts a challenge, or a seek for None, in place of the sender's earlier one to that opponent or of that game.

        One to an opponent who is `offline` stays open for longer. A `stranger` is one to the opponent.
        """
        sender, now = contact.player, self.time.now()
        self.seating.check(sender, terms)
        earlier = self.challenges.sent_by(sender)
        replaced = [one for one in earlier if one.opponent == opponent and (opponent or one.terms.key == terms.key)]
        if self.limits.is_reached(len(earlier) - len(replaced), MOST_OPEN):
            text = Text("You have {most} open challenges and seeks, which is the most.", most=MOST_OPEN)
            raise CodedRefusal("limited", "most-open", text.with_advice(Text('Type "cancel" to withdraw them.')))
        if opponent:
            self.new_game_limits.check_rated(terms, [sender, opponent])
            if stranger:
                self.strangers.charge_challenge(sender, opponent)
        for one in replaced:
            self.challenges.remove(one)
        lasts = CORRESPONDENCE_SECONDS if terms.correspondence else OFFLINE_SECONDS if offline else OPEN_SECONDS
        profile = self.profiles[sender]
        rating = profile.rating(terms.pool).glicko.rating
        sent = Challenge(
            random_id(), contact, opponent, terms, now, now + lasts, rating, profile.bot, invitation, stranger
        )
        self.challenges.add(sent)
        self.current.move_on(sender, terms.game)
        return sent

    def take(self, challenge: Challenge, contact: Contact, side: int | None = None) -> AnyTable:
        """Starts the game that a challenge or a seek asks for, or raises a `Refusal`."""
        self.seating.check(contact.player, challenge.terms)
        if self.departures.is_forsaken(challenge):
            raise Refusal("illegal", Text("{sender} has left.", sender=challenge.sender).with_advice(SEE_SEEKS))
        try:
            self.seating.check_opponent(challenge.sender, challenge.terms)
        except Refusal:
            self.challenges.remove(challenge)
            raise
        table = self.seating.open(challenge.terms, (challenge.contact, challenge.terms.side), (contact, side))
        self.challenges.remove(challenge)
        return table

    def pair(self, seek: Challenge) -> bool:
        """Starts a game for an open seek and returns True, if it has a partner. Else it tries again shortly."""
        partner = self.challenges.pools.partner(seek.seek, self.time.now(), partial(self._may_pair, seek))
        if partner and (other := self.challenges.get(partner.id)):
            with suppress(Refusal):
                self.take(other, seek.contact, seek.terms.side)
                self.challenges.remove(seek)
                return True
        self._pair_later(seek)
        return False

    def _may_pair(self, seek: Challenge, candidate: Seek) -> bool:
        """Whether two seekers can start now. One who cannot must not keep the other from the next in line."""
        other, players = self.challenges.get(candidate.id), (seek.sender, candidate.player)
        if other is None or self.departures.is_forsaken(seek) or self.departures.is_forsaken(other):
            return False
        return self.seating.may_meet(*players) and self.new_game_limits.allow(seek.terms, players)

    def _pair_later(self, seek: Challenge) -> None:
        def retry() -> None:
            if self.challenges.get(seek.id):
                self.pair(seek)

        self.time.set_alarm(("pair", seek.id), self.time.now() + RETRY_SECONDS, retry)
