"""The answer to words that are neither a command nor an action, with a guess at what was meant."""

from collections.abc import Sequence
from difflib import get_close_matches

from arbiter.commands.definition import Vocabulary, first_word
from arbiter.hall.call import Call
from arbiter.live.status_text import ACCEPT_OR_DECLINE, how_to_start
from arbiter.lobby.challenges import Challenge
from arbiter.table import AnyTable, Table
from tablehall import Refusal, Text, game_names

_LIKENESS = 0.7
_MEANT = {"quit": "stand", "leave": "stand", "undo": "takeback"}


def not_understood(
    call: Call, tables: Sequence[AnyTable], challenges: Sequence[Challenge], vocabulary: Vocabulary
) -> Refusal:
    """The refusal for a caller who sits at these unfinished tables, and has been sent these challenges."""
    meant = _suggestion(call, tables, vocabulary)
    guess = meant and Text('Did you mean "{words}"?', words=meant)
    if tables:
        text = Text.joined(" ", (Text("That is neither a move nor a command."), guess))
        advice = Text('Type "help" for what you can do now, or "say TEXT" to talk.')
    elif challenges:
        latest = challenges[-1]
        text = Text("{name} is waiting to play {title} with you.", name=latest.sender, title=latest.terms.title)
        advice = ACCEPT_OR_DECLINE
    else:
        text, advice = guess or Text("Welcome to Tablehall."), how_to_start()
    return Refusal("unknown", text.with_advice(advice))


def _suggestion(call: Call, tables: Sequence[AnyTable], vocabulary: Vocabulary) -> str | None:
    """What the caller may have meant to type. It is only ever offered, and never done."""
    first, rest = first_word(call.words.lower().rstrip(".!?"))
    if game := get_close_matches(first, game_names(), 1, _LIKENESS):
        return f"play {game[0]} {rest}".strip()
    known = [command.name for command in vocabulary.commands]
    for table in tables:
        if isinstance(table, Table) and table.live and (seat := table.seat_of(call.player)) in table.to_act:
            known += (first_word(action)[0] for action in table.game.legal(table.live.position.view(seat)))
    near = [_MEANT[first]] if first in _MEANT else get_close_matches(first, known, 1, _LIKENESS)
    return f"{near[0]} {rest}".strip() if near and len(rest) < 60 and first not in ("hello", "hey") else None
