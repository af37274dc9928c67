"""A match for three or more: its seats fill one by one, the others play on when one drops out, and all get a place.

Whoever the rules put out keeps their seat, and may watch from it. Whoever drops out gives theirs up, so that the game
does not hold them. If its rules cannot take a seat out, the table plays the empty seat by `Position.timeout`.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from arbiter.table.advice_text import SEE_BOARD
from arbiter.table.base import ABORT
from arbiter.table.details import Checks
from arbiter.table.match import ABANDONMENT, FORFEIT, RESIGNATION, Match
from arbiter.table.news import DropOutCause
from arbiter.table.play import Play, Turn
from arbiter.table.state import Leaver, Offer, OfferKind, Player
from tablehall import Json, Outcome, Refusal, Text
from tablehall.seconds import DAY

CORRESPONDENCE_WAITING_SECONDS = 7 * DAY
"""How long a table with days a move waits for its next player. An invitation to it lasts as long."""

_REASONS: dict[DropOutCause, Text] = {
    "resigned": RESIGNATION,
    "abandoned": ABANDONMENT,
    "no-first-move": FORFEIT,
    "forfeited": FORFEIT,
}
_OUT = Text("You are out of this game.").with_advice(Text('Type "stand" to leave the table.'))


class MatchForMany(Match):
    @property
    def has_room(self) -> bool:
        return super().has_room and not self.state.has_dealt

    @property
    def still_in(self) -> list[int]:
        return [seat for seat in range(len(self.seats)) if seat not in self.state.out]

    @property
    def allows_abort(self) -> bool:
        """Only in the first time round the table, since the rules may pass a seat over for long."""
        return super().allows_abort and not self.state.out and len(self._in_play().log) < len(self.seats)

    def view(self) -> Json:
        out = [{"seat": seat, "place": place} for seat, place in self.state.out.items()]
        return super().view() | ({"seats_out": out} if out else {})

    def details(self, seat: int | None, now: float) -> Json:
        keys = super().details(seat, now)
        return keys | {"rematch": True} if self.status == "finished" and self.play else keys

    def checks(self, seat: int | None, now: float) -> Checks:
        checks = super().checks(seat, now)
        if seat is None:
            return checks
        del checks["rematch"]  # It is at a new table, and someone who has no seat here may ask for it too.
        checks["resign"] = partial(self._check_in, seat)
        if self.player(seat).jid == self.state.host:
            checks |= dict.fromkeys(("add bot", "invite"), self.check_room_for_bot) | {"remove bot": self.bot_to_remove}
        return checks

    def bot_to_remove(self) -> int:
        if self.state.has_dealt:
            raise Refusal("illegal", Text("The game has begun, so its players stay.").with_advice(SEE_BOARD))
        return super().bot_to_remove()

    def may_offer_rematch(self, seat: int) -> bool:
        return self.policy.rematch

    def due(self) -> float | None:
        if self.status == "waiting" and self.terms.correspondence:
            return self.state.since + CORRESPONDENCE_WAITING_SECONDS
        return super().due()

    # Dropping out

    def resign(self, seat: int, now: float) -> None:
        position = self._check_in(seat).position
        if position.withdrawal(seat) is None and position.resignation(seat):
            return super().resign(seat, now)
        return self._drop_out(seat, "resigned", now)

    def expel(self, seat: int, now: float) -> None:
        """Takes the seat from someone who may not play any more."""
        if self.live and seat not in self.state.out:
            self._drop_out(seat, "forfeited", now)
        else:
            self._stand(seat, now)

    def claim(self, seat: int, now: float) -> None:
        self._drop_out(self._check_claim(seat, now)[1], "abandoned", now)

    def absentee(self, seat: int) -> int | None:
        """Someone in the game who has logged out: one whom it waits for, if there is any."""
        if not (self.live and self.claim_seconds):
            return None
        gone = (other for other in self.still_in if other != seat and self.player(other).gone_since is not None)
        return max(gone, key=self.to_act.__contains__, default=None)

    def claimable_from(self, seat: int) -> float | None:
        return None if seat in self.state.out else super().claimable_from(seat)

    def _check_in(self, seat: int) -> Play:
        play = self._in_play()
        if seat in self.state.out:
            raise Refusal("illegal", _OUT)
        return play

    def _check_stand(self, seat: int) -> None:
        if not (self.live and seat in self.state.out):
            super()._check_stand(seat)

    def _stand(self, seat: int, now: float) -> None:
        self._update(now)
        self._tell("left", self.player(seat))
        if not self._has_only_house_beside(seat):
            self._vacate(seat, now)
        elif play := self.live:
            self._end(play, Outcome((1,) * len(self.seats), RESIGNATION), now)
        else:
            self._close(now)

    def _drop_out(self, seat: int, cause: DropOutCause, now: float) -> None:
        """If that ends the game, the player keeps their seat for the result. The house does not play on alone."""
        play, at = self._in_play(), self._update(now)
        self._tell(cause, self.player(seat))
        self._put_out([seat])
        if action := play.position.withdrawal(seat):
            self.unsaved.entry = play.apply(seat, action, at, None)
        if len(self.still_in) == 1 or (not play.outcome and self._has_only_house_beside(seat)):
            self._end(play, Outcome((1,) * len(self.seats), _REASONS[cause]), now)
        elif play.outcome:
            self._end(play, play.outcome, now)
        else:
            self._vacate(seat, now)
            self._follow_the_rules(play, now)

    def _vacate(self, seat: int, now: float) -> None:
        player, self.seats[seat] = self.player(seat), None
        self.unsaved.departed.append(player)
        if self.live and not player.house:
            self.state.leavers.append(Leaver(player.jid, player.contact, 0, now))
        if self.state.host == player.jid:
            self.state.host = next(one.jid for one in self.players if not one.house)

    def _has_only_house_beside(self, seat: int) -> bool:
        return all(one.house for one in self.players if one is not self.seats[seat])

    def _put_out(self, seats: Sequence[int]) -> None:
        """Gives these seats the last place that is left. An open offer was made in another game, so it lapses."""
        place = len(self.still_in) - len(seats) + 1
        self.state.out |= dict.fromkeys(seats, place)
        self.state.out_at, self.state.offer, self.unsaved.state = self.seq, None, True
        for seat in seats if place > 2 else ():  # Else the result follows at once.
            self._tell("placed", self.player(seat), place=place, shared=len(seats) > 1, chips=0)

    def _follow_the_rules(self, play: Play, now: float) -> None:
        """Places the seats that the rules have just put out, and ends a game that has only one player left."""
        if seats := [seat for seat in play.position.seats_out if seat not in self.state.out]:
            self._put_out(seats)
        if len(self.still_in) < 2:
            self._end(play, Outcome((1,) * len(self.seats), FORFEIT), now)

    def _apply(self, play: Play, seat: int, action: str, now: float, request: str | None) -> None:
        super()._apply(play, seat, action, now, request)
        if self.live:
            self._follow_the_rules(play, now)

    def _deadline(self, play: Play, seat: int) -> float:
        return play.deadline(seat) if seat not in self.state.out else play.turns[seat].time

    def _time_out(self, play: Play, seat: int, now: float) -> None:
        if seat in self.state.out or seat not in play.awaited:
            self._apply(play, seat, play.position.timeout(seat), now, None)
        elif len(self.still_in) == 2 and play.awaited.issuperset(self.still_in):  # Neither has earned a win.
            self._conclude(play, Outcome((), ABORT), now, "no-first-move", seat)
        else:
            self._drop_out(seat, "no-first-move", now)

    # Offers, which all who are still in must accept

    def answer(self, seat: int, accepted: bool, now: float) -> None:
        offer = self._check_answer(seat)
        if not (accepted and (others := tuple(one for one in offer.waiting or () if one != seat))):
            return super().answer(seat, accepted, now)
        self._update(now)
        self.state.offer = replace(offer, waiting=others)
        return self._tell("agreed", self.player(seat))

    def _new_offer(self, seat: int, kind: OfferKind) -> Offer:
        asked = (other for other in self.still_in if other != seat)
        return Offer(kind, seat, tuple(other for other in asked if kind == "draw" or not self.player(other).house))

    def _has_only_house_against(self, seat: int) -> bool:
        return all(self.player(other).house for other in self.still_in if other != seat)

    def _check_kind(self, seat: int, kind: OfferKind) -> None:
        super()._check_kind(seat, kind)
        play = self._check_in(seat)
        if self.state.offer and seat not in (self.state.offer.waiting or ()):
            raise Refusal("illegal", Text("The open offer waits for the others to answer.").with_advice(SEE_BOARD))
        if kind == "takeback" and not any(one.seat == seat and one.seq > self.state.out_at for one in play.log):
            raise Refusal("illegal", Text("Someone has gone out since your last move, so it stands. Play on."))

    # The result

    def _end(self, play: Play, outcome: Outcome, now: float) -> None:
        play.conclude(outcome := self._with_places(outcome), Turn(self.seq, now))
        super()._end(play, outcome, now)

    def _with_places(self, outcome: Outcome) -> Outcome:
        """Those who are out keep their places, and score nothing. If the rules let one of them win, the next does."""
        if not outcome.scores:
            return outcome
        ranking, out, still_in = outcome.ranking, self.state.out, self.still_in
        places = [
            out.get(seat) or 1 + sum(ranking[other] < rank for other in still_in) for seat, rank in enumerate(ranking)
        ]
        best = max(outcome.scores)
        scores = [
            best if place == 1 else 0 if seat in out else outcome.scores[seat] for seat, place in enumerate(places)
        ]
        return Outcome(tuple(scores), outcome.reason, tuple(places))

    def _disband(self, now: float) -> None:
        """A game that is called off also ends for those who have left it."""
        if self.play and (outcome := self.play.outcome):
            return self._settle(self.play, outcome, now)
        return super()._disband(now)

    def _settle(self, play: Play, outcome: Outcome, now: float) -> None:
        self.unsaved.out_earlier = self.state.leavers
        everyone = [*self.players, *(Player(one.jid, one.contact) for one in self.state.leavers)]
        scores = outcome.scores or [None] * len(self.seats)
        self.unsaved.scores = [(one, scores[play.players.index(one.jid)]) for one in everyone]
        self._close(now)
