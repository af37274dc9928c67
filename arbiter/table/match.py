"""A table at which players meet for one game, and perhaps a rematch: offers, resigning, aborting and claiming."""

import math

from arbiter.table.base import Table
from arbiter.table.play import Play, Turn
from arbiter.table.state import Offer, OfferKind
from tablehall import Json, Outcome, Refusal

_CLAIM_SECONDS = {"bullet": 40, "blitz": 40, "rapid": 80}  # As at lichess.
_LONGEST_CLAIM_SECONDS = 120


class Match(Table):
    @property
    def claim_seconds(self) -> int | None:
        """How long someone must be gone before their opponent may claim. In correspondence, being gone is normal."""
        return None if self.terms.correspondence else _CLAIM_SECONDS.get(self.terms.speed, _LONGEST_CLAIM_SECONDS)

    def view(self) -> Json:
        keys: Json = {"ratings": [player and player.rating for player in self.seats]} if self.terms.rated else {}
        if self.play and self.play.awaited and self.live:
            keys["awaited"] = sorted(self.play.awaited)
        return keys

    def resign(self, seat: int, now: float) -> None:
        self._conclude(
            self._in_play(), Outcome(self._loss_of(seat), "resignation"), now, f"{self.names[seat]} resigns."
        )

    def abort(self, seat: int, now: float) -> None:
        if not (play := self._in_play()).awaited:
            raise Refusal("illegal", 'Everyone has moved, so it is too late to abort. Type "resign" to give up.')
        self._conclude(play, Outcome((), "abort"), now, f"{self.names[seat]} calls the game off.")

    def absentee(self, seat: int) -> int | None:
        """An opponent who has logged out of a live game."""
        others = (other for other, one in enumerate(self.seats) if one and one.gone_since is not None)
        return next((other for other in others if other != seat), None) if self.live and self.claim_seconds else None

    def claim(self, seat: int, now: float) -> None:
        """Ends the game against an opponent who has left, as if their flag had fallen."""
        play, gone = self._in_play(), self.absentee(seat)
        if self.terms.correspondence:
            raise Refusal("illegal", "In correspondence only the clock ends a wait. Claim a draw on your own turn.")
        if gone is None:
            raise Refusal("illegal", "Your opponent has not left. A claim under the rules is made on your turn.")
        if gone not in play.turns:
            raise Refusal("illegal", f"Make your move first. You can claim if {self.names[gone]} then stays away.")
        since = max(self.player(gone).gone_since or 0, play.turns[gone].time)
        if (wait := math.ceil(since + (self.claim_seconds or 0) - now)) > 0:
            raise Refusal("illegal", f'{self.names[gone]} may yet come back. Type "claim" again in {wait} s.')
        flagged = play.position.copy()
        flagged.apply(gone, flagged.timeout(gone))
        scores = () if play.awaited else flagged.outcome.scores if flagged.outcome else self._loss_of(gone)
        drawn = f" {self.names[seat]} has too little left to win." * (len(set(scores)) == 1)
        self._conclude(play, Outcome(scores, "abandonment"), now, f"{self.names[gone]} has not come back.{drawn}")

    def offer(self, seat: int, kind: OfferKind, now: float) -> None:
        """Makes an offer, or agrees to the opponent's of the same kind."""
        self._check_offer(seat, kind)
        if (open_offer := self.standing.offer) and open_offer.seat == seat:
            until = "answers or moves" if self.live else "answers"
            raise Refusal("illegal", f"Your {open_offer.kind} offer stands until your opponent {until}.")
        if open_offer and open_offer.kind == kind:
            return self.answer(seat, True, now)
        if self.play and self.player(seat).offered_at == self._progress(self.play):
            advice = "You can make another after the next move." if self.live else 'Type "help" to find another game.'
            raise Refusal("illegal", f"Your last offer was declined. {advice}")
        at = self._update(now)
        self.standing.offer = offer = Offer(kind, seat)
        # Nobody else has a say at a table for one, and the house grants all but a draw.
        if all(other.house and kind != "draw" for other in self.players if other is not self.player(seat)):
            self._grant(offer, at)
        return None

    def answer(self, seat: int, accepted: bool, now: float) -> None:
        if (offer := self.offer_to(seat)) is None or self.play is None:
            raise Refusal("not-found", 'There is no offer to answer. Type "board" to see the table.')
        at = self._update(now)
        if accepted:
            self._grant(offer, at)
        else:
            self.standing.offer = None
            self.player(offer.seat).offered_at = self._progress(self.play)
            self._say(f"{self.names[seat]} declines the {offer.kind}.")

    def _check_offer(self, seat: int, kind: OfferKind) -> None:
        if len(self.seats) > 2 or (kind == "draw" and len(self.seats) != 2):
            raise Refusal("illegal", f'A {kind} is for two players. Play on, or type "resign".')
        if kind == "rematch":
            if self.status != "finished" or self.play is None:
                raise Refusal("illegal", 'A rematch comes after a game. Type "board" to see the table.')
            return
        play = self._in_play()
        if kind == "takeback" and self.terms.rated:
            raise Refusal("illegal", "There are no takebacks in a rated game. Play on.")
        if kind == "takeback" and not any(entry.seat == seat for entry in play.log):
            raise Refusal("illegal", "You have made no move to take back. Play on.")

    def _progress(self, play: Play) -> int:
        """Changes with every move, and when the game ends."""
        return (play.log[-1].seq if play.log else play.start.seq) * 2 + bool(play.outcome)

    def _grant(self, offer: Offer, at: Turn) -> None:
        self.standing.offer = None
        if offer.kind == "rematch":
            for player in self.players:  # Both have asked for it, and nobody's return is noted at a finished table.
                player.gone_since = None
            self._deal(at)
            return
        play = self._in_play()
        if offer.kind == "draw":
            play.conclude(outcome := Outcome((0.5, 0.5), "agreement"), at)
            self._end(play, outcome, at.time)
        else:
            self.unsaved.undone_from = max(entry.seq for entry in play.log if entry.seat == offer.seat)
            self.play, self.standing.resumed = play.before(self.unsaved.undone_from, at), at
            self.standing.awaited = sorted(play.awaited)
            self._say(f"{self.names[offer.seat]} takes back a move. The clocks are as they were before it.")

    def _loss_of(self, seat: int) -> tuple[float, ...]:
        return tuple(float(other != seat) for other in range(len(self.seats)))

    def _conclude(self, play: Play, outcome: Outcome, now: float, news: str) -> None:
        play.conclude(outcome, self._update(now))
        self._say(news)
        self._end(play, outcome, now)

    def _apply(self, play: Play, seat: int, action: str, now: float, request: str | None) -> None:
        # Moving declines an offer. It also ends one's own of a takeback, which would now undo another move.
        if (offer := self.standing.offer) and (offer.seat != seat or offer.kind == "takeback"):
            self.standing.offer, self.unsaved.standing = None, True
        super()._apply(play, seat, action, now, request)

    def _stand(self, seat: int, now: float) -> None:
        if self.live:
            raise Refusal("illegal", 'You are in the middle of a game. Type "resign" to give it up.')
        self._update(now)
        self._say(f"{self.names[seat]} leaves the table.")
        self._close(now)

    def _time_out(self, play: Play, seat: int, now: float) -> None:
        if seat in play.awaited:
            self._conclude(play, Outcome((), "abort"), now, f"{self.names[seat]} made no first move.")
        else:
            self._apply(play, seat, play.position.timeout(seat), now, None)

    def _settle(self, play: Play, outcome: Outcome, now: float) -> None:
        self.unsaved.scores = list(zip(self.players, outcome.scores or [None] * len(self.players), strict=True))
        self._close(now)
