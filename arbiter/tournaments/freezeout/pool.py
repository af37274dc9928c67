"""A freezeout's prize pool in the ledger: fees go in, and come out as refunds or prizes."""

from dataclasses import dataclass

from arbiter.players.pseudonyms import is_erased
from arbiter.players.wallets import FROM_GUESTS, Wallets
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.model import Entrant, Tournament
from components.runtime.config.settings import Settings
from components.runtime.db import ledger
from components.runtime.db.ledger import Transfer
from tablehall import Notice, Text


@dataclass(eq=False)
class PrizePool:
    """The profile of each entrant that it is given must be loaded."""

    settings: Settings
    wallets: Wallets
    announcer: Announcer

    def collect(self, tournament: Tournament, entrant: Entrant) -> None:
        """Takes the fee from a wallet that is held, or raises a `Refusal`."""
        if not self.settings.is_house(entrant.jid):
            self.wallets.require(entrant.jid, tournament.plan.fee)
        self.wallets.book([Transfer(self._purse(entrant), ledger.pool(tournament.id), tournament.plan.fee, "entry")])
        self._count_guest(tournament, entrant, 1)

    def refund(self, tournament: Tournament, entrant: Entrant) -> None:
        self.pay(tournament, entrant, tournament.plan.fee, "refund")
        self._count_guest(tournament, entrant, -1)

    def refund_and_tell(self, tournament: Tournament, entrant: Entrant, why: Text | None = None) -> None:
        self.refund(tournament, entrant)
        self.announcer.tell(entrant, refund_notice(tournament, why))

    def pay(self, tournament: Tournament, entrant: Entrant, chips: int, reason: str) -> None:
        """Pays chips from the pool. Any beyond the entrant's fee count as won from guests, up to the guests' fees."""
        if not chips:
            return
        fee, purse = tournament.plan.fee, self._purse(entrant)
        self.wallets.book([Transfer(ledger.pool(tournament.id), purse, chips, reason)])
        won = min(chips - fee, fee * tournament.state.get("guests", 0))
        is_limited = won > 0 and purse.startswith(ledger.WALLET) and not self.settings.is_guest(entrant.jid)
        if is_limited and (excess := self.wallets.excess_from_guests(entrant.jid, won)):
            self.wallets.book([excess])
            text = Text(
                "An account can win {most:,} chips a day from guests, so you give {chips:,} back to the hall.",
                most=FROM_GUESTS.count,
                chips=excess.amount,
            )
            notice = Notice.of("over-guests-limit", text, tournament=tournament.id, chips=excess.amount)
            self.announcer.tell(entrant, notice)

    def _purse(self, entrant: Entrant) -> str:
        """The ledger's account for an entrant's chips. For someone who has been erased, that is the mint."""
        if is_erased(entrant.jid):
            return ledger.MINT
        return ledger.HOUSE if self.settings.is_house(entrant.jid) else ledger.wallet(entrant.jid)

    def _count_guest(self, tournament: Tournament, entrant: Entrant, change: int) -> None:
        """Counts guests as they pay, since an erasure would hide that they were guests."""
        if self.settings.is_guest(entrant.jid):
            tournament.state["guests"] = tournament.state.get("guests", 0) + change


def refund_notice(tournament: Tournament, why: Text | None = None) -> Notice:
    fee = tournament.plan.fee
    text = Text.plural(
        "Your fee of {count:,} chip for {name} is back in your wallet.",
        "Your fee of {count:,} chips for {name} is back in your wallet.",
        fee,
        name=tournament.name,
    )
    return Notice.of("refund", Text.joined(" ", (why, text)), tournament=tournament.id, chips=fee)
