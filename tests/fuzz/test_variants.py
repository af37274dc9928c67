"""Whatever is typed for a chess variant, as a FEN or as a move, is refused or can be played on."""

import random

import pytest

from arbiter.table.terms import read_terms
from games.chess.variants import VARIANTS
from tablehall import Refusal
from tests.fuzz.trials import begin
from tests.fuzz.words import ACTIONS, EXAMPLES, garbled, jumbled

_FEN_PIECES = [
    *"KQRBNPkqrbnp12345678/~[]+- wb",
    "[]",
    "[QQp]",
    "[K]",
    "+0+0",
    "3+3",
    "0+0",
    "9+9",
    "KQkq",
    "e3",
    "HAha",
]
_MOVES = [*ACTIONS, "N@f3", "@e4", "P@a8", "K@d4", "drop", "on", "f3", "king", "a8=K", "e7e8k", "♘", "@"]


def play_on(terms, position, chance, plies):
    for _ in range(plies):
        if position.outcome:
            return
        seat = position.turn[0]
        position.apply(seat, chance.choice(terms.rules.legal(position.view(seat))))


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_fen_is_refused_or_can_be_played_from(variant):
    chance, usual = random.Random(variant), read_terms(f"chess {variant}")
    position, taken = begin(usual), 0
    for _ in range(EXAMPLES):
        position = begin(usual) if position.outcome else position
        fen = garbled(chance, position.view(None)["fen"], _FEN_PIECES)
        play_on(usual, position, chance, 1)
        try:
            terms = read_terms(f"chess {variant} from {fen}")
        except Refusal:
            continue
        play_on(terms, begin(terms), chance, 2)
        taken += 1
    assert taken


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_move_is_refused_or_is_legal(variant):
    chance, terms = random.Random(variant), read_terms(f"chess {variant}")
    position = begin(terms)
    for _ in range(EXAMPLES):
        position = begin(terms) if position.outcome else position
        legal = terms.rules.legal(position.view(seat := position.turn[0]))
        words = chance.choice([garbled(chance, chance.choice(legal), _MOVES), jumbled(chance, _MOVES)])
        try:
            action = position.read(seat, words, typed=chance.random() < 0.8)
        except Refusal:
            action = chance.choice(legal)
        assert action in legal or action.startswith("claim"), words
        position.apply(seat, action)
