"""A browser at an operator's own hall, which federates and has Prosody's stock anonymous host. `up` has neither."""

import asyncio
import contextlib
import re

import aiohttp
import pytest

from tests.browser.lab import WebLab, opponent_from_afar
from tests.browser.loop import async_fixture
from tests.lab.hall import COMPONENTS
from tests.lab.person import FAR, HALL
from tests.lab.prosody import PASSWORD

HOST_META = f"""<XRD xmlns="http://docs.oasis-open.org/ns/xri/xrd-1.0">
  <Link rel="urn:xmpp:alt-connections:websocket" href="ws://{FAR}/unencrypted"/>
  <Link rel="urn:xmpp:alt-connections:websocket" href="wss://{FAR}/socket"/>
</XRD>"""


@async_fixture
async def lab(tmp_path):
    with contextlib.closing(WebLab(tmp_path)) as lab:
        lab.migrate()
        await lab.start(HALL, FAR)
        await lab.start(*COMPONENTS, "web")
        yield lab
        lab.send_everyone_home()


@pytest.fixture
def site(lab):
    return lab.site


@pytest.mark.slow
async def test_a_guest_in_a_browser_plays_a_chat_client_on_another_server(lab, ana):
    ben = await opponent_from_afar(lab, ana)
    await ana.says("Is this wise?")
    await ben.hears("Is this wise?")
    await ana.drags("g2", "g4")
    await ben.hears("2. g4")
    ben.says("Qh4#")
    await ana.sees(f"{ben.bare} wins by checkmate")


@pytest.mark.slow
async def test_an_account_elsewhere_signs_in_at_the_secure_endpoint_that_its_own_domain_names(lab, visit):
    """The far server has no certificate or name in DNS, so the test carries the browser's requests to it."""
    ana, sent_to_the_hall, carriers = await visit(), [], []

    async def carry(line, outgoing):
        async with (
            aiohttp.ClientSession() as http,
            http.ws_connect(lab.servers[FAR].websocket, protocols=["xmpp"]) as far,
        ):

            async def forward():
                while True:
                    await far.send_str(await outgoing.get())

            carriers.append(asyncio.create_task(forward()))
            async for message in far:
                line.send(message.data)

    def connect(line):
        line.on_message((outgoing := asyncio.Queue()).put_nowait)
        carriers.append(asyncio.create_task(carry(line, outgoing)))

    async def describe(route):
        known = route.request.url == f"https://{FAR}/.well-known/host-meta"
        await route.fulfill(
            status=200 if known else 404, body=HOST_META * known, headers={"Access-Control-Allow-Origin": "*"}
        )

    await ana.page.route(re.compile("host-meta"), describe)
    await ana.page.route_web_socket(f"wss://{FAR}/socket", connect)
    await ana.opens()
    ana.page.on("websocket", sent_to_the_hall.append)
    await ana.offers_password("ana@nowhere.test", PASSWORD)
    await ana.sees("nowhere.test offers browsers no secure way in")
    await ana.presses("Close")
    await ana.presses(re.compile("Account"))
    await ana.page.get_by_label("Address").fill(f"ana@{FAR}")
    await ana.page.get_by_label("Stay signed in").check()
    await ana.types("Password", PASSWORD)
    await ana.sees("no way to stay signed in")  # That server makes a new salt for each login.
    assert PASSWORD not in await ana.page.evaluate("JSON.stringify(localStorage)")

    await (ben := await lab.person("ben")).commands(f"challenge ana@{FAR} chess black")
    await ana.presses("Accept")
    await ana.types("Move", "e4")
    await ben.sees(turn=(1,))
    assert sent_to_the_hall == []
    for carrier in carriers:
        carrier.cancel()
    await asyncio.gather(*carriers, return_exceptions=True)
