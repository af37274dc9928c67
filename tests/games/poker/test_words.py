"""Bets as people type them."""

import pytest

from tablehall import Refusal
from tests.games.poker.table import POKER, Table

TALK = ["bet you won't", "", "all in all", "I bet", "I'm 30", "just call", "nice pot", "Max", "1/2", "half", "2 bet"]
TALK += [
    "75 pot",
    "1½ pot",
    "bet 1 1/2 pot",
    "1/0 pot",
    "1,000x",
    "make it",
    "I never fold",
    "raise to 20 more",
    "pot?",
    "please call",
    "twice",
    "open 30",
    "let's go all in",
    "bet two hundred",
]


@pytest.mark.parametrize(
    ("words", "action"),
    [
        ("Call", "call"),
        (" call. ", "call"),
        ("call 1", "call"),
        ("FOLD!", "fold"),
        ("check/fold", "fold"),
        ("raise 18", "raise 18"),
        ("Bet 18", "raise 18"),
        ("raise18", "raise 18"),
        ("raise by 6", "raise 8"),
        ("raise to 1,200", "raise 1200"),
        ("Raise to 1\N{NO-BREAK SPACE}200.", "raise 1200"),
        ("re-raise $20", "raise 20"),
        ("All-in", "raise 2000"),
        ("all–in", "raise 2000"),
        ("allin", "raise 2000"),
        ("I call", "call"),
        ("I’ll just call.", "call"),
        ("i fold", "fold"),
        ("I'm all in!", "raise 2000"),
        ("I am going all-in", "raise 2000"),
        ("Shove", "raise 2000"),
        ("I raise you 10", "raise 12"),
        ("raise 10 more", "raise 12"),
        ("make it 30", "raise 30"),
        ("3-bet to 30", "raise 30"),
        ("raise 1.5k", "raise 1500"),
        ("raise to 30, please.", "raise 30"),
        ("ok, I call", "call"),
        ("bump it up to 30", "raise 30"),
        ("open to 6", "raise 6"),
        ("raise 40$", "raise 40"),
        ("raise to eight", "raise 8"),
        ("checkfold", "fold"),
        ("x/f", "fold"),
        ("check or fold", "fold"),
        ("call any", "call"),
        ("check/call", "call"),
    ],
)
def test_bets_are_read_as_phones_write_them(words, action):
    assert POKER.recognises(words)
    assert Table((2000, 2000)).read(words) == action


@pytest.mark.parametrize("words", ["call me later", "nice fold", "call?", *TALK])
def test_talk_is_not_an_action(words):
    assert not POKER.understands(words)
    with pytest.raises(Refusal) as refusal:
        Table().read(words)
    assert refusal.value.condition == "unknown"


@pytest.mark.parametrize(
    "words",
    ["check", "raise", "raise 3", "raise 201", "raise 4.5", "raise -8", "raise 1,20", "call 7", "bet " + "9" * 5000],
    ids=lambda words: words[:12],
)
def test_a_refusal_states_the_legal_amounts(words):
    assert POKER.recognises(words)
    with pytest.raises(Refusal, match=r"1 to call\. Type fold, call or raise 4 to 200\.$"):
        Table().read(words)


def test_a_call_of_nothing_is_not_taken_for_a_check():
    with pytest.raises(Refusal, match=r"nothing to call\. Type fold, check or bet 2 to 198\."):
        Table().play("call", "check").read("call")


@pytest.mark.parametrize("stacks", [(50, 200), (200, 50)])
def test_all_in_calls_an_all_in(stacks):
    assert Table(stacks).play("all in").read("all in") == "call"


def test_limit_needs_no_amount_and_takes_no_other():
    table = Table(variant="limit")
    assert table.read("raise") == "raise 4"
    assert POKER.legal(table.view) == ["fold", "call", "raise 4"]
    for words in ("raise 6", "all in"):
        with pytest.raises(Refusal, match=r"or raise 4\.$"):
            table.read(words)


def first_to_act():
    return Table((1000,) * 3, blinds=(5, 10))


def free_on_the_flop():
    """The pot is 60."""
    return Table((1000, 1000), blinds=(5, 10)).play("raise 30", "call")


def facing_a_raise():
    """The player has bet 20 into 60, and has been raised to 50."""
    return free_on_the_flop().play("bet 20", "raise 50")


@pytest.mark.parametrize(
    ("sizes", "totals"),
    [
        ("pot|bet pot|raise pot|raise the pot|raise to pot|Pot it!|pot-sized bet|I bet the pot|100%", (35, 60, 210)),
        ("a pot sized raise|repot", (35, 60, 210)),
        ("half pot|half-pot|bet half the pot|½ pot|1/2 pot|0.5 pot|bet 50%|raise by half pot|bet half", (23, 30, 130)),
        ("bet 2/3 pot|two thirds of the pot|⅔ pot|raise 2/3", (27, 40, 157)),
        ("75%|75 percent|75% of pot|three quarters pot", (29, 45, 170)),
        ("2x pot|bet 2 times the pot|twice the pot|raise double the pot", (60, 120, 370)),
        ("9bb|raise 9 BB|bet 9 big blinds|9x bb|nine big blinds|90|$90|90 chips", (90, 90, 90)),
        ("raise by 3bb|raise by 30", (40, 30, 80)),
        ("min raise|Minraise|min-bet|raise the minimum", (20, 10, 80)),
        ("bet max|max raise", (1000, 970, 970)),
    ],
)
def test_a_bet_is_sized_by_the_pot_by_blinds_or_by_a_bare_number(sizes, totals):
    for table, verb, total in zip(
        (first_to_act(), free_on_the_flop(), facing_a_raise()), ("raise", "bet", "raise"), totals, strict=True
    ):
        assert {words: table.read(words) for words in sizes.split("|")} == dict.fromkeys(
            sizes.split("|"), f"{verb} {total}"
        )


@pytest.mark.parametrize(
    ("words", "times"),
    [
        ("3x", 3),
        ("3×", 3),
        ("x3", 3),
        ("raise 2.5x", 2.5),
        ("2,5x raise", 2.5),
        ("triple it", 3),
        ("raise three times the bet", 3),
    ],
)
def test_a_multiple_is_of_the_bet_that_is_faced(words, times):
    assert (first_to_act().read(words), facing_a_raise().read(words)) == (
        f"raise {10 * times:g}",
        f"raise {50 * times:g}",
    )


def test_a_bare_number_that_matches_the_bet_calls():
    assert (first_to_act().read("10"), facing_a_raise().read("50")) == ("call", "call")


@pytest.mark.parametrize(
    ("spot", "words", "condition", "offer"),
    [
        (free_on_the_flop, "3x", "ambiguous", '"bet pot" or "bet 3bb"'),
        (facing_a_raise, "raise by 2x", "ambiguous", '"raise 100" or "raise 150"'),
        (facing_a_raise, "raise to half pot", "ambiguous", '"raise 80" or "raise 130"'),
        (facing_a_raise, "30", "illegal", "30 to call. Type fold, call or raise 80 to 970."),
        (free_on_the_flop, "10%", "illegal", "6 is too little. Type fold, check or bet 10 to 970."),
        (free_on_the_flop, "0", "illegal", "Type fold, check or bet"),
        (free_on_the_flop, "20x pot", "illegal", 'type "all in"'),
        (lambda: Table(variant="limit"), "pot", "illegal", "call or raise 4."),
        (lambda: Table(variant="omaha"), "2x pot", "illegal", "raise 4 to 6."),
        (lambda: Table(variant="single-draw").play("call", "check"), "1 4", "illegal", "discard 1 4"),
    ],
)
def test_a_size_that_is_in_doubt_or_out_of_bounds_is_refused_with_the_words_to_type(spot, words, condition, offer):
    with pytest.raises(Refusal) as refusal:
        spot().read(words)
    assert refusal.value.condition == condition
    assert offer in refusal.value.text


@pytest.mark.parametrize(("stack", "total"), [(1000, 35), (30, 30)])
def test_in_pot_limit_pot_is_the_most_that_can_be_bet(stack, total):
    assert Table((stack, 1000, 1000), blinds=(5, 10), variant="omaha").read("pot") == f"raise {total}"


@pytest.mark.parametrize("amount", ["18", "100%", "3x", "20bb", "half the pot", "ten", "double it"])
def test_an_amount_alone_is_talk_in_a_room(amount):
    assert (POKER.recognises(amount), POKER.understands(amount), POKER.recognises(f"bet {amount}")) == (
        False,
        True,
        True,
    )


@pytest.mark.parametrize(
    ("words", "kept"),
    [("Check/Fold", "check/fold"), ("fold to any bet", "check/fold"), ("I'll call anything", "call any")],
)
def test_words_that_suit_any_bet_can_be_given_ahead(words, kept):
    assert Table().hand.ahead(1, words) == kept


@pytest.mark.parametrize(
    ("table", "seat", "words", "why"),
    [
        (Table(), 1, "call", '"check/fold" or "call any"'),
        (Table(), 1, "check/call", '"check/fold" or "call any"'),
        (Table((9, 9, 9)).play("fold"), 0, "call any", "no cards"),
        (Table((9, 9, None)), 2, "call any", "no cards"),
        (Table((9, 9)).play("all in"), 0, "check/fold", "all in"),
        (Table(variant="single-draw").play("call", "check"), 0, "check/fold", "after the draw"),
    ],
)
def test_nothing_else_can_be_given_ahead_nor_anything_by_a_seat_with_no_bet_to_come(table, seat, words, why):
    with pytest.raises(Refusal, match=why):
        table.hand.ahead(seat, words)
