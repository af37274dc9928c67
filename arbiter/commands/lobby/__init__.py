"""Commands for finding a game or a table."""
