"""The configuration of the Prosody that `up` runs: loopback only, and no federation."""

import os
from pathlib import Path

from deploy.folder import LOOPBACK, Folder
from deploy.ports import Ports
from deploy.prosody.accounts import HOUSE
from deploy.prosody.lua import string

COMPONENTS = ("login", "arbiter", "rooms")


def render(folder: Folder, ports: Ports, secret: str, *, limits: bool = True) -> str:
    """The text of the configuration file, in Lua. Without `limits`, a client may send as fast as it likes."""
    components = "".join(
        f"Component {string(f'{name}.{folder.domain}')}\n    component_secret = {string(secret)}\n"
        for name in COMPONENTS
    )
    guards = ", ".join(map(string, ["tablehall_namespaces", *(["limits"] if limits else [])]))
    house = ", ".join(string(f"{name}@{folder.domain}") for name in HOUSE)
    return f"""\
-- Written afresh by each `tablehall up`.
run_as_root = {"true" if os.geteuid() == 0 else "false"}
umask = "077"
plugin_paths = {{ {string(Path(__file__).parent)} }}
data_path = {string(folder.prosody_data)}
certificates = {string(folder.certificate.parent)}
-- Its warnings include every stanza that bounces while a component is starting.
log = {{ {{ levels = {{ min = "error" }}, to = "console", timestamps = "%Y-%m-%d %H:%M:%S" }} }}

interfaces = {{ {string(LOOPBACK)} }}
component_interfaces = {{ {string(LOOPBACK)} }}
c2s_ports = {{ {ports.clients} }}
component_ports = {{ {ports.components} }}
http_interfaces = {{ {string(LOOPBACK)} }}
http_ports = {{ {ports.websocket} }}
https_ports = {{}}
-- Browsers ask for the WebSocket by address, not by domain. One endpoint serves every host.
http_default_host = {string(folder.domain)}

modules_enabled = {{ "saslauth", "tls", "roster", "disco", "ping", "carbons", {guards} }}
limits = {{ c2s = {{ rate = "30kb/s" }} }}
unlimited_jids = {{ {house} }}
modules_disabled = {{ "s2s", "s2s_auth_certs" }}
ssl = {{ certificate = {string(folder.certificate)}, key = {string(folder.key)} }}
-- Nothing leaves this machine, so a bot may do without TLS.
c2s_require_encryption = false
allow_unencrypted_plain_auth = true

-- Nagle's algorithm holds each move back, and a burst of logins overflows the usual backlog.
network_settings = {{ nagle = false, tcp_backlog = 4096 }}
-- At 4 kB a turn, the one stream that carries every update falls behind the clients' many.
network_default_read_size = 65536
-- By default the collector takes more time than the stanzas do. At any usual speed, Lua 5.4 also does a whole cycle
-- within a few stanzas, which stops every game. Other versions count speed in other units.
gc = (Lua or _G)._VERSION == "Lua 5.4"
    and {{ mode = "incremental", threshold = 200, speed = 1, step_size = 10 }}
    or {{ mode = "incremental", threshold = 200, speed = 200 }}

VirtualHost {string(folder.domain)}
    authentication = "internal_hashed"
    modules_enabled = {{ "pep", "bookmarks", "private", "vcard_legacy", "blocklist", "websocket" }}
VirtualHost {string(folder.guests)}
    authentication = "tablehall_guests"
    modules_disabled = {{ "offline" }}
{components}"""
