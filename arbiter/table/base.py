"""What every table does: it seats players, deals, takes their actions and keeps their time.

A method raises a `Refusal` only before it has changed anything. A change leaves in `unsaved` what must be stored, and
increments `seq` if players are to see it. `TableChanges.changing` then stores and publishes it.
"""

from abc import ABC, abstractmethod
from functools import partial
from random import Random, SystemRandom
from typing import ClassVar

from arbiter.table.advice_text import FIND_A_GAME, SEE_BOARD, SEE_IT, SEE_OPEN_TABLES
from arbiter.table.details import Checks, Timer
from arbiter.table.facts import TableFacts
from arbiter.table.match_policy import Policy
from arbiter.table.news import LapseCause, News, NewsKind
from arbiter.table.play import Play, Turn
from arbiter.table.player_contact import Contact
from arbiter.table.state import EarlyAction, Player, TableState, Unsaved
from arbiter.table.terms import Kind, Terms
from tablehall import Format, Json, Outcome, Refusal, Seat, Text

MOST_ACTIONS = 2000  # In one game. Start-up and each takeback replay them all, and no other table moves meanwhile.
REMEMBERED_REQUESTS = 16
WAITING_SECONDS = 30 * 60
# Translators: how a game has ended: it was called off, or it grew too long.
ABORT, TOO_LONG = Text("abort"), Text("length")

Arrival = tuple[Player, int | None]
"""A player, and the seat that they ask for."""


class Table(TableFacts, ABC):
    is_sure_who_is_gone = True
    """False at a tournament's table soon after an outage of the hall."""
    random: Random = SystemRandom()
    kinds: ClassVar[tuple[Kind, ...]]
    """The kinds of table that are of this class."""

    def __init__(self, id: str, terms: Terms, state: TableState, policy: Policy, parent: str | None) -> None:
        super().__init__(id, terms, state)
        self.policy = policy
        self.parent = parent
        self.play: Play | None = None
        """The latest game, which may be over."""
        self.unsaved = Unsaved()
        self.shift = 0.0
        """A stored time is the owner's hall time plus this. A change of owner adjusts it, as does `postpone`."""
        self.stored_seats: set[str] = set()
        """The players who have a row in `seats`."""
        self.reported_offerers: set[str] = set()
        """The `offerers`, as the lobby has been told of them."""

    @property
    def live(self) -> Play | None:
        """The game in play, unless it is over."""
        return self.play if self.play and not self.play.position.outcome else None

    @property
    def addresses(self) -> list[str | None]:
        if self.play is None:
            return self.seated
        if None not in self.play.players:
            return self.play.players.copy()
        return [jid or seated for jid, seated in zip(self.play.players, self.seated, strict=True)]

    @property
    def to_act(self) -> tuple[int, ...]:
        return tuple(self.play.turns) if self.play else ()

    @property
    def news(self) -> list[News | str]:
        """What the latest change did. Added time is worked out here, so that a move need not look for it."""
        if (play := self.live) and (added := play.time_added(self.seq)):
            seat, seconds = added
            return [*self.state.news, News("time-added", play.players[seat], {"minutes": round(seconds / 60, 3)})]
        return self.state.news

    @property
    def names_to_act(self) -> Text:
        return Text.joined(Text(" and "), (self.names[seat] for seat in self.to_act))

    @property
    def has_room(self) -> bool:
        return self.status != "finished" and None in self.seats

    @property
    def has_game(self) -> bool:
        return self.play is not None

    @property
    def has_just_begun(self) -> bool:
        """Whether the change that is being made has dealt a match, or the first game at a table that deals on."""
        return self.unsaved.dealt and self.play is not None and (self.play.number == 1 or not self.terms.deals_on)

    @property
    def in_game(self) -> list[str]:
        """While a game is in play, all who sit here, dealt in or not. Spectators' talk is held back from them."""
        return [player.jid for player in self.players] if self.live else []

    @property
    def vacancy(self) -> str | None:
        """The key of its terms, if whoever seeks them may be seated here."""
        terms = self.terms
        return terms.key if terms.fills_up and self.has_room and not (terms.private or terms.duel) else None

    def claimable_from(self, seat: int) -> float | None:
        """The hall time from which the game can be claimed against a seat that is to act, if it stays away."""
        return None

    def is_dealt_in(self, seat: int) -> bool:
        """False for someone who has taken the seat since the deal, and must not get the cards that were dealt to it."""
        player = self.state.seats[seat]
        return self.play is not None and player is not None and self.play.players[seat] == player.jid

    def early_action(self, seat: int) -> EarlyAction | None:
        """What a seat has given ahead of its turn, unless that has lapsed."""
        if not ((early := self.player(seat).early) and (play := self.live)):
            return None
        return early if (early.game, early.stage) == (play.number, play.position.stage) else None

    def as_typed(self, early: EarlyAction) -> str:
        """An early action in the words that each reader can type for it."""
        return self.terms.rules.action_words.as_typed(early.words)

    def waits_for(self, seat: int) -> bool:
        """Whether it is a seat's turn, and the table is not about to act for it."""
        return seat in self.to_act and not (self.player(seat).idle or self.early_action(seat))

    def check_nobody_has_left(self, newcomer: str | None) -> None:
        """Raises a `Refusal` if a newcomer would start a live game with someone who has logged out."""
        for player in self.players:
            if player.gone_since is not None and player.jid in self.offerers - {newcomer}:
                raise Refusal("illegal", Text("{sender} has left.", sender=player.jid).with_advice(SEE_OPEN_TABLES))

    def check_room_for_bot(self) -> None:
        if not self.has_room:
            advice = Text('Type "open {game}" for a new one.', game=self.terms.game)
            raise Refusal("illegal", Text("This table takes no more players.").with_advice(advice))

    def bot_to_remove(self) -> int:
        """The seat of the house bot that the host would send away. Raises a `Refusal` if none may go."""
        if not (seats := [seat for seat, one in enumerate(self.seats) if one and one.house and not one.leaving]):
            advice = Text('Type "add bot" to get one.')
            raise Refusal("not-found", Text("There is no house bot to send away.").with_advice(advice))
        self._check_stand(seats[-1])
        return seats[-1]

    def view(self) -> Json:
        """The keys that this kind of table adds to every view."""
        return {}

    def details(self, seat: int | None, now: float) -> Json:
        """The keys that this kind of table adds to `hall`, in the detailed state of a seat or of a spectator."""
        return {}

    def checks(self, seat: int | None, now: float) -> Checks:
        """The commands that a seat or a spectator may ever give here. Those that pass are a detailed state's `can`."""
        return {"sit": self._check_sit} if seat is None else {"stand": partial(self._check_stand, seat)}

    def timers(self, now: float) -> list[Timer]:
        """What the table is waiting for, and for how long."""
        if play := self.live:
            return [play.timer(seat, now) for seat in play.turns]
        if (due := self.due()) is None:
            return []
        return [Timer("close" if self.status == "waiting" else "deal", None, due - now, due - self.state.since)]

    # Changes that players are not shown, so `seq` stays

    def reach(self, seat: int, contact: Contact) -> None:
        """Sends a seat's updates to this device from now on."""
        if (player := self.player(seat)).contact is not contact and player.contact != contact:
            player.contact, self.unsaved.state = contact, True

    def mark_gone(self, seat: int, since: float | None) -> None:
        """Notes since when a seat's player has been logged out, or for None that they are back."""
        self.player(seat).gone_since = since
        self.unsaved.state = self.unsaved.resend = True

    def postpone(self, seconds: float) -> None:
        """Makes all its hall times so much later. Its stored times stay as they are, since `shift` makes up for it."""
        self.state, self.shift = self.state.shifted(seconds), self.shift - seconds
        if self.play:
            self.play.postpone(seconds)

    def remember(self, request: str) -> None:
        """Keeps the digest of a request that has been done, so that a repeat of it is not."""
        self.state.requests.append(request)
        del self.state.requests[:-REMEMBERED_REQUESTS]

    # Changes that increment `seq`

    def sit(self, arrivals: list[Arrival], now: float) -> None:
        """Seats each at the seat that they ask for or a free one, and deals if the table was waiting for them."""
        if self.status != "finished" and any(player.jid in self.seated for player, _ in arrivals):
            raise Refusal("illegal", Text("You already sit at table {id}.", id=self.id).with_advice(SEE_IT))
        self._check_room(len(arrivals))
        at = self._update(now)
        self.state.host = self.state.host or arrivals[0][0].jid
        for player, wanted in sorted(arrivals, key=lambda arrival: arrival[1] is None):
            free = [seat for seat, taken in enumerate(self.seats) if taken is None]
            self.seats[wanted if wanted is not None and wanted in free else self._choose(free)] = player
            self._welcome(player, now)
            self.unsaved.arrived.append(player.jid)
        if self.status == "waiting":
            self._deal(at)

    def stand(self, seat: int, now: float) -> None:
        self._check_stand(seat)
        self._stand(seat, now)

    def lapse(self, seat: int, cause: LapseCause | None, now: float) -> None:
        """Ends the offer of one of the `offerers`: they give up the seat in which they wait, or the rematch."""
        player = self.player(seat)
        if self.status == "finished":
            self._update(now)
            self.state.offer = None
            self._tell("rematch-lapsed", player)
        else:
            self._stand(seat, now)
        if cause:
            self.state.news.insert(0, News(cause, player.jid))

    def call_off(self, now: float, news: NewsKind = "called-off") -> None:
        """Closes the table, for the reason in `news`. The game in play does not count, and chips go back."""
        if self.status == "finished":
            raise Refusal("illegal", Text("Table {id} has closed already.", id=self.id).with_advice(SEE_OPEN_TABLES))
        at = self._update(now)
        self._tell(news)
        if play := self.live:
            play.conclude(Outcome((0,) * len(self.seats) if self.terms.deals_on else (), ABORT), at)
            self.unsaved.ended, self.state.offer = True, None
            void = 0 if self.terms.deals_on else None
            self.unsaved.scores = [(one, void) for one in self.players if one.jid in play.players]
        self._disband(now)

    def act(
        self, seat: int, words: str, now: float, *, seq: int | None, typed: bool, request: str | None
    ) -> EarlyAction | None:
        """Plays the action that a seat's words name, or keeps it for their turn and returns it.

        `seq` is that of the state which they answer, if they say.
        """
        if self.play and self.is_dealt_in(seat) and (aside := self.play.position.aside(seat, words)):
            self.unsaved.entry = self.play.apply_aside(seat, aside, self._update(now, state=False), request)
            return None
        play = self.live or self._in_play(seat)
        if seq is not None and seq < (play.turns[seat].seq if seat in play.turns else self.seq):
            raise self.stale(seq)
        if seat not in play.turns:
            return self._act_early(play, seat, words)
        self._apply(play, seat, play.position.read(seat, words, typed=typed), now, request)
        return None

    def stale(self, seq: int) -> Refusal:
        """The refusal of a request that answers a state which has passed."""
        text = Text("That answers state {seq}, but the table is at {now}.", seq=seq, now=self.seq)
        return Refusal("stale", text.with_advice(SEE_IT))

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
        return self.state.since + (WAITING_SECONDS if self.status == "waiting" else self.terms.format.pause or 0)

    def wake(self, now: float) -> None:
        """Does the one thing that is `due`."""
        if play := self.live:
            self._time_out(play, min(play.turns, key=lambda seat: self._deadline(play, seat)), now)
        elif self.status == "waiting":
            self._update(now)
            self._tell("nobody-came")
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
        """Scores a game that has just ended, moves its chips, and closes the table if it is over."""

    def _check_stand(self, seat: int) -> None:
        if self.status == "finished":
            raise Refusal("illegal", Text("The table has closed already.").with_advice(FIND_A_GAME))

    def _act_early(self, play: Play, seat: int, words: str) -> EarlyAction:
        """Takes words that come out of turn, or raises a `Refusal`."""
        raise self._out_of_turn(SEE_BOARD)

    def _welcome(self, player: Player, now: float) -> None:
        """Takes the buy-in of someone who has just been seated."""

    def _ready(self) -> list[Player | None]:
        """By seat, who is to be dealt in."""
        return self.seats

    def _next_format(self) -> Format:
        """The format of the next deal. A table whose stakes rise by the clock returns that of `Game.at_level`."""
        return self.terms.format

    def _disband(self, now: float) -> None:
        """Closes the table with no winner."""
        self._close(now)

    def _close(self, now: float) -> None:
        self.state.status, self.state.since, self.state.leavers = "finished", now, []

    # The steps that updates are made of

    def _update(self, now: float, *, state: bool = True) -> Turn:
        """Begins the next update. `state` says whether it changes the `TableState`, which a plain move does not."""
        self.state.seq += 1
        self.state.news = []
        self.unsaved.state |= state
        return Turn(self.state.seq, now)

    def _tell(self, kind: NewsKind, player: Player | None = None, **facts: object) -> None:
        """Adds to the news of this update."""
        self.state.news.append(News(kind, player.jid if player else None, facts))

    def _tell_of(self, kind: NewsKind, jid: str) -> None:
        """As `_tell`, of someone who need have no seat."""
        self.state.news.append(News(kind, jid))

    def _check_sit(self) -> None:
        self.check_nobody_has_left(None)
        self._check_room(1)

    def _check_room(self, comers: int) -> None:
        if self.status == "finished":
            raise Refusal("illegal", Text("Table {id} has closed.", id=self.id).with_advice(SEE_OPEN_TABLES))
        if not self.has_room or comers > self.seats.count(None):
            advice = Text('Type "watch {id}" to look on.', id=self.id)
            raise Refusal("illegal", Text("Table {id} has no free seat.", id=self.id).with_advice(advice))

    def _in_play(self, seat: int | None = None) -> Play:
        """The game in play. If there is none, raises a `Refusal`, which may say what this seat has to do."""
        if play := self.live:
            return play
        if self.status == "finished":
            advice = Text('Type "rematch", or "help" to find another.') if self.policy.rematch else FIND_A_GAME
            raise Refusal("illegal", Text("The game is over.").with_advice(advice))
        raise Refusal("out-of-turn", Text("Nothing has been dealt yet. Wait for the next game to start."))

    def _out_of_turn(self, advice: str) -> Refusal:
        text = Text("It is not your turn: wait for {names}.", names=self.names_to_act)
        return Refusal("out-of-turn", text.with_advice(advice))

    def _choose(self, free: list[int]) -> int:
        """A seat for someone who names none. It is drawn by lot if seats differ, and is not a leaver's if possible."""
        unused = [seat for seat in free if not self.addresses[seat]] or free
        return self.random.choice(unused) if self.game.sides else unused[0]

    def _deadline(self, play: Play, seat: int) -> float:
        return play.turns[seat].time if self.player(seat).idle else play.deadline(seat)

    def _deal(self, at: Turn) -> None:
        ready = self._ready()
        seats = [Seat(player.jid, player.stack, player.returning) if player else None for player in ready]
        last = (self.play.setup, self.play.outcome) if self.play and self.play.outcome else None
        if (deal := self.game.deal(self._next_format(), seats, last, self.random)) is None:
            self.state.status, self.state.since = "waiting", at.time
            return
        if deal.seating:
            self.state.seats = [self.seats[seat] for seat in deal.seating]
            ready = [ready[seat] for seat in deal.seating]
        players = [player.jid if player else None for player in ready]
        play = self.begin(self.play.number + 1 if self.play else 1, deal.setup, players, at)
        self.state.status, self.state.resumed, self.unsaved.dealt = "playing", None, True
        self.state.has_dealt, self.state.news_before_deal = True, len(self.state.news)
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
        self.unsaved.entry = play.apply(seat, action, self._update(now, state=False), request)
        if len(play.log) >= MOST_ACTIONS and not play.outcome:
            level = 0 if self.terms.format.stack else 0.5
            play.conclude(Outcome((level,) * len(self.seats), TOO_LONG), Turn(self.seq, now))
            self._tell("too-long", actions=MOST_ACTIONS)
        if outcome := play.position.outcome:
            self._end(play, outcome, now)

    def _end(self, play: Play, outcome: Outcome, now: float) -> None:
        self.unsaved.ended = self.unsaved.state = True
        self.state.offer, self.state.since = None, now
        self._settle(play, outcome, now)
