"""Snippets that are one command to the arbiter and its answer."""

from collections.abc import Callable

from tablehall._kit.snippet import Snippet, snippet
from tablehall._kit.snippets.connection import log_in_once
from tablehall._kit.snippets.party import address_of
from tablehall._kit.swarm_bot import SwarmBot
from tablehall.wire.protocol import Notice


@snippet("I send {string}", 'I send "help seek"', posts="answered")
async def send(bot: SwarmBot, words: str) -> Notice | None:
    """Sends any words as a command, at once."""
    await log_in_once(bot)
    return await bot.command(words)


def one_command(pattern: str, example: str, name: str, write: Callable[..., str]) -> Snippet:
    """A step that sends what `write` makes of its values. A `{who}` must come first, and is given as an address."""

    async def work(bot: SwarmBot, *values: str) -> Notice | None:
        await log_in_once(bot)
        words = [await address_of(bot, values[0]), *values[1:]] if "{who}" in pattern else values
        return await bot.command(write(*words))

    return Snippet(pattern, example, f'Sends "{name}".', "answered", work)


def _command(pattern: str, command: str, example: str | None = None) -> Snippet:
    return one_command(pattern, example or pattern, command, lambda *words: " ".join((command, *words)))


COMMANDS = [
    _command("I ask for help", "help"),
    _command("I ask who is online", "who"),
    _command("I list the tables", "tables"),
    _command("I list the tournaments", "tournaments"),
    _command("I list my games", "games"),
    _command("I ask for my status", "my status"),
    _command("I ask for the rules of the hall", "rules"),
    _command("I ask whom to contact", "contact"),
    _command("I ask for the fingerprint of the hall", "fingerprint"),
    _command("I stop playing encrypted", "encryption off"),
    _command("I list the seeks", "seeks"),
    _command("I cancel my seeks and challenges", "cancel"),
    _command("I cancel the action that I gave ahead of my turn", "cancel action"),
    _command("I count my chips", "chips"),
    _command("I invite {who} to my table", "invite", 'I invite "Black" to my table'),
    _command("I remove {who} from my table", "kick", 'I remove "Pest" from my table'),
    _command("I let {who} back to my table", "readmit", 'I let "Pest" back to my table'),
    _command("I ask for the summary of the night", "summary"),
    _command("I ask for my history", "history"),
    _command("I ask for my rating", "rating"),
    _command("I ask for the leaderboard", "top"),
    _command("I export my game", "export"),
    _command("I ask for the moves", "moves"),
    _command("I ask for the FEN", "fen"),
    _command("I ask for the PGN", "pgn"),
    _command("I choose the name {string}", "my name", 'I choose the name "Mia"'),
    _command("I choose the time zone {string}", "my zone", 'I choose the time zone "Europe/Berlin"'),
    _command("I choose the language {string}", "language", 'I choose the language "en"'),
    _command("I declare that I am a bot", "declare bot"),
    _command(
        "I declare that I am a bot that plays {string}", "declare bot", 'I declare that I am a bot that plays "all"'
    ),
    _command("I choose the style {string}", "style", 'I choose the style "letters"'),
    _command("I block {who}", "block", 'I block "Pest"'),
    _command("I list whom I block", "blocked"),
    _command("I unblock {who}", "unblock", 'I unblock "Pest"'),
    _command("I report {who} for {string}", "report", 'I report "Pest" for "insults"'),
    _command("I stop taking challenges", "stop"),
    _command("I take challenges again", "unblock"),
    _command("I ask for my score against {who}", "versus", 'I ask for my score against "Black"'),
    _command("I ask for my data", "my data"),
    _command("I ask how to erase my data", "erase me"),
]
