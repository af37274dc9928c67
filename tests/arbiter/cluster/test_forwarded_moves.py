"""The lobby forwards a typed move by what it remembers, and no move goes astray when that is out of date."""

import re
from contextlib import contextmanager
from random import Random

import pytest

from arbiter.cluster.caller_surveys import CallerSurveys
from arbiter.live.changes import FINISHED_SECONDS
from arbiter.store.ownership import RETURN_SECONDS
from components.runtime.xmpp import notes
from tests.arbiter.cluster.troupe import SHARDS, other, owner, statements, troupe
from tests.arbiter.stage import ADMIN, ARBITER, FOOLS_MATE, play


@contextmanager
def losing(hall, *kinds):
    """Loses the notes of these kinds that are sent to the lobby during the block."""
    deliver = hall._deliver

    def deliver_or_lose(stanza):
        note = stanza.find(notes.TAG)
        if note is None or stanza.get("to") != ARBITER or note.get("kind") not in kinds:
            deliver(stanza)

    hall._deliver = deliver_or_lose
    yield
    del hall._deliver


async def test_a_typed_move_costs_the_lobby_no_statement_however_long_the_game_lasts(hall):
    ana, ben = await hall.pair("chess 60+0 white")
    for ply, move in enumerate(("e4", "e5", "Nf3", "Nc6", "Bb5", "a6")):
        await hall.wait(FINISHED_SECONDS / 3 if ply >= 2 else 0)
        with statements(hall) as sent:
            await (ana if ana.state.my_turn else ben).says(move)
        assert sent == []
    assert ana.state.view["last"] == "a7a6"
    with statements(hall) as sent:
        await ana.says("draw")
    assert sent


async def test_the_lobby_learns_of_a_tables_new_owner_from_its_updates(hall):
    ana, ben = await hall.pair()
    await hall.freeze(owner(ana))
    with statements(hall) as sent:
        await play(ana, ben, "e4 e5")
    assert (sent, ana.state.view["last"]) == ([], "e7e5")


@pytest.mark.parametrize("old_owner_is_back", [False, True])
async def test_a_move_reaches_a_table_that_has_moved_unknown_to_the_lobby(hall, old_owner_is_back):
    ana, ben = await hall.pair()
    with losing(hall, "relayed"):
        await hall.freeze(first := owner(ana))
        if old_owner_is_back:
            await hall.launch(first)
    await ana.says("e4")
    assert (owner(ben), ben.state.view["last"]) == (other(first), "e2e4")


async def test_a_move_after_an_end_that_the_lobby_has_missed_gets_the_usual_question(hall):
    ana, cat = await hall.pair_at(SHARDS[0], "chess 3days white", ("ana", "cat"))
    _, ben = await hall.pair_at(SHARDS[1])
    await ana.says("e4")
    with losing(hall, "relayed"):
        await ben.acts("resign")
    assert 'is over. Is "d4" for chess' in await ana.says("d4")
    await ana.says("yes")
    assert cat.state.view["last"] == "d2d4"


@pytest.mark.parametrize("lost", [("seated", "turnedto"), ("relayed", "turnedto")], ids=" and ".join)
async def test_either_sign_of_a_second_game_makes_the_lobby_ask_which_is_meant(hall, lost):
    ana, _ = await hall.pair_at(SHARDS[0])
    cat = await hall.person("cat")
    await cat.says("open chess 5+3 black")
    await ana.says("e4")
    with losing(hall, *lost):
        await ana.says(f"sit {cat.state.table}")
    assert 'Is "c4" for chess 5+3 with cat?' in await ana.says("c4")


async def test_a_lobby_that_starts_again_reads_once(hall):
    ana, ben = await hall.pair()
    await hall.freeze(ARBITER)
    await hall.launch(ARBITER)
    await hall.wait(RETURN_SECONDS)
    with statements(hall) as first:
        await play(ana, ben, "e4 e5")
    with statements(hall) as later:
        await play(ana, ben, "d4 d5")
    assert (bool(first), later, ana.state.view["last"]) == (True, [], "d7d5")


async def test_a_move_interrupts_a_question_and_a_ban_stops_it(hall):
    (ana, ben), admin = await hall.pair(), await hall.person(ADMIN)
    assert '"yes"' in await ana.says("resing")
    await ana.says("e4")
    await ana.says("yes")
    assert ben.state.status == "playing"
    await admin.says(f"ban {ben.bare}")
    assert "banned" in await ben.says("e5")


async def test_everyone_is_told_the_same_with_the_shortcut_as_without(tmp_path, monkeypatch):
    async def transcript(name):
        async with troupe(f"sqlite:///{tmp_path / name}") as hall:
            ana, cat = await hall.pair_at(SHARDS[0], "chess 3days white", ("ana", "cat"))
            _, ben = await hall.pair_at(SHARDS[1])
            await play(ana, ben, FOOLS_MATE)
            random, told = Random(1), []
            others = "rematch", "accept", "yes", "resign", "draw", "cat d4", "e9", "board cat"
            for _ in range(120):
                person = random.choice((ana, ben, cat))
                move = random.choice("abcdefgh") + random.choice("3456")
                words = random.choice(others) if random.random() < 0.25 else move
                told.append((words, re.sub(r"\b[a-z2-9]{6}\d\b", "ID", await person.says(words))))
            return told

    holds, answers = CallerSurveys.holds, []
    monkeypatch.setattr(CallerSurveys, "holds", lambda *given: answers.append(holds(*given)) or answers[-1])
    quick = await transcript("quick.db")
    assert answers.count(True) > 60
    monkeypatch.setattr(CallerSurveys, "holds", lambda *_: False)
    assert quick == await transcript("plain.db")


async def test_a_second_table_is_still_asked_about_after_someone_else_has_left_it(hall):
    ana, ben, cat, dan = [await hall.person(name) for name in ("ana", "ben", "cat", "dan")]
    for host in (cat, ben):
        await host.says("open poker")
        await ana.says(f"sit {host.state.table}")
    await dan.says(f"sit {cat.state.table}")
    await ana.says(f"{cat.state.table} call")
    await ana.says(f"board {ben.state.table}")
    await ana.says("games")
    await cat.says("all in")
    await dan.says("stand")
    await dan.says("games")  # The lobby finds its summary of cat's table out of date, and drops it.
    assert 'Is "fold" for no-limit hold\'em 1/2 with cat?' in await ana.says("fold")
