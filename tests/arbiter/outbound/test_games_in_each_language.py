"""A game of chess and a hand of poker show no English, in each language that the hall ships."""

import re

import pytest

from tablehall import locales
from tablehall.locales.catalogue import key_of, read_file
from tablehall.locales.faults import as_forms
from tests.arbiter.card_room import seated, to_act
from tests.arbiter.stage import play, staged

CODES = [code for code in locales.codes() if code != locales.ENGLISH]
# Addresses, links, ids, moves, cards and the players' names.
_NEUTRAL = re.compile(r"\S*[@/\d]\S*|\b[TJQKA][cdhs]\b|\b(ana|ben)\b")


@pytest.fixture(params=CODES)
def code(request):
    return request.param


@pytest.fixture
async def hall(tmp_path, code):
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as stage:
        stage.languages.update(dict.fromkeys(["ana@example.net", "ben@example.net"], locales.language(code)))
        yield stage


def words_in(text):
    return set(re.findall(r"[^\W\d]{2,}", text.casefold()))


def untranslated(code, people):
    """Each line that they were sent which is an English message, or has a word that is in no translation."""
    messages = [message for message in read_file(locales.FOLDER / f"{code}.po") if message.id]
    own = "\n".join(re.sub(r"\{.*?\}", "{}", form) for message in messages for form in as_forms(message.string))
    known = words_in(own)
    phrases = {part.strip() for message in messages for part in re.split(r"\{.*?\}", key_of(message)[1])}
    english = [phrase for phrase in phrases if len(words_in(phrase)) > 1 and phrase not in own]
    lines = {line for person in people for body in person.bodies for line in body.splitlines()}
    assert lines
    return {
        line for line in lines if words_in(_NEUTRAL.sub(" ", line)) - known or any(phrase in line for phrase in english)
    }


async def test_a_game_of_chess(hall, code):
    ana, ben = await hall.pair("chess 5+3 white rated")
    for person, words in (ana, "help"), (ana, "e5"), (ana, "draw"), (ben, "decline"):
        await person.says(words)
    await play(ana, ben, "f2f3 e7e5 g2g4 d8h4")
    assert ana.state.view["outcome"]["reason"] == "checkmate"
    assert untranslated(code, [ana, ben]) == set()


async def test_a_hand_of_poker(hall, code):
    people = await seated(hall, "poker", "ana ben")
    for words in "help", "raise 1", "raise 6":
        await to_act(people).says(words)
    for words in "call", *["check"] * 6:
        await to_act(people).says(words)
    assert people[0].state.view["outcome"]
    assert untranslated(code, people) == set()


async def test_english_is_noticed(hall, code):
    hall.languages.clear()
    ana, _ = await hall.pair()
    assert any("Your turn" in line for line in untranslated(code, [ana]))
