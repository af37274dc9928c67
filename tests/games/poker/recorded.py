"""Hands written as PHH in a line or two, and the referee's verdicts on them."""

import json
from io import StringIO

from games.poker.referee.verdicts import referee


def hand(stacks, holes, actions="", *, blinds=(1, 2), **changes):
    """`holes` has a word for each player, and semicolons part the `actions`. A field set to None is left out."""
    deal = [f"d dh p{player} {cards}" for player, cards in enumerate(holes.split(), 1)]
    fields = {
        "variant": "NT",
        "antes": [0] * len(stacks),
        "blinds_or_straddles": [*blinds, *[0] * (len(stacks) - 2)],
        "min_bet": blinds[1],
        "starting_stacks": stacks,
        "actions": deal + [action.strip() for action in actions.split(";") if action],
    }
    lines = (f"{name} = {json.dumps(value)}\n" for name, value in (fields | changes).items() if value is not None)
    return "".join(lines).replace("Infinity", "inf")


def verdicts(text):
    return [verdict.data for verdict in referee(StringIO(text))]


def verdict(text):
    [only] = verdicts(text)
    return only
