"""Whatever a bot's author writes, in a settings file or in answer to the arena, gives a value or a plain message."""

import json
import random
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from tablehall import UsageError
from tablehall._arena.player import Fault, Stopped
from tablehall._arena.roster import _RemotePlayer
from tablehall.bot.settings import Settings, Sources
from tests.fuzz.words import EXAMPLES, garbled

_VALUES = [
    '"chess"',
    '["blitz", "rapid"]',
    "[1]",
    "[[]]",
    "{a = 1}",
    "true",
    "4",
    "0.5",
    '""',
    '"\\u0000"',
    "2030-01-15",
]
_TOML = [*_VALUES, "=", "[", "]", '"', "'''", "#", "\n", "\r", "\ufeff", "[" * 2000, "9" * 5000]
_ANSWERS = [{key: value} for key in ("action", "fault", "unfit", "observe") for value in ("e4", None, [], 1, "\ud800")]
_JSON = ["{", "}", "[", '"', ":", ",", "null", "NaN", "\0", "\\", "[" * 5000, "9" * 5000, "x" * 70_000]


def test_a_bots_settings_are_read_or_refused_with_the_files_name(tmp_path):
    chance, file, refusals = random.Random(1), tmp_path / "bot.toml", []
    for _ in range(3 * EXAMPLES):
        lines = [f"{key} = {chance.choice(_VALUES)}" for key in chance.sample([*Settings.model_fields], 2)]
        file.write_text(garbled(chance, "\n".join(lines[: chance.randint(1, 2)]), _TOML), encoding="utf-8")
        try:
            Sources(file, {})
        except UsageError as error:
            refusals.append(str(error))
    assert 0 < len(refusals) < 3 * EXAMPLES
    assert [refusal for refusal in refusals if file.name not in refusal] == []


@pytest.mark.parametrize("value", ["9" * 5000, "[" * 2000], ids=["digits", "brackets"])
def test_a_value_that_python_cannot_hold_is_refused(tmp_path, value):
    (file := tmp_path / "bot.toml").write_text(f"max_games = {value}")
    with pytest.raises(UsageError, match="too long, or lists nested too deeply"):
        Sources(file, {})


def test_an_entrants_line_is_an_action_a_fault_or_printing(tmp_path):
    chance = random.Random(1)
    lines = [garbled(chance, json.dumps(chance.choice(_ANSWERS)), _JSON) for _ in range(EXAMPLES)]
    script = "\n".join(["{}", *map(json.dumps, _ANSWERS), *lines, '{"action": "last"}', ""])
    (tmp_path / "answers").write_text(script, encoding="utf-8")
    program = "import sys; sys.stdout.buffer.write(open('answers', 'rb').read()); sys.stdout.flush(); sys.stdin.read()"
    plan = SimpleNamespace(name="chess", time_limit=None, memory_limit=1000, is_variant=False)
    launch = SimpleNamespace(command=[sys.executable, "-IS", "-c", program], folder=tmp_path, is_python=False)
    with closing(_RemotePlayer(plan, launch, "entrant")) as entrant:
        entrant.start("1", "1")
        actions = []
        while "last" not in actions:
            try:
                actions.append(entrant.act({}))
            except Stopped:
                raise
            except Fault:
                continue
    assert actions[:2] == ["e4", "\ud800"]
    assert all(isinstance(action, str) for action in actions)
