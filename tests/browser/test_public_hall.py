"""A browser at a public hall, through its front."""

import re

import pytest
from playwright.async_api import expect

from tests.deploy.public_hall import PublicHall
from tests.lab.programs import require
from tests.lab.prosody import PASSWORD

pytestmark = pytest.mark.slow

HALL = "club.localhost"  # Chromium takes each name under localhost for loopback.


@pytest.fixture
def hall(tmp_path, request):
    require("chromium")
    require("prosody")
    with PublicHall(tmp_path, HALL, lua=getattr(request, "param", "")) as running:
        yield running


@pytest.fixture
def site(hall):
    return hall.url


async def joins(visit, link, name, button):
    await (visitor := await visit(ignore_https_errors=True)).opens(link)
    await visitor.page.get_by_label("Name", exact=True).fill(name)
    await visitor.page.get_by_label("Password", exact=True).fill(PASSWORD)
    await visitor.presses(button)
    await visitor.sees(f"Welcome, {name}")
    return visitor


async def test_the_readmes_steps_lead_to_two_members_and_a_friend_from_another_server(hall, visit, tmp_path):
    ada = await joins(visit, re.search(r"https:\S+/join#\w+", hall.welcome)[0], "ada", "Become an administrator")
    await ada.presses("Invite members")
    await ada.page.get_by_label("People").fill("2")
    await ada.presses("Make the link")
    link = await ada.page.get_by_label("Copy it now").input_value()
    members = {name: await joins(visit, link, name, "Make my account") for name in ("cy", "di")}
    async with hall.friend(tmp_path, "far.example", hall.authority) as ben:
        ben.says(f"challenge di@{HALL} chess 5+3 white", f"play@arbiter.{HALL}")
        await members["di"].presses("Accept")
        await ben.sees(status="playing")
        ben.says("e4", f"play@arbiter.{HALL}")
        await members["di"].sees("e4")
        await members["di"].types("Move", "e5")
        await ben.hears("e5")


# The first guest is `up` itself, which asks whether the hall is ready.
@pytest.mark.parametrize("hall", ["tablehall_new_guests = 2  tablehall_failed_logins = 1"], indirect=True, ids=["low"])
async def test_a_guest_keeps_their_seat_and_those_past_a_limit_are_told_why(visit):
    await (ana := await visit(ignore_https_errors=True)).opens()
    await ana.presses("Play chess")
    await expect(ana.button("Resign").or_(ana.button("Abort")).first).to_be_visible()
    await ana.opens(ana.page.url)
    await expect(ana.button("Resign").or_(ana.button("Abort")).first).to_be_visible()

    ben = await visit(ignore_https_errors=True)
    await ben.page.goto(ben.site)
    await ben.sees("Too many have connected from your network")

    await ana.offers_password(f"nobody@{HALL}", "a guess")
    await ana.sees("do not match")
    await ana.types("Password", "another guess")
    await ana.sees("Too many failed logins")
