"""ejabberd on loopback, set up by the operators' template: a lone node, or the nodes of a cluster."""

import contextlib
import json
import re
import secrets
import shlex
import sys
from pathlib import Path

from tests.lab.dns import NameServer
from tests.lab.process import Process
from tests.lab.programs import require
from tests.lab.prosody import PASSWORD, SECRET
from tests.lab.server import Server
from tests.lab.templates import for_server

_CONFIG = """
hosts: [{domain}]
include_config_file: {folder}/tablehall.yml
acme: {{auto: false}}
listen:
  - {{port: {c2s}, ip: 127.0.0.1, module: ejabberd_c2s, backlog: 128}}
  - {{port: {s2s}, ip: 127.0.0.1, module: ejabberd_s2s_in}}
s2s_use_starttls: false
s2s_max_retry_delay: 1
outgoing_s2s_families: [ipv4]
auth_method: [external]
auth_use_cache: false
extauth_program: {authenticator}
extauth_pool_size: 1
modules:
  mod_caps: {{}}
  mod_carboncopy: {{}}
  mod_disco: {{}}
  mod_ping: {{}}
  mod_pubsub: {{plugins: [flat, pep]}}
  mod_roster: {{}}
  mod_s2s_dialback: {{}}
"""
_INETRC = '{{resolv_conf, ""}}.\n{{hosts_file, ""}}.\n{{lookup, [dns]}}.\n{{nameserver, {{127,0,0,1}}, {port}}}.\n'


class Ejabberd(Server):
    """A lone node has no Erlang distribution, and so no epmd."""

    def __init__(self, folder, domain, components, name=None):
        home = folder / (name or domain)
        libraries = re.search(r"(?m)^ERL_LIBS='?([^'\n]+)", Path(require("ejabberdctl", "/usr/sbin")).read_text())[1]
        super().__init__(
            *(home, domain, components, require("erl"), "-noinput"),
            *("+S", "1", "+sbwt", "none", "+sbwtdcpu", "none", "+sbwtdio", "none"),
            *("-mnesia", "dir", json.dumps(str(home / "spool")), "-s", "ejabberd"),
        )
        self.environment = {
            "ERL_LIBS": libraries,
            "ERL_INETRC": home / "inetrc",
            "ERL_CRASH_DUMP_SECONDS": 0,
            "EJABBERD_CONFIG_PATH": home / "ejabberd.yml",
            "EJABBERD_LOG_PATH": home / "ejabberd.log",
            "HOME": home,
        }
        self._names = self._held.enter_context(contextlib.closing(NameServer(self._locate)))

    def _locate(self, name):
        """Every name leads to an address on loopback, because ejabberd would ask the system for any other's."""
        ports = (peer.ports["s2s"] for peer in self.peers if name.endswith(f".{peer.domain}"))
        return ("127.0.0.1", next(ports, self.ports["dns"])) if name.startswith("_xmpp-server.") else None

    async def start(self):
        await self._boot("is started in the node")

    def _config(self):
        """The operator's own configuration, which includes the template."""
        authenticator = shlex.join([sys.executable, "-I", str(Path(__file__).with_name("ejabberd_auth.py")), PASSWORD])
        return _CONFIG.format(
            domain=self.domain, folder=self.folder, authenticator=json.dumps(authenticator), **self.ports
        )

    async def _boot(self, last_words, *arguments):
        ports = {
            "port: 5347\n": f"port: {self.ports['component']}\n",
            "port: 5281\n": f"port: {self.ports['websocket']}\n",
        }
        ours = for_server("ejabberd.yml", self.domain, SECRET, self.components, ports)
        (self.folder / "tablehall.yml").write_text(ours)
        (self.folder / "ejabberd.yml").write_text(self._config())
        (self.folder / "inetrc").write_text(_INETRC.format(port=self._names.port))
        self.log.write_text("")
        self.spawn(*arguments)

        async def started():  # Its ports open long before it answers on them.
            return last_words in self.log.read_text()

        await self.until(started)


class Node(Ejabberd):
    """A node of a cluster. The first runs an epmd of its own on loopback, and makes up the cookie."""

    def __init__(self, folder, domain, components, name=None, first=None):
        super().__init__(folder, domain, components, name)
        self._first, self._name = first or self, f"{self.folder.name.partition('.')[0]}@127.0.0.1"
        if not first:
            self._cookie, self._epmd_port = secrets.token_hex(16), self._reserve_port()
            self._epmd = Process(folder / "epmd.log", require("epmd"), "-address", "127.0.0.1")
            self._epmd.environment = {"ERL_EPMD_PORT": self._epmd_port}
            self._held.callback(self._epmd.kill)
        self.environment["ERL_EPMD_PORT"] = self._first._epmd_port
        (cookie := self.folder / ".erlang.cookie").touch(0o600)
        cookie.write_text(self._first._cookie)

    async def start(self):
        """The first node must be running when another starts for the first time."""
        first = self._first
        if not first._epmd.is_running:
            first._epmd.spawn()
            await first._epmd.listens(first._epmd_port)
        arguments = "-name", self._name, "-start_epmd", "false", "-kernel", "inet_dist_use_interface", "{127,0,0,1}"
        if self is first or (self.folder / "spool").exists():
            await self._boot("is started in the node", *arguments)
        else:  # As `ejabberdctl join_cluster` does.
            join = f'ok = ejabberd_admin:join_cluster(<<"{first._name}">>), io:put_chars("Has joined.")'
            await self._boot("Has joined.", *arguments, "-eval", join)
