"""From a flag beside a line of talk to a ban, in three browsers."""

import re

import pytest
from playwright.async_api import expect

from components.runtime.config import own_file
from components.runtime.config.settings import load
from tests.lab.prosody import PASSWORD


@pytest.mark.slow
async def test_a_line_is_reported_and_an_administrator_bans_its_speaker_from_the_page(ana, visit, member, folder):
    in_chat = await member("root")
    own_file.add_admin(load(folder.settings), in_chat.bare)
    await (root := await visit()).opens()
    await root.signs_in(in_chat.bare, PASSWORD)
    await expect(root.page.get_by_role("link", name="Admin", exact=True)).to_be_visible()
    await (troll := await visit()).opens()
    await troll.says("You all <b>stink</b>")
    await ana.says("Please stop")
    await ana.page.get_by_role("log").get_by_role("button", name=re.compile("^Report Guest")).last.click()
    await ana.finds_it_usable("report")
    await ana.types("What happened?", "insults in the lobby")
    await ana.sees("Your report is with the administrators")
    await ana.presses("Done")
    await ana.opens("/admin")
    await ana.sees("This page is for the hall's administrators")

    assert "insults in the lobby" in await in_chat.hears("stink")
    await root.page.get_by_role("link", name=re.compile(r"^Admin 1\s+open report$")).click()
    await root.sees("You all <b>stink</b>")
    await root.finds_it_usable("admin-reports")
    await root.presses("Ban…")
    await root.chooses(For_how_long="7 days")
    await root.types("Reason, which they are told", "insults")
    await root.sees("can come back as a new one")
    await root.finds_it_usable("admin-ban")
    await root.presses("Done")
    await expect(troll.page.locator(".sanctioned")).to_contain_text(re.compile("banned .* until .*insults"))
    await troll.page.reload()
    await expect(troll.page.get_by_text("Not shown while you are banned")).to_have_count(3)
    await expect(troll.page.get_by_role("main").get_by_role("button")).to_have_count(0)
    await troll.finds_it_usable("banned")

    await root.presses("Close report")
    await root.sees("No report is open")
    await root.presses("Sanctions")
    await root.sees("insults")
    await root.finds_it_usable("admin-sanctions")
    await root.presses("Lift")
    await root.presses("Yes, lift it")
    await expect(troll.page.locator(".sanctioned")).to_have_count(0)
    await troll.sees("The ban on you is over")
    await troll.says("Sorry")
    await root.presses("Log")
    own_acts = root.page.locator(".entries li").filter(has_text=in_chat.bare)  # Other tests have administrators too.
    await expect(own_acts.locator("bdi")).to_have_text([re.compile(f"^{act}") for act in ("unban", "close", "ban")])
