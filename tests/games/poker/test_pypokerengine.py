"""Players written for PyPokerEngine hear at our tables what they hear from its own dealer."""

import copy
import json
from dataclasses import replace
from random import Random

import pytest
from pypokerengine.engine.card import Card
from pypokerengine.engine.dealer import Dealer
from pypokerengine.engine.deck import Deck
from pypokerengine.players import BasePokerPlayer
from pypokerengine.utils.game_state_utils import restore_game_state

from games.poker.cards import DECK
from games.poker.pypokerengine import PyPokerEngineAgent
from tablehall import Refusal, load_agent, load_game
from tablehall._arena.plan import make_plan
from tablehall._arena.workers import play
from tests.arbiter.stage import staged

NAMES = ["ana", "ben", "cy"]
TOP = ["As", "Ah", "Kd", "Kc", "Qs", "Qh", "2c", "7d", "9h", "Js", "3c"]


class Scribe(BasePokerPlayer):
    """Notes all that it hears, and takes its answers from a list; when that is empty, it calls."""

    def __init__(self, answers=None):
        self.heard, self.answers = [], [] if answers is None else answers

    def note(self, *said):
        self.heard.append(copy.deepcopy(said))

    def declare_action(self, valid_actions, hole_card, round_state):
        self.note("ask", valid_actions, hole_card, round_state)
        answer = self.answers.pop(0) if self.answers else "call"
        return {"call": ("call", valid_actions[1]["amount"]), "fold": ("fold", 0)}.get(answer, answer)

    def receive_game_start_message(self, game_info):
        self.note("game", game_info)

    def receive_round_start_message(self, round_count, hole_card, seats):
        self.note("round", round_count, hole_card, seats)

    def receive_street_start_message(self, street, round_state):
        self.note("street", street, round_state)

    def receive_game_update_message(self, new_action, round_state):
        self.note("update", new_action, round_state)

    def receive_round_result_message(self, winners, hand_info, round_state):
        self.note("result", winners, hand_info, round_state)


class Maniac(Scribe):
    """Plays at random, and checks what it hears with PyPokerEngine's own tools."""

    def __init__(self):
        super().__init__()
        self.random = Random(1)

    def declare_action(self, valid_actions, hole_card, round_state):
        assert round_state["seats"][round_state["next_player"]]["uuid"] == self.uuid
        players = restore_game_state(round_state)["table"].seats.players
        assert sum(player.stack + player.pay_info.amount for player in players) == 200 * len(players)
        choice = self.random.choice(valid_actions)
        amount = choice["amount"]
        return choice["action"], self.random.choice([*amount.values()]) if choice["action"] == "raise" else amount


def at_their_table(answers, stacks, ante, monkeypatch):
    """The button is the last seat, and cards are dealt from the first."""
    monkeypatch.setattr(Deck, "shuffle", lambda deck: None)
    dealer, players = Dealer(1, stacks[0], ante), [Scribe(answers) for _ in stacks]
    dealer.uuid_list = NAMES[::-1]
    for name, player, stack in zip(NAMES, players, stacks, strict=True):
        dealer.register_player(name, player)
        dealer.table.seats.players[-1].stack = stack
    dealer.table.dealer_btn = 2
    dealer.table.deck.deck = [Card.from_str(card[::-1]) for card in reversed(TOP)]
    dealer.start_game(1)
    return players[0].heard


def at_our_table(answers, stacks, ante=0, variant="holdem", only_turns=False):
    setup = {"variant": variant, "blinds": [1, 2], "ante": ante, "hand": 1, "button": len(stacks) - 1, "stacks": stacks}
    hand = load_game("poker").start(setup | {"deck": TOP + [card for card in DECK if card not in TOP]})
    guests = [PyPokerEngineAgent(Scribe(answers)) for _ in stacks]
    while True:
        outcome = hand.outcome and {"scores": hand.outcome.scores}
        views = [hand.view(seat) | {"players": NAMES, "outcome": outcome} for seat in range(len(stacks))]
        for guest, view in zip(guests, views, strict=True):
            if outcome or not only_turns:
                guest.observe(view)
                guest.observe(view)
        if outcome:
            return guests[0].player.heard
        [seat] = hand.turn
        hand.apply(seat, hand.read(seat, guests[seat].act(views[seat])))


@pytest.mark.parametrize("only_turns", [False, True], ids=["every view twice", "views missed"])
@pytest.mark.parametrize(
    ("answers", "stacks", "ante"),
    [
        ([], [100, 100, 100], 0),
        ([("raise", 6)], [100, 100, 100], 1),
        ([("raise", 6), ("raise", 14), "fold", "call", "call", ("raise", 10)], [100, 100, 100], 0),
        ([("raise", 6), ("raise", 30), "call", "call", ("raise", 8)], [30, 100, 100], 0),
        ([("raise", 100)], [100, 100, 100], 0),
        ([("raise", 6), "fold", "fold"], [100, 100, 100], 0),
    ],
    ids=["checked down", "antes", "raises", "a side pot", "all in", "folded"],
)
def test_a_player_hears_the_same_as_from_the_real_engine(answers, stacks, ante, only_turns, monkeypatch):
    theirs = at_their_table(list(answers), stacks, ante, monkeypatch)
    ours = at_our_table(list(answers), stacks, ante, only_turns=only_turns)
    # The known differences: no last round, no cards dealt after the end, no mucked hand, and the limits of
    # a raise: PyPokerEngine allows half a raise over the big blind, and offers one to a player who can only call.
    theirs[0][1]["rule"]["max_round"] = 1000
    _, _, hands, state = theirs[-1]
    if not hands:
        state["community_card"] = []
    hands[:] = [hand for hand in hands if hand in ours[-1][2] or hand["uuid"] == "ana"]
    for mine, real in zip(ours, theirs, strict=True):
        if real[0] == "ask":
            assert mine[1][2]["amount"].keys() == real[1][2]["amount"].keys()
            if real[3]["street"] == "preflop" and real[1][1]["amount"] in (2, 100):
                real[1][2] = mine[1][2]
        assert mine == real


def test_heads_up_actions_are_listed_as_they_came():
    *_, state = at_our_table([], [100, 100])[-1]
    assert [action["uuid"] for action in state["action_histories"]["flop"]] == ["ana", "ben"]
    assert state["small_blind_pos"] == state["dealer_btn"] == 1


def test_a_raise_is_brought_within_the_limit_and_one_past_the_cap_is_a_call():
    heard = at_our_table([("raise", 50), ("raise", -1), *[("raise", 50)] * 3], [100, 100], variant="limit")
    actions = [(said[1]["action"], said[1]["amount"]) for said in heard if said[0] == "update"]
    assert actions[:4] == [("raise", 4), ("raise", 6), ("raise", 8), ("call", 8)]


def test_a_bare_action_is_taken_and_a_bare_raise_is_the_least():
    class Terse(Scribe):
        def declare_action(self, *_):
            return self.answers.pop(0)

    setup = {"variant": "limit", "blinds": [1, 2], "hand": 1, "button": 0, "stacks": [100, 100], "deck": list(DECK)}
    view = load_game("poker").start(setup).view(0) | {"players": NAMES}
    agent = PyPokerEngineAgent(Terse(["call", "raise", "fold", None]))
    assert [agent.act(view) for _ in range(3)] == ["call", "raise 4", "fold"]
    with pytest.raises(ValueError, match="gave None"):
        agent.act(view)


def setup_ai():
    return Scribe(["fold"])


def test_a_factory_makes_the_player():
    assert load_agent("poker", f"{__file__}:setup_ai").player.answers == ["fold"]


def test_an_unknown_action_or_variant_is_an_error():
    with pytest.raises(ValueError, match="gave 'check'"):
        at_our_table([("check", 0)], [100, 100])
    with pytest.raises(ValueError, match="only hold'em, not omaha"):
        at_our_table([], [100, 100], variant="omaha")


@pytest.mark.parametrize(("game", "seats"), [("poker", 2), ("poker limit", 2), ("poker 4max", 4)])
def test_a_player_runs_unchanged_in_the_arena(game, seats):
    plan = make_plan(game, [f"{__file__}:Maniac", *["random"] * (seats - 1)], games=60)
    sheets = play(replace(plan, launches=(None,) * seats))  # A process of its own would import all of this file.
    assert [(len(sheet.games), sheet.forfeits) for sheet in sheets] == [(60 // seats, {})] * seats


async def test_a_player_runs_unchanged_at_a_live_table(tmp_path):
    agent = load_agent("poker", f"{__file__}:Scribe")
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        ana, ben = await hall.pair("poker")
        seen = 0
        while ana.state.view["hand"] < 3:
            for state in ana.states[seen:]:
                agent.observe(state.view)
            seen = len(ana.states)
            if ana.state.my_turn:
                await ana.acts(agent.act(ana.state.view))
            elif ben.state.my_turn:
                await ben.acts(ben.state.view["legal"][1])
            else:
                await hall.wait(5)
    kinds = [said[0] for said in agent.player.heard]
    assert [kinds.count(kind) for kind in ("game", "round", "street", "ask", "result")] == [1, 2, 8, 8, 2]
    assert agent.player.uuid == ana.bare
    assert json.dumps(agent.player.heard)


def test_another_class_is_refused_with_both_kinds_named():
    with pytest.raises(Refusal, match=r"tablehall\.Agent, nor a player for pypokerengine"):
        load_agent("poker", "collections:Counter")
