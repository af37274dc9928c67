"""Chess and poker on a page that is not in English. Its catalogue is made up, and has Italian's numbers."""

import asyncio
import html
import json
import re

import pytest
from playwright.async_api import expect

from tests.browser.loop import async_fixture
from tests.browser.test_poker import call_down, sit_opposite
from tests.browser.visitor import PLAY

MESSAGES = {
    "chess piece\4knight": "HORSE",
    "spoken move\4White: {move}": "{move} BY WHITE",
    "poker button\4Raise to {amount}": "{amount} IS MY RAISE",
}


@async_fixture
async def reader(visit):
    async def offer_the_language(route):
        def with_it(found):
            site = json.loads(html.unescape(found[1]))
            site["languages"] = [{"code": "en", "name": "English"}, {"code": "it", "name": "Made up"}]
            return f'data-site="{html.escape(json.dumps(site))}"'

        response = await route.fetch()
        await route.fulfill(response=response, body=re.sub('data-site="([^"]*)"', with_it, await response.text()))

    visitor = await visit(locale="it", permissions=["local-network-access"])
    await visitor.page.route("**/tables/*", offer_the_language)
    await visitor.page.route(
        "**/languages/it.json*", lambda route: route.fulfill(json={"messages": MESSAGES, "forms": []})
    )
    return visitor


async def test_a_move_is_shown_and_sent_without_a_letter_that_could_be_misread(reader, member):
    sent = []
    reader.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    await (ben := await member("ben")).commands("open chess 10+5 black", PLAY)
    await reader.opens(f"/tables/{(await ben.sees(status='waiting')).table}?sit")
    await reader.sees("Your turn")
    await reader.taps("g1", "f3")
    await reader.has_moves("♘f3")
    await expect(reader.page.locator(".scoresheet [aria-live]")).to_have_text("HORSE f3 BY WHITE")
    assert any(">g1f3</act>" in frame for frame in sent)


@pytest.mark.slow
async def test_a_bet_is_read_however_its_digits_are_grouped_and_is_never_guessed(reader, member):
    await sit_opposite(reader, ben := await member("ben"), "100/200 own chips")
    opponent = asyncio.create_task(call_down(ben))
    amount = reader.page.get_by_label("Bet amount")
    for grouped in ("12.500", "12,500"):
        await amount.fill("12,50")
        await amount.blur()
        await expect(reader.button("… IS MY RAISE")).to_be_disabled()
        await amount.fill(grouped)
        await expect(reader.button("12.500 IS MY RAISE")).to_be_enabled()
    await reader.presses("12.500 IS MY RAISE")
    await ben.sees(lambda state: any(deed["amount"] == 12_500 for deed in state.view["history"]))
    opponent.cancel()
