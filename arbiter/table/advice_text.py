"""The sentences on what to type next that many refusals end with."""

from tablehall import Refusal, Text

SEE_BOARD = Text('Type "board" to see the table.')
SEE_IT = Text('Type "board" to see it.')
FIND_A_GAME = Text('Type "help" to find a game.')
SEE_OPEN_TABLES = Text('Type "tables" to see the open ones.')
SEE_TABLES = Text('Type "tables" to see them.')
SEE_HISTORY = Text('Type "history" to list your games.')
SEE_SEEKS = Text('Type "seeks" to see what is open.')
LEAVING_A_FREEZEOUT = Text("Leave the freezeout? You take the lowest place that is left, and cannot come back.")


def sitting_out(*, has_chips: bool) -> Text:
    way_back = Text.in_context("typed", "back") if has_chips else Text.in_context("typed", "rebuy")
    return Text('You are sitting out. Type "{command}" to play, or "stand" to leave.', command=way_back)


def waiting_already(table: str) -> Refusal:
    text = Text("You are waiting at table {id} already.", id=table)
    return Refusal("illegal", text.with_advice(Text('Type "add bot" to start now.')))
