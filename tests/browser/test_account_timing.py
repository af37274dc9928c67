"""An account is made or changed while something else is under way: a guest's game, or a login."""

import asyncio
import re
from base64 import b64encode

from playwright.async_api import expect

from components.runtime.accounts.store import AccountStore
from tests.browser.test_members import SECOND, THIRD, can_log_in, link
from tests.deploy.public_hall import SASL, STREAMS
from tests.deploy.running import eventually


async def test_a_guest_in_a_game_finishes_it_before_joining(folder, visit):
    invitation = await asyncio.to_thread(link, folder.root, "invite")
    await (dan := await visit()).opens()
    await dan.presses("Play chess")
    await expect(dan.page).to_have_url(re.compile("/tables/"))
    await (tab := await visit(beside=dan)).opens(invitation)
    await tab.sees("You are in a game")
    await expect(tab.page.get_by_label("Name", exact=True)).to_have_count(0)
    await dan.presses("Abort")
    await expect(tab.button("Make my account")).to_be_visible()


async def test_a_login_that_began_before_a_change_of_password_gets_no_session(up, folder):
    (store := AccountStore(folder.root / "prosody", "localhost")).write("eve", SECOND)
    reader, writer = await asyncio.open_connection(*up.server)

    async def asks(text, end):
        writer.write(text.encode())
        return await asyncio.wait_for(reader.readuntil(end), 30)

    header = f"<stream:stream xmlns='jabber:client' xmlns:stream='{STREAMS}' to='localhost' version='1.0'>"
    proof = b64encode(f"\0eve\0{SECOND}".encode()).decode()
    await asks(header, b"</stream:features>")
    await asks(f"<auth xmlns='{SASL}' mechanism='PLAIN'>{proof}</auth>", b"<success")
    await asks(header, b"</stream:features>")
    store.write("eve", THIRD, replace=True)
    store.end_sessions("eve")
    await asyncio.to_thread(eventually, lambda: not any(folder.root.glob("prosody/localhost/tablehall_changes/*.dat")))
    bind = "<iq type='set' id='b'><bind xmlns='urn:ietf:params:xml:ns:xmpp-bind'/></iq>"
    assert b"not-authorized" in await asks(bind, b"</iq>")
    writer.close()
    assert await can_log_in(up, "eve", THIRD)
