"""A game and format to be learnt, and the arrays that a learner gets. Environments and seated agents share them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from operator import index
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from tablehall._game import Encoding, Format, Game, Json
from tablehall._plugins import load_game
from tablehall._refusal import Refusal

Observation = dict[str, NDArray[Any]]
_MOST_LISTED = 8


class Task(NamedTuple):
    game: Game
    format: Format
    encoding: Encoding

    @classmethod
    def named(cls, words: str) -> Self:
        """The task that a player's words ask for, or a `Refusal`. It seats two, unless they name another size."""
        name, *options = words.split() or [""]
        game = load_game(name.lower())
        format = game.configure(options)
        if format.seats > 2:
            with suppress(Refusal):
                format = game.configure(options, seats=2)
        if format.prizes:
            raise Refusal("illegal", "An episode is one deal with fresh stacks, so a tournament has no environment.")
        return cls(game, format, game.encoding(format))

    def observation(self, view: Json, seat: int | None, legal: Iterable[int]) -> Observation:
        encoding = self.encoding
        numbers = np.asarray(encoding.observe(view, seat), np.float32).reshape(encoding.shape)
        mask = np.zeros(len(encoding.actions), np.int8)
        for action in legal:
            mask[action] = 1
        return {"observation": numbers, "action_mask": mask}

    def words(self, action: Any, legal: Mapping[int, str]) -> str:
        """The game's own action for a learner's number, or a `Refusal` that lists those of the mask."""
        try:
            return legal[index(action)]
        except (KeyError, TypeError):
            listed = ", ".join(f"{one} ({self.encoding.actions[one]})" for one in sorted(legal)[:_MOST_LISTED])
            more = f" and {len(legal) - _MOST_LISTED} more" if len(legal) > _MOST_LISTED else ""
            why = f"The action {action!r:.60} is not legal now. Choose an integer that action_mask allows"
            raise Refusal("illegal", f"{why}: {listed}{more}.") from None
