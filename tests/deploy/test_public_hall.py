"""`tablehall up --domain`, end to end, with the operator's own certificate."""

import asyncio
import hashlib
from contextlib import AsyncExitStack

import pytest

from deploy.folder import Folder
from deploy.prosody import accounts
from tests.deploy.public_hall import PublicHall
from tests.deploy.running import complaint, eventually
from tests.deploy.test_up import my_turn
from tests.lab.authority import Authority, der
from tests.lab.programs import require
from tests.lab.prosody import PASSWORD

HALL, GUESTS, PLAY = "club.example", "guest.club.example", "play@arbiter.club.example"
NEW_GUESTS, FAILURES, CONNECTIONS = 8, 3, 12
LIMITS = f"tablehall_new_guests={NEW_GUESTS} tablehall_failed_logins={FAILURES} tablehall_connections={CONNECTIONS}"
PING = "<iq xmlns='jabber:client' type='get' id='p' to='{}'><ping xmlns='urn:xmpp:ping'/></iq>"
REGISTER = "<iq xmlns='jabber:client' type='set' id='r'><query xmlns='jabber:iq:register'>{}</query></iq>"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    require("prosody")
    with PublicHall(tmp_path_factory.mktemp("public"), "HTTPS://Club.Example./", lua=LIMITS) as running:
        yield running


@pytest.fixture
def ada(hall):
    accounts.store(hall.folder, "ada", PASSWORD, replace=True)
    return HALL, "ada", PASSWORD


async def log_in(connection, *credentials):
    async with connection as line:
        return await line.logs_in(*credentials)


def guest(secret):
    return GUESTS, f"guest-{hashlib.sha256(secret.encode()).hexdigest()[:20]}", secret


def test_it_is_ready_at_its_domain_and_listens_only_where_it_was_told(hall):
    assert hall.url == f"https://{HALL}:{hall.https_port}"
    assert hall.listening() == ["127.0.0.1"] * 7  # HTTP, HTTPS, clients, servers, components, WebSocket and web.
    assert [path for path in hall.folder.root.rglob("*") if path.stat().st_mode & 0o077] == []


@pytest.mark.slow
async def test_a_game_with_the_house_and_an_open_page_go_on_through_a_renewal(hall):
    async with hall.client() as player, hall.websocket() as page:
        await page.logs_in(*guest("mine"))
        await player.command("play chess white")
        first = await my_turn(player)
        renewed = der(hall.renew()[0])
        await asyncio.to_thread(eventually, lambda: hall.shown_certificate() == renewed)
        await player.act(first, "e4")
        assert (await my_turn(player, after=first.seq)).view["fen"].endswith(" 2")
        assert "result" in await page.asks(PING.format(f"arbiter.{HALL}"), "<iq")
    async with hall.stream() as client:
        await client.opens(HALL)
        assert client.certificate == renewed
    assert "lost its connection" not in hall.folder.log.read_text()


async def test_nobody_logs_in_without_tls(hall, ada):
    async with hall.stream(tls=False) as client:
        assert "mechanism" not in await client.opens(HALL)
    for credentials in (ada, (GUESTS,)):
        assert await log_in(hall.stream(tls=False), *credentials) == "encryption-required"


async def test_a_member_can_change_their_password_but_nobody_can_register_or_free_a_name(hall, ada):
    async with hall.stream() as phone:
        await phone.opens(HALL)
        assert "error" in await phone.asks(REGISTER.format("<username>eve</username><password>x</password>"), "<iq")
    async with hall.stream() as phone:
        await phone.logs_in(*ada)
        assert all(feature in phone.features for feature in ("urn:xmpp:sm:3", "urn:xmpp:csi:0"))
        assert "not-allowed" in await phone.asks(REGISTER.format("<remove/>"), "</iq>")
        assert "result" in await phone.asks(REGISTER.format("<username>ada</username><password>new</password>"), "<iq")
    assert await log_in(hall.websocket(), HALL, "ada", "new") == f"ada@{HALL}"


async def test_new_guests_are_limited_by_their_real_address_and_one_who_comes_back_is_not_new(hall):
    assert (name := await log_in(hall.websocket("127.0.0.2"), *guest("first"))).startswith("guest-")
    for _ in range(NEW_GUESTS - 1):
        assert GUESTS in await log_in(hall.stream("127.0.0.2"), GUESTS)
    assert await log_in(hall.stream("127.0.0.2"), GUESTS) == "policy-violation"
    assert await log_in(hall.websocket("127.0.0.2"), *guest("second")) == "policy-violation"
    assert await log_in(hall.websocket("127.0.0.2"), *guest("first")) == name
    assert GUESTS in await log_in(hall.websocket("127.0.0.3"), *guest("second"))


async def test_failed_logins_hold_back_only_their_real_address(hall, ada):
    for _ in range(FAILURES):
        assert await log_in(hall.websocket("127.0.0.4"), HALL, "ada", "wrong") == "not-authorized"
    for way in (hall.websocket, hall.stream):
        assert await log_in(way("127.0.0.4"), *ada) == "temporary-auth-failure"
        assert await log_in(way("127.0.0.5"), *ada) == f"ada@{HALL}"
    assert GUESTS in await log_in(hall.websocket("127.0.0.4"), GUESTS)


async def test_connections_to_the_client_port_are_limited_and_websockets_are_not_counted_with_them(hall):
    async with AsyncExitStack() as held:
        for _ in range(CONNECTIONS + 1):
            assert "mechanisms" in await (await held.enter_async_context(hall.websocket("127.0.0.6"))).opens(HALL)
        lines = [await held.enter_async_context(hall.stream("127.0.0.6", tls=False)) for _ in range(CONNECTIONS + 1)]
        assert "policy-violation" in await lines.pop().asks("")
        for line in lines:
            assert "starttls" in await line.opens(HALL)


async def test_a_friend_on_another_server_plays_a_member_and_is_out_of_a_guests_reach(hall, ada, tmp_path):
    async with (
        hall.friend(tmp_path, "far.example", hall.authority) as ben,
        hall.client(f"ada@{HALL}", PASSWORD) as her,
    ):
        for jid in (HALL, f"login.{HALL}", f"rooms.{HALL}"):
            await ben.waits_for(jid)
        await ben.commands(f"challenge ada@{HALL} chess 5+3 black", PLAY)
        await her.command("accept")
        await her.act(await my_turn(her), "e4")
        await ben.sees(lambda state: state.view["last"] == "e2e4")
        await her.command("resign")
        async with hall.websocket() as page:
            await page.logs_in(*guest("mine"))
            assert "not-allowed" in await page.asks(PING.format("far.example"), "</iq>")


@pytest.mark.slow
@pytest.mark.parametrize("domain", ["untrusted.example", "plain.example"])
async def test_a_server_without_a_trusted_certificate_is_not_spoken_to(hall, ada, tmp_path, domain):
    authority = Authority(tmp_path) if domain == "untrusted.example" else None
    async with hall.friend(tmp_path, domain, authority) as ben, hall.stream() as phone:
        await phone.logs_in(*ada)
        assert "<error" in await phone.asks(PING.format(domain), "<iq")
        assert not await ben.reaches(HALL)


@pytest.mark.slow
async def test_an_international_domain_on_ipv6_and_then_no_other_in_its_folder(tmp_path, tablehall):
    require("prosody")
    with PublicHall(tmp_path, "Bücher.example", "::1") as hall:
        assert hall.url.startswith("https://xn--bcher-kva.example:")
        assert set(hall.listening()) == {"::1"}
        async with hall.websocket() as page:
            assert (await page.logs_in("guest.bücher.example")).endswith("@guest.bücher.example")
            assert "result" in await page.asks(PING.format("arbiter.bücher.example"), "<iq")
    for flags in ([], ["--domain", HALL, "--listen", "127.0.0.1"]):
        assert "--domain bücher.example" in complaint(
            tablehall("up", "--any-port", "--data", hall.folder.root, *flags), 2
        )


def test_a_mistyped_domain_is_one_line_and_does_not_bind_the_folder(tablehall, data, tmp_path):
    require("prosody")
    chain, key = Authority(tmp_path).issue(HALL, f"*.{HALL}")
    flags = "--listen", "127.0.0.1", "--any-port", "--data", data, "--certificate", chain, "--key", key
    assert "does not cover clob.example" in complaint(tablehall("up", "--domain", "clob.example", *flags), 2)
    Folder(data, HALL).check_domain()
