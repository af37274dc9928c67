"""A live hand: its seats, views and news."""

import json
from collections import Counter
from random import Random

import pytest

from games.poker.variants import VARIANTS
from tablehall import Outcome, Refusal
from tests.games.poker.table import NAMES, POKER, Table

CARDS = "As Ah 7c 2d Kd Jh 9s 5c 4h"


def test_seats_keep_their_numbers_across_gaps():
    table = Table((None, 100, None, 50, 80, None), "As Ah Ks Kh Qs Qh", button=3)
    assert table.hand.turn == (3,)
    assert table.view["stacks"] == [None, 98, None, 50, 79, None]
    assert [table.hand.view(seat)["hole"] for seat in (4, 1, 0, None)] == [["As", "Ah"], ["Ks", "Kh"], [], []]
    assert table.play("fold", "fold").hand.outcome == Outcome((0, 1, 0, 0, -1, 0), "a fold")


def test_the_deal_is_news():
    assert Table().news == "Hand 1: ana has the button. ana posts 1. ben posts 2."


def test_a_hand_won_by_a_fold_shows_nothing_and_the_uncalled_bet_is_no_part_of_the_pot():
    table = Table(cards=CARDS).play("raise 50", "fold")
    assert table.news == "ben folds. ana wins 4."
    assert (table.view["shown"], table.view["winnings"], table.view["stacks"]) == ([], [4, 0], [202, 198])


@pytest.mark.parametrize(
    ("stacks", "said", "returned"),
    [
        ((200, 200), ["raise 50", "fold"], {"seat": 0, "street": "preflop", "amount": 48}),
        ((200, 200), ["fold"], {"seat": 1, "street": "preflop", "amount": 1}),
        ((30, 200), ["call", "check", "all in", "call"], {"seat": 1, "street": "flop", "amount": 170}),
        ((200, 200), ["all in", "call"], None),
        ((200, 200), ["raise 50"], None),
    ],
)
def test_a_finished_hand_says_what_was_bet_and_not_called(stacks, said, returned):
    assert Table(stacks).play(*said).view["returned"] == returned


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_chip_that_is_bet_is_won_or_returned(variant):
    random = Random(variant)
    for _ in range(20):
        stacks = [random.randint(2, 40) for _ in range(random.randint(2, 4))]
        table = Table(stacks, variant=variant, blinds=(2, 4), ante=1)
        while table.hand.turn:
            table.play(random.choice(POKER.legal(table.view)))
        view, rounds = table.view, Counter()
        for deed in (deed for deed in view["history"] if deed["verb"] != "discard"):
            key = deed["street"], deed["seat"]
            rounds[key] = deed["amount"] + (0 if deed["verb"] in ("bet", "raise", "complete") else rounds[key])
        returned = view["returned"]["amount"] if view["returned"] else 0
        assert sum(view["winnings"]) + returned == rounds.total() + len(stacks), view


def test_a_beaten_hand_is_mucked_unseen():
    table = Table(cards=CARDS).play("call", *["check"] * 7)
    assert (
        table.news == "ana checks. ben shows A♠ A♥: a pair of aces. ana mucks. ben wins 4. Kickers: king, jack, nine."
    )
    assert "7c" not in json.dumps(table.hand.view(1))
    assert "7c" in table.hand.secrets(0)
    assert not table.hand.secrets(1)


def test_an_all_in_runs_out_the_board_and_names_each_pot():
    table = Table((10, 30, 50), "Ks Kh 7c 2d As Ah Qd Jh 9s 5c 4h").play("all in", "all in", "call")
    assert table.news == (
        "cy calls 28. Flop: Q♦ J♥ 9♠. Turn: 5♣. River: 4♥. ben shows K♠ K♥: a pair of kings. "
        "cy shows 7♣ 2♦: queen high. ana shows A♠ A♥: a pair of aces. "
        "ana wins 30 from the main pot. ben wins 40 from the side pot."
    )
    assert table.hand.outcome == Outcome((20, 10, -30), "showdown")


def test_side_pots_are_in_view_while_the_betting_goes_on():
    view = Table((10, 90, 90)).play("all in", "raise 30", "call", "bet 8").view
    assert view["pots"] == [{"amount": 30, "seats": [0, 1, 2]}, {"amount": 40, "seats": [1, 2]}]
    assert (view["pot"], view["history"][-1]) == (78, {"seat": 1, "street": "flop", "verb": "bet", "amount": 8})


def test_blinds_that_put_a_player_all_in_end_the_hand_as_it_starts():
    table = Table((1, 399), CARDS)
    assert (table.hand.turn, table.hand.outcome.scores) == ((), (-1, 1))
    assert table.news.startswith("Hand 1: ana has the button. ana posts 1 and is all in. ben posts 2. Flop:")


def test_a_timeout_checks_when_it_can_and_else_folds():
    table = Table()
    assert table.hand.timeout(0) == "fold"
    assert table.play("call").hand.timeout(1) == "check"


def test_a_player_may_fold_when_a_check_is_free():
    assert Table().play("call", "fold").hand.outcome.scores == (2, -2)


@pytest.mark.parametrize(("seat", "action"), [(1, "fold"), (0, "raise 3"), (0, "check")])
def test_a_wrong_action_changes_nothing(seat, action):
    table = Table()
    before = table.view, table.news
    with pytest.raises(Refusal):
        table.hand.apply(seat, action)
    assert (table.view, table.news) == before


def test_a_copy_plays_on_alone():
    table = Table()
    table.hand.copy().apply(0, "fold")
    assert table.play("call").hand.turn == (1,)


def test_a_table_that_has_not_dealt_has_the_same_keys():
    view = POKER.empty_view(POKER.configure([]))
    assert view.keys() == Table().view.keys()
    assert (POKER.legal(view), POKER.text(view, None, NAMES)) == ([], "No hand has been dealt yet.")


def test_show_during_a_hand_waits_for_its_end():
    table = Table(cards=CARDS).show(0)
    assert (table.news, table.hand.turn, table.view["showing"], table.view["shown"]) == ("", (0,), True, [])
    assert "ana shows 7♣ 2♦: king high." in table.check_down().news
    assert "p2 sm 7c2d" in table.export()


def test_show_after_a_hand_shows_at_once_and_only_once():
    table = Table(cards=CARDS).play("fold").show(0)
    assert (table.news, table.hand.outcome) == ("ana shows 7♣ 2♦.", Outcome((-1, 1), "a fold"))
    assert POKER.audit(None, table.view) is None
    assert '"d dh p1 ????", "d dh p2 7c2d"' in table.export()
    with pytest.raises(Refusal, match="are shown"):
        table.show(0)


@pytest.mark.parametrize(
    ("cards", "rank", "name"),
    [
        ("As Kh Ad Qc Ah 9s 7d 4c 2h", "K", "king"),
        ("As 9h Ad 8c Ah Ks Qd 4c 2h", "9", "nine"),  # Two kickers on the board come first.
        ("As 3h Qd 3c Kh Ks 8d 8c 2h", "A", "ace"),
        ("Qs 3h Js 3c As 9s 7s 4s 2h", "Q", "queen"),  # Two flushes, ace high.
        ("As 3h Kd 3c 8h 8s 8d 8c 2h", "A", "ace"),
        ("As Kh Qd Qc Ah 9s 7d 4c 2h", None, None),
        ("As Kh Ad 9c Ah Ks 9d 4c 2h", None, None),  # The second pair decides, and has a name.
        ("Ks Kh Qd Qc Ah As Ad 4c 2h", None, None),
        ("Ks Qs Kd 3c As 9s 7s 4c 2h", None, None),  # A flush against ace high.
        ("As 3h Ad 2c Ah Ks Qd Jc 8h", None, None),  # A split.
    ],
)
def test_a_showdown_names_the_kicker_that_decided_it(cards, rank, name):
    table = Table(cards=cards).play("all in", "call")
    assert {hand["seat"]: hand.get("kicker") for hand in table.view["shown"]} == {1: rank, 0: None}
    assert table.news.endswith(f"ben wins 400. The {name} kicker decides it.") if rank else "kicker" not in table.news


@pytest.mark.parametrize("mucked", ["Ad Qc", "Jd Tc"])
def test_a_kicker_does_not_give_away_a_mucked_hand(mucked):
    table = Table(cards=f"As Kh {mucked} Ah 9s 7d 4c 2h").check_down()
    assert table.news.endswith("ana mucks. ben wins 4. Kickers: king, nine, seven.")
    assert "kicker" not in table.view["shown"][0]


@pytest.mark.parametrize(
    ("board", "told"), [("Ah Ks 7d 4c 2h", " Kicker: seven."), ("Qh Js Td 4c 2h", ""), ("Ah Ad Kd 4c 2h", "")]
)
def test_against_a_mucked_hand_only_the_ranks_that_the_name_leaves_open_are_kickers(board, told):
    assert Table(cards=f"As Kh 8d 3c {board}").check_down().news.endswith(f"ana mucks. ben wins 4.{told}")


def test_each_pot_has_its_own_kicker():
    table = Table((200, 50, 200), "7s 7h As Kh Ad Qc Ah 9s 7d 4c 2h").play("all in", "all in", "call")
    assert table.news.endswith(
        "ben wins 150 from the main pot. cy wins 300 from the side pot. The king kicker decides it."
    )
