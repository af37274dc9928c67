"""The XMPP servers as Debian configures them, under the operators' templates. Each has the account `ACCOUNT`.

Their domain, ports, addresses, paths and certificates are changed, and what would reach beyond loopback is left out.
Some services that Debian's files show in comments, such as uploads, are turned on.
"""

import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path

import yaml

from deploy import certificate
from deploy.folder import Folder
from tests.lab.ejabberd import Ejabberd
from tests.lab.programs import missing, require
from tests.lab.prosody import PASSWORD, SECRET, Prosody
from tests.lab.templates import MODULES, for_server

ACCOUNT = "ana"

_PROSODY_IN_THE_LAB = """
run_as_root = true
pidfile = [[{folder}/prosody.pid]]
data_path = [[{folder}]]
plugin_paths = {{ [[{modules}]] }}
admin_socket = "admin.sock"
log = {{ {{ levels = {{ min = "info" }}, to = "console" }} }}
ssl = {{ certificate = [[{keys.certificate}]], key = [[{keys.key}]] }}
certificates = [[{keys.certificate.parent}]]
use_ipv6 = false
interfaces = {{ "127.0.0.1" }}
component_interfaces = {{ "127.0.0.1" }}
http_interfaces = {{ "127.0.0.1" }}
c2s_ports = {{ {c2s} }}
s2s_ports = {{ {s2s} }}
component_ports = {{ {component} }}
http_ports = {{ {websocket} }}
https_ports = {{}}
proxy65_ports = {{ {proxy} }}
http_default_host = "guest.{domain}"
unbound = {{ forward = "127.0.0.1@{dns}", resolvconf = false, hoststxt = false }}

VirtualHost "{domain}"
-- Debian's file shows these in comments.
Component "conference.{domain}" "muc"
Component "share.{domain}" "http_file_share"
Component "proxy.{domain}" "proxy65"

Include "tablehall.cfg.lua"
"""


def _stock(path):
    try:
        return Path(path).read_text()
    except OSError:
        missing(f"a readable {path}")


def _certify(server):
    certificate.ensure(keys := Folder(server.folder), datetime.now(UTC))
    return keys


class DebianEjabberd(Ejabberd):
    """The package makes /etc/ejabberd/ejabberd.yml, which only root can read, from the file that this reads."""

    async def start(self):
        register = f'ok = ejabberd_auth:try_register(<<"{ACCOUNT}">>, <<"{self.domain}">>, <<"{PASSWORD}">>)'
        await self._boot("Has an account.", "-eval", f'{register}, io:put_chars("Has an account.")')

    def _config(self):
        config, keys = yaml.safe_load(_stock("/usr/share/ejabberd/ejabberd.yml.example")), _certify(self)
        config |= {"hosts": [self.domain], "certfiles": [str(keys.certificate), str(keys.key)], "acme": {"auto": False}}
        config["listen"] = [one for one in config["listen"] if one["module"] != "ejabberd_stun"]
        known = {5222: self.ports["c2s"], 5269: self.ports["s2s"]}
        for listener in config["listen"]:
            listener |= {"ip": "127.0.0.1", "port": known.get(listener["port"]) or self._reserve_port()}
        # Debian's file shows this in comments.
        config["modules"]["mod_http_upload"] = {"docroot": str(self.folder / "upload")}
        return yaml.safe_dump(config, sort_keys=False) + f"include_config_file: {self.folder}/tablehall.yml\n"


class DebianProsody(Prosody):
    async def start(self):
        stock = re.split(r"(?m)^VirtualHost", _stock("/etc/prosody/prosody.cfg.lua"))[0]
        stock = re.sub(r"(?ms)^log = \{.*?^\}|^(pidfile|certificates|plugin_paths) = [^\n]*", "", stock)
        ours = _PROSODY_IN_THE_LAB.format(
            folder=self.folder,
            modules=MODULES,
            domain=self.domain,
            keys=_certify(self),
            proxy=self._reserve_port(),
            **self.ports,
        )
        (main := self.folder / "prosody.cfg.lua").write_text(stock + ours)
        template = for_server("prosody.cfg.lua", self.domain, SECRET, self.components)
        (self.folder / "tablehall.cfg.lua").write_text(template)
        register = require("prosodyctl"), "--config", main, "register", ACCOUNT, self.domain, PASSWORD
        subprocess.run(register, check=True, capture_output=True)  # noqa: ASYNC221 - nothing else runs yet
        self.spawn()
        for port in "c2s", "component", "websocket":
            await self.listens(self.ports[port])
