"""Rate limits that apply both to each account, and jointly to accounts that one person can make at will.

Those are all the accounts of a remote server, and all guests. Each guest also has a small share that needs nothing from
the joint allowance, so that a flood by some guests locks no other out.
"""

from collections.abc import Callable
from typing import NamedTuple, Self

from components.runtime.config.settings import Settings
from components.runtime.rate_limits import Charge, Limits, Rate
from tablehall import Refusal, Text
from tablehall.wire import address

GUESTS = "guests"
"""Stands for all guests where a rate is counted by a domain."""
_SHARES_IN_AN_ALLOWANCE = 5
_WARNINGS = Rate("warnings", 1, 60)


class Allowance(NamedTuple):
    """The rates for one kind of request."""

    account: Rate
    domain: Rate
    """For a remote server's accounts together."""
    guests: Rate
    """For all guests together, beyond their shares."""
    share: Rate
    """What one guest may do whatever the others have done."""

    @classmethod
    def of(cls, code: str, what: Text, *, account: int, domain: int, seconds: float) -> Self:
        """Makes the rates from their counts in `seconds`. `what` names the requests in a refusal.

        Guests together get as much as a server, and a guest's share is a fifth of what an account gets.
        """
        return cls(
            Rate(code, account, seconds, what),
            # Translators: {what} has the context "too many", and so has the result.
            Rate(f"{code}-of-domain", domain, seconds, Text("{what} from your server", what=what)),
            Rate(f"{code}-of-guests", domain, seconds, Text("{what} from guests", what=what)),
            Rate(f"{code}-share", max(1, account // _SHARES_IN_AN_ALLOWANCE), seconds),
        )


class Allowances(Limits):
    """Counts requests against `Allowance`s. The house's bots are exempt."""

    def __init__(self, settings: Settings, monotonic: Callable[[], float]) -> None:
        super().__init__(settings.limits.enabled, monotonic)
        self._settings = settings

    def group_of(self, account: str) -> str | None:
        """The group whose joint allowance an account uses: `GUESTS`, or its domain. None on the hall's own domain."""
        if (domain := address.domain(account)) == self._settings.domain:
            return None
        return GUESTS if self._settings.is_guest(account) else domain

    def charges(self, allowance: Allowance, jid: str) -> list[Charge]:
        """What an account's next request counts against: its own rate, and its server's, its share or all guests'."""
        if not self._enabled or self._settings.is_house(account := address.bare(jid)):
            return []
        own, share = (allowance.account, account), (allowance.share, account)
        if (group := self.group_of(account)) == GUESTS:
            return [own, share if self.allows(share) else (allowance.guests, GUESTS)]
        return [own, (allowance.domain, group)] if group else [own]

    def charge(self, allowance: Allowance, jid: str, is_urgent: Callable[[], bool] = lambda: False) -> None:
        """Counts one request. If a rate is used up, counts it against none, and raises a `Refusal` that says so.

        A request that `is_urgent`, such as a move while a clock runs, needs only the account's own rate.
        """
        if not self._enabled:
            return
        try:
            self.spend_all(*self.charges(allowance, jid))
        except Refusal:
            if not is_urgent():
                raise
            self.spend(allowance.account, address.bare(jid))

    def charge_if_allowed(self, allowance: Allowance, jid: str) -> bool:
        """Counts one request and returns True, or else counts nothing."""
        return not self._enabled or self.spend_if_allowed(*self.charges(allowance, jid))

    def may_warn(self, jid: str, about: str = "") -> bool:
        """Whether to tell an account of a refusal. True once a minute for each topic, so a flood gets one reply."""
        return not self.wait(_WARNINGS, f"{address.bare(jid)} {about}")
