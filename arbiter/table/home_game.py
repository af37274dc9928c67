"""What all home games share: a private table with chips, whose host can set stakes, pause, remove someone and end it.

The host's own changes take their seat, as every change by a player does. Who may make them is checked by the caller.
"""

from dataclasses import replace
from functools import partial

from arbiter.table.advice_text import SEE_BOARD, SEE_OPEN_TABLES
from arbiter.table.base import Arrival
from arbiter.table.chip_table import Absence, ChipTable
from arbiter.table.details import Checks, Timer
from arbiter.table.night import Night, Pause
from arbiter.table.play import Play, Turn
from arbiter.table.state import Player
from tablehall import Format, Json, Outcome, Refusal, Text

PAUSE_SECONDS = 15 * 60
ALL_PAUSES_SECONDS = 60 * 60  # Nobody can leave a sit-and-go without loss, so its host must not hold it up for ever.
MOST_PLAYERS = 50  # In one night. The summary names them all in one stanza.


class HomeGame(ChipTable):
    """It comes before the kind of table among a class's bases."""

    @property
    def night(self) -> Night:
        assert self.state.night
        return self.state.night

    @property
    def has_room(self) -> bool:
        return super().has_room and not self.night.ending

    def view(self) -> Json:
        return super().view() | {"paused": self.night.pause is not None}

    def details(self, seat: int | None, now: float) -> Json:
        night = self.night
        summary = night.summary if self.status == "finished" and night.hands else None
        return super().details(seat, now) | {
            "home": {"ending": night.ending, "removed": night.removed, "summary": summary}
        }

    def checks(self, seat: int | None, now: float) -> Checks:
        if seat is None or self.player(seat).jid != self.state.host:
            return super().checks(seat, now)
        return super().checks(seat, now) | {
            "invite": self.check_room_for_bot,
            "stakes": self._check_stakes,
            "pause table": self._check_pause,
            "resume table": self._check_resume,
            "kick": self._check_removals,
            "readmit": partial(self._check_readmit, None),
            "end night": self._check_open,
        }

    def timers(self, now: float) -> list[Timer]:
        if pause := self._holding_pause:
            return [Timer("resume", None, pause.until - now, pause.until - pause.since)]
        return super().timers(now)

    def due(self) -> float | None:
        return pause.until if (pause := self._holding_pause) else super().due()

    def wake(self, now: float) -> None:
        if pause := self._holding_pause:
            at = self._update(now)
            self._tell("pause-over")
            self._end_pause(pause, at)
        else:
            super().wake(now)

    def sit(self, arrivals: list[Arrival], now: float) -> None:
        comers = {player.jid for player, _ in arrivals}
        if self.has_room and comers.intersection(self.night.removed).difference(self.seated):
            text = Text("The host has removed you from this table, and only they can let you back.")
            raise Refusal("forbidden", text.with_advice(SEE_OPEN_TABLES))
        if len(comers.union(tally.jid for tally in self.night.tallies)) > MOST_PLAYERS:
            text = Text("{most} players have sat at this table, which is the most for one night.", most=MOST_PLAYERS)
            raise Refusal("limited", text.with_advice(SEE_OPEN_TABLES))
        super().sit(arrivals, now)

    # The host's changes

    def set_stakes(self, seat: int, now: float, words: str) -> None:
        """Changes the stakes from the next deal."""
        self._check_stakes()
        if (format := self.game.with_stakes(self.terms.format, words.split())) == self.terms.format:
            raise Refusal("illegal", Text("The table plays {title} already.", title=format.title))
        self._update(now)
        self._set_format(format)
        self._tell("stakes", self.player(seat), title=format.title)
        self._adjust_to_stakes(now)

    def pause(self, seat: int, now: float) -> None:
        """Deals nothing more until the host resumes or the pause runs out."""
        seconds = self._check_pause()
        self._update(now)
        self.night.pause = Pause(now, now + seconds)
        self._tell("pausing" if self.live else "paused", self.player(seat), minutes=round(seconds / 60))

    def resume(self, seat: int, now: float) -> None:
        pause = self._check_resume()
        at = self._update(now)
        self._tell("resumed", self.player(seat))
        self._end_pause(pause, at)

    def remove(self, seat: int, now: float, jid: str) -> None:
        """Takes someone's seat away, once they have played out any hand that they are in."""
        self._check_removals()
        if (theirs := self.seat_of(jid)) is None or jid in self.night.removed:
            raise Refusal("not-found", Text("{name} has no seat here to lose.", name=jid).with_advice(SEE_BOARD))
        if theirs == seat:
            advice = Text('Type "stand" to leave, and another player becomes the host.')
            raise Refusal("illegal", Text("You cannot remove yourself.").with_advice(advice))
        if self.player(theirs).house:
            raise Refusal("illegal", Text("That is a house bot.").with_advice(Text('Type "remove bot".')))
        self._update(now)
        self.night.tally(jid).removed = True
        self._tell("removing" if self._holds_cards(theirs) else "removed", self.player(theirs))
        self._clear_seats(now)

    def readmit(self, seat: int, now: float, jid: str) -> None:
        self._check_readmit(jid)
        self._update(now)
        self.night.tally(jid).removed = False
        self._tell_of("readmitted", jid)

    def end_night(self, seat: int, now: float) -> None:
        """Closes the table, once any hand in play is over."""
        self._check_open()
        self._update(now)
        self.night.ending = True
        self._tell("last-hand" if self.live else "night-ended", self.player(seat))
        if not self.live:
            self._close(now)

    def _check_open(self) -> None:
        if self.status == "finished":
            raise Refusal("illegal", Text("The table has closed already.").with_advice(SEE_OPEN_TABLES))
        if self.night.ending:
            raise Refusal("illegal", Text("The night ends after this hand.").with_advice(SEE_BOARD))

    def _check_room(self, comers: int) -> None:
        if self.night.ending and self.status != "finished":
            raise Refusal("illegal", Text("The night ends after this hand.").with_advice(SEE_OPEN_TABLES))
        super()._check_room(comers)

    def _check_stakes(self) -> None:
        self._check_open()

    def _check_removals(self) -> None:
        self._check_open()

    def _check_pause(self) -> float:
        """Returns the seconds that a pause could last."""
        self._check_open()
        if self.night.pause:
            raise Refusal("illegal", Text("The table is paused already.").with_advice(Text('Type "resume table".')))
        if (left := ALL_PAUSES_SECONDS - self.night.paused_seconds) < 60:
            text = Text("This table has had its {minutes} minutes of pauses.", minutes=ALL_PAUSES_SECONDS // 60)
            raise Refusal("limited", text.with_advice(Text('Play on, or type "end night".')))
        return min(left, PAUSE_SECONDS)

    def _check_resume(self) -> Pause:
        self._check_open()
        if self.night.pause is None:
            raise Refusal("illegal", Text("The table is not paused.").with_advice(SEE_BOARD))
        return self.night.pause

    def _check_readmit(self, jid: str | None) -> None:
        """For None, checks that there is anyone to let back."""
        self._check_open()
        if not any(jid in (None, removed) for removed in self.night.removed):
            raise Refusal("not-found", Text("They have not been removed.").with_advice(Text('Type "invite NAME".')))

    def _set_format(self, format: Format) -> None:
        self.terms, self.unsaved.terms = replace(self.terms, format=format), True

    def _adjust_to_stakes(self, now: float) -> None:
        """Does to the seats what new stakes call for."""

    @property
    def _holding_pause(self) -> Pause | None:
        """The pause, if it is all that the table is waiting for."""
        return None if self.live or self.status == "finished" else self.night.pause

    def _end_pause(self, pause: Pause, at: Turn) -> None:
        """A pause does not count against those who sit out."""
        self.night.pause = None
        self.night.paused_seconds += min(at.time, pause.until) - pause.since
        for player in self.players:
            if player.out_since is not None:
                player.out_since += at.time - max(pause.since, player.out_since)
        if not self.live:
            self._deal(at)

    # What the kind of table does, with the night's part in it

    def _deal(self, at: Turn) -> None:
        if self.night.pause is None:
            super()._deal(at)

    def _absence(self, player: Player) -> Absence | None:
        return "leaving" if player.jid in self.night.removed else super()._absence(player)

    def _clear_seats(self, now: float) -> None:
        for seat, player in enumerate(self.seats):
            if player and player.jid in self.night.removed and not self._holds_cards(seat):
                player.leaving = True
        super()._clear_seats(now)  # type: ignore[safe-super]  # The kind of table has it.

    def _count_chips(self, play: Play, outcome: Outcome) -> list[tuple[Player, int]]:
        gains = super()._count_chips(play, outcome)
        self.night.count_hand(play.number, play.position.paid_out, {player.jid: gain for player, gain in gains})
        return gains

    def _settle(self, play: Play, outcome: Outcome, now: float) -> None:
        super()._settle(play, outcome, now)  # type: ignore[safe-super]
        if self.night.ending and self.status != "finished":
            self._close(now)

    def _unseat(self, player: Player) -> None:
        host, tally = self.state.host, self.night.tally(player.jid)
        super()._unseat(player)
        tally.contact = None if player.house else player.contact
        if not (tally.hands or tally.removed):
            self.night.tallies.remove(tally)
        if self.state.host != host:  # Two may leave at once, and only the last to be made host is told of.
            self.state.news = [one for one in self.state.news if isinstance(one, str) or one.kind != "new-host"]
            if self.state.host:
                self._tell_of("new-host", self.state.host)

    def _close(self, now: float) -> None:
        super()._close(now)
        self._sum_up()

    def _disband(self, now: float) -> None:
        super()._disband(now)
        self._sum_up()

    def _sum_up(self) -> None:
        """Has the summary sent to all who have played, whether or not they are still here."""
        here = {player.jid: player.contact for player in self.players if not player.house}
        contacts = (here.get(tally.jid, tally.contact) for tally in self.night.results)
        self.unsaved.summary_to, self.night.pause = [*filter(None, contacts)], None
