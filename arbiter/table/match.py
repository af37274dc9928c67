"""A table at which players meet for one game, and perhaps a rematch: resigning, aborting, claiming, berserk."""

import math
from functools import partial

from arbiter.table.base import ABORT
from arbiter.table.clock import Clock, TwoPeriodClock
from arbiter.table.details import Checks, Timer
from arbiter.table.match_offers import TableWithOffers
from arbiter.table.news import NewsKind
from arbiter.table.play import Play, Turn
from tablehall import Json, Outcome, Refusal, Text

# Translators: how a game has ended, as in "won by resignation". To abandon a game is to stay away from it.
RESIGNATION, ABANDONMENT, FORFEIT = Text("resignation"), Text("abandonment"), Text("forfeit")

_RESIGN = Text('Type "resign" to give up.')
_CLAIM_SECONDS = {"bullet": 40, "blitz": 40, "rapid": 80}  # As at lichess.
_LONGEST_CLAIM_SECONDS = 120


class Match(TableWithOffers):
    kinds = ("match",)

    @property
    def claim_seconds(self) -> int | None:
        """How long someone must be gone before their opponent may claim. In correspondence, being gone is normal."""
        return None if self.terms.correspondence else _CLAIM_SECONDS.get(self.terms.speed, _LONGEST_CLAIM_SECONDS)

    def view(self) -> Json:
        keys: Json = {"ratings": [player and player.rating for player in self.seats]} if self.policy.pool else {}
        if self.play and self.play.awaited and self.live:
            keys["awaited"] = sorted(self.play.awaited)
        if self.state.berserk:
            keys["berserk"] = self.state.berserk.copy()
        return keys

    def details(self, seat: int | None, now: float) -> Json:
        keys: Json = {
            "declined": [{"kind": offer.kind, "seat": offer.seat} for offer in self.declined],
            "rating_changes": [player and player.rating_change for player in self.seats],
        }
        if self.live and isinstance(clock := self.live.clock, TwoPeriodClock):
            keys["moves_to_go"] = [max(0, moves) for moves in clock.moves_to_go]
        return keys

    def checks(self, seat: int | None, now: float) -> Checks:
        if seat is None:
            return super().checks(seat, now)
        return {
            **super().checks(seat, now),
            "resign": self._in_play,
            "abort": self._check_abort,
            "berserk": partial(self._check_berserk, seat),
            "claim": partial(self._check_either_claim, seat, now),
        }

    def timers(self, now: float) -> list[Timer]:
        ends = {seat: end for seat in self.to_act if (end := self.claimable_from(seat)) is not None}
        claims = (Timer("claim", seat, end - now, self.claim_seconds or 0) for seat, end in ends.items())
        return [*super().timers(now), *claims]

    def claimable_from(self, seat: int) -> float | None:
        since, wait, play = self.player(seat).gone_since, self.claim_seconds, self.live
        if since is None or wait is None or play is None or seat not in play.turns or len(self.seats) == 1:
            return None
        return max(since, play.turns[seat].time) + wait

    def claims_by_the_rules(self, seat: int | None, words: str) -> bool:
        """Whether a `claim` in these words is an action of the game, and not a claim against someone who has left."""
        return seat in self.to_act and self.game.recognises(words)

    @property
    def allows_abort(self) -> bool:
        return self.live is not None and bool(self.live.awaited) and self.policy.no_show == "abort"

    def resign(self, seat: int, now: float) -> None:
        play = self._in_play()
        outcome = play.position.resignation(seat) or Outcome(self._loss_of(seat), RESIGNATION)
        self._conclude(play, outcome, now, "resigned", seat)

    def abort(self, seat: int, now: float) -> None:
        """Calls off a game in which someone has yet to make a first move."""
        self._conclude(self._check_abort(), Outcome((), ABORT), now, "aborted", seat)

    def _check_abort(self) -> Play:
        if not (play := self._in_play()).awaited:
            raise Refusal("illegal", Text("Everyone has moved, so it is too late to abort.").with_advice(_RESIGN))
        if not self.allows_abort:
            raise Refusal("illegal", Text("The game at this table cannot be aborted.").with_advice(_RESIGN))
        return play

    def may_go_berserk(self, seat: int | None) -> bool:
        return self.policy.berserk and self.live is not None and seat in self.live.awaited - {*self.state.berserk}

    def go_berserk(self, seat: int, now: float) -> None:
        """Halves a seat's clock and drops its increment. An arena pays a point more for a win so."""
        clock = self._check_berserk(seat)
        self._update(now)
        self.state.berserk.append(seat)
        clock.halve(seat)
        self._tell("berserk", self.player(seat))

    def _check_berserk(self, seat: int) -> Clock:
        play = self._in_play()
        if not (self.policy.berserk and play.clock):
            raise Refusal("illegal", Text('Berserk is for arenas with a clock such as "3+2". Play on.'))
        if seat in self.state.berserk:
            raise Refusal("illegal", Text("You have gone berserk already. Play on."))
        if seat not in play.awaited:
            raise Refusal("illegal", Text("You can go berserk only before your first move. Play on."))
        return play.clock

    def begin(self, number: int, setup: Json, players: list[str | None], at: Turn) -> Play:
        play = super().begin(number, setup, players, at)
        if play.clock:
            for seat in self.state.berserk:
                play.clock.halve(seat)
        return play

    def absentee(self, seat: int) -> int | None:
        """An opponent who has logged out of a live game."""
        others = (other for other, one in enumerate(self.seats) if one and one.gone_since is not None)
        return next((other for other in others if other != seat), None) if self.live and self.claim_seconds else None

    def claim(self, seat: int, now: float) -> None:
        """Ends the game against an opponent who has left, as if their flag had fallen."""
        play, gone = self._check_claim(seat, now)
        flagged = play.position.copy()
        flagged.apply(gone, flagged.timeout(gone))
        scores = () if self.allows_abort else flagged.outcome.scores if flagged.outcome else self._loss_of(gone)
        news: NewsKind = "abandoned-drawn" if len(set(scores)) == 1 else "abandoned"
        self._conclude(play, Outcome(scores, ABANDONMENT), now, news, gone, claimant=self.names[seat])

    def _check_either_claim(self, seat: int, now: float) -> None:
        if self.claims_by_the_rules(seat, "claim"):
            self._in_play().position.read(seat, "claim")
        else:
            self._check_claim(seat, now)

    def _check_claim(self, seat: int, now: float) -> tuple[Play, int]:
        """Returns the game, and the seat against which it can be claimed."""
        play, gone = self._in_play(), self.absentee(seat)
        if self.terms.correspondence:
            text = Text("In correspondence only the clock ends a wait. Claim a draw on your own turn.")
            raise Refusal("illegal", text)
        if gone is None:
            raise Refusal("illegal", Text("Your opponent has not left. A claim under the rules is made on your turn."))
        name = self.names[gone]
        if (end := self.claimable_from(gone)) is None:
            raise Refusal("illegal", Text("Make your move first. You can claim if {name} then stays away.", name=name))
        if (wait := math.ceil(end - now)) > 0:
            advice = Text('Type "claim" again in {seconds} s.', seconds=wait)
            raise Refusal("illegal", Text("{name} may yet come back.", name=name).with_advice(advice))
        return play, gone

    def _loss_of(self, seat: int) -> tuple[float, ...]:
        return tuple(float(other != seat) for other in range(len(self.seats)))

    def _conclude(self, play: Play, outcome: Outcome, now: float, news: NewsKind, seat: int, **facts: object) -> None:
        """Ends the game for a reason outside its rules, with news about a seat."""
        play.conclude(outcome, self._update(now))
        self._tell(news, self.player(seat), **facts)
        self._end(play, outcome, now)

    def _check_stand(self, seat: int) -> None:
        super()._check_stand(seat)
        if self.live:
            advice = Text('Type "resign" to give it up.')
            raise Refusal("illegal", Text("You are in the middle of a game.").with_advice(advice))

    def _stand(self, seat: int, now: float) -> None:
        self._update(now)
        self._tell("left", self.player(seat))
        self._close(now)

    def _time_out(self, play: Play, seat: int, now: float) -> None:
        if seat in play.awaited:
            outcome = Outcome((), ABORT) if self.policy.no_show == "abort" else self._forfeit(play, seat)
            self._conclude(play, outcome, now, "no-first-move", seat)
        else:
            self._apply(play, seat, play.position.timeout(seat), now, None)

    def _forfeit(self, play: Play, seat: int) -> Outcome:
        """A no-show's loss. Nobody wins if the opponent has not moved either, and had the turn too or is logged out."""

        def is_absent(other: int) -> bool:
            is_gone = self.player(other).gone_since is not None and not self.terms.correspondence
            return other in play.awaited and (other in play.turns or (is_gone and self.is_sure_who_is_gone))

        return Outcome(() if all(map(is_absent, range(len(self.seats)))) else self._loss_of(seat), FORFEIT)

    def _settle(self, play: Play, outcome: Outcome, now: float) -> None:
        self.unsaved.scores = list(zip(self.players, outcome.scores or [None] * len(self.players), strict=True))
        self._close(now)
