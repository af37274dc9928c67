"""Chess as numbers, through its environment."""

from random import Random

import chess
import numpy as np
import pytest

from tablehall.pettingzoo import env


def played(words, *actions):
    (table := env(words)).reset(seed=0)
    for action in actions:
        table.step(table.action_names.index(action))
    return table


def legal(table):
    return {table.action_names[action] for action in table.last()[0]["action_mask"].nonzero()[0]}


def squares(plane):
    return {chess.square_name(square) for square in np.flatnonzero(plane)}


def test_each_side_sees_the_board_from_its_own_first_rank():
    table = played("chess from 4k2r/8/8/8/3p4/8/4P3/4K3 w k - 9 20", "e2e4")
    black, white = (table.observe(agent)["observation"] for agent in ("player_1", "player_0"))
    marked = {plane: found for plane in range(14) if (found := squares(black[..., plane]))}
    assert marked == {0: {"d5"}, 3: {"h1"}, 5: {"e1"}, 6: {"e5"}, 11: {"e8"}, 12: {"h1"}, 13: {"e6"}}
    assert (black[3, 3, 14:].tolist(), white[3, 3, 14:].tolist()) == ([1, 1, 0, 0], [0, 0, 0, 0])
    assert squares(white[..., 0]) == {"e4"}
    assert {"d5e6", "e1g1"} <= legal(table)
    assert not table.observe("player_0")["action_mask"].any()


@pytest.mark.parametrize("chess960", [False, True])
def test_the_mask_is_the_legal_moves(chess960):
    fen = "r3k2r/1P4P1/2n2b2/q7/7Q/2N2B2/1p4p1/R3K2R w KQkq - 0 1"
    random = Random(0)
    for _ in range(6):
        table, board = played(f"chess {'960' * chess960} from {fen}"), chess.Board(fen, chess960=chess960)
        while len(board.move_stack) < 10 and not board.is_game_over():
            own = {move.uci(): move for move in (board if board.turn else board.mirror()).legal_moves}
            assert legal(table) == own.keys()
            table.step(table.action_names.index(name := random.choice(sorted(own))))
            board.push_uci(name if board.turn else name.translate(str.maketrans("12345678", "87654321")))
    assert len(table.action_names) == 1881


def test_a_mate_and_a_claimed_draw_are_rewarded():
    assert played("chess", "f2f3", "e2e4", "g2g4", "d1h5").rewards == {"player_0": -1, "player_1": 1}
    table = played("chess", *["g1f3", "g1f3", "f3g1", "f3g1"] * 2)
    assert table.last()[0]["observation"][0, 0, 16:].tolist() == pytest.approx([1, 8 / 150])
    table.step(table.action_names.index("claim"))
    assert (table.rewards, table.last()[2]) == ({"player_0": 0, "player_1": 0}, True)
