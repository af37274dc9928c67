"""Agents that play poker."""

from games.poker.agents.house import House

__all__ = ["House"]
