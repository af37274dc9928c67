"""The settings, which every component reads from a file and from its environment."""

import json
import re
from collections.abc import Callable
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import quote, unquote

from pydantic import AfterValidator, BeforeValidator, Field, PrivateAttr, SecretStr, ValidationError

from components.runtime.config import environment, secret_files
from components.runtime.config.own import OWN_KEYS, OwnSettings
from components.runtime.config.section import Account, Domain, Section
from tablehall import UsageError
from tablehall.toml_file import TomlFile, faults
from tablehall.wire import address

MOST_SHARDS = 64
SQLITE = "sqlite:///"


def _endpoint(text: object) -> address.Endpoint:
    try:
        return address.endpoint(str(text))
    except UsageError:
        raise ValueError('write it as "HOST:PORT", such as "127.0.0.1:8080"') from None


def _database(url: str) -> str:
    if not url.startswith(("sqlite:///", "postgresql://")) or url in ("sqlite:///", "sqlite:///:memory:"):
        raise ValueError('write "sqlite:///FILE" or "postgresql://USER@HOST/NAME"')
    return url


def _websocket(text: str) -> str:
    if not re.fullmatch(r"(wss://[a-zA-Z0-9.-]+|ws://(localhost|127(\.\d+){3}|\[::1\]))(:\d+)?(/\S*)?", text):
        raise ValueError('write an address such as "wss://example.org/xmpp-websocket" (ws:// only on loopback)')
    return text


def _url(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#@]+[^\s?#]*", text):
        raise ValueError('write an address, such as "https://play.example.org"')
    return text.rstrip("/")


HostAndPort = Annotated[address.Endpoint, BeforeValidator(_endpoint)]


class Xmpp(Section):
    """`[xmpp]`: the XMPP server's port for components, and the secret that all of them share."""

    host: str = "127.0.0.1"
    port: int = Field(5347, gt=0, lt=65536)
    secret: SecretStr

    @property
    def warning(self) -> str | None:
        """What is unsafe about an empty secret. It is not refused, because a hall with one does run."""
        if self.secret.get_secret_value():
            return None
        return (
            "'xmpp.secret' is empty, so whoever reaches the server's component port can be the hall, and anyone can "
            "forge the link to a picture of a player's cards. Set a long random one, here and on the XMPP server."
        )


class Web(Section):
    """`[web]`: where the web component listens, and the addresses by which browsers reach it and the XMPP server."""

    listen: HostAndPort = address.Endpoint("127.0.0.1", 8080)
    url: Annotated[str, AfterValidator(_url)] | None = None
    websocket: Annotated[str, AfterValidator(_websocket)] | None = None

    @property
    def base(self) -> str:
        """Where players reach the web component, with no slash at the end."""
        host, port = self.listen
        return self.url or (f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")

    @property
    def warning(self) -> str | None:
        """What will not work with these settings although they are valid, and what to do about it."""
        if path := self.base.partition("://")[2].partition("/")[2]:
            return (
                f"'web.url' has the path /{path}. Pictures' links use it, but the browser client works only at the "
                'root of a host. For browsers, give the hall a host of its own, such as "https://play.example.org".'
            )
        return None


class Login(Section):
    """`[login]`: who else is told of logins, which other domains hold guests, and how long client-info is kept."""

    notify: tuple[Domain, ...] = ()
    guests: tuple[Domain, ...] = ()
    client_info_days: int = Field(default=90, ge=0, le=36500)


class Limits(Section):
    """`[limits]`: whether the limits on players apply. A load test turns them off."""

    enabled: bool = True


class House(Section):
    """`[house]`: the accounts of the house bots, and the server at which they log in."""

    accounts: tuple[Account, ...] = Field(min_length=1)
    password: SecretStr
    server: HostAndPort | None = None


class OwnFiles(Section):
    """`[own_settings]`, which `up` writes: the file that the club edits, and the last version that was accepted."""

    edited: Path
    accepted: Path


class Settings(OwnSettings):
    """All the settings, and the components' addresses that follow from them.

    In a hall with shards, a process is either part of the lobby or, through `for_shard`, part of one shard.

    Those named in `OWN_KEYS` change while the hall runs, so they are read at the moment of use.
    """

    database: Annotated[str, AfterValidator(_database)] = Field("sqlite:///hall.db", repr=False)
    shards: int = Field(default=0, ge=0, le=MOST_SHARDS)
    xmpp: Xmpp
    web: Web = Web()
    login: Login = Login()
    limits: Limits = Limits()
    house: House | None = None
    own_settings: OwnFiles | None = None
    _suffix: str = ""
    _listeners: list[Callable[[], None]] = PrivateAttr(default_factory=list)

    def on_change(self, listener: Callable[[], None]) -> None:
        """Has `listener` called whenever the club's own settings, or the logo's file, may have changed."""
        self._listeners.append(listener)

    def take_up(self, saved: OwnSettings) -> None:
        """Puts the club's saved settings in force, for everything in this process that holds these settings."""
        self.__dict__.update({key: getattr(saved, key) for key in OWN_KEYS})
        for listener in self._listeners:
            listener()

    def for_shard(self, number: int) -> Self:
        """The same settings, as the arbiter and the rooms of one shard see them."""
        seen = self.model_construct(**{name: getattr(self, name) for name in type(self).model_fields})
        seen._suffix = str(number)
        return seen

    def is_guest(self, account: str) -> bool:
        return address.domain(account) in self.guest_domains

    def is_house(self, account: str) -> bool:
        return self.house is not None and account in self.house.accounts

    @property
    def house_accounts(self) -> tuple[str, ...]:
        """The house bots' addresses. Empty in a hall that has no house."""
        return self.house.accounts if self.house else ()

    @cached_property
    def guest_domains(self) -> tuple[str, ...]:
        """Every domain whose accounts are guests. The one at which browsers sign in comes first."""
        return (*self.login.guests, f"guest.{self.domain}")

    @property
    def guest_domain(self) -> str:
        """The domain at which browsers' guests sign in."""
        return self.guest_domains[0]

    @property
    def spared(self) -> tuple[str, ...]:
        """The accounts to which no ban or mute applies, so that one on their domain does not lock them out."""
        return (*self.admins, *self.house_accounts)

    @property
    def secrets(self) -> list[str]:
        """The secrets and passwords in the settings, which must never be logged."""
        passwords = re.findall(r"(?:://[^:/]*:|[?&]password=)([^@&]+)", self.database)
        house = [self.house.password.get_secret_value()] if self.house else []
        return [self.xmpp.secret.get_secret_value(), *house, *passwords, *map(unquote, passwords)]

    @cached_property
    def login_jid(self) -> str:
        return f"login.{self.domain}"

    @cached_property
    def lobby_jid(self) -> str:
        """The address of the arbiter that runs the lobby. In a hall without shards it is the only arbiter."""
        return f"arbiter.{self.domain}"

    @cached_property
    def arbiter_jid(self) -> str:
        """The address of this shard's arbiter, or of the lobby's if this process is not part of a shard."""
        return f"arbiter{self._suffix}.{self.domain}"

    @cached_property
    def is_lobby(self) -> bool:
        """Whether this process is not part of a shard. Always true in a hall without shards."""
        return not self._suffix

    @cached_property
    def keeps_tables(self) -> bool:
        """Whether this process's arbiter runs tables. A shard's does, and the lobby's only in a hall without shards."""
        return not (self.is_lobby and self.shards)

    @cached_property
    def rooms_jid(self) -> str:
        return rooms_beside(self.arbiter_jid)

    @cached_property
    def shard_jids(self) -> tuple[str, ...]:
        return tuple(f"arbiter{number}.{self.domain}" for number in range(1, self.shards + 1))

    @cached_property
    def arbiter_jids(self) -> tuple[str, ...]:
        return (self.lobby_jid, *self.shard_jids)

    @cached_property
    def component_jids(self) -> tuple[str, ...]:
        return (self.login_jid, *(jid for arbiter in self.arbiter_jids for jid in (arbiter, rooms_beside(arbiter))))

    @property
    def components(self) -> tuple[str, ...]:
        """The names of the XMPP components: "login", "arbiter", "rooms", "arbiter1", "rooms1" and so on."""
        return tuple(jid.partition(".")[0] for jid in self.component_jids)


def rooms_beside(arbiter: str) -> str:
    """The address of the rooms component that serves this arbiter. The two have the same shard number."""
    return f"rooms{arbiter.removeprefix('arbiter')}"


def load(path: Path | None) -> Settings:
    """Reads the settings from the file, if one is given, and from the environment.

    Raises a `UsageError` that names what is wrong. A relative path is resolved against the file's folder, or against
    the current folder if there is no file.
    """
    folder = path.absolute().parent if path else Path.cwd()
    try:
        file = TomlFile(path) if path else None
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}. Name the settings file with --config.") from None
    written = deepcopy(file.written) if file else {}
    variables = environment.overlay(written, Settings)
    if path:
        secret_files.fill_in(written, folder)
    try:
        settings = Settings.model_validate(written)
    except ValidationError as error:
        described = faults(error, file, environment.keys(Settings), variables)
        raise UsageError(f"{path or 'with no --config'}: {described}.") from None
    if settings.shards and settings.database.startswith(SQLITE):
        raise UsageError("shards need PostgreSQL. Set 'database' to postgresql://USER@HOST/NAME, or remove 'shards'.")
    return _with_accepted(_with_whole_paths(settings, folder))


def _with_whole_paths(settings: Settings, folder: Path) -> Settings:
    whole: dict[str, object] = {"hall": settings.hall.beside(folder)}
    if settings.database.startswith(SQLITE):
        whole["database"] = SQLITE + quote(str(folder / settings.database.removeprefix(SQLITE)))
    if accounts := settings.members.accounts:
        whole["members"] = settings.members.model_copy(update={"accounts": (folder / accounts).resolve()})
    if own := settings.own_settings:
        whole["own_settings"] = OwnFiles(edited=(folder / own.edited).resolve(), accepted=folder / own.accepted)
    return settings.model_copy(update=whole)


def _with_accepted(settings: Settings) -> Settings:
    """Adds the club's own settings as `up` last accepted them, if it runs this hall."""
    if settings.own_settings is None:
        return settings
    file = settings.own_settings.accepted
    try:
        own = OwnSettings.model_validate(json.loads(file.read_bytes()) | {"domain": settings.domain})
    except (OSError, ValueError):
        raise UsageError(f"cannot read {file}. Start `tablehall up`, which writes it.") from None
    members = own.members.model_copy(update={"accounts": settings.members.accounts})
    return settings.model_copy(update=dict(own) | {"hall": own.hall.beside(file.parent), "members": members})
