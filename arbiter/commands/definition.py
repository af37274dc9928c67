"""What a command is. Chat text, IQs and help all derive from one definition."""

import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace

from tablehall import Notice, Refusal

Answer = Notice | None | Awaitable[Notice | None]


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    read: Callable[[str], object]
    """Turns its words into the value that the command is given, or raises a `Refusal`."""
    rest: bool = False
    """Takes all the words that are left, rather than one."""
    optional: bool = False
    """Gives None when it is left out."""
    shape: str | None = None
    """For an optional parameter that others follow: a word that does not match this pattern is left for them."""


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    summary: str
    run: Callable[..., Answer]
    """Is given the `Call`, then a value for each parameter. It may be a coroutine function."""
    parameters: tuple[Parameter, ...] = ()
    example: str = ""
    aliases: tuple[str, ...] = ()
    despite_ban: bool = False
    """It is a right, which a ban does not take away."""
    in_lobby: bool = False
    """It needs challenges or changes a profile, so a shard forwards it."""

    @property
    def usage(self) -> str:
        return " ".join((self.name, *(f"[{one.name}]" if one.optional else one.name for one in self.parameters)))

    def read(self, text: str) -> list[object]:
        """The values in the words after the command's name."""
        values = []
        for parameter in self.parameters:
            words, after = (text, "") if parameter.rest else first_word(text)
            if parameter.optional and parameter.shape and not re.fullmatch(parameter.shape, words, re.IGNORECASE):
                words = ""
            else:
                text = after
            if not words and not parameter.optional:
                raise self._misused(f"{parameter.name} is missing.")
            values.append(parameter.read(words) if words else None)
        if text:
            raise self._misused("That is more than the command takes.")
        return values

    def _misused(self, fault: str) -> Refusal:
        example = f', as in "{self.example}"' if self.example else ""
        return Refusal("malformed", f'{fault} Type "{self.usage}"{example}.')


def in_lobby(*commands: Command) -> tuple[Command, ...]:
    return tuple(replace(command, in_lobby=True) for command in commands)


class Vocabulary:
    def __init__(self, commands: Iterable[Command]) -> None:
        self.commands = tuple(commands)
        self._by_word = {word: command for command in self.commands for word in (command.name, *command.aliases)}

    def find(self, words: str) -> tuple[Command, str] | None:
        """The command that the words start with, and the words after it. A name may be two words."""
        first, after_one = first_word(words)
        if after_one:
            second, after_two = first_word(after_one)
            if command := self._named(f"{first} {second}"):
                return command, after_two
        return (command, after_one) if (command := self._named(first)) else None

    def _named(self, name: str) -> Command | None:
        return self._by_word.get(name.lower().rstrip(".!") or name)


def first_word(text: str) -> tuple[str, str]:
    words = text.split(None, 1)
    return (words[0], words[1].strip()) if len(words) == 2 else (text.strip(), "")
