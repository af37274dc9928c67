"""A running service takes up what is saved in its `--config` file."""

import asyncio

import pytest

from components.runtime.config import watching
from components.runtime.config.settings import load

LEAST = 'domain = "example.org"\nxmpp.secret = "hush"\n'


@pytest.fixture
def file(tmp_path):
    (file := tmp_path / "hall.toml").write_text(LEAST + 'admins = ["ada"]')
    return file


@pytest.fixture
async def settings(file, monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 0.005)
    monkeypatch.setattr(watching, "SETTLE_SECONDS", 0.005)
    watch = asyncio.create_task(watching.keep_current(settings := load(file).for_shard(1), file))
    yield settings
    watch.cancel()


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110 - a log sets no event
            await asyncio.sleep(0.005)


async def test_the_clubs_keys_change_at_once_and_the_others_at_a_restart(file, settings, caplog):
    file.write_text(LEAST + 'admins = ["bert"]\nguests.talk = false\nxmpp.port = 1')
    await until(lambda: "'xmpp' takes effect when this service is restarted" in caplog.text)
    assert (settings.admins, settings.guests.rights) == (("bert@example.org",), ("enter", "play"))
    assert (settings.xmpp.port, settings.arbiter_jid) == (5347, "arbiter1.example.org")


async def test_a_faulty_or_missing_file_is_logged_and_changes_nothing_until_it_is_mended(file, settings, caplog):
    file.write_text(LEAST + "admins = []\nhall.name = Riverside")
    await until(lambda: "line 4" in caplog.text)
    file.unlink()
    await until(lambda: "cannot read" in caplog.text)
    assert settings.admins == ("ada@example.org",)
    file.write_text(LEAST + 'hall.name = "Riverside"')
    await until(lambda: settings.hall.name == "Riverside")


async def test_a_replaced_logo_is_noticed(file, settings):
    logo, seen = file.with_name("logo.svg"), []
    logo.write_text("old")
    settings.on_change(lambda: seen.append(settings.hall.logo and settings.hall.logo.read_text()))
    file.write_text(LEAST + 'hall.logo = "logo.svg"')
    await until(lambda: "old" in seen)
    logo.write_text("newer")
    await until(lambda: "newer" in seen)
