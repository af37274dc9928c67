"""The tables in memory: changing them, timing them and showing them."""
