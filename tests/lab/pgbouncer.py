"""A throw-away PgBouncer on loopback, which pools by transaction."""

import contextlib
import subprocess
import tempfile
from pathlib import Path

from sqlalchemy import make_url

from tests.lab.postgres import unprivileged
from tests.lab.programs import require, reserve_port

_SETTINGS = """
[databases]
{url.database} = host={url.host} port={url.port}

[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = plain
auth_file = users
pool_mode = transaction
default_pool_size = 1
log_connections = 0
log_disconnections = 0
"""


@contextlib.contextmanager
def pooled(database):
    """The URL of a database through a pool of one server connection, so that all its clients share one session."""
    program, url = require("pgbouncer", "/usr/sbin"), make_url(database)
    with tempfile.TemporaryDirectory(prefix="tablehall-pgbouncer-") as folder, reserve_port() as holder:
        port = holder.getsockname()[1]
        files = {"settings": _SETTINGS.format(url=url, port=port), "users": f'"{url.username}" "{url.password}"\n'}
        for name, text in files.items():
            Path(folder, name).write_text(text)
            Path(folder, name).chmod(0o644)
        options = {"cwd": folder, "stderr": subprocess.PIPE, "text": True, **unprivileged(folder)}
        with subprocess.Popen([program, "settings"], **options) as pooler:
            try:
                log = ""
                while "process up" not in log:
                    line = pooler.stderr.readline()
                    assert line, f"PgBouncer has exited:\n{log}"
                    log += line
                yield url.set(port=port).render_as_string(hide_password=False)
            finally:
                pooler.kill()
