"""Hands as cash games record them: cents, unknown stacks, posted blinds, rake, and cards shown late or never."""

from decimal import Decimal
from io import StringIO
from math import inf
from random import Random

import pytest

from games.poker.referee.verdicts import referee
from games.poker.rules import Rules
from games.poker.variants import BY_CODE
from tests.games.poker.recorded import hand, verdict

UNKNOWN = "???? ???? ????"
BOARD = "d db Qd9c4h; d db 3s; d db 8d"
CHECKED_DOWN = "d db Qd9c4h; p1 cc; p2 cc; d db 3s; p1 cc; p2 cc; d db 8d; p1 cc; p2 cc"
TO_THE_RIVER = f"p3 f; p1 cbr 10; p2 cc; {CHECKED_DOWN}"
ALL_IN = "p3 f; p1 cbr 100; p2 cc"
TIE = "p1 sm AsKh; p2 sm AhKs"


def said(*arguments, **changes):
    (only,) = referee(StringIO(hand(*arguments, **changes)))
    return only


def test_cents_are_counted_exactly():
    walk = said([0.3, 1.1, 10], UNKNOWN, "p3 cbr 0.7; p1 f; p2 f", blinds=(0.1, 0.2))
    assert walk.data["stacks"] == [0.2, 0.9, 10.3]
    assert walk.text == "Hand 1: finished, stacks 0.20, 0.90, 10.30"


@pytest.mark.parametrize(
    ("blinds", "stacks"),
    [
        ((1, 2), [11, 10, 9]),
        ((0.5, 1), [10.25, 10.25, 9.5]),
        ((0.05, 0.1), [10.03, 10.02, 9.95]),
        ((0.001, 0.002), [10.001, 10, 9.999]),
    ],
)
def test_a_pot_is_split_in_the_records_own_unit(blinds, stacks):
    actions = f"p3 f; p1 cc; p2 cc; {CHECKED_DOWN}; {TIE}"
    assert verdict(hand([10] * 3, UNKNOWN, actions, blinds=blinds, antes=[0, 0, blinds[0]]))["stacks"] == stacks


def test_the_noise_of_a_program_that_wrote_floats_is_dropped():
    actions = f"p3 cbr {0.1 + 0.2}; p1 f; p2 f"
    assert verdict(hand([1, 1, 0.7 - 0.4], UNKNOWN, actions, blinds=(0.05, 0.1)))["stacks"] == [0.95, 0.9, 0.45]


def test_an_unknown_stack_stays_unknown_and_covers_every_bet():
    shoved = said([inf, 100, inf], UNKNOWN, f"p3 f; p1 cbr 5000; p2 cc; {BOARD}; p1 sm 7c2d; p2 sm AsAh")
    assert shoved.data == {"hand": "1", "finished": True, "stacks": [None, 200, None], "net": [-100, 100, 0]}
    assert shoved.text == "Hand 1: finished, stacks unknown, 200, unknown, net -100, +100, 0"
    assert verdict(hand([inf] * 3, UNKNOWN, "p3 cbr 3"))["error"].endswith("must be to at least 4.")


@pytest.mark.parametrize("variant", ["NT", "PO"])
def test_a_hand_gives_the_same_winnings_in_chips_in_cents_and_with_its_deep_stacks_unknown(variant):
    random, size = Random(1), 2 if variant == "NT" else 4
    for _ in range(40):
        stacks = [random.choice([10**6, random.randint(3, 60)]) for _ in range(random.randint(2, 5))]
        rules, actions = _play_at_random(variant, size, stacks, random)
        holes = " ".join(["??" * size] * len(stacks))

        def replayed(stacks, unit, actions=actions, holes=holes):
            written = "; ".join(action.format(*(chips * unit for chips in bet)) for action, *bet in actions)
            return verdict(hand(stacks, holes, written, blinds=(float(unit), float(2 * unit)), variant=variant))

        assert replayed(stacks, 1)["stacks"] == rules.stacks
        assert replayed([chips / 100 for chips in stacks], Decimal("0.01"))["stacks"] == [
            chips / 100 for chips in rules.stacks
        ]
        if 10**6 in stacks:
            assert replayed([inf if chips == 10**6 else chips for chips in stacks], 1)["net"] == rules.payoffs


def _play_at_random(code, size, stacks, random):
    """The rules at the end of a hand, and its actions after the deal, each with the chips that it bets."""
    stakes = {name: 2 * size for name, size in BY_CODE[code].bets.items()}
    stakes |= {"antes": (), "blinds_or_straddles": [1, 2, *[0] * (len(stacks) - 2)]}
    rules = Rules.from_fields({"variant": code, "starting_stacks": stacks, **stakes})
    deck, actions = random.sample([rank + suit for rank in "23456789TJQKA" for suit in "cdhs"], 52), []
    holes = ["".join(deck.pop() for _ in range(size)) for _ in stacks]
    for player, cards in enumerate(holes):
        rules.deal_hole(cards, player)
    while rules.status:
        if (player := rules.showdown_index) is not None:
            rules.show_or_muck_hole_cards(True, player)
            actions.append((f"p{player + 1} sm {holes[player]}",))
        elif (player := rules.actor_index) is None:
            rules.deal_board(cards := "".join(deck.pop() for _ in range(rules.board_dealing_count)))
            actions.append((f"d db {cards}",))
        elif rules.contested and rules.can_complete_bet_or_raise_to() and random.random() < 0.3:
            actions.append((f"p{player + 1} cbr {{}}", rules.complete_bet_or_raise_to().amount))
        elif rules.checking_or_calling_amount and random.random() < 0.2:
            rules.fold()
            actions.append((f"p{player + 1} f",))
        else:
            rules.check_or_call()
            actions.append((f"p{player + 1} cc",))
    return rules, actions


def test_a_newcomers_post_is_live_and_does_not_change_who_acts_first():
    posted = {"holes": f"{UNKNOWN} ????", "blinds_or_straddles": [1, 2, 0, -2]}
    actions = "p3 f; p4 cc; p1 f; p2 cbr 8; p4 f"
    assert verdict(hand([100] * 4, actions=actions, **posted))["stacks"] == [99, 103, 100, 98]
    assert "p3 is to act" in verdict(hand([100] * 4, actions="p1 f", **posted))["error"]


@pytest.mark.parametrize(
    "ending",
    [
        f"{BOARD}; p1 sm KsKh; p2 sm AsAh",
        f"p1 sm ????; p2 sm ????; {BOARD}; p2 sm AsAh; p1 sm KsKh",
        f"p1 sm KsKh; {BOARD}; p2 sm AsAh",
        f"p1 sm KsKh; p2 sm AsAh; {BOARD}; p1 sm KsKh; p2 sm AsAh",
        "d db Qd9c4h; p1 sm Ks??; d db 3s; p2 sm AsAh; d db 8d; p1 sm KsKh",
    ],
)
def test_players_who_are_all_in_may_show_at_any_time(ending):
    expected = {"hand": "1", "finished": True, "stacks": [0, 200, 100]}
    assert verdict(hand([100] * 3, UNKNOWN, f"{ALL_IN}; {ending}")) == expected


def test_known_hands_that_are_all_in_need_not_be_shown():
    assert verdict(hand([100] * 3, "KsKh AsAh ????", f"{ALL_IN}; {BOARD}"))["stacks"] == [0, 200, 100]


@pytest.mark.parametrize("ending", ["p1 sm ????; p2 sm 7c2d", "p2 sm 7c2d; p1 sm ????", "p2 sm 7c2d"])
def test_a_hand_that_is_never_shown_loses_and_the_verdict_says_so(ending):
    lost = said([100] * 3, UNKNOWN, f"{TO_THE_RIVER}; {ending}")
    assert lost.data == {"hand": "1", "finished": True, "stacks": [90, 110, 100], "unshown": ["p1"]}
    assert lost.text.endswith("; p1 did not show")


def test_a_hand_that_is_shown_in_part_plays_the_cards_that_are_shown():
    assert verdict(hand([100] * 3, UNKNOWN, f"{TO_THE_RIVER}; p1 sm Qs??; p2 sm JsJh"))["stacks"] == [110, 90, 100]


def test_a_record_that_stops_before_the_best_known_hand_is_shown_is_unfinished():
    cut = verdict(hand([100] * 3, "KsKh AsAh ????", f"{TO_THE_RIVER}; p1 sm KsKh"))
    assert (cut["finished"], cut["reason"]) == (False, "p2 is to show or muck")


def test_a_side_pot_with_no_known_hand_is_not_awarded():
    actions = f"p3 cc; p1 cbr 10; p2 cc; {CHECKED_DOWN}; p1 sm ????; p2 sm ????; p3 sm AsAh"
    assert verdict(hand([100, 100, 2], UNKNOWN, actions))["reason"] == "every hand in a pot is unknown at the showdown"


def test_a_bet_may_be_cut_down_to_what_the_opponent_has_left_and_no_further():
    limit = {"variant": "FT", "small_bet": 10, "big_bet": 20, "blinds": (5, 10)}
    assert verdict(hand([14, 100], "???? ????", "p2 cbr 14; p1 f", **limit))["stacks"] == [4, 110]
    assert "must be to" in verdict(hand([14, 100], "???? ????", "p2 cbr 13", **limit))["error"]


def test_what_the_winner_lacks_is_reported_as_rake():
    raked = said([100] * 3, UNKNOWN, f"{TO_THE_RIVER}; p1 sm AsAh; p2 sm", finishing_stacks=[109.05, 90, 100])
    assert raked.data == {"hand": "1", "finished": True, "stacks": [110, 90, 100], "rake": 0.95}
    assert raked.text.endswith("before a rake of 0.95")


@pytest.mark.parametrize("recorded", [[111, 90, 100], [109, 91, 100], [110, 89, 100], [105, 90, 100], [90, 110, 100]])
def test_a_difference_that_no_rake_explains_is_an_error(recorded):
    wrong = verdict(hand([100] * 3, UNKNOWN, f"{TO_THE_RIVER}; p1 sm AsAh; p2 sm", finishing_stacks=recorded))
    assert wrong["error"].endswith("but the rules give 110, 90, 100.")


@pytest.mark.parametrize(("recorded", "sound"), [([10.5, 10.5, 9], True), ([10, 11, 9], True), ([9, 12, 9], False)])
def test_an_odd_chip_may_be_cut_up_or_go_to_another_winner(recorded, sound):
    actions = f"p3 f; p1 cc; p2 cc; {CHECKED_DOWN}; {TIE}"
    split = verdict(hand([10] * 3, UNKNOWN, actions, antes=[0, 0, 1], finishing_stacks=recorded))
    assert (split["stacks"], "error" not in split) == ([11, 10, 9], sound)


def test_the_winners_of_different_pots_share_no_odd_chip():
    actions = f"p3 cc; p1 cbr 10; p2 cc; {CHECKED_DOWN}; p1 sm KsKh; p2 sm 7c2d; p3 sm AsAh"
    assert "give 106, 90, 6" in verdict(hand([100, 100, 2], UNKNOWN, actions, finishing_stacks=[105, 90, 7]))["error"]
