"""Finding a game, talking, signing in, and the pages that are there afterwards."""

import re

import pytest
from playwright.async_api import expect

from tablehall.wire.protocol import MUC, write_state
from tablehall.wire.xml import element
from tests.lab.prosody import PASSWORD

PLAY, LOBBY = "play@arbiter.localhost", "lobby@rooms.localhost"
MARKUP = "<img src=x onerror=alert(1)>&amp;"


@pytest.mark.slow
async def test_quick_pairing_lists_a_seek_that_another_guest_can_join_and_a_third_can_watch(ana, visit):
    await ana.presses("3+2 Blitz")
    await ana.says("Anyone for blitz?")
    await (ben := await visit()).opens()
    await ben.sees("Anyone for blitz?")
    await expect(ben.button("Join")).to_be_visible()
    await ben.finds_it_usable("lobby")
    await ben.presses("Join")
    for player in (ana, ben):
        await expect(player.page.locator(".clock")).to_have_text(["3:00", "3:00"])

    await (cleo := await visit()).opens(ana.page.url)
    white = ana if await ana.page.locator(".orientation-white").count() else ben
    await white.types("Move", "Nf3")
    await cleo.has_moves("Nf3")
    await expect(cleo.page.get_by_role("textbox", name="Move")).to_have_count(0)


async def test_markup_in_chat_and_in_nicks_stays_text(ana, member):
    ben = await member("ben")
    ben.send(element("presence", element("x", xmlns=MUC), to=f"{LOBBY}/<b>ben</b>"))
    await ben.gets(lambda stanza: stanza.find("{*}subject") is not None, "the subject")
    await ana.signs_in((await member("ana")).bare, PASSWORD)
    await ana.presses(re.compile("Account"))
    await ana.types("Nickname in chat", MARKUP)
    await ana.says(f"<script>alert(2)</script> {MARKUP}")
    assert await ben.hears("<script>") == f"<script>alert(2)</script> {MARKUP}"
    ben.send(element("message", element("body", "<a href='javascript:1'>hi</a>"), to=LOBBY, type="groupchat", id="1"))

    log = ana.page.get_by_role("log")
    await expect(log).to_contain_text(f"{MARKUP} <script>alert(2)</script> {MARKUP}")
    await expect(log).to_contain_text("<b>ben</b> <a href='javascript:1'>hi</a>")
    await expect(log.locator("img, script, b, a")).to_have_count(0)


async def test_a_state_from_anyone_but_the_arbiter_is_ignored(visit, member):
    ben, ana = await member("ben"), await visit()
    await ben.commands("open chess white", PLAY)
    await ana.opens(f"/tables/{(await ben.sees()).table}?sit")
    state = await ben.sees(status="playing")
    state.seq, state.status = 999, "finished"
    ben.send(element("message", write_state(state), to=state.view["players"][1], type="chat"))
    await ben.commands("e4", state.jid)
    await ana.has_moves("e4")


@pytest.mark.slow
async def test_a_member_invites_a_friend_from_the_roster_and_the_result_reaches_their_pages(ana, member):
    phone, ben = await member("ana"), await member("ben")
    await phone.asks(None, element("query", element("item", jid=ben.bare, name="Ben"), xmlns="jabber:iq:roster"), "set")
    await ben.commands("who", PLAY)
    await ana.offers_password(phone.bare, "wrong")
    await ana.sees("do not match")
    await ana.finds_it_usable("sign-in")
    await ana.presses("Close")
    await ana.signs_in(phone.bare, PASSWORD)

    await ana.presses("Invite Ben")
    await ana.chooses(Clock="5+3", Your_colour="Black", Rating="Rated")
    await ana.finds_it_usable("challenge")
    await ana.presses("Send the challenge")
    await ben.hears("challenges you")
    ben.says("accept", PLAY)
    for his, hers in (("f3", "e5"), ("g4", "Qh4")):
        await ben.acts(his, await ben.sees(turn=(0,)))
        await ben.sees(turn=(1,))
        await expect(ana.page.locator(".moves button").last).to_have_text(his)
        await ana.types("Move", hers)
    await ana.sees("You win by checkmate")

    await ana.presses("Leaders")
    await expect(ana.page.get_by_role("row").nth(1)).to_contain_text(phone.name)
    await ana.finds_it_usable("leaderboards")
    await ana.presses(phone.name)
    await ana.page.reload()
    await expect(ana.page.get_by_role("img", name="chess blitz rating went from 1500")).to_be_visible()
    await ana.sees(re.compile(r"Won \+\d+"))
    await ana.finds_it_usable("player")

    await ben.commands(f"challenge {phone.bare} poker", PLAY)
    await ana.presses("Accept")
    await ana.sees("Deal verified")


@pytest.mark.slow
async def test_a_plug_in_game_is_played_by_its_text_and_its_actions(ana, visit):
    await ana.presses("Invite by link")
    await ana.chooses(Game="Nim")
    await ana.types("Options", "a heap")
    await ana.sees("1 to 99 sticks")
    await ana.types("Options", "4")
    await (ben := await visit()).opens(await ana.page.get_by_label("This link seats a friend").input_value())
    await expect(ana.button("Take 1")).to_be_visible()
    await ana.finds_it_usable("plug-in")
    await ana.presses("Take 1")
    await ben.sees("Sticks left: 3")
    await ben.presses("Take 3")
    await ben.sees("You win by taking the last stick")
    await ben.presses("Replay")
    await ben.sees("took 3")


@pytest.mark.slow
async def test_an_address_that_names_nothing_says_so(ana):
    for path in ("/tables/nowhere2", "/games/nowhere2"):
        await ana.opens(path)
        await ana.sees("Nothing to show")
