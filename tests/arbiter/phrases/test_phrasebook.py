"""A phrasebook's data is sound, whatever its language."""

import re
import tomllib
from pathlib import Path

import pytest

import arbiter.phrases
from arbiter.inbound.phrase_slots import PhraseSlots
from arbiter.phrases.phrasebook import ANSWERS, LONGEST_PHRASE, phrasebook_of
from arbiter.phrases.templates import compile_templates, slots_of
from tests.arbiter.vocabulary import VOCABULARY

BOOKS = sorted(Path(arbiter.phrases.__file__).parent.glob("*.toml"))
ENGLISH = phrasebook_of("en")


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.stem)
def test_every_phrase_means_a_command_or_an_answer_and_every_slot_exists(book):
    for phrase in tomllib.loads(book.read_text(encoding="utf-8"))["phrases"]:
        assert set(phrase) <= {"means", "said", "anywhere", "unsure"}
        assert phrase["means"] in ANSWERS or phrase["means"].startswith("{") or VOCABULARY.find(phrase["means"])
        assert all(hasattr(PhraseSlots, slot) for slot in re.findall(r"\{(\w+)\}", str(phrase)))


@pytest.mark.parametrize("book", BOOKS, ids=lambda book: book.stem)
def test_no_answer_counts_in_a_room(book):
    phrases = tomllib.loads(book.read_text(encoding="utf-8"))["phrases"]
    assert [phrase for phrase in phrases if phrase["means"] in ANSWERS and "anywhere" in phrase] == []


@pytest.mark.parametrize(
    ("template", "text", "slots"),
    [
        ("[i'll] take-back", "Ill take back", {}),
        ("(watch|<see>) {name}'s game", "look at Ben's game", {"name": "Ben"}),
        ("play [{game}] [with] you", "play with you", {}),
        ("{game} with {name} [{game}]", "chess with ben 5+3", {"game": "chess 5+3", "name": "ben"}),
        ("{n} min", "10min", {"n": "10"}),
        ("play", "playing", None),
    ],
)
def test_a_template_matches_whole_words(template, text, slots):
    match = compile_templates([template], {"see": "(see|look at)"}).fullmatch(f"{text} ")
    assert (match and slots_of(match)) == slots


@pytest.mark.parametrize(
    ("message", "answer"),
    [
        *((word, "yes") for word in ("yes", "Y", "yeah", "yep", "yup", "OK.", "okay", "sure, thanks!")),
        *((word, "no") for word in ("no", "n", "nope", "nah", "No, thank you")),
        *((words, None) for words in ("yes?", "hmm ok", "no idea", "yes but later", "ok " * LONGEST_PHRASE)),
    ],
)
def test_an_answer_is_plain_and_sure(message, answer):
    assert ENGLISH.answer(message) == answer
