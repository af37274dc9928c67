"""A browser at a public hall, through its front."""

import pytest
from playwright.async_api import expect

from tests.deploy.public_hall import PublicHall
from tests.lab.programs import require

pytestmark = pytest.mark.slow


@pytest.fixture
def site(tmp_path):
    require("chromium")
    require("prosody")
    # Chromium takes each name under localhost for loopback. The first guest is `up` itself, which asks if it is ready.
    with PublicHall(tmp_path, "club.localhost", lua="tablehall_new_guests = 2  tablehall_failed_logins = 1") as hall:
        yield hall.url


async def test_a_guest_keeps_their_seat_and_those_past_a_limit_are_told_why(visit):
    await (ana := await visit(ignore_https_errors=True)).opens()
    await ana.presses("Play chess")
    await expect(ana.button("Resign").or_(ana.button("Abort")).first).to_be_visible()
    await ana.opens(ana.page.url)
    await expect(ana.button("Resign").or_(ana.button("Abort")).first).to_be_visible()

    ben = await visit(ignore_https_errors=True)
    await ben.page.goto(ben.site)
    await ben.sees("Too many have connected from your network")

    await ana.offers_password("nobody@club.localhost", "a guess")
    await ana.sees("do not match")
    await ana.types("Password", "another guess")
    await ana.sees("Too many failed logins")
