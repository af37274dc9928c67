"""Builds a bot's parts from its settings. A wrong setting raises a `UsageError` that names it."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import typer

from tablehall._agent import Agent
from tablehall._client import Client
from tablehall._failure import UsageError
from tablehall._plugins import load_agent, load_game
from tablehall._refusal import Refusal
from tablehall.bot.agent_process import AgentProcesses
from tablehall.bot.archive import Archive
from tablehall.bot.match_policy import ANY_BOT, MatchPolicy
from tablehall.bot.settings import Sources
from tablehall.bot.table_behaviour import TableBehaviour
from tablehall.wire import address
from tablehall.wire.clocks import SPEEDS

PASSWORD_VARIABLE = "TABLEHALL_PASSWORD"


def read_games(named: Sequence[str]) -> list[str]:
    if not (games := list(dict.fromkeys(_names(named)))):
        raise UsageError('name a game and an agent, as in "tablehall bot chess random", or give --config FILE.')
    try:
        return [name for name in games if load_game(name)]
    except Refusal as refusal:
        raise UsageError(refusal.text) from None


@contextmanager
def make_agents(sources: Sources, games: list[str]) -> Iterator[tuple[Callable[[str], Agent], dict[str, bool]]]:
    """Gives what makes an agent for a game, and whether that plays each game's variants. Raises a `UsageError`."""
    if not (name := sources.settings.agent):
        raise UsageError(f'name an agent, as in "tablehall bot {games[0]} random", or as agent in the settings file.')
    source, colon, kind = name.rpartition(":")
    if not colon:
        with sources.checking("agent"):
            try:
                plays_variants = {game: load_agent(game, name).plays_variants for game in games}
            except Refusal as refusal:
                raise UsageError(refusal.text) from None
        yield partial(load_agent, name=name), plays_variants
        return
    reference = f"{sources.path('agent', source)}:{kind}" if source.endswith(".py") else name
    with closing(AgentProcesses(reference, games)) as processes:
        with sources.checking("agent"):
            plays_variants = processes.check()
        yield processes.agent_for, plays_variants


def make_policy(sources: Sources, plays_variants: Mapping[str, bool]) -> MatchPolicy:
    settings, games = sources.settings, list(plays_variants)
    with sources.checking("opponent"):
        opponents = [*map(_address, settings.opponent)]
    with sources.checking("speed"):
        speeds = [*map(_speed, _names(settings.speed))]
    with sources.checking("variant"):
        variants = _variants(_names(settings.variant), plays_variants)
    with sources.checking("challenge"):
        challenges = [_challenge(words, games) for words in settings.challenge]
    with sources.checking("seek"):
        if settings.seek and not _starts_with_one_of(games, settings.seek):
            raise UsageError(f'--seek must start with a game that the bot plays, as in "{games[0]}".')
    seek = settings.seek or None
    return MatchPolicy(
        games, opponents, settings.rated, speeds, settings.max_games, seek, settings.join, variants, challenges
    )


def make_behaviour(sources: Sources) -> TableBehaviour:
    settings = sources.settings
    for key, line in ("greeting", settings.greeting), ("goodbye", settings.goodbye):
        with sources.checking(key):
            if blank := re.search(r"\{(?!me\}|opponent\})\w*\}", line):
                raise UsageError(f"the {key} has {blank[0]}. Only {{me}} and {{opponent}} can be filled in.")
    return TableBehaviour(
        obliging=True,
        time_limit=settings.time_limit,
        greeting=settings.greeting.strip(),
        goodbye=settings.goodbye.strip(),
        resign_at=settings.resign_at,
    )


def make_client(sources: Sources, inherited: str | None) -> Client:
    settings = sources.settings
    if not (account := settings.account):
        raise UsageError("give --account, or account in the settings file. A bare domain logs in as a guest.")
    with sources.checking("account"):
        home = address.domain(_address(account))
    with sources.checking("hall"):
        if "@" in (hall := _address(settings.hall) if settings.hall else home):
            raise UsageError(f"{hall!r} is not a hall. Write its domain alone, such as example.org.")
    with sources.checking("server"):
        server = address.endpoint(settings.server) if settings.server else None
    with sources.checking("password_file"):
        file = sources.path("password_file", settings.password_file) if settings.password_file else None
        if inherited and not sources.is_flag("password_file"):  # The variable overrides the settings file.
            file = None
        password = _password(account, file, inherited or settings.password) if "@" in account else None
    return Client(account, password, hall=hall, server=server)


def make_archive(client: Client, sources: Sources, games: list[str]) -> Archive | None:
    if not sources.settings.save:
        return None
    if not any(load_game(game).suffix for game in games):
        raise UsageError(f"{games[0]} has no kind of file in which to save its games. Leave out --save.")
    return Archive(client, sources.path("save", sources.settings.save))


def _address(text: str) -> str:
    if not (normal := address.normalise(text)):
        raise UsageError(f"{text!r} is not an XMPP address. Write one such as ada@example.org, or a domain.")
    return address.bare(normal)


def _speed(text: str) -> str:
    if text.lower() not in SPEEDS:
        raise UsageError(f"{text!r} is not a speed. Choose from: {', '.join(SPEEDS)}.")
    return text.lower()


def _names(values: Sequence[str]) -> list[str]:
    """The names in a setting's values, each of which may list several with commas."""
    return [name.strip() for value in values for name in value.lower().split(",")]


def _starts_with_one_of(games: list[str], words: str) -> bool:
    return words.lower().split()[:1] in [[name] for name in games]


def _challenge(words: str, games: list[str]) -> tuple[str, str]:
    whom, _, game = " ".join(words.split()).partition(" ")
    if not ((whom.lower() == ANY_BOT or "@" in whom) and _starts_with_one_of(games, game)):
        example = f'"ada@example.org {games[0]}" or "{ANY_BOT} {games[0]}"'
        raise UsageError(f"--challenge must say whom, and then a game that the bot plays, as in {example}.")
    return _address(whom), game


def _variants(names: list[str], plays_variants: Mapping[str, bool]) -> list[str]:
    """The words of the variants that the options name. Raises a `UsageError` for one that cannot be played."""
    known = {word: plays for game, plays in plays_variants.items() for word in load_game(game).variants}
    if names and not known:
        raise UsageError("this game has no variants. Leave out --variant.")
    if unknown := [name for name in names if name not in (*known, "all")]:
        raise UsageError(f"{unknown[0]!r} is not a variant. Choose from: {', '.join(known)}, all.")
    chosen = [word for word in known if word in names or "all" in names]
    if not all(known[word] for word in chosen):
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
