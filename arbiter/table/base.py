"""What every table does: it seats players, deals, takes their actions and keeps their time.

A public method that changes the table either raises a `Refusal` before it has changed anything, or raises `seq`
and leaves in `unsaved` what must be stored. `Tables.changing` then stores and publishes it.
"""

from abc import ABC, abstractmethod
from random import Random, SystemRandom

from arbiter.table.contact import Contact
from arbiter.table.play import Play, Turn
from arbiter.table.state import Offer, Player, TableState, Unsaved
from arbiter.table.terms import Terms
from tablehall import Json, Outcome, Refusal, Seat
from tablehall.wire import address
from tablehall.wire.protocol import Status
from tablehall.wire.xml import Stencil

MOST_ACTIONS = 2000  # In one game. Start-up and each takeback replay them all, and no other table moves meanwhile.
REMEMBERED_REQUESTS = 16
WAITING_SECONDS = 30 * 60

Arrival = tuple[Player, int | None]
"""A player, and the seat that they ask for."""


class Table(ABC):
    random: Random = SystemRandom()

    def __init__(self, id: str, terms: Terms, standing: TableState) -> None:
        self.id, self.terms, self.standing = id, terms, standing
        self.game = terms.rules
        self.play: Play | None = None
        self.unsaved = Unsaved()
        self.untold: dict[str, list[str]] = {}
        """By reader, the news that is kept for their next message."""
        self.stencils: dict[int, tuple[str, Stencil]] = {}
        """By seat, the program that was last sent an update, and the stencil for its next."""
        self.owner = ""
        """The arbiter that may change it."""
        self.shift = 0.0
        """Is added to a hall time to store it. So the stored times stay true when the table changes owner."""
        self.closed_at: float | None = None
        self.stored_seats: set[str] = set()

    @property
    def seats(self) -> list[Player | None]:
        return self.standing.seats

    @property
    def status(self) -> Status:
        return self.standing.status

    @property
    def seq(self) -> int:
        return self.standing.seq

    @property
    def live(self) -> Play | None:
        """The game in play, unless it is over."""
        return self.play if self.play and not self.play.position.outcome else None

    @property
    def players(self) -> list[Player]:
        return list(filter(None, self.standing.seats))

    @property
    def seated(self) -> list[str | None]:
        return [player.jid if player else None for player in self.standing.seats]

    @property
    def addresses(self) -> list[str | None]:
        """Who is shown in each seat: whoever is in the game on the table, else whoever sits there now."""
        if self.play is None:
            return self.seated
        if None not in self.play.players:
            return self.play.players.copy()
        return [jid or seated for jid, seated in zip(self.play.players, self.seated, strict=True)]

    @property
    def names(self) -> list[str]:
        return address.names(self.addresses)

    @property
    def has_room(self) -> bool:
        return self.status != "finished" and None in self.seats

    @property
    def is_listed(self) -> bool:
        return self.status != "finished" and not self.terms.private

    @property
    def vacancy(self) -> str | None:
        """The key of its terms, if whoever seeks them may be seated here."""
        terms = self.terms
        return terms.key if terms.deals_on and self.has_room and not (terms.private or terms.duel) else None

    def name_of(self, player: Player) -> str:
        addresses = self.addresses
        return self.names[addresses.index(player.jid)] if player.jid in addresses else player.jid

    def seat_of(self, jid: str) -> int | None:
        for seat, player in enumerate(self.standing.seats):
            if player and player.jid == jid:
                return seat
        return None

    def player(self, seat: int) -> Player:
        player = self.standing.seats[seat]
        assert player
        return player

    def is_dealt_in(self, seat: int) -> bool:
        """False for someone who has taken the seat since the deal, and must not get the cards that were dealt to it."""
        player = self.standing.seats[seat]
        return self.play is not None and player is not None and self.play.players[seat] == player.jid

    def offer_to(self, seat: int | None) -> Offer | None:
        offer = self.standing.offer
        return offer if offer and seat is not None and offer.seat != seat else None

    def view(self) -> Json:
        """The keys that this kind of table adds to every view."""
        return {}

    # Changes that are no update: `seq` stays.

    def reach(self, seat: int, contact: Contact) -> None:
        """Sends a seat's updates to this device from now on."""
        if (player := self.player(seat)).contact != contact:
            player.contact, self.unsaved.standing = contact, True

    def mark_gone(self, seat: int, since: float | None) -> None:
        self.player(seat).gone_since, self.unsaved.standing = since, True

    def remember(self, request: str) -> None:
        self.standing.requests.append(request)
        del self.standing.requests[:-REMEMBERED_REQUESTS]

    # Updates

    def sit(self, arrivals: list[Arrival], now: float) -> None:
        """Seats each at the seat that they ask for or a free one, and deals if the table was waiting for them."""
        if self.status == "finished":
            raise Refusal("illegal", f'Table {self.id} has closed. Type "tables" to see the open ones.')
        if any(player.jid in self.seated for player, _ in arrivals):
            raise Refusal("illegal", f'You already sit at table {self.id}. Type "board" to see it.')
        if not self.has_room or len(arrivals) > self.seats.count(None):
            raise Refusal("illegal", f'Table {self.id} has no free seat. Type "watch {self.id}" to look on.')
        at = self._update(now)
        self.standing.host = self.standing.host or arrivals[0][0].jid
        for player, wanted in sorted(arrivals, key=lambda arrival: arrival[1] is None):
            free = [seat for seat, taken in enumerate(self.seats) if taken is None]
            self.seats[wanted if wanted is not None and wanted in free else self._choose(free)] = player
            self._welcome(player)
        if self.status == "waiting":
            self._deal(at)

    def stand(self, seat: int, now: float) -> None:
        if self.status == "finished":
            raise Refusal("illegal", 'The table has closed already. Type "help" to find a game.')
        self._stand(seat, now)

    def call_off(self, now: float) -> None:
        """Closes the table on an administrator's word. The game in play does not count, and chips go back."""
        if self.status == "finished":
            raise Refusal("illegal", f'Table {self.id} has closed already. Type "tables" to see the open ones.')
        at = self._update(now)
        self._say("An administrator has called this table off.")
        if play := self.live:
            play.conclude(Outcome((0,) * len(self.seats) if self.terms.deals_on else (), "abort"), at)
            self.unsaved.ended, self.standing.offer = True, None
            void = 0 if self.terms.deals_on else None
            self.unsaved.scores = [(one, void) for one in self.players if one.jid in play.players]
        self._disband(now)

    def act(self, seat: int, words: str, now: float, *, seq: int | None, typed: bool, request: str | None) -> None:
        if self.play and self.is_dealt_in(seat) and (aside := self.play.position.aside(seat, words)):
            self.unsaved.entry = self.play.apply_aside(seat, aside, self._update(now, standing=False), request)
            return
        play = self._in_play()
        if seq is not None and seq < (play.turns[seat].seq if seat in play.turns else self.seq):
            raise self.stale(seq)
        if seat not in play.turns:
            waited_for = " and ".join(self.names[other] for other in play.turns)
            raise Refusal("out-of-turn", f'It is not your turn: wait for {waited_for}. Type "board" to see the table.')
        self._apply(play, seat, play.position.read(seat, words, typed=typed), now, request)

    def stale(self, seq: int) -> Refusal:
        return Refusal("stale", f'That answers state {seq}, but the table is at {self.seq}. Type "board" to see it.')

    def due(self) -> float | None:
        """The hall time at which `wake` has something to do."""
        if play := self.live:
            first = None
            for seat in play.turns:
                deadline = self._deadline(play, seat)
                if first is None or deadline < first:
                    first = deadline
            return first
        if self.status == "finished":
            return None
        return self.standing.since + (WAITING_SECONDS if self.status == "waiting" else self.terms.format.pause or 0)

    def wake(self, now: float) -> None:
        """Does the one thing that is `due`."""
        if play := self.live:
            self._time_out(play, min(play.turns, key=lambda seat: self._deadline(play, seat)), now)
        elif self.status == "waiting":
            self._update(now)
            self._say("Nobody came to play.")
            self._close(now)
        else:
            self._deal(self._update(now))

    # What each kind of table decides

    @abstractmethod
    def _stand(self, seat: int, now: float) -> None: ...

    @abstractmethod
    def _time_out(self, play: Play, seat: int, now: float) -> None: ...

    @abstractmethod
    def _settle(self, play: Play, outcome: Outcome, now: float) -> None:
        """Draws the consequences of a game that has just ended."""

    def _welcome(self, player: Player) -> None:  # noqa: B027
        """Someone has just been seated."""

    def _ready(self) -> list[Player | None]:
        """By seat, who is to be dealt in."""
        return self.seats

    def _disband(self, now: float) -> None:
        """Closes the table with no winner."""
        self._close(now)

    def _close(self, now: float) -> None:
        self.standing.status, self.standing.since = "finished", now

    # The steps that updates are made of

    def _update(self, now: float, *, standing: bool = True) -> Turn:
        self.standing.seq += 1
        self.standing.news = []
        self.unsaved.standing |= standing
        return Turn(self.standing.seq, now)

    def _say(self, news: str) -> None:
        self.standing.news.append(news)

    def _in_play(self) -> Play:
        if play := self.live:
            return play
        if self.status == "finished":
            raise Refusal("illegal", 'The game is over. Type "rematch", or "help" to find another.')
        raise Refusal("out-of-turn", "Nothing has been dealt yet. Wait for the next game to start.")

    def _choose(self, free: list[int]) -> int:
        """A seat for someone who names none: by lot where seats differ, and not one that is still on show."""
        unused = [seat for seat in free if not self.addresses[seat]] or free
        return self.random.choice(unused) if self.game.sides else unused[0]

    def _deadline(self, play: Play, seat: int) -> float:
        return play.turns[seat].time if self.player(seat).idle else play.deadline(seat)

    def _deal(self, at: Turn) -> None:
        ready = self._ready()
        seats = [Seat(player.jid, player.stack) if player else None for player in ready]
        last = (self.play.setup, self.play.outcome) if self.play and self.play.outcome else None
        if (deal := self.game.deal(self.terms.format, seats, last, self.random)) is None:
            self.standing.status, self.standing.since = "waiting", at.time
            return
        if deal.seating:
            self.standing.seats = [self.seats[seat] for seat in deal.seating]
            ready = [ready[seat] for seat in deal.seating]
        players = [player.jid if player else None for player in ready]
        play = self.begin(self.play.number + 1 if self.play else 1, deal.setup, players, at)
        self.standing.status, self.standing.resumed, self.unsaved.dealt = "playing", None, True
        self.standing.has_dealt, self.standing.news_before_deal = True, len(self.standing.news)
        if play.outcome:  # Blinds alone can put everyone all in.
            self._end(play, play.outcome, at.time)

    def begin(self, number: int, setup: Json, players: list[str | None], at: Turn) -> Play:
        """Puts a game on the table: a new one, or a stored one that is about to be replayed."""
        self.play = play = Play(self.terms, number, setup, players, at)
        for seat, player in enumerate(self.seats):
            if play.clock and player and player.bank is not None:
                play.clock.banks[seat] = player.bank
        return play

    def _apply(self, play: Play, seat: int, action: str, now: float, request: str | None) -> None:
        self.unsaved.by = seat
        self.unsaved.entry = play.apply(seat, action, self._update(now, standing=False), request)
        if len(play.log) >= MOST_ACTIONS and not play.outcome:
            level = 0 if self.terms.format.stack else 0.5
            play.conclude(Outcome((level,) * len(self.seats), "length"), Turn(self.seq, now))
            self._say(f"A game in this hall ends after {MOST_ACTIONS:,} actions, with no winner.")
        if outcome := play.position.outcome:
            self._end(play, outcome, now)

    def _end(self, play: Play, outcome: Outcome, now: float) -> None:
        self.unsaved.ended = self.unsaved.standing = True
        self.standing.offer, self.standing.since = None, now
        self._settle(play, outcome, now)
