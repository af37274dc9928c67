"""Commands at a table, other than a game's own actions."""

from functools import partial
from typing import cast, get_args

from arbiter.commands.challenge import challenge
from arbiter.commands.definition import Command, Parameter
from arbiter.commands.parameters import TABLE, TEXT, optional
from arbiter.commands.seat_lookup import act, at_seat, meant_table, recall_last_table, table_for, table_of_kind
from arbiter.commands.talk import talk
from arbiter.hall.call import Call
from arbiter.outbound import peer_notes
from arbiter.players.profiles import Look
from arbiter.table.match import Match
from arbiter.table.state import OfferKind
from components.runtime.allowances import Allowance
from tablehall import Notice, Refusal, Text

TAKEBACKS = Allowance.of("takebacks", Text("takebacks"), account=20, domain=400, seconds=120)  # Each replays its game.


async def board(call: Call, id: str | None) -> None:
    tables = call.hall.tables
    table = await call.hall.porter.load(id) if id else table_for(call)
    if (seat := table.seat_of(call.player)) is not None:
        if id:
            tables.choose(call.player, id)
            if not (call.hall.settings.is_lobby or call.hops):
                call.hall.post.to(call.hall.settings.lobby_jid, peer_notes.Chose(player=call.player, table=id))
        with tables.changing(table):
            table.reach(seat, call.contact)
    call.hall.post.speak(tables.update(table).for_contact(call.contact))


def style(call: Call, look: Look | None) -> Notice | None:
    hall, profile = call.hall, call.hall.profiles[call.player]
    if look is None:
        choices = '"style pieces", "style letters", "style picture", or "style words" for a screen reader'
        return Notice.of(
            "style", f"Your style is {profile.preferences.look}. Type {choices}.", style=profile.preferences.look
        )
    profile.preferences.look = look
    hall.profiles.save(profile)
    notice = Notice.of("style", f"Your style is {look} from now on.", style=look)
    # The table goes last, because its status is what a chat list should preview.
    if told := not (call.iq or call.hops):
        hall.post.tell(call.contact, notice, call.room)
    for table in [table for table in hall.tables.open_of(call.player) if call.table in (None, table.id)][-1:]:
        if hall.tables.owns(table):
            hall.post.speak(hall.tables.update(table).for_contact(call.contact))
        else:
            contact = call.contact
            shown = peer_notes.Restyled(jid=contact.jid, via=contact.via, chat=contact.chat, table=table.id)
            hall.post.to(table.owner, shown)
    return None if told else notice


def _read_look(word: str) -> Look:
    if (look := {"pictures": "picture"}.get(word.lower(), word.lower())) not in get_args(Look):
        raise Refusal("malformed", f'"{word}" is no style. Choose from: {", ".join(get_args(Look))}.')
    return cast("Look", look)


def resign(call: Call) -> None:
    table = _match(call)
    at_seat(call, table, lambda seat, _: table.resign(seat, call.now))


def abort(call: Call) -> None:
    table = _match(call)
    at_seat(call, table, lambda seat, _: table.abort(seat, call.now))


def claim(call: Call) -> None:
    """A claim under the game's own rules comes first, when it is the claimant's turn."""
    table = _match(call)
    seat = table.seat_of(call.player)
    if seat is not None and table.live and seat in table.live.turns and table.game.recognises(call.words):
        return act(call, table)
    return at_seat(call, table, lambda seat, _: table.claim(seat, call.now))


def offer(kind: OfferKind, call: Call) -> None:
    table = _match(call)
    at_seat(call, table, lambda seat, _: table.offer(seat, kind, call.now))


def takeback(call: Call) -> None:
    _match(call)  # So that only the table's owner counts it.
    call.hall.limits.charge(TAKEBACKS, call.player)
    offer("takeback", call)


async def rematch(call: Call) -> Notice | None:
    await recall_last_table(call)
    last = call.hall.tables.last_of(call.player)
    table = meant_table(call, lambda table: last in (None, table))
    if table.terms.deals_on:  # Only its game still names someone who has lost their seat.
        table = await call.hall.porter.load(table.id, with_game=True)
    opponents = [jid for jid in table.addresses if jid and jid != call.player]
    if table.terms.duel and table.terms.deals_on and table.status == "finished" and call.player in table.addresses:
        return await challenge(call, opponents[0], table.terms)
    if not isinstance(table, Match):
        raise Refusal("illegal", f'This table has no rematch. Type "seek {table.terms.game}" to find another.')
    call.hall.usher.check_rematch(call.player, table)
    at_seat(call, table, lambda seat, _: table.offer(seat, "rematch", call.now))
    call.hall.usher.seated(table)
    return None


def _match(call: Call) -> Match:
    return table_of_kind(call, Match, 'Type "stand" to leave it.')


def stand(call: Call) -> None:
    table = table_for(call)
    at_seat(call, table, lambda seat, _: table.stand(seat, call.now))


def say(call: Call, text: str) -> None:
    if call.room:
        return talk(call, call.room, text)
    table, post = table_for(call), call.hall.post
    if table.seat_of(call.player) is None and call.contact.jid not in post.audience(table.id):
        raise Refusal("forbidden", f"To talk at this table, join xmpp:{post.room_jid(table.id)}?join")
    return talk(call, table.id, text)


_LOOK = Parameter("STYLE", _read_look, optional=True)

COMMANDS = (
    Command("board", "show the table here, and send its updates here", board, (optional(TABLE),)),
    Command(
        "style", "see tables as pieces, letters, a picture or words", style, (_LOOK,), "style letters", in_lobby=True
    ),
    Command("draw", "offer a draw, or agree to one", partial(offer, "draw")),
    Command("takeback", "ask to take back your last move, in a casual game", takeback),
    Command("claim", "claim a draw by the rules, or the game if your opponent has left", claim),
    Command("abort", "call a game off before everyone has moved", abort),
    Command("rematch", "offer another game, with sides changed", rematch),
    Command("resign", "give up the game", resign),
    Command("stand", "leave the table", stand),
    Command("say", "talk to the table", say, (TEXT,), "say good game"),
)
