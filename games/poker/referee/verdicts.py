"""Judges each hand of a file, and writes the verdict for a person and for a program."""

from collections.abc import Iterator
from typing import TextIO

from games.poker.referee.entries import Fault, entries
from games.poker.referee.fields import Fields
from games.poker.referee.rake import rake
from games.poker.referee.replay import Replay, Unknowable
from tablehall import Json, Verdict

_MOST_QUOTED = 60


def referee(file: TextIO) -> Iterator[Verdict]:
    """A verdict for each hand of a `.phh` or `.phhs` file, in order."""
    for entry in entries(file):
        name = "1" if entry.name is None else _shortened(entry.name)
        try:
            yield _judge(name, Fields.read(entry.fields()))
        except Fault as fault:
            yield _refused(name, f"Hand {name} (line {entry.first_line}): {fault}")


def _judge(name: str, fields: Fields) -> Verdict:
    replay = Replay(fields.begin(), fields.unit)
    for number, action in enumerate(fields.actions, 1):
        try:
            replay.play(action)
        except Fault as fault:
            return _refused(name, f'Hand {name}, action {number} "{_shortened(action)}": {fault}', action=number)
        except Unknowable as reason:
            return _unfinished(name, replay, f"it cannot be followed from action {number}, as {reason}")
    try:
        replay.finish()
    except Unknowable as reason:
        return _unfinished(name, replay, str(reason))
    return _unfinished(name, replay, replay.due) if replay.rules.status else _finished(name, replay, fields)


def _finished(name: str, replay: Replay, fields: Fields) -> Verdict:
    listed, stacks = _stacks(replay)
    text = f"Hand {name}: finished, stacks {listed}"
    data: Json = {"hand": name, "finished": True, **stacks}
    try:
        if fields.finishing_stacks and (taken := rake(fields.finishing_stacks, replay.rules, replay.unit)):
            text += f", before a rake of {taken}"
            data["rake"] = taken
    except Fault as fault:
        return _refused(name, f"Hand {name}: {fault}", finished=True, **stacks)
    if replay.unshown:
        data["unshown"] = [f"p{player + 1}" for player in replay.unshown]
        text += f"; {', '.join(data['unshown'])} did not show"
    return Verdict(text, data)


def _unfinished(name: str, replay: Replay, why: str) -> Verdict:
    listed, stacks = _stacks(replay)
    text = f"Hand {name}: unfinished ({why}), stacks {listed}"
    return Verdict(text, {"hand": name, "finished": False, **stacks, "reason": why})


def _stacks(replay: Replay) -> tuple[str, Json]:
    """The stacks for a person, and for a program. Where one is unknown, what was won and lost is given as well."""
    rules, unit = replay.rules, replay.unit
    listed, stacks = ", ".join(map(unit.written, rules.stacks)), [*map(unit.number, rules.stacks)]
    if None not in stacks:
        return listed, {"stacks": stacks}
    net = ", ".join("+" * (chips > 0) + unit.written(chips) for chips in rules.payoffs)
    return f"{listed}, net {net}", {"stacks": stacks, "net": [*map(unit.number, rules.payoffs)]}


def _refused(name: str, error: str, **details: object) -> Verdict:
    data: Json = {"hand": name, **details, "error": error}
    return Verdict(error, data)


def _shortened(text: str) -> str:
    return text if len(text) <= _MOST_QUOTED else text[:_MOST_QUOTED] + "…"
