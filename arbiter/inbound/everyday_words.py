"""Some commands are also everyday words. In a room they are commands only where nothing else can be meant."""

from arbiter.commands import VOCABULARY, Command
from arbiter.commands.definition import first_word
from arbiter.hall.call import Call
from tablehall import game_names


def is_talk(call: Call, command: Command, rest: str) -> bool:
    """Whether a command's name, and the words after it, were only said to the room."""
    if call.room is None:
        return False
    exclaimed, tables = call.words.endswith("!"), call.hall.tables
    mine = [table for table in tables.open_of(call.player) if call.table in (None, table.id)]
    match command.name:
        case "say":  # A room needs it only to say what would otherwise be done.
            found = VOCABULARY.find(rest)
            return not ((found and not found[1]) or any(table.game.recognises(rest) for table in mine))
        case "help":
            return exclaimed or call.words == "?"
        case "stop":
            return exclaimed or call.table is not None
        case "top":
            return first_word(rest)[0].lower() not in game_names() and (exclaimed or call.table is not None)
        case "back":
            seats = (player for table in mine for player in table.players if player.jid == call.player)
            return all(player.out_since is None for player in seats)
    return False
