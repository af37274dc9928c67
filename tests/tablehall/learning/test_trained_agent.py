"""A trained agent is given at a real table what its environment gave it."""

from random import Random

import numpy as np
import pytest

from tablehall import Refusal, Seat, load_game
from tablehall.pettingzoo import TrainedAgent, env
from tests.arbiter.stage import staged


def agent_for(words, choose):
    return type("Trained", (TrainedAgent,), {"game": words, "choose": staticmethod(choose)})()


@pytest.mark.parametrize("words", ["poker limit", "poker holdem 5/10", "chess"])
async def test_a_hall_s_views_give_the_environment_s_observations(words, tmp_path, monkeypatch):
    table, random, chosen = env(words), Random(1), []

    def choose(observation):
        np.testing.assert_equal(observation, table.last()[0])
        chosen.append(random.choice([one for one in observation["action_mask"].nonzero()[0] if one][:2]))
        return chosen[-1]

    kind, agent = type(load_game(words.split()[0])), agent_for(words, choose)
    deal = kind.deal
    monkeypatch.setattr(kind, "deal", lambda *given: deal(*given[:-1], Random(3)))
    table.reset()
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        people = await hall.pair(words)
        await hall.wait(5)
        while len(chosen) < 10 and not any(table.terminations.values()):
            [mover] = [person for person in people if person.state.my_turn]
            assert table.agent_selection == f"player_{mover.state.seat}"
            await mover.acts(agent.act(mover.state.view))
            table.step(chosen[-1])
    assert len(chosen) >= 8


def first_view(words):
    name, *options = words.split()
    format = (game := load_game(name)).configure(options)
    position = game.start(game.deal(format, [Seat(str(n), 200) for n in range(format.seats)], None, Random(0)).setup)
    return position.view(position.turn[0])


@pytest.mark.parametrize(
    ("trained", "seated"),
    [("poker limit", "poker holdem heads-up"), ("poker limit", "poker limit 3max"), ("chess", "chess crazyhouse")],
)
def test_a_table_that_the_observations_cannot_express_is_refused(trained, seated):
    with pytest.raises(Refusal, match=trained):
        agent_for(trained, lambda observation: 1).act(first_view(seated))


def test_a_choice_outside_the_mask_is_refused():
    with pytest.raises(Refusal, match="action_mask"):
        agent_for("chess", lambda observation: 0).act(first_view("chess"))
