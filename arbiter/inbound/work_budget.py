"""Charges each request for the time that it is measured to take, and refuses the kind of which there were too many.

An account has a budget for each kind of request, so one that has used up its exports can still resign. Moves are not
measured, and are never refused here.
"""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from components.runtime.allowances import Allowance, Allowances
from components.runtime.costs import Cost, Measured
from tablehall import Text

ACCOUNT_MILLISECONDS, JOINT_MILLISECONDS, PERIOD_SECONDS = 3000, 30_000, 60
LOOP_WEIGHT = 10
"""How many times a moment of the event loop counts, since every table waits for it."""
FREE_ON_LOOP, FREE_ELSEWHERE = 0.001, 0.002
"""The seconds of each request that are not charged. Cheap ones are limited by their number."""
MOST_MILLISECONDS = 1000
"""For one request, which may have had the bad luck to import a game's code or to meet the garbage collector."""

T = TypeVar("T")


@cache
def _allowance(kind: str) -> Allowance:
    what = Text.in_context("too many", "costly requests of this kind")
    return Allowance.of(
        f"work-{kind}", what, account=ACCOUNT_MILLISECONDS, domain=JOINT_MILLISECONDS, seconds=PERIOD_SECONDS
    )


def price(cost: Cost) -> float:
    """The milliseconds that a request is charged."""
    seconds = LOOP_WEIGHT * max(0, cost.on_loop - FREE_ON_LOOP) + max(0, cost.elsewhere - FREE_ELSEWHERE)
    return min(1000 * seconds, MOST_MILLISECONDS)


@dataclass(eq=False)
class WorkBudget:
    limits: Allowances
    _loading: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    def run(self, player: str, kind: str, work: Callable[[], T], *, for_own_table: bool = False) -> T:
        """Calls `work`, and charges for it when it ends. If it returns a coroutine, that is charged for too.

        Raises a `Refusal` that says when to retry if the player's budget for this kind is used up, or their server's
        or all guests'. What others have used never refuses a request `for_own_table`, where a clock may be running.
        """
        if not (charges := self.limits.charges(_allowance(kind), player)):
            return work()
        self.limits.check(*(charges[:1] if for_own_table else charges))
        cost = Cost()

        def charge() -> None:
            if milliseconds := price(cost):
                for rate, who in charges:
                    self.limits.overdraw(rate, who, milliseconds)

        try:
            result = cost.call(work)
        except Exception:
            charge()
            raise
        if isinstance(result, Coroutine):
            return cast("T", Measured(result, cost, charge))
        charge()
        return result

    async def load(self, player: str, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """As `run`, for work that brings a table into memory.

        A player's loads take turns. Otherwise a hundred could start before the first had been charged for.
        """
        async with self._loading.setdefault(player, asyncio.Lock()):
            return await self.run(player, "loading", work)
