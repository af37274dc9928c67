"""A freezeout: one game with chips over many tables, until one player has them all.

Two arbiters share the work, which may be the same one. The lobby's has the entrants and moves every wallet's chips
(`conductor`, `mirror`). The freezeout's owner has all its tables, and decides places (`floor`). Each writes only its
own rows and reads the other's, so a note between them may be lost. It only makes the other read sooner.
"""
