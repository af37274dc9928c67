"""Commands for the administrators whom the settings name. To anyone else these words are no commands."""

import logging
from collections import Counter
from collections.abc import Callable
from functools import partial

from arbiter.cluster.forwarding import on_every_arbiter
from arbiter.commands.definition import Answer, Command, Parameter
from arbiter.commands.paging import nothing, paged
from arbiter.commands.parameters import ACCOUNT, PAGE, TABLE, TEXT
from arbiter.hall.call import Call
from arbiter.hall.lifecycle import Hall
from arbiter.live.status_text import summary
from arbiter.live.updates import is_among
from arbiter.lobby.sanctions import Kind, banned
from arbiter.table.contact import Contact
from components.runtime.xmpp import room_notes
from tablehall import Notice, Refusal
from tablehall.wire import address

log = logging.getLogger(__name__)


def impose(kind: Kind, call: Call, name: str) -> Notice:
    hall = call.hall
    if hall.sanctions.spares(name):
        raise Refusal("illegal", f"{name} is an administrator or a house bot. Take it out of the settings first.")
    hall.sanctions.impose(kind, name)
    lines = [f'There is a {kind} on {name}. Type "un{kind} {name}" to lift it.']
    if kind == "ban" and (tables := _turn_out(hall)):
        lines.append(f'Their clocks run on at {", ".join(tables)}. Type "abort table TABLE" to call one off.')
    return _done(call, "\n".join(lines))


def _turn_out(hall: Hall) -> list[str]:
    """Takes the banned out of rooms, and their challenges off the board. Returns some tables where they still sit."""
    is_banned = partial(hall.sanctions.holds, "ban")
    for challenge in hall.challenges:
        if is_banned(challenge.sender):
            hall.challenges.remove(challenge)
    for room in hall.post.rooms:
        for jid in [*filter(is_banned, hall.post.audience(room))]:
            hall.post.leave(room, jid)
            hall.post.to_rooms(room_notes.Deny(room=room, jid=jid, text=banned().text))
    return [table.id for table in hall.tables.unfinished if any(is_banned(one.jid) for one in table.players)][:20]


def lift(kind: Kind, call: Call, name: str) -> Notice:
    if (kind, name) not in call.hall.sanctions.in_force and call.hall.settings.is_lobby:
        raise Refusal("not-found", f'There is no {kind} on {name} by that name. Type "sanctions" to list them.')
    call.hall.sanctions.lift(kind, name)
    return _done(call, f"The {kind} on {name} is lifted.")


def list_sanctions(call: Call, page: int | None) -> Notice:
    shown, more = paged(iter(sorted(call.hall.sanctions.in_force)), page, "sanctions")
    lines = [*map(" ".join, shown), *more] or [nothing(page, "sanctions", "Nobody is banned or muted.")]
    return Notice.of("admin", "\n".join(lines))


async def abort_table(call: Call, id: str) -> Notice:
    table = await call.hall.porter.salvage(id)
    with call.hall.tables.changing(table):
        table.call_off(call.now)
    return _done(call, f"Table {id} is called off.")


def announce(call: Call, text: str) -> Notice:
    """To those who are in a room or at a table, once each. The rest of the members may be hundreds of thousands."""
    post = call.hall.post
    rooms = {jid: room for room in post.rooms for jid in post.audience(room)}
    seated = {
        one.contact.jid: one.contact for table in call.hall.tables.unfinished for one in table.players if not one.house
    }
    direct = [contact for contact in seated.values() if not is_among(contact, rooms)]
    notice = Notice.of("announcement", f"Announcement: {text}")
    for contact in (*(Contact(jid, post.desk) for jid in rooms), *direct):
        post.tell(contact, notice, rooms.get(contact.jid))
    return _done(call, f"Announced to {len(rooms)} in rooms, and {len(direct)} more at tables.")


def drain(call: Call, page: int | None) -> Notice:
    call.hall.usher.draining = True
    left = sorted(call.hall.tables.unfinished, key=lambda table: table.terms.correspondence)
    kinds = Counter(
        "that deal on" if one.terms.deals_on else "by correspondence" if one.terms.correspondence else "for one game"
        for one in left
    )
    shown, more = paged(iter(left), page, "drain")
    lines = [
        'Nobody gets a new seat until the arbiter restarts, or you type "undrain".',
        f"Tables left: {', '.join(f'{count} {kind}' for kind, count in kinds.items()) or 'none'}.",
        *(f"{table.id}: {summary(table)}" for table in shown),
        *more,
    ]
    return _done(call, "\n".join(lines))


def undrain(call: Call) -> Notice:
    call.hall.usher.draining = False
    return _done(call, "The hall seats people again.")


def _done(call: Call, text: str) -> Notice:
    call.hall.journal.when_stored(partial(log.info, "The administrator %s did %r.", call.player, call.words))
    return Notice.of("admin", text)


def _account_or_domain(word: str) -> object:
    if "@" in word:
        return ACCOUNT.read(word)
    if not (domain := address.normalise(word)) or domain != address.domain(domain) or "." not in domain:
        raise Refusal("malformed", f'"{word}" is no account or domain. Write eve@example.net, or example.net.')
    return domain


def _everywhere(run: Callable[..., Notice], *first: Kind) -> Callable[..., Answer]:
    return on_every_arbiter(partial(run, *first))


_WHO = (Parameter("WHO", _account_or_domain),)

COMMANDS = (
    Command("ban", "shut out an account or a domain", _everywhere(impose, "ban"), _WHO, "ban eve@example.net"),
    Command("unban", "lift a ban", _everywhere(lift, "ban"), _WHO, "unban eve@example.net"),
    Command(
        "mute", "let an account or a domain play but not talk", _everywhere(impose, "mute"), _WHO, "mute example.net"
    ),
    Command("unmute", "lift a mute", _everywhere(lift, "mute"), _WHO, "unmute example.net"),
    Command("sanctions", "list the bans and mutes", list_sanctions, (PAGE,)),
    Command("abort table", "call a table off, and give its chips back", abort_table, (TABLE,), "abort table k3x9pq7"),
    Command(
        "announce",
        "tell everyone in a room or at a table",
        _everywhere(announce),
        (TEXT,),
        "announce We restart at noon.",
    ),
    Command("drain", "give no new seats, and list the tables that are left", _everywhere(drain), (PAGE,)),
    Command("undrain", "give seats again", _everywhere(undrain)),
)
