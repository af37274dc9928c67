"""A sit-and-go's chips, rising blinds and prizes."""

from tablehall import Json

FEE = 100
STACK = 1500
HANDS_A_LEVEL = 10
LEVELS = (  # The small blind, the big blind and the ante.
    (10, 20, 0),
    (15, 30, 0),
    (25, 50, 5),
    (50, 100, 10),
    (75, 150, 15),
    (100, 200, 25),
    (150, 300, 30),
    (250, 500, 50),
    (500, 1000, 100),
    (1000, 2000, 200),
)
_SHARES = ((3, (100,)), (6, (65, 35)), (10, (50, 30, 20)))  # Up to so many seats, the percentages by place.


def stakes(hand: int, hands_a_level: int = HANDS_A_LEVEL) -> Json:
    """The `blinds`, `ante` and `level` of the setup of a sit-and-go's hand with this number."""
    number = min((hand - 1) // hands_a_level + 1, len(LEVELS))
    last = number * hands_a_level if number < len(LEVELS) else None
    return level(number, first=(number - 1) * hands_a_level + 1, last=last)


def level(number: int, *, first: int, last: int | None) -> Json:
    """As `stakes`, for a level from hand `first` to hand `last`. Past `LEVELS`, stakes double every second level."""
    doublings, half = divmod(max(0, number - len(LEVELS)), 2)
    *blinds, ante = (chips * 2**doublings * (2 + half) // 2 for chips in LEVELS[min(number, len(LEVELS)) - 1])
    return {"blinds": blinds, "ante": ante, "level": {"number": number, "first": first, "last": last}}


def prizes(seats: int, fee: int) -> tuple[int, ...]:
    """The prizes from first place down. The winner also gets what rounding leaves over."""
    _, *shares = next(shares for most, shares in _SHARES if seats <= most)
    others = [seats * fee * share // 100 for share in shares]
    return (seats * fee - sum(others), *others)
