"""What it means for their tables when people log out and in. Presence is a hint: it never ends a game by itself."""

from contextlib import suppress

from arbiter.hall.lifecycle import Hall
from arbiter.table import Table
from arbiter.table.match import Match
from components.runtime.xmpp import login_notes
from tablehall import Notice, Refusal
from tablehall.wire import address


def arrive(hall: Hall, jid: str) -> bool:
    """Returns whether the device was not known to be online."""
    if not hall.people.log_in(jid):
        return False
    player = address.bare(jid)
    for table in filter(hall.tables.owns, hall.tables.open_of(player)):
        if (seat := table.seat_of(player)) is not None and table.player(seat).gone_since is not None:
            with suppress(Refusal):
                _return(hall, table, seat)
    return True


def see(hall: Hall, jid: str) -> None:
    """A command or a room join logs a device in, because ordinary clients cannot send direct presence."""
    if arrive(hall, jid):
        hall.post.to_login(login_notes.Seen(jid=jid))


def depart(hall: Hall, jid: str) -> None:
    hall.people.log_out(jid)
    player = address.bare(jid)
    if not hall.loaded:
        return
    if player not in hall.people:
        hall.challenges.drop_live_seeks(player)
    for table in filter(hall.tables.owns, hall.tables.open_of(player)):
        if (seat := table.seat_of(player)) is not None:
            with suppress(Refusal):
                _leave(hall, table, seat, jid)


def _leave(hall: Hall, table: Table, seat: int, jid: str) -> None:
    player = table.player(seat)
    gone = player.jid not in hall.people and player.gone_since is None
    with hall.tables.changing(table):
        if player.contact.jid == jid:
            table.reach(seat, player.contact.offline(player.bot))
        if gone:
            table.mark_gone(seat, hall.time.now())
    if gone and isinstance(table, Match) and (wait := table.claim_seconds):
        advice = f'If they stay away for {wait} s on their turn, you can type "claim".'
        _tell_others(hall, table, seat, Notice.of("gone", f"{table.names[seat]} has left. {advice}", seconds=wait))


def _return(hall: Hall, table: Table, seat: int) -> None:
    with hall.tables.changing(table):
        table.mark_gone(seat, None)
    hall.post.speak(hall.tables.update(table).for_contact(table.player(seat).contact))
    if isinstance(table, Match) and table.claim_seconds:
        _tell_others(hall, table, seat, Notice.of("returned", f"{table.names[seat]} is back."))


def _tell_others(hall: Hall, table: Table, seat: int, notice: Notice) -> None:
    notice.data.update(table=table.id, seat=seat)
    for player in table.players:
        if player is not table.player(seat):
            hall.post.tell(player.contact, notice, table.id)
