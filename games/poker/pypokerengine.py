"""Seats a player class written for PyPokerEngine, unchanged, wherever an agent can sit."""

import sys
from random import Random
from typing import TYPE_CHECKING, Any

from tablehall import Agent, Json

if TYPE_CHECKING:
    from games.poker.pypokerengine_round import MirroredRound

_VARIANTS = ("holdem", "limit")


def adapt(player: object, random: Random | None) -> Agent | None:
    """Makes an agent of a PyPokerEngine player or of its class, or returns None for anything else.

    It does not import PyPokerEngine, which may not be installed: a real player class has already imported it.
    """
    players = sys.modules.get("pypokerengine.players")
    if players and isinstance(player, type) and issubclass(player, players.BasePokerPlayer):
        player = player()
    return PyPokerEngineAgent(player, random) if players and isinstance(player, players.BasePokerPlayer) else None


class PyPokerEngineAgent(Agent):
    """Turns views into PyPokerEngine's messages for `player`, and the player's answers into actions."""

    def __init__(self, player: Any, random: Random | None = None) -> None:
        super().__init__(random)
        self.player = player
        self._round: MirroredRound | None = None

    def observe(self, view: Json) -> None:
        from games.poker.pypokerengine_round import MirroredRound

        if view["variant"] not in _VARIANTS:
            raise ValueError(f"a PyPokerEngine player knows only hold'em, not {view['variant']}")
        if view["seat"] not in view["order"]:
            return
        messages = []
        if (last := self._round) is None or last.number != view["hand"]:
            self._round = MirroredRound(view)
            if last is None:
                self.player.set_uuid(view["players"][view["seat"]])
                messages.append(self._round.game_start(view))
        assert self._round
        for message in [*messages, *self._round.follow(view)]:
            self.player.receive_notification(message)

    def act(self, view: Json) -> str:
        """Asks the player. An amount is brought within the hall's limits, and a raise that is barred becomes a call."""
        self.observe(view)
        assert self._round
        answer = self.player.respond_to_ask(self._round.ask(view))
        # Courses that play limit have their players name the action alone.
        action, amount = (answer, 0) if answer is None or isinstance(answer, str) else answer
        if action not in ("fold", "call", "raise"):
            raise ValueError(f"declare_action gave {action!r}, which is not 'fold', 'call' or 'raise'")
        if action == "fold":
            return "fold"
        if action == "call" or view["min_raise"] is None:
            return "call" if view["to_call"] else "check"
        return f"{view['legal'][-1]} {min(max(int(amount), view['min_raise']), view['max_raise'])}"
