"""Wallets: the starting grant, the daily top-up, the limit on winnings from guests, and booking every transfer.

Any arbiter may add to a wallet at any time. To read one or to take from it, an arbiter must hold it, which only one
can at a time. So the holder's figure may be too low for a moment, but is never too high.
"""

import time
from collections.abc import Callable

from sqlalchemy import Connection, bindparam, insert, update

from arbiter.players.profiles import Profile, Profiles
from arbiter.store.journal import Journal, Row
from arbiter.table import Table
from arbiter.table.news import News
from components.runtime.allowances import Allowances
from components.runtime.db import ledger
from components.runtime.db.database import upsert
from components.runtime.db.ledger import Transfer
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import profiles, transfers
from components.runtime.rate_limits import Rate
from tablehall import Refusal, Text
from tablehall.seconds import DAY

GRANT = 10_000
TOP_UP = 1_000
FROM_GUESTS = Rate("chips-from-guests", GRANT, DAY)  # Anyone can make guests, and each has a grant to lose.

_theirs = update(profiles).where(profiles.c.jid == bindparam("player"))
_add_transfers = Prepared(insert(transfers))
_add_chips = Prepared(_theirs.values(chips=profiles.c.chips + bindparam("change")))
_note_top_ups = Prepared(_theirs)


class Wallets:
    def __init__(
        self,
        journal: Journal,
        limits: Allowances,
        profiles: Profiles,
        in_play: Callable[[str], int],
        is_held: Callable[[str], bool],
    ) -> None:
        """`in_play` gives a player's chips on tables and in fees, and `is_held` whether we hold their wallet."""
        self._journal, self._profiles, self.in_play, self._is_held = journal, profiles, in_play, is_held
        self._limits = limits

    def balance(self, player: str) -> int:
        """What is in a wallet, after any grant or top-up that is due."""
        if not self._is_held(player):
            raise RuntimeError("the wallet is not held")
        profile = self._profiles[player]
        if profile.chips is None:
            self._journal.write(_open_wallets, {"jid": player, "bot": False, "chips": 0, "preferences": {}})
            self.book([Transfer(ledger.MINT, ledger.wallet(player), GRANT, "grant")])
        elif short := self._top_up_due(profile):
            profile.topped_up_at = now = time.time()
            self._journal.write(_note_top_ups, {"player": player, "topped_up_at": now})
            self.book([Transfer(ledger.MINT, ledger.wallet(player), short, "top-up")])
        return profile.chips or 0

    def foresee(self, profile: Profile) -> int:
        """What `balance` would give, with nothing booked."""
        return GRANT if profile.chips is None else profile.chips + self._top_up_due(profile)

    def _top_up_due(self, profile: Profile) -> int:
        if time.time() - (profile.topped_up_at or 0) < DAY:
            return 0
        return max(0, TOP_UP - (profile.chips or 0) - self.in_play(profile.jid))

    def require(self, player: str, amount: int) -> None:
        """Raises a `Refusal` unless a wallet has this many chips."""
        if amount and (balance := self.balance(player)) < amount:
            text = Text(
                "That takes {amount:,} chips, and you have {balance:,}. Choose smaller stakes. "
                "Once a day, anyone with under {top_up:,} in all is topped up to that.",
                amount=amount,
                balance=balance,
                top_up=TOP_UP,
            )
            raise Refusal("illegal", text)

    def limit_winnings(self, table: Table) -> None:
        """Adds to a table's change the return to the mint of what it pays any account beyond `FROM_GUESTS`.

        The same transaction pays the wallet at least as much, so it need not be held.
        """
        for player, won in table.unsaved.won_from_guests:
            if excess := self.excess_from_guests(player.jid, won):
                table.unsaved.transfers.append(excess)
                facts = {"chips": excess.amount, "most": FROM_GUESTS.count}
                table.state.news.append(News("over-guests-limit", player.jid, facts))

    def excess_from_guests(self, player: str, won: int) -> Transfer | None:
        """Counts chips that an account has won from guests, and returns the transfer that gives back any too many."""
        excess = won - self._limits.spend_up_to(FROM_GUESTS, player, won)
        return Transfer(ledger.wallet(player), ledger.MINT, excess, "guests' limit") if excess else None

    def book(self, moves: list[Transfer]) -> None:
        """Writes transfers into the ledger, and changes the wallets that they touch."""
        for move in moves:
            self._journal.write(_add_transfers, {"made_at": time.time(), **move._asdict()})
        for move in moves:
            for account, change in ((move.source, -move.amount), (move.target, move.amount)):
                if account.startswith(ledger.WALLET):
                    profile = self._profiles[account.removeprefix(ledger.WALLET)]
                    profile.chips = (profile.chips or 0) + change
                    self._journal.lock(profile.jid)
                    self._journal.write(_add_chips, {"player": profile.jid, "change": change})


def _open_wallets(connection: Connection, rows: list[Row]) -> None:
    connection.execute(upsert(connection, profiles, "chips"), rows)
