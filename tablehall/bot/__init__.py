"""Runs an agent online: `player` finds the tables, `seat` plays one, and `matchmaker` takes games by a `policy`."""
