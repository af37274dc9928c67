"""One Prosody server on loopback, where every account exists and `guest.` takes guests."""

from pathlib import Path

from tests.lab.programs import require
from tests.lab.server import Server
from tests.lab.templates import MODULES, for_server

PASSWORD = "correct horse"
SECRET = "between components"

_MAIN = """
http_interfaces = {{ "127.0.0.1" }}
http_ports = {{ {websocket} }}
https_ports = {{}}
http_default_host = "guest.{domain}"
Include "lab.cfg.lua"
Include "tablehall.cfg.lua"
"""
_CONFIG = """
run_as_root = true
data_path = [[{folder}]]
certificates = [[{folder}]]
plugin_paths = {{ [[{plugins}]], [[{modules}]] }}
log = {{ {{ levels = {{ min = "info" }}, to = "console" }} }}
modules_enabled = {{ "carbons", "disco", "dialback", "lab_peers", "pep", "ping", "roster", "saslauth", {tls} }}
modules_disabled = {{ "offline" }}
network_settings = {{ nagle = false }}

use_ipv6 = false
interfaces = {{ "127.0.0.1" }}
component_interfaces = {{ "127.0.0.1" }}
c2s_ports = {{ {c2s} }}
s2s_ports = {{ {s2s} }}
component_ports = {{ {component} }}
lab_peers = {{ {peers} }}
-- Nothing should ask DNS. Anything that does gets a dead port on loopback.
unbound = {{ forward = "127.0.0.1@{dns}", resolvconf = false, hoststxt = false }}

c2s_require_encryption = {encrypted}
allow_unencrypted_plain_auth = true
s2s_require_encryption = false
s2s_secure_auth = {verifies}
{trust}
lab_password = "{password}"

VirtualHost "{domain}"
    authentication = "lab"
"""
_GUESTS = 'VirtualHost "guest.{domain}"\n    authentication = "anonymous"\n'


class Prosody(Server):
    """With components, it includes the operators' template.

    It requires TLS of its clients if its folder holds DOMAIN.crt and DOMAIN.key when it starts. With a file of
    `authorities`, it federates only with servers that they vouch for.
    """

    authorities = None

    def __init__(self, folder, domain, components=()):
        main = folder / domain / "prosody.cfg.lua"
        super().__init__(main.parent, domain, components, require("prosody"), "-F", "--config", main)

    async def start(self):
        encrypted = (self.folder / f"{self.domain}.crt").exists()
        config = _CONFIG.format(
            folder=self.folder,
            plugins=Path(__file__).parent,
            modules=MODULES,
            domain=self.domain,
            peers=", ".join(f'{{ "{peer.domain}", {peer.ports["s2s"]} }}' for peer in self.peers),
            tls='"tls"' if encrypted else "",
            encrypted=str(encrypted).lower(),
            verifies=str(bool(self.authorities)).lower(),
            trust=f"s2s_ssl = {{ cafile = [[{self.authorities}]] }}" if self.authorities else "",
            password=PASSWORD,
            **self.ports,
        )
        hall = _GUESTS.format(domain=self.domain)
        if self.components:
            hall = for_server("prosody.cfg.lua", self.domain, SECRET, self.components)
        (self.folder / "lab.cfg.lua").write_text(config)
        (self.folder / "prosody.cfg.lua").write_text(_MAIN.format(domain=self.domain, **self.ports))
        (self.folder / "tablehall.cfg.lua").write_text(hall)
        self.spawn()
        for port in ("c2s", "s2s", "component") if self.components else ("c2s", "s2s"):
            await self.listens(self.ports[port])
