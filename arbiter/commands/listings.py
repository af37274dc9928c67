"""Commands that look around the hall and change nothing."""

from arbiter.commands.definition import Command
from arbiter.commands.paging import FETCH, cut, nothing, offset, paged
from arbiter.commands.parameters import PAGE, TABLE
from arbiter.hall.call import Call
from arbiter.live.status_text import summary
from arbiter.table import Table
from tablehall import Json, Notice


async def who(call: Call, page: int | None) -> Notice:
    hall = call.hall
    shown, more = paged(hall.people, page, "who")
    playing = await hall.porter.playing(shown)
    await hall.profiles.load(shown)
    bots = {jid for jid in shown if hall.profiles[jid].bot or hall.settings.is_house(jid)}
    people = [{"jid": jid, "bot": jid in bots, "playing": jid in playing} for jid in shown]
    lines = [str(one["jid"]) + "".join(f" ({mark})" for mark in ("bot", "playing") if one[mark]) for one in people]
    text = "\n".join([f"{len(hall.people)} online:", *(lines or [nothing(page, "who", "")]), *more])
    return Notice.of(
        "who", text, people=people, total=len(hall.people), more=bool(more), house=bool(hall.usher.house())
    )


async def tables(call: Call, page: int | None) -> Notice:
    shown, more = cut(await call.hall.porter.listed(offset(page), FETCH), page, "tables")
    none = nothing(page, "tables", 'No table is open. Type "help" to start a game.')
    advice = 'Type "watch TABLE" or "sit TABLE".' if shown else none
    text = "\n".join([*(_line(call, table) for table in shown), *more, advice])
    return Notice.of("tables", text, tables=[_listing(call, table) for table in shown], more=bool(more))


async def games(call: Call) -> Notice:
    await call.hall.porter.survey([call.player], with_games=True)
    mine = call.hall.tables.open_of(call.player)
    text = "\n".join(_line(call, table) for table in mine) or 'You are not at a table. Type "help" to find a game.'
    if len(mine) > 1:
        text += f'\nType "board {mine[0].id}" to choose where your moves go, or start a move with its table.'
    return Notice.of("games", text, tables=[_listing(call, table) for table in mine])


async def watch(call: Call, id: str) -> Notice:
    table, post = await call.hall.porter.load(id), call.hall.post
    post.invite(call.contact, room := post.room_jid(id, table.owner))
    return Notice("watch", f"To watch {summary(table)}, join xmpp:{room}?join", _listing(call, table))


def _line(call: Call, table: Table) -> str:
    free = table.seats.count(None) if table.has_room else 0
    seats = f", {free} free seat{'s' * (free > 1)}" if free else ""
    turn = ", your turn" if table.live and table.seat_of(call.player) in table.live.turns else ""
    chosen = " (chosen)" if call.hall.tables.chosen(call.player) == table.id else ""
    return f"{table.id}{chosen}: {summary(table)}{seats}{turn}"


def _listing(call: Call, table: Table) -> Json:
    return {
        "table": table.id,
        "jid": call.hall.post.table_jid(table.id, table.owner),
        "room": call.hall.post.room_jid(table.id, table.owner),
        "game": table.terms.game,
        "title": table.terms.title,
        "time_control": table.terms.time_control,
        "status": table.status,
        "players": table.seated,
        "free": table.has_room,
    }


COMMANDS = (
    Command("who", "list who is online", who, (PAGE,)),
    Command("tables", "list the open tables", tables, (PAGE,)),
    Command("games", "list the tables that you sit at", games),
    Command("watch", "look on at a table", watch, (TABLE,), "watch k3x9pq7"),
)
