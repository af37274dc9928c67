"""Reads the words that ask for a poker table: `limit 5/10 heads-up fast`, `omaha sng 500 9max`."""

import re
from collections.abc import Sequence

from games.poker import tournament
from games.poker.variants import VARIANTS, Variant
from tablehall import Format, Refusal, Text, TimeControl

BLINDS = (1, 2)
LARGEST_BLIND = 1_000_000
LARGEST_FEE = 1_000_000
STACK_IN_BIG_BLINDS = 100
SEATS = 6

_PACE = (TimeControl(base=30, delay=30), 3.0)
_FAST_PACE = (TimeControl(base=10, delay=10), 0.2)
_SLASH_IN_A_NAME = re.compile(r"(?<=hi)/(?=lo)|(?<=high)/(?=low)|(?<=[a-z])/(?=8(?!\S))")
_BLINDS = re.compile(r"(?<!\S)(\S+?) ?/ ?(\S+)")
_SEATS = re.compile(r"(?<!\S)(?:heads[- ]?up|hu|([0-9]{1,3})[- ]?(?:max|seats?|handed|players))(?!\S)")
_FAST = re.compile(r"(?<!\S)fast(?!\S)")
_SIT_AND_GO = re.compile(r"(?<!\S)(?:sng|sit[- ]?(?:and|&|n)[- ]?go|tournament)(?: +([0-9]{1,9})(?! card))?(?!\S)")
_OPTIONAL_PREFIX = re.compile(r"(?:seven|7)card(?=stud|razz)|(?:27|deucetoseven)(?:lowball)?(?=single|triple)")
_LIMITS = {"No-limit": ("nolimit", "nl"), "Pot-limit": ("potlimit", "pl"), "Fixed-limit": ("fixedlimit", "limit", "fl")}


def read_format(words: Sequence[str], seats: int | None) -> Format:
    text = _SLASH_IN_A_NAME.sub("", " ".join(words).casefold())
    rest = _FAST.sub("", _SEATS.sub("", _BLINDS.sub("", text)))
    variant = _variant(_SIT_AND_GO.sub("", rest))
    seats = _seats({int(count or 2) for count in _SEATS.findall(text)}, seats, variant)
    clock, pause = _FAST_PACE if _FAST.search(text) else _PACE
    if fees := _SIT_AND_GO.findall(rest):
        if _BLINDS.search(text):
            raise Refusal("malformed", Text("A sit-and-go sets its own blinds, so leave them out: poker sng 500."))
        fee = _fee(fees)
        options = {"variant": variant.name, "blinds": tournament.stakes(1)["blinds"], "fee": fee}
        title = Text("{variant} sit-and-go {fee}", variant=variant.title, fee=fee)
        return Format(title, seats, options, clock, tournament.STACK, pause, tournament.prizes(seats, fee))
    small, big = _blinds(_BLINDS.findall(text))
    options = {"variant": variant.name, "blinds": [small, big]}
    title = Text("{variant} {small}/{big}", variant=variant.title, small=small, big=big)
    return Format(title, seats, options, clock, STACK_IN_BIG_BLINDS * big, pause)


def _variant(text: str) -> Variant:
    asked = _OPTIONAL_PREFIX.sub("", re.sub(r"[\s'’.-]", "", text)) or "holdem"
    for variant in VARIANTS.values():
        for name in (variant.name, *variant.aliases.split()):
            if any(asked in (limit + name, name + limit) for limit in ("", *_LIMITS[variant.limit])):
                return variant
    why = Text(
        "Poker takes a variant ({variants}), blinds or sng, a table size and fast, each if you like: "
        "poker holdem 1/2 6max.",
        variants=", ".join(VARIANTS),
    )
    raise Refusal("malformed", why)


def _blinds(named: Sequence[tuple[str, str]]) -> tuple[int, int]:
    if not named:
        return BLINDS
    if len(named) == 1 and all(re.fullmatch("[0-9]{1,9}", blind) for blind in named[0]):
        small, big = map(int, named[0])
        if 0 < small < big <= LARGEST_BLIND:
            return small, big
    why = Text("Give the blinds once, as whole numbers from 1 to {most}, small first: 5/10.", most=LARGEST_BLIND)
    raise Refusal("malformed", why)


def _fee(named: Sequence[str]) -> int:
    fees = {int(fee) for fee in named if fee} or {tournament.FEE}
    if len(fees) > 1 or not 0 < min(fees) <= LARGEST_FEE:
        why = Text("Give the fee once, as a whole number from 1 to {most}: sng 500.", most=LARGEST_FEE)
        raise Refusal("malformed", why)
    return min(fees)


def _seats(named: set[int], fixed: int | None, variant: Variant) -> int:
    if fixed is not None and named - {fixed}:
        raise Refusal("malformed", Text("This table seats {seats}, so leave its size out.", seats=fixed))
    sizes = named or {SEATS if fixed is None else fixed}
    if len(sizes) > 1 or not 2 <= min(sizes) <= variant.seats:
        raise Refusal("malformed", Text("Give one table size, from heads-up to {most}max.", most=variant.seats))
    return min(sizes)
