"""The cards of a live hand: where each came from in the deck, who holds it, and who may see it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from games.poker.cards import DECK
from games.poker.commitment import Commitment
from tablehall import Json


class Dealer:
    """Deals from a deck that is already shuffled, and keeps each card as its place in that deck.

    A draw game's deck has a second shuffle after the first, which gives the order of the reshuffled muck.
    """

    def __init__(self, deck: Sequence[str], seed: str, seats: Iterable[int]) -> None:
        self._deck, self._seed, self._next = deck, seed, 0
        self.held: dict[int, list[int]] = {seat: [] for seat in seats}
        self.given: dict[int, list[int]] = {seat: [] for seat in self.held}
        """The places of all that each seat holds or has discarded."""
        self.up: dict[int, list[int]] = {seat: [] for seat in self.held}
        self.board: list[int] = []
        self.folded: list[int] = []
        self.shown: list[int] = []
        self._proofs: dict[int | None, tuple[str, str]] = {}

    @cached_property
    def commitment(self) -> Commitment:
        return Commitment(self._deck, self._seed)

    def cards(self, places: Iterable[int]) -> list[str]:
        return [self._deck[place] for place in places]

    def deal(self, seat: int, faces: Iterable[bool]) -> list[str]:
        """Deals a seat one card for each of `faces`, face up where that is true, and returns the cards."""
        start = len(self.held[seat])
        for face_up in faces:
            place = self._take(seat)
            self.held[seat].append(place)
            self.given[seat].append(place)
            if face_up:
                self.up[seat].append(place)
        self._proofs.clear()
        return self.cards(self.held[seat][start:])

    def deal_board(self, count: int) -> list[str]:
        self.board += range(self._next, self._next + count)
        self._next += count
        self._proofs.clear()
        return self.cards(self.board[-count:])

    def discard(self, seat: int, cards: Sequence[str]) -> None:
        self.held[seat] = [place for place in self.held[seat] if self._deck[place] not in cards]
        self._proofs.pop(seat, None)

    def show(self, seat: int) -> None:
        if seat not in self.shown:
            self.shown.append(seat)
            self._proofs.clear()

    def visible(self, owner: int) -> list[int]:
        """The places of those of a seat's cards that everyone has seen."""
        return self.held[owner] if owner in self.shown else self.up[owner]

    def public(self) -> list[int]:
        return self.board + [place for seat in self.held for place in self.visible(seat)]

    def proof(self, seat: int | None) -> Json:
        """A proof of the public cards and the seat's own. It is cached as two strings, which are smaller than lists."""
        if seat not in self._proofs:
            proof = self.commitment.prove(self.public() + ([] if seat is None else self.held.get(seat, [])))
            self._proofs[seat] = " ".join(proof["cards"]), " ".join(proof["hashes"])
        cards, hashes = self._proofs[seat]
        return {"cards": cards.split(), "hashes": hashes.split()}

    def secrets(self, seat: int) -> list[str]:
        """The cards that only this seat has seen. One that was dealt again from the muck is known to two seats."""
        others = [place for other, given in self.given.items() if other != seat for place in given]
        known = self.cards(self.public() + others)
        return [card for card in self.cards(self.given.get(seat, ())) if card not in known]

    def _take(self, seat: int) -> int:
        """Takes the next place in the deck.

        Once the deck has run out, it is a mucked card that this seat has not had.
        """
        place, size = self._next, len(DECK)
        if place >= size:
            live = [held for other, hand in self.held.items() if other not in self.folded for held in hand]
            barred = self.cards(live + self.given[seat])
            while self._deck[place := size + self._next % size] in barred:
                self._next += 1
        self._next += 1
        return place
