"""A shard's idle correspondence games, when it or the lobby fails."""

from sqlalchemy import update

from arbiter.live.idle_tables import QUIET_SECONDS
from components.runtime.db.schema import arbiters
from components.runtime.xmpp import notes
from tests.arbiter.cluster.troupe import other, owner
from tests.arbiter.idling import days_pass, idle, idle_game, quiet_spell, sweep
from tests.arbiter.stage import ARBITER, play


async def test_an_idle_table_outlasts_the_death_of_the_lobby_and_of_its_shard(hall):
    ana, ben = await idle_game(hall)
    await hall.freeze(ARBITER)
    assert [len(person.notices("diverted")) for person in (ana, ben)] == [1, 1]
    await ana.says("Nf3", to=ana.state.jid)
    await quiet_spell(hall)
    assert not idle(hall)
    await hall.launch(ARBITER)
    await quiet_spell(hall)
    assert idle(hall)
    left = (await ana.looks_at(ana.state.jid)).view["clocks"][1] / 1000
    await quiet_spell(hall)
    await hall.freeze(dead := owner(ana))
    await quiet_spell(hall)
    assert (owner(ana), len(idle(hall))) == (other(dead), 1)
    await days_pass(hall, left - 2 * QUIET_SECONDS - 30)
    assert ana.state.status == "playing"
    await days_pass(hall, 60)
    assert ana.state.view["outcome"]["scores"] == [1, 0]


async def test_a_shard_that_is_back_before_it_is_missed_leaves_an_idle_table_out_of_memory(hall):
    ana, ben = await idle_game(hall)
    [before] = hall.arbiters.pop(shard := owner(ana)).hall.tables.idle
    await hall.database.run(lambda db: db.execute(update(arbiters).where(arbiters.c.jid == shard).values(held_at=0)))
    await hall.launch(shard)
    [after] = hall.arbiters[shard].hall.tables.idle
    assert (after.to_act, after.seated, round(after.until)) == ((0,), before.seated, round(before.until))
    await ana.says("Nf3")
    assert ben.state.view["last"] == "g1f3"


async def test_a_table_stays_while_a_forwarded_call_of_one_of_its_players_waits(hall):
    ana, ben = await hall.pair("chess 3 days white")
    await play(ana, ben, "e4 e5 draw")
    await hall.wait(1)
    await sweep(hall)
    await hall.wait(QUIET_SECONDS)
    shard, deliver = hall.arbiters[owner(ana)], hall._deliver

    def deliver_as_a_sweep_begins(stanza):
        if (note := stanza.find(notes.TAG)) is not None and note.get("kind") == "forwarded":
            shard.spawn(shard.hall.idle_tables.sweep())
        deliver(stanza)

    hall._deliver = deliver_as_a_sweep_begins
    assert "a draw by agreement" in await ben.says("accept")
