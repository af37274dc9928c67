"""How a bot behaves at a table, apart from its agent's actions."""

import random
from dataclasses import dataclass

from tablehall.wire.protocol import State


@dataclass(frozen=True)
class TableBehaviour:
    """How a bot answers offers, and how long it pauses before it acts."""

    obliging: bool = False
    """If true, the bot grants takebacks and leaves a draw offer to its agent. Otherwise it declines all offers."""
    longest_pause: float = 0
    """In seconds."""

    def reply(self, state: State) -> str | None:
        """The command that answers an opponent's offer. None if there is no offer, or the next action answers it."""
        offer = state.view.get("offer")
        if not offer or offer["seat"] == state.seat:
            return None
        if self.obliging:
            return "accept" if offer["kind"] == "takeback" else None
        return None if state.my_turn else "decline"

    def pause(self, state: State, tempo: float) -> float:
        """The least seconds that the bot's turn should take, after a person took `tempo` seconds over theirs.

        This gives a person time to see each move, while a script that answers at once is answered at once.
        """
        clocks = state.view.get("clocks")
        spare = clocks[state.seat] / 1000 / 100 if clocks else self.longest_pause
        return min(self.longest_pause, tempo / 2, spare) * random.uniform(0.6, 1)


def deal_in_command(state: State) -> str | None:
    """The command that has a seat dealt in again: `back`, or `rebuy` if it has no chips. None unless it sits out."""
    own = state.view["seats"][state.seat] if "seats" in state.view else None
    if not (own and own["out"]):
        return None
    return "back" if own["stack"] or "prizes" in state.view or "tournament" in state.view else "rebuy"
