"""The configuration of the Prosody that `up` runs."""

import os
import ssl
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from deploy.domain import COMPONENTS
from deploy.folder import LOOPBACK, Folder
from deploy.prosody.accounts import HOUSE
from deploy.prosody.lua import string
from deploy.reach import Reach, Scope

_MODULES = ("saslauth", "tls", "roster", "disco", "ping", "carbons", "tablehall_namespaces")
_MEMBERS_MODULES = ("pep", "bookmarks", "private", "vcard_legacy", "blocklist", "websocket", "tablehall_accounts")


class _Exposure(NamedTuple):
    """The parts of the configuration that depend on who can reach the hall."""

    settings: str
    modules: Sequence[str] = ()
    members_modules: Sequence[str] = ()
    guests_settings: str = ""


def render(folder: Folder, reach: Reach, secret: str, *, limits: bool = True) -> str:
    """The text of the configuration file, in Lua. Without `limits`, a client may send as fast as it likes."""
    exposure, ports = _EXPOSURES[reach.scope](reach), reach.ports
    modules = [*_MODULES, *(["limits"] if limits else []), *exposure.modules]
    components = "".join(
        f"Component {string(f'{name}.{folder.domain}')}\n    component_secret = {string(secret)}\n"
        for name in COMPONENTS
    )
    own = f"Include {string(f'../{folder.own_prosody_config.name}')}\n" if folder.own_prosody_config.exists() else ""
    return f"""\
-- Written afresh by each `tablehall up`.
run_as_root = {"true" if os.geteuid() == 0 else "false"}
umask = "077"
plugin_paths = {{ {string(Path(__file__).parent)} }}
data_path = {string(folder.prosody_data)}
certificates = {string(folder.certificate.parent)}
-- Its warnings include every stanza that bounces while a component is starting.
log = {{ {{ levels = {{ min = "error" }}, to = "console", timestamps = "%Y-%m-%d %H:%M:%S" }} }}

interfaces = {_list([reach.inside])}
c2s_interfaces = {_list(reach.client_addresses)}
c2s_ports = {{ {ports.clients} }}
component_interfaces = {_list([reach.inside])}
component_ports = {{ {ports.components} }}
http_interfaces = {_list([reach.inside])}
http_ports = {{ {ports.websocket} }}
https_ports = {{}}
-- Browsers ask for the WebSocket by address, not by domain. One endpoint serves every host.
http_default_host = {string(folder.domain)}
trusted_proxies = {_list(sorted({LOOPBACK, reach.inside}))}

modules_enabled = {_list(modules)}
-- All the players of another server share its one connection.
limits = {{ c2s = {{ rate = "30kb/s" }}, s2sin = {{ rate = "1mb/s" }} }}
unlimited_jids = {_list(f"{name}@{folder.domain}" for name in HOUSE)}
ssl = {{ certificate = {string(folder.certificate)}, key = {string(folder.key)} }}
{exposure.settings}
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
    modules_enabled = {_list([*_MEMBERS_MODULES, *exposure.members_modules])}
VirtualHost {string(folder.guests)}
    authentication = "tablehall_guests"
    modules_disabled = {{ "offline", "s2s", "dialback" }}
{exposure.guests_settings}{components}{own}"""


def _on_loopback(_: Reach) -> _Exposure:
    settings = """\
modules_disabled = { "s2s", "s2s_auth_certs" }
-- Nothing leaves this machine, so a bot may do without TLS.
c2s_require_encryption = false
allow_unencrypted_plain_auth = true
"""
    return _Exposure(settings)


def _on_lan(_: Reach) -> _Exposure:
    settings = """\
modules_disabled = { "s2s", "s2s_auth_certs" }
-- Even from SCRAM, a listener could guess a password at leisure.
c2s_require_encryption = true
c2s_timeout = 60
"""
    guests_settings = """\
    -- A browser in the room has no TLS. Without it, PLAIN is still not offered.
    c2s_require_encryption = false
    tablehall_guests_in_clear = true
"""
    return _Exposure(settings, ["tablehall_addresses", "tablehall_own_machine"], guests_settings=guests_settings)


def _in_public(reach: Reach) -> _Exposure:
    """A public hall trusts the authorities that Python does, so SSL_CERT_FILE can name others."""
    trusted = ssl.get_default_verify_paths()
    places = {"cafile": trusted.cafile, "capath": trusted.capath}
    authorities = ", ".join(f"{key} = {string(Path(path).absolute())}" for key, path in places.items() if path)
    settings = f"""\
s2s_interfaces = {_list(reach.addresses)}
s2s_ports = {{ {reach.ports.servers} }}
s2s_ssl = {{ {authorities} }}
s2s_require_encryption = true
s2s_secure_auth = true
c2s_require_encryption = true
-- The front has already ended TLS.
consider_websocket_secure = true
-- Seconds in which a client must log in.
c2s_timeout = 60
"""
    # Dialback, because a public authority's certificate does not vouch for a server that is calling.
    return _Exposure(settings, ["tablehall_addresses", "dialback"], ["smacks", "csi_simple", "tablehall_keep_accounts"])


_EXPOSURES = {Scope.LOOPBACK: _on_loopback, Scope.LAN: _on_lan, Scope.PUBLIC: _in_public}


def _list(texts: Iterable[str]) -> str:
    return f"{{ {', '.join(map(string, texts))} }}"
