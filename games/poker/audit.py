"""Checks that each card of a view or an exported hand lay in the committed deck where the order of dealing puts it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from games.poker.cards import DECK
from games.poker.commitment import Unproved, proved_cards
from games.poker.layout import Layout, deck_size, lay_out
from games.poker.variants import BY_CODE, VARIANTS, Variant
from tablehall import Json

_UNKNOWN = "??"
_FIXED = ("commitment", "variant", "button", "order")
_MISPLACED = "A card is not the one that the deck holds in its place."


def audit_view(earlier: Json | None, view: Json) -> None:
    """Raises `Unproved` unless the view's proof covers its cards, and it agrees with the `earlier` view of the hand."""
    with _well_formed():
        if not view["hand"]:
            return
        if earlier and earlier.get("hand") == view["hand"] and (key := _changed(earlier, view)):
            raise Unproved(f"The {key} changed during the hand.")
        variant, order = VARIANTS[view["variant"]], view["order"]
        if order != sorted(set(order), key=lambda seat: (seat <= view["button"], seat)):
            raise Unproved("The cards were not dealt clockwise from the button.")
        streets = variant.street_names
        past = [(streets.index(act["street"]), act["seat"], act["verb"], act["amount"]) for act in view["history"]]
        folded = {seat: street for street, seat, verb, _ in past if verb == "fold"}
        discards = {(street, seat): count for street, seat, verb, count in past if verb in ("discard", "pat")}
        deck = _ProvedDeck(variant, view["commitment"], view["proof"], _lay_out(variant, order, folded, discards))
        deck.require(view["board"], deck.layout.board)
        for seat, cards in enumerate(view["up"]):
            deck.require(cards, deck.layout.given.get(seat, [])[variant.streets[0].down :])
        if view["hole"]:
            deck.require_hand(view["seat"], view["hole"])
        for hand in view["shown"]:
            deck.require_hand(hand["seat"], hand["cards"])


def audit_record(fields: Json) -> int:
    """Checks the proof of a hand in PHH, and returns how many cards it proves. Raises `Unproved` if it fails."""
    with _well_formed():
        if "_commitment" not in fields:
            raise Unproved("It carries no commitment.")
        variant, order = BY_CODE[fields["variant"]], range(len(fields["starting_stacks"]))
        given: dict[int, list[str]] = {player: [] for player in order}
        board, shows, folded, discards = list[str](), {}, {}, {}
        street = Counter[int]()
        for action in fields["actions"]:
            match action.partition("#")[0].split():
                case ["d", "db", cards]:
                    board += _split(cards)
                case ["d", "dh", name, cards]:
                    player = _player(name)
                    street[player] += variant.stud and bool(given[player])
                    given[player] += _split(cards)
                case [name, "sd", *thrown]:
                    player, out = _player(name), _split("".join(thrown))
                    street[player] += 1
                    discards[street[player], player] = len(out)
                    if not set(out) <= {*given[player], _UNKNOWN}:
                        raise Unproved("A discard was never dealt to its player.")
                case [name, "f"]:
                    folded[_player(name)] = street[_player(name)]
                case [name, "sm", cards]:
                    shows[_player(name), cards] = _split(cards)
        proof = {"cards": fields["_proof_cards"], "hashes": fields["_proof_hashes"]}
        deck = _ProvedDeck(variant, fields["_commitment"], proof, _lay_out(variant, order, folded, discards))
        deck.require(board, deck.layout.board, blanks=True)
        for player in order:
            deck.require(given[player], deck.layout.given[player], blanks=True)
        for (player, _), hand in shows.items():
            deck.require_hand(player, hand)
        return sum(card != _UNKNOWN for cards in (board, *given.values()) for card in cards)


class _ProvedDeck:
    """The cards of a deck that a proof reveals, by place."""

    def __init__(self, variant: Variant, root: str, proof: Json, layout: Layout) -> None:
        cards = proved_cards(root, deck_size(variant), proof)
        self._variant, self.layout = variant, layout
        self._first = {place: card for place, card in cards.items() if place < len(DECK)}
        self._muck = {card for place, card in cards.items() if place >= len(DECK)}
        if len(set(self._first.values())) < len(self._first):
            raise Unproved("The deck holds a card twice.")

    def require(self, cards: Sequence[str], places: Sequence[int], *, blanks: bool = False) -> None:
        """Raises `Unproved` unless the cards lie, in order, at the first of these places. `blanks` allows `??`."""
        if len(cards) > len(places):
            raise Unproved("More cards were dealt than the rules allow.")
        for card, place in zip(cards, places, strict=False):
            there = self._first.get(place) == card if place < len(DECK) else card in self._muck
            if not there and not (blanks and card == _UNKNOWN):
                raise Unproved(_MISPLACED)

    def require_hand(self, player: int, cards: Sequence[str]) -> None:
        """Raises `Unproved` unless the player could hold these cards.

        Discards are secret, so in a draw game any of the cards dealt to the player will do, if they include the latest
        draw.
        """
        given = self.layout.given[player]
        if not self._variant.draws:
            self.require(cards, given)
            return
        others = set(cards) - {self._first.get(place) for place in given}
        if len(set(cards)) < len(cards) or others - self._muck or len(others) > sum(p >= len(DECK) for p in given):
            raise Unproved(_MISPLACED)
        drawn = {self._first.get(place) for place in self.layout.drawn.get(player, ()) if place < len(DECK)}
        if len(cards) >= self._variant.streets[0].down and not drawn <= set(cards):
            raise Unproved(_MISPLACED)


def _lay_out(
    variant: Variant, order: Sequence[int], folded: dict[int, int], discards: dict[tuple[int, int], int]
) -> Layout:
    most = variant.streets[0].down
    if not all(variant.streets[street].draw and 0 <= count <= most for (street, _), count in discards.items()):
        raise Unproved("A draw breaks the rules.")
    return lay_out(variant, order, folded, discards)


def _changed(earlier: Json, view: Json) -> str | None:
    """The key of a view that has changed during a hand, though it must not. None if there is none."""
    past = earlier.get("history", [])
    if view["history"][: len(past)] != past:
        return "history"
    return next((key for key in _FIXED if earlier.get(key) != view[key]), None)


@contextmanager
def _well_formed() -> Iterator[None]:
    """Turns the errors that malformed data causes into `Unproved`: what is audited is not trusted."""
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Unproved("The hand or its proof is malformed.") from error


def _player(name: str) -> int:
    return int(name.removeprefix("p")) - 1


def _split(cards: str) -> list[str]:
    return [cards[start : start + 2] for start in range(0, len(cards), 2)]
