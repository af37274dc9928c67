"""The `tablehall bot` command."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from tablehall._agent import Agent
from tablehall._client import Client
from tablehall._failure import UsageError
from tablehall._game import Game
from tablehall._plugins import load_agent, load_game
from tablehall._refusal import Refusal
from tablehall.bot.match_policy import MatchPolicy
from tablehall.bot.matchmaker import Matchmaker
from tablehall.bot.runner import Bot
from tablehall.bot.table_behaviour import TableBehaviour
from tablehall.wire import address
from tablehall.wire.clocks import SPEEDS

log = logging.getLogger(__name__)

PASSWORD_VARIABLE = "TABLEHALL_PASSWORD"


def bot(
    game: Annotated[str, typer.Argument(metavar="GAME", help="Such as chess, or several: chess,poker.")],
    agent: Annotated[str, typer.Argument(metavar="AGENT", help="An installed agent, module:Class or file.py:Class.")],
    account: Annotated[str, typer.Option(metavar="JID", help="The bot's account, or a bare domain to be a guest.")],
    hall: Annotated[str | None, typer.Option(metavar="DOMAIN", help="By default, the account's domain.")] = None,
    server: Annotated[str | None, typer.Option(metavar="HOST:PORT", help="Where DNS does not give it.")] = None,
    password_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help=f"Without it, ${PASSWORD_VARIABLE} or a prompt gives it.")
    ] = None,
    seek: Annotated[str | None, typer.Option(metavar="WORDS", help='Keep seeking this, such as "chess 5+3".')] = None,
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
    max_games: Annotated[int, typer.Option(min=1, metavar="N", help="The most games at once.")] = 4,
    variant: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also play this variant, or all. Repeat for more.")
    ] = None,
) -> None:
    """Play with an agent on any XMPP account. The hall marks the account as a bot, and that cannot be undone.

    Ctrl-C lets the games in play finish. A second Ctrl-C leaves at once, and the next run resumes them.
    """
    inherited = os.environ.pop(PASSWORD_VARIABLE, None)  # Taken out first, so that no engine inherits it.
    games = list(dict.fromkeys(game.lower().split(",")))
    opponents, speeds = [*map(_address, opponent or ())], [*map(_speed, speed or ())]
    if seek is not None and seek.lower().split()[:1] not in [[name] for name in games]:
        raise UsageError(f'--seek must start with a game that the bot plays, as in "{games[0]}".')
    try:
        agents = {load_game(name): load_agent(name, agent) for name in games}
    except Refusal as refusal:
        raise UsageError(refusal.text) from None
    policy = MatchPolicy(games, opponents, rated, speeds, max_games, seek, join or (), _variants(variant or [], agents))
    home, endpoint = address.domain(_address(account)), address.endpoint(server) if server else None
    password = _password(account, password_file, inherited) if "@" in account else None
    client = Client(account, password, hall=hall or home, server=endpoint)
    _log_to_terminal()
    asyncio.run(_run(client, agent, policy))


def _log_to_terminal() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("tablehall").setLevel(logging.INFO)


async def _run(client: Client, agent: str, policy: MatchPolicy) -> None:
    matchmaker = Matchmaker(client, policy)

    async def play() -> None:
        async with client:
            _on_signal(signal.SIGINT, wind_down)
            await Bot(client, partial(load_agent, name=agent), TableBehaviour(obliging=True), matchmaker).run()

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


def _address(text: str) -> str:
    if not (normal := address.normalise(text)):
        raise UsageError(f"{text!r} is not an XMPP address. Write one such as ada@example.org, or a domain.")
    return address.bare(normal)


def _speed(text: str) -> str:
    if text.lower() not in SPEEDS:
        raise UsageError(f"{text!r} is not a speed. Choose from: {', '.join(SPEEDS)}.")
    return text.lower()


def _variants(asked: list[str], agents: dict[Game, Agent]) -> list[str]:
    """The words of the variants that the options name. Raises a `UsageError` for one that cannot be played."""
    known = {word: agent for game, agent in agents.items() for word in game.variants}
    names = [name.strip() for option in asked for name in option.lower().split(",")]
    if names and not known:
        raise UsageError("this game has no variants. Leave out --variant.")
    if unknown := [name for name in names if name not in (*known, "all")]:
        raise UsageError(f"{unknown[0]!r} is not a variant. Choose from: {', '.join(known)}, all.")
    chosen = [word for word in known if word in names or "all" in names]
    if not all(known[word].plays_variants for word in chosen):
        raise UsageError("this agent plays no variants. Leave out --variant, or choose another agent.")
    return chosen


def _password(account: str, file: Path | None, inherited: str | None) -> str:
    """The password from the file, else from the environment, else from a prompt. Raises a `UsageError`."""
    if file:
        try:
            password = file.read_text(encoding="utf-8-sig").partition("\n")[0]
        except (OSError, UnicodeError) as error:
            why = error.strerror if isinstance(error, OSError) else "it is not UTF-8"
            raise UsageError(f"cannot read {file} ({why}). Give a file whose first line is the password.") from None
        if not password:
            raise UsageError(f"the first line of {file} is empty. Put the password there.")
        return password
    if inherited:
        return inherited
    if not sys.stdin.isatty():
        raise UsageError(
            f"there is no terminal to ask for a password. Set {PASSWORD_VARIABLE}, or give --password-file."
        )
    return str(typer.prompt(f"Password for {account}", hide_input=True))
