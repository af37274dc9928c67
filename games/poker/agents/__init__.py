"""The house's poker player, and the agents that it uses for most variants and levels."""

from games.poker.agents.house import House

__all__ = ["House"]
