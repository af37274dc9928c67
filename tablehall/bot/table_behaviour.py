"""How a bot behaves at a table, apart from its agent's actions."""

import random
from dataclasses import dataclass

from tablehall.wire.protocol import State


@dataclass(frozen=True)
class TableBehaviour:
    obliging: bool = False
    """Grants takebacks, and keeps the offer of a draw for its agent's next turn. Otherwise offers are declined."""
    longest_pause: float = 0

    def reply(self, state: State) -> str | None:
        """The answer to an opponent's offer in a game in play. With none, the next action declines it."""
        offer = state.view.get("offer")
        if not offer or offer["seat"] == state.seat:
            return None
        if self.obliging:
            return "accept" if offer["kind"] == "takeback" else None
        return None if state.my_turn else "decline"

    def pause(self, state: State, tempo: float) -> float:
        """The least that a turn takes, after a person took `tempo` seconds over theirs.

        So a person has time to see each move, and a script that answers at once is answered at once.
        """
        clocks = state.view.get("clocks")
        spare = clocks[state.seat] / 1000 / 100 if clocks else self.longest_pause
        return min(self.longest_pause, tempo / 2, spare) * random.uniform(0.6, 1)


def deal_in_command(state: State) -> str | None:
    """The command that has a seat dealt in again, if it sits out."""
    own = state.view["seats"][state.seat] if "seats" in state.view else None
    if not (own and own["out"]):
        return None
    return "back" if own["stack"] or "prizes" in state.view else "rebuy"
