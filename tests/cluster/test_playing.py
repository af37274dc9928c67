"""While nothing fails, a hall with shards is played in like any other."""

import pytest

from tablehall import Refusal
from tablehall.wire.protocol import MUC
from tablehall.wire.xml import element
from tests.lab.hall import rooms_of
from tests.lab.person import FAR, HALL, PLAY
from tests.lab.shards import addresses, audit, is_invited, logged, on_each_shard, other_than, pair_on, shard_of
from tests.lab.tables import SCHOLARS_MATE, next_turn, passive, ply, start, types

pytestmark = pytest.mark.slow

on_either_shard = pytest.mark.parametrize("shard", ["arbiter1", "arbiter2"])
in_every_way = pytest.mark.parametrize("way", ["iq", "chat", "room"])


async def watched_game(lab, shard, way, game):
    """Two players who are ready to act in that way, and a spectator in their room."""
    players, sam = await pair_on(lab, shard, game), await lab.person("sam", FAR)
    for person in (*players, sam) if way == "room" else (sam,):
        await person.joins(players[0].state.room)
    return players, sam


async def take_turn(way, choose, players, spectator):
    """The player to act does so, and everyone gets the update."""
    player = await next_turn(players, spectator)
    seq, words = player.state.seq, choose(player.state)
    if way == "iq":
        await player.acts(words)
    else:
        player.says(words, player.state.room if way == "room" else PLAY)
    for person in (*players, spectator):
        await person.sees(lambda state: state.seq > seq)


async def test_tables_are_spread_over_the_shards_and_the_lobby_lists_them_all(lab, ben):
    async def open_table():
        await start(host := await lab.person("host"), await lab.person("guest", FAR), "chess 5+0")
        return host

    states = [host.state for host in await on_each_shard(lab, open_table)]

    listed, page = {}, {"more": True}
    while page["more"]:
        page = (await ben.commands(f"tables {len(listed) // 10 + 1}")).data
        listed |= {one["table"]: {"jid": one["jid"], "room": one["room"]} for one in page["tables"]}
    for state in states:
        assert listed[state.table] == {"jid": state.jid, "room": state.room} == addresses(state.table, shard_of(state))


@on_either_shard
@in_every_way
async def test_a_game_of_chess_ends_in_mate_and_is_exported(lab, shard, way):
    players, sam = await watched_game(lab, shard, way, "chess 5+0 white")

    for _ in SCHOLARS_MATE:
        await take_turn(way, lambda state: SCHOLARS_MATE[ply(state)], players, sam)

    for person in (*players, sam):
        assert (await person.sees(status="finished")).view["result"] == "1-0"
    assert "Qxf7#" in await lab.get(f"/games/{sam.state.table}.pgn")
    assert [game["score"] for game in (await players[0].commands("history")).data["games"]] == [1]


@on_either_shard
@in_every_way
async def test_a_hand_of_poker_is_played_and_its_chips_reach_the_wallets(lab, shard, way):
    players, sam = await watched_game(lab, shard, way, "poker holdem 1/2")

    for _ in range(8):
        await take_turn(way, passive, players, sam)
    assert [len(player.state.view["hole"]) for player in players] == [2, 2]
    assert len(sam.state.view["board"]) == 5
    assert not any(state.view["hole"] for state in sam.states)

    await players[0].commands("stand")
    await sam.sees(status="finished")
    assert sum([(await player.commands("chips")).data["wallet"] for player in players]) == 20_000
    assert audit(lab) == []


async def test_someone_in_chat_has_one_conversation(ana, ben):
    await start(ana, ben, "chess 5+0 white")
    await types(ana, "e4", ben)
    ben.says("Ke2")
    await ben.hears("cannot go to e2")
    assert {stanza.get("from").partition("/")[0] for stanza in ben.stanzas if stanza.findtext("{*}body")} == {PLAY}


async def test_every_arbiter_takes_a_request_for_any_table(lab, ana, ben):
    first = await start(ana, ben, "chess 5+0 white")
    for name, move in zip(("arbiter", *lab.shards), SCHOLARS_MATE, strict=False):
        player, there = (ana, ben)[SCHOLARS_MATE.index(move) % 2], f"{first.table}@{name}.{HALL}"
        await player.commands(move, there)
        assert (await player.looks(there)).jid == first.jid
    assert logged(lab, first.table) == ["e2e4", "e7e5", "d1h5"]
    with pytest.raises(Refusal) as refused:
        await ana.looks(f"nowhere@{lab.shards[0]}.{HALL}")
    assert refused.value.condition == "not-found"


@pytest.mark.parametrize("where", ["lobby", "shard"])
async def test_a_join_at_the_wrong_rooms_is_led_to_the_right_ones(lab, ana, ben, where):
    table, sam = await start(ana, ben, "chess 5+0"), await lab.person("sam", FAR)
    wrong = "rooms" if where == "lobby" else rooms_of(other_than(lab, shard_of(table)))

    sam.send(element("presence", element("x", xmlns=MUC), to=f"{table.table}@{wrong}.{HALL}/sam"))

    assert table.room in "".join((await sam.gets(lambda stanza: stanza.get("type") == "error")).itertext())
    await is_invited(sam, table.room)
