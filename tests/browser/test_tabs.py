"""A browser is signed in as a whole, though only its open tabs know the password."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import PLAY
from tests.lab.prosody import PASSWORD


@pytest.mark.slow
async def test_a_link_in_a_new_tab_seats_the_member_and_signing_out_leaves_nothing_in_any_tab(ana, visit, member):
    phone, ben = await member("ana"), await member("ben")
    await ana.signs_in(phone.bare, PASSWORD)
    await ana.presses(re.compile("Account"))
    await ana.types("Nickname in chat", "Queen Ana")
    await ben.commands("open chess private", PLAY)
    await (tab := await visit(beside=ana)).opens(f"/tables/{(await ben.sees()).table}?sit")
    assert phone.bare in (await ben.sees(status="playing")).view["players"]
    assert PASSWORD not in await tab.page.evaluate("JSON.stringify(localStorage)")

    await ana.presses(re.compile("Account"))
    await ana.sees("It goes on without you if you sign out.")
    await ana.presses("Sign out")
    for one in (ana, tab):
        await expect(one.page.locator(".account")).to_contain_text("Guest")
        stored = await one.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        assert [secret for secret in (PASSWORD, "Queen Ana") if secret in stored] == []


@pytest.mark.slow
async def test_with_no_tab_left_a_member_is_asked_for_the_password_and_then_seated(ana, visit, member):
    phone, ben = await member("ana"), await member("ben")
    await ana.signs_in(phone.bare, PASSWORD)
    await ana.page.goto("about:blank")
    await ben.commands("open chess private", PLAY)
    tab = await visit(beside=ana)
    await tab.page.goto(f"{tab.site}/tables/{(await ben.sees()).table}?sit")
    await expect(tab.page.get_by_label("Address")).to_have_value(phone.bare)
    await tab.finds_it_usable("sign-in-again")
    assert ben.state.status == "waiting"
    await tab.types("Password", PASSWORD)
    assert phone.bare in (await ben.sees(status="playing")).view["players"]
