"""The house's no-limit hold'em player, which needs neither NumPy nor Numba.

Start at `agent.py`. During a hand, `reading.py` keeps a range for every player: how likely they are to have each
holding. `holdings.py` groups hole cards into holdings, and `ranges.py` narrows a range after each action.
`opponent.py` estimates which holdings another player would act with, and `strategy.py` decides the house's own play.
"""
