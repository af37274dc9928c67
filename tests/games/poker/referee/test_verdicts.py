"""Recorded hands, sound and broken, and what the referee says of each."""

import tomllib
from datetime import UTC, datetime
from io import StringIO
from pathlib import Path
from random import Random

import pytest

from games.poker import Poker
from games.poker.referee.entries import MOST_CHARACTERS
from games.poker.referee.verdicts import referee
from games.poker.variants import VARIANTS
from tablehall import Record, Seat, Step
from tests.games.poker.recorded import hand, verdict, verdicts

STACKS = [100, 100, 100]
HOLES = "AsAh KsKh 7c2d"
TO_THE_RIVER = "p3 f; p1 cbr 10; p2 cc; d db Qd9c4h; p1 cc; p2 cc; d db 3s; p1 cc; p2 cc; d db 8d; p1 cc; p2 cc"
WALK = hand(STACKS, HOLES, "p3 f; p1 f")
STUD = {"variant": "F7S", "antes": [1, 1], "blinds_or_straddles": None, "bring_in": 1, "small_bet": 4, "big_bet": 8}
DRAW = {"variant": "N2L1D"}
RECORDS = Path(__file__).parents[5] / "shared" / "records" / "poker"


def test_a_finished_hand_gives_its_stacks():
    [said] = referee(StringIO(hand(STACKS, HOLES, f"{TO_THE_RIVER}; p1 sm AsAh; p2 sm")))
    assert said.data == {"hand": "1", "finished": True, "stacks": [110, 90, 100]}
    assert said.text == "Hand 1: finished, stacks 110, 90, 100"


@pytest.mark.parametrize(
    ("actions", "stacks", "reason"),
    [
        ("p3 cbr 6", [99, 98, 94], "p1 is to act"),
        ("p3 f; p1 cc; p2 cc", [98, 98, 100], "the board is to be dealt 3 cards"),
        (TO_THE_RIVER, [90, 90, 100], "p1 is to show or muck"),
    ],
)
def test_a_hand_that_stops_early_is_unfinished_and_pays_nobody(actions, stacks, reason):
    assert verdict(hand(STACKS, HOLES, actions)) == {"hand": "1", "finished": False, "stacks": stacks, "reason": reason}


def test_cards_may_be_unknown_until_they_are_shown():
    said = verdict(hand(STACKS, "???? Ks?? ????", f"{TO_THE_RIVER}; p1 sm 5c5d; p2 sm KhKs"))
    assert said["stacks"] == [90, 110, 100]


@pytest.mark.parametrize("shown", ["p1 sm -; p2 sm KsKh", "p1 sm ????; p2 sm ????"])
def test_no_winner_is_guessed_from_unknown_cards(shown):
    said = verdict(hand(STACKS, "???? ???? ????", f"{TO_THE_RIVER}; {shown}"))
    assert (said["finished"], said["stacks"]) == (False, [90, 90, 100])
    assert "unknown at the showdown" in said["reason"]


def test_the_last_hand_left_at_a_showdown_wins_unseen():
    assert verdict(hand(STACKS, "???? ???? ????", f"{TO_THE_RIVER}; p1 sm"))["stacks"] == [90, 110, 100]


def test_both_players_in_a_side_pot_cannot_muck():
    board = "d db Qd9c4h; p1 cc; p2 cc; d db 3s; p1 cc; p2 cc; d db 8d; p1 cc; p2 cc"
    said = verdict(hand([100, 100, 2], HOLES, f"p3 cc; p1 cbr 10; p2 cc; {board}; p1 sm; p2 sm"))
    assert "would leave to nobody" in said["error"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_live_hand_exported_for_a_spectator_replays_to_the_same_stacks(variant):
    poker, random = Poker(), Random(1)
    for _ in range(25):
        format = poker.configure([variant, "2/4"], seats=random.randint(2, VARIANTS[variant].seats))
        names = tuple(f"player{seat}" for seat in range(format.seats))
        setup = poker.deal(format, [Seat(name, random.randint(1, 80)) for name in names], None, random).setup
        live, steps = poker.start(setup), []
        while not live.outcome:
            seat = live.turn[0]
            steps.append(Step(seat, random.choice(poker.legal(live.view(seat)))))
            live.apply(seat, steps[-1].action)
        started = datetime(2026, 3, 1, tzinfo=UTC)
        text = poker.export(Record("k3x9", 1, "example.org", started, names, format, setup, tuple(steps), live.outcome))
        assert verdict(text) == {"hand": "1", "finished": True, "stacks": tomllib.loads(text)["1"]["finishing_stacks"]}


def test_comments_and_cards_shown_after_the_hand_move_no_chips():
    assert verdict(hand(STACKS, HOLES, "# dull; p3 f # of course; p1 f; p2 sm Ks; p1 sm -"))["stacks"] == [99, 101, 100]


@pytest.mark.parametrize("check", ["", "p2 cc;"])
def test_a_check_with_no_opponent_left_to_bet_may_be_written_or_not(check):
    actions = f"p3 cc; p1 f; {check} p2 sm -; p3 sm -; d db Qd9c4h; d db 3s; d db 8d"
    assert verdict(hand([100, 100, 2], HOLES, actions))["stacks"] == [99, 103, 0]


@pytest.mark.parametrize(
    ("actions", "why"),
    [
        ("p1 cc", "out of turn, or an action is missing before it: p3 is to act"),
        ("p3 f; p1 cc; d db Qd9c4h", "p2 is to act"),
        ("p3 f; p1 cc; p2 cc; p1 cc", "the board is to be dealt 3 cards"),
        ("p3 f; p1 cc; p2 cc; d db Qd9c; p1 cc", "the board is to be dealt 1 card"),
        ("p3 f; p1 cc; p2 cc; d db Qd9c4h3s", "due 3 cards, not 4"),
        ("p3 f; p3 cc", "p3 is out of the hand"),
        ("p3 cbr 100; p3 f", "p3 is already all in"),
        ("p3 f; p1 f; p2 cc", "already over"),
        ("p3 sm 7c2d", "p3 is to act"),
        ("p3 cbr 100; p1 cc; p2 f; p3 sm", "both hands are turned face up"),
        ("p3 cbr 3", "at least 4 and at most 100"),
        ("p3 cbr 101", "at least 4 and at most 100"),
        ("p3 cbr 3.99", "at least 4.00 and at most 100.00"),
        ("p3 cbr -4", "plain digits"),
        ("p3 cbr 4,50", "plain digits"),
        ("p0 f", "no such player"),
        ("p4 f", "no such player"),
        ("p3 folds", "no such action"),
        ("p3 f; p1 cc; p2 cc; d db Qd9cAs", "As is a duplicate"),
        ("p3 f; p1 cc; p2 cc; d db Qd9c7c", "7c is a duplicate"),
        ("p3 f; p1 cc; p2 cc; d db QdQd4h", "Qd is a duplicate"),
        ("p3 f; p1 cc; p2 cc; d db Qd9c1x", "a card is a rank"),
        (f"{TO_THE_RIVER}; p1 sm AsAd", "p1 holds AsAh, which leaves no Ad"),
        (f"{TO_THE_RIVER}; p1 sm AsAs", "leaves no As"),
        (f"{TO_THE_RIVER}; p1 sm AsAh??", "holds 2 cards, not 3"),
    ],
)
def test_a_wrong_action_is_named_with_its_hand_and_its_reason(actions, why):
    *before, wrong = actions.split("; ")
    said = verdict("[41]\n" + hand(STACKS, HOLES, actions))
    assert said["error"].startswith(f'Hand 41, action {len(before) + 4} "{wrong}": ')
    assert why in said["error"]
    assert "stacks" not in said


def test_an_unknown_hand_cannot_turn_out_to_hold_a_card_of_the_board():
    assert "Qd is a duplicate" in verdict(hand(STACKS, "???? ???? ????", f"{TO_THE_RIVER}; p1 sm QdQs"))["error"]


def test_an_unknown_hand_may_discard_known_cards():
    actions = "p2 cc; p1 cc; p1 sd KsQs; p2 sd; d dh p1 7c??; p1 cc; p2 cc; p1 sm 7c5d4d3d2h; p2 sm -"
    assert verdict(hand([100, 100], "?????????? 8c6c4c3c2s", actions, **DRAW))["stacks"] == [102, 98]


def test_a_discard_comes_round_again_only_once_the_deck_is_spent():
    def drawn(players, first_draw):
        seats = [f"p{player}" for player in range(1, players + 1)]
        calls = [f"{seat} cc" for seat in seats[2:] + seats[:2]]
        discards = ["p1 sd KsQs4d3d2h", *(f"{seat} sd ??????????" for seat in seats[1:])]
        draws = [f"d dh {seat} ??????????" for seat in seats[:-1]]
        actions = "; ".join([*calls, *discards, *draws, f"d dh {seats[-1]} {first_draw}"])
        return verdict(hand([100] * players, "KsQs4d3d2h" + " ??????????" * (players - 1), actions, **DRAW))

    assert "Ks is a duplicate" in drawn(5, "????????Ks")["error"]
    assert drawn(6, "????????Ks")["reason"] == "p1 is to act"


def test_a_player_discards_only_their_own_cards():
    said = verdict(hand([100, 100], "KsQs4d3d2h 8c6c4c3c2s", "p2 cc; p1 cc; p1 sd 8c", **DRAW))
    assert "leaves no 8c" in said["error"]


def test_in_stud_the_lowest_up_card_brings_in():
    assert verdict(hand([50, 50], "????Ks ????2d", "p2 pb; p1 f", **STUD))["stacks"] == [49, 51]
    assert "p2 is to bring in" in verdict(hand([50, 50], "????Ks ????2d", "p1 pb", **STUD))["error"]


@pytest.mark.parametrize("holes", ["????Ks ??????", "?????? ??????"])
def test_a_player_whose_up_card_is_unknown_may_be_the_one_to_open(holes):
    actions = "p2 pb; p1 cc; d dh p1 ??; d dh p2 ??; p2 cbr 4; p1 f"
    assert verdict(hand([50, 50], holes, actions, **STUD))["stacks"] == [48, 52]


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"variant": "XX"}, "the variant 'XX' is unknown"),
        ({"variant": None}, "the field variant is missing"),
        ({"variant": ["NT"]}, "variant is ['NT'], but it should be a valid string"),
        ({"min_bet": None}, "the field min_bet is missing"),
        ({"min_bet": True}, "min_bet is True"),
        ({"blinds_or_straddles": None}, "the field blinds_or_straddles is missing"),
        ({"blinds_or_straddles": [0, 0, 0]}, "stakes are impossible"),
        ({"variant": "NS"}, "short-deck hold'em, which is not played here"),
        ({"antes": [-1, 0, 0]}, "item 1 of antes is -1, but it should be from 0 to"),
        ({"starting_stacks": [100, "100", 100]}, "item 2 of starting_stacks is '100'"),
        ({"starting_stacks": [100, 100, 0]}, "item 3 of starting_stacks is 0"),
        ({"starting_stacks": [100] * 11}, "starting_stacks lists 11"),
        ({"antes": [0, 0]}, "antes needs an amount for each of the 3 players"),
        ({"actions": "p3 f"}, "actions is 'p3 f', but it should be a valid list"),
        ({"actions": [""] * 2001}, "at most 2000 items"),
    ],
)
def test_a_wrong_field_is_named(changes, why):
    text = hand(STACKS, HOLES, **{name: value for name, value in changes.items() if name != "actions"})
    if "actions" in changes:
        text = text[: text.index("actions =")] + f"actions = {changes['actions']!r}\n"
    assert why in verdict(text)["error"]


def test_recorded_stacks_are_checked_and_never_believed():
    assert "error" not in verdict(WALK + "finishing_stacks = [99.0, 101.0, 100.0]")
    said = verdict(WALK + "finishing_stacks = [101, 99, 100]")
    assert said["error"] == "Hand 1: finishing_stacks has 101, 99, 100, but the rules give 99, 101, 100."
    assert said["stacks"] == [99, 101, 100]
    assert "has 99.5, 100.5, 100, but" in verdict(WALK + "finishing_stacks = [99.5, 100.5, 100]")["error"]


@pytest.mark.parametrize(
    ("broken", "why"),
    [
        ("variant = NT\n", "line 9, column 11"),
        ('actions = ["p3 f",\n', "not TOML"),
        ("", "variant is missing"),
        ("x = " + "[" * 5000 + "\n", "nested too deeply"),
        ("x = '''" + "y" * 3 * MOST_CHARACTERS + "\n", "longer than 100,000 characters"),
    ],
    ids=["syntax", "open list", "empty", "deep", "long"],
)
def test_a_broken_hand_does_not_stop_the_next(broken, why):
    first, second, third = verdicts(f"[1]\n{WALK}[2]\n{broken}[3]\n{WALK}")
    assert first["stacks"] == third["stacks"] == [99, 101, 100]
    assert second["error"].startswith("Hand 2 (line 8): ")
    assert why in second["error"]


def test_only_a_real_header_starts_a_hand():
    notes = '_note = """\n[7]\n"""\n_quote = "\'\'\'" # """\n[1._more]\nseen = true\n'
    said = verdicts(f"# Friday\n\n[1]\n{WALK}{notes}  [ 'final hand' ] # at last\n{WALK}[1]\n{WALK}")
    assert [(each["hand"], each["finished"]) for each in said] == [("1", True), ("final hand", True), ("1", True)]


def test_a_verdict_comes_before_the_next_hand_is_read():
    file = StringIO(f"[1]\n{WALK}[2]\n{WALK}")
    next(referee(file))
    assert file.read() == WALK


def test_a_muddled_hand_gets_a_verdict_that_makes_no_chips_and_loses_none():
    random = Random(1)
    sound = f"{TO_THE_RIVER}; p1 sm AsAh; p2 sm KsKh".split("; ")
    strays = [*sound, "p1 sm", "p2 sm", "p1 cbr 90", "p2 f", "p1 sd", "p3 pb", "d db ??", "d dh p1 ??", "p2 sm ????"]
    for _ in range(500):
        actions, place = list(sound), random.randrange(len(sound))
        actions[place : place + random.randint(0, 2)] = random.choices(strays, k=random.randint(0, 2))
        said = verdict(hand(STACKS, HOLES, "; ".join(actions)))
        assert "error" in said or not said["finished"] or sum(said["stacks"]) == 300


needs_records = pytest.mark.skipif(not RECORDS.is_dir(), reason="the collection of real hands is not here")


@needs_records
@pytest.mark.parametrize("name", ["pluribus", "pokerstars-tournaments", "wsop-2023-ppc"])
def test_real_hands_reach_their_recorded_stacks(name):
    text = (RECORDS / f"{name}.phhs").read_text()
    assert [said.get("stacks") for said in verdicts(text)] == [
        fields["finishing_stacks"] for fields in tomllib.loads(text).values()
    ]


@needs_records
def test_real_hands_that_break_a_rule_are_told_which():
    said = verdicts((RECORDS / "disagreements.phhs").read_text())
    assert [(one["finished"], one.get("error")) for one in said[:5]] == [(True, None)] * 5
    for one, cause in zip(said[5:], ["no opponent has the chips", *["p2 is already all in"] * 2], strict=True):
        assert cause in one["error"]
