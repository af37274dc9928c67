"""Referees hands in the Poker Hand History format (PHH) by the rules of a live table.

Start at `verdicts.py`. It has `entries.py` cut a file into hands, `fields.py` check each hand's fields, and `replay.py`
play its actions. `rake.py` then compares the stacks with those that the record gives.
"""
