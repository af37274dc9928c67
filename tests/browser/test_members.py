"""A club's first evening, against a real Prosody and Chromium: from the link that `up` prints to a removed account."""

import asyncio
import re
import subprocess
import sys
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

from tablehall import Client, Failure
from tests.browser.conftest import FLAGS
from tests.browser.visitor import Visitor
from tests.deploy.public_hall import PublicHall
from tests.deploy.running import Up
from tests.lab.programs import require

# The first has a combining accent and a no-break space, which SASLprep changes.
FIRST, SECOND, THIRD = "cafe\u0301\u00a0au lait", "a second password", "a third password"
STORED = "JSON.stringify([localStorage, sessionStorage, document.cookie])"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("club")


@pytest.fixture(scope="module")
def club(data):
    require("chromium")
    require("prosody")
    with Up(data) as running:
        yield running


@pytest.fixture
def site(club):
    return club.url


def link(data, *words):
    command = [sys.executable, "-m", "tablehall", "account", *words, "--data", data]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


@asynccontextmanager
async def browser_process(profile, site):
    async with async_playwright() as playwright:
        options = {"executable_path": require("chromium"), "args": FLAGS}
        browser = await playwright.chromium.launch_persistent_context(profile, **options)
        yield (visitor := Visitor(await browser.new_page(), site))
        await browser.close()
    assert visitor.faults == []


async def fills(visitor, **fields):
    for label, text in fields.items():
        await visitor.page.get_by_label(label.replace("_", " "), exact=True).fill(text)


async def is_signed_in(visitor, name):
    await expect(visitor.page.locator(".account:has(.dot.on)")).to_contain_text(name)


async def can_log_in(club, name, password):
    try:
        async with Client(f"{name}@localhost", password, hall="localhost", server=club.server):
            return True
    except Failure:
        return False


@pytest.mark.slow
async def test_the_administrator_invites_a_member_sends_a_reset_link_and_removes_the_account(club, data, visit):
    first = re.search(r"http\S+/join#(\w+)", club.welcome)
    await (ada := await visit()).opens(f"{first[0]}.")
    await fills(ada, Name="Admin", Password=FIRST)
    await ada.presses("Become an administrator")
    await ada.sees("kept for the hall itself")
    await ada.finds_it_usable("join")
    await fills(ada, Name="Ada")
    await ada.button("Become an administrator").dblclick()
    await ada.sees("Welcome, ada")
    await ada.sees(f"127.0.0.1, port {club.server[1]}")
    await ada.presses("Invite members")
    await ada.presses("Make the link")
    invitation = await ada.page.get_by_label("Copy it now").input_value()
    await ada.finds_it_usable("invitations")
    await (tab := await visit(beside=ada)).opens(invitation)
    await tab.sees("You have an account")

    await (ben := await visit()).opens(invitation[:-1])
    await ben.sees("Check that you have all of it")
    await ben.opens(invitation)
    await fills(ben, Name="Björn", Password=FIRST)
    await ben.page.get_by_label("Stay signed in").check()
    await ben.presses("Make my account")
    await ben.sees("Welcome, björn")
    await ben.finds_it_usable("welcome")
    assert await can_log_in(club, "björn", FIRST)
    await ben.opens()
    await ben.presses("Play chess")
    await ben.sees("Flip")

    await ada.presses("Members")
    await ada.presses("Reset link")
    reset = await ada.page.get_by_label("Copy it now").input_value()
    await ada.finds_it_usable("members")
    await (phone := await visit()).opens(reset)
    await fills(phone, New_password=SECOND)
    await phone.presses("Set the password")
    await is_signed_in(phone, "björn")
    await ben.sees("Your password was refused")
    await expect(ben.page.get_by_text("It goes on without you")).to_have_count(0)  # Signing in returns him to it.
    assert '"ck' not in (await ben.page.evaluate(STORED)).replace("\\", "")
    await ben.finds_it_usable("sign-in")
    assert [await can_log_in(club, "björn", password) for password in (FIRST, SECOND)] == [False, True]

    (roster := data / "prosody/localhost/roster/bj%c3%b6rn.dat").parent.mkdir(exist_ok=True)
    roster.write_text("return {}")
    await ada.presses("Remove")
    await expect(ada.button("Yes, remove")).to_be_enabled()
    await ada.presses("Yes, remove")
    await ada.sees("Account removed")
    await phone.sees("Your password was refused")
    assert (await can_log_in(club, "björn", SECOND), roster.exists()) == (False, False)
    log = (data / "hall.log").read_text()
    assert [secret for secret in (first[1], invitation[-32:], reset[-32:], SECOND) if secret in log] == []


@pytest.mark.slow
async def test_a_member_stays_signed_in_without_a_password_and_changes_it(club, data, tmp_path):
    async with browser_process(tmp_path, club.url) as cat:
        await cat.opens(await asyncio.to_thread(link, data, "invite"))
        await fills(cat, Name="cat", Password=FIRST)
        await cat.page.get_by_label("Stay signed in").check()
        await cat.presses("Make my account")
        await cat.sees("Welcome, cat")
        assert "au lait" not in await cat.page.evaluate(STORED)

    async with browser_process(tmp_path, club.url) as cat:
        await cat.opens("/account")
        await is_signed_in(cat, "cat")
        await (tab := Visitor(await cat.page.context.new_page(), club.url)).opens()
        await fills(cat, Present_password=THIRD, New_password=SECOND)
        await cat.presses("Change the password")
        await cat.sees("not your present password")
        await expect(cat.page.get_by_label("Present password")).to_be_focused()
        await expect(form := cat.page.locator("form:has([name=old])")).to_have_attribute("method", "post")
        await cat.finds_it_usable("account")
        await fills(cat, Present_password=FIRST)
        held = asyncio.Queue()
        await cat.page.route(re.compile("/account/password"), lambda route: held.put_nowait(route), times=1)
        await cat.presses("Change the password")
        await expect(form.get_by_role("alert")).to_have_count(0)
        await (await held.get()).continue_()
        await cat.sees("Your password is changed")
        await is_signed_in(cat, "cat")
        assert [await can_log_in(club, "cat", password) for password in (FIRST, SECOND)] == [False, True]
        assert SECOND not in await cat.page.evaluate(STORED)
        await is_signed_in(tab, "cat")

        await cat.presses(re.compile("Account"))
        await cat.presses("Sign out")
        await is_signed_in(cat, "Guest")
        assert "cat@" not in await cat.page.evaluate(STORED)
        await cat.signs_in("Cat", SECOND)
        await is_signed_in(cat, "cat")
        assert "salt" not in await cat.page.evaluate("JSON.stringify(localStorage)")


@pytest.mark.slow
class TestAtAPublicHall:
    @pytest.fixture
    def club(self, tmp_path):
        require("chromium")
        require("prosody")
        with PublicHall(tmp_path, "club.localhost") as hall:  # Chromium takes each name under localhost for loopback.
            yield hall

    async def test_the_first_link_leads_through_the_front_to_the_administrators_page(self, club, visit):
        await (ada := await visit(ignore_https_errors=True)).opens(re.search(r"https\S+#\w+", club.welcome)[0])
        await fills(ada, Name="ada", Password=FIRST)
        await ada.presses("Become an administrator")
        await ada.presses("Invite members")
        await ada.presses("Make the link")
        await expect(ada.page.get_by_label("Copy it now")).to_have_value(re.compile(f"^{club.url}/join#"))
