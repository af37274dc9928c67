"""The setup of a table's next hand: who is in, where the button and the blinds are, and the order of the deck.

The big blind moves on by one player each hand. The small blind takes the seat where the big blind was, and the button
the seat where the small blind was, even if that seat is now empty: the card room's dead button.
"""

from collections.abc import Sequence
from random import Random

from games.poker import tournament
from games.poker.cards import DECK
from games.poker.layout import deck_size
from games.poker.variants import VARIANTS
from tablehall import Json, Seat

_STUD_ANTES_A_BET = 5


def next_setup(options: Json, seats: Sequence[Seat | None], last: Json | None, random: Random) -> Json | None:
    """The setup of the hand after `last`, or None while fewer than two seats have chips."""
    ready = {number: seat for number, seat in enumerate(seats) if seat and seat.stack > 0}
    if len(ready) < 2:
        return None
    variant, hand = VARIANTS[options["variant"]], last["hand"] + 1 if last else 1
    stakes: Json = tournament.stakes(hand) if "fee" in options else {"blinds": list(options["blinds"]), "ante": 0}
    if variant.stud:
        stakes["ante"] = max(1, stakes["blinds"][1] // _STUD_ANTES_A_BET)
    if last is None:
        playing, places = list(ready), {"button": random.choice(list(ready))}
    elif variant.stud:
        playing, places = list(ready), {"button": _clockwise(list(ready), after=last["button"])[0]}
    else:
        playing, places = _move_blinds(ready, last)
    known = last.get("players", ()) if last else ()
    players = [known[number] if known else None for number in range(len(seats))]
    for number, seat in ready.items():
        players = [seat.player if n == number else None if p == seat.player else p for n, p in enumerate(players)]
    return {
        "variant": variant.name,
        **stakes,
        "hand": hand,
        **places,
        "players": players,
        "stacks": [ready[number].stack if number in playing else None for number in range(len(seats))],
        "deck": [card for _ in range(deck_size(variant) // len(DECK)) for card in random.sample(DECK, len(DECK))],
        "salt": random.randbytes(32).hex(),
    }


def dealing_order(setup: Json) -> list[int]:
    """The seats in the hand, from the left of the button round to the button."""
    return _clockwise([seat for seat, stack in enumerate(setup["stacks"]) if stack], after=setup["button"])


def blind_seats(setup: Json) -> tuple[int, int]:
    """The seats of the small blind, which may be dead, and the big. Heads-up, the button posts the small one."""
    if "big" in setup:
        return setup["small"], setup["big"]
    first, second, *others = dealing_order(setup)
    return (first, second) if others else (second, first)


def _move_blinds(ready: dict[int, Seat], last: Json) -> tuple[list[int], Json]:
    """Returns the seats that are dealt in, and the setup's keys for the button and the blinds.

    The key `owing` lists the players who must wait for the big blind, because they missed it or changed seats.
    """
    button, small = blind_seats(last)
    big = _clockwise(list(ready), after=small)[0]
    known: list[str | None] = last.get("players") or [None] * len(last["stacks"])
    circle = _clockwise(range(len(known)), after=small)
    moved = {seat.player for number, seat in ready.items() if seat.player in known and seat.player != known[number]}
    passed = {known[number] for number in circle[: circle.index(big)]}
    owing = {player for player in known if player and player in {*last.get("owing", ()), *moved, *passed}}
    owing.discard(ready[big].player)
    behind = circle[circle.index(button) + 1 :]
    late = [
        number for number in ready if not last["stacks"][number] or known[number] not in (None, ready[number].player)
    ]
    waiting = [number for number in late if number != big and (number in behind or ready[number].player in owing)]
    playing = [number for number in ready if number not in waiting]
    if restart := len(playing) < 2:
        playing, owing = list(ready), set()
    if len(playing) == 2:
        button = small = _clockwise(playing, after=big)[0]
    elif restart or big in [button, *behind]:
        *_, button, small, _ = _clockwise(playing, after=big)
    return playing, {"button": button, "small": small, "big": big, "owing": sorted(owing)}


def _clockwise(seats: Sequence[int], after: int) -> list[int]:
    return sorted(seats, key=lambda seat: (seat <= after, seat))
