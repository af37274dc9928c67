"""A fast path for the commonest message of a busy hall: the update that a seated program gets.

Most of such a stanza is the same from move to move, so it is rendered once with blanks, and only those are filled in.
A test checks that the result equals that of `write_plainly`.
"""

from functools import lru_cache

from tablehall import State
from tablehall.wire.protocol import state_element, write_state, write_turn, write_view
from tablehall.wire.xml import BLANK, Escaped, Stencil, Xml, element, escape


def write_plainly(state: State, device: str) -> Xml:
    """An update with no body, rendered in the ordinary way."""
    return element("message", write_state(state), type="chat", from_=state.jid, to=device)


@lru_cache(256)
def _write_turn(turn: tuple[int, ...]) -> Escaped:
    return Escaped(write_turn(turn))


class Stencils:
    def __init__(self) -> None:
        self._by_table: dict[str, dict[int, tuple[str, Stencil]]] = {}  # By seat: the device, and its stencil.
        self._last_view: object = None
        self._last_blanks: tuple[Escaped, ...] = ()

    def write(self, state: State, device: str) -> Xml:
        """An update with no body. Seats that share one view, as in chess, also share its JSON."""
        if state.seat is None:
            return write_plainly(state, device)
        seats = self._by_table.get(state.table) or self._by_table.setdefault(state.table, {})
        if (known := seats.get(state.seat)) is None or known[0] != device:
            blank = state_element(state, BLANK, BLANK, BLANK, BLANK)
            known = seats[state.seat] = (
                device,
                Stencil(element("message", blank, type="chat", from_=state.jid, to=device)),
            )
        if state.view is not self._last_view:
            view = escape(write_view(state.view))
            self._last_view = state.view
            self._last_blanks = Escaped(f"{state.seq}"), Escaped(state.status), _write_turn(state.turn), view
        return known[1].fill(*self._last_blanks)

    def forget(self, table: str) -> None:
        self._by_table.pop(table, None)
