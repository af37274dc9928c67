"""The tables that are in memory: loading them, changing them, timing their turns, and showing them to people."""
