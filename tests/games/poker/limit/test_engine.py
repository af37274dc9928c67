"""The fast engine, and the measurements made in it."""

from functools import partial

import numpy as np
import pytest

from games.poker.cards import DECK
from games.poker.limit.baselines import Always, EquityPlayer
from games.poker.limit.betting import CALL, FOLD, OVER, RAISE, holdem, only_legal
from games.poker.limit.deals import rate_deals
from games.poker.limit.engine import MOST_ACTIONS, play
from games.poker.limit.local_response import local_best_response
from games.poker.limit.match import match
from games.poker.limit.player import Player
from games.poker.limit.registry import new_player
from games.poker.limit.views import seen_in, spot_in
from tests.games.poker.limit.spots import some_deals, spot
from tests.games.poker.table import Table


class Wild(Player):
    def probabilities(self, spots):
        return only_legal(spots.node, np.tile([0.55, 0.39, 0.06], (len(spots.node), 1)))


def test_the_tree_has_the_6378_decisions_of_the_acpc_game():
    assert np.bincount(holdem().street[holdem().actor != OVER]).tolist() == [8, 70, 630, 5670]
    assert max(len(line.replace("/", "")) for line in holdem().line) == MOST_ACTIONS


def test_a_live_table_agrees_on_each_turn_choice_decision_and_payout():
    random, tree, count = np.random.default_rng(1), holdem(), 150
    decks = random.permuted(np.tile(np.arange(52), (count, 1)), axis=1)
    deals = rate_deals(decks[:, :4].reshape(-1, 2, 2), decks[:, 4:9])
    for number, deck in enumerate(decks):
        position, button = number % 2, number // 2 % 2
        seats = (1 - button, button)
        played = play((Wild(), Wild()), deals.part([number]), np.array([position]), random.random((1, MOST_ACTIONS)))
        table, spots = Table(cards=" ".join(DECK[card] for card in deck), variant="limit", button=button), []
        for node, action, side in zip(played.node, played.action, played.side, strict=True):
            view = table.view
            assert view["seat"] == seats[tree.actor[node]]
            assert (tree.children[node] > 0).tolist() == [view["min_raise"] is not None, True, view["to_call"] > 0]
            spots += [] if side else [np.ravel(spot_in(view))]
            table.play({RAISE: "raise", CALL: table.passive, FOLD: "fold"}[action])
        assert table.hand.outcome.scores[seats[position]] == 2 * played.won[0]
        assert np.reshape(spots, (-1, 4)) == pytest.approx(np.transpose(played.spots(0)))
        last = table.hand.view(seats[position])
        live, fast = seen_in(last), played.seen_by(0)
        assert all(map(np.array_equal, live[:3], fast[:3]))
        if len(last["shown"]) != 1:  # The hall mucks a beaten hand, where a dealer shows both.
            assert live.rate == pytest.approx(fast.rate, nan_ok=True)


def test_an_illegal_action_is_an_error():
    class Stubborn(Player):
        def probabilities(self, spots):
            return np.eye(3)[np.full(len(spots.node), RAISE)]

    with pytest.raises(ValueError, match="Stubborn chose an illegal action"):
        match(Stubborn, Stubborn, some_deals().part(slice(4)))


def test_one_who_always_folds_loses_the_blinds():
    assert match(partial(Always, FOLD), partial(Always, RAISE), some_deals()) == (-750, 0)


def test_duplicate_deals_cancel_all_the_luck_between_equals():
    assert match(Wild, Wild, some_deals()) == (0, 0)


def test_a_match_is_repeatable():
    assert (
        match(Wild, EquityPlayer, some_deals(), 1)
        == match(Wild, EquityPlayer, some_deals(), 1)
        != match(Wild, EquityPlayer, some_deals(), 2)
    )


@pytest.mark.parametrize(
    ("line", "hole", "board", "action"),
    [
        ("", "Ac Kd", "", RAISE),
        ("", "8c 7d", "", CALL),
        ("", "3c 2d", "", FOLD),
        ("c", "3c 2d", "", CALL),
        ("rrr", "Ac Ad", "", CALL),
        ("cc/cc/cc/r", "3c 2d", "Ks Qs 9h 7h 5c", FOLD),
    ],
)
def test_the_equity_player_goes_by_its_two_thresholds(line, hole, board, action):
    assert EquityPlayer().probabilities(spot(line, hole, board))[0, action] == 1


def test_a_local_best_response_wins_from_a_caller_what_betting_the_better_half_of_rivers_wins():
    # A bet of two big blinds gains 2 * (2r - 1) at each win rate r above a half, and r is about uniform.
    bound = local_best_response(Always(CALL), 40, np.random.default_rng(1))
    assert abs(bound.mean - 500) < bound.margin + 25 < 100


def test_it_wins_far_less_from_cfr_than_from_the_equity_player():
    cfr, equity = (local_best_response(new_player(name), 20, np.random.default_rng(1)) for name in ("cfr", "equity"))
    assert 0 < 2 * cfr.mean < equity.mean
