"""Whatever a member makes of a real command, in any language, the hall answers and hits no fault."""

import random

import pytest

from tablehall import locales
from tablehall.locales.catalogue import read_file
from tests.arbiter.stage import play, staged
from tests.fuzz.trials import faults
from tests.fuzz.words import EXAMPLES, OPTIONS, garbled, jumbled

pytestmark = pytest.mark.slow

_LINES = {
    "tournaments": """
        tournament swiss 5 chess 5+3 rated break 30 club kings called Friday Blitz
        tournament freezeout 100 poker holdem 6max levels 5 minutes late entry 15 minutes
        tournament knockout chess best of 3 up to 16 players on 2030-01-15 at 19:30
        tournament arena 60 chess 3+0 every friday at 7pm
        tournament double round-robin chess 3 days rounds every 30 minutes in 10 minutes
        edit tournament {waiting} 7 rounds on 15 january at 19:30
        correct result {playing} round 1 board 1 game 1 draw
        pairings {playing} 1 1
        standings {playing} 1
        add bots {waiting} 2
        remove player {waiting} ben
        my zone Europe/Berlin
    """,
    "clubs": """
        club new queens
        club kings 1
        club season kings chess 1 1
        club describe kings We meet on Fridays
        club admission kings approval
        club promote kings ben@example.net
        club link kings renew
        club join kings
        club tournaments kings 1
        new season kings confirm
    """,
    "reviews": """
        review {table} 1
        review chess
        review ben@example.net 1
        my view {table} 1 1
        export {table} 1
    """,
}


@pytest.fixture
async def hall(tmp_path):
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as stage:
        yield stage


@pytest.mark.parametrize("topic", _LINES)
async def test_a_garbled_command_is_answered(hall, caplog, topic):
    ana, ben = await hall.pair()
    await play(ana, ben, "f3 e5 g4 Qh4")
    ids = {"table": ana.state.table}
    await ana.commands("club new kings")
    await ben.commands("club join kings")
    for name in "waiting", "playing":
        ids[name] = (await ana.commands("tournament round-robin chess 3 days")).data["id"]
        for person in ana, ben:
            await person.commands(f"join {ids[name]}")
    await ana.commands(f"start {ids['playing']}")
    chance, lines = random.Random(topic), _LINES[topic].format(**ids).strip().splitlines()
    vocabulary = " ".join(lines).split()
    for _ in range(EXAMPLES // 2):
        first, _, rest = chance.choice(lines).strip().partition(" ")
        hall.sent.clear()
        assert await ana.says(words := f"{first} {garbled(chance, rest, vocabulary)}"), words
        assert not faults(caplog), words


@pytest.mark.parametrize("code", [code for code in locales.codes() if code != locales.ENGLISH])
async def test_any_words_of_a_players_own_language_are_taken(hall, caplog, code):
    typed = [one for one in read_file(locales.FOLDER / f"{code}.po") if (one.context or "").startswith("typed")]
    forms = [form.strip(" !") for one in typed for form in one.string.split(",")]
    chance = random.Random(code)
    for game, names in ("chess 5+3 white", ("ana", "ben")), ("poker", ("cat", "dan")):
        people = await hall.pair(game, names)
        hall.languages |= {person.bare: locales.language(code) for person in people}
        for _ in range(EXAMPLES // 4):
            words = f"{chance.choice(forms)} {jumbled(chance, chance.choice([forms, OPTIONS]))}"
            hall.sent.clear()
            await chance.choice(people).says(words)
            assert not faults(caplog), words
