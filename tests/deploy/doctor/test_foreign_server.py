"""`tablehall doctor` at a Prosody that has a chat service of its own at `rooms.`, and lacks the hall's module."""

from contextlib import closing

import migrations
from tests.deploy.doctor.examining import examine
from tests.lab import prosody
from tests.lab.hall import COMPONENTS
from tests.lab.person import HALL


async def test_the_other_service_and_the_missing_module_are_faults(tmp_path, capsys, monkeypatch):
    template = prosody.for_server("prosody.cfg.lua", HALL, prosody.SECRET, COMPONENTS)
    theirs = template.replace(', "tablehall_namespaces"', "") + f'Component "rooms.{HALL}" "muc"\n'
    monkeypatch.setattr(prosody, "for_server", lambda *_: theirs)
    migrations.upgrade(f"sqlite:///{tmp_path / 'hall.db'}")
    with closing(prosody.Prosody(tmp_path, HALL, COMPONENTS)) as server:
        await server.start()
        (config := tmp_path / "hall.toml").write_text(
            f'domain = "{HALL}"\nweb.websocket = "{server.websocket}"\n'
            f'web.listen = "127.0.0.1:{server.ports["dns"]}"\n'
            f'xmpp = {{ secret = "{prosody.SECRET}", port = {server.ports["component"]} }}\n'
        )
        faults = examine(capsys, config=config).faults
    assert f"another service ('Prosody Chatrooms') answers at rooms.{HALL}" in faults["rooms"]
    assert "has not loaded mod_tablehall_namespaces" in faults["namespaces"]
