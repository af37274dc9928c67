"""Some commands are also everyday words. In a room they are commands only where nothing else can be meant."""

from collections.abc import Sequence

from arbiter.commands.definition import Command, Vocabulary, first_word
from arbiter.hall.call import Call
from arbiter.phrases import own_words
from arbiter.table import AnyTable
from arbiter.tournaments.ids import id_in
from tablehall import game_names


def is_talk(call: Call, command: Command, rest: str, tables: Sequence[AnyTable], vocabulary: Vocabulary) -> bool:
    """Whether a command's name, and the words after it, were only said to the room. The caller sits at `tables`."""
    if call.room is None:
        return False
    exclaimed = call.words.endswith("!")
    mine = [table for table in tables if call.table in (None, table.id)]
    match command.name:
        case "say":  # A room needs it only to say what would otherwise be done.
            found = map(vocabulary.find, (rest, *own_words.in_english(rest, call.own_language, in_room=True)))
            return not (any(one and not one[1] for one in found) or any(call.is_action_at(one, rest) for one in mine))
        case "my name":  # As in "my name is Mia".
            return len(rest.split()) != 1
        case "edit tournament":  # As in "edit: I meant Friday".
            return "tournament" not in call.words.lower().split()[:2] and id_in(first_word(rest)[0]) is None
        case "help":
            return exclaimed or call.words == "?"
        case "stop" | "club" | "clubs":
            return exclaimed or call.table is not None
        case "block" | "blocked":
            return not rest and (exclaimed or call.table is not None)
        case "top":
            return first_word(rest)[0].lower() not in game_names() and (exclaimed or call.table is not None)
        case "stakes" | "start now" | "pause table" | "resume table" | "kick" | "readmit" | "end night":
            return not any(table.state.night and table.state.host == call.player for table in mine)
        case "back":
            seats = (player for table in mine for player in table.players if player.jid == call.player)
            return all(player.out_since is None for player in seats)
    return False
