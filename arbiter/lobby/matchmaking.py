"""Posts challenges and seeks, pairs seeks with each other, and starts the game when one is taken."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import Connection

from arbiter.feature import Feature, Restore
from arbiter.live.current_table import CurrentTables
from arbiter.lobby.challenges import Challenge, Challenges
from arbiter.lobby.departures import Departures
from arbiter.lobby.new_game_limits import NewGameLimits
from arbiter.lobby.offer_register import OfferRegister
from arbiter.lobby.online import Online
from arbiter.lobby.seating import Seating
from arbiter.lobby.seek_pools import Seek
from arbiter.lobby.strangers import Strangers
from arbiter.players.profiles import Profiles
from arbiter.store.hall_time import HallTime
from arbiter.table import AnyTable
from arbiter.table.advice_text import SEE_SEEKS
from arbiter.table.ids import random_id
from arbiter.table.player_contact import Contact
from arbiter.table.terms import Terms
from components.runtime.allowances import Allowance, Allowances
from components.runtime.refusals import CodedRefusal
from tablehall import Refusal, Text
from tablehall.seconds import DAY

CHALLENGES = Allowance.of(
    "challenges", Text.in_context("too many", "challenges and seeks"), account=20, domain=1000, seconds=60
)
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
    online: Online
    offer_register: OfferRegister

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
        unsent: bool = False,
        stranger: bool = False,
        table: str | None = None,
    ) -> Challenge:
        """Posts a challenge, or a seek for None, in place of the sender's earlier one to that opponent or of that game.

        One to an opponent who is `offline` stays open for longer. The other keywords are those of `Challenge`.
        """
        sender, now = contact.player, self.time.now()
        if table is None:  # Else the sender has a seat.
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
        flags = profile.bot, invitation, stranger, unsent
        sent = Challenge(random_id(), contact, opponent, terms, now, now + lasts, rating, *flags, table)
        self.challenges.add(sent)
        if table is None:
            self.current.move_on(sender, terms.game)
        return sent

    def mark_as_bot(self, sender: str) -> None:
        """Marks a sender's open challenges and seeks as a bot's, so that the rated seeks pair only with bots'."""
        for sent in self.challenges.sent_by(sender):
            self.challenges.remove(sent)
            self.challenges.add(marked := replace(sent, bot=True))
            if marked.opponent is None:
                self._pair_later(marked)

    def take(self, challenge: Challenge, contact: Contact, own: Challenge | None = None) -> AnyTable:
        """Starts the game that a challenge or a seek asks for, or raises a `Refusal`. It uses up the `own` seek too."""
        self.seating.check(contact.player, challenge.terms)
        if self.departures.is_forsaken(challenge):
            raise Refusal("illegal", Text("{sender} has left.", sender=challenge.sender).with_advice(SEE_SEEKS))
        self.offer_register.check_not_held(challenge.sender)
        try:
            self.seating.check_opponent(challenge.sender, challenge.terms)
        except Refusal:
            self.challenges.remove(challenge)
            raise
        wishes = (self._reach(challenge), challenge.terms.side), (contact, own.terms.side if own else None)
        return self.seating.open(challenge.terms, *wishes, taken=[challenge, own] if own else [challenge])

    def pair(self, seek: Challenge) -> bool:
        """Starts a game for an open seek and returns True, if it has a partner. Else it tries again shortly."""
        partner = self.challenges.pools.partner(seek.seek, self.time.now(), partial(self._may_pair, seek))
        if partner and (other := self.challenges.get(partner.id)):
            with suppress(Refusal):
                self.take(other, self._reach(seek), seek)
                return True
        self._pair_later(seek)
        return False

    def _may_pair(self, seek: Challenge, candidate: Seek) -> bool:
        """Whether two seekers can start now. One who cannot must not keep the other from the next in line."""
        other, players = self.challenges.get(candidate.id), (seek.sender, candidate.player)
        if other is None or self.departures.is_forsaken(seek) or self.departures.is_forsaken(other):
            return False
        if any(map(self.offer_register.is_held, players)):
            return False
        return self.seating.may_meet(*players) and self.new_game_limits.allow(seek.terms, players)

    def _reach(self, sent: Challenge) -> Contact:
        """How to reach a sender. If the device that they used has gone, the game goes to those that they still have."""
        devices = self.online.devices(sent.sender)
        return sent.contact.offline(sent.bot) if devices and sent.contact.jid not in devices else sent.contact

    def _pair_later(self, seek: Challenge) -> None:
        def retry() -> None:
            if self.challenges.get(seek.id):
                self.pair(seek)

        self.time.set_alarm(("pair", seek.id), self.time.now() + RETRY_SECONDS, retry)
