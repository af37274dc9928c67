"""A browser never offers a refused password again, because servers ban an address from which too many logins fail."""

import contextlib
import json
from xml.etree.ElementTree import fromstring

import pytest
from playwright.async_api import expect

from tests.browser.lab import WebLab
from tests.browser.loop import async_fixture
from tests.lab.debian import DebianEjabberd
from tests.lab.person import HALL


def logins(visitor):
    """A list that gets the mechanism of each login that the page tries."""
    tried = []

    def note(frame):
        if frame.startswith("<auth "):
            tried.append(fromstring(frame).get("mechanism"))

    visitor.page.on("websocket", lambda socket: socket.on("framesent", note))
    return tried


async def test_a_tab_with_an_old_password_tries_it_once_and_then_asks_for_a_new_one(ana, member):
    owner, tried = await member("ana"), logins(ana)
    stale = json.dumps({"jid": owner.bare, "password": "an old password"})
    await ana.page.evaluate("(stale) => sessionStorage.setItem('tablehall.account', stale)", stale)
    await ana.page.evaluate("(jid) => localStorage.setItem('tablehall.signed-in', jid)", json.dumps(owner.bare))
    await ana.page.clock.install()
    await ana.page.reload()
    await ana.sees("Your password was refused")
    await ana.page.clock.run_for("10:00")
    await expect(ana.page.get_by_label("Password")).to_be_visible()
    assert len(tried) == 1

    await ana.page.reload()
    await ana.presses("Continue as a guest")
    await expect(ana.page.locator(".account .dot.on")).to_be_visible()
    await expect(ana.page.locator(".account")).to_contain_text("guest", ignore_case=True)
    assert len(tried) == 2


@pytest.mark.slow
class TestOnDebiansEjabberd:
    @async_fixture
    async def site(self, tmp_path):
        with contextlib.closing(WebLab(tmp_path, server=DebianEjabberd)) as lab:
            lab.migrate()
            await lab.start(HALL, "web")
            yield lab.site

    async def test_a_guest_gets_in_with_no_failed_login(self, visit):
        tried = logins(ana := await visit())
        await ana.opens()
        assert tried == ["ANONYMOUS"]
