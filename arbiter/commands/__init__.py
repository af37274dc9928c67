"""Every command, in the order in which help lists them."""

from arbiter.commands import (
    admin,
    blocking,
    challenge,
    chip_table,
    find_game,
    history_and_ratings,
    listings,
    match,
    privacy,
)
from arbiter.commands.definition import Command, Parameter, Vocabulary
from arbiter.commands.help import help_command

_COMMANDS = tuple(
    command
    for group in (find_game, challenge, match, chip_table, listings, history_and_ratings, blocking, privacy)
    for command in group.COMMANDS
)
VOCABULARY = Vocabulary((help_command(_COMMANDS), *_COMMANDS))
ADMIN_VOCABULARY = Vocabulary((help_command((*_COMMANDS, *admin.COMMANDS)), *_COMMANDS, *admin.COMMANDS))

__all__ = ["ADMIN_VOCABULARY", "VOCABULARY", "Command", "Parameter"]
