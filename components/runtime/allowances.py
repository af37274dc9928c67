"""Limits that hold for each account, and for all the accounts of another server together."""

from collections.abc import Callable
from typing import NamedTuple, Self

from components.runtime.config.settings import Settings
from components.runtime.rate_limits import Limits, Rate
from tablehall import Text
from tablehall.wire import address

_WARNINGS = Rate("warnings", 1, 60)


class Allowance(NamedTuple):
    account: Rate
    domain: Rate

    @classmethod
    def of(cls, code: str, what: Text, *, account: int, domain: int, seconds: float) -> Self:
        jointly = Text("{what} from your server", what=what)
        return cls(Rate(code, account, seconds, what), Rate(f"{code}-of-domain", domain, seconds, jointly))


class Allowances(Limits):
    def __init__(self, settings: Settings, monotonic: Callable[[], float]) -> None:
        super().__init__(settings.limits.enabled, monotonic)
        self._settings = settings

    def is_remote(self, account: str) -> bool:
        """The operator's own server, guests included, is theirs to limit."""
        return address.domain(account) != self._settings.domain and not self._settings.is_guest(account)

    def charge(self, allowance: Allowance, jid: str) -> None:
        """Raises a `Refusal` that says when to retry. What an account is refused costs its server nothing."""
        if self._enabled and not self._settings.is_house(account := address.bare(jid)):
            remote = [(allowance.domain, address.domain(jid))] if self.is_remote(account) else []
            self.spend_all((allowance.account, account), *remote)

    def may_warn(self, jid: str, about: str = "") -> bool:
        """Someone who floods is told once, and then gets silence."""
        return not self.wait(_WARNINGS, f"{address.bare(jid)} {about}")
