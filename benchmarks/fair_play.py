"""How often fair play marks a set of ten games: of a cheating Stockfish, and of the people in a folder of PGN files.

Run it with the project's Python: python -m benchmarks.fair_play FOLDER --cache CACHE

The limits were chosen on the tuning part: every third game of each file, and a cheat that searches 60,000 nodes a move.
The targets are judged on the other games, and on a cheat that searches deeper. Sets are drawn at random from a group
of games, so they overlap: the counts of games and players say how much evidence there is.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

import chess
import chess.pgn

from arbiter.fair_play import move_times
from arbiter.fair_play.history import FEWEST_ACTIONS, GAMES_IN_A_SET
from benchmarks.rig.report import Target, judge
from benchmarks.rig.reviewed_games import OPENING_PLIES, Cache, move_seconds, peoples_games
from games.chess.review.likeness import assess
from tablehall import Json

MOST_PLIES = 140
SETS = 1000
CHEATS = {"tuning": (range(12), 60_000), "held out": (range(12, 32), 200_000)}
"""By part, the numbers of the cheat's games, and the nodes that it searches for a move."""


class Side(NamedTuple):
    """One player's part in one game."""

    player: str
    review: Json
    seat: int
    won: bool = True
    evenness: float | None = None


def sides_of(game: chess.pgn.Game, cache: Cache) -> Iterator[Side]:
    review = cache.review(game.board(), list(game.mainline_moves()))
    for seat, (colour, win) in enumerate((("White", "1-0"), ("Black", "0-1"))):
        evenness = move_times.evenness(move_seconds(game, seat))
        yield Side(game.headers[colour], review, seat, game.headers["Result"] == win, evenness)


def groups(sides: dict[str, list[Side]]) -> dict[str, list[Side]]:
    """Each person's games, each file's, and the winners' of each file, since it is winners who are reported."""
    found = defaultdict(list)
    for file, theirs in sides.items():
        for side in theirs:
            for group in (side.player, f"{file}, anyone", *[f"{file}, winners"] * side.won):
                found[group].append(side)
    return {group: theirs for group, theirs in sorted(found.items()) if len(theirs) >= GAMES_IN_A_SET}


def count(sides: list[Side]) -> str:
    games, players = len({id(side.review) for side in sides}), len({side.player for side in sides})
    return f"{len(sides):3} sides of {games:3} games by {players:3} players"


def marked_percent(group: str, sides: list[Side]) -> float:
    random, reviewed = Random(group), [(side.review, side.seat) for side in sides]
    sets = [one for _ in range(SETS) if (one := assess(random.sample(reviewed, GAMES_IN_A_SET)))]
    percent, agreements = 100 * fmean(bool(one.engine_like) for one in sets), [one.agreement or 0 for one in sets]
    whole = assess(reviewed)
    assert whole
    figures = (
        f"accuracy {whole.accuracy}, agreement {whole.agreement} ({min(agreements)} to {max(agreements)} in a set)"
    )
    print(f"  {group:28} {count(sides)}: {percent:5.1f}% marked; {figures}", flush=True)
    return percent


def print_times(sides: list[Side]) -> None:
    shares = [side.evenness for side in sides if side.evenness is not None]
    if len(shares) >= move_times.FEWEST_GAMES:
        highest = fmean(sorted(shares)[-move_times.FEWEST_GAMES :])
        print(
            f"Even move times, in {len(shares)} sides: {fmean(shares):.0f}%, and {highest:.0f}% in the five most even"
        )


async def measure(paths: list[Path], cache: Cache, most: int) -> list[Target]:
    files = {
        file.stem: [game for game in peoples_games(file) if FEWEST_ACTIONS <= game.end().ply() <= MOST_PLIES]
        for file in paths
    }
    usual = (game for games in files.values() for game in games if "FEN" not in game.headers)
    openings = list(dict.fromkeys(tuple(game.mainline_moves())[:OPENING_PLIES] for game in usual))
    if not openings:
        raise SystemExit("The folder has no PGN file with games between named people.")
    Random(1).shuffle(openings)
    everyone: list[Side] = []
    for part, (numbers, nodes) in CHEATS.items():
        print(f"The {part} part:")
        sides = {
            file: [
                side
                for number, game in enumerate(games[:most])
                if (number % 3 == 0) == (part == "tuning")
                for side in sides_of(game, cache)
            ]
            for file, games in files.items()
        }
        people = [side for theirs in sides.values() for side in theirs]
        everyone += people
        print(f"  People: {count(people)}")
        wrongly = [marked_percent(*group) for group in groups(sides).items()]
        played = (cache.cheats_game(number, list(openings[number % len(openings)]), nodes) for number in numbers)
        cheats = [Side("Stockfish", cache.review(chess.Board(), moves), seat) for moves, seat in played]
        rightly = marked_percent(f"Stockfish at {nodes:,} nodes", cheats)
    print_times(everyone)
    if not wrongly:
        raise SystemExit("The folder has too few games for a set of ten in the held out part.")
    return [
        Target("Percent of Stockfish's sets that are not marked", 100 - rightly, 10),
        Target("Percent of people's sets that are marked, in the group with the most", max(wrongly), 2),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="has PGN files of games between people")
    parser.add_argument("--cache", type=Path, required=True, help="a folder that keeps reviews and games between runs")
    parser.add_argument("--most", type=int, default=36, help="games from each file (default: %(default)s)")
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    judge(measure(sorted(options.folder.glob("*.pgn")), Cache(options.cache), options.most))


if __name__ == "__main__":
    main()
