"""How much one account's flood of heavy requests slows the moves of everyone else, with the limits on.

Run it from the project's root: python -m benchmarks.flood
"""

import asyncio
import itertools
import statistics
import time
from collections.abc import Callable
from random import Random
from typing import Annotated

import typer

from benchmarks.rig.bystanders import GAMES, Bystanders
from benchmarks.rig.chess_games import long_game
from benchmarks.rig.crowd import PLAY_JID, Board, Person, many
from benchmarks.rig.domains import DOMAIN
from benchmarks.rig.hall import SERVICES, LocalHall, running
from benchmarks.rig.old_games import OLD_TABLES, VETERAN, store_old_games
from benchmarks.rig.report import Target, judge
from tablehall.wire.protocol import MUC, NS, PING

TIMES_THE_QUIET = 2
PLIES = 1900
STANZAS_A_SECOND = 300  # More than the XMPP server lets through.
DOWNLOADS = 100
CROWDED_ROOM, WATCHERS = f"0000001@rooms.{DOMAIN}", 40
CORRESPONDENCE_GAMES = 20


def iq(payload: str, to: str = PLAY_JID, type: str = "set") -> str:
    return f"<iq type='{type}' id='flood' to='{to}'>{payload}</iq>"


def act(words: str) -> str:
    return iq(f"<act xmlns='{NS}'>{words}</act>")


STANZAS: dict[str, Callable[[str], str]] = {
    "export": lambda table: act(f"export {table}"),
    "board": lambda table: act(f"board {table}"),
    "state": lambda table: iq(f"<state xmlns='{NS}' details='true'/>", f"{table}@arbiter.{DOMAIN}", "get"),
    "join": lambda table: f"<presence to='{table}@rooms.{DOMAIN}/flood'><x xmlns='{MUC}'/></presence>",
    "history": lambda _: act(f"history {VETERAN} 9999"),
    "my-data": lambda _: act("my data"),
    "help": lambda _: act("help"),
    "nonsense": lambda _: act("resignation" * 90),
    "ping": lambda _: iq(f"<ping xmlns='{PING}'/>", type="get"),
    "rejoin": lambda _: (
        f"<presence to='{CROWDED_ROOM}/rejoin' type='unavailable'/>"
        f"<presence to='{CROWDED_ROOM}/rejoin'><x xmlns='{MUC}'/></presence>"
    ),
    "talk": lambda _: f"<message to='{CROWDED_ROOM}' type='groupchat'><body>{chr(39) * 990}</body></message>",
    "logout": lambda _: f"<presence to='login.{DOMAIN}' type='unavailable'/>{act('chips')}",
}
"""For each flood over XMPP, a stanza of it, given an old table."""
PATHS: dict[str, Callable[[str], str]] = {
    "download": lambda _: f"/players/{VETERAN}.pgn",
    "replay": lambda table: f"/archive/games/{table}/1",
}
"""For each flood over HTTP, a path of it, given an old table."""


async def prepare(hall: LocalHall, name: str) -> Person:
    """Logs in the account of a flood, and gives it the company or the games that make that flood dear."""
    person = await hall.person(name)
    if name in ("rejoin", "talk"):
        for watcher in await many(WATCHERS, hall.person):
            await watcher.watch(CROWDED_ROOM, watcher.account.partition("@")[0])
        await person.watch(CROWDED_ROOM, name)
    for number in range(CORRESPONDENCE_GAMES if name == "logout" else 0):
        await Board(await hall.person(f"pen-friend{number}"), person).start("chess 3 days")
    return person


async def flood_xmpp(person: Person, name: str, old_table: Callable[[], str]) -> None:
    """Sends stanzas until it is cancelled, and waits for no answer."""
    stream, began = person.stream, time.monotonic()
    try:
        for count in itertools.count():
            await asyncio.sleep(began + count / STANZAS_A_SECOND - time.monotonic())
            stream.send(STANZAS[name](old_table()))
    finally:
        stream.close()


async def flood_http(hall: LocalHall, name: str, old_table: Callable[[], str]) -> None:
    """Keeps `DOWNLOADS` requests open until it is cancelled."""

    async def fetch() -> None:
        while True:
            await hall.get(PATHS[name](old_table()))

    async with asyncio.TaskGroup() as group:
        for _ in range(DOWNLOADS):
            group.create_task(fetch())


async def run(names: list[str], seconds: float) -> list[Target]:
    moves, players, targets = long_game(PLIES), Bystanders(), []
    async with running(limits=True) as hall:
        await store_old_games(hall.database, moves)
        await hall.start(*SERVICES)
        await hall.settle()
        boards = await hall.boards(GAMES)
        async with asyncio.TaskGroup() as group:
            games = [group.create_task(players.play(board, moves, Random(n))) for n, board in enumerate(boards)]
            after = await players.watch_quiet(hall)
            for place, name in enumerate(names):
                # Each flood starts at tables of its own, since those that another has loaded stay in memory.
                numbers = itertools.count(place * OLD_TABLES // len(names))
                tables = (f"{number % OLD_TABLES + 1:07d}" for number in numbers)
                if name in STANZAS:
                    flood = group.create_task(flood_xmpp(await prepare(hall, name), name, tables.__next__))
                else:
                    flood = group.create_task(flood_http(hall, name, tables.__next__))
                flooded = await players.watch(name, hall, seconds)
                await hall.get("/healthz")
                flood.cancel()
                before, after = after, await players.watch_quiet(hall)
                ratio = statistics.median(flooded) / statistics.median(before + after)
                targets.append(Target(f"{name}, times the quiet median", ratio, TIMES_THE_QUIET))
            for game in games:
                game.cancel()
    return targets


def main(
    flood: Annotated[list[str] | None, typer.Option(help=f"Only this one: {', '.join(STANZAS | PATHS)}.")] = None,
    seconds: Annotated[float, typer.Option(min=1, max=20, help="How long each flood lasts.")] = 4,
) -> None:
    if unknown := {*(flood or ())} - {*STANZAS, *PATHS}:
        raise typer.BadParameter(f"There is no flood {min(unknown)!r}. --help lists them.")
    judge(run(flood or [*STANZAS, *PATHS], seconds))


if __name__ == "__main__":
    typer.run(main)
