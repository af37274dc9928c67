"""What a command is. Chat text, IQs, forms and help all derive from one definition."""

import re
from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeVar

from arbiter.feature import Feature
from arbiter.phrases.own_words import as_typed
from tablehall import Notice, Refusal, Text

Answer = Notice | None | Awaitable[Notice | None]
Among = Literal["anyone", "waiting", "blocked"]
"""Whom a short name most likely means: anyone, someone whose game or offer waits, or someone who is blocked."""
_Method = TypeVar("_Method", bound=Callable[..., Answer])


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    """A `Text` in capitals for a blank to fill in, or else the very word to type."""
    read: Callable[[str], object]
    """Turns its words into the value that the command is given, or raises a `Refusal`."""
    rest: bool = False
    """Whether it takes all the words that are left, rather than one."""
    optional: bool = False
    """Whether it may be left out. The command is then given None."""
    shape: str | None = None
    """For an optional parameter that others follow: a word that does not match this pattern is left for them."""
    in_form: bool = True
    """Whether a client's menu asks for it. A command that asks for nothing is done at once."""
    among: Among | None = None
    """Set if it takes an address for which a short name may stand. `read` is given the address in full."""
    several: bool = False
    """Whether it takes a list of such addresses, and is the command's only parameter."""

    def takes(self, words: str) -> bool:
        try:
            self.read(words)
        except Refusal:
            return False
        return True


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    summary: str
    run: Callable[..., Answer]
    """Is given the `Call`, then a value for each parameter. It may be a coroutine function."""
    parameters: tuple[Parameter, ...] = ()
    example: str = ""
    aliases: tuple[str, ...] = ()
    guide: str = ""
    """What `help` says of it beyond its summary."""
    at_table: bool = False
    """Whether it is for one of the caller's tables, which its words may name: "resign against ben"."""
    with_chips: bool = False
    """Whether it is only for someone who sits at a table with chips, or waits at one for three or more.

    From anyone else its words may be a phrase.
    """
    yields_to_games: bool = False
    """Whether the words are an action instead, if a game of the caller's knows them. An older plug-in may use them."""
    for_admins: bool = False
    """Whether only administrators have it. To anyone else its words are no command."""
    confidential: bool = False
    """Whether a room must never be shown an attempt at it, even a faulty one. See `is_confidential`."""
    despite_ban: bool = False
    """Whether a banned player may still use it."""
    at_the_door: bool = False
    """Whether a guest who may not enter the hall can still use it. They can also use those that are `despite_ban`."""
    in_lobby: bool = False
    """Whether it needs the challenges or changes a profile, so that a shard must forward it to the lobby."""
    everywhere: bool = False
    """Whether the lobby does it first, and then every shard."""

    @property
    def is_confidential(self) -> bool:
        return self.confidential or self.for_admins

    @property
    def usage(self) -> str:
        blanks = (Text.joined("", ("[", one.name, "]")) if one.optional else one.name for one in self.parameters)
        return Text.joined(" ", (as_typed(self.name), *blanks))

    def read(self, text: str) -> list[object]:
        """The values in the words after the command's name. Raises a `Refusal` if they do not fit."""
        return [parameter.read(words) if words else None for parameter, words in self.split(text)]

    def takes(self, text: str) -> bool:
        try:
            self.read(text)
        except Refusal:
            return False
        return True

    def split(self, text: str) -> Iterator[tuple[Parameter, str]]:
        """Each parameter with its words, which are empty if it is left out. Raises a `Refusal` if they do not fit."""
        for parameter in self.parameters:
            words, after = (text, "") if parameter.rest else first_word(text)
            if parameter.optional and parameter.shape and not re.fullmatch(parameter.shape, words, re.IGNORECASE):
                words = ""
            else:
                text = after
            if not words and not parameter.optional:
                raise self._misused(Text("{parameter} is missing.", parameter=parameter.name))
            yield parameter, words
        if text:
            raise self._overlong()

    def _overlong(self) -> Refusal:
        """The refusal of extra words. It never advises leaving them out: "stop watching" does not mean `stop`."""
        fault = Text("That is more than the command takes.")
        if self.example:
            return self._misused(fault)
        # Translators: {summary} is the line that "help all" has for it, such as "give up the game". A colon will do.
        purpose = Text('"{usage}" is to {summary}.', usage=self.usage, summary=self.summary)
        if self.at_table:
            advice = Text('To choose a table, type "games", and then "TABLE {usage}".', usage=self.usage)
        else:
            advice = Text('Type "help all" for the other commands.')
        return Refusal("malformed", Text.joined(" ", (fault, purpose)).with_advice(advice))

    def _misused(self, fault: Text) -> Refusal:
        if self.example:
            advice = Text('Type "{usage}", as in "{example}".', usage=self.usage, example=self.example)
        else:
            advice = Text('Type "{usage}".', usage=self.usage)
        return Refusal("malformed", fault.with_advice(advice))


def command(
    name: str,
    summary: Text,
    *parameters: Parameter,
    example: str = "",
    aliases: tuple[str, ...] = (),
    guide: str = "",
    **flags: bool,
) -> Callable[[_Method], _Method]:
    """Makes a feature's method a command. The `flags` are those of `Command`."""

    def mark(method: _Method) -> _Method:
        vars(method)["command"] = Command(name, summary, method, parameters, example, aliases, guide, **flags)
        return method

    return mark


lobby_command = partial(command, in_lobby=True)
admin_command = partial(command, in_lobby=True, for_admins=True)


def commands_of(feature: Feature) -> list[Command]:
    """A feature's commands, in the order of their methods."""
    marked = {name: method.command for name, method in vars(type(feature)).items() if hasattr(method, "command")}
    return [replace(one, run=getattr(feature, name)) for name, one in marked.items()]


class Vocabulary:
    """Commands by their names and aliases."""

    def __init__(self, commands: Iterable[Command]) -> None:
        self.commands = tuple(commands)
        self.confidential = tuple(command for command in self.commands if command.is_confidential)
        self._by_word = {word: command for command in self.commands for word in (command.name, *command.aliases)}

    def find(self, words: str) -> tuple[Command, str] | None:
        """The command that the words start with, and the words after it. A name may be two words."""
        first, after_one = first_word(words)
        if after_one:
            second, after_two = first_word(after_one)
            if command := self._named(f"{first} {second}"):
                return command, after_two
        return (command, after_one) if (command := self._named(first)) else None

    def has(self, word: str) -> bool:
        """Whether one word, with no punctuation, is a command."""
        return word.lower() in self._by_word

    def _named(self, name: str) -> Command | None:
        return self._by_word.get(name.lower().rstrip(".!") or name)


def first_word(text: str) -> tuple[str, str]:
    """The first word of a text, and the rest."""
    words = text.split(None, 1)
    return (words[0], words[1].strip()) if len(words) == 2 else (text.strip(), "")
