"""Decides whether words are a command, an action at one of the caller's tables, or talk."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial

from arbiter.commands import ADMIN_VOCABULARY, VOCABULARY, seat_lookup
from arbiter.commands.definition import Answer, first_word
from arbiter.hall.call import Call
from arbiter.inbound.everyday_words import is_talk
from arbiter.live.status_text import how_to_start
from arbiter.lobby.sanctions import banned
from tablehall import Refusal, game_names

OLDEST_COMMAND_SECONDS = 300
_LIKENESS = 0.7
_MEANT = {"yes": "accept", "ok": "accept", "no": "decline", "quit": "stand", "leave": "stand", "undo": "takeback"}


def interpret(call: Call) -> Callable[[], Answer] | None:
    """What the words ask to be done; None for talk in a room. Raises a `Refusal` for words that make no sense."""
    tables = call.hall.tables
    first, rest = first_word(call.words)
    if rest and tables.get(first.lower()) in tables.of(call.player):  # "k3x9pq7 e4"
        call.table, call.words = first.lower(), rest
    misuse = None
    found = (ADMIN_VOCABULARY if call.player in call.hall.settings.admins else VOCABULARY).find(call.words)
    if call.hall.sanctions.holds("ban", call.player) and not (found and found[0].despite_ban):
        raise banned()
    if found and not is_talk(call, *found):
        command, rest = found
        try:
            values = command.read(rest)
        except Refusal as refusal:
            misuse = refusal
        else:
            if call.age > OLDEST_COMMAND_SECONDS:
                raise seat_lookup.late()
            if command.in_lobby and not call.hall.settings.is_lobby:
                return call.hall.roster.require_lobby
            return partial(command.run, call, *values)
    addressed = tables.get(call.table) if call.table else None
    if addressed and call.iq and not misuse:
        return partial(seat_lookup.act, call, addressed)
    # In a table's room a spectator's "e4" is talk, like any other guess.
    seated = [table for table in tables.of(call.player) if addressed in (None, table)]
    if fitting := [table for table in seated if table.game.recognises(call.words)]:
        return partial(seat_lookup.act, call, seat_lookup.meant_table(call, fitting.__contains__))
    if call.room:
        return None
    raise misuse or _puzzled(call)


def _puzzled(call: Call) -> Refusal:
    meant = _suggestion(call)
    guess = f'Did you mean "{meant}"? ' if meant else ""
    if call.hall.tables.open_of(call.player):
        advice = 'Type "help" for what you can do now, or "say TEXT" to talk.'
        return Refusal("unknown", f"That is neither a move nor a command. {guess}{advice}")
    if asked := call.hall.challenges.sent_to(call.player):
        waiting = f"{asked[-1].sender} is waiting to play {asked[-1].terms.title} with you."
        return Refusal("unknown", f'{waiting} Type "accept" or "decline".')
    return Refusal("unknown", f"{guess or 'Welcome to Tablehall. '}{how_to_start()}")


def _suggestion(call: Call) -> str | None:
    """What they may have meant to type. It is only ever offered, and never done."""
    first, rest = first_word(call.words.lower().rstrip(".!?"))
    if game := get_close_matches(first, game_names(), 1, _LIKENESS):
        return f"play {game[0]} {rest}".strip()
    known = [command.name for command in VOCABULARY.commands]
    for table in call.hall.tables.open_of(call.player):
        if (seat := table.seat_of(call.player)) is not None and table.live and seat in table.live.turns:
            known += (first_word(action)[0] for action in table.game.legal(table.live.position.view(seat)))
    near = [_MEANT[first]] if first in _MEANT else get_close_matches(first, known, 1, _LIKENESS)
    return f"{near[0]} {rest}".strip() if near and len(rest) < 60 and first not in ("hello", "hey") else None
