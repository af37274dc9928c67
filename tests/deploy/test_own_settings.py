"""The club's settings.toml under a real `tablehall up`."""

import asyncio
from urllib.request import urlopen

import pytest

from deploy import own_settings
from deploy.folder import Folder
from deploy.prosody import accounts
from tests.deploy.running import Up, complaint, eventually
from tests.lab.programs import require


def test_a_faulty_file_stops_the_start_and_is_left_as_it_is(tablehall, data):
    data.mkdir()
    (file := data / "settings.toml").write_text("[hall]\nname = “Riverside”\n")
    assert "line 2" in complaint(tablehall("up", "--any-port", "--data", data), 2)
    assert file.read_text() == "[hall]\nname = “Riverside”\n"


def test_only_an_administrator_of_this_hall_who_has_no_account_is_warned_of(data):
    accounts.store(folder := Folder(data), "bert", "a long password")
    folder.own_settings.write_text('admins = ["Bert", "fay@example.org"]')
    assert own_settings.warning(folder) == ""
    folder.own_settings.write_text('admins = ["bert", "bret"]')
    assert "names bret, but" in own_settings.warning(folder)


@pytest.mark.slow
async def test_a_hall_without_guests_starts_takes_up_changes_and_outlasts_a_mistake(data):
    def is_named(name):
        try:
            with urlopen(up.url) as page:
                return f"<title>{name}</title>" in page.read().decode()
        except OSError:
            return False

    require("prosody")
    data.mkdir()
    (file := data / "settings.toml").write_text('hall.name = "First"\nguests.enter = false')
    with Up(data) as up:
        assert str(file) in up.welcome
        async with up.client() as guest:
            assert (await guest.command("my status")).data["may"] == []
            file.write_text('hall.name = "Second"\nadmins = ["bret"]')
            assert "Took up the settings" in up.read_to("Warning: 'admins' names bret")
            async with asyncio.timeout(30):
                while not (await guest.command("my status")).data["may"]:  # noqa: ASYNC110 - nothing is pushed
                    await asyncio.sleep(0.1)
        file.write_text('hall.name = "Third"\nhall.logo = "absent.png"')
        assert "cannot read the logo" in up.read_to("The last good settings stay in force.")
        up.child("web").kill()
        up.read_to("Starting it again.")
        eventually(lambda: is_named("Second"))
        (data / "absent.png").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
        eventually(lambda: is_named("Third"))
    assert "cannot read the logo" in (data / "hall.log").read_text()
