"""A game's actions can be typed in the words of the player's language."""

import pytest

from games.poker.picture import draw
from tablehall import Refusal, load_game
from tests.games.poker.table import NAMES, POKER, Table
from tests.pseudo_language import PSEUDO, english_in
from tests.typed_languages import FRENCH, GERMAN, SPANISH


def read(language, words, in_room=False):
    hand = Table((5000, 5000, 5000)).hand
    return hand.read(hand.turn[0], POKER.in_english(words, language, typed=True, in_room=in_room), typed=True)


@pytest.mark.parametrize(
    ("language", "action", "typings"),
    [
        (GERMAN, "raise 1200", ["Erhöhe auf 1.200", "erhoehe auf 1200", "ERHOHEN 1 200", "auf 1.200 erhöhen."]),
        (GERMAN, "raise 12", ["erhöhe um 10", "12 setzen", "raise auf 12"]),
        (GERMAN, "fold", ["Ich passe!", "bin raus", "„passen“", "fold"]),
        (FRENCH, "raise 1200", ["relance à 1\u202f200", "Relancer a 1\xa0200 !"]),
        (FRENCH, "raise 5000", ["Tapis !", "« tapis »"]),
        (SPANISH, "raise 1200", ["subo a 1,200", "subo a 1.200"]),
        (SPANISH, "fold", ["No voy"]),
        (SPANISH, "call", ["¡Voy!"]),
        (SPANISH, "raise 5000", ["voy con todo"]),
    ],
)
def test_poker_is_played_in_the_players_words(language, action, typings):
    assert {words: read(language, words) for words in typings} == dict.fromkeys(typings, action)


@pytest.mark.parametrize("amount", ["1,20", "1.20", "1.200,500"])
def test_chips_with_a_fraction_are_refused(amount):
    with pytest.raises(Refusal, match="whole number"):
        read(SPANISH, f"subo a {amount}")


def test_a_number_before_the_verb_is_chips():
    assert POKER.in_english("3 setzen", GERMAN, typed=True, in_room=False) == "bet 3"


@pytest.mark.parametrize(
    ("language", "words", "in_room"),
    [
        (GERMAN, "mitgehen?", False),
        (GERMAN, "nicht mitgehen", False),
        (SPANISH, "¿voy", False),
        (GERMAN, "suivre", False),
        (GERMAN, "bin raus", True),
        (GERMAN, "„passen“", True),
        (FRENCH, "je suis", True),
        (SPANISH, "pasó", True),
        (SPANISH, "paso\u0301", False),
        (FRENCH, "relancé à 20", False),
    ],
)
def test_questions_and_talk_are_no_action(language, words, in_room):
    assert not POKER.understands(POKER.in_english(words, language, typed=True, in_room=in_room))


def test_a_prompt_shows_the_first_form_of_each_action():
    hand = Table((50, 50, 50)).hand
    prompt = POKER.prompt(hand.view(hand.turn[0]))
    assert prompt.in_language(GERMAN) == "2 to call. Type passen, mitgehen or erhöhen 4 to 50."


def test_a_plug_in_brings_its_own_words():
    assert load_game("nim").in_english("2 nehmen", GERMAN, typed=True, in_room=True) == "take 2"


def test_a_picture_has_no_english_but_names():
    hand = Table((50, 50, 50)).hand
    hand.apply(hand.turn[0], "fold")
    svg = draw(hand.view(None), NAMES, PSEUDO)
    words = " ".join(part.rpartition(">")[2] for part in svg.split("</text>"))
    assert set(english_in(words)) == set(NAMES[:3])
