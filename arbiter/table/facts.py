"""What can be read of any table, whether it is this arbiter's own or the summary of another's."""

from arbiter.table.state import Offer, Player, TableState
from arbiter.table.terms import Terms
from tablehall.wire import address
from tablehall.wire.protocol import Status


class TableFacts:
    """The questions that a `Table`, an `IdleTable` and a `TableSummary` all answer."""

    def __init__(self, id: str, terms: Terms, state: TableState) -> None:
        self.id, self.terms, self.state = id, terms, state
        self.game = terms.rules
        self.owner = ""
        """The arbiter that may change the table."""
        self.parent: str | None = None
        """The id of what it was opened for, such as a tournament. None if players opened it."""
        self.closed_at: float | None = None

    @property
    def addresses(self) -> list[str | None]:
        """Who is shown in each seat: whoever is in the game on the table, or else whoever sits there now."""
        raise NotImplementedError

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats whose turn it is."""
        raise NotImplementedError

    @property
    def has_room(self) -> bool:
        """Whether someone may sit down."""
        raise NotImplementedError

    @property
    def has_game(self) -> bool:
        """Whether a game has been dealt, and was read with the table."""
        raise NotImplementedError

    @property
    def seats(self) -> list[Player | None]:
        return self.state.seats

    @property
    def status(self) -> Status:
        return self.state.status

    @property
    def seq(self) -> int:
        return self.state.seq

    @property
    def players(self) -> list[Player]:
        return list(filter(None, self.state.seats))

    @property
    def seated(self) -> list[str | None]:
        """The address of whoever sits in each seat now."""
        return [player.jid if player else None for player in self.state.seats]

    @property
    def names(self) -> list[str]:
        """What to call each of `addresses` in a text that any of them may read: in full, unless they share a domain."""
        domains = {address.domain(jid) for jid in (*self.addresses, *self.seated) if jid}
        return self.names_for(domains.pop() if len(domains) == 1 else None)

    @property
    def is_listed(self) -> bool:
        return self.status != "finished" and not self.terms.private

    @property
    def is_live(self) -> bool:
        """Whether people are playing here right now, as they are not in correspondence."""
        return self.status == "playing" and not self.terms.correspondence

    @property
    def offerers(self) -> set[str]:
        """Those for whom someone else can start a live game here: they wait in a seat, or have offered a rematch."""
        if self.terms.correspondence or self.status == "playing":
            return set()
        if self.status == "finished":
            return {self.player(offer.seat).jid} if (offer := self.state.offer) else set()
        return {player.jid for player in self.players if not player.house and player.out_since is None}

    def is_called(self, word: str, by: str) -> bool:
        """Whether a word that one of its players has typed is the table's id, or the name of someone else at it."""
        name = word.lower().removeprefix("@").rstrip(":,.!")
        others = (one.jid for one in self.players if one.jid != by)
        return name == self.id or any(name in (jid, address.local(jid)) for jid in others)

    def names_for(self, reader: str | None) -> list[str]:
        """What to call each of `addresses` for one reader, or for those of one domain. None is anyone."""
        return address.names(self.addresses, reader)

    def name_of(self, player: Player) -> str:
        addresses = self.addresses
        return self.names[addresses.index(player.jid)] if player.jid in addresses else player.jid

    def seat_of(self, jid: str) -> int | None:
        for seat, player in enumerate(self.state.seats):
            if player and player.jid == jid:
                return seat
        return None

    def player(self, seat: int) -> Player:
        """The player in a seat that is known to be taken."""
        player = self.state.seats[seat]
        assert player
        return player

    def offer_to(self, seat: int | None) -> Offer | None:
        """The open offer, if this seat is to answer it."""
        offer = self.state.offer
        is_asked = offer and seat not in (None, offer.seat) and (offer.waiting is None or seat in offer.waiting)
        return offer if is_asked else None
