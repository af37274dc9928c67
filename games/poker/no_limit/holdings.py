"""The 1,326 pairs of hole cards, grouped into the few hundred holdings that play differently on a board.

A card is its place in `DECK`. Equities leave out the cards that one hand takes from another's range, so they are the
same whatever the house holds.
"""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate, combinations, pairwise
from operator import mul

from games.poker.cards import CARD_NUMBERS, DECK, RANKS
from games.poker.evaluator import evaluate_cards

Cards = tuple[int, ...]
Floats = Sequence[float]
_Future = tuple[tuple[int, float], ...]

PAIRS = tuple(combinations(range(len(DECK)), 2))
TIERS = (0, 2, 4, 7, 12, 19, 28, 40, 55, 75, 100, 130, 169)
"""Where the starting hands, best first, are cut into the tiers against which `starting_hands.txt` gives equities."""

_STRAIGHTS = (0b1000000001111, *(0b11111 << low for low in range(9)))
_SUITED, _CONNECTED, _PAIRED = 0.025, 0.012, 0.02  # What each adds to a starting hand's equity while chips are behind.
_DRAW_BONUS = 0.3  # The same for a straight or flush draw, as a share of its chance to come in.


def numbered(cards: Iterable[str]) -> Cards:
    return tuple(map(CARD_NUMBERS.__getitem__, cards))


def starting_hand(pair: Cards) -> str:
    """The usual name of two hole cards: "AKs", "T9o" or "77"."""
    low, high = sorted(pair)
    return RANKS[high // 4] + RANKS[low // 4] + ("" if low // 4 == high // 4 else "s" if low % 4 == high % 4 else "o")


class Holdings(ABC):
    """The holdings of one street. Each sequence has an entry for each holding, unless it says otherwise."""

    of_pair: Sequence[int]
    """The holding of each of `PAIRS`, or -1 if one of its cards is on the board."""
    promise: Floats
    """The equity to add for what later bets can win, as with a draw."""

    def __init__(self, counts: Sequence[int]) -> None:
        total = sum(counts)
        self.even: Floats = array("d", [count / total for count in counts])
        """The weights of a random hand."""
        self.strength: Floats = array("d", self.equities(self.even))
        """The equity against a random hand."""
        self.best_first: Sequence[int] = array("h", sorted(range(len(counts)), key=self._rank))

    @abstractmethod
    def equities(self, weights: Floats) -> list[float]:
        """Each holding's share of the pot at a showdown against a range, whose weights add up to 1."""

    def holding(self, hole: Cards) -> int:
        low, high = sorted(hole)
        return self.of_pair[low * (2 * len(DECK) - low - 3) // 2 + high - 1]

    def _rank(self, holding: int) -> float:
        return -self.strength[holding]


class _StartingHands(Holdings):
    def __init__(self) -> None:
        text = files(__package__).joinpath("starting_hands.txt").read_text("ascii")
        rows = [line.split() for line in text.splitlines() if not line.startswith("#")]
        numbers = {row[0]: number for number, row in enumerate(rows)}
        self._against_tiers = [array("d", [int(cell) / 1000 for cell in row[1:]]) for row in rows]
        self.of_pair = array("h", [numbers[starting_hand(pair)] for pair in PAIRS])
        self.promise = array("d", map(_playability, numbers))
        super().__init__([{"s": 4, "o": 12}.get(name[-1], 6) for name in numbers])

    def equities(self, weights: Floats) -> list[float]:
        tiers = [sum(weights[start:end]) for start, end in pairwise(TIERS)]
        return [sum(map(mul, row, tiers)) for row in self._against_tiers]

    def _rank(self, holding: int) -> float:
        return holding


class _OnBoard(Holdings):
    """A holding ends as it is, or improves by one card. Two hands are taken to improve independently."""

    def __init__(self, board: Cards) -> None:
        groups, examples, sizes = _group(board)
        numbers: dict[_Future, int] = {}  # Groups with the same future are one holding, as most are on the river.
        of_group = [numbers.setdefault(_future(hole, board), len(numbers)) for hole in examples]
        futures, counts = list(numbers), [0] * len(numbers)
        for holding, size in zip(of_group, sizes, strict=True):
            counts[holding] += size
        self.of_pair = array("h", map([*of_group, -1].__getitem__, groups))
        places = sorted({place for future in futures for place, _ in future}, reverse=True)
        steps = {place: step for step, place in enumerate(places)}
        self._owners = array("h", [holding for holding, future in enumerate(futures) for _ in future])
        self._steps = array("h", [steps[place] for future in futures for place, _ in future])
        self._chances = array("d", [chance for future in futures for _, chance in future])
        self._height = len(places)
        self.promise = array("d", [_DRAW_BONUS * _chance_of_a_big_hand(future) for future in futures])
        super().__init__(counts)

    def equities(self, weights: Floats) -> list[float]:
        at_step, equities = [0.0] * self._height, [0.0] * len(weights)
        for owner, step, chance in zip(self._owners, self._steps, self._chances, strict=True):
            at_step[step] += weights[owner] * chance
        beaten = [so_far - tied / 2 for so_far, tied in zip(accumulate(at_step), at_step, strict=True)]
        for owner, step, chance in zip(self._owners, self._steps, self._chances, strict=True):
            equities[owner] += beaten[step] * chance
        return equities


def holdings_on(board: Cards) -> Holdings:
    return _on_board(board) if board else _starting_hands()


_starting_hands = cache(_StartingHands)
_on_board = lru_cache(maxsize=32)(_OnBoard)  # The house players at one table share a board.


def _playability(name: str) -> float:
    gap = RANKS.index(name[0]) - RANKS.index(name[1])
    return _SUITED * name.endswith("s") + _CONNECTED * max(0, 3 - gap) if gap else _PAIRED


def _group(board: Cards) -> tuple[Sequence[int], list[Cards], list[int]]:
    """Each pair's group, and each group's first pair and size. A suit matters only in a flush or a draw to one."""
    suits = [card % 4 for card in board]
    lacking = [(5 if len(board) == 5 else 4) - suits.count(suit) for suit in range(4)]
    alone = [card // 4 * 2 + (lacking[card % 4] <= 1) for card in range(len(DECK))]
    together = [card // 4 * 2 + (lacking[card % 4] <= 2) for card in range(len(DECK))]
    numbers: dict[int, int] = {}
    of_pair, examples, counts = array("h"), list[Cards](), list[int]()
    for pair in PAIRS:
        low, high = pair
        if low in board or high in board:
            of_pair.append(-1)
            continue
        kinds = alone if (high - low) % 4 else together
        if (number := numbers.setdefault(kinds[low] * 26 + kinds[high], len(counts))) == len(counts):
            examples.append(pair)
            counts.append(0)
        counts[number] += 1
        of_pair.append(number)
    return of_pair, examples, counts


def _future(hole: Cards, board: Cards) -> _Future:
    """The places at which a hand may end, with their chances. The last is its place now, and a lower one is better."""
    cards = hole + board
    now, futures, left = evaluate_cards(*cards), [], 1.0
    for place, outs in sorted(_improvements(hole, board)) if len(board) < 5 else ():
        if place < now:
            missed = (1 - outs / (len(DECK) - len(cards))) ** (5 - len(board))
            futures.append((place, left * (1 - missed)))
            left *= missed
    return (*futures, (now, left))


def _improvements(hole: Cards, board: Cards) -> Iterable[tuple[int, int]]:
    """The place and the number of outs of each way to improve: a flush, a straight, or a match for a hole card."""
    cards = hole + board
    suits = [card % 4 for card in cards]
    drawn_to = next((suit for suit in suits[:2] if suits.count(suit) == 4), None)
    if drawn_to is not None:
        outs = [card for card in range(drawn_to, len(DECK), 4) if card not in cards]
        yield max(evaluate_cards(*cards, outs[0]), evaluate_cards(*cards, outs[-1])), len(outs)
    shared = sum({1 << card // 4 for card in board})
    own = _completing(shared | 1 << hole[0] // 4 | 1 << hole[1] // 4) - _completing(shared)
    for ranks in (own, *({rank} for rank in {hole[0] // 4, hole[1] // 4})):
        outs = [4 * rank + suit for rank in ranks for suit in range(4) if suit != drawn_to]
        if outs := [card for card in outs if card not in cards]:
            yield evaluate_cards(*cards, min(outs)), len(outs)


@lru_cache(maxsize=512)
def _completing(ranks: int) -> frozenset[int]:
    """The ranks that would make a straight with those whose bits are set."""
    return frozenset(gap.bit_length() - 1 for run in _STRAIGHTS if (gap := run & ~ranks).bit_count() == 1)


def _chance_of_a_big_hand(future: _Future) -> float:
    worst_straight = 1609
    return sum(chance for place, chance in future[:-1] if place <= worst_straight < future[-1][0])
