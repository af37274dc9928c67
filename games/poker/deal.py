"""The setup of a table's next hand: who is in, where the button and the blinds are, and the order of the deck.

The big blind moves on by one player each hand. The small blind takes the seat where the big blind was, and the button
the seat where the small blind was, even if that seat is now empty: the card room's dead button. Whoever misses
either blind is not dealt in again until the big blind reaches them.
"""

from collections.abc import Sequence
from random import Random

from games.poker import tournament
from games.poker.house_choice import house_of
from games.poker.layout import shuffled_deck
from games.poker.variants import VARIANTS
from tablehall import Json, Seat

_STUD_ANTES_A_BET = 5


def next_setup(options: Json, seats: Sequence[Seat | None], last: Json | None, random: Random) -> Json | None:
    """The setup of the hand after `last`, or None while fewer than two seats have chips."""
    ready = {number: seat for number, seat in enumerate(seats) if seat and seat.stack > 0}
    if len(ready) < 2:
        return None
    variant, hand = VARIANTS[options["variant"]], last["hand"] + 1 if last else 1
    stakes = _stakes(options, hand, last)
    stakes["ante"] = ante_for(options, stakes["blinds"][1], stakes["ante"])
    if last is None:
        playing, places = list(ready), {"button": random.choice(list(ready))}
    elif variant.stud:
        playing, places = list(ready), {"button": _clockwise(list(ready), after=last["button"])[0]}
    else:
        playing, places = _move_blinds(ready, last, has_debts="level" not in options)
    known = last.get("players", ()) if last else ()
    players = [known[number] if known else None for number in range(len(seats))]
    for number, seat in ready.items():
        players = [seat.player if n == number else None if p == seat.player else p for n, p in enumerate(players)]
    return {
        "variant": variant.name,
        **stakes,
        **house_of(options),
        "hand": hand,
        **places,
        "players": players,
        "stacks": [ready[number].stack if number in playing else None for number in range(len(seats))],
        "deck": shuffled_deck(variant, random),
        "salt": random.randbytes(32).hex(),
    }


def ante_for(options: Json, big: int, usual: int) -> int:
    """The ante that a table's options name. Failing that, stud's own for this big bet, or else the `usual` one."""
    stud = VARIANTS[options["variant"]].stud
    return int(options.get("ante", max(1, big // _STUD_ANTES_A_BET) if stud else usual))


def dealing_order(setup: Json) -> list[int]:
    """The seats in the hand, from the left of the button round to the button."""
    return _clockwise([seat for seat, stack in enumerate(setup["stacks"]) if stack], after=setup["button"])


def blind_seats(setup: Json) -> tuple[int, int]:
    """The seats of the small blind, which may be dead, and the big. Heads-up, the button posts the small one."""
    if "big" in setup:
        return setup["small"], setup["big"]
    first, second, *others = dealing_order(setup)
    return (first, second) if others else (second, first)


def blind_order(setup: Json) -> list[int]:
    """All the table's seats, in the order in which the big blind comes to them after this hand. In stud, the button."""
    after = setup["button"] if VARIANTS[setup["variant"]].stud else blind_seats(setup)[1]
    return _clockwise(range(len(setup["stacks"])), after)


def _stakes(options: Json, hand: int, last: Json | None) -> Json:
    """The `blinds`, the usual `ante` and any `level` of the hand with this number."""
    if number := options.get("level"):
        going_on = last and last.get("level", {}).get("number") == number
        return tournament.level(number, first=last["level"]["first"] if last and going_on else hand, last=None)
    if "fee" in options:
        return tournament.stakes(hand, options.get("hands_a_level", tournament.HANDS_A_LEVEL))
    return {"blinds": list(options["blinds"]), "ante": 0}


def _move_blinds(ready: dict[int, Seat], last: Json, *, has_debts: bool) -> tuple[list[int], Json]:
    """Returns the seats that are dealt in, and the setup's keys for the button, the blinds and those who wait.

    With `has_debts`, a player who misses a blind must wait for the big blind. That is false in a freezeout, where
    nobody chooses to leave a table or to come back to it.
    """
    button, small = blind_seats(last)
    big, following, *_ = _clockwise(list(ready), after=small)
    known: list[str | None] = last.get("players") or [None] * len(last["stacks"])
    circle = _clockwise(range(len(known)), after=small)
    staying = [n for n, seat in ready.items() if last["stacks"][n] and known[n] in (None, seat.player)]
    missed = circle[: circle.index(big)] + ([] if small in staying else [small])
    owing = _debtors(ready, known, last.get("owing", ()), missed) - {ready[big].player} if has_debts else set()
    clear = [number for number, seat in ready.items() if seat.player not in owing]
    behind = circle[circle.index(button) + 1 :]
    playing = [number for number in clear if number == big or number in staying or number not in behind]
    if restart := len(playing) < 2:
        # Nobody waits for the button. Failing that, the next due for the big blind posts the small, and still owes.
        playing = clear if len(clear) > 1 else [big, following]
    if len(playing) == 2:
        button = small = _clockwise(playing, after=big)[0]
    elif restart:
        *_, button, small, _ = _clockwise(playing, after=big)
    waiting = [number for number in ready if number not in playing]
    return playing, {"button": button, "small": small, "big": big, "owing": sorted(owing), "waiting": waiting}


def _debtors(ready: dict[int, Seat], known: list[str | None], before: Sequence[str], missed: list[int]) -> set[str]:
    """The players who must wait for the big blind: they have missed a blind, or have come back to another seat.

    `known` has the player who last had each seat, and `missed` the seats that a blind passes over in this hand.
    """
    absent = {player for number, player in enumerate(known) if player and (player in before or number in missed)}
    arrived = (seat for number, seat in ready.items() if seat.player != known[number])
    return absent | {seat.player for seat in arrived if seat.returning or seat.player in known}


def _clockwise(seats: Sequence[int], after: int) -> list[int]:
    return sorted(seats, key=lambda seat: (seat <= after, seat))
