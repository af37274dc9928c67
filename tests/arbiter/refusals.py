"""Sends a command that the arbiter must refuse."""

import pytest

from tablehall import Refusal


async def refusal(person, words, **where):
    with pytest.raises(Refusal) as refused:
        await person.commands(words, **where)
    return refused.value


async def refused_as(person, words):
    """The refusal's condition."""
    return (await refusal(person, words)).condition
