"""Guests' names and administrators' words, in the page and in a chat client beside it."""

import re

import pytest
from playwright.async_api import expect

from components.runtime.config.own_file import add_admin
from components.runtime.config.settings import load
from tablehall.wire.protocol import MUC
from tablehall.wire.xml import element
from tests.browser.test_poker import sit_opposite
from tests.browser.visitor import SIZES
from tests.lab.prosody import PASSWORD

LOBBY = "lobby@rooms.localhost"


async def enters_lobby(person):
    person.send(element("presence", element("x", xmlns=MUC), to=f"{LOBBY}/{person.name}"))
    await person.gets(lambda stanza: stanza.find("{*}subject") is not None, "the subject")


@pytest.mark.slow
async def test_a_guest_keeps_a_name_and_is_shown_and_challenged_by_it(ana, visit, member):
    await enters_lobby(ben := await member("ben"))
    await (tom := await visit()).opens()
    await ana.presses(re.compile("Account"))
    await ana.types("Your name", "Club Admin")
    await ana.sees("That would pass for the hall")
    await ana.finds_it_usable("guest-name")
    await ana.types("Your name", "Mia K")
    await expect(ana.page.get_by_role("dialog")).to_be_hidden()
    await ana.says("hello")
    await ben.gets(lambda line: line.findtext("{*}body") and line.get("from") == f"{LOBBY}/Mia K (guest)", "her talk")
    await ana.opens()
    await expect(ana.page.locator(".account")).to_contain_text("Mia K (guest)")

    await tom.presses("Challenge someone")
    await tom.types("Their address", "Mia K")
    await tom.sees("Waiting for Mia K (guest) to accept")
    await ana.presses("Accept")
    await expect(tom.page.get_by_role("link", name="Mia K (guest)")).to_be_visible()
    await ana.presses(re.compile("Account"))
    await ana.types("Your name", "Mina")
    await expect(tom.page.get_by_role("link", name="Mina (guest)")).to_be_visible()
    await tom.presses("Abort")


@pytest.mark.slow
async def test_a_short_name_is_whole_at_a_poker_seat_on_a_phone(ana, member):
    await ana.presses(re.compile("Account"))
    await ana.types("Your name", "Tom K")
    await expect(ana.page.locator(".account")).to_contain_text("Tom K (guest)")
    await sit_opposite(ana, await member("ben"), "holdem")
    await expect(ana.page.locator(".own").get_by_role("img", name="A guest")).to_be_visible()
    await ana.finds_it_usable("poker-guest")
    await ana.page.set_viewport_size(SIZES["phone"])
    await expect(name := ana.page.locator(".own .clip")).to_have_text("Tom K")
    assert await name.evaluate("(name) => name.scrollWidth <= name.clientWidth")


@pytest.mark.slow
async def test_an_administrator_has_a_badge_and_the_room_never_reads_their_commands(ana, visit, member, folder):
    greta, ben = await member("greta"), await member("ben")
    add_admin(load(folder.settings), greta.bare)
    await ana.signs_in(greta.bare, PASSWORD)
    ben.send(element("presence", element("x", xmlns=MUC), to=f"{LOBBY}/{ben.name}"))
    await ben.gets(lambda stanza: stanza.find(".//{*}item[@role='moderator'][@affiliation='admin']") is not None, "her")
    await (tom := await visit()).opens()
    await ana.says("bam Rude Troll")
    await ana.sees("Nobody else saw that")
    await ana.says(f"members {ben.name}")
    await expect(ana.page.get_by_role("log")).to_contain_text(ben.bare)
    await ana.says("say ban the trolls")
    assert await ben.hears("trolls") == "ban the trolls"
    log = tom.page.get_by_role("log")
    await expect(log).to_contain_text(f"{greta.name} admin ban the trolls")
    await expect(log).not_to_contain_text(re.compile("Troll|members"))
    await ana.finds_it_usable("admin-talk")
