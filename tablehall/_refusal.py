"""`Refusal`, the exception with which the hall and its games turn down a request, and its conditions."""

from typing import Literal

Condition = Literal[
    "unknown",  # The words are neither a command nor an action.
    "malformed",  # A known command, or a stanza, with a part missing or wrong.
    "illegal",  # Against the rules of the game or of the table.
    "ambiguous",  # More than one legal action fits the words.
    "out-of-turn",
    "stale",  # The action answers a state that has passed.
    "not-found",  # No such table, member or challenge.
    "forbidden",  # Not this sender's to do.
    "limited",  # Too many or too fast.
    "unavailable",  # The hall's fault or a temporary one: the same request may work later.
]
PASSING: tuple[Condition, ...] = ("unavailable", "limited")
"""The conditions after which the same request is worth sending again."""


class Refusal(Exception):
    """A request was turned down, and changed nothing.

    Programs branch on `condition`. `text` tells a person what was wrong and what to type instead.
    """

    def __init__(self, condition: Condition, text: str) -> None:
        super().__init__(condition, text)
        self.condition = condition
        self.text = text

    def __str__(self) -> str:
        return self.text
