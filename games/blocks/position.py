"""A game of blocks in play. Every seat places the same piece, and the placements are shown once all have chosen."""

import copy
from collections.abc import Sequence
from typing import Self

from games.blocks.grid import grid_of
from games.blocks.pieces import TURNS, piece_at
from games.blocks.text import ADVICE
from games.blocks.words import read_placement
from tablehall import Json, Outcome, Position, Refusal, Style, Text

FLAG = "flag"

# The values of `Outcome.reason`. Programs read their English, so it never changes.
_TIMEOUT = Text("timeout")
# Translators: Why a game of blocks ended. It follows "won by" or "game over by".
_LAST_PIECE = Text("placing the last piece")
# Translators: The blocks have reached the top. It follows "game over by".
_TOPPING_OUT = Text("topping out")
# Translators: Why a game of blocks ended. It follows "won by" or "game over by".
_LASTING_LONGER = Text("lasting longer")
# Translators: Why a game of blocks ended. It follows "won by" or "game over by".
_EQUAL_LINES = Text("equal lines")
# Translators: Why a game of blocks ended. It follows "won by" or "game over by".
_MORE_LINES = Text("more lines")
ENDINGS = (_TIMEOUT, _LAST_PIECE, _TOPPING_OUT, _LASTING_LONGER, _EQUAL_LINES, _MORE_LINES)


class BlocksPosition(Position):
    def __init__(self, setup: Json) -> None:
        self._setup, self._seats = setup, range(setup["seats"])
        self.grid = grid_of(setup["width"], setup["height"])
        self.stacks, self.lines = [0] * len(self._seats), [0] * len(self._seats)
        self.landed: list[int] = []
        """For each seat, the cells in which the last piece came to rest."""
        self.placed = 0
        self._piece, self._next = piece_at(setup, 0) or "", piece_at(setup, 1)
        self._fitting = [self.grid.fitting(0, self._piece) for _ in self._seats]
        self._chosen: dict[int, str] = {}
        self._dropped: list[tuple[int, str, int]] = []
        """The placements that the last action revealed: each one's seat, its action and the lines that it cleared."""
        self._flagged: int | None = None

    @property
    def turn(self) -> tuple[int, ...]:
        return () if self.outcome else tuple(seat for seat in self._seats if seat not in self._chosen)

    def read(self, seat: int, words: str, *, typed: bool = False) -> str:
        if seat not in self.turn:
            raise Refusal("out-of-turn", Text("It is not your turn."))
        if (action := read_placement(words)) is None:
            raise Refusal("unknown", Text.joined(" ", [Text("That is not a placement."), ADVICE]))
        if action in self._fitting[seat]:
            return action
        turns = len(TURNS[self._piece])
        if turns == 1 and action[1] != "1":
            # Translators: {piece} is a letter, such as T: "the T piece". A turn is one of its rotations.
            why = Text("The {piece} has only turn 1.", piece=self._piece)
        elif not 1 <= int(action[1]) <= turns:
            # Translators: {piece} is a letter, such as T: "the T piece". A turn is one of its rotations.
            why = Text("The {piece} has turns 1 to {last}.", piece=self._piece, last=turns)
        elif action in self.grid.placements[self._piece]:
            # Translators: "It" is the falling piece.
            why = Text("It would stick out at the top.")
        else:
            # Translators: "It" is the falling piece.
            why = Text("It would stick out on the right: name the column of its left edge.")
        advice = Text("You could type {action}.", action=self._fitting[seat][0])
        raise Refusal("illegal", why.with_advice(advice))

    def apply(self, seat: int, action: str) -> None:
        self._dropped = []
        if action == FLAG:
            self._flagged = seat
            self.outcome = Outcome(tuple(float(other != seat) for other in self._seats), _TIMEOUT)
            return
        self._chosen[seat] = action
        if len(self._chosen) == len(self._seats):
            self.landed = [self._drop(other, self._chosen.pop(other)) for other in self._seats]
            self._next_piece()

    def timeout(self, seat: int) -> str:
        return FLAG

    def view(self, seat: int | None) -> Json:
        return {
            "width": self.grid.width,
            "height": self.grid.height,
            "seat": seat,
            "grids": [self.grid.write(stack) for stack in self.stacks],
            "lines": list(self.lines),
            "placed": self.placed,
            "pieces": self._setup["pieces"],
            "piece": self._piece or None,
            "next": self._next,
            "legal": list(self._fitting[seat]) if seat is not None and seat in self.turn else [],
            "over": self.outcome is not None,
        }

    def news(self, names: Sequence[str], style: Style = "pieces") -> list[str]:
        if self._flagged is not None:
            return [Text("{name} has run out of time.", name=names[self._flagged])]
        stuck = (names[seat] for seat in self._seats if not self._fitting[seat])
        return [
            *(_tell_drop(names[seat], action, cleared) for seat, action, cleared in self._dropped),
            # Translators: {piece} is a letter, such as T: "the T piece".
            *(Text("{name} has no room for the {piece}.", name=name, piece=self._piece) for name in stuck),
        ]

    def copy(self) -> Self:
        return copy.deepcopy(self, {id(self.grid): self.grid})

    def _drop(self, seat: int, action: str) -> int:
        """Drops the piece into a seat's grid and clears full rows. Returns the cells in which it landed."""
        grid = self.grid
        [(_, _, cells)] = grid.drops(self.stacks[seat], [grid.placements[self._piece][action]])
        stack = self.stacks[seat] | cells
        cleared = grid.full_rows(stack).bit_count() // grid.width
        self.stacks[seat] = grid.clear(stack)
        self.lines[seat] += cleared
        self._dropped.append((seat, action, cleared))
        return cells

    def _next_piece(self) -> None:
        """Moves on to the next piece, and ends the game if there is none or a seat has no room for it."""
        self.placed += 1
        self._piece, self._next = self._next or "", piece_at(self._setup, self.placed + 1)
        if not self._piece:
            self.outcome = Outcome((1.0,), _LAST_PIECE) if len(self._seats) == 1 else self._on_lines()
            return
        self._fitting = [self.grid.fitting(stack, self._piece) for stack in self.stacks]
        if all(self._fitting):
            return
        if any(self._fitting):
            self.outcome = Outcome(tuple(float(bool(room)) for room in self._fitting), _LASTING_LONGER)
        else:
            self.outcome = Outcome((0.0,), _TOPPING_OUT) if len(self._seats) == 1 else self._on_lines()

    def _on_lines(self) -> Outcome:
        """The outcome of a race that both seats finish together: more lines win."""
        if len(set(self.lines)) == 1:
            return Outcome((0.5, 0.5), _EQUAL_LINES)
        return Outcome(tuple(float(lines == max(self.lines)) for lines in self.lines), _MORE_LINES)


def _tell_drop(name: str, action: str, cleared: int) -> Text:
    if not cleared:
        return Text("{name} plays {action}.", name=name, action=action)
    return Text.plural(
        "{name} plays {action} and clears {count} line.",
        "{name} plays {action} and clears {count} lines.",
        cleared,
        name=name,
        action=action,
    )
