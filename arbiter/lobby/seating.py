"""The usher shows people to tables. Everyone who gets a seat, by whatever command, passes through here."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

from arbiter.live.changes import Tables
from arbiter.lobby.challenges import Challenge, Challenges
from arbiter.lobby.online import Online
from arbiter.outbound import peer_notes
from arbiter.outbound.roster import Roster
from arbiter.outbound.router import Router
from arbiter.players.profiles import Profiles
from arbiter.players.wallets import Wallets
from arbiter.store.hall_time import HallTime
from arbiter.table import Table
from arbiter.table.base import Arrival
from arbiter.table.contact import Contact
from arbiter.table.state import Player
from arbiter.table.terms import Terms
from components.runtime.allowances import Allowance, Allowances
from components.runtime.config.settings import Settings
from tablehall import Refusal, Text

MOST_TABLES = 20
SEATS = Allowance.of("seats", Text("new tables"), account=120, domain=3000, seconds=600)
RETRY_SECONDS = 3


@dataclass
class Seating:
    settings: Settings
    roster: Roster
    time: HallTime
    limits: Allowances
    post: Router
    people: Online
    profiles: Profiles
    bank: Wallets
    tables: Tables
    challenges: Challenges
    draining: bool = False
    """It is not stored, because the restart that it prepares for is meant to end it."""
    _queues: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def queue_for(self, terms: Terms) -> asyncio.Lock:
        """Those who seek the same table take turns, or each would find none and open their own."""
        return self._queues.setdefault(terms.key, asyncio.Lock())

    def house(self, but: Collection[str | None] = ()) -> list[Contact]:
        """A device of each house bot that is online."""
        accounts = self.settings.house.accounts if self.settings.house else ()
        online = (self.people.devices(account) for account in accounts if account not in but)
        return [Contact(devices[-1], self.post.desk, chat=False) for devices in online if devices]

    def fit_for(self, terms: Terms, *players: str) -> Terms:
        """The terms, made casual if a guest or the house is to play."""
        unrated = any(self.settings.is_guest(jid) or self.settings.is_house(jid) for jid in players)
        return replace(terms, rated=False) if unrated else terms

    def check(self, player: str, terms: Terms) -> None:
        """Refuses a player who cannot take a seat on these terms now."""
        if self.draining:
            raise Refusal("illegal", "The hall is about to restart, and starts no new games. Try again in a while.")
        if not (self.settings.keeps_tables or self.roster.shards):
            raise Refusal("unavailable", "None of the hall's table servers is running. Try again in a moment.")
        if self.settings.is_house(player):
            return
        advice = f'You sit at {MOST_TABLES} tables, which is the most. Finish one first: type "games" to list them.'
        if self.limits.is_reached(len(self.tables.open_of(player)), MOST_TABLES):
            raise Refusal("limited", advice)
        if terms.rated and self.settings.is_guest(player):
            raise Refusal("forbidden", "That game is rated, and guests have no rating. Sign in, or find a casual one.")
        self.bank.require(player, terms.price)

    def check_rematch(self, player: str, table: Table) -> None:
        """Refuses an offer or an acceptance that would open a finished table again for people who may not play."""
        if self.tables.require(table).status != "finished":
            return
        self.check(player, table.terms)
        if not all(self.may_meet(player, other.jid) for other in table.players):
            advice = f'Type "seek {table.terms.game}" to find another.'
            raise Refusal("forbidden", f"Your opponent takes no rematch. {advice}")

    def may_meet(self, one: str, other: str) -> bool:
        return not (self.profiles[one].blocks(other) or self.profiles[other].blocks(one))

    def open(self, terms: Terms, *wishes: tuple[Contact, int | None]) -> Table:
        table = self.tables.open(terms, self._arrivals(terms, wishes))
        self.seated(table)
        if self.tables.owns(table):
            self.invite(table, [contact for contact, _ in wishes])
        return table

    def seat(self, table: Table, contact: Contact) -> None:
        host = table.standing.host
        if host and host in self.profiles and self.profiles[host].blocks(contact.player):
            raise Refusal("forbidden", 'This table is not open to you. Type "tables" to see the others.')
        arrivals = self._arrivals(table.terms, [(contact, None)])
        with self.tables.changing(table):
            table.sit(arrivals, self.time.now())
            table.unsaved.by = table.seat_of(host if host and arrivals[0][0].house else contact.player)
        self.seated(table)
        self.invite(table, [contact])

    def take(self, challenge: Challenge, contact: Contact, side: int | None = None) -> None:
        """Starts the game that a challenge or a seek asks for."""
        self.check(contact.player, challenge.terms)
        try:
            self.check(challenge.sender, challenge.terms)
        except Refusal:
            self.challenges.remove(challenge)
            raise Refusal("illegal", f'{challenge.sender} can no longer play that. Type "seeks" for others.') from None
        self.open(challenge.terms, (challenge.contact, challenge.terms.side), (contact, side))
        self.challenges.remove(challenge)

    def pair(self, seek: Challenge) -> bool:
        """Starts a game for an open seek if it has a partner; else tries again shortly, with a wider reach."""
        partner = self.challenges.pools.partner(seek.seek, self.time.now(), self.may_meet)
        if partner and (other := self.challenges.get(partner.id)):
            with suppress(Refusal):
                self.take(other, seek.contact, seek.terms.side)
                self.challenges.remove(seek)
                return True
        self.pair_later(seek)
        return False

    def pair_later(self, seek: Challenge) -> None:
        def retry() -> None:
            if self.challenges.get(seek.id):
                self.pair(seek)

        self.time.set_alarm(("pair", seek.id), self.time.now() + RETRY_SECONDS, retry)

    def invite(self, table: Table, arrivals: list[Contact]) -> None:
        """To the table's room, unless there is only the house to talk to, or they already play in the lobby."""
        for contact in arrivals:
            if contact.via != self.post.lobby and not (len(table.players) > 1 and _has_only_house(table, contact)):
                self.post.invite(contact, self.post.room_jid(table.id))

    def _arrivals(self, terms: Terms, wishes: Sequence[tuple[Contact, int | None]]) -> list[Arrival]:
        arrivals = []
        for contact, side in wishes:
            self.check(contact.player, terms)
            self.limits.charge(SEATS, contact.player)
            profile, house = self.profiles[contact.player], self.settings.is_house(contact.player)
            rating = round(profile.rating(terms.pool).glicko.rating) if terms.rated else None
            away = terms.correspondence and contact.jid not in self.people.devices(contact.player)
            route = contact.offline(profile.bot) if away else contact
            arrivals.append((Player(contact.player, route, house, house or profile.bot, rating), side))
        return arrivals

    def seated(self, table: Table) -> None:
        """Those whose game has started seek no other."""
        if table.status != "playing" or table.terms.correspondence:
            return
        players = [player.jid for player in table.players]
        if self.settings.is_lobby:
            self.challenges.drop_live_seeks(*players)
        else:
            self.post.to(self.settings.lobby_jid, peer_notes.Seated(players=players))


def _has_only_house(table: Table, contact: Contact) -> bool:
    return all(player.house for player in table.players if player.jid != contact.player)
