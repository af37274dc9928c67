"""A player's review of their own hands: its figures, its equities, and that it knows no card that they never saw."""

from datetime import UTC, datetime
from random import Random

import numpy as np
import pytest

from games.poker.cards import DECK
from games.poker.limit.betting import CALL, FOLD, RAISE
from games.poker.limit.opponent import Opponent
from games.poker.limit.player import Seen
from games.poker.review import all_ins
from games.poker.review.figures import habits
from games.poker.review.retelling import percent
from games.poker.review.seen import see
from games.poker.variants import VARIANTS
from tablehall import Record
from tests.games.poker.limit.spots import node
from tests.games.poker.table import NAMES, POKER, Table


def record(table, number=1):
    game = POKER.configure([]), table.setup, tuple(table.steps), table.hand.outcome
    return Record("k3x9", number, "example.org", datetime(2026, 3, 1, tzinfo=UTC), tuple(NAMES), *game)


def evening(*tables, seat=0):
    return POKER.review_evening([(record(table, n), seat) for n, table in enumerate(tables, 1)], "letters")


def retold(table, seat=0):
    [verdict] = POKER.retell([(record(table), seat)], [NAMES], "letters")
    return verdict


def all_in(table, seat=0):
    [found] = evening(table, seat=seat).data["all_ins"]
    return found


def equities(found):
    return [hand["equity"] for hand in found["hands"]]


def aces_against_kings():
    return Table(cards="Ks Kh As Ah 2c 7d 9c Kd 3s").play("all in", "call")


def test_an_evening_adds_up_and_each_figure_has_its_count():
    walk, fold = Table(button=1).play("fold"), Table().play("fold")
    pushed_out = Table().play("raise 6", "call", "bet 10", "fold")
    review = evening(walk, fold, pushed_out, Table(cards="Ks Kh As Ah 2c 7d 9c Jd 3s").check_down())
    assert [row[:3] for row in review.data["hands"]] == [[1, 1, 1], [2, -1, 0], [3, -6, -6], [4, 2, -4]]
    counts = {figure["key"]: (figure["taken"], figure["chances"]) for figure in review.data["figures"]}
    assert counts == {"played": (2, 3), "raised": (1, 3), "aggression": (1, 7), "folded": (2, 4), "showdowns": (1, 1)}
    assert "Hands played: 67% (2 of 3)" in review.text
    assert "Biggest loss: 6 in hand 3." in review.text


def test_the_figures_are_those_that_an_agent_keeps_of_its_opponent():
    table = Table(variant="limit").play(
        "raise", "raise", "raise", "call", "bet", "call", "check", "check", "bet", "fold"
    )
    turns = {"": RAISE, "rr": RAISE, "rrrc/r": CALL, "rrrc/rc/c": CALL, "rrrc/rc/cc/r": FOLD}
    nodes, actions = np.array([*map(node, turns)]), np.array([*turns.values()])
    (model := Opponent()).learn(Seen(np.zeros(1), nodes, actions, np.full(len(turns), np.nan)))
    assert habits(see(record(table), 0).decisions) == model.counts == ((2, 5), (1, 4))


def test_a_hand_is_told_by_street_with_the_readers_cards():
    assert retold(Table(cards="Ks Kh As Ah 2c 7d 9c").play("call", "check", "bet 2", "fold")).text.splitlines() == [
        "Hand 1: ana has the button. ana posts 1. ben posts 2.",
        "You hold [As Ah]",
        "ana calls 1. ben checks.",
        "Flop: [2c 7d 9c]. ben bets 2. ana folds.",
        "ben wins 4.",
        "Your result: -2.",
    ]


def test_a_draw_is_told_with_the_cards_before_and_after():
    table = Table(cards="2c 3c 4c 5c 7d Ks Kh 2d 3d 4d 8s 6s", variant="single-draw")
    told = retold(table.play("call", "check", "pat", "discard Ks Kh", "check", "check"))
    assert [*map(" ".join, told.data["draws"])] == ["Ks Kh 2d 3d 4d", "2d 3d 4d 8s 6s"]
    assert [line for line in told.text.splitlines() if "hold" in line] == [
        "You hold [Ks Kh 2d 3d 4d]",
        "You hold [2d 3d 4d 8s 6s]",
    ]


def test_an_all_in_before_the_flop_is_a_sample_that_says_so_and_is_the_same_for_both():
    found = all_in(aces_against_kings())
    assert (found["method"], found["street"], found["net"]) == ("sample", "preflop", -200)
    assert equities(found) == pytest.approx([0.826, 0.174], abs=0.022)
    assert "sample of 2,000" in retold(aces_against_kings()).text
    assert equities(all_in(aces_against_kings(), seat=1)) == equities(found)[::-1]


def test_an_all_in_on_the_turn_is_exact_and_corrects_the_graph():
    table = Table(cards="Ks Kh As Ah 2c 7d 9c Jd Kd").play("call", "check", "check", "check", "all in", "call")
    found = all_in(table)
    assert (found["method"], found["board"]) == ("exact", ["2c", "7d", "9c", "Jd"])
    assert equities(found) == pytest.approx([42 / 44, 2 / 44], abs=1e-4)
    assert evening(table).data["hands"] == [[1, -200, -200, round(400 * 42 / 44 - 200), "As Ah"]]


def test_what_could_be_expected_counts_each_side_pot():
    table = Table((100, 20, 300), "As Ah Qs Qh Ks Kh 2c 7d 9c 4d 3s").play("call", "call", "check", *["check"] * 3)
    table.play("all in", "all in", "call")
    main, side = 60 * 2 / 42, 160 * 40 / 42
    assert all_in(table)["expected"] == round(main + side - 100)
    assert sum(all_in(table, seat)["expected"] for seat in range(3)) == pytest.approx(0, abs=1)


def test_a_low_takes_half_only_when_there_is_one():
    table = Table((6, 6), "Ks Kh Qs Qh As 2s 3h 4h Kd Kc 7d 8c 9d", variant="omaha8")
    found = all_in(table.play("call", "check", "check", "check", "bet", "call"))
    lows = 3 * 4 + 4 * 2  # An ace, two, three or four that is left, or a five or a six.
    assert equities(found)[0] == pytest.approx(lows / 40 / 2)


def test_in_stud_a_folded_players_up_card_cannot_come():
    table = Table((6, 50, 50), "2h 3h 4c Ks Kh Kd As Ah Ad", variant="stud")
    table.play("bring-in", "complete", "raise", "fold", "raise", "call")
    hand = see(record(table), 0)
    runouts = all_ins._runouts(hand, [0, 2], 0)
    assert (runouts.hands, runouts.dead, runouts.own_to_come) == ([["As", "Ah", "Ad"], ["Ks", "Kh", "Kd"]], ["4c"], 4)


def test_an_equity_that_cannot_be_given_is_named():
    river = Table().play("call", *["check"] * 5, "all in", "call")
    draw = Table(variant="single-draw").play("all in", "call").check_down()
    unseen = Table((20, 200, 200)).play("all in", "call", "call", "bet 50", "fold")
    found = [all_in(table) for table in (river, draw, unseen)]
    assert [(one["method"], one["expected"]) for one in found] == [("over", None), ("draw", None), ("unseen", None)]
    assert evening(Table().play("all in", "fold")).data["all_ins"] == []


def test_the_work_on_equities_is_bounded_and_the_latest_come_first(monkeypatch):
    monkeypatch.setattr(all_ins, "MOST_EFFORT", 1)
    data = evening(aces_against_kings(), aces_against_kings()).data
    assert [(one["number"], one["method"]) for one in data["all_ins"]] == [(2, "sample"), (1, "skipped")]
    assert "(1 of 2)" in data["luck"]
    told = POKER.retell([(record(aces_against_kings(), n), 0) for n in (1, 2)], [NAMES] * 2)
    assert [one.data["all_in"]["method"] for one in told] == ["sample"]


def test_only_what_is_certain_is_called_0_or_100_percent():
    assert [*map(percent, (0, 0.001, 0.5, 0.999, 1))] == [0, 1, 50, 99, 100]


def dealt(variant, deck):
    return Table((9, 7, 40, 40), variant=variant, deck=deck)


def played_at_random(variant, random):
    deck = random.sample(DECK, 52) + random.sample(DECK, 52) * VARIANTS[variant].draws
    table, said = dealt(variant, deck), []
    while table.hand.turn:
        legal = table.view["legal"]
        wager = f"{legal[-1]} {table.view['min_raise']}" if table.view["min_raise"] else table.passive
        said.append(random.choice(["pat", "discard 1"] if "pat" in legal else [legal[0], wager, table.passive, wager]))
        table.play(said[-1])
    return table, said


def with_other_unseen_cards(table, said, random):
    """The same hand, with the cards that seat 0 never saw shuffled among themselves, and those cards."""
    dealer, deck = table.hand.dealer, table.setup["deck"]
    unseen = sorted(set(DECK) - set(dealer.cards(dealer.given[0] + dealer.public())))
    swap = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
    return dealt(table.setup["variant"], [swap.get(card, card) for card in deck]).play(*said), unseen


@pytest.mark.parametrize("variant", VARIANTS)
def test_changing_the_cards_that_the_reader_never_saw_changes_nothing(variant, monkeypatch):
    monkeypatch.setattr("games.poker.review.runouts.SAMPLE", 20)
    random, methods = Random(variant), []
    wanted = {"draw"} if VARIANTS[variant].draws else {"exact", "sample"}
    while len(methods) < 3 or not wanted.intersection(methods):
        table, said = played_at_random(variant, random)
        other, unseen = with_other_unseen_cards(table, said, random)
        if other.hand.dealer.shown != table.hand.dealer.shown or other.hand.outcome != table.hand.outcome:
            continue  # A hand that was mucked has become a winner, which the reader would have seen.
        assert other.setup["deck"] != table.setup["deck"]
        assert see(record(other), 0) == see(record(table), 0)
        review, told = evening(table), retold(table)
        assert (evening(other), retold(other)) == (review, told)
        assert not [card for card in unseen if f"'{card}'" in repr(told.data)]
        methods.append(told.data["all_in"] and told.data["all_in"]["method"])
