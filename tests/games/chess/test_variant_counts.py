"""The published counts of move sequences (perft) in each variant, through the `Game` interface."""

from pathlib import Path

import pytest

from games.chess.variants import named
from tests.games.chess.boards import CHESS

RECORDS = Path(__file__).parents[4] / "shared" / "records" / "chess" / "variants"
MOST_SEQUENCES = 5000


def sequences(view, depth):
    """These counts go on past a draw by material or repetition, at which a table stops. So the result is set aside."""
    moves = [move for move in CHESS.legal(view | {"result": "*"}) if move != "claim"]
    if depth == 1:
        return len(moves)
    total, seat = 0, "wb".index(view["fen"].split()[1])
    for move in moves:
        position = CHESS.start(view)
        position.apply(seat, position.read(seat, move))
        total += sequences(position.view(None), depth - 1)
    return total


def published():
    for file in sorted(RECORDS.glob("*.perft")):
        for line in file.read_text().splitlines():
            match line.split(None, 1):
                case ["id", name]:
                    setup = {"variant": named(file.stem).word, "chess960": "960" in name}
                case ["epd", fen]:
                    setup["fen"] = fen
                case ["perft", figures]:
                    yield name, setup, *map(int, figures.split())


@pytest.mark.parametrize(
    ("options", "count"),
    [
        ("crazyhouse from 2k5/8/8/8/8/8/8/4K3[Qn]", 3083),
        ("antichess from 8/1p6/8/8/8/8/P7/8", 4),
        ("atomic from rn1qkb1r/p5pp/2p5/3p4/N3P3/5P2/PPP4P/R1BQK3 w Qkq", 833),
        ("horde", 128),
        ("king-of-the-hill", 400),
        ("racing-kings", 421),
        ("three-check from r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 1+1", 562),
    ],
)
def test_the_count_of_two_plies(options, count):
    assert sequences(CHESS.empty_view(CHESS.configure(options.split())), 2) == count


@pytest.mark.slow
@pytest.mark.skipif(not RECORDS.exists(), reason="the published counts are not beside the project")
def test_the_published_counts():
    wanted = [case for case in published() if case[-1] <= MOST_SEQUENCES]
    found = [(name, setup, depth, sequences(CHESS.start(setup).view(None), depth)) for name, setup, depth, _ in wanted]
    assert found == wanted != []
