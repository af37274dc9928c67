"""A player's own review of their hands at a table.

Only `seen.py` is given a record, which holds the whole deck. All else works from the `SeenHand` that it makes, so no
figure can draw on a card that the reader never saw.
"""
