"""The page follows a table that moves, with the test in the place of the arbiters and their rooms."""

import contextlib
from dataclasses import replace
from types import SimpleNamespace

import chess
import pytest
from playwright.async_api import expect

from tablehall import State
from tablehall.wire.protocol import MUC, NS, stanza_error, write_state
from tablehall.wire.xml import element
from tests.browser.lab import WebLab
from tests.browser.loop import async_fixture
from tests.lab.person import HALL

PARTS = ("arbiter", "arbiter1", "arbiter2", "rooms1", "rooms2")
VIEW = {"fen": chess.STARTING_FEN, "last": None, "title": "chess", "players": [None, None], "clocks": None}
VIEW["time_control"] = ["correspondence", None, None, None]
VIEW["hall"] = {"free": False, "running": [], "paused": 0, "timers": [], "can": [], "news": []}
OLD = State("k3x9", f"k3x9@arbiter1.{HALL}", f"k3x9@rooms1.{HALL}", "chess", 5, "playing", 0, (0,), VIEW)
NEW = replace(OLD, jid=f"k3x9@arbiter2.{HALL}", room=f"k3x9@rooms2.{HALL}")


@async_fixture
async def lab(tmp_path):
    with contextlib.closing(WebLab(tmp_path)) as lab:
        lab.servers[HALL].components = PARTS
        lab.migrate()
        await lab.start(HALL)
        await lab.start("web")
        yield lab


@pytest.fixture
def site(lab):
    return lab.site


def asked(probe, words):
    return probe.gets(lambda stanza: stanza.findtext(f"{{{NS}}}act") == words, words)


def looked_at(probe):
    return probe.gets(lambda stanza: stanza.find(f"{{{NS}}}state") is not None, "a query")


def joined(probe):
    return probe.gets(lambda stanza: stanza.find(f"{{{MUC}}}x") is not None, "a join")


def bounces(probe, iq):
    probe.answers(iq, stanza_error("wait", "remote-server-timeout"), "error")


@async_fixture
async def hall(lab, visit):
    """Its visitor sits at the old table, and has asked into the old room."""
    async with contextlib.AsyncExitStack() as stack:
        hall = SimpleNamespace(**{name: await stack.enter_async_context(lab.probe(name)) for name in PARTS})
        hall.ana = await visit()
        await hall.ana.page.clock.install()
        await hall.ana.page.goto(f"{lab.site}/tables/k3x9")
        hall.arbiter.answers(await looked_at(hall.arbiter), write_state(OLD))
        hall.arbiter1.answers(await asked(hall.arbiter1, "board k3x9"))
        hall.jid = (await joined(hall.rooms1)).get("from")
        yield hall


@pytest.mark.slow
async def test_a_move_that_a_paused_arbiter_holds_goes_to_the_new_one_and_the_new_room_is_believed(hall):
    await hall.ana.types("Move", "e4")
    await asked(hall.arbiter1, "e4")
    hall.arbiter2.send(element("message", write_state(NEW), from_=NEW.jid, to=hall.jid))
    hall.arbiter2.answers(again := await asked(hall.arbiter2, "e4"))
    assert again[0].get("seq") == "5"

    await joined(hall.rooms2)
    (board := chess.Board()).push_san("e4")
    after = replace(NEW, seq=6, turn=(1,), view=VIEW | {"fen": board.fen(), "last": "e2e4"})
    for nick, state in ("eve", replace(NEW, seq=99)), ("arbiter", after):
        sender = f"{NEW.room}/{nick}"
        hall.rooms2.send(element("message", write_state(state), type="groupchat", from_=sender, to=hall.jid))
    await hall.ana.has_moves("e4")


@pytest.mark.slow
async def test_a_move_is_tried_at_the_table_and_through_the_lobby_until_one_takes_it(hall):
    await hall.ana.types("Move", "e4")
    for dead in hall.arbiter1, hall.arbiter, hall.arbiter1:
        bounces(dead, await asked(dead, "e4"))
    forwarded = await asked(hall.arbiter, "e4")
    assert forwarded.get("to") == f"k3x9@arbiter.{HALL}"

    bounces(hall.arbiter, forwarded)
    await hall.ana.page.clock.fast_forward("05:00")
    await hall.ana.sees("“e4” is on its way")
    await expect(hall.ana.page.get_by_role("img", name="pawn e4")).to_be_visible()


@pytest.mark.slow
async def test_a_quiet_page_finds_a_move_that_nobody_told_it_of(hall):
    await hall.ana.page.clock.fast_forward(10_000)
    bounces(hall.arbiter1, await looked_at(hall.arbiter1))
    hall.arbiter.answers(await looked_at(hall.arbiter), write_state(NEW))
    assert (await joined(hall.rooms2)).get("from") == hall.jid
