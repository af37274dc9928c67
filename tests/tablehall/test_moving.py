"""Clients follow a table that moves to another arbiter, with the test in their XMPP server's place."""

import asyncio
from dataclasses import replace
from xml.etree.ElementTree import fromstring

import chess
import pytest

from tablehall import Agent, Client, Refusal, State
from tablehall._kit.client import BotClient, Login
from tablehall.bot.runner import Bot
from tablehall.bot.table_behaviour import TableBehaviour
from tablehall.wire import session
from tablehall.wire.protocol import MUC, NS, stanza_error, write_refusal, write_state
from tablehall.wire.xml import element

OLD = State(
    "k3x9", "k3x9@arbiter1.test", "k3x9@rooms1.test", "chess", 5, "playing", 0, (0,), {"fen": chess.STARTING_FEN}
)
NEW = replace(OLD, jid="k3x9@arbiter2.test", room="k3x9@rooms2.test")
THROUGH_LOBBY = "k3x9@arbiter.test"


class Server:
    """Stands in for a client's stream. The lobby's desk is away throughout."""

    def __init__(self, client):
        self.client, self._session, self.sent = client, client._session, asyncio.Queue()
        self._session._stream = self
        self._session._online.set()

    def write(self, stanza):
        if not (stanza := fromstring(str(stanza))).get("to").startswith("play@"):
            self.sent.put_nowait(stanza)

    def sends(self, name, *payload, **attributes):
        self._session._receive(fromstring(str(element(name, *payload, xmlns="jabber:client", **attributes))))

    def shows(self, state, sender=None):
        self.sends("message", write_state(state), from_=sender or state.jid)

    def answers(self, iq, *payload, type="result"):
        self.sends("iq", *payload, type=type, id=iq.get("id"), from_=iq.get("to"))

    def bounces(self, iq):
        self.answers(iq, stanza_error("wait", "remote-server-timeout"), type="error")

    def admits(self, join, type=None):
        own = element("x", element("status", code=110), xmlns=f"{MUC}#user")
        self.sends("presence", own, type=type, from_=join.get("to"))

    async def gets(self, to, type="set"):
        stanza = await asyncio.wait_for(self.sent.get(), 5)
        assert (stanza.get("to").partition("/")[0], stanza.get("type")) == (to, type)
        return stanza


@pytest.fixture
async def server():
    server = Server(Client("ana@test", "secret", hall="test"))
    server.shows(OLD)
    await anext(server.client)
    return server


async def test_a_shards_rooms_are_believed_and_their_lookalikes_are_not(server):
    for domain in ("rooms2.test.evil", "rooms2x.test", "guest.test"):
        server.shows(replace(OLD, seq=99), f"k3x9@{domain}/arbiter")
    server.shows(NEW, "k3x9@rooms2.test/arbiter")
    assert await anext(server.client) == NEW


async def test_the_state_in_an_actions_result_keeps_its_place_among_the_messages(server):
    acting = asyncio.create_task(server.client.act(OLD, "e4"))
    iq = await server.gets(OLD.jid)
    assert iq[0].get("reply") == "state"
    server.answers(iq, write_state(replace(OLD, seq=6)))
    server.shows(replace(OLD, seq=7))
    await acting
    assert [(await anext(server.client)).seq for _ in range(2)] == [6, 7]


async def test_a_result_that_nobody_awaits_any_more_still_counts_unless_it_is_overtaken(server):
    acting = asyncio.create_task(server.client.act(OLD, "e4"))
    iq = await server.gets(OLD.jid)
    acting.cancel()
    await asyncio.wait([acting])
    server.answers(iq, write_state(replace(OLD, seq=6)))
    server.shows(moved := replace(NEW, seq=6))
    server.answers(iq, write_state(replace(OLD, seq=6)))
    server.shows(last := replace(NEW, seq=7))
    assert [await anext(server.client) for _ in range(3)] == [replace(OLD, seq=6), moved, last]


async def test_an_old_state_is_answered_at_the_new_address(server):
    server.shows(NEW)
    acting = asyncio.create_task(server.client.act(OLD, "e4"))
    server.answers(await server.gets(NEW.jid))
    await acting


async def test_an_action_that_a_paused_arbiter_holds_is_sent_to_the_new_one_at_once(server):
    acting = asyncio.create_task(server.client.act(OLD, "e4"))
    await server.gets(OLD.jid)
    server.shows(NEW)
    server.answers(again := await server.gets(NEW.jid))
    await acting
    assert (again[0].text, again[0].get("seq")) == ("e4", "5")


async def test_after_silence_the_lobby_is_asked_and_its_answer_is_followed(server, monkeypatch):
    monkeypatch.setattr(session, "ANSWER_SECONDS", 0.001)
    asking = asyncio.create_task(server.client.state(OLD.jid))
    await server.gets(OLD.jid, "get")
    monkeypatch.undo()
    server.answers(await server.gets(THROUGH_LOBBY, "get"), write_state(NEW))
    assert await asking == await anext(server.client) == NEW


async def test_each_address_is_tried_once_and_a_dead_lobby_does_not_hide_a_live_table(server):
    acting = asyncio.create_task(server.client.act(OLD, "e4"))
    server.bounces(await server.gets(OLD.jid))
    server.bounces(await server.gets(THROUGH_LOBBY))
    with pytest.raises(Refusal) as refused:
        await acting
    assert refused.value.condition == "unavailable"
    acting = asyncio.create_task(server.client.act(OLD, "e4"))
    server.answers(await server.gets(OLD.jid))
    await acting


async def test_a_refusal_for_good_is_not_tried_elsewhere(server):
    acting = asyncio.create_task(server.client.act(OLD, "e5"))
    server.answers(await server.gets(OLD.jid), write_refusal(Refusal("illegal", "No.")), type="error")
    with pytest.raises(Refusal, match="No"):
        await acting
    assert server.sent.empty()


async def test_a_command_is_never_repeated_but_the_next_goes_round_the_dead_arbiter(server):
    saying = asyncio.create_task(server.client.command("say hello", OLD.jid))
    server.bounces(await server.gets(OLD.jid))
    with pytest.raises(Refusal):
        await saying
    saying = asyncio.create_task(server.client.command("say again", OLD.jid))
    server.answers(iq := await server.gets(THROUGH_LOBBY))
    await saying
    assert iq[0].text == "say again"


async def test_known_tables_are_asked_for_after_a_reconnection_without_waiting_for_the_lobby(server):
    resuming = asyncio.create_task(server.client._resume())
    assert (await server.gets(OLD.jid))[0].text == "board"
    resuming.cancel()


async def test_a_bot_plays_its_lost_move_again_and_thinks_only_once(server):
    class Once(Agent):
        moves = iter(["e2e4", "d2d4"])

        def act(self, view):
            return next(self.moves)

    playing = asyncio.create_task(Bot(server.client, lambda game: Once(), TableBehaviour()).run())
    server.shows(OLD)
    server.bounces(await server.gets(OLD.jid))
    server.bounces(await server.gets(THROUGH_LOBBY))
    server.shows(NEW)
    assert (await server.gets(NEW.jid)).findtext(f"{{{NS}}}act") == "e2e4"
    playing.cancel()


@pytest.fixture
async def watched():
    """A scripted bot's line, in the old room."""
    server = Server(BotClient(Login("guest.test", None, "test", None), lambda event: None))
    server.client.join_room(OLD.room)
    server.join = await server.gets(OLD.room, None)
    server.admits(server.join)
    return server


@pytest.mark.parametrize("put_out", [False, True])
async def test_a_scripted_bot_follows_its_room(watched, put_out):
    if put_out:
        watched.admits(watched.join, "unavailable")
    watched.shows(NEW)
    await watched.gets(OLD.room, "unavailable")
    watched.admits(await watched.gets(NEW.room, None))
    watched.shows(NEW, f"{NEW.room}/arbiter")
    assert watched.client.rooms == {NEW.room}
    assert watched.sent.empty()


async def test_a_scripted_bot_that_is_turned_away_knocks_again_at_the_next_state(watched):
    watched.shows(NEW)
    await watched.gets(OLD.room, "unavailable")
    join = await watched.gets(NEW.room, None)
    watched.sends("presence", stanza_error("wait", "service-unavailable"), type="error", from_=join.get("to"))
    watched.shows(NEW)
    await watched.gets(NEW.room, None)


async def test_a_scripted_bot_that_left_the_old_room_stays_out_of_the_new(watched):
    watched.client.leave_room(OLD.room)
    await watched.gets(OLD.room, "unavailable")
    watched.shows(NEW)
    assert watched.sent.empty()
