"""Tournaments: their values, their formats, and the director that runs them in the lobby's arbiter."""
