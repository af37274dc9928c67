"""The files that attach a hall, made from the templates that an operator would otherwise fill in by hand."""

import json
import re
import secrets
import socket
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.resources import files
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from components.runtime.config import secret_files
from deploy.attach.survey import MAIN_FILE, Survey
from deploy.domain import in_ascii
from deploy.folder import LOOPBACK
from deploy.prosody import lua
from deploy.prosody.accounts import HOUSE
from deploy.reach import WEBSOCKET_PATH, endpoint

USER = "tablehall"
SETTINGS = Path("/etc/tablehall/hall.toml")
SECRETS = SETTINGS.with_name(secret_files.FOLDER)
SNIPPET = MAIN_FILE.with_name("conf.d") / "tablehall.cfg.lua"
SITE = Path("/etc/nginx/conf.d/tablehall.conf")
UNITS = Path("/etc/systemd/system")
CERTIFICATE = Path("/etc/letsencrypt/live/tablehall")
HOOK = Path("/etc/letsencrypt/renewal-hooks/deploy/tablehall")

_MODULES = "mod_tablehall_namespaces.lua", "mod_auth_tablehall_guests.lua"
_ACCESS_OPTIONS = "restrict_room_creation", "http_file_share_access", "proxy65_acl"
_FOR_ENCRYPTION = "pep", "carbons", "offline"  # A member's keys, their other devices, and letters while they are away.


class File(NamedTuple):
    path: Path
    content: str | Path
    """Its text, or what it is a link to."""
    mode: int = 0o644
    group: str = "root"


@dataclass(frozen=True)
class Plan:
    """A hall under a domain of its own. `program` is the `tablehall` that the units start."""

    domain: str
    admins: Sequence[str]
    prosody: Survey
    program: Path
    web_port: int
    secret: str = field(default_factory=partial(secrets.token_hex, 32), repr=False)
    house_password: str = field(default_factory=partial(secrets.token_hex, 32), repr=False)

    @property
    def url(self) -> str:
        return f"https://{in_ascii(self.domain)}"

    @property
    def replaced_options(self) -> list[str]:
        """The operator's global options to which the hall gives other values."""
        return sorted(self.prosody.global_options & set(re.findall(r"(?m)^(\w+) =", self._snippet())))

    @property
    def missing_modules(self) -> dict[str, list[str]]:
        """For each of the operator's hosts that lacks any, the modules that its members need for encrypted play."""
        return {
            host.name: missing
            for host in sorted(self.prosody.hosts, key=attrgetter("name"))
            if host.has_members and (missing := [name for name in _FOR_ENCRYPTION if name not in host.modules])
        }

    def files(self) -> list[File]:
        unit = _template("tablehall@.service", {"/opt/tablehall/bin/tablehall": str(self.program)})
        target = _template("tablehall.target", {"@web.service": "@web.service tablehall@house.service"})
        installed = Path(lua.__file__).parent
        return [
            File(SETTINGS, self._settings(), 0o640, USER),
            File(SECRETS / "xmpp", f"{self.secret}\n", 0o640, USER),
            File(SECRETS / "house", f"{self.house_password}\n", 0o640, USER),
            # As links, they are upgraded with the hall.
            *(File(self.prosody.modules / name, installed / name) for name in _MODULES),
            File(SNIPPET, self._snippet(), 0o640, "prosody"),
            File(SITE, self._site()),
            File(UNITS / "tablehall@.service", unit),
            File(UNITS / "tablehall@review.service.d" / "priority.conf", _template("review-priority.conf", {})),
            File(UNITS / "tablehall.target", target),
            File(HOOK, _template("renewal-hook.sh", {}), 0o755),
        ]

    def _settings(self) -> str:
        toml = partial(json.dumps, ensure_ascii=False)  # JSON's strings and arrays are TOML too.
        components = self.prosody.endpoint("component")
        return f"""\
# The hall's settings, which docs/reference.md lists. Its secrets are in the folder beside this file.
domain = {toml(self.domain)}
database = "sqlite:////var/lib/tablehall/hall.db"
admins = {toml(list(self.admins))}

[xmpp]
host = {toml(components.host)}
port = {components.port}

[web]
listen = "{LOOPBACK}:{self.web_port}"
url = "{self.url}"
websocket = "wss://{in_ascii(self.domain)}{WEBSOCKET_PATH}"

[house]
accounts = {toml([f"{name}@{self.domain}" for name in HOUSE])}
server = {toml(endpoint(*self.prosody.endpoint("c2s")))}
"""

    def _snippet(self) -> str:
        members = ", ".join(
            lua.string(name) for name in sorted(one.name for one in self.prosody.hosts if one.has_members)
        )
        text = _template(
            "prosody.cfg.lua",
            {
                '{ "example.org" }': f"{{ {members} }}",
                '.example.org"': f'.{self.domain}"',
                "CHANGE-THIS-SECRET": self.secret,
                '"anonymous"': '"tablehall_guests"',
            },
        )
        # The operator's own rules of access stand.
        for option in self.prosody.global_options.intersection(_ACCESS_OPTIONS):
            text = re.sub(rf"(?m)^{option} = .*\n", "", text)
        house = ", ".join(f'"{name}@{self.domain}"' for name in HOUSE)
        return f"""\
-- Tablehall's part of the configuration, written by `tablehall attach`.
{text[text.index("-- The settings above") :]}
-- The house bots' accounts, and any that you add.
VirtualHost "{self.domain}"
    authentication = "internal_hashed"
    allow_registration = false
    modules_enabled = {{ {", ".join(map(lua.string, _FOR_ENCRYPTION))} }}
    unlimited_jids = {{ {house} }}
"""

    def _site(self) -> str:
        name = in_ascii(self.domain)
        text = _template(
            "nginx.conf",
            {
                "play.example.org": name,
                "guest.example.org": f"guest.{name}",
                "/etc/letsencrypt/live/example.org": str(CERTIFICATE),
                "127.0.0.1:8080": f"{LOOPBACK}:{self.web_port}",
                "127.0.0.1:5280": endpoint(*self.prosody.endpoint("http")),
            },
        )
        text += f"""
server {{
    listen 80;
    listen [::]:80;
    server_name {name};
    access_log off;
    location / {{
        return 301 {self.url}$request_uri;
    }}
}}
"""
        return text if socket.has_dualstack_ipv6() else re.sub(r" *listen \[::\].*\n", "", text)


def _template(name: str, replacements: dict[str, str]) -> str:
    """A template with each text replaced, in one pass, so that no replacement is itself replaced."""
    text = (files("deploy") / "templates" / name).read_text("utf-8")
    assert all(old in text for old in replacements), name
    return re.sub("|".join(map(re.escape, replacements)), lambda old: replacements.get(old[0], ""), text)
