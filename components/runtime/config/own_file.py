"""The club's `settings.toml` in the data folder of `up`.

The services never read that file. They read the last version of it that was accepted, with a copy of its logo, so a
mistake cannot keep even one that is restarted from running.
"""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path

from pydantic import ValidationError

from components.runtime.config import environment
from components.runtime.config.logo import read_logo
from components.runtime.config.own import OWN_KEYS, OwnSettings
from components.runtime.config.settings import OwnFiles, Settings
from components.runtime.private_files import write_private
from tablehall import UsageError
from tablehall.toml_file import TomlFile, faults, has, name_of
from tablehall.wire import address

_LOGO_COPY = "logo"
_KEYS = [key for key in environment.keys(OwnSettings) if key not in ("domain", "members.accounts")]
_NOT_HERE = {
    ("domain",): "`up` takes it from --domain, and the data folder remembers it",
    ("database",): "`up` keeps the database in the data folder",
    ("shards",): "`up` runs one arbiter, and a cluster is run by `serve`",
    ("xmpp",): "`up` runs the XMPP server, and makes a new secret at each start",
    ("web",): "`up` works out the hall's addresses from --domain, --lan and --listen",
    ("house",): "`up` makes the house's accounts itself",
    ("login",): "`up` sets up the login service itself",
    ("limits",): "`up` always applies the limits",
    ("own_settings",): "`up` knows where this file is",
    ("members", "accounts"): "`up` keeps the accounts in the data folder",
}


def write_first(file: Path) -> None:
    """Writes the file with a comment and an example for each key, unless it exists."""
    with suppress(FileExistsError), file.open("x", encoding="utf-8") as first:
        first.write(files(__package__).joinpath("first_settings.toml").read_text("utf-8"))


def read(file: Path, domain: str) -> OwnSettings:
    """The settings in the file, with the logo's path made absolute. Raises a `UsageError` that says what is wrong."""
    return _validate(file, _parse(file), domain)


def accept(own: OwnFiles, domain: str) -> bool:
    """Checks the file and its logo, and hands both to the services. Returns whether that has changed anything.

    Raises `UsageError` if either is faulty, and the services then keep what they have.
    """
    with _locked(own):
        settings = read(own.edited, domain)
        hall, copies = settings.hall, {}
        if hall.logo:
            copies[own.accepted.with_name(_LOGO_COPY)] = read_logo(hall.logo).data
            hall = hall.model_copy(update={"logo": Path(_LOGO_COPY)})
        accepted = settings.model_copy(update={"hall": hall})
        copies[own.accepted] = accepted.model_dump_json(include={*OWN_KEYS}, exclude_defaults=True).encode()
        changed = [file for file, data in copies.items() if not (file.exists() and file.read_bytes() == data)]
        for file in changed:
            write_private(file, copies[file])
    return bool(changed)


def add_admin(settings: Settings, account: str) -> None:
    """Adds an administrator to the file, whose comments are kept. Every service has taken it up within a second.

    Raises `UsageError` if the hall is not run by `up` or the file is faulty, and `OSError` if it cannot be written.
    """
    import tomlkit  # Nothing else needs it, and it would slow every start.

    if (own := settings.own_settings) is None:
        raise UsageError(f"add {account} to 'admins' in the hall's settings file.")
    with _locked(own):
        parsed = _parse(own.edited)
        if account not in _validate(own.edited, parsed, settings.domain).admins:
            document = tomlkit.parse(parsed.source)
            name = address.local(account) if address.domain(account) == settings.domain else account
            document.setdefault("admins", tomlkit.array()).append(name)
            write_private(own.edited.resolve(), tomlkit.dumps(document).encode())
    with suppress(UsageError):  # Its logo has gone. `up` says so, and accepts the file when that is mended.
        accept(own, settings.domain)


def _parse(file: Path) -> TomlFile:
    try:
        return TomlFile(file)
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}. Mend that.") from None


def _validate(file: Path, parsed: TomlFile, domain: str) -> OwnSettings:
    for key, reason in _NOT_HERE.items():
        if has(parsed.written, key):
            raise UsageError(f"{file}: {name_of(key, parsed)}: {reason}, so remove it.")
    try:
        settings = OwnSettings.model_validate(parsed.written | {"domain": domain})
    except ValidationError as error:
        raise UsageError(f"{file}: {faults(error, parsed, _KEYS, {})}.") from None
    return settings.model_copy(update={"hall": settings.hall.beside(file.parent)})


@contextmanager
def _locked(own: OwnFiles) -> Iterator[None]:
    """Makes `up` and the services take turns, so that none undoes what another has just written."""
    own.accepted.parent.mkdir(0o700, exist_ok=True)
    with own.accepted.with_suffix(".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
