"""`challenge`. A challenge to someone who has never been here is an invitation."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import select

from arbiter.commands.definition import command
from arbiter.commands.parameters import ACCOUNT, GAME_TO_CHALLENGE
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.current_table import CurrentTables
from arbiter.live.status_text import ACCEPT_OR_DECLINE
from arbiter.lobby.challenges import Challenge, Challenges
from arbiter.lobby.guest_rights import GuestRights
from arbiter.lobby.invitations import Invitations
from arbiter.lobby.matchmaking import CHALLENGES, Matchmaking
from arbiter.lobby.online import Online
from arbiter.lobby.seating import Seating
from arbiter.lobby.strangers import Strangers
from arbiter.lobby.variant_rights import VariantRights
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.player_routes import Router
from arbiter.phrases.own_words import as_typed
from arbiter.players.profiles import Profiles
from arbiter.store.journal import Journal
from arbiter.table.player_contact import Contact
from arbiter.table.terms import Terms
from components.runtime.allowances import Allowances
from components.runtime.config.settings import Settings
from components.runtime.db.schema import members
from components.runtime.titles import side_name
from tablehall import Notice, Refusal, Text
from tablehall.wire import address

REPLY_TO_INVITATION = Text('Reply "accept" to play right here, or "stop" to get no more invitations.')

_Whereabouts = Literal["online", "playing", "offline", "invited"]
_WHEREABOUTS: dict[_Whereabouts, Text] = {
    "online": Text("They are online."),
    "playing": Text("They are online but already playing."),
    "offline": Text("They are offline."),
    "invited": Text("They are not a member, so they have been sent an invitation."),
}


@dataclass(eq=False)
class ChallengeCommands(Feature):
    settings: Settings
    limits: Allowances
    journal: Journal
    addresses: Addresses
    router: Router
    online: Online
    profiles: Profiles
    current: CurrentTables
    challenges: Challenges
    seating: Seating
    matchmaking: Matchmaking
    strangers: Strangers
    guest_rights: GuestRights
    variant_rights: VariantRights
    invitations: Invitations
    topology: Topology
    gather: Callable[[Call, Sequence[str], Terms], Awaitable[Notice | None]]
    """Opens a table for three or more, and invites these players."""

    @command(
        "challenge",
        Text("ask anyone on the network for a game"),
        ACCOUNT,
        GAME_TO_CHALLENGE,
        example="challenge ana@example.net chess",
    )
    async def challenge(self, call: Call, opponent: str, terms: Terms) -> Notice | None:
        self.topology.require_lobby()  # Here and not by a flag, because `rematch` comes this way too.
        if opponent == call.player:
            advice = Text('Type "play {game}" to play the house.', game=as_typed(terms.game))
            raise Refusal("illegal", Text("You cannot challenge yourself.").with_advice(advice))
        if terms.is_for_many:
            return await self.gather(call, [opponent], terms)
        self.limits.charge(CHALLENGES, call.player)
        self.guest_rights.check(call.player, "play")
        self.guest_rights.check_opponent(opponent)
        await self.profiles.fetch([opponent])
        whereabouts = await self.whereabouts(opponent)
        stranger = await self.strangers.is_stranger(call.player, opponent)
        terms = self.seating.fit_for(terms, call.player, opponent)
        async with self.topology.holding(call.player, needed=terms.price > 0):
            return self._challenge(call, opponent, terms, whereabouts, stranger=stranger)

    def bounced(self, id: str, recipient: str) -> None:
        """Tells a challenger that the message with this id has bounced, as some servers do with strangers'."""
        sent = self.challenges.get(id)
        if sent and sent.opponent and recipient in (sent.opponent, address.domain(sent.opponent)):
            text = Text(
                "Your challenge could not be delivered to {opponent}. "
                'Check the address, or ask them to write "accept" to {hall}.',
                opponent=sent.opponent,
                hall=self.addresses.play,
            )
            self.router.tell(sent.contact, Notice.of("undelivered", text, id=sent.id))

    def _challenge(
        self, call: Call, opponent: str, terms: Terms, whereabouts: _Whereabouts, *, stranger: bool
    ) -> Notice | None:
        seek = Text('Type "seek {game}" to find someone.', game=as_typed(terms.game))
        self.seating.check_not_blocking(call.player, opponent)
        if self.profiles[opponent].preferences.stopped or not self.seating.may_meet(call.player, opponent):
            raise Refusal("forbidden", Text("{name} takes no challenge from you.", name=opponent).with_advice(seek))
        if bot := next((bot for bot in self.seating.house_bots() if bot.player == opponent), None):
            self.current.sat_down(call.contact, self.seating.open(terms, (call.contact, terms.side), (bot, None)))
            return None
        if self.settings.is_house(opponent):
            raise Refusal("not-found", Text("{name} is a house bot, and is away.", name=opponent).with_advice(seek))
        self.seating.check(call.player, terms)
        self.variant_rights.check_opponent(opponent, terms)
        if whereabouts == "invited":
            sent, outlook = self._invite(call, opponent, terms, stranger=stranger)
        else:
            offline, outlook = whereabouts == "offline", _WHEREABOUTS[whereabouts]
            sent = self.matchmaking.post(call.contact, opponent, terms, offline=offline, stranger=stranger)
            self.deliver(sent, opponent, _challenge_text(sent))
        challenged = Text("You have challenged {name} to {title}.", name=opponent, title=terms.title)
        text = Text.joined(" ", (challenged, outlook)).with_advice(Text('Type "cancel" to withdraw.'))
        return Notice.of("challenged", text, id=sent.id, presence=whereabouts)

    def _invite(self, call: Call, opponent: str, terms: Terms, *, stranger: bool) -> tuple[Challenge, Text]:
        """Posts a challenge to someone who is no member. Returns it, and what to tell its sender of its delivery."""
        mail, charges = self.invitations.ration(call.player, opponent, terms)
        sent = self.matchmaking.post(
            call.contact, opponent, terms, offline=True, invitation=True, unsent=mail == "nothing", stranger=stranger
        )
        self.limits.spend_all(*charges)
        if sent.unsent:
            return sent, Text(
                'The hall sends them no more invitations from you for now. Ask them to write "accept" to {hall}.',
                hall=self.addresses.play,
            )
        facts = {"sender": sender_of(sent), "title": terms.title, "hall": self.settings.domain}
        if mail == "correction":
            invites = Text("{sender} invites you to play {title} at {hall}, in place of their last offer.", **facts)
            outlook = Text("They have been sent this invitation in place of your last.")
        else:
            invites, outlook = Text("{sender} invites you to play {title} at {hall}.", **facts), _WHEREABOUTS["invited"]
        self.deliver(sent, opponent, Text.joined(" ", (invites, REPLY_TO_INVITATION)))
        return sent, outlook

    def deliver(self, sent: Challenge, opponent: str, text: Text) -> None:
        self.router.tell(Contact(opponent, self.addresses.play), Notice("challenge", text, sent.listing), id=sent.id)

    async def whereabouts(self, jid: str) -> _Whereabouts:
        if jid in self.online:
            return "playing" if await self.topology.playing([jid]) else "online"
        member = select(members.c.jid).where(members.c.jid == jid)
        return "offline" if await self.journal.read(lambda connection: connection.scalar(member)) else "invited"


def sender_of(sent: Challenge) -> str:
    return Text("{name} (a bot)", name=sent.sender) if sent.bot else sent.sender


def _challenge_text(sent: Challenge) -> Text:
    """What a member is told who has been challenged."""
    facts = {"sender": sender_of(sent), "title": sent.terms.title}
    if sent.side:
        text = Text("{sender} challenges you to {title}, and takes {side}.", side=side_name(sent.side), **facts)
    else:
        text = Text("{sender} challenges you to {title}.", **facts)
    return text.with_advice(ACCEPT_OR_DECLINE)
