"""Lua's quoting, the modules that guard `up`, and the advice where there is no Prosody."""

import platform
import subprocess
from pathlib import Path

import pytest

from deploy.folder import Folder
from deploy.prosody import config, debian, lua, program
from deploy.reach import Reach
from tablehall import Failure
from tests.lab.programs import require


def test_lua_reads_back_exactly_the_text_that_was_quoted():
    text = "".join(f"{chr(code)}1" for code in range(300)) + '"); os.exit(3) -- ]] ♞'
    script = f"io.write({lua.string(text)})".encode()
    assert subprocess.run([require("lua"), "-"], input=script, capture_output=True).stdout == text.encode()


@pytest.mark.parametrize("limits", [True, False])
def test_a_benchmark_can_lift_the_rate_limit_and_keeps_the_other_guard(tmp_path, limits):
    reach = Reach.loopback(any_port=True)
    settings = config.render(Folder(tmp_path), reach, "secret", limits=limits).partition("\nVirtualHost")[0]
    script = f"{settings}\nio.write(table.concat(modules_enabled, ' '))"
    modules = subprocess.run([require("lua"), "-"], input=script, capture_output=True, text=True).stdout.split()
    assert ("tablehall_namespaces" in modules, "limits" in modules) == (True, limits)


@pytest.mark.parametrize(
    ("release", "advice"),
    [
        ({"ID": "fedora"}, "with: sudo dnf install prosody"),
        ({"ID": "rocky", "ID_LIKE": "rhel centos fedora"}, "epel-release"),
        ({"ID": "manjaro", "ID_LIKE": "arch"}, "pacman -S prosody"),
        ({"ID": "ubuntu", "ID_LIKE": "debian"}, "could not be unpacked .*apt-get install prosody"),
        ({"ID": "homemade"}, "prosody.im/download"),
    ],
)
def test_without_prosody_the_install_command_fits_the_system(tmp_path, monkeypatch, release, advice):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    with pytest.raises(Failure, match=advice):
        program.find()
    assert list(tmp_path.glob("tablehall/*")) == []


def test_a_copy_without_a_resolver_gets_a_newer_one_beside_it_for_federation(tmp_path, monkeypatch, capsys):
    def make(copy, *files):
        for file in ("usr/bin/lua5.4", *files):
            (copy / file).parent.mkdir(parents=True)
            (copy / file).touch()

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: {"ID": "debian"})
    make(tmp_path / "tablehall" / "prosody")
    old = program.find()
    assert (program.find(federating=True), "Warning" in capsys.readouterr().err) == (old, True)  # There is no apt.
    monkeypatch.setattr(debian, "unpack", lambda copy: make(copy, "usr/lib/x86_64-linux-gnu/lua/5.4/lunbound.so"))
    newer = program.find(federating=True)
    assert old != newer == program.find(federating=True)
    assert program.find() == old
    assert debian.has_resolver(Path(newer[-1]).parents[2])
