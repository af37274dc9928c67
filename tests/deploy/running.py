"""A real `tablehall up`, and what the tests ask of it."""

import re
import subprocess
import sys
import time

import psutil

from tablehall import Client


def complaint(done, status):
    """The one line with which a command has failed."""
    assert (done.returncode, len(done.stderr.splitlines())) == (status, 1), done.stderr
    assert done.stderr.startswith("tablehall: ")
    return done.stderr


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Up:
    """Runs `tablehall up` for the length of a `with` block."""

    def __init__(self, data, env=None, flags=()):
        command = [sys.executable, "-m", "tablehall", "up", "--any-port", "--data", data, *flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, env=env)

    def __enter__(self):
        try:
            self.welcome = self.read_to("Ready: ")
        except BaseException:
            self.__exit__()
            raise
        self.url = self.welcome.split()[-1]
        self.server = "127.0.0.1", int(re.search(r"port (\d+)", self.welcome)[1])
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=30)

    def read_to(self, words):
        text = ""
        while words not in text:
            line = self.process.stdout.readline()
            assert line, text
            text += line
        return text

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def child(self, word):
        (found,) = [each for each in self.family() if alive(each) and word in each.cmdline()]
        return found

    def client(self, jid="guest.localhost", password=None):
        return Client(jid, password, hall="localhost", server=self.server)
