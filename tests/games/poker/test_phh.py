"""Exports hide what was never shown, and replay in PokerKit."""

import io
import json
import tomllib
from random import Random

import pytest
from pokerkit import HandHistory

from games.poker.audit import audit_record
from games.poker.cards import DECK
from games.poker.deal import blind_seats
from games.poker.variants import VARIANTS
from tests.games.poker.table import NAMES, POKER, Table
from tests.matrices import slow_except

CARDS = "As Ah 7c 2d Kd Jh 9s 5c 4h"


def dealt(export):
    return [action.split()[3] for action in tomllib.loads(export)["1"]["actions"] if action.startswith("d dh")]


def test_only_shown_cards_and_ones_own_are_exported():
    folded = Table(cards=CARDS).play("fold")
    assert (dealt(folded.export()), dealt(folded.export(seat=0))) == (["????", "????"], ["????", "7c2d"])
    assert dealt(Table(cards=CARDS).play("call", *["check"] * 7).export()) == ["AsAh", "????"]


def test_names_stay_text():
    names = ['a"]\n[2]\\', "b'''\x7f\u2028🂡"]
    assert tomllib.loads(Table().play("fold").export(players=names))["1"]["players"] == names[::-1]


def test_a_hand_with_a_dead_small_blind_replays_in_stock_pokerkit():
    table = Table((50, None, 50, 50), small=1, big=2).play("fold", "fold")
    assert table.news == "ana folds. cy takes back the blind."
    (history,) = HandHistory.load_all(io.BytesIO(table.export().encode()))
    *_, end = history
    assert (history.blinds_or_straddles, end.status, end.stacks) == ([2, 0, 0], False, [50, 50, 50])


def random_table(random, variant):
    """Any seats and uneven stacks, but a full big blind or bring-in: PokerKit prices a short one differently."""
    most, ante = VARIANTS[variant].seats, int(VARIANTS[variant].stud)
    stacks = [
        random.choice([None, random.randint(1, 30), random.randint(1, 300)]) for _ in range(random.randint(2, most))
    ]
    button, other = random.sample(range(len(stacks)), 2)
    stacks[button], stacks[other] = random.randint(1, 60), random.randint(1, 60)
    big_blind = blind_seats({"stacks": stacks, "button": button})[1]
    stacks[big_blind] = max(5, stacks[big_blind])
    stacks = [stack and stack + 3 * ante for stack in stacks]
    return Table(stacks, " ".join(random.sample(DECK, 52)), button=button, blinds=(2, 5), variant=variant, ante=ante)


def departs_from_pokerkit(view):
    """It merges side pots before it splits them, and looks for a low among players who have no part in one."""
    pots = [award["pot"] for award in view["awards"]]
    return any(pots) and len(set(pots)) < len(pots)


@pytest.mark.filterwarnings("error", "ignore:There is no reason for this player to fold")
@pytest.mark.parametrize("variant", slow_except(VARIANTS, "holdem"))
def test_random_hands_keep_their_secrets_and_replay_in_stock_pokerkit(variant):
    random = Random(7)
    tables = [random_table(random, variant) for _ in range(60)]
    for table in tables:
        while table.hand.turn:
            assert sum(filter(None, table.view["stacks"])) + table.view["pot"] == sum(
                filter(None, table.setup["stacks"])
            )
            legal = POKER.legal(table.view)
            table.play(random.choice([*legal, legal[1], legal[1]]))
        public = json.dumps(table.view) + POKER.text(table.view, None, NAMES) + "".join(table.hand.news(NAMES))
        public += table.export()
        assert not [secret for seat in range(10) for secret in table.hand.secrets(seat) if secret in public]
        assert sum(table.hand.outcome.scores) == 0
        for seat in (None, table.hand.order[0]):
            audit_record(tomllib.loads(export := table.export(seat))["1"])
            (verdict,) = POKER.referee(io.StringIO(export))
            assert verdict.data["stacks"] == table.hand.rules.stacks
    joined = "".join(table.export(number=number) for number, table in enumerate(tables, 1))
    for table, history in zip(tables, HandHistory.load_all(io.BytesIO(joined.encode())), strict=True):
        *_, end = history
        assert not end.status
        if not departs_from_pokerkit(table.view):
            assert end.stacks == history.finishing_stacks
        assert history.finishing_stacks == [table.view["stacks"][seat - 1] for seat in history.seats]
