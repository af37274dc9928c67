"""All of the hall's commands, collected from its features: those that everyone has, and those of administrators."""

from collections.abc import Iterable

from arbiter.commands.definition import Vocabulary, commands_of
from arbiter.commands.help import Help
from arbiter.feature import Feature
from components.runtime.config.settings import Settings


class Catalogue:
    def __init__(self, features: Iterable[Feature], help: Help, settings: Settings) -> None:
        commands = [command for feature in features for command in commands_of(feature)]
        everyones = [command for command in commands if not command.for_admins]
        admins_too = [*everyones, *(command for command in commands if command.for_admins)]
        self.everyones = Vocabulary([help.command_for(everyones), *everyones])
        self.admins = Vocabulary([help.command_for(admins_too), *admins_too])
        self._settings = settings

    def of(self, player: str) -> Vocabulary:
        """The commands that a player has."""
        return self.admins if player in self._settings.admins else self.everyones
