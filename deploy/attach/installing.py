"""Carries a plan out. If a step fails, the files that were written are taken away again."""

import grp
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path

from deploy.attach.plan import CERTIFICATE, SITE, SNIPPET, USER, File, Plan
from deploy.attach.programs import run
from deploy.attach.survey import MAIN_FILE, Survey
from deploy.domain import in_ascii
from deploy.prosody.accounts import HOUSE
from deploy.systemd.setup import SYSTEM_DATA
from tablehall import Failure


def install(plan: Plan) -> None:
    """Makes the hall's user, the files and the house's accounts, and gives Prosody the certificate."""
    _make_user()
    with ExitStack() as undo:
        for file in plan.files():
            try:
                _write(file, undo)
            except (OSError, LookupError) as error:
                raise Failure(f"cannot write {file.path}: {error}. Mend that, and try again.") from None
        _check_prosody(plan.domain)
        _check_nginx(plan.domain)
        for name in HOUSE:  # As an argument, the password could be seen by every user.
            run("prosodyctl", "register", name, plan.domain, typed=f"{plan.house_password}\n" * 2)
        run("prosodyctl", "--root", "cert", "import", CERTIFICATE, variables={"RENEWED_DOMAINS": in_ascii(plan.domain)})
        undo.pop_all()


def _make_user() -> None:
    try:
        grp.getgrnam(USER)
    except KeyError:
        run("useradd", "--system", "--user-group", "--home-dir", SYSTEM_DATA, "--shell", "/usr/sbin/nologin", USER)


def _write(file: File, undo: ExitStack) -> None:
    for folder in reversed(file.path.parents):
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(_remove_if_empty, folder)
            folder.chmod(0o755)
    if isinstance(file.content, Path):
        file.path.symlink_to(file.content)
        undo.callback(file.path.unlink)
        return
    file.path.touch(0o600, exist_ok=False)
    undo.callback(file.path.unlink)
    file.path.write_text(file.content, "utf-8")
    shutil.chown(file.path, group=file.group)
    file.path.chmod(file.mode)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _check_prosody(domain: str) -> None:
    if domain not in {host.name for host in Survey.take().hosts}:
        raise Failure(f'Prosody would not read {SNIPPET}. At the end of {MAIN_FILE}, add: Include "conf.d/*.cfg.lua"')


def _check_nginx(domain: str) -> None:
    said = run("nginx", "-T")
    if f'conflicting server name "{in_ascii(domain)}"' in said:
        raise Failure(f"nginx already has a site for {domain}. Remove it, or give the hall another domain.")
    if f"configuration file {SITE}:" not in said:
        raise Failure(f"nginx would not read {SITE}. In its http block, add: include {SITE.parent}/*.conf;")
