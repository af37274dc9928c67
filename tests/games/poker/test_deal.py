"""Who is dealt in, and where the button goes."""

from random import Random

from games.poker.cards import DECK
from games.poker.deal import blind_seats, dealing_order
from tablehall import Outcome, Seat
from tests.games.poker.table import NAMES, POKER, Table


def deal(stacks, last=None, seed=1):
    seats = [None if stack is None else Seat(f"player{n}", stack) for n, stack in enumerate(stacks)]
    dealt = POKER.deal(POKER.configure([]), seats, last and (last, Outcome((), "a fold")), Random(seed))
    return dealt and dealt.setup


def test_a_hand_needs_two_players_with_chips():
    assert deal([200, None, 0]) is None


def test_the_whole_deck_is_shuffled_by_the_given_chance():
    first = deal([9, 9])
    assert (first["hand"], sorted(first["deck"])) == (1, sorted(DECK))
    assert first == deal([9, 9])
    assert first["deck"] != deal([9, 9], seed=2)["deck"]


def test_the_button_moves_clockwise_past_empty_seats():
    stacks = (9, None, 9, None, 9, None)
    setup, dealt = Table(stacks).setup, []
    for _ in range(3):
        setup = deal(stacks, setup)
        dealt.append((setup["hand"], setup["button"]))
    assert dealt == [(2, 2), (3, 4), (4, 0)]


def test_heads_up_the_button_alternates():
    assert [deal((9, 9), Table(button=button).setup)["button"] for button in (0, 1)] == [1, 0]


def test_nobody_posts_the_big_blind_twice_when_three_become_two():
    three = Table((9, 9, 9)).setup
    assert blind_seats(three) == (1, 2)
    assert [blind_seats(deal(stacks, three))[1] for stacks in ((None, 9, 9), (9, None, 9), (9, 9, None))] == [1, 0, 0]


def hands(*tables):
    """The button, the blinds and the seats dealt in, hand by hand. The first has the button on seat 0."""
    setup, dealt = Table(tables[0]).setup, []
    for stacks in tables[1:]:
        setup = deal(stacks, setup)
        dealt.append((setup["button"], *blind_seats(setup), sorted(dealing_order(setup))))
    return dealt


def test_the_small_blind_and_then_the_button_are_dead_after_the_big_blind_leaves():
    left = (9, 9, None, 9, 9)
    assert [hand[:3] for hand in hands((9,) * 5, left, left, left)] == [(1, 2, 3), (2, 3, 4), (3, 4, 0)]
    hand = POKER.start(deal(left, Table((9,) * 5).setup))
    assert (hand.view(None)["bets"], hand.turn) == ([0, 0, 0, 2, 0], (4,))


def test_a_newcomer_plays_at_once_unless_seated_between_the_button_and_the_blinds():
    assert hands((9, 9, None, 9, 9, None), (9,) * 6, (9,) * 6) == [(1, 3, 4, [0, 1, 3, 4, 5]), (3, 4, 5, [*range(6)])]


def test_one_who_sat_out_the_big_blind_waits_for_it():
    full = (9,) * 5
    dealt = hands(full, full, (9, 9, 9, 9, None), *[full] * 4)
    assert [(big, 4 in playing) for _, _, big, playing in dealt[1:]] == [*((n, False) for n in range(4)), (4, True)]


def test_one_who_sat_out_the_small_blind_waits_for_the_big_one():
    full = (9,) * 5
    dealt = hands(full, full, (9, 9, 9, None, 9), *[full] * 4)
    assert [(big, 3 in playing) for _, _, big, playing in dealt[1:]] == [
        (4, False),
        (0, False),
        (1, False),
        (2, False),
        (3, True),
    ]


def test_a_deal_says_who_waits_and_for_what():
    four, full = (9, 9, 9, None, 9, 9), (9,) * 6
    setup = deal(four, Table(four).setup)
    assert "dee waits for the button to pass." in POKER.start(deal(full, setup)).news(NAMES)
    missed = deal((9, 9, 9, None, 9, None), setup)
    assert "flo waits for the big blind." in POKER.start(deal(four, missed)).news(NAMES)


def test_whoever_comes_and_goes_the_big_blind_moves_to_the_next_player():
    random, last = Random(1), deal((9,) * 6)
    for _ in range(3000):
        stacks = [9 if random.random() < 0.6 else None for _ in range(6)]
        ready = [seat for seat, stack in enumerate(stacks) if stack]
        if len(ready) > 1:
            setup, was = deal(stacks, last), blind_seats(last)[1]
            order, (small, big) = dealing_order(setup), blind_seats(setup)
            assert big == min(ready, key=lambda seat: (seat - was - 1) % 6)
            assert order == [big, small] or order[:2] == [small, big] or (order[0] == big and small not in order)
            assert len(order) > 2 or order == [big, setup["button"]]
            last = setup


def test_a_sit_and_gos_blinds_and_antes_rise_every_ten_hands():
    table, seats, last, dealt = POKER.configure(["sng"]), [Seat("ana", 1500), Seat("ben", 1500)], None, []
    for _ in range(21):
        last = POKER.deal(table, seats, last, Random(1)).setup, Outcome((), "a fold")
        dealt.append(POKER.start(last[0]))
    views = [dealt[number].view(None) for number in (9, 10, 20)]
    assert [(view["blinds"], view["pot"]) for view in views] == [([10, 20], 30), ([15, 30], 45), ([25, 50], 85)]
    assert dealt[20].news(NAMES)[1:3] == ["Level 3: blinds are 25/50.", "Everyone antes 5."]
