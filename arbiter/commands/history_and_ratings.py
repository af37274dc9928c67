"""Commands about games that are over: histories, ratings, leaderboards and records."""

from datetime import UTC, datetime
from functools import partial

from arbiter.commands.definition import Command, Parameter
from arbiter.commands.paging import FETCH, cut, nothing, offset
from arbiter.commands.parameters import ACCOUNT, PAGE, TABLE, optional
from arbiter.commands.seat_lookup import table_for
from arbiter.hall.call import Call
from components.runtime.db import records, results
from tablehall import Json, Notice, Refusal, game_names, load_game
from tablehall.wire.clocks import SPEEDS

_SCORES = {None: "aborted", 0: "lost", 0.5: "drew", 1: "won"}


async def history(call: Call, jid: str | None, page: int | None) -> Notice:
    jid = jid or call.player
    query = partial(results.history, jid=jid, private=jid == call.player, offset=offset(page), limit=FETCH)
    shown, more = cut(await call.hall.journal.read(query), page, f"history {jid}")
    none = nothing(page, f"history {jid}", f"{jid} has no finished games.")
    text = "\n".join([*map(_history_line, shown), *more]) or none
    return Notice.of("history", text, jid=jid, games=shown, more=bool(more))


def _history_line(game: Json) -> str:
    result = _SCORES.get(game["score"], f"scored {game['score']}") if game["number"] else f"{game['score']:+,.0f} chips"
    against = f" v {game['opponent']}" if game["opponent"] else ""
    rated = f", {game['rating']} ({game['change']:+})" if game["pool"] else ""
    day = datetime.fromtimestamp(game["ended_at"], UTC).date()
    return f"{day} {game['table']}: {game['title']}{against}, {result}{rated}"


async def rating(call: Call, jid: str | None) -> Notice:
    await call.hall.profiles.load([jid := jid or call.player])
    profile = call.hall.profiles[jid]
    held = sorted(profile.ratings.items())
    lines = [f"{pool}: {one.glicko}, after {one.games} game{'s' * (one.games > 1)}" for pool, one in held]
    advice = 'A "?" marks a provisional rating.' if held else 'No rating yet. A game counts when it says "rated".'
    data = [
        {"pool": pool, "rating": round(one.glicko.rating), "provisional": one.glicko.provisional, "games": one.games}
        for pool, one in held
    ]
    text = "\n".join([jid + " (bot)" * profile.bot, *lines, advice])
    return Notice.of("rating", text, jid=jid, bot=profile.bot, ratings=data)


async def top(call: Call, game: str | None, speed: str | None, bots: str | None, page: int | None) -> Notice:
    game = game or next((name for name in game_names() if load_game(name).sides), game_names()[0])
    pool = f"{game} {speed or 'blitz'}"
    board, first = f"{pool}{' bots' * bool(bots)}", offset(page) + 1
    query = partial(results.leaders, pool=pool, bots=bool(bots), offset=offset(page), limit=FETCH)
    shown, more = cut(await call.hall.journal.read(query), page, f"top {board}")
    lines = [f"{n}. {one['jid']} {one['rating']}{'?' * one['provisional']}" for n, one in enumerate(shown, first)]
    advice = f'Nobody is ranked here. The speeds are {", ".join(SPEEDS)}, as in "top {game} rapid".'
    text = "\n".join([f"The best at {board}:", *(lines or [nothing(page, f"top {board}", advice)]), *more])
    return Notice.of("top", text, pool=pool, bots=bool(bots), players=shown, more=bool(more))


async def export(call: Call, id: str | None, page: int | None) -> Notice:
    """The one way to a record with the caller's own unshown cards, since XMPP tells us who is asking."""
    table = await call.hall.porter.load(id) if id else table_for(call)
    site = call.hall.settings.domain
    query = partial(records.finished_games, table=table.id, site=site, after=offset(page), limit=FETCH)
    shown, more = cut(await call.hall.journal.read(query), page, f"export {table.id}")
    if not shown:
        raise Refusal(
            "not-found", f"Table {table.id} has no{' more' * bool(page)} finished games. Ask when one is over."
        )
    seats = [one.players.index(call.player) if call.player in one.players else None for one in shown]
    text = "".join(map(table.game.export, shown, seats))
    return Notice.of("export", "\n".join([text.rstrip(), *more]), table=table.id, record=text, more=bool(more))


def declare_bot(call: Call) -> Notice:
    profile = call.hall.profiles[call.player]
    if not profile.bot:
        profile.bot = True
        call.hall.profiles.save(profile)
    return Notice.of("declared", "This account is marked as a bot for good, and is ranked among bots.")


def _speed(word: str) -> str:
    if word.lower() not in SPEEDS:
        raise Refusal("malformed", f'"{word}" is not a speed. Choose from: {", ".join(SPEEDS)}.')
    return word.lower()


_GAME = Parameter(
    "GAME", lambda word: load_game(word.lower()).name, optional=True, shape=f"(?!({'|'.join(SPEEDS)}|bots)$)[a-z].*"
)
_SPEED = Parameter("SPEED", _speed, optional=True, shape="(?!bots$)[a-z].*")
_BOTS = Parameter("bots", str, optional=True, shape="bots")

COMMANDS = (
    Command("history", "list your finished games, or someone's", history, (optional(ACCOUNT, r"(?!\d+$).+"), PAGE)),
    Command("rating", "show your ratings, or someone's", rating, (optional(ACCOUNT),), aliases=("ratings",)),
    Command("top", "show a leaderboard", top, (_GAME, _SPEED, _BOTS, PAGE), "top chess blitz"),
    Command(
        "export", "get a table's games as text, with your own cards", export, (optional(TABLE, r"(?!\d+$).+"), PAGE)
    ),
    Command("declare bot", "mark this account as a bot, for good", declare_bot, in_lobby=True),
)
