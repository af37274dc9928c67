"""What the searches share: a game to try words on, and the faults that the hall has logged."""

import random

from tablehall import Seat


def begin(terms):
    seats = [Seat(f"p{seat}@example.net", terms.format.stack or 0) for seat in range(terms.format.seats)]
    return terms.rules.start(terms.rules.deal(terms.format, seats, None, random.Random(1)).setup)


def faults(caplog):
    return [record.getMessage() for record in caplog.records if record.exc_info]
