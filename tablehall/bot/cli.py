"""The `tablehall bot` command: its flags, and what Ctrl-C does."""

import asyncio
import logging
import os
import signal
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from tablehall._client import Client
from tablehall.bot import parts
from tablehall.bot.agent_worker import log_to_terminal
from tablehall.bot.matchmaker import Matchmaker
from tablehall.bot.runner import Bot
from tablehall.bot.settings import Sources
from tablehall.wire.clocks import SPEEDS

log = logging.getLogger(__name__)


def bot(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help="Such as chess, or several: chess,poker.")] = None,
    agent: Annotated[
        str | None, typer.Argument(metavar="AGENT", help="An installed agent, module:Class or file.py:Class.")
    ] = None,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A TOML file of these settings. Flags override it.")
    ] = None,
    account: Annotated[
        str | None, typer.Option(metavar="JID", help="The bot's account, or a bare domain to be a guest.")
    ] = None,
    hall: Annotated[str | None, typer.Option(metavar="DOMAIN", help="By default, the account's domain.")] = None,
    server: Annotated[str | None, typer.Option(metavar="HOST:PORT", help="Where DNS does not give it.")] = None,
    password_file: Annotated[
        str | None, typer.Option(metavar="FILE", help=f"Without it, ${parts.PASSWORD_VARIABLE} or a prompt gives it.")
    ] = None,
    seek: Annotated[str | None, typer.Option(metavar="WORDS", help='Keep seeking this, such as "chess 5+3".')] = None,
    challenge: Annotated[
        list[str] | None,
        typer.Option(metavar="WORDS", help='Such as "ada@example.org chess 5+3", or "bots chess". Repeat for more.'),
    ] = None,
    join: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Enter this tournament. Repeat for more.")
    ] = None,
    opponent: Annotated[
        list[str] | None, typer.Option(metavar="ADDRESS", help="Accept only this account or domain. Repeat for more.")
    ] = None,
    rated: Annotated[bool | None, typer.Option("--rated/--casual", help="Accept only such games.")] = None,
    speed: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=f"Accept only this, of {', '.join(SPEEDS)}. Repeatable.")
    ] = None,
    max_games: Annotated[int | None, typer.Option(min=1, metavar="N", help="The most games at once. Else 4.")] = None,
    variant: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also play this variant, or all. Repeat for more.")
    ] = None,
    time_limit: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="After this long, play for the agent. Else by the clock.")
    ] = None,
    greeting: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Say this before a game. It may hold {me} and {opponent}.")
    ] = None,
    goodbye: Annotated[str | None, typer.Option(metavar="TEXT", help="Say this after a game.")] = None,
    resign_at: Annotated[
        float | None, typer.Option(metavar="N", help="Resign when this far behind: for an engine, in centipawns.")
    ] = None,
    save: Annotated[str | None, typer.Option(metavar="FOLDER", help="Save each table's games there.")] = None,
) -> None:
    """Play with an agent on any XMPP account. The hall marks the account as a bot, and that cannot be undone.

    Ctrl-C lets the games in play finish. A second Ctrl-C leaves at once, and the next run resumes them.
    """
    sources = Sources(config, {name: value for name, value in locals().items() if name != "config"})
    inherited = os.environ.pop(parts.PASSWORD_VARIABLE, None)  # Taken out first, so that no engine inherits it.
    with sources.checking("game"):
        games = parts.read_games(sources.settings.game)
    with parts.make_agents(sources, games) as (agent_for, plays_variants):
        policy, behaviour = parts.make_policy(sources, plays_variants), parts.make_behaviour(sources)
        client = parts.make_client(sources, inherited)
        with sources.checking("save"):
            archive = parts.make_archive(client, sources, games)
        log_to_terminal()
        matchmaker = Matchmaker(client, policy)
        asyncio.run(_run(client, Bot(client, agent_for, behaviour, matchmaker, archive=archive), matchmaker))


async def _run(client: Client, bot: Bot, matchmaker: Matchmaker) -> None:
    async def play() -> None:
        async with client:
            _on_signal(signal.SIGINT, wind_down)
            await bot.run()

    def wind_down() -> None:
        log.info("Stopping when the games in play have ended. Press Ctrl-C again to leave now.")
        _on_signal(signal.SIGINT, playing.cancel)
        matchmaker.wind_down()

    playing = asyncio.create_task(play())
    for number in (signal.SIGINT, signal.SIGTERM):
        _on_signal(number, playing.cancel)
    await asyncio.wait([playing])
    if not playing.cancelled():
        playing.result()


def _on_signal(number: signal.Signals, handler: Callable[[], object]) -> None:
    """Has the running event loop call `handler` at each such signal, in place of any earlier handler."""
    loop = asyncio.get_running_loop()
    try:
        loop.add_signal_handler(number, handler)
    except NotImplementedError:  # Windows.
        signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(handler))
