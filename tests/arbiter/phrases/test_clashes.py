"""In every catalogue each typed form has one meaning, English has no other for it, and what is shown can be typed."""

from itertools import product

import chess
import pytest

from arbiter.phrases import own_words
from arbiter.phrases.phrasebook import phrasebook_of
from games.chess import letters, speech
from games.chess.position import ChessPosition
from games.poker import words as poker
from tablehall import game_names, load_game, locales
from tests.arbiter.vocabulary import ADMIN_VOCABULARY
from tests.typed_languages import FRENCH, GERMAN, SPANISH, SmallCatalogue

CODES = [code for code in locales.codes() if code != locales.ENGLISH]
SMALL = {"small-de": GERMAN, "small-fr": FRENCH, "small-es": SPANISH}
EVERY_KIND_OF_MOVE = "r3k3/1P5q/8/2npP2r/b7/1N1B1N2/5Q2/R3K2R w KQ d6 0 1"


def clashes(language):
    games, hall = [*map(load_game, game_names())], own_words.glossary()
    for glossary in (hall, *(game.action_words for game in games)):
        for form in glossary.forms(language):
            if (read := [*glossary.readings(form.typed, language), form.typed][0]) != form.english:
                yield f'"{form.typed}" is listed for "{form.english}", and also for "{read}"'
            elif form.role == "verb" or form.english in ("yes", "no"):
                for other in other_meanings(form, language, games):
                    yield f'"{form.typed}" is listed for "{form.english}", but is {other}'


def other_meanings(form, language, games):
    if form.typed.casefold().replace("-", " ") == form.english.replace("-", " "):
        return
    if (found := ADMIN_VOCABULARY.find(form.typed)) and found[0].takes(found[1]) and found[0].name != form.english:
        yield f'the English command "{found[0].name}"'
    if (answer := phrasebook_of("en").answer(form.typed)) and answer != form.english:
        yield f'English for "{answer}"'
    for game in games:
        action = game.in_english(form.typed, language, typed=True, in_room=False)
        if game.understands(action) and not is_the_same_action(game, action, form.english):
            yield f'"{action}" in {game.name}'


def is_the_same_action(game, words, english):
    """Whether words are that action, or another English way to say it, as "allin" is."""
    return words == english or (game.name == "poker" and poker_kind(words) == poker_kind(english) is not None)


def poker_kind(words):
    return (match := poker._ACTION.fullmatch(poker._plain(words))) and match.lastgroup


@pytest.mark.parametrize("code", [*CODES, *SMALL])
def test_no_typed_form_has_another_meaning(code):
    assert list(clashes(SMALL.get(code) or locales.language(code))) == []


@pytest.mark.parametrize(
    "lists",
    [
        {"hall": "standings: Stand"},
        {"hall": "cancel: abbrechen\nabort: Abbrechen"},
        {"hall": "yes: no"},
        {"hall": "tables: six"},
        {"hall": "watch: suivre", "poker": "call: suivre"},
        {"poker": "fold: passer\ncheck: passer"},
        {"poker": "fold: check"},
        {"poker": "pat: stand"},
    ],
)
def test_a_clash_is_found(lists):
    assert list(clashes(SmallCatalogue(**lists)))


@pytest.mark.parametrize("code", [*CODES, *SMALL])
def test_there_are_six_different_piece_letters(code):
    own = letters.LETTERS.in_language(SMALL.get(code) or locales.language(code)).split()
    assert len(set(own)) == len(own) == 6
    assert all(letter.isalpha() and letter[0].isupper() for letter in own)


@pytest.mark.parametrize("code", [locales.ENGLISH, *CODES])
def test_a_move_that_is_said_in_words_can_be_typed_back(code):
    language, board = locales.language(code) or SmallCatalogue(), chess.Board(EVERY_KIND_OF_MOVE)
    for move, in_room in product(board.legal_moves, (False, True)):
        said = speech.say(board, move).in_language(language)
        english = load_game("chess").in_english(said, language, typed=True, in_room=in_room)
        assert load_game("chess").recognises(english), f'"{said}" needs its words under "typed in chess"'
        assert ChessPosition(board.copy()).read(0, english, typed=True) == move.uci(), said


def test_a_form_that_equals_its_english_keeps_its_words_together():
    language = SmallCatalogue(chess="pawn: pion\ntakes: prend\nto: en\nen passant: en passant")
    english = load_game("chess").in_english("pion prend d6 en passant", language, typed=True, in_room=False)
    assert english == "pawn takes d6 en passant"


def test_going_to_bed_in_french_is_talk_in_a_room():
    poker_words, french = load_game("poker").action_words, locales.language("fr")
    assert "fold" in poker_words.readings("Je me couche", french)
    assert "fold" not in poker_words.readings("Je me couche", french, in_room=True)
