"""A table at which players meet for one game, and perhaps a rematch: offers, resigning, aborting and claiming."""

import math
from functools import partial

from arbiter.table.advice_text import FIND_A_GAME, SEE_BOARD
from arbiter.table.base import ABORT, Table
from arbiter.table.details import Checks, Timer
from arbiter.table.news import NewsKind
from arbiter.table.play import Play, Turn
from arbiter.table.state import Offer, OfferKind
from tablehall import Json, Outcome, Refusal, Text

OFFER_NAMES: dict[OfferKind, Text] = {"draw": Text("draw"), "takeback": Text("takeback"), "rematch": Text("rematch")}
RESIGNATION, AGREEMENT = Text("resignation"), Text("agreement")
ABANDONMENT, FORFEIT = Text("abandonment"), Text("forfeit")

MOVES_BETWEEN_OFFERS = 10

_RESIGN = Text('Type "resign" to give up.')
_CLAIM_SECONDS = {"bullet": 40, "blitz": 40, "rapid": 80}  # As at lichess.
_LONGEST_CLAIM_SECONDS = 120


class Match(Table):
    kinds = ("match",)

    @property
    def claim_seconds(self) -> int | None:
        """How long someone must be gone before their opponent may claim. In correspondence, being gone is normal."""
        return None if self.terms.correspondence else _CLAIM_SECONDS.get(self.terms.speed, _LONGEST_CLAIM_SECONDS)

    def view(self) -> Json:
        keys: Json = {"ratings": [player and player.rating for player in self.seats]} if self.policy.pool else {}
        if self.play and self.play.awaited and self.live:
            keys["awaited"] = sorted(self.play.awaited)
        return keys

    def checks(self, seat: int | None, now: float) -> Checks:
        if seat is None:
            return super().checks(seat, now)
        return {
            **super().checks(seat, now),
            "resign": self._in_play,
            "abort": self._check_abort,
            "claim": partial(self._check_either_claim, seat, now),
            "draw": partial(self._check_offer, seat, "draw"),
            "takeback": partial(self._check_offer, seat, "takeback"),
            "rematch": partial(self._check_offer, seat, "rematch"),
            "accept": partial(self._check_answer, seat),
            "decline": partial(self._check_answer, seat),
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

    def is_rematch_agreed(self, seat: int) -> bool:
        """Whether a rematch starts as soon as this seat asks for one or accepts."""
        if self.status != "finished" or self.play is None:
            return False
        return self.offer_to(seat) is not None or self._has_only_house_against(seat)

    def may_offer_rematch(self, seat: int) -> bool:
        """Whether a rematch is worth suggesting to a seat: it could ask for one, and nobody has left."""
        try:
            self._check_offer(seat, "rematch")
        except Refusal:
            return False
        return self.state.offer is None and all(player.gone_since is None for player in self.players)

    def has_moved(self, seat: int) -> bool:
        return self._moves_of(seat) > 0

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

    def offer(self, seat: int, kind: OfferKind, now: float) -> None:
        """Makes an offer, or agrees to the opponent's of the same kind."""
        self._check_offer(seat, kind)
        if (open_offer := self.state.offer) and open_offer.kind == kind:
            return self.answer(seat, True, now)
        at = self._update(now)
        if open_offer:
            self._pass_over(open_offer)
        self.state.offer = offer = Offer(kind, seat)
        # Nobody else has a say at a table for one, and the house grants all but a draw.
        if kind != "draw" and self._has_only_house_against(seat):
            self._grant(offer, at)
        return None

    def answer(self, seat: int, accepted: bool, now: float) -> None:
        """Accepts or declines the opponent's offer."""
        offer, at = self._check_answer(seat), self._update(now)
        if accepted:
            self._grant(offer, at)
        else:
            self._pass_over(offer)
            self._tell("declined", self.player(seat), offer=offer.kind)

    def _check_answer(self, seat: int) -> Offer:
        if (offer := self.offer_to(seat)) is None or self.play is None:
            raise Refusal("not-found", Text("There is no offer to answer.").with_advice(SEE_BOARD))
        return offer

    def _check_offer(self, seat: int, kind: OfferKind) -> None:
        self._check_kind(seat, kind)
        if (open_offer := self.state.offer) and open_offer.seat == seat:
            offered = OFFER_NAMES[open_offer.kind]
            if self.live:
                text = Text("Your {kind} offer stands until your opponent answers or moves.", kind=offered)
            else:
                text = Text("Your {kind} offer stands until your opponent answers.", kind=offered)
            raise Refusal("illegal", text)
        if not (open_offer and open_offer.kind == kind):
            self._check_ration(seat, kind)

    def _check_kind(self, seat: int, kind: OfferKind) -> None:
        """Raises a `Refusal` unless the table and its game, as they stand, have a place for such an offer."""
        if len(self.seats) > 2 or (kind == "draw" and len(self.seats) != 2):
            text = Text('A {kind} is for two players. Play on, or type "resign".', kind=OFFER_NAMES[kind])
            raise Refusal("illegal", text)
        if kind == "rematch":
            if not self.policy.rematch:
                raise Refusal("illegal", Text("This table has no rematch.").with_advice(FIND_A_GAME))
            if self.status != "finished" or self.play is None:
                raise Refusal("illegal", Text("A rematch comes after a game.").with_advice(SEE_BOARD))
            return
        self._in_play()
        if kind == "takeback" and not self.policy.takeback:
            if self.policy.pool:
                raise Refusal("illegal", Text("There are no takebacks in a rated game. Play on."))
            raise Refusal("illegal", Text("There are no takebacks at this table. Play on."))
        if kind == "takeback" and not self.has_moved(seat):
            raise Refusal("illegal", Text("You have made no move to take back. Play on."))

    def _check_ration(self, seat: int, kind: OfferKind) -> None:
        """Raises a `Refusal` if this player's last such offer was passed over too lately (FIDE 11.5)."""
        player = self.player(seat)
        if kind == "rematch" and self.play and player.offered_at == self._progress(self.play):
            advice = Text('Type "help" to find another game.')
            raise Refusal("illegal", Text("Your last offer was declined.").with_advice(advice))
        made = player.passed_over.get(kind)
        if made is not None and (wait := made + MOVES_BETWEEN_OFFERS - self._moves_of(seat)) > 0:
            text = Text.plural(
                "Your last {kind} offer was declined. You can make another after your next move.",
                "Your last {kind} offer was declined. You can make another after {count} more moves.",
                wait,
                kind=OFFER_NAMES[kind],
            )
            raise Refusal("illegal", text)

    def _pass_over(self, offer: Offer) -> None:
        """Ends an offer that was not taken, and counts that against its maker's next."""
        self.state.offer, self.unsaved.state = None, True
        if offer.kind != "rematch":
            self.player(offer.seat).passed_over[offer.kind] = self._moves_of(offer.seat)
        elif self.play:
            self.player(offer.seat).offered_at = self._progress(self.play)

    def _moves_of(self, seat: int) -> int:
        return sum(entry.seat == seat for entry in self.play.log) if self.play else 0

    def _has_only_house_against(self, seat: int) -> bool:
        return all(other.house for other in self.players if other is not self.player(seat))

    def _progress(self, play: Play) -> int:
        """A number that changes with every move, and when the game ends."""
        return (play.log[-1].seq if play.log else play.start.seq) * 2 + bool(play.outcome)

    def _grant(self, offer: Offer, at: Turn) -> None:
        self.state.offer = None
        if offer.kind == "rematch":
            for player in self.players:  # Both have asked for it, and nobody's return is noted at a finished table.
                player.gone_since, player.passed_over = None, {}
            self._deal(at)
            return
        play = self._in_play()
        if offer.kind == "draw":
            play.conclude(outcome := Outcome((0.5, 0.5), AGREEMENT), at)
            self._end(play, outcome, at.time)
        else:
            self.unsaved.undone_from = max(entry.seq for entry in play.log if entry.seat == offer.seat)
            self.play, self.state.resumed = play.before(self.unsaved.undone_from, at), at
            self.state.awaited = sorted(play.awaited)
            self._tell("took-back", self.player(offer.seat))

    def _loss_of(self, seat: int) -> tuple[float, ...]:
        return tuple(float(other != seat) for other in range(len(self.seats)))

    def _conclude(self, play: Play, outcome: Outcome, now: float, news: NewsKind, seat: int, **facts: object) -> None:
        """Ends the game for a reason outside its rules, with news about a seat."""
        play.conclude(outcome, self._update(now))
        self._tell(news, self.player(seat), **facts)
        self._end(play, outcome, now)

    def _apply(self, play: Play, seat: int, action: str, now: float, request: str | None) -> None:
        # Moving declines an offer. It also ends one's own of a takeback, which would now undo another move.
        if (offer := self.state.offer) and (offer.seat != seat or offer.kind == "takeback"):
            self._pass_over(offer)
        super()._apply(play, seat, action, now, request)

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
            outcome = Outcome((), ABORT) if self.policy.no_show == "abort" else Outcome(self._loss_of(seat), FORFEIT)
            self._conclude(play, outcome, now, "no-first-move", seat)
        else:
            self._apply(play, seat, play.position.timeout(seat), now, None)

    def _settle(self, play: Play, outcome: Outcome, now: float) -> None:
        self.unsaved.scores = list(zip(self.players, outcome.scores or [None] * len(self.players), strict=True))
        self._close(now)
