"""What all tables with chips share: one deal after another, stacks, a time bank, sitting out and acting early."""

from abc import abstractmethod
from functools import partial
from typing import ClassVar, Literal

from arbiter.table.advice_text import SEE_BOARD, sitting_out
from arbiter.table.base import Arrival, Table
from arbiter.table.details import Checks, passing
from arbiter.table.news import News
from arbiter.table.play import Play
from arbiter.table.state import EarlyAction, Leaver, Player
from arbiter.table.terms import Kind
from components.runtime.db import ledger
from components.runtime.db.ledger import Transfer
from tablehall import Json, Outcome, Refusal, Text

BANK_REFILL_SECONDS = 2  # For each deal.
SIT_OUT_SECONDS = 10 * 60

Absence = Literal["sat-out", "timed-out", "broke", "leaving"]
"""Why someone who has a seat is not to be dealt in again."""


def overstays(player: Player, now: float) -> bool:
    """Whether a player has sat out for as long as a table waits."""
    return player.out_since is not None and now >= player.out_since + SIT_OUT_SECONDS


class ChipTable(Table):
    kinds: ClassVar[tuple[Kind, ...]] = ("cash", "sit-and-go", "freezeout")

    def view(self) -> Json:
        def show(player: Player) -> Json:
            return {"player": player.jid, "stack": player.stack, "out": player.out_since is not None}

        return {"seats": [player and show(player) for player in self.seats], "host": self.state.host}

    def details(self, seat: int | None, now: float) -> Json:
        public: Json = {"out": [player and self._absence(player) for player in self.seats]}
        if self.terms.duel and self.status == "finished":  # Not in `can`, since the loser may have no seat.
            public["rematch"] = True
        if seat is None or (play := self.play) is None or not self.is_dealt_in(seat):
            return public | {"asked": False, "ahead": [], "kept": None, "asides": []}
        position, early = play.position, self.early_action(seat)
        may_wait = self.live and seat not in self.to_act and not self.player(seat).idle
        ahead = position.ahead_words if may_wait else ()
        return public | {
            "asked": self.waits_for(seat),
            "ahead": passing({words: partial(self._read_early, play, seat, words) for words in ahead}),
            "kept": early and early.words,
            "asides": passing({words: partial(position.aside, seat, words) for words in position.aside_words}),
        }

    def checks(self, seat: int | None, now: float) -> Checks:
        if seat is None:
            return super().checks(seat, now)
        checks: Checks = {
            "sit out": partial(self._check_sit_out, seat),
            "back": partial(self._check_come_back, seat),
            "cancel action": partial(self._kept, seat),
        }
        if self.player(seat).jid == self.state.host:
            checks |= {"add bot": self.check_room_for_bot, "remove bot": self.bot_to_remove}
        return super().checks(seat, now) | checks

    def sit(self, arrivals: list[Arrival], now: float) -> None:
        super().sit(arrivals, now)
        if self.terms.own_chips and not all(player.house for player, _ in arrivals):
            self.state.news.insert(0, News("own-chips"))
            self.state.news_before_deal += self.unsaved.dealt

    def sit_out(self, seat: int, now: float) -> None:
        player = self._check_sit_out(seat)
        self._update(now)
        player.out_since, player.timed_out = now, False
        self._tell("sat-out", player)

    def come_back(self, seat: int, now: float) -> None:
        player = self._check_come_back(seat)
        at = self._update(now)
        player.out_since, player.idle = None, False
        self._tell("came-back", player)
        if self.status == "waiting":
            self._deal(at)

    def cancel_early_action(self, seat: int) -> EarlyAction:
        """Drops what a seat has given ahead of its turn, and returns it."""
        early = self._kept(seat)
        self._keep(seat, None)
        return early

    @abstractmethod
    def _clear_seats(self, now: float) -> None:
        """Lets go of those who are due to leave and hold no cards, and closes the table if that ends it."""

    def _absence(self, player: Player) -> Absence | None:
        if player.leaving:
            return "leaving"
        if player.out_since is None:
            return None
        if self.terms.format.stack and not player.stack:
            return "broke"
        return "timed-out" if player.timed_out else "sat-out"

    def _check_sit_out(self, seat: int) -> Player:
        if (player := self._still_seated(seat)).out_since is not None:
            advice = Text('Type "back" to play again.')
            raise Refusal("illegal", Text("You are sitting out already.").with_advice(advice))
        return player

    def _check_come_back(self, seat: int) -> Player:
        if (player := self._still_seated(seat)).out_since is None:
            raise Refusal("illegal", Text("You are not sitting out.").with_advice(SEE_BOARD))
        if self._absence(player) == "broke":
            advice = Text('Type "rebuy" to get more.')
            raise Refusal("illegal", Text("You have no chips at this table.").with_advice(advice))
        return player

    def _check_stand(self, seat: int) -> None:
        super()._check_stand(seat)
        self._still_seated(seat)

    def _still_seated(self, seat: int) -> Player:
        if self.status == "finished" or self.player(seat).leaving:
            advice = Text('Type "tables" to find another.')
            raise Refusal("illegal", Text("You have given up your seat here.").with_advice(advice))
        return self.player(seat)

    def _holds_cards(self, seat: int) -> bool:
        return bool(self.live) and self.is_dealt_in(seat)

    def _stand(self, seat: int, now: float) -> None:
        player = self._still_seated(seat)
        self._update(now)
        player.leaving, player.idle, player.early = True, True, None
        if self._holds_cards(seat):
            self._tell("leaving", player)
        else:
            self._clear_seats(now)

    def _in_play(self, seat: int | None = None) -> Play:
        if seat is not None and self.status != "finished":
            self._check_not_sitting_out(seat)
        if self.play and not self.live and self.status != "finished":
            raise Refusal("out-of-turn", Text("That hand is over. Wait for the next deal."))
        return super()._in_play(seat)

    def _check_not_sitting_out(self, seat: int) -> None:
        """Raises a `Refusal` for someone who would wait for their turn in vain."""
        player = self.player(seat)
        if player.out_since is not None and not player.leaving and (player.idle or not self._holds_cards(seat)):
            raise Refusal("out-of-turn", sitting_out(has_chips=bool(player.stack)))

    def _act_early(self, play: Play, seat: int, words: str) -> EarlyAction:
        self._check_not_sitting_out(seat)
        self._keep(seat, early := self._read_early(play, seat, words))
        return early

    def _read_early(self, play: Play, seat: int, words: str) -> EarlyAction:
        try:
            kept = play.position.ahead(seat, words) if self.is_dealt_in(seat) else None
        except Refusal as refusal:
            raise self._out_of_turn(refusal.text) from None
        if kept is None:
            raise self._out_of_turn(SEE_BOARD)
        self._still_seated(seat)
        return EarlyAction(kept, play.number, play.position.stage)

    def _keep(self, seat: int, early: EarlyAction | None) -> None:
        player = self.player(seat)
        player.early, self.unsaved.state, self.unsaved.resend_to = early, True, player.jid

    def _kept(self, seat: int) -> EarlyAction:
        if (early := self.early_action(seat)) is None:
            text = Text("No action of yours is waiting. Any that you gave has been played, or has lapsed.")
            raise Refusal("not-found", text.with_advice(SEE_BOARD))
        return early

    def _deadline(self, play: Play, seat: int) -> float:
        return play.turns[seat].time if self.early_action(seat) else super()._deadline(play, seat)

    def _time_out(self, play: Play, seat: int, now: float) -> None:
        """Plays a seat's early action. With none, it plays the game's timeout and sits the player out.

        A house bot then types `back` for itself.
        """
        player = self.player(seat)
        if early := self.early_action(seat):
            player.early, self.unsaved.state = None, True
            self._apply(play, seat, play.position.read(seat, early.words), now, None)
            return
        if missed := not player.idle:
            player.idle, player.timed_out, player.out_since, self.unsaved.state = True, True, now, True
        self._apply(play, seat, play.position.timeout(seat), now, None)
        if missed:
            self._tell("timed-out", player)
            self.state.news.insert(0, self.state.news.pop())  # It happened before all that the action brought about.

    def _count_chips(self, play: Play, outcome: Outcome) -> list[tuple[Player, int]]:
        """Moves the chips that a game has won and lost, and returns each player's gain."""
        if self.terms.format.stack and (sum(outcome.scores) or any(score % 1 for score in outcome.scores)):
            raise ValueError("the game's scores are not whole chips that add up to nothing")
        gains = []
        for seat, score in enumerate(outcome.scores):
            if play.players[seat]:
                player = self.player(seat)
                gains.append((player, gain := int(score) if self.terms.format.stack else 0))
                player.stack += gain
                if play.clock:
                    player.bank = min(play.clock.control.base, play.clock.banks[seat] + BANK_REFILL_SECONDS)
        return gains

    def _unseat(self, player: Player) -> None:
        self.seats[self.seats.index(player)] = None
        self.unsaved.departed.append(player)
        if self.state.host == player.jid:
            staying = (one for one in self.players if not one.house and self._absence(one) != "leaving")
            self.state.host = next((one.jid for one in staying), None)

    def _note_leaver(self, player: Player, now: float) -> None:
        if not player.house:
            self.state.leavers.append(Leaver(player.jid, player.contact, player.stack, now))

    def _purse(self, player: Player) -> str:
        """The account that pays for a player's seat, and is paid what they leave with."""
        return ledger.HOUSE if player.house else ledger.wallet(player.jid)

    def _pay(self, source: str, player: Player, amount: int, reason: str, *, from_guests: int) -> None:
        """Pays a player what they leave with, of which up to `from_guests` is what guests have lost."""
        self._transfer(source, self._purse(player), amount, reason)
        if (won := min(amount, from_guests)) > 0 and not (player.guest or player.house or self.terms.own_chips):
            self.unsaved.won_from_guests.append((player, won))

    def _transfer(self, source: str, target: str, amount: int, reason: str) -> None:
        if amount and not self.terms.own_chips:
            self.unsaved.transfers.append(Transfer(source, target, amount, reason))
