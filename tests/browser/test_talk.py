"""The page's chat is only talk, and names people as the rest of the page does."""

import re

import pytest
from playwright.async_api import expect

from tablehall.wire.protocol import MUC
from tablehall.wire.xml import element
from tests.browser.visitor import SIZES
from tests.lab.prosody import PASSWORD

PLAY, LOBBY = "play@arbiter.localhost", "lobby@rooms.localhost"


@pytest.mark.slow
async def test_a_commands_name_is_talk_and_a_nickname_with_an_emoji_leaves_chat_on(ana, member):
    ben = await member("ben")
    ben.send(element("presence", element("x", xmlns=MUC), to=f"{LOBBY}/{ben.name}"))
    await ben.gets(lambda stanza: stanza.find("{*}subject") is not None, "the subject")
    await ana.signs_in((await member("ana")).bare, PASSWORD)
    for nick, line in ("Ana 🎲", "help"), ("Ana \N{HEBREW LETTER ALEF}", "stop"):
        await ana.presses(re.compile("Account"))
        await ana.types("Nickname in chat", nick)
        await ana.says(line)
        assert await ben.hears(line) == line
    await ana.sees("The server does not take your nickname")
    await expect(ana.page.get_by_role("log")).not_to_contain_text("arbiter")


async def test_the_halls_words_name_a_guest_as_the_page_does_and_say_nothing_to_type(ana, visit):
    await (ben := await visit()).opens()
    await ben.presses(re.compile("Account"))
    jid = (await ben.page.get_by_role("link", name="Your games and ratings").get_attribute("href")).split("/")[2]
    await ben.presses("Close")
    name = await ben.page.locator(".account .clip").inner_text()

    await ana.presses("Challenge someone")
    await ana.types("Their address", jid)
    await ana.sees(f"Waiting for {name} to accept")
    await ben.presses("Decline")
    await expect(ana.page.locator(".notice p")).to_have_text(f"{name} has declined your challenge.")


@pytest.mark.slow
async def test_on_a_phone_the_header_tells_of_table_talk_until_it_has_been_seen(ana, visit):
    await (ben := await visit()).opens(await ana.makes_link())
    await ana.page.set_viewport_size(SIZES["phone"])
    await expect(ana.button("Send")).to_be_enabled()
    await ben.says("Good luck")
    await expect(ana.button("New talk")).to_be_in_viewport(ratio=1)
    await expect(ana.button(re.compile("^Account: Guest"))).to_be_in_viewport(ratio=1)
    await ana.presses("New talk")
    await expect(ana.page.get_by_text("Good luck")).to_be_in_viewport()
    await expect(ana.button("New talk")).to_have_count(0)
