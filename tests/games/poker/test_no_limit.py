"""The house's no-limit player: its equities, its defence and bluffs, what it learns, and the rig that measures it."""

from random import Random

import pytest

from benchmarks.rig.card_blind import Contest, known_tricks
from benchmarks.rig.light_poker import LightHand, deal
from games.poker.agents.equity import equity
from games.poker.cards import DECK
from games.poker.no_limit.agent import Ranger
from games.poker.no_limit.betting import Betting
from games.poker.no_limit.holdings import PAIRS, holdings_on, numbered
from games.poker.no_limit.prizes import expected_prize
from games.poker.no_limit.tabulate import table as tabulate
from tests.games.poker.table import POKER, Table

DRY = "2c 3d 4h 5c Ks 9d 6h Jc 2s"
TO_THE_RIVER = ("raise 5", "call", "check", "check", "check", "check")


def shares(table, agent=None, **keys):
    """How much of its range the player to act raises with, and how much it does not fold."""
    reading = (agent or Ranger()).reading(view := table.view | keys)
    own, plan = reading.ranges[view["seat"]], reading.plan(view)
    return own.share(plan.raising), own.share(plan.raising) + own.share(plan.calling)


def taught(*actions, cards="", hands=30, **keys):
    """An agent in seat 1 that has seen the same hand many times."""
    agent, view = Ranger(), Table(cards=cards).play(*actions).hand.view(1) | keys
    for number in range(hands):
        agent.observe(view | {"hand": number + 2})
    return agent


@pytest.mark.parametrize(
    ("hole", "board"),
    [("As Ah", ""), ("7c 2d", ""), ("9h 8h", "Th 7h 2c"), ("Kd Qs", "Kc 8d 3h 2s"), ("Ah 4c", "Kh 9h 6h 2h 2c")],
)
def test_a_holdings_strength_is_close_to_its_equity_when_dealt_out(hole, board):
    holdings = holdings_on(numbered(board.split()))
    dealt_out = equity(hole.split(), board.split(), [[]], Random(1), deals=1000)
    assert holdings.strength[holdings.holding(numbered(hole.split()))] == pytest.approx(dealt_out, abs=0.06)


def test_the_table_of_starting_hands_can_be_made_again():
    rows = [line.split() for line in tabulate(30, Random(1))]
    assert len(rows) == 169
    assert "AA" in [row[0] for row in rows[:3]]


def test_a_range_keeps_its_weight_and_holds_no_card_of_the_board():
    view = Table(cards=DRY).play("raise 5", "call", "check", "bet 6", "call").view
    for held in Ranger().reading(view).ranges.values():
        weights, board = held.by_pair(), set(numbered(view["board"]))
        assert sum(weights) == pytest.approx(1, abs=1e-4)
        assert not any(weight for pair, weight in zip(PAIRS, weights, strict=True) if board & set(pair))


@pytest.mark.parametrize("bet", [2, 5, 10, 30, 195])
def test_it_defends_against_any_size_even_from_someone_who_never_bets(bet):
    agent = taught(*TO_THE_RIVER, "check", "check")
    _, stays = shares(Table(cards=DRY).play(*TO_THE_RIVER, "check", f"bet {bet}"), agent)
    assert 0.84 * 10 / (10 + bet) <= stays < 1


def test_its_river_bluffs_are_in_proportion_to_the_size():
    view = Table(cards=DRY).play(*TO_THE_RIVER, "check").view
    reading = Ranger().reading(view)
    plan = reading.plan(view)
    betting = reading.ranges[0].given(plan.raising)
    bluffs = betting.share(strength < 0.5 for strength in betting.holdings.strength)
    assert bluffs == pytest.approx(plan.total / (view["pot"] + 2 * plan.total), abs=0.05)


def test_it_opens_more_hands_the_later_its_seat():
    opens = [shares(Table([200] * 6).play(*["fold"] * folds))[0] for folds in range(4)]
    assert 0.1 < opens[0] < opens[1] < opens[2] < opens[3] < 0.5


@pytest.mark.parametrize(("stack", "action"), [(16, "raise 16"), (200, "raise 5")])
def test_a_short_stack_goes_all_in_where_a_deep_one_raises(stack, action):
    assert Ranger().act(Table([stack, 200], "2c 3d Ah 9s").view) == action


def test_it_calls_fewer_all_ins_on_a_bubble():
    table = Table([30, 30, 2, None, None, None], button=2).play("fold", "all in")
    level, field = {"number": 5}, {"left": 4, "paid": 3}
    assert shares(table, level=level)[1] < shares(table, level=level, freezeout=field)[1] < shares(table)[1]


def test_expected_prizes_add_up_and_favour_short_stacks():
    prizes = [expected_prize({0: 700, 1: 200, 2: 100}, seat, (65, 35)) for seat in range(3)]
    assert sum(prizes) == pytest.approx(100)
    assert prizes[2] > 10


def test_it_calls_someone_who_always_shoves_more_and_forgets_them_when_they_leave():
    table, players = Table().play("all in"), ["ana", "house"]
    agent = taught("all in", "fold", players=players)
    assert shares(table, agent, players=players)[1] > 0.3
    assert shares(table, agent, players=["ben", "house"], hand=99)[1] == shares(table)[1] < 0.08


def test_it_bluffs_someone_who_folds_more_than_someone_who_calls():
    table = Table(cards=DRY).play(*TO_THE_RIVER)
    folder, caller = (taught(*TO_THE_RIVER, "bet 8", answer) for answer in ("fold", "call"))

    def bluffs(agent):
        reading = agent.reading(table.view)
        betting = reading.ranges[1].given(reading.plan(table.view).raising)
        return betting.share(strength < 0.4 for strength in betting.holdings.strength)

    assert bluffs(caller) < 0.02
    assert bluffs(folder) > 0.3


def test_a_bet_means_less_from_someone_who_has_shown_bluffs():
    line = (*TO_THE_RIVER, "check", "bet 2")
    bluffer, honest = (taught(*line, "call", cards=cards) for cards in (DRY, DRY.replace("4h 5c", "Kh Kc")))
    table, checked = Table(cards=DRY).play(*line), Table().play(*line[:-1], "check").hand.view(1)
    for number in range(30):  # So that neither is known to bet every hand.
        bluffer.observe(checked | {"hand": 100 + number})
        honest.observe(checked | {"hand": 100 + number})
    wild, sound = (agent.reading(table.view).ranges[0] for agent in (bluffer, honest))
    assert wild.share(wild.holdings.strength) + 0.1 < sound.share(sound.holdings.strength)


def test_it_plays_legally_with_any_stacks_antes_and_opponents():
    random, agent = Random(1), Ranger(Random(1))
    for number in range(24):
        stacks = [random.choice((1, 3, 9, 40, 200, 2000)) for _ in range(random.choice((2, 3, 6, 10)))]
        level = {"level": {"number": 1, "first": 0, "last": 9}} if number % 2 else {}
        table = Table(stacks, " ".join(random.sample(DECK, 52)), ante=number % 3 // 2, **level)
        start = Betting(table.view).stacks
        while table.hand.turn:
            view = table.view
            assert agent.reading(view).betting.pot_for(view["seat"]) <= view["pot"] + len(stacks)
            action = agent.act(view)
            table.read(action)
            table.play(random.choice([action, table.passive, random.choice(POKER.legal(view))]))
        agent.observe(table.hand.view(0))
        assert Betting(table.view).stacks == start or not table.view["awards"]


@pytest.mark.parametrize("seats", [2, 6])
def test_the_benchmarks_light_hand_plays_as_a_real_one(seats):
    random = Random(seats)
    for number in range(15):
        light = LightHand(deal(seats, random), number)
        cards = [*(card for seat in light.betting.live for card in light.holes[seat]), *light.board]
        table = Table([1000] * seats, " ".join(DECK[card] for card in cards), button=number % seats, blinds=(5, 10))
        while light.turn is not None:
            view = light.view(light.turn)
            same = view.keys() - {"hand", "commitment", "house"}
            assert {key: view[key] for key in same} == {key: table.view[key] for key in same}
            action = random.choice([table.passive] * 6 + POKER.legal(view)[:3])
            light.play(action)
            table.play(action)
        assert light.won(0, random) == pytest.approx(table.hand.outcome.scores[0], abs=1)


def test_a_trick_that_bets_three_pots_loses():
    overbet = [trick for trick in known_tricks() if trick.name == "barrel 3"]
    assert sum(Contest(Ranger, 2).play(overbet, 200, "test")[0]) < 0
