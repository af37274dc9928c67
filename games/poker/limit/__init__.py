"""Agents for heads-up limit hold'em, and their parts. Playing needs NumPy; training and measuring need Numba too.

Cards are numbered as in `DECK`. Position 0 posts the big blind and position 1 has the button, as at an ACPC dealer.
Chips are counted in big blinds. A node is a point in the betting tree of `betting.py`, and a table is the arrays that
training makes for an agent. "By hand and street" names an array's axes, in order.
"""
