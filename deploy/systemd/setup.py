"""Writes the unit for one hall: chooses its user and its data folder, and says how to start it.

The service runs as whoever writes the unit. Where that is root, it runs as the owner of the data folder, or else as
the system user `tablehall`.
"""

import os
import pwd
import shlex
import stat
import sys
from collections.abc import Sequence
from pathlib import Path

from components.runtime.private_files import make_private
from deploy import child
from deploy.folder import Folder, user_name
from deploy.systemd.unit import Service, render
from tablehall import Failure, UsageError

SYSTEM_USER = "tablehall"
SYSTEM_DATA = Path("/var/lib/tablehall")
INSTALLED = Path("/etc/systemd/system/tablehall.service")
_TRUST_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE")
_HAS_HALL = "If you have started that hall by hand, stop it first."
_NO_HALL = "That folder holds no hall yet, so it will be a new one. To keep one that you have, name it with --data."


def data_folder(named: Path | None) -> Path:
    """Where the service keeps the hall. Root's own folder is out of a service's reach, so root has another default."""
    usual = Folder(named)
    if named or os.geteuid():
        return usual.root
    if usual.domain_file.exists() and not SYSTEM_DATA.exists():
        move = shlex.join(["mv", str(usual.root), str(SYSTEM_DATA)])
        raise Failure(f"a service cannot reach the hall in {usual.root}. Name another --data, or move it: {move}")
    return SYSTEM_DATA


def write_unit(file: Path, arguments: Sequence[str | Path], data: Path) -> str:
    """Writes a unit that runs `up` with these arguments, and returns what the operator is to do next."""
    words = [str(word.absolute()) if isinstance(word, Path) else word for word in [*arguments, "--data", data]]
    trust = {name: Path(os.environ[name]).absolute() for name in _TRUST_VARIABLES if os.environ.get(name)}
    program = [Path(sys.executable), Path(__file__)]
    files = [*(word.absolute() for word in arguments if isinstance(word, Path)), *trust.values()]
    owner = os.geteuid() or (data.stat().st_uid if data.exists() else 0)
    if not owner:
        _require_reach([*program, data])
    user = user_name(owner) if owner else SYSTEM_USER
    environment = {name: str(path) for name, path in trust.items()}
    text = render(Service(child.tablehall("up", *words), user, data, [*program, *files], environment))
    try:
        data.parent.mkdir(parents=True, exist_ok=True)
        make_private(data)
        file.write_text(text, "utf-8")
        file.chmod(0o644)
    except OSError as error:
        raise Failure(f"cannot write {error.filename}: {error.strerror}. Name a place of your own.") from None
    steps = [] if owner else _hand_over(data)
    if file.absolute() != INSTALLED:
        steps.append(["cp", str(file.absolute()), str(INSTALLED)])
    steps += [["systemctl", "enable", INSTALLED.name], ["systemctl", "restart", INSTALLED.name]]
    sudo = "sudo " if os.geteuid() or "SUDO_UID" in os.environ else ""
    start = " &&\n    ".join(sudo + shlex.join(step) for step in steps)
    reading = f"That user must be able to read {' and '.join(map(str, files))}.\n" if files else ""
    return f"""\
Wrote {file}. It runs the hall as the user {user}, and keeps it in {data}.
{_HAS_HALL if Folder(data).database.exists() else _NO_HALL}
{reading}To start it now and at every boot, and to read its first words with the administrator's link:
    {start};
    {sudo}journalctl --unit {INSTALLED.name} --output cat --lines 30 --no-pager"""


def _hand_over(data: Path) -> list[list[str]]:
    """The commands that make the system user, if there is none, and give it the data folder."""
    give = ["chown", "-R", f"{SYSTEM_USER}:", str(data)]
    try:
        pwd.getpwnam(SYSTEM_USER)
    except KeyError:
        return [["useradd", "--system", "--home-dir", str(data), "--shell", "/usr/sbin/nologin", SYSTEM_USER], give]
    return [give]


def _require_reach(paths: Sequence[Path]) -> None:
    """Raises a `UsageError` if one of the paths lies in a folder that the system user could not enter."""
    for path in paths:
        for folder in (*path.parents, *path.resolve().parents):
            if folder.exists() and not folder.stat().st_mode & stat.S_IXOTH:
                raise UsageError(
                    f"the service's user could not reach {path}, since {folder} is private. Install Tablehall in"
                    f" /opt/tablehall and keep the hall in {SYSTEM_DATA}, or run this command as an ordinary user."
                )
