"""Who meets whom in an arena."""

from collections import Counter
from random import Random

from arbiter.tournaments.formats.arena_pairing import ArenaPairer
from arbiter.tournaments.model import Pairing

RANKS = {number: number for number in range(1, 101)}


def after(*games):
    return ArenaPairer(Pairing(1, board, *game) for board, game in enumerate(games, 1))


def met(pairs):
    return sorted(sorted(pair) for pair in pairs)


def test_players_meet_near_their_rank():
    assert met(after().pair([50, 1, 90, 3, 48, 99], RANKS)) == [[1, 3], [48, 50], [90, 99]]


def test_the_odd_one_out_is_not_whoever_has_waited_longest():
    assert met(after().pair([90, 1, 2], RANKS)) == [[2, 90]]


def test_nobody_meets_the_same_opponent_twice_running():
    assert after((1, 2)).pair([1, 2], RANKS) == []
    assert after((1, 2), (2, 3)).pair([1, 2], RANKS) == []


def test_two_who_are_alone_meet_again_with_sides_changed():
    assert after((1, 2)).pair([1, 2], RANKS, alone=True) == [(2, 1)]


def test_a_pair_is_split_for_two_who_have_just_met():
    assert met(after((3, 4)).pair([1, 2, 3, 4], RANKS)) == [[1, 3], [2, 4]]


def test_sides_stay_shared_out_over_a_long_arena():
    random, pairer, surplus = Random(0), after(), Counter()
    for _ in range(200):
        free = random.sample(range(1, 31), 12)
        pairs = pairer.pair(free, RANKS)
        assert len(pairs) == 6
        for first, second in pairs:
            pairer.add(Pairing(1, 1, first, second))
            surplus.update({first: 1, second: -1})
        assert max(map(abs, surplus.values())) <= 3
