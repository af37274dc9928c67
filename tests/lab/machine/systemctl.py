"""Stands in for systemctl on a private machine. It does what the unit files say, but confines nothing.

Unlike systemd it waits until a service has said that it serves, as a person would wait before the next command.
"""

import fnmatch
import os
import pwd
import shlex
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections import defaultdict
from pathlib import Path

STATE = Path("/run/units")
PORTS = {"prosody.service": 5222, "nginx.service": 80, "tablehall@web.service": 8080}
prepared = set()


def read(unit):
    """Each key's values in a unit's file."""
    template, _, instance = unit.removesuffix(".service").partition("@")
    name = f"{template}@.service" if instance else unit
    file = next(file for top in ("/etc", "/lib") if (file := Path(top, "systemd/system", name)).exists())
    keys = defaultdict(list)
    for line in file.read_text().replace("%i", instance).replace("%d", f"{STATE}/{unit}.credentials").splitlines():
        key, _, value = line.partition("=")
        keys[key].append(value)
    return keys


def own_folder(folder, user):
    """As systemd, which leaves alone what is in a folder that has the right owner."""
    folder.mkdir(0o700, exist_ok=True)
    if folder.stat().st_uid != user.pw_uid:
        subprocess.run(["chown", "-R", f"{user.pw_name}:", folder], check=True)


def start(unit):
    keys = read(unit)
    if unit.endswith(".target"):
        return [started for wanted in " ".join(keys["Wants"]).split() for started in start(wanted)]
    user = pwd.getpwnam([*keys["User"], "root"][0])
    for key, top in ("StateDirectory", "/var/lib"), ("RuntimeDirectory", "/run"):
        for name in keys[key]:
            own_folder(Path(top, name), user)
    for prefix, _, source in (one.partition(":") for one in keys["LoadCredential"]):
        shutil.rmtree(credentials := STATE / f"{unit}.credentials", ignore_errors=True)
        credentials.mkdir(0o700)
        for file in Path(source).iterdir():
            shutil.copyfile(file, credentials / f"{prefix}_{file.name}")
        own_folder(credentials, user)
    with (STATE / f"{unit}.log").open("w") as log:
        how = {
            "user": user.pw_uid,
            "group": user.pw_gid,
            "extra_groups": os.getgrouplist(user.pw_name, user.pw_gid),
            "umask": int([*keys["UMask"], "022"][0], 8),
            "env": {"PATH": os.environ["PATH"]} | dict(one.split("=", 1) for one in keys["Environment"]),
            "cwd": "/",
            "stdout": log,
            "stderr": log,
        }
        for command in set(keys["ExecStartPre"]) - prepared:  # Once is enough for services that start together.
            prepared.add(command)
            if subprocess.run(shlex.split(command), **how).returncode:
                sys.exit(Path(log.name).read_text())
        (STATE / f"{unit}.pid").write_text(str(subprocess.Popen(shlex.split(keys["ExecStart"][0]), **how).pid))
    return [unit]


def serves(unit):
    if unit == "tablehall@review.service":
        return "Reviewing" in (STATE / f"{unit}.log").read_text()
    if unit not in PORTS:
        return (STATE / f"{unit}.log").read_text().count("Connected as") >= (5 if "house" in unit else 1)
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", PORTS[unit])) == 0


def stop(pattern):
    running = {
        file: Path("/proc", file.read_text()) for file in STATE.glob("*.pid") if fnmatch.fnmatch(file.stem, pattern)
    }
    for file, process in running.items():
        os.kill(int(process.name), signal.SIGTERM)
        file.unlink()
    wait(lambda: not any(process.exists() for process in running.values()))


def wait(condition):
    deadline = time.monotonic() + 100
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("".join(f"{log.name}:\n{log.read_text()}" for log in STATE.glob("*.log")))
        time.sleep(0.1)


def main(verb, *names):
    STATE.mkdir(exist_ok=True)
    assert verb in ("start", "stop", "restart", "reload") or (verb, names[0]) == ("enable", "--now")
    for unit in (name if "." in name else f"{name}.service" for name in names if name != "--now"):
        if verb == "reload":
            subprocess.run(shlex.split(read(unit)["ExecReload"][0]), check=True)
        if verb in ("stop", "restart"):
            stop(unit)
        if verb in ("start", "restart", "enable"):
            started = start(unit)
            wait(lambda started=started: all(map(serves, started)))


if __name__ == "__main__":
    main(*sys.argv[1:])
