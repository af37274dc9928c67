"""Gives people seats. Everyone who gets one, by whatever command, passes the checks here."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from arbiter.live.changes import TableChanges
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex
from arbiter.lobby.challenges import Challenge, Challenges
from arbiter.lobby.guest_rights import GuestRights
from arbiter.lobby.new_game_limits import NewGameLimits
from arbiter.lobby.online import Online
from arbiter.lobby.strangers import Strangers
from arbiter.lobby.variant_rights import VariantRights
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.player_routes import Router
from arbiter.phrases.own_words import as_typed
from arbiter.players.profiles import Profiles
from arbiter.players.wallets import Wallets
from arbiter.store.hall_time import HallTime
from arbiter.table import AnyTable, Table
from arbiter.table.advice_text import SEE_OPEN_TABLES
from arbiter.table.base import Arrival
from arbiter.table.cash import RETURN_SECONDS, CashTable
from arbiter.table.match_policy import Policy
from arbiter.table.player_contact import Contact
from arbiter.table.state import Player
from arbiter.table.terms import Terms
from components.runtime.allowances import Allowances
from components.runtime.config.settings import Settings
from components.runtime.refusals import CodedRefusal
from tablehall import Refusal, Text

MOST_TABLES = 20

Wish = tuple[Contact, int | None]
"""Someone who is to be seated, and the seat that they ask for."""


@dataclass(eq=False)
class Seating:
    settings: Settings
    time: HallTime
    limits: Allowances
    addresses: Addresses
    arbiters: Arbiters
    router: Router
    online: Online
    profiles: Profiles
    wallets: Wallets
    tables: TableIndex
    changes: TableChanges
    current: CurrentTables
    challenges: Challenges
    new_game_limits: NewGameLimits
    strangers: Strangers
    guest_rights: GuestRights
    variant_rights: VariantRights
    draining: bool = False
    """While True nobody gets a seat. It is not stored, because the restart that it prepares for is meant to end it."""

    def house_bots(self, but: Collection[str | None] = ()) -> list[Contact]:
        """A device of each house bot that is online."""
        accounts = self.settings.house_accounts
        online = (self.online.devices(account) for account in accounts if account not in but)
        return [Contact(devices[-1], self.addresses.play, chat=False) for devices in online if devices]

    def fit_for(self, terms: Terms, *players: str) -> Terms:
        """The terms, made casual if a guest or the house is to play."""
        unrated = any(self.settings.is_guest(jid) or self.settings.is_house(jid) for jid in players)
        return replace(terms, rated=False) if unrated else terms

    def is_eligible(self, player: str, terms: Terms) -> bool:
        """Whether games on these terms are for such a player: no rated one for a guest, no variant for some bots."""
        has_rights = self.guest_rights.has(player, "play") and self.variant_rights.has(player, terms)
        return has_rights and not (terms.rated and self.settings.is_guest(player))

    def may_meet(self, one: str, other: str) -> bool:
        """Whether neither of two players blocks the other."""
        return not (self.profiles[one].blocks(other) or self.profiles[other].blocks(one))

    def check_not_blocking(self, player: str, other: str) -> None:
        """Raises a `Refusal` if it is a player's own block that keeps them from a game with someone."""
        if self.profiles[player].blocks(other):
            advice = Text('Type "unblock {name}" to play them.', name=other)
            raise Refusal("forbidden", Text("You block {name}.", name=other).with_advice(advice))

    @property
    def is_open(self) -> bool:
        """Whether anyone can be given a seat now."""
        return bool(self.arbiters.living_keepers) and not self.draining

    def check_open(self) -> None:
        if self.draining:
            text = Text("The hall is about to restart, and starts no new games. Try again in a while.")
            raise Refusal("illegal", text)
        if not self.arbiters.living_keepers:
            raise Refusal("unavailable", Text("None of the hall's table servers is running. Try again in a moment."))

    def check(self, player: str, terms: Terms) -> None:
        """Raises a `Refusal` if a player cannot take a seat on these terms now."""
        self.guest_rights.check(player, "play")
        self.check_open()
        if self.settings.is_house(player):
            return
        if self.limits.is_reached(len(self.tables.open_of(player)), MOST_TABLES):
            text = Text("You sit at {most} tables, which is the most. Finish one first.", most=MOST_TABLES)
            raise CodedRefusal("limited", "most-tables", text.with_advice(Text('Type "games" to list them.')))
        self.variant_rights.check(player, terms)
        if terms.rated and self.settings.is_guest(player):
            text = Text("That game is rated, and guests have no rating. Sign in, or find a casual one.")
            raise Refusal("forbidden", text)
        self.wallets.require(player, terms.price)

    def check_rematch(self, player: str, table: Table) -> None:
        """Raises a `Refusal` if a rematch would open a finished table again for people who may not play."""
        if table.status != "finished":
            return
        self.check(player, table.terms)
        for other in table.players:
            self.check_not_blocking(player, other.jid)
            self.guest_rights.check_opponent(other.jid)
            self.variant_rights.check_opponent(other.jid, table.terms)
        if not all(self.may_meet(player, other.jid) for other in table.players):
            advice = Text('Type "seek {game}" to find another.', game=as_typed(table.terms.game))
            raise Refusal("forbidden", Text("Your opponent takes no rematch.").with_advice(advice))
        self.new_game_limits.check_rated(table.terms, [one.jid for one in table.players])

    def admit_rematch(self, player: str, table: Table) -> None:
        """Counts a rematch that this player is about to start as any other new game, or raises a `Refusal`."""
        players = [one.jid for one in table.players]
        for other in players:
            if other != player:
                self.check_opponent(other, table.terms)
        self._admit(table.terms, players)

    def check_opponent(self, opponent: str, terms: Terms) -> None:
        """As `check`, but the refusal is for whoever wants to play this person."""
        try:
            self.check(opponent, terms)
        except Refusal:
            text = Text("{sender} can no longer play that.", sender=opponent)
            raise Refusal("illegal", text.with_advice(Text('Type "seeks" for others.'))) from None

    def open(
        self,
        terms: Terms,
        *wishes: Wish,
        parent: str | None = None,
        policy: Policy | None = None,
        taken: Sequence[Challenge] = (),
    ) -> AnyTable:
        """Opens a table for these people, or raises a `Refusal`. Any wallet that pays for a seat must be held.

        `parent` names what the table is for, such as a tournament. It then gets the usual policy of such a table,
        and its players pass no check and count against no limit, since they have been let in already.
        The challenges and seeks that it has `taken` are removed.
        """
        policy = policy or Policy.usual(terms, parent)
        if parent:
            self.check_open()
            arrivals = [(self._summoned(terms, policy, contact), side) for contact, side in wishes]
        else:
            arrivals = self._arrivals(terms, policy, wishes)
            self._admit(terms, [contact.player for contact, _ in wishes])
        for challenge in taken:
            self.challenges.remove(challenge)
        table = self.changes.open(terms, arrivals, policy, parent)
        if isinstance(table, Table):  # Else its owner invites them, once it has claimed the table.
            self.invite(table, [contact for contact, _ in wishes])
        return table

    def seat(self, table: Table, contact: Contact) -> None:
        """Seats someone at an open table, or raises a `Refusal`."""
        host = table.state.host
        if host and host in self.profiles and self.profiles[host].blocks(contact.player):
            advice = Text('Type "tables" to see the others.')
            raise Refusal("forbidden", Text("This table is not open to you.").with_advice(advice))
        if not (table.terms.private or table.terms.deals_on):
            table.check_nobody_has_left(contact.player)
        arrivals = self._arrivals(table.terms, table.policy, [(contact, None)])
        if table.has_room and contact.player not in table.seated:  # Else the table refuses.
            self._check_return(table, contact.player)
            self._check_no_bot_intrudes(table, contact.player)
            for waiting in table.players:  # They may have declared themselves a bot since they sat down.
                self.variant_rights.check_opponent(waiting.jid, table.terms)
            self._admit_to(table, contact.player)
        with self.changes.changing(table):
            table.sit(arrivals, self.time.now())
            for player in table.players:  # Someone who was waiting may have declared themselves a bot since.
                player.bot |= self.profiles[player.jid].bot
            table.unsaved.by = table.seat_of(host if host and arrivals[0][0].house else contact.player)
        self.current.sat_down(contact, table)
        self.invite(table, [contact])

    def invite(self, table: Table, arrivals: list[Contact]) -> None:
        """Invites people to the table's room, unless there is only the house to talk to, or they play in the lobby."""
        for contact in arrivals:
            others = [player for player in table.players if player.jid != contact.player]
            has_only_house = others and all(player.house for player in others)
            if contact.via != self.addresses.lobby_room and not has_only_house:
                self.router.invite(contact, self.addresses.room(table.id))

    def _check_no_bot_intrudes(self, table: Table, newcomer: str) -> None:
        """A person plays a bot for rating only by choice, which they have made if they gave it a private table's id."""
        if not table.terms.rated or table.terms.private or not self.profiles[newcomer].bot:
            return
        if not all(self.profiles[player.jid].bot for player in table.players):
            raise Refusal("forbidden", Text("A person's rated table is for people.").with_advice(SEE_OPEN_TABLES))

    def _admit(self, terms: Terms, players: list[str]) -> None:
        """Counts a game between these players against their limits, or raises a `Refusal`."""
        people = [player for player in players if not self.settings.is_house(player)]
        for person in people if people != players else ():
            self.new_game_limits.check_house(person)
        self.new_game_limits.charge(terms, players)

    def _check_return(self, table: Table, player: str) -> None:
        """Raises a `Refusal` if someone cannot pay for the stack with which they have lately left this cash table."""
        leaver = table.leaver(player, now := self.time.now()) if isinstance(table, CashTable) else None
        if leaver and 0 < table.terms.price < leaver.stack and leaver.stack > (balance := self.wallets.balance(player)):
            text = Text(
                "You left this table with {stack:,} chips, and for another {minutes} min must bring back as many. "
                "You have {balance:,}.",
                stack=leaver.stack,
                minutes=math.ceil((leaver.time + RETURN_SECONDS - now) / 60),
                balance=balance,
            )
            advice = Text('Type "seek {game}" for another table.', game=as_typed(table.terms.game))
            raise Refusal("illegal", text.with_advice(advice))

    def _admit_to(self, table: Table, player: str) -> None:
        """Counts one more seat at an open table, or raises a `Refusal`. A house bot counts as its host's."""
        if not self.settings.is_house(player):
            self.strangers.check_seat(player, table.id)
            self.new_game_limits.charge(table.terms, [player], seated=[one.jid for one in table.players])
            self.strangers.charge_seat(player, table.id)
        elif table.state.host and not any(one.house for one in table.players):
            self.new_game_limits.check_house(table.state.host)

    def _arrivals(self, terms: Terms, policy: Policy, wishes: Sequence[Wish]) -> list[Arrival]:
        for contact, _ in wishes:
            self.check(contact.player, terms)
        return [(self._player(terms, policy, contact), side) for contact, side in wishes]

    def _summoned(self, terms: Terms, policy: Policy, contact: Contact) -> Player:
        """A player who has not asked for the seat just now, and so may be logged out."""
        player = self._player(terms, policy, contact)
        player.gone_since = None if contact.player in self.online else self.time.now()
        return player

    def _player(self, terms: Terms, policy: Policy, contact: Contact) -> Player:
        profile, house = self.profiles[contact.player], self.settings.is_house(contact.player)
        rating = round(profile.rating(policy.pool).glicko.rating) if policy.pool else None
        away = terms.correspondence and contact.jid not in self.online.devices(contact.player)
        route = contact.offline(profile.bot) if away else contact
        guest = self.settings.is_guest(contact.player)
        return Player(contact.player, route, house, house or profile.bot, rating, guest=guest)
