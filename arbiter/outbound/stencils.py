"""A fast path for the commonest message of a busy hall: the update that a seated program gets.

Most of such a stanza is the same from move to move, so it is rendered once with blanks, and only those are filled in.
A test checks that the result equals that of `write_plainly`.
"""

from collections import defaultdict
from functools import lru_cache

from arbiter.outbound.message_types import BareUpdate, BareUpdates, UpdateInResult
from components.runtime.xmpp.stanza import Stanza
from tablehall import State
from tablehall.wire.protocol import state_element, write_state, write_turn, write_view
from tablehall.wire.xml import BLANK, Escaped, Stencil, Xml, element, escape, join


def write_plainly(update: BareUpdate) -> Xml:
    """An update with no body, rendered in the ordinary way."""
    return _message(update, write_state(update.state))


class Stencils:
    def __init__(self) -> None:
        self._by_table: defaultdict[str, dict[object, tuple[object, Stencil]]] = defaultdict(dict)
        """By its shape, such as one seat's message or all seats' together: whom a stencil is for, and the stencil."""

    def write(self, update: BareUpdate) -> Xml:
        if (state := update.state).seat is None:
            return write_plainly(update)
        stencils = self._by_table[state.table]
        if (known := stencils.get(state.seat)) is None or known[0] != update.to:
            known = stencils[state.seat] = update.to, Stencil(_with_blanks(update))
        return known[1].fill(*_changing_parts(state))

    def write_result(self, update: UpdateInResult) -> Xml:
        iq, state = update.iq, update.state
        stencils, key, ends = self._by_table[state.table], ("result", state.seat), (iq.to, iq.sender)
        if (known := stencils.get(key)) is None or known[0] != ends:
            known = stencils[key] = ends, Stencil(_with_blanks(update))
        return known[1].fill(escape(iq.id), *_changing_parts(state))

    def write_all(self, updates: BareUpdates) -> Xml:
        if updates.answers:
            return self._write_all_with_result(updates, updates.answers)
        stencils = self._by_table[updates.state.table]
        if (known := stencils.get(None)) is None or known[0] != updates.devices:
            known = stencils[None] = updates.devices, Stencil(join(map(_with_blanks, updates.one_by_one())))
        return known[1].fill(*_changing_parts(updates.state) * len(updates.devices))

    def _write_all_with_result(self, updates: BareUpdates, iq: Stanza) -> Xml:
        stencils, devices, parts = self._by_table[updates.state.table], updates.devices, _changing_parts(updates.state)
        key, ends = ("all", devices.index(iq.sender)), (devices, iq.to)
        if (known := stencils.get(key)) is None or known[0] != ends:
            known = stencils[key] = ends, Stencil(join(map(_with_blanks, updates.one_by_one())))
        return known[1].fill(*parts * (len(devices) - 1), escape(iq.id), *parts)

    def forget(self, table: str) -> None:
        self._by_table.pop(table, None)


def _message(update: BareUpdate, state: Xml) -> Xml:
    return element("message", state, type="chat", from_=update.state.jid, to=update.to)


def _with_blanks(update: BareUpdate | UpdateInResult) -> Xml:
    state = state_element(update.state, BLANK, BLANK, BLANK, BLANK)
    if isinstance(update, UpdateInResult):
        return element("iq", state, type="result", id=BLANK, from_=update.iq.to, to=update.to)
    return _message(update, state)


def _changing_parts(state: State) -> tuple[Escaped, ...]:
    return Escaped(f"{state.seq}"), Escaped(state.status), _write_turn(state.turn), escape(write_view(state.view))


@lru_cache(256)
def _write_turn(turn: tuple[int, ...]) -> Escaped:
    return Escaped(write_turn(turn))
