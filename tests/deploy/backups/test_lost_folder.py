"""A real hall whose folder is lost in mid-game."""

import shutil

import pytest

from deploy.backups.sqlite import url_of
from deploy.folder import Folder
from deploy.prosody import accounts
from tests.deploy.running import Up, complaint, eventually
from tests.lab.person import Person
from tests.lab.programs import require
from tests.lab.prosody import PASSWORD
from tests.migrations.test_stored import STORED, load

PLAY = "play@arbiter.localhost"


async def signed_in(up):
    people = [Person(f"{name}@localhost/desk", up.server) for name in ("ana", "ben")]
    for person in people:
        await person.connect()
        person.announces()
    return people


async def play(white, black, moves):
    for person, move in zip((white, black), moves.split(), strict=True):
        await person.acts(move, await person.sees(lambda state: state.my_turn))


@pytest.mark.slow
async def test_members_sign_in_to_the_restored_hall_and_finish_their_game(data, tablehall):
    require("prosody")
    folder = Folder(data)
    for name in ("ana", "ben"):
        accounts.store(folder, name, PASSWORD)
    load(STORED[0], url_of(folder.database))
    with Up(data) as up:
        ana, ben = await signed_in(up)
        await ana.commands("challenge ben@localhost chess 10+0 white", PLAY)
        await ben.commands("accept", PLAY)
        await play(ana, ben, "f3 e5")
        assert tablehall("backup", "monday", "--data", data).returncode == 0
        assert "running" in complaint(tablehall("restore", "monday", "--data", data), 1)
        eventually(lambda: list(folder.backups.glob("????-??-??.backup")))
        assert list(folder.backups.glob("*-before-upgrade.backup"))
        certificate = folder.certificate.read_bytes()
        shutil.rmtree(data)
        ana.vanish(), ben.vanish()

    assert "tablehall up --any-port --data " in tablehall("restore", "monday", "--data", data).stdout
    with Up(data) as up:
        ana, ben = await signed_in(up)
        await play(ana, ben, "g4 Qh4")
        assert (await ana.sees(lambda state: state.view["outcome"])).view["outcome"]["reason"] == "checkmate"
        assert folder.certificate.read_bytes() == certificate
        ana.vanish(), ben.vanish()
