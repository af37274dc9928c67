"""Starting the house."""

import asyncio
import contextlib
import logging

import pytest

from components.house import service
from components.runtime.config.settings import Settings
from tablehall import UsageError, _plugins
from tablehall._agent import RandomAgent
from tests.lab.person import HALL
from tests.lab.probe import Probe
from tests.lab.prosody import PASSWORD, Prosody


@pytest.fixture
def server(tmp_path):
    with contextlib.closing(Prosody(tmp_path, HALL, ["login"])) as server:
        yield server


def settings(server, password=PASSWORD):
    house = {"accounts": [f"rook@{HALL}", f"pawn@{HALL}"], "password": password}
    return Settings(domain=HALL, xmpp={"secret": "s"}, house=house | {"server": "{}:{}".format(*server.address)})


async def test_settings_without_a_house_say_what_to_add():
    with pytest.raises(UsageError, match=r"no \[house\] section"):
        await service.serve(Settings(domain=HALL, xmpp={"secret": "s"}))


async def test_the_house_waits_for_its_server_and_logs_in_every_account(server, caplog, monkeypatch):
    waiting = asyncio.Event()
    filters = [lambda record: "waits for its server" in record.getMessage() and waiting.set()]
    monkeypatch.setattr(caplog.handler, "filters", filters)
    caplog.set_level(logging.WARNING)
    house = asyncio.create_task(service.serve(settings(server)))
    await waiting.wait()
    await server.start()
    async with Probe(f"login.{HALL}", server) as login:
        presences = [await login.gets(lambda stanza: stanza.tag.endswith("presence")) for _ in range(2)]
    assert {presence.get("from").partition("@")[0] for presence in presences} == {"rook", "pawn"}
    house.cancel()
    await asyncio.gather(house, return_exceptions=True)


async def test_a_wrong_password_ends_the_house(server):
    await server.start()
    with pytest.raises(UsageError, match="Check the account and its password"):
        await service.serve(settings(server, "wrong"))


def test_a_game_without_a_house_agent_is_played_at_random(monkeypatch):
    assert not isinstance(service.house_agent("chess"), RandomAgent)
    monkeypatch.setattr(_plugins, "agent_names", lambda game: ["random"])
    assert isinstance(service.house_agent("chess"), RandomAgent)
