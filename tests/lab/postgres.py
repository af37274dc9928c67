"""A throw-away PostgreSQL cluster on loopback."""

import contextlib
import importlib.util
import itertools
import os
import pwd
import secrets
import subprocess
import tempfile
from pathlib import Path

from tests.lab.programs import missing, require, reserve_port


class Postgres:
    def __init__(self, url):
        self._url = url
        self._numbers = itertools.count()

    @contextlib.contextmanager
    def database(self):
        """The URL of a new, empty database."""
        name = f"hall{next(self._numbers)}"
        self._execute(f"CREATE DATABASE {name}")
        try:
            yield f"{self._url}/{name}"
        finally:
            self._execute(f"DROP DATABASE {name} WITH (FORCE)")

    def _execute(self, statement):
        import psycopg

        with psycopg.connect(f"{self._url}/postgres", autocommit=True) as connection:
            connection.execute(statement)


@contextlib.contextmanager
def cluster(*, durable=False):
    """Only a benchmark needs commits to wait for the disk."""
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    programs = Path(require("initdb", *versions)).resolve().parent
    if not importlib.util.find_spec("psycopg"):
        missing("psycopg (the 'postgres' extra)")
    with tempfile.TemporaryDirectory(prefix="tablehall-postgres-") as folder, reserve_port() as holder:
        port, password, owner = holder.getsockname()[1], secrets.token_hex(8), {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            nobody = pwd.getpwnam("nobody")
            owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)

        def run(program, *arguments):
            command = [programs / program, "--pgdata=data", *arguments]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False, **owner)
            assert done.returncode == 0, done.stdout + done.stderr

        Path(folder, "password").write_text(password)
        Path(folder, "password").chmod(0o644)
        run("initdb", "-U", "hall", "-A", "password", "--pwfile=password", "-E", "UTF8", "--no-locale", "--no-sync")
        options = f"-h 127.0.0.1 -p {port} -c unix_socket_directories= -c fsync={durable}"
        run("pg_ctl", "start", "--wait", "--log=log", "-o", options)
        try:
            yield Postgres(f"postgresql://hall:{password}@127.0.0.1:{port}")
        finally:
            run("pg_ctl", "stop", "--wait", "--mode=immediate")
