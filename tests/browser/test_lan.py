"""Phones on plain HTTP at a hall of `up --lan`, with someone listening to every frame."""

import json
import re
from base64 import b64decode
from urllib.parse import urlsplit

import pytest
from playwright.async_api import expect

from components.runtime.config.settings import load
from deploy.folder import Folder
from tests.browser.loop import async_fixture
from tests.browser.visitor import INSECURE_HOST, PLAY, SIZES
from tests.deploy.running import Up
from tests.lab.programs import require


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("lan"))


@pytest.fixture(scope="module")
def up(folder):
    require("chromium")
    require("prosody")
    with Up(folder.root, flags=["--lan", "--listen", "127.0.0.1"]) as running:
        yield running


@pytest.fixture
def site(up):
    return up.url.replace("127.0.0.1", INSECURE_HOST)


@async_fixture
async def phone(visit):
    """A visitor whose `sent` holds all that their browser has put on the network."""
    phone = await visit(viewport=SIZES["phone"])
    phone.sent = []
    phone.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: phone.sent.append(frame)))
    phone.page.on("request", lambda request: phone.sent.append(f"{request.url} {request.post_data}"))
    return phone


def logins(sent):
    found = re.findall(r"<auth [^>]*mechanism=.([\w-]+)[^>]*>([^<]*)<", "\n".join(sent))
    return [(mechanism, b64decode(message).decode()) for mechanism, message in found]


@pytest.mark.slow
async def test_a_phone_gives_a_name_keeps_its_seat_verifies_the_deal_and_gives_away_no_secret(phone, member):
    await phone.opens()
    assert await phone.page.evaluate("[isSecureContext, 'subtle' in crypto]") == [False, False]
    await phone.sees("What shall we call you?")
    await phone.sees("with anyone on this network")
    await phone.finds_it_usable("lan-arrival")
    await phone.types("Your name", "Mia")
    await expect(phone.page.locator(".account")).to_contain_text("Mia")

    ben = await member("ben")
    await ben.commands("open poker heads-up", PLAY)
    await phone.opens(f"/tables/{(await ben.sees(status='waiting')).table}?sit")
    cards = phone.page.locator(".own").get_by_role("img", name=" of ")
    await expect(cards).to_have_count(2)
    await phone.page.reload()
    await expect(cards).to_have_count(2)
    await phone.sees("Deal verified")
    await expect(phone.page.get_by_role("dialog")).to_have_count(0)

    secret = json.loads(await phone.page.evaluate("localStorage['tablehall.guest-chain']"))["secret"]
    mechanisms, messages = zip(*logins(phone.sent), strict=True)
    assert mechanisms == ("X-TABLEHALL-CHAIN",) * 3
    assert [message.split()[0] for message in messages] == ["1", "2", "3"]
    assert secret not in "\n".join([*phone.sent, *messages])


@pytest.mark.slow
async def test_a_phone_that_gives_no_name_is_not_asked_again_and_can_copy_a_link(phone):
    await phone.opens()
    await phone.presses("Close")
    await phone.opens()
    link = await phone.makes_link(Game="Chess")
    await phone.presses("Copy")
    await phone.sees("The link is copied.")
    await phone.page.get_by_role("textbox", name="Message").press("Control+V")
    await expect(phone.page.get_by_role("textbox", name="Message")).to_have_value(link)


@pytest.mark.slow
async def test_a_link_from_the_host_s_own_page_leads_to_the_room_s_address(visit, folder, up):
    host = await visit()
    host.site = f"http://127.0.0.1:{load(folder.settings).web.listen.port}"
    await host.opens()
    assert urlsplit(await host.makes_link(Game="Chess")).netloc == urlsplit(up.url).netloc


@pytest.mark.slow
async def test_the_administrator_s_link_takes_a_password_on_the_hall_s_own_machine_alone(phone, visit, up):
    link = urlsplit(re.search(r"(?m)^  (http://\S+)$", up.welcome)[1])
    await phone.opens()
    await phone.presses("Close")
    await phone.presses(re.compile("Account"))
    await phone.sees("This page is not encrypted")
    await expect(phone.page.locator("input[type=password]")).to_have_count(0)
    await phone.finds_it_usable("lan-account")
    await phone.opens(f"{link.path}#{link.fragment}")
    await phone.sees("not encrypted")
    await expect(phone.page.locator("input[type=password]")).to_have_count(0)
    assert link.fragment not in "\n".join(line.partition("#")[0] for line in phone.sent)

    host = await visit()
    host.site = f"http://{link.netloc}"
    await host.opens(link.geturl())
    await host.page.get_by_label("Name", exact=True).fill("teacher")
    await host.types("Password", "a long enough password")
    await expect(host.page.locator(".account:has(.dot.on)")).to_contain_text("teacher")
    await host.presses("Invite members")
    await host.sees("Make the link")
