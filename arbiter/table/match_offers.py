"""The offers of a match: a draw, a takeback and a rematch, and how often each may be made."""

from functools import partial

from arbiter.table.advice_text import FIND_A_GAME, SEE_BOARD
from arbiter.table.base import Table
from arbiter.table.details import Checks
from arbiter.table.play import Play, Turn
from arbiter.table.state import Offer, OfferKind
from tablehall import Outcome, Refusal, Text

# Translators: how a game has ended, as in "a draw by agreement".
AGREEMENT = Text("agreement")

MOVES_BETWEEN_OFFERS = 10
_STANDS: dict[OfferKind, Text] = {
    "draw": Text("Your draw offer stands until your opponent answers or moves."),
    "takeback": Text("Your takeback offer stands until your opponent answers or moves."),
    "rematch": Text("Your rematch offer stands until your opponent answers."),
}


class TableWithOffers(Table):
    """One offer is open at a time. It is granted, or passed over by a refusal, a move or an offer in return."""

    def checks(self, seat: int | None, now: float) -> Checks:
        if seat is None:
            return super().checks(seat, now)
        return {
            **super().checks(seat, now),
            "draw": partial(self._check_offer, seat, "draw"),
            "takeback": partial(self._check_offer, seat, "takeback"),
            "rematch": partial(self._check_offer, seat, "rematch"),
            "accept": partial(self._check_answer, seat),
            "decline": partial(self._check_answer, seat),
        }

    @property
    def declined(self) -> list[Offer]:
        """The offers that were passed over, and whose makers have not moved since."""
        if (play := self.play) is None:
            return []
        if play.outcome:
            progress = self._progress(play)
            return [Offer("rematch", seat) for seat, one in enumerate(self.seats) if one and one.offered_at == progress]
        return [
            Offer(kind, seat)
            for seat, player in enumerate(self.seats)
            if player
            for kind, moves in player.passed_over.items()
            if moves == self._moves_of(seat)
        ]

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

    def offer(self, seat: int, kind: OfferKind, now: float) -> None:
        """Makes an offer, or agrees to the opponent's of the same kind."""
        self._check_offer(seat, kind)
        if (open_offer := self.state.offer) and open_offer.kind == kind:
            return self.answer(seat, True, now)
        at = self._update(now)
        if open_offer:
            self._pass_over(open_offer)
        self.state.offer = offer = self._new_offer(seat, kind)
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

    def _new_offer(self, seat: int, kind: OfferKind) -> Offer:
        return Offer(kind, seat)

    def _check_answer(self, seat: int) -> Offer:
        if (offer := self.offer_to(seat)) is None or self.play is None:
            raise Refusal("not-found", Text("There is no offer to answer.").with_advice(SEE_BOARD))
        return offer

    def _check_offer(self, seat: int, kind: OfferKind) -> None:
        self._check_kind(seat, kind)
        if (open_offer := self.state.offer) and open_offer.seat == seat:
            raise Refusal("illegal", _STANDS[open_offer.kind])
        if not (open_offer and open_offer.kind == kind):
            self._check_ration(seat, kind)

    def _check_kind(self, seat: int, kind: OfferKind) -> None:
        """Raises a `Refusal` unless the table and its game, as they stand, have a place for such an offer."""
        if kind == "draw" and len(self.seats) == 1:
            raise Refusal("illegal", Text("A draw is for two players.").with_advice(Text('Play on, or type "resign".')))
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
            declined = (
                Text("Your last draw offer was declined.")
                if kind == "draw"
                else Text("Your last takeback offer was declined.")
            )
            again = Text.plural(
                "You can make another after your next move.", "You can make another after {count} more moves.", wait
            )
            raise Refusal("illegal", Text.joined(" ", (declined, again)))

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
                player.gone_since, player.passed_over, player.rating_change = None, {}, None
            self._deal(at)
            return
        play = self._in_play()
        if offer.kind == "draw":
            play.conclude(outcome := Outcome((0.5,) * len(self.seats), AGREEMENT), at)
            self._end(play, outcome, at.time)
        else:
            self.unsaved.undone_from = max(entry.seq for entry in play.log if entry.seat == offer.seat)
            self.play, self.state.resumed = play.before(self.unsaved.undone_from, at), at
            self.state.awaited = sorted(play.awaited)
            self._tell("took-back", self.player(offer.seat))

    def _apply(self, play: Play, seat: int, action: str, now: float, request: str | None) -> None:
        # Moving declines an offer. It also ends one's own of a takeback, which would now undo another move.
        if (offer := self.state.offer) and (self.offer_to(seat) or offer.kind == "takeback"):
            self._pass_over(offer)
        super()._apply(play, seat, action, now, request)
