"""`invite`: a table's host asks friends to sit down. Each is sent a challenge that leads to the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from arbiter.commands.definition import command
from arbiter.commands.lobby.challenge import REPLY_TO_INVITATION, ChallengeCommands, sender_of
from arbiter.commands.paging import lines
from arbiter.commands.parameters import FRIENDS
from arbiter.commands.table.chip_table import check_host, takes_company
from arbiter.commands.table_choice import TableChoice
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.live.status_text import ACCEPT_OR_DECLINE
from arbiter.lobby.challenges import Challenge
from arbiter.lobby.guest_rights import GuestRights
from arbiter.lobby.invitations import Invitations
from arbiter.lobby.matchmaking import CHALLENGES, Matchmaking
from arbiter.lobby.seating import Seating
from arbiter.lobby.strangers import Strangers
from arbiter.lobby.variant_rights import VariantRights
from arbiter.outbound.addresses import Addresses
from arbiter.phrases.own_words import as_typed
from arbiter.players.profiles import Profiles
from arbiter.table import AnyTable
from arbiter.table.terms import Terms
from components.runtime.allowances import Allowances
from components.runtime.config.settings import Settings
from tablehall import Json, Notice, Refusal, Text


@dataclass(eq=False)
class Invite(Feature):
    settings: Settings
    limits: Allowances
    addresses: Addresses
    profiles: Profiles
    seating: Seating
    matchmaking: Matchmaking
    strangers: Strangers
    guest_rights: GuestRights
    variant_rights: VariantRights
    invitations: Invitations
    choice: TableChoice
    challenge_commands: ChallengeCommands

    @command(
        "invite",
        Text("ask friends to the table that you host"),
        FRIENDS,
        example="invite ana@example.net, ben@example.net",
        at_table=True,
        in_lobby=True,
        with_chips=True,
    )
    async def invite(self, call: Call, friends: Sequence[str]) -> Notice:
        table = self.choice.meant(call, "chips", takes_company)
        check_host(table, call.player)
        if not table.has_room or table.terms.duel or table.terms.kind == "freezeout" or not table.terms.fills_up:
            advice = Text('Type "open {game} private" for a new one.', game=as_typed(table.terms.game))
            raise Refusal("illegal", Text("This table takes no more players.").with_advice(advice))
        return await self.invite_to(call, table, friends)

    async def invite_to(self, call: Call, table: AnyTable, friends: Sequence[str]) -> Notice:
        """Invites each friend who can be invited. Raises a `Refusal` only if none can."""
        self.guest_rights.check(call.player, "play")
        invited: list[Json] = []
        told, refused = [], {}
        for friend in friends:
            try:
                sent = await self._invite(call, friend, table)
            except Refusal as refusal:
                refused[friend] = refusal
                told.append(Text("{name} is not invited. {why}", name=friend, why=refusal.text))
            else:
                invited.append({"id": sent.id, "to": friend})
                told.append(self._outlook(sent))
        if not invited:
            first, *others = refused.values()
            raise Refusal(first.condition, lines(*told)) if others else first
        failed = [{"to": friend, "condition": refusal.condition} for friend, refusal in refused.items()]
        return Notice.of("invited", lines(*told), table=table.id, invited=invited, refused=failed)

    async def check_willing(self, host: str, friend: str, terms: Terms) -> None:
        """Raises a `Refusal` if someone may not be asked to play with this host on these terms."""
        self.guest_rights.check_opponent(friend)
        await self.profiles.fetch([friend])
        self.seating.check_not_blocking(host, friend)
        if self.profiles[friend].preferences.stopped or not self.seating.may_meet(host, friend):
            raise Refusal("forbidden", Text("{name} takes no invitation from you.", name=friend))
        self.variant_rights.check_opponent(friend, terms)

    async def _invite(self, call: Call, friend: str, table: AnyTable) -> Challenge:
        self._check_wanted(friend, table)
        self.limits.charge(CHALLENGES, call.player)
        is_member = await self.challenge_commands.whereabouts(friend) != "invited"
        stranger = await self.strangers.is_stranger(call.player, friend)
        await self.check_willing(call.player, friend, table.terms)
        mail, charges = ("invitation", []) if is_member else self.invitations.ration(call.player, friend, table.terms)
        sent = self.matchmaking.post(
            call.contact,
            friend,
            table.terms,
            offline=True,
            invitation=not is_member,
            unsent=mail == "nothing",
            stranger=stranger,
            table=table.id,
        )
        self.limits.spend_all(*charges)
        if not sent.unsent:
            self.challenge_commands.deliver(sent, friend, self._invitation(sent))
        return sent

    def _check_wanted(self, friend: str, table: AnyTable) -> None:
        if friend in table.seated:
            raise Refusal("illegal", Text("{name} sits here already.", name=friend))
        if self.settings.is_house(friend):
            raise Refusal("illegal", Text("That is a house bot.").with_advice(Text('Type "add bot".')))
        if table.state.night and friend in table.state.night.removed:
            advice = Text('Type "readmit {name}" first.', name=friend)
            raise Refusal("illegal", Text("{name} has been removed from this table.", name=friend).with_advice(advice))

    def _invitation(self, sent: Challenge) -> Text:
        facts = {"sender": sender_of(sent), "title": sent.terms.title, "hall": self.settings.domain}
        invites = Text("{sender} invites you to their table of {title} at {hall}.", **facts)
        price = sent.terms.price
        cost = Text("A seat costs {chips:,} of your play chips.", chips=price) if price else Text("A seat is free.")
        return Text.joined(" ", (invites, cost if sent.terms.deals_on else None)).with_advice(
            REPLY_TO_INVITATION if sent.invitation else ACCEPT_OR_DECLINE
        )

    def _outlook(self, sent: Challenge) -> Text:
        if not sent.unsent:
            return Text("{name} is invited.", name=sent.opponent)
        return Text(
            'The hall sends {name} no more invitations from you for now. Ask them to write "accept" to {hall}.',
            name=sent.opponent,
            hall=self.addresses.play,
        )
