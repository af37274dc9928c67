"""One person at several tables, which start, call and end at random: no move lands where it was not meant."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack
from itertools import count

import chess
import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from tests.arbiter.cluster.troupe import troupe
from tests.arbiter.commands.test_table_choice import reply_to
from tests.arbiter.idling import idle, quiet_spell
from tests.arbiter.stage import staged

WAYS = st.sampled_from(["id", "opponent", "reply", "quote"])
PICK = st.integers(0, 99)


class Evening(RuleBasedStateMachine):
    """Ana has black in every game, so that her moves are often legal in several. Each opponent stands for their table.

    `current` is the one whose game she has in mind when she names none.
    """

    def __init__(self, hall, seen):
        super().__init__()
        self.runner, self.stack, self.seen = asyncio.Runner(), AsyncExitStack(), seen
        self.run = self.runner.run
        self.hall = self.run(self.stack.enter_async_context(hall))
        self.ana = self.run(self.hall.person("ana"))
        self.opponents, self.live, self.current = [], set(), None

    def teardown(self):
        self.run(self.stack.aclose())
        self.runner.close()

    @property
    def playing(self):
        return [one for one in self.opponents if one.state.status == "playing"]

    @initialize()
    def begin(self):
        self.a_game_starts(is_live=False)

    @rule(is_live=st.booleans())
    def a_game_starts(self, is_live):
        opponent = self.run(self.hall.person(f"opponent{len(self.opponents)}"))
        self.run(opponent.says(f"challenge {self.ana.bare} chess {'90+0' if is_live else '3 days'} white"))
        self.run(self.ana.says(f"accept {opponent.bare}"))
        if is_live or not (self.current in self.live and self.current in self.playing):
            self.current = opponent
        self.opponents.append(opponent)
        self.live |= {opponent} if is_live else set()
        self.run(opponent.says("e4"))

    @precondition(lambda self: self.playing)
    @rule(pick=PICK)
    def a_game_ends(self, pick):
        self.run(self.playing[pick % len(self.playing)].says("resign"))

    @rule(restart=st.booleans())
    def time_passes(self, restart):
        """Finished games leave memory, and so do idle ones."""
        self.run(self.hall.crash() if restart and not self.hall.settings.shards else quiet_spell(self.hall))
        self.seen["idle"] += bool(idle(self.hall))

    @precondition(lambda self: self.playing)
    @rule(pick=PICK)
    def she_looks_at_a_board(self, pick):
        self.current = self.playing[pick % len(self.playing)]
        self.run(self.ana.says(f"board {name(self.current)}"))

    @rule(pick=PICK)
    def she_moves_in_her_current_game(self, pick):
        self.moves(self.current, "{move}", pick)

    @rule(which=PICK, pick=PICK, way=WAYS)
    def she_moves_in_a_game_that_she_names(self, which, pick, way):
        meant = self.opponents[which % len(self.opponents)]
        id = meant.state.table
        form = {"id": f"{id} {{move}}", "opponent": f"{name(meant)}: {{move}}", "quote": f"> Table {id}\n{{move}}"}
        landed = self.moves(meant, form.get(way, "{move}"), pick, reply_to(self.ana, id) if way == "reply" else "")
        if landed and self.current not in self.playing:
            self.current = meant

    @precondition(lambda self: self.playing)
    @rule(which=PICK, pick=PICK)
    def she_answers_a_game_that_has_just_called(self, which, pick):
        """She names no table, though she has not turned to this one. Correspondence cannot call her from blitz."""
        meant = self.playing[which % len(self.playing)]
        if self.current not in self.playing or (self.current in self.live and meant not in self.live):
            return
        self.run(self.ana.says(f"board {name(self.current)}"))
        if not meant.state.my_turn:
            self.moves(meant, f"{meant.state.table} {{move}}", 0)
        if meant.state.my_turn:
            self.an_opponent_moves(self.playing.index(meant))
            if meant in self.playing:
                self.moves(meant, "{move}", pick)

    @precondition(lambda self: self.playing)
    @rule(pick=PICK)
    def an_opponent_moves(self, pick):
        if (opponent := self.playing[pick % len(self.playing)]).state.my_turn:
            self.run(opponent.says(min(legal(opponent))))

    def moves(self, meant, form, pick, extra=""):
        """Types a move for one game, answers any question truly, and checks where it has gone."""
        elsewhere = {move for one in self.playing if one is not meant for move in legal(one, chess.BLACK)}
        choices = sorted(legal(meant, chess.BLACK) & elsewhere or legal(meant, chess.BLACK)) or ["a7a6"]
        move, before = choices[pick % len(choices)], {one: one.state.seq for one in self.opponents}
        is_due = meant in self.playing and not meant.state.my_turn
        answer = self.run(self.ana.says(form.format(move=move), extra=extra))
        assert answer, "She met silence."
        if question := next((line for line in answer.split("? ") if f'Is "{move}" for' in line), None):
            self.seen["questions"] += 1
            if meant in self.playing:
                self.run(self.ana.says("yes" if question.endswith(name(meant)) else name(meant)))
                self.current = meant
            else:
                self.run(self.ana.says("no"))
        changed = [one for one in self.opponents if one.state.seq != before[one]]
        assert changed == ([meant] if is_due else []), answer
        self.seen["legal elsewhere too" if is_due else "late or early"] += move in elsewhere
        return meant in self.playing


def name(opponent):
    return opponent.bare.partition("@")[0]


def legal(opponent, colour=chess.WHITE):
    board = chess.Board(opponent.state.view["fen"])
    board.turn = colour
    return {move.uci() for move in board.legal_moves}


@pytest.mark.parametrize(
    "make_hall", [staged, pytest.param(troupe, marks=pytest.mark.slow)], ids=["one arbiter", "shards"]
)
@pytest.mark.parametrize("examples", [10, pytest.param(30, marks=[pytest.mark.slow, pytest.mark.timeout(600)])])
def test_a_move_lands_where_it_was_meant_or_nowhere(tmp_path, caplog, make_hall, examples):
    seen, numbers = Counter(), count()
    run_state_machine_as_test(
        lambda: Evening(make_hall(f"sqlite:///{tmp_path}/{next(numbers)}.db"), seen),
        settings=settings(
            max_examples=examples,
            stateful_step_count=30,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert min(seen[case] for case in ("questions", "legal elsewhere too", "late or early", "idle")) >= 3, seen
    assert "Traceback" not in caplog.text
