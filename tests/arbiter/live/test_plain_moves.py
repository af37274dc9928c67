"""The fast path for the words of a plain move tells people what the ordinary one does."""

import pytest

from arbiter.live import plain_moves

# Each line is White's or Black's. Offers stand over moves, and styles change in the middle of the game.
SCRIPT = """w e4; b e5; w Nf3; w draw; b decline; b Nc6; w Bc4; b style quiet; b Bc5; w style letters; w O-O
b style full; b Nf6; b draw; w d3; b language de; b d6; w takeback; b accept; b Sf6; w style words; w d3; b d6
w style picture; w h3; b h6; w style pieces; w Bxf7; b Ke7; w board; w a3; b a6; w resign"""


async def told(hall, terms, domain):
    """All that both players read in a scripted game, without what differs from one table to the next."""
    people = await hall.pair(terms, (f"ana@{domain}", f"ben@{domain}"))
    table, before = people[0].state.table, [len(person.bodies) for person in people]
    for line in SCRIPT.replace("\n", "; ").split("; "):
        hall.seconds += 1
        await people["wb".index(line[0])].says(line[2:])
    bodies = (person.bodies[start:] for person, start in zip(people, before, strict=True))
    return [[body.replace(table, "").replace(domain, "") for body in own if "/pictures/" not in body] for own in bodies]


@pytest.mark.parametrize("terms", ["chess 5+3 white", "chess crazyhouse 5+0 white"])
async def test_people_read_the_same_with_it_as_without_it(hall, monkeypatch, terms):
    body, given = plain_moves.body, []
    monkeypatch.setattr(plain_moves, "body", lambda *facts: given.append(body(*facts)) or given[-1])
    with_it = await told(hall, terms, "one.example")
    monkeypatch.setattr(plain_moves, "body", lambda *_: None)
    assert with_it == await told(hall, terms, "two.example")
    assert len([*filter(None, given)]) >= 15
    assert None in given
