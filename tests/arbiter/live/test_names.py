"""Whoever is on another domain than the reader is named in full, so that nobody can pass for a namesake."""

import re

import pytest

from components.runtime.xmpp import room_notes
from tests.arbiter.stage import play

NAMES = ("ana@near.example", "ben@far.example")


def is_shortened(name, texts):
    return bool(re.search(rf"\b{name}\b(?!@)", "\n".join(texts)))


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ("chess 5+3 white rated", "e4 e5 draw decline help games Nf3 tables d4 resign rematch"),
        ("poker", "call call check check help games fold fold stand"),
    ],
)
async def test_each_player_reads_the_other_in_full_in_every_text(hall, terms, words):
    ana, ben = await hall.pair(terms, NAMES)
    await play(ana, ben, words)
    assert [is_shortened(name, ana.bodies) for name in ("ana", "ben")] == [True, False]
    assert [is_shortened(name, ben.bodies) for name in ("ana", "ben")] == [False, True]


async def test_spectators_read_in_full_whoever_is_not_on_their_domain(hall):
    ana, _ = await hall.pair(names=NAMES)
    spectators = [await hall.person(f"sam@{domain}.example") for domain in ("near", "far", "third", "fourth")]
    for spectator in spectators:
        await spectator.joins(ana.state.table)
    await ana.says("e4")
    parts = sorted(hall.notes(room_notes.Update)[-1].parts, key=lambda part: part.to or [], reverse=True)
    assert [(part.to, part.body.splitlines()[0], is_shortened("ben", [part.body])) for part in parts] == [
        ([spectators[0].jid], "ana played 1. e4", False),
        ([spectators[1].jid], "ana@near.example played 1. e4", True),
        (None, "ana@near.example played 1. e4", False),
    ]


async def test_a_listing_names_two_strangers_in_full_though_they_share_a_domain(hall):
    await hall.pair()
    assert "ana (white) v ben (black)" in await (await hall.person("cy")).says("tables")
    stranger = await hall.person("cy@far.example")
    assert "ana@example.net (white) v ben@example.net (black)" in await stranger.says("tables")
