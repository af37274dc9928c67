"""Rate limits that apply both to each account and to all the accounts of a remote server together."""

from collections.abc import Callable
from typing import NamedTuple, Self

from components.runtime.config.settings import Settings
from components.runtime.rate_limits import Limits, Rate
from tablehall import Text
from tablehall.wire import address

_WARNINGS = Rate("warnings", 1, 60)


class Allowance(NamedTuple):
    """The two rates for one kind of request: one for an account, and one for a remote server's accounts together."""

    account: Rate
    domain: Rate

    @classmethod
    def of(cls, code: str, what: Text, *, account: int, domain: int, seconds: float) -> Self:
        """Makes both rates from their counts in `seconds`. `what` names the requests in a refusal."""
        jointly = Text("{what} from your server", what=what)
        return cls(Rate(code, account, seconds, what), Rate(f"{code}-of-domain", domain, seconds, jointly))


class Allowances(Limits):
    """Counts requests against `Allowance`s. The house's bots are exempt."""

    def __init__(self, settings: Settings, monotonic: Callable[[], float]) -> None:
        super().__init__(settings.limits.enabled, monotonic)
        self._settings = settings

    def is_remote(self, account: str) -> bool:
        """Whether the account is on another server. The operator limits the hall's own server and its guest hosts."""
        return address.domain(account) != self._settings.domain and not self._settings.is_guest(account)

    def charge(self, allowance: Allowance, jid: str) -> None:
        """Counts one request against the account, and against its server if that is remote.

        Raises a `Refusal` that says when to retry if either rate is used up. A refused request counts against neither.
        """
        if self._enabled and not self._settings.is_house(account := address.bare(jid)):
            remote = [(allowance.domain, address.domain(jid))] if self.is_remote(account) else []
            self.spend_all((allowance.account, account), *remote)

    def may_warn(self, jid: str, about: str = "") -> bool:
        """Whether to tell an account of a refusal. True once a minute for each topic, so a flood gets one reply."""
        return not self.wait(_WARNINGS, f"{address.bare(jid)} {about}")
