"""Every command, in the order in which help lists them."""

from arbiter.commands import admin, at_table, blocking, challenges, chips, find_game, listings, privacy, records
from arbiter.commands.definition import Command, Parameter, Vocabulary
from arbiter.commands.help import help_command

_COMMANDS = tuple(
    command
    for group in (find_game, challenges, at_table, chips, listings, records, blocking, privacy)
    for command in group.COMMANDS
)
VOCABULARY = Vocabulary((help_command(_COMMANDS), *_COMMANDS))
ADMIN_VOCABULARY = Vocabulary((help_command((*_COMMANDS, *admin.COMMANDS)), *_COMMANDS, *admin.COMMANDS))

__all__ = ["ADMIN_VOCABULARY", "VOCABULARY", "Command", "Parameter"]
