"""`tablehall game check`: plays a game at random, and checks all that the hall relies on in it.

`rules.py` lists what is checked, and `suite.py` runs it all. `random_play.py` plays the games, and `game_checks.py`
checks each. To find secrets that leak, `twins.py` makes copies of a game that differ in one card or one action, and
`comparison.py` looks at who can tell a copy from the original.
"""
