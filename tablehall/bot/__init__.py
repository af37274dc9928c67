"""Runs an agent online: `player` finds the tables, `seat` plays one, and `host` takes games by a `policy`."""
