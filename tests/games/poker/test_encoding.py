"""Poker as numbers: what an observation holds and hides, what the actions mean, and the fast path."""

from collections import Counter
from random import Random

import pytest

from games.poker import Poker
from games.poker.cards import DECK
from tablehall import Seat

POKER = Poker()


def dealt(words, random):
    format = POKER.configure(words.split())
    seats = [Seat(str(seat), format.stack) for seat in range(format.seats)]
    return POKER.encoding(format), POKER.deal(format, seats, None, random).setup


def play(hand, *actions):
    for action in actions:
        hand.apply(hand.turn[0], action)
    return hand


def chips(big_blinds):
    return big_blinds / (big_blinds + 10)


def test_an_observation_is_as_the_manual_says():
    encoding, setup = dealt("limit heads-up", Random(0))
    hand = play(POKER.start(setup | {"deck": list(DECK), "button": 1}), "raise 4", "call", "check", "bet 2")
    numbers = list(encoding.observe(hand.view(0), 0))
    assert [at for at in range(212) if numbers[at]] == [0, 1, 52 + 4, 52 + 5, 52 + 6, 209]
    own = [1, 0, chips(98), 0, chips(2), 0, 0.5, 0, 0, 0.5, 0, 0, *[0] * 8]
    other = [1, 1, chips(97), chips(1), chips(2), 0, 0, 0.5, chips(1), 0, 0, 0.5, *[0] * 8]
    assert numbers[212:] == pytest.approx([chips(5), *own, *other])


def test_neither_the_stakes_nor_the_seats_change_an_observation():
    encoding, setup = dealt("holdem heads-up", Random(0))
    usual = play(POKER.start(setup | {"button": 0}), "raise 6")
    elsewhere = {"button": 4, "blinds": [5, 10], "stacks": [None, 1000, None, None, 1000, None]}
    other = play(POKER.start(setup | elsewhere), "raise 30")
    assert encoding.observe(usual.view(1), None) == encoding.observe(other.view(1), None)


@pytest.mark.parametrize(
    ("words", "before", "expected"),
    [
        ("holdem", [], {0: "fold", 1: "call", 2: "raise 4", 4: "raise 6", 5: "raise 10", 6: "raise 200"}),
        ("holdem", ["raise 10", "call"], {1: "check", 2: "bet 2", 3: "bet 10", 4: "bet 20", 5: "bet 40", 6: "bet 190"}),
        ("holdem", ["raise 150"], {0: "fold", 1: "call", 2: "raise 200"}),
        ("holdem", ["raise 200"], {0: "fold", 1: "call"}),
        ("omaha", ["raise 6", "call"], {1: "check", 2: "bet 2", 3: "bet 6", 6: "bet 12"}),
        ("limit", ["call"], {1: "check", 2: "raise 4"}),
    ],
)
def test_the_actions_are_distinct_sizes_within_the_rules(words, before, expected):
    encoding, setup = dealt(f"{words} heads-up", Random(0))
    hand = play(POKER.start(setup), *before)
    assert encoding.legal(hand.view(hand.turn[0])) == expected


@pytest.mark.parametrize("words", ["limit heads-up", "holdem 6max", "omaha 3max", "omaha8 4max buy-in 20 ante 1"])
def test_an_observation_does_not_depend_on_cards_that_the_seat_cannot_see(words):
    random = Random(words)
    for _ in range(8):
        encoding, setup = dealt(words, random)
        hand, actions = POKER.start(setup), []
        while True:
            view = hand.view(seat := random.choice(hand.order))
            hidden = [card for card in DECK if card not in view["hole"] + view["board"]]
            swaps = dict(zip(hidden, random.sample(hidden, len(hidden)), strict=True))
            other = play(POKER.start(setup | {"deck": [swaps.get(card, card) for card in setup["deck"]]}), *actions)
            numbers, others = encoding.observe(view, seat), encoding.observe(other.view(seat), seat)
            assert 0 <= min(numbers) <= max(numbers) <= 1
            if hand.outcome:  # The stacks now tell who won.
                assert numbers[:208] == others[:208]
                break
            assert numbers == others
            actions.append(random.choice(list(encoding.legal(hand.view(hand.turn[0])).values())))
            play(hand, actions[-1])


def test_the_quick_hand_gives_what_the_real_rules_do():
    random, seen = Random(0), Counter()
    for _ in range(400):
        encoding, setup = dealt(f"limit heads-up {random.choice(['1/2', '2/5', '1/2 buy-in 49'])}", random)
        quick, real = encoding.quick_start(setup), POKER.start(setup)
        weights = random.choice([(1, 1, 1), (1, 20, 5), (0.1, 1, 50)])
        while True:
            assert (quick.turn, quick.outcome) == (real.turn, real.outcome)
            for seat in (0, 1):
                assert encoding.observe(quick.view(seat), seat) == encoding.observe(real.view(seat), seat)
            if real.outcome:
                break
            legal = encoding.legal(real.view(seat := real.turn[0]))
            assert encoding.legal(quick.view(seat)) == legal
            [action] = random.choices(list(legal.values()), [weights[number] for number in legal])
            play(quick, action), play(real, action)
        won = encoding.reward(max(real.outcome.scores))
        seen.update([(real.outcome.reason, real.view(None)["street"]), won])
    folds = [("a fold", street) for street in ("preflop", "flop", "turn", "river")]
    assert {*folds, ("showdown", "river"), 0, 0.5, 24} <= seen.keys()


@pytest.mark.parametrize("words", ["limit 3max", "limit hu ante 1", "limit hu buy-in 48", "holdem hu", "omaha8 hu"])
def test_any_other_hand_is_played_by_the_real_rules(words):
    encoding, setup = dealt(words, Random(0))
    assert encoding.quick_start(setup) is None
