"""The shipped players, and what they make of an opponent."""

from functools import partial

import numpy as np
import pytest

from games.poker.limit.adaptive import LOSS_LIMIT
from games.poker.limit.betting import OVER, holdem
from games.poker.limit.match import match
from games.poker.limit.network import backward, forward, new_weights
from games.poker.limit.opponent import Opponent
from games.poker.limit.player import Seen, Spots
from games.poker.limit.registry import BASELINES, TRAINED, new_player
from games.poker.limit.training.league import play_deals
from tests.games.poker.limit.spots import some_deals, spot


def sighting(name, hands=500):
    played = play_deals(new_player("cfr"), new_player(name), some_deals().part(slice(hands)), np.random.default_rng(1))
    return played.seen_by(0)


def model_of(name):
    (model := Opponent()).learn(sighting(name))
    return model


def result(won):
    return Seen(np.array([won]), np.zeros(0, int), np.zeros(0, int), np.zeros(0))


@pytest.mark.parametrize("name", [*TRAINED, *BASELINES])
def test_every_decision_gets_probabilities_of_legal_actions(name):
    nodes, random = np.flatnonzero(holdem().actor != OVER).repeat(5), np.random.default_rng(1)
    rates = random.choice([0, 1, *random.random(50)], len(nodes))
    player = new_player(name)
    for _ in range(2):
        found = player.probabilities(Spots(nodes, random.integers(169, size=len(nodes)), rates, rates / 3))
        assert np.allclose(found.sum(axis=1), 1)
        assert (found >= 0).all()
        assert not found[holdem().children[nodes] == 0].any()
        player.learn(sighting("raise"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rival", "least"),
    [
        ("linear", "call", 500),
        ("cfr", "call", 500),
        ("dqn", "call", 400),
        ("adaptive", "call", 1000),
        ("adaptive", "raise", 3000),
        ("adaptive", "equity", 130),
        ("cfr", "equity", 130),
        ("cfr", "cfr5", 60),
    ],
)
def test_a_short_match_is_in_keeping_with_each_target(name, rival, least):
    won = match(partial(new_player, name), partial(new_player, rival), some_deals())
    assert won.mean + won.margin > least
    assert won.mean - won.margin > 0


def test_the_model_tells_callers_raisers_and_honest_players_apart():
    caller, raiser, honest = map(model_of, ("call", "raise", "equity"))
    assert caller.aggressiveness < 0.01 < honest.aggressiveness < 0.99 < raiser.aggressiveness
    assert max(caller.tightness, raiser.tightness) < 0.01 < 0.05 < honest.tightness
    assert max(caller.candour, raiser.candour) < 0.1 < 0.8 < honest.candour


def test_without_showdowns_nothing_is_known_of_candour():
    seen, model = sighting("equity"), Opponent()
    model.learn(seen._replace(rate=np.full(len(seen.rate), np.nan)))
    assert model.candour == 0
    assert model.aggressiveness == model_of("equity").aggressiveness


def test_the_model_follows_a_change_of_style():
    model = Opponent()
    for name in ("raise", "call"):
        model.learn(sighting(name, 5000))
    assert model.aggressiveness < 0.1


def test_adaptive_starts_as_cfr_and_stays_so_against_it():
    assert match(partial(new_player, "adaptive"), partial(new_player, "cfr"), some_deals().part(slice(1000))) == (0, 0)


def test_adaptive_never_bluffs_a_caller_and_bets_thinly_for_value():
    (player := new_player("adaptive")).learn(sighting("call"))
    assert player.probabilities(spot("cc/cc/cc/", "3c 2d", "Ks Qs 9h 7h 5c")).tolist() == [[0, 1, 0]]
    assert player.probabilities(spot("cc/cc/cc/", "7c 6d", "Ks Qs 9h 7h 2c")).tolist() == [[1, 0, 0]]


def test_adaptive_plays_cfr_while_it_is_past_its_loss_limit_however_much_it_won_before():
    (player := new_player("adaptive")).learn(sighting("call"))
    for won, exploiting in [(5000, True), (1 - LOSS_LIMIT, True), (-1, False), (10, True), (-50, False)]:
        player.learn(result(won))
        assert player.exploiting == exploiting
    decision = spot("cc/cc/cc/", "3c 2d", "Ks Qs 9h 7h 5c")
    assert (player.probabilities(decision) == new_player("cfr").probabilities(decision)).all()


def test_the_networks_gradient_is_the_slope_of_its_answer():
    random = np.random.default_rng(1)
    weights = random.normal(0, 0.2, len(new_weights(random)))
    inputs, errors, nudge = (
        random.normal(size=(8, 18)),
        random.normal(size=(8, 3)),
        random.normal(0, 1e-7, len(weights)),
    )
    change = (forward(weights + nudge, inputs)[-1] - forward(weights, inputs)[-1]) * errors
    assert backward(weights, forward(weights, inputs), errors) @ nudge == pytest.approx(change.sum(), rel=1e-3)
