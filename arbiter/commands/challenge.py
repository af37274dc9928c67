"""Challenges and their answers. A challenge to someone who has never been here is an invitation."""

from sqlalchemy import select

from arbiter.commands.definition import Command
from arbiter.commands.parameters import ACCOUNT, GAME_FOR_TWO, WHICH
from arbiter.commands.seat_lookup import at_seat, recall_last_table
from arbiter.hall.call import Call
from arbiter.hall.lifecycle import Hall
from arbiter.lobby.challenges import Challenge
from arbiter.table.contact import Contact
from arbiter.table.ids import random_id
from arbiter.table.match import Match
from arbiter.table.terms import DAY, Terms
from components.runtime.allowances import Allowance
from components.runtime.db.schema import members
from components.runtime.rate_limits import Rate
from tablehall import Notice, Refusal, Text
from tablehall.wire import address

CHALLENGES = Allowance.of("challenges", Text("challenges and seeks"), account=20, domain=1000, seconds=60)
INVITATIONS_FROM = Rate("invitations-from-you", 10, DAY, Text("invitations from you"))
INVITATIONS_TO = Rate("invitations-to-that-address", 2, 7 * DAY, Text("invitations to that address"))
INVITATIONS_BETWEEN = Rate(
    "invitations-from-you-to-that-address", 1, 7 * DAY, Text("invitations from you to that address")
)
INVITATIONS_FROM_DOMAIN = Rate("invitations-from-your-server", 200, DAY, Text("invitations from your server"))
INVITATIONS_TO_DOMAIN = Rate("invitations-to-that-server", 100, DAY, Text("invitations to that server"))
MOST_OPEN = 20
OPEN_SECONDS, OFFLINE_SECONDS, CORRESPONDENCE_SECONDS = 10 * 60, DAY, 7 * DAY
_WHEREABOUTS = {
    "online": "They are online.",
    "playing": "They are online but already playing.",
    "offline": "They are offline.",
    "invited": "They are not a member, so they have been sent an invitation.",
}


async def challenge(call: Call, opponent: str, terms: Terms) -> Notice | None:
    call.hall.roster.require_lobby()
    if opponent == call.player:
        raise Refusal("illegal", f'You cannot challenge yourself. Type "play {terms.game}" to play the house.')
    call.hall.limits.charge(CHALLENGES, call.player)
    await call.hall.profiles.load([opponent])
    presence = await _presence(call.hall, opponent)
    async with call.hall.bank.holding(call.player, needed=terms.price > 0):
        return _challenge(call, opponent, call.hall.usher.fit_for(terms, call.player, opponent), presence)


def _challenge(call: Call, opponent: str, terms: Terms, presence: str) -> Notice | None:
    hall, usher = call.hall, call.hall.usher
    if hall.profiles[opponent].preferences.stopped or not usher.may_meet(call.player, opponent):
        raise Refusal("forbidden", f'{opponent} takes no challenge from you. Type "seek {terms.game}" to find someone.')
    if bot := next((bot for bot in usher.house() if bot.player == opponent), None):
        usher.open(terms, (call.contact, terms.side), (bot, None))
        return None
    if hall.settings.is_house(opponent):
        raise Refusal("not-found", f'{opponent} is a house bot, and is away. Type "seek {terms.game}" to find someone.')
    usher.check(call.player, terms)
    if presence == "invited":
        _allow_invitation(call, opponent)
    sent = post(call, opponent, terms, presence)
    hall.post.tell(
        Contact(opponent, hall.post.desk), Notice("challenge", _wording(hall, sent), sent.listing), id=sent.id
    )
    text = f'You have challenged {opponent} to {terms.title}. {_WHEREABOUTS[presence]} Type "cancel" to withdraw.'
    return Notice.of("challenged", text, id=sent.id, presence=presence)


def post(call: Call, opponent: str | None, terms: Terms, presence: str = "online") -> Challenge:
    """Posts a challenge, in place of the sender's earlier one to that opponent, or earlier seek of that game."""
    hall = call.hall
    hall.usher.check(call.player, terms)
    for earlier in hall.challenges.sent_by(call.player):
        if earlier.opponent == opponent and (opponent or earlier.terms.key == terms.key):
            hall.challenges.remove(earlier)
    advice = f'You have {MOST_OPEN} open challenges and seeks, which is the most. Type "cancel" to withdraw them.'
    if hall.limits.is_reached(len(hall.challenges.sent_by(call.player)), MOST_OPEN):
        raise Refusal("limited", advice)
    lasts = OFFLINE_SECONDS if presence in ("offline", "invited") else OPEN_SECONDS
    expires, profile = (
        call.now + (CORRESPONDENCE_SECONDS if terms.correspondence else lasts),
        hall.profiles[call.player],
    )
    rating = profile.rating(terms.pool).glicko.rating
    sent = Challenge(
        random_id(), call.contact, opponent, terms, call.now, expires, rating, profile.bot, presence == "invited"
    )
    hall.challenges.add(sent)
    return sent


def bounced(hall: Hall, id: str, recipient: str) -> None:
    """Tells a challenger that their challenge has come back, as some servers do with messages from strangers."""
    if (
        (sent := hall.challenges.get(id))
        and sent.opponent
        and recipient in (sent.opponent, address.domain(sent.opponent))
    ):
        advice = f'Check the address, or ask them to write "accept" to {hall.post.desk}.'
        text = f"Your challenge could not be delivered to {sent.opponent}. {advice}"
        hall.post.tell(sent.contact, Notice.of("undelivered", text, id=sent.id))


async def accept(call: Call, which: str | None) -> None:
    if sent := await _answer(call, which, True):
        if not call.hall.usher.may_meet(call.player, sent.sender):
            raise Refusal("forbidden", 'That one is not open to you. Type "seeks" to see the others.')
        if sent.terms.rated and not (sent.opponent or sent.bot) and call.hall.profiles[call.player].bot:
            raise Refusal("forbidden", 'A rated seek from a person is for people. Type "seeks" to see the others.')
        async with call.hall.bank.holding(call.player, sent.sender, needed=sent.terms.price > 0):
            if call.hall.challenges.get(sent.id) is None:
                raise Refusal("not-found", 'That has just been withdrawn. Type "seeks" to see what is open.')
            call.hall.usher.take(sent, call.contact)


async def decline(call: Call, which: str | None) -> Notice | None:
    if (sent := await _answer(call, which, False)) is None:
        return None
    call.hall.challenges.remove(sent)
    call.hall.post.tell(sent.contact, Notice.of("declined", f"{call.player} has declined your challenge.", id=sent.id))
    return Notice.of("declined", f"You have declined {sent.sender}'s challenge.", id=sent.id)


def cancel(call: Call, which: str | None) -> Notice:
    hall = call.hall
    if not (own := [one for one in hall.challenges.sent_by(call.player) if which in (None, one.id, one.opponent)]):
        raise Refusal("not-found", 'You have no such challenge or seek. Type "seeks" to see what is open.')
    for sent in own:
        hall.challenges.remove(sent)
        if sent.opponent and not sent.invitation:
            notice = Notice.of("cancelled", f"{call.player} has withdrawn their challenge.", id=sent.id)
            hall.post.tell(Contact(sent.opponent, hall.post.desk), notice)
    return Notice.of("cancelled", f"You have withdrawn your {' and your '.join(map(str, own))}.")


async def _presence(hall: Hall, jid: str) -> str:
    if jid in hall.people:
        return "playing" if await hall.porter.playing([jid]) else "online"
    member = select(members.c.jid).where(members.c.jid == jid)
    return "offline" if await hall.journal.read(lambda connection: connection.scalar(member)) else "invited"


def _allow_invitation(call: Call, opponent: str) -> None:
    settings = call.hall.settings
    if settings.is_guest(call.player):
        raise Refusal(
            "forbidden", f"{opponent} is not a member, and guests cannot invite. Sign in to an account first."
        )
    if address.domain(opponent) in settings.component_jids:
        raise Refusal("illegal", 'That address is part of the hall. Type "who" to see who is here.')
    call.hall.limits.spend_all(
        (INVITATIONS_BETWEEN, f"{call.player} {opponent}"),
        (INVITATIONS_FROM, call.player),
        (INVITATIONS_TO, opponent),
        (INVITATIONS_FROM_DOMAIN, address.domain(call.player)),
        (INVITATIONS_TO_DOMAIN, address.domain(opponent)),
    )


def _wording(hall: Hall, sent: Challenge) -> str:
    sender, title = sent.sender + " (a bot)" * sent.bot, sent.terms.title
    if sent.invitation:
        how = 'Reply "accept" to play right here, or "stop" to get no more invitations.'
        return f"{sender} invites you to play {title} at {hall.settings.domain}. {how}"
    side = f", and takes {side}" if (side := sent.listing["side"]) else ""
    return f'{sender} challenges you to {title}{side}. Type "accept" or "decline".'


async def _answer(call: Call, which: str | None, accepted: bool) -> Challenge | None:
    """The challenge or seek that an `accept` or a `decline` is for; None if it was for an offer, now answered."""
    hall, verb = call.hall, "accept" if accepted else "decline"
    offered = any(table.offer_to(table.seat_of(call.player)) for table in hall.tables.of(call.player))
    if not (offered or hall.challenges.sent_to(call.player) or hall.challenges.get(which or "")):
        await recall_last_table(call)  # A rematch may have been offered there long ago.
    addressed = hall.tables.get(call.table) if call.table else None
    waiting: dict[str, Challenge | Match] = {
        table.id: table
        for table in hall.tables.of(call.player)
        if isinstance(table, Match) and table.offer_to(table.seat_of(call.player))
    }
    if isinstance(addressed, Match) and (addressed.id in waiting or call.seq is not None):
        waiting = {addressed.id: addressed}
    else:
        hall.roster.require_lobby()
        challenges = {one.id: one for one in hall.challenges.sent_to(call.player)}
        waiting = waiting | challenges if call.table is None or call.iq is None else {}
    if which:
        waiting = {id: one for id, one in waiting.items() if which == id or which in _senders(one)}
        if accepted and (seek := hall.challenges.get(which)) and not seek.opponent and seek.sender != call.player:
            return seek
    if len(waiting) > 1:
        choices = " or ".join(f'"{verb} {id}" ({_name(one)})' for id, one in waiting.items())
        raise Refusal("ambiguous", f"More than one is waiting for your answer. Type {choices}.")
    if (asked := next(iter(waiting.values()), None)) is None:
        raise Refusal("not-found", f'There is nothing to {verb}. Type "seeks" to see what is open.')
    if isinstance(asked, Challenge):
        return asked
    if hall.tables.require(asked).status == "finished" and accepted:
        hall.usher.check(call.player, asked.terms)
    if accepted and asked.offer_to(asked.seat_of(call.player)):
        hall.usher.check_rematch(call.player, asked)
    at_seat(call, asked, lambda seat, _: asked.answer(seat, accepted, call.now))
    if accepted:
        hall.usher.seated(asked)
    return None


def _senders(asked: Challenge | Match) -> list[str | None]:
    return [asked.sender] if isinstance(asked, Challenge) else asked.seated


def _name(asked: Challenge | Match) -> str:
    if isinstance(asked, Challenge):
        return f"{asked.terms.title} with {asked.sender}"
    offer = asked.standing.offer
    return f"a {offer.kind} with {asked.player(offer.seat).jid}" if offer else asked.terms.title


COMMANDS = (
    Command(
        "challenge",
        "ask anyone on the network for a game",
        challenge,
        (ACCOUNT, GAME_FOR_TWO),
        "challenge ana@example.net chess",
    ),
    Command("accept", "take a challenge, a seek or an offer, by its sender or id", accept, (WHICH,)),
    Command("decline", "refuse a challenge or an offer", decline, (WHICH,)),
    Command("cancel", "withdraw your challenges and seeks, or one of them", cancel, (WHICH,), in_lobby=True),
)
