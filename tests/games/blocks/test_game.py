"""The rules and words of blocks."""

from collections import Counter

import pytest

from games.blocks.pieces import NAMES, piece_at, read_script
from tablehall import Outcome, Refusal, load_game

BLOCKS = load_game("blocks")


def start(pieces, size=(4, 6), seats=1):
    script = "".join(str(NAMES.index(piece)) for piece in pieces)
    return BLOCKS.start({"width": size[0], "height": size[1], "seats": seats, **read_script(script)})


def play(position, *rounds):
    for placements in rounds:
        for seat, words in enumerate(placements.split()):
            position.apply(seat, position.read(seat, words))
    return position


def test_full_rows_go_and_what_was_above_them_falls_as_it_is():
    position = play(start("JIT"), "a1", "d2")
    assert position.view(0)["grids"] == [["#..#", "...#", "...#"]]
    assert position.news(["ana"]) == ["ana plays d2 and clears 1 line."]


def test_alone_a_game_is_won_by_placing_every_piece_and_lost_when_one_has_no_room():
    assert play(start("OO"), "a1", "c1").outcome == Outcome((1,), "placing the last piece")
    assert play(start("OOO", (4, 4)), "b1", "b1").outcome == Outcome((0,), "topping out")


@pytest.mark.parametrize(
    ("pieces", "rounds", "outcome"),
    [
        ("OO", ["a1 a1", "c1 a1"], Outcome((1, 0), "more lines")),
        ("OO", ["a1 c1", "c1 a1"], Outcome((0.5, 0.5), "equal lines")),
        ("OOO", ["b1 a1", "b1 a1"], Outcome((0, 1), "lasting longer")),
        ("OOO", ["b1 b1", "b1 b1"], Outcome((0.5, 0.5), "equal lines")),
    ],
)
def test_a_race_goes_to_who_lasts_longer_and_then_to_who_has_more_lines(pieces, rounds, outcome):
    assert play(start(pieces, (4, 4), seats=2), *rounds).outcome == outcome


def test_a_placement_in_a_race_cannot_be_copied():
    seen = []
    for words in ("a1", "c1"):
        position = play(start("OO", seats=2), words)
        seen.append([position.view(1), position.view(None), position.news(["ana", "ben"])])
        assert position.turn == (1,)
    assert seen[0] == seen[1]


def test_a_view_shows_one_piece_ahead_and_no_more():
    assert start("TLO").view(0) == start("TLZ").view(0) != start("TJO").view(0)


@pytest.mark.parametrize("words", ["b2", "B2", "b 2", "2b", "B2.", " ｂ２ "])
def test_a_placement_may_be_spelled_as_a_phone_would(words):
    assert start("T").read(0, words, typed=True) == "b2"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [("a2", "only turn 1"), ("d1", "on the right"), ("a1", "at the top. You could type c1"), ("flag", "not a place")],
)
def test_a_bad_placement_is_refused_with_the_reason(words, complaint):
    with pytest.raises(Refusal, match=complaint):
        play(start("OOO", (4, 4)), "a1", "a1").read(0, words)


@pytest.mark.parametrize(("piece", "complaint"), [("O", "only turn 1"), ("T", "turns 1 to 4")])
def test_turn_zero_is_refused_with_the_turns_that_there_are(piece, complaint):
    with pytest.raises(Refusal, match=complaint):
        start(piece).read(0, "a0")


def test_the_text_has_all_that_a_placement_needs():
    view = play(start("JTS"), "a1").view(0)
    assert BLOCKS.text(view, 0, ["ana"]).splitlines() == [
        "ana: 0 lines",
        "(3 more rows)",
        "`. . . .`",
        "`# . . .`",
        "`# # # .`",
        "`a b c d`",
        "Piece 2 of 3: T, then S.",
        "`...  #.  ...  .#`",
        "`.#.  ##  ###  ##`",
        "`###  #.  .#.  .#`",
        "`1    2   3    4`",
    ]
    words = BLOCKS.text(view, 0, ["ana"], "words")
    assert "Heights, of 6: a 2, b 1, c 1, d 0." in words
    assert "Turn 2, from the left: rows 1 to 3, row 2." in words


@pytest.mark.parametrize(
    ("words", "seats", "title"),
    [
        ("", None, "blocks 10x20, 50 pieces"),
        ("", 2, "blocks race 10x20, 50 pieces"),
        ("Race 8 × 12 20 pieces", None, "blocks race 8x12, 20 pieces"),
        ("endless 10X10", None, "blocks 10x10, endless"),
    ],
)
def test_options_come_in_any_order(words, seats, title):
    assert BLOCKS.configure(words.split(), seats=seats).title == title


@pytest.mark.parametrize("words", ["3x20", "10x99", "0", "endless", "20 30", "fast", "alone", "²"])
def test_bad_options_are_refused_with_an_example(words):
    with pytest.raises(Refusal, match=r"blocks|10x20"):
        BLOCKS.configure(words.split(), seats=2)


def test_dealt_pieces_are_equally_likely():
    counts = Counter(piece_at({"pieces": None, "seed": "a"}, number) for number in range(7000))
    assert all(900 < counts[name] < 1100 for name in NAMES)
