"""How a bot behaves at a table, apart from its agent's actions."""

import random
from dataclasses import dataclass

from tablehall._game import Game
from tablehall.wire import address
from tablehall.wire.protocol import State

LOST_TURNS = 3
"""The turns in a row on which an agent must stand badly enough, before the bot resigns."""
_CHEAPEST_FIRST = ("check", "bring-in", "fold")


@dataclass(frozen=True)
class TableBehaviour:
    """How a bot answers offers, what it says, when it resigns, and how long a turn takes."""

    obliging: bool = False
    """If true, the bot grants takebacks and leaves a draw offer to its agent. Otherwise it declines all offers."""
    longest_pause: float = 0
    """In seconds."""
    time_limit: float | None = None
    """The seconds that the agent may think. None to go by the clock."""
    greeting: str = ""
    goodbye: str = ""
    resign_at: float | None = None
    """How far behind the agent must say that it is. None to play every game out."""

    def hello(self, state: State) -> str | None:
        """What to say, once, when a game is about to begin or the bot is dealt in. A game that is resumed gets none."""
        is_starting = state.seat in state.view.get("awaited", ()) or "seats" in state.view
        return _filled(self.greeting, state) if self.greeting and is_starting and state.status == "playing" else None

    def farewell(self, state: State) -> str | None:
        """What to say at a table that is over, unless its game was aborted or the bot has left it."""
        was_played = state.seat is not None and (state.view.get("outcome") or {}).get("scores")
        return _filled(self.goodbye, state) if self.goodbye and was_played else None

    def is_lost(self, state: State, advantage: float | None) -> bool:
        """Whether a turn counts towards resigning. A table with chips has no `resign`."""
        if self.resign_at is None or advantage is None:
            return False
        return advantage <= -self.resign_at and "seats" not in state.view

    def reply(self, state: State) -> str | None:
        """The command that answers an opponent's offer. None if there is no offer, or the next action answers it."""
        offer = state.view.get("offer")
        if not offer or offer["seat"] == state.seat or state.seat not in offer.get("waiting", [state.seat]):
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


def _filled(line: str, state: State) -> str:
    players = state.view.get("players", ())
    me = players[state.seat] if state.seat is not None and state.seat < len(players) else None
    others = ", ".join(_name(jid) for jid in players if jid and jid != me)
    return line.replace("{me}", _name(me or "")).replace("{opponent}", others)


def _name(jid: str) -> str:
    """A guest's address is only random letters."""
    return "guest" if address.domain(jid).startswith("guest.") else address.local(jid)


def stand_in_action(game: Game, state: State) -> str:
    """What is played for an agent that has failed: a random action, but with chips at stake the cheapest."""
    legal = game.legal(state.view)
    cheapest = [words for words in _CHEAPEST_FIRST if words in legal and "seats" in state.view]
    return cheapest[0] if cheapest else random.choice(legal)


def deal_in_command(state: State) -> str | None:
    """The command that has a seat dealt in again: `back`, or `rebuy` if it has no chips. None unless it sits out."""
    own = state.view["seats"][state.seat] if "seats" in state.view else None
    if not (own and own["out"]):
        return None
    return "back" if own["stack"] or "prizes" in state.view or "tournament" in state.view else "rebuy"
