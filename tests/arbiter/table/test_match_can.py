"""A command is in a detailed state's `can` exactly if the match does not refuse it."""

from random import Random

import pytest

from arbiter.table import Table
from tablehall import Refusal
from tablehall.wire.protocol import NS, read_state

COMMANDS = ["sit", "stand", "resign", "abort", "claim", "draw", "takeback", "rematch", "accept", "decline"]
RARE = {"stand": 0.3, "resign": 0.1, "abort": 0.1}
"""How often the commands that end a table are considered."""
REPEATING = ["g1f3", "g8f6", "f3g1", "f6g8"]
"""Moves that soon allow a claim by the rules."""
TERMS = ["chess 5+3", "chess 5+3 rated", "chess 3 days", "chess untimed", "blocks 5+3", "blocks solo"]


async def wander(hall, terms, random):
    """Does random things at a new table, and yields each command that is tried with whether `can` had it."""
    people = [await hall.person(f"{name}{random.randrange(10**9)}") for name in ("ana", "ben", "sam")]
    await people[0].says(f"open {terms}")
    jid, away = people[0].state.jid, set()
    for _ in range(50):
        hall.sent.clear()
        person, step = random.choice(people), random.random()
        state = read_state(await person.asks(f"<state xmlns='{NS}' details='true'/>", jid, "get"))
        can, actions = state.view["hall"]["can"], state.view["actions"]
        assert set(can) <= set(COMMANDS)
        if step < 0.15:
            await person.log("login" if person in away else "logout")
            away ^= {person}
            await hall.wait(random.choice([0, 5, 41, 41]))
        elif person in away:
            continue
        elif actions and step < 0.7:
            await person.commands(next((one for one in REPEATING if one in actions), actions[0]), jid, state.seq)
        else:
            for words in COMMANDS:
                if words not in can:
                    with pytest.raises(Refusal):
                        await person.commands(words, jid, state.seq)
                    yield words, False
            if likely := [words for words in COMMANDS if words in can and random.random() < RARE.get(words, 1)]:
                await person.commands(words := "claim" if "claim" in can else random.choice(likely), jid, state.seq)
                yield words, True


async def test_a_command_is_in_can_exactly_if_it_is_not_refused(hall, monkeypatch):
    monkeypatch.setattr(Table, "random", random := Random(1))
    tried = {one for terms in TERMS * 4 async for one in wander(hall, terms, random)}
    assert tried == {(words, allowed) for words in COMMANDS for allowed in (True, False)}
