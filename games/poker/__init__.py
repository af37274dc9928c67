"""Poker: nine variants, for two to ten seats. One hand is one game.

`game.py` is the plug-in, and passes each job on:

- A table's options: `formats.py`, `stake_options.py` and `house_choice.py`
- A hand in play: `deal.py` sets it up, and `hand.py` plays it by `rules.py`, with `dealer.py` and `showdown.py`
- What players type: `words.py`, `sizes.py` and `discards.py`. What they read: `text.py`, `news.py` and `picture.py`
- The proof of a fair deal: `commitment.py` makes it, and `audit.py` checks it
- Records: `phh.py` writes them, `referee/` judges them, and `review/` reviews a player's own
- Bots: `agents/` has the house, which also uses `no_limit/` and the trained agents of `limit/`
"""

from games.poker.game import Poker

__all__ = ["Poker"]
