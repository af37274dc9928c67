"""Chess between people on two servers."""

import io

import chess.pgn
import pytest

from tablehall import Client, Refusal, State
from tests.lab.person import FAR, HALL, LOBBY, PLAY
from tests.lab.prosody import PASSWORD
from tests.lab.tables import SCHOLARS_MATE, ply, start, types


async def test_a_game_typed_in_a_room_and_in_chat_ends_in_mate_and_is_exported(lab, ana, ben):
    table, sam = await start(ana, ben, "chess 5+3 white"), await lab.person("sam", FAR)
    await ana.joins(table.room)
    await sam.joins(table.room)

    for number, move in enumerate(SCHOLARS_MATE):
        if number % 2:
            await types(ben, move, ana, sam)
        else:
            await types(ana, move, ben, sam, to=table.room)

    for person, seat in (ana, 0), (ben, 1), (sam, None):
        await person.hears("checkmate")
        assert (person.state.status, person.state.seat, person.state.view["result"]) == ("finished", seat, "1-0")
        plies = [ply(state) for state in person.states]
        assert plies == sorted(plies)
        assert set(plies) == set(range(8))
    game = chess.pgn.read_game(io.StringIO(await lab.get(f"/games/{table.table}.pgn")))
    assert [node.san() for node in game.mainline()] == SCHOLARS_MATE
    assert game.headers["Result"] == "1-0"


@pytest.mark.slow
async def test_a_player_who_only_typed_and_closes_their_client_is_missed_within_a_minute(ana, ben):
    await start(ana, ben, "chess 15+10 white")
    for mover, move, other in (ana, "e4", ben), (ben, "e5", ana):
        await types(mover, move, other)
    ben.vanish()
    await ana.until(lambda: "has left" in ana.transcript or None, "word that ben has left", patience=60)


async def test_a_client_plays_a_whole_game_by_iq(lab, ana):
    async def seen(client, wanted):
        return await anext(event async for event in client if wanted(event))

    async with Client(f"bot@{FAR}", PASSWORD, hall=HALL, server=lab.servers[FAR].address) as bot:
        await bot.command("who")
        ana.says(f"challenge {bot.jid} chess white")
        challenge = await seen(bot, lambda event: getattr(event, "kind", None) == "challenge")
        assert challenge.data["from"] == ana.bare
        await bot.command("accept")
        for white, black in ("f3", "e7e5"), ("g4", "d8h4"):
            await ana.sees(my_turn=True)
            await types(ana, white)
            await bot.act(await seen(bot, lambda event: isinstance(event, State) and event.my_turn), black)
        assert (await bot.state(ana.state.jid)).view["result"] == "0-1"
    await ana.hears("checkmate")


async def test_a_late_joiner_gets_the_position_at_once(lab, ana, ben):
    table = await start(ana, ben, "chess white")
    await types(ana, "e4", ben)
    await types(ben, "c5", ana)

    sam = await lab.person("sam", FAR)
    await sam.joins(table.room)

    state = await sam.sees(seq=ana.state.seq)
    assert (state.seat, state.view["fen"]) == (None, ana.state.view["fen"])


async def test_players_hear_spectators_only_after_the_game(lab, ana, ben):
    room = (await start(ana, ben, "chess white")).room
    sam, tom = await lab.person("sam", FAR), await lab.person("tom")
    for person in ana, sam, tom:
        await person.joins(room)

    sam.says("psst, bring the queen out", room)
    await tom.hears("psst")
    await types(ana, "e4", ben, to=room)
    await ben.joins(room)
    await types(ben, "e5", ana, to=room)
    assert "psst" not in ana.transcript + ben.transcript

    ben.says("resign", room)
    await ana.hears("psst")


async def test_a_draw_is_offered_and_accepted(ana, ben):
    await start(ana, ben, "chess white")
    await types(ana, "e4", ben)
    await types(ben, "e5", ana)
    ana.says("draw")
    await ben.hears(ana.name, "draw", "accept")
    ben.says("accept")
    assert (await ana.sees(status="finished")).view["result"] == "1/2-1/2"


async def test_a_player_whose_time_runs_out_loses(ana, ben):
    await start(ana, ben, "chess 0.05+0 white")
    await types(ana, "e4", ben)
    await types(ben, "e5", ana)
    assert (await ben.sees(status="finished")).view["result"] == "0-1"


async def test_a_challenge_made_in_the_lobby_can_be_declined(ana, ben):
    await ana.joins(LOBBY)
    await ben.joins(LOBBY)
    ana.says(f"challenge {ben.bare} chess", LOBBY)
    await ben.hears(ana.name, "accept")
    ben.says("decline", LOBBY)
    await ana.hears("declined")
    assert not ana.states


async def test_a_repeated_action_gets_its_first_answer_and_is_played_once(ana, ben):
    first = await start(ana, ben, "chess white")
    await ana.acts("g1f3", first)
    await ana.acts("g1f3", first)
    assert ply(await ben.looks()) == 1


async def test_a_wrong_action_is_refused_and_changes_nothing(lab, ana, ben):
    first = await start(ana, ben, "chess white")
    for player, other, move in (ana, ben, "d4"), (ben, ana, "d5"), (ana, ben, "Nf3"), (ben, ana, "Nf6"):
        await types(player, move, other)
    now, eve = ana.state, await lab.person("eve")

    for person, words, state, condition in [
        (ana, "e5", now, "illegal"),
        (ana, "Nd2", now, "ambiguous"),
        (ana, "e4", first, "stale"),
        (ben, "e6", now, "out-of-turn"),
        (eve, "e4", now, "forbidden"),
    ]:
        with pytest.raises(Refusal) as refused:
            await person.acts(words, state)
        assert refused.value.condition == condition

    ana.says("Nd2", PLAY)
    await ana.hears("d2")
    after = await ana.looks()
    assert (after.seq, after.view["fen"]) == (now.seq, now.view["fen"])
