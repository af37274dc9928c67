"""A throw-away PostgreSQL cluster on loopback."""

import contextlib
import functools
import importlib.util
import itertools
import os
import pwd
import secrets
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import psutil

from tests.lab.programs import missing, require, reserve_port


class Postgres:
    def __init__(self, url, data, start):
        self.url, self._lock_file, self.start = url, data / "postmaster.pid", start
        self.log, self._numbers = data.with_name("log"), itertools.count()

    @property
    def is_running(self):
        return self._lock_file.exists()

    def kill(self):
        """kill -9 of all its processes."""
        family = self._freeze()
        _signal(family, signal.SIGKILL)
        while any(map(_is_alive, family)):
            time.sleep(0.01)
        self._lock_file.unlink()  # Until it is reaped, the dead server would count as the holder.

    @contextlib.contextmanager
    def paused(self):
        family = self._freeze()
        try:
            yield
        finally:
            _signal(family, signal.SIGCONT)

    def _freeze(self):
        """Stops the server first, so that it starts no child meanwhile. Returns all its processes."""
        server = psutil.Process(int(self._lock_file.read_text().split()[0]))
        server.suspend()
        _signal(children := server.children(), signal.SIGSTOP)
        return [*children, server]

    @contextlib.contextmanager
    def database(self, encoding="UTF8", **defaults):
        """The URL of a new, empty database, whose sessions start with these settings."""
        name = f"hall{next(self._numbers)}"
        self._execute(f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")
        for setting, value in defaults.items():
            self._execute(f"ALTER DATABASE {name} SET {setting} = '{value}'")
        try:
            yield f"{self.url}/{name}"
        finally:
            self._execute(f"DROP DATABASE {name} WITH (FORCE)")

    def _execute(self, statement):
        import psycopg

        with psycopg.connect(f"{self.url}/postgres", autocommit=True) as connection:
            connection.execute(statement)


def _signal(processes, number):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def _is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def restore(file, url, program="pg_restore"):
    """Restores a backup into an empty database, by the manual's command."""
    options = {"pg_restore": ["--no-owner", file], "psql": ["--file", file]}[program]
    subprocess.run([program, "--single-transaction", "--dbname", url, *options], check=True)


def unprivileged(folder):
    """Popen's options for a server that refuses to run as root. Under root, the folder is given to its user."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    os.chown(folder, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


@contextlib.contextmanager
def cluster(*, durable=False, **settings):
    """Only a benchmark needs commits to wait for the disk, or other settings of the server's."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    programs = Path(require("initdb", *versions)).resolve().parent
    if not importlib.util.find_spec("psycopg"):
        missing("psycopg (the 'postgres' extra)")
    with tempfile.TemporaryDirectory(prefix="tablehall-postgres-") as folder, reserve_port() as holder:
        port, password, owner = holder.getsockname()[1], secrets.token_hex(8), unprivileged(folder)

        def run(program, *arguments):
            command = [programs / program, "--pgdata=data", *arguments]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False, **owner)
            assert done.returncode == 0, done.stdout + done.stderr

        Path(folder, "password").write_text(password)
        Path(folder, "password").chmod(0o644)
        run("initdb", "-U", "hall", "-A", "password", "--pwfile=password", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -c unix_socket_directories= -c fsync={durable}"
        options += "".join(f" -c {name}={value}" for name, value in settings.items())
        start = functools.partial(run, "pg_ctl", "start", "--wait", "--log=log", "-o", options)
        server = Postgres(f"postgresql://hall:{password}@127.0.0.1:{port}", Path(folder, "data"), start)
        server.start()
        try:
            yield server
        finally:
            if server.is_running:
                run("pg_ctl", "stop", "--wait", "--mode=immediate")
