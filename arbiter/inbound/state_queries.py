"""Queries for a table's state, which may ask for details on behalf of a client that does not know the rules."""

from arbiter.hall.lifecycle import Hall
from arbiter.outbound import peer_notes
from arbiter.store.journal import away
from arbiter.table import Table
from tablehall import Json, State


async def state_of(hall: Hall, id: str, player: str, with_details: bool, *, forward: bool) -> State:
    if not hall.loaded:
        raise away()
    table = await hall.porter.load(id)
    if hall.tables.owns(table):
        state = hall.tables.update(table).state(table.seat_of(player))
        if with_details:
            state.view = state.view | _details(table, state)
        return state
    if forward:
        answer = await hall.questions.ask(
            table.owner, lambda ticket: peer_notes.Asked(ticket=ticket, player=player, table=id, details=with_details)
        )
        if answer.state:
            return answer.state
    raise hall.questions.unanswered(table.owner)


def _details(table: Table, state: State) -> Json:
    game, play = table.game, table.play
    keys: Json = {
        "text": game.text(state.view, state.seat, table.names) if play else "",
        "actions": list(game.legal(state.view)) if state.my_turn else [],
    }
    if play and game.open_information:  # Elsewhere an action may name a secret, such as a discarded card.
        keys["moves"] = [entry.action for entry in play.log]
        keys["start"] = game.start(play.setup).view(None)
    return keys
