"""Limits on what one person, or one room, gets from people who are strangers there.

Many senders, each within their own allowance, could still bury one recipient. So these rates are counted by recipient.
A group of senders, which is all guests or one remote server, can use up only its own part.
"""

from dataclasses import dataclass
from functools import partial

from arbiter.store.journal import Journal
from arbiter.store.sharing import SharedRead
from components.runtime.allowances import Allowances
from components.runtime.db import results
from components.runtime.rate_limits import Charge, Rate
from tablehall import Text

FROM_ONE = Rate("from-one-stranger", 10, 600, Text.in_context("too many", "challenges from you to that player"))
FROM_GROUP = Rate("from-group", 40, 600, Text.in_context("too many", "challenges to that player from strangers"))
FROM_ALL = Rate("from-strangers", 100, 600, Text.in_context("too many", "challenges to that player from strangers"))
TALK_FROM_GROUP = Rate("talk-from-group", 60, 60, Text.in_context("too many", "messages here from visitors"))
TALK_SHARE = Rate("talk-share", 2, 60)
SEATS_FROM_ONE = Rate("seats-from-one", 10, 600, Text.in_context("too many", "arrivals of yours at this table"))
SEATS_FROM_GROUP = Rate("seats-from-group", 40, 600, Text.in_context("too many", "arrivals at this table"))
REMEMBERED_GAMES = 500


@dataclass(eq=False)
class Strangers:
    limits: Allowances
    journal: Journal

    def __post_init__(self) -> None:
        self._acquainted = SharedRead(self.journal, self._read_acquainted)

    async def is_stranger(self, sender: str, recipient: str) -> bool:
        """Whether a sender has finished none of their latest games against the recipient."""
        return (sender, recipient) not in await self._acquainted([(sender, recipient)])

    async def _read_acquainted(self, pairs: set[tuple[str, str]]) -> set[tuple[str, str]]:
        return await self.journal.read(partial(results.have_played, pairs=pairs, latest=REMEMBERED_GAMES))

    def charge_challenge(self, stranger: str, recipient: str) -> None:
        """Counts a stranger's challenge, or raises a `Refusal`."""
        self.limits.spend_all((FROM_ONE, f"{stranger} {recipient}"), *self._charges("challenge", stranger, recipient))

    def lets_cancellation_through(self, stranger: str, recipient: str) -> bool:
        """Counts the news that a stranger has withdrawn a challenge, and returns whether it is to be sent."""
        return self.limits.spend_if_allowed(*self._charges("challenge", stranger, recipient))

    def lets_talk_through(self, spectator: str, recipient: str) -> bool:
        """Counts a spectator's line to a player who is not in the room, and returns whether it is to be sent."""
        return self.limits.spend_if_allowed(*self._charges("talk", spectator, recipient))

    def charge_talk(self, speaker: str, room: str, *, seated: bool) -> None:
        """Counts a line in a room, or raises a `Refusal`. Players are counted apart, so spectators cannot mute them."""
        if (group := self.limits.group_of(speaker)) and self.limits.wait(TALK_SHARE, speaker):
            self.limits.spend(TALK_FROM_GROUP, f"{group} {room} {seated}")

    def check_seat(self, player: str, table: str) -> None:
        """Raises the `Refusal` that `charge_seat` would, but counts nothing."""
        self.limits.check(*self._seat_charges(player, table))

    def charge_seat(self, player: str, table: str) -> None:
        """Counts someone's sitting down at an open table, which all there are told of, or raises a `Refusal`."""
        self.limits.spend_all(*self._seat_charges(player, table))

    def _seat_charges(self, player: str, table: str) -> list[Charge]:
        group = self.limits.group_of(player)
        return [(SEATS_FROM_ONE, f"{player} {table}"), (SEATS_FROM_GROUP, f"{group} {table}")] if group else []

    def _charges(self, topic: str, sender: str, recipient: str) -> list[Charge]:
        group = self.limits.group_of(sender)
        jointly = [(FROM_GROUP, f"{topic} {group} {recipient}")] if group else []
        return [*jointly, (FROM_ALL, f"{topic} {recipient}")]
