"""A table that is opened for something, such as a tournament, plays one game to a result."""

from dataclasses import replace

import pytest
from sqlalchemy import select

from arbiter.table.match_policy import Policy
from arbiter.table.play import FIRST_MOVE_SECONDS
from arbiter.table.player_contact import Contact
from arbiter.table.terms import read_terms
from components.runtime.db import finished_games
from components.runtime.db.schema import tables
from tablehall import Refusal
from tests.arbiter.stage import DESK, FOOLS_MATE, play

TERMS = read_terms("chess 5+3 rated")


async def paired(hall, **how):
    """White and Black, seated as a tournament would seat them."""
    people = [await hall.person(name) for name in ("ana", "ben")]
    await hall.hall.profiles.fetch(one.bare for one in people)
    hall.hall.seating.open(TERMS, *((Contact(one.jid, DESK), seat) for seat, one in enumerate(people)), **how)
    await hall.settle()
    return people


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize(("moves", "scores"), [("", [0, 1]), ("e4", [1, 0])])
async def test_a_no_show_forfeits_and_no_rating_changes(hall, moves, scores, restarted):
    ana, ben = await paired(hall, parent="cup")
    await play(ana, ben, moves)
    if restarted:
        await hall.crash()
    await hall.wait(FIRST_MOVE_SECONDS)
    assert ana.state.view["outcome"] == {"scores": scores, "reason": "forfeit"}
    assert (await ana.commands("rating")).data["ratings"] == []
    [game] = await hall.database.run(lambda db: finished_games.take(db, "director", limit=10))
    assert (game.table, game.parent) == (ana.state.table, "cup")


async def test_with_no_parent_a_no_show_aborts_the_game(hall):
    ana, _ = await paired(hall)
    await hall.wait(FIRST_MOVE_SECONDS)
    assert ana.state.view["outcome"] == {"scores": [], "reason": "abort"}


async def test_nobody_can_get_out_of_the_game_by_aborting_it(hall):
    ana, _ = await paired(hall, parent="cup")
    assert "abort" not in await ana.says("help")
    with pytest.raises(Refusal) as refused:
        await ana.commands("abort")
    assert (refused.value.condition, ana.state.status) == ("illegal", "playing")


async def test_a_claim_against_someone_who_left_before_their_first_move_wins(hall):
    ana, ben = await paired(hall, parent="cup")
    await ana.says("e4")
    await ben.log("logout")
    await hall.wait(40)
    await ana.says("claim")
    assert ana.state.view["outcome"] == {"scores": [1, 0], "reason": "abandonment"}


async def test_there_is_no_rematch_and_none_is_suggested(hall):
    ana, ben = await paired(hall, parent="cup")
    await play(ana, ben, FOOLS_MATE)
    with pytest.raises(Refusal) as refused:
        await ana.commands("rematch")
    assert (refused.value.condition, "offer" in ben.state.view) == ("illegal", False)
    assert "rematch" not in await ana.says("e4")


async def test_a_table_counts_for_the_pool_and_allows_the_takebacks_that_its_policy_names(hall):
    policy = replace(Policy.usual(TERMS, "cup"), pool="chess club", takeback=True)
    ana, ben = await paired(hall, parent="cup", policy=policy)
    await play(ana, ben, "a3 e5")
    await ana.says("takeback")
    await ben.says("accept")
    await play(ana, ben, FOOLS_MATE)
    assert [rating["pool"] for rating in (await ana.commands("rating")).data["ratings"]] == ["chess club"]


@pytest.mark.parametrize(("game", "kind"), [("chess", "match"), ("poker", "cash"), ("poker sng", "sit-and-go")])
async def test_a_table_is_stored_with_its_kind(hall, game, kind):
    await (await hall.person("ana")).says(f"open {game}")
    assert (await hall.database.run(lambda db: db.scalar(select(tables.c.terms))))["kind"] == kind
