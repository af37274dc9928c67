"""The tables of every installed game, and seeded random games at them as `tablehall game check` plays them."""

from functools import cache
from itertools import islice

from tablehall import game_names, load_game
from tablehall._conformance.playthrough import Trail
from tablehall._conformance.random_play import playthroughs
from tablehall._conformance.table_checks import own_options

FURTHER_OPTIONS = {
    "poker": ["limit", "omaha", "omaha8", "stud", "stud8 8max", "razz", "single-draw", "triple-draw", "10max", "sng"]
}


def tables():
    for name in game_names():
        example, _ = own_options(load_game(name), load_game(name).example.split()[1:])
        for options in dict.fromkeys(["", " ".join(example), *FURTHER_OPTIONS.get(name, [])]):
            yield f"{name} {options}".strip()


@cache
def play_all(table):
    """Games in each of three manners of play, at the table and at one for two."""
    name, *words = table.split()
    game = load_game(name)
    unsized = [] if name == "dice" else [word for word in words if not word.endswith("max")]
    played = []
    for seed, format in enumerate((game.configure(words), game.configure(unsized, seats=2))):
        games = playthroughs(game, format, seed, Trail())
        played += islice(games, 0, 6, 2) if format.pause is None else islice(games, 12)
    return played
