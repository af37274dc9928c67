"""The text of the unit that runs `up` without root, and confined to its data folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tablehall import UsageError

_HOMES = ("/home", "/root", "/run/user")
_TEMPORARY = ("/tmp", "/var/tmp")


class Service(NamedTuple):
    """A command for systemd to run as `user`. It writes in `data`, and needs to read the paths in `reads`."""

    command: Sequence[str]
    user: str
    data: Path
    reads: Sequence[Path]
    environment: Mapping[str, str]


def render(service: Service) -> str:
    """Raises a `UsageError` for a path or an argument that a unit cannot hold."""
    program, *arguments = service.command
    if set(program) & set("\"'\\"):
        raise UsageError(f"systemd runs no program with a quote or a backslash in its path. Move {program}.")
    command = " ".join([_quote(program), *(_quote(word).replace("$", "$$") for word in arguments)])
    variables = {"XDG_CACHE_HOME": "/var/cache", **service.environment}
    environment = "\n".join(f"Environment={_quote(f'{name}={value}')}" for name, value in variables.items())
    paths = [service.data, *service.reads]
    return f"""\
# Written by `tablehall up --systemd-unit`.
[Unit]
Description=Tablehall
Wants=network-online.target
After=network-online.target
StartLimitIntervalSec=0

[Service]
Type=notify
ExecStart={command}
SyslogIdentifier=tablehall
# A first start may have to fetch Prosody and a certificate.
TimeoutStartSec=300
# Only `up` is told to stop, and it stops the others in order.
KillMode=mixed
Restart=on-failure
RestartSec=10
# Wrong settings, which trying again cannot mend.
RestartPreventExitStatus=2
User={service.user.replace("%", "%%")}
UMask=0077
ReadWritePaths={_quote(str(service.data))}
# Where Prosody and Stockfish are unpacked if they are not installed.
CacheDirectory=tablehall
{environment}

# For ports 80 and 443.
AmbientCapabilities=CAP_NET_BIND_SERVICE
CapabilityBoundingSet=CAP_NET_BIND_SERVICE
NoNewPrivileges=yes
LockPersonality=yes
PrivateDevices=yes
{"ReadWritePaths=/tmp" if _any_within(paths, _TEMPORARY) else "PrivateTmp=yes"}
ProtectClock=yes
ProtectControlGroups=yes
ProtectHome={"read-only" if _any_within(paths, _HOMES) else "yes"}
ProtectHostname=yes
ProtectKernelLogs=yes
ProtectKernelModules=yes
ProtectKernelTunables=yes
ProtectProc=invisible
ProtectSystem=strict
# Netlink lists the machine's addresses.
RestrictAddressFamilies=AF_INET AF_INET6 AF_NETLINK AF_UNIX
RestrictNamespaces=yes
RestrictRealtime=yes
RestrictSUIDSGID=yes
SystemCallArchitectures=native
SystemCallErrorNumber=EPERM
SystemCallFilter=@system-service
SystemCallFilter=~@privileged
# A core dump would hold the decks of live hands.
LimitCORE=0

[Install]
WantedBy=multi-user.target
"""


def _any_within(paths: Sequence[Path], folders: Sequence[str]) -> bool:
    return any(one.is_relative_to(folder) for path in paths for one in (path, path.resolve()) for folder in folders)


def _quote(word: str) -> str:
    """One word, as systemd.syntax(7) reads it, with no specifier in it."""
    if not word.isprintable():
        raise UsageError(f"a unit cannot hold {word!r}. Choose a name with only printable characters.")
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") + '"'
