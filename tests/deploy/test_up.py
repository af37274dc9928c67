"""`tablehall up`, end to end."""

import os
import re
import signal
import socket
import sqlite3
import ssl
import tomllib
from contextlib import closing, suppress
from http.client import HTTPConnection

import psutil
import pytest

from deploy.folder import Folder
from deploy.prosody import accounts
from migrations import upgrade
from tablehall import State
from tablehall._client import insist
from tablehall.wire.xml import element
from tests.deploy.running import Up, alive, complaint, eventually
from tests.lab.encrypting_person import EncryptingPerson
from tests.lab.programs import require
from tests.lab.prosody import PASSWORD
from tests.matrices import slow_except


async def my_turn(client, after=-1):
    async for event in client:
        if isinstance(event, State) and event.seq > after and event.seat in event.turn:
            return event
    raise AssertionError("the client has closed")


async def test_once_it_is_ready_a_guest_can_play_the_house(up):
    async with up.client() as guest:
        await guest.command("play chess white")
        first = await my_turn(guest)
        await guest.act(first, "e4")
        second = await my_turn(guest, after=first.seq)
    assert second.view["fen"].endswith(" 2")
    with closing(HTTPConnection(up.url.removeprefix("http://"))) as web:
        web.request("GET", "/healthz")
        assert web.getresponse().status == 200


@pytest.mark.slow
@pytest.mark.parametrize(("word", "name"), [("arbiter", "arbiter"), ("house", "house"), ("-F", "Prosody")])
async def test_a_game_goes_on_after_a_child_is_killed(up, tablehall, data, word, name):
    password = tablehall("account", "add", "ada", "--data", data).stdout.split()[-1]
    async with up.client("ada@localhost", password) as ada:
        await ada.command("play chess white")
        first = await my_turn(ada)
        up.child(word).kill()
        up.read_to(f"{name} stopped: signal 9. Starting it again.")
        await insist(ada, "e4", first.jid)
        assert (await my_turn(ada, after=first.seq)).view["fen"].endswith(" 2")


@pytest.mark.parametrize(
    "number", slow_except([signal.SIGINT, signal.SIGTERM], signal.SIGINT), ids=lambda number: number.name
)
def test_a_signal_stops_every_child_before_up_exits(up, number):
    family = up.family()
    up.process.send_signal(number)
    assert up.process.wait(30) == 0
    assert up.process.stdout.read() == ""
    assert family
    assert not any(map(alive, family))


@pytest.mark.slow
async def test_nothing_outlives_a_killed_up_and_its_folder_can_be_used_again(up, data):
    family = up.family()
    up.process.kill()
    eventually(lambda: not any(map(alive, family)))
    with Up(data) as again:
        async with again.client() as guest:
            await guest.command("play chess black")
            assert " b " in (await my_turn(guest)).view["fen"]


def test_the_hall_is_private_to_this_machine_and_this_user(up, data):
    listening = [each.laddr for child in up.family() for each in child.net_connections() if each.status == "LISTEN"]
    assert [address.ip for address in listening] == ["127.0.0.1"] * 4  # Clients, components, WebSocket and web.
    assert [path for path in [data, *data.rglob("*")] if path.stat().st_mode & 0o077] == []
    settings = tomllib.loads((data / "generated" / "hall.toml").read_text())
    seen = up.welcome + (data / "hall.log").read_text() + str([child.cmdline() for child in up.family()])
    assert settings["xmpp"]["secret"] not in seen
    assert settings["house"]["password"] not in seen


@pytest.mark.slow
async def test_a_chat_client_gets_starttls_and_an_account_made_while_the_hall_runs(up, tablehall, data):
    certificate = data / "certificates" / "localhost.crt"
    assert str(certificate) in up.welcome
    with socket.create_connection(up.server, 30) as plain:
        plain.sendall(
            b"<stream:stream to='localhost' version='1.0' xmlns='jabber:client'"
            b" xmlns:stream='http://etherx.jabber.org/streams'>"
        )
        assert b"<starttls" in receive(plain, b"</stream:features>")
        plain.sendall(b"<starttls xmlns='urn:ietf:params:xml:ns:xmpp-tls'/>")
        receive(plain, b"<proceed")
        ssl.create_default_context(cafile=certificate).wrap_socket(plain, server_hostname="localhost").close()
    password = tablehall("account", "add", "Zoë.B", "--data", data).stdout.split()[-1]
    async with up.client("zoë.b@localhost", password) as client:
        assert (await client.command("who")).data["house"]


@pytest.mark.slow
async def test_a_member_plays_encrypted_and_finds_the_move_that_came_while_they_were_away(up, data):
    play = "play@arbiter.localhost"
    for name in "eve", "ada":
        accounts.store(Folder(data), name, PASSWORD)
    eve = EncryptingPerson("eve@localhost/phone", up.server)
    await eve.connect()
    async with up.client("ada@localhost", PASSWORD) as ada:
        await ada.command("who")
        eve.says("challenge ada@localhost chess 3 days black", play)
        await eve.hears("ada")
        await ada.command("accept")
        first = await my_turn(ada)
        await eve.hears("`+ h g f")
        eve.send(element("presence", type="unavailable"))
        assert await eve.reaches(play)
        eve.vanish()
        await ada.act(first, "e4")
        await eve.connect()
        await eve.hears("e4", "your turn")
        eve.says("e5", play)
        assert (await my_turn(ada, after=first.seq)).view["fen"].endswith(" 2")
    eve.vanish()
    assert (eve.in_the_clear, eve.unreadable) == ([], [])


@pytest.mark.slow
def test_its_prosody_lets_no_namespace_grow(up):
    with socket.create_connection(up.server, timeout=30) as connection:
        connection.sendall(f"<stream:stream xmlns:p='{'n' * 300}'".encode())
        assert b"policy-violation" in connection.makefile("rb").read()


def receive(connection, end):
    received = b""
    while end not in received:
        received += (more := connection.recv(4096))
        assert more, received
    return received


@pytest.mark.slow
def test_a_running_hall_refuses_a_second_up_and_a_wrong_secret(up, tablehall, data):
    settings = (data / "generated" / "hall.toml").read_text()
    assert "already running" in complaint(tablehall("up", "--any-port", "--data", data), 1)
    assert (data / "generated" / "hall.toml").read_text() == settings
    wrong = settings.replace('secret = "', 'secret = "not-').replace("../hall.db", "other.db")
    (config := data / "generated" / "wrong.toml").write_text(wrong)
    assert tablehall("migrate", "--config", config).returncode == 0
    assert "refused the secret" in complaint(tablehall("serve", "login", "--config", config), 2)


def test_a_port_in_use_is_one_line(tablehall, data):
    require("prosody")
    with socket.socket() as squatter:
        squatter.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        with suppress(OSError):  # Then something else is using it, which serves as well.
            squatter.bind(("127.0.0.1", 5222))
            squatter.listen()
        assert "port 5222 is in use" in complaint(tablehall("up", "--data", data), 1)


def test_a_newer_database_is_one_line_and_leaves_no_process(tablehall, data):
    require("prosody")
    data.mkdir()
    upgrade(f"sqlite:///{data}/hall.db")
    with closing(sqlite3.connect(data / "hall.db", isolation_level=None)) as database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    assert "newer" in complaint(tablehall("up", "--any-port", "--data", data), 2)
    commands = [" ".join(each.info["cmdline"] or ()) for each in psutil.process_iter(["cmdline"])]
    assert [command for command in commands if str(data) in command] == []


def test_a_child_that_cannot_start_is_one_line(tablehall, data, tmp_path):
    (broken := tmp_path / "prosody").write_text("#!/bin/sh\necho 'no Lua here'; exit 1\n")
    broken.chmod(0o700)
    done = tablehall("up", "--any-port", "--data", data, env=os.environ | {"PATH": str(tmp_path)})
    assert "Prosody stopped: no Lua here." in complaint(done, 1)


def test_a_data_folder_that_is_a_file_is_one_line(tablehall, data):
    data.write_text("notes")
    assert "cannot use" in complaint(tablehall("up", "--data", data), 1)


@pytest.mark.slow
def test_without_prosody_on_path_debian_gets_an_unpacked_copy(data, tmp_path):
    (programs := tmp_path / "bin").mkdir()
    for name in ("apt-get", "dpkg", "dpkg-deb", "tar"):
        (programs / name).symlink_to(require(name))
    with Up(data, os.environ | {"PATH": str(programs), "XDG_CACHE_HOME": str(tmp_path / "cache")}) as up:
        assert up.child("-F").exe().startswith(str(tmp_path / "cache"))
        assert [each.path for each in up.child("-F").memory_maps() if each.path.startswith("/usr/lib/prosody")] == []
        resolver = [each.path for each in up.child("-F").memory_maps() if re.search("unbound|libevent", each.path)]
        assert {path.startswith(str(tmp_path / "cache")) for path in resolver} == {True}


@pytest.mark.slow
def test_the_variables_of_another_hall_are_ignored(data, tmp_path):
    require("prosody")
    other = tmp_path / "other.db"
    with Up(data, os.environ | {"TABLEHALL_DATABASE": f"sqlite:///{other}", "TABLEHALL_XMPP_SECRET": "wrong"}):
        assert not other.exists()
