"""A fast path for rendering the commonest message of a busy hall: the update that a seated player gets.

Most of such a stanza is the same from move to move, so it is rendered once with blanks, and only those are filled in.
A test checks that the result equals that of `write_plainly`.
"""

from collections import defaultdict
from functools import lru_cache

from arbiter.outbound.message_types import BareUpdate, ChatUpdate, UpdateInResult
from tablehall import Json
from tablehall.wire.protocol import Status, state_element, write_state, write_turn, write_view
from tablehall.wire.xml import BLANK, Escaped, Stencil, Xml, element, escape, escape_text

Update = BareUpdate | ChatUpdate | UpdateInResult
Moment = tuple[Escaped, Escaped, Escaped, Escaped]
"""What changes in a state from one update to the next: its `seq`, status, turn and view, ready for the blanks."""


def write_plainly(update: Update, id: str = "", body: str | None = None) -> Xml:
    """An update, rendered in the ordinary way. `id` and `body` are for a `ChatUpdate`, as its reader is to get them."""
    return _stanza(update, update.iq.id if isinstance(update, UpdateInResult) else id, body, write_state(update.state))


def moment(seq: int, status: Status, turn: tuple[int, ...], view: Json) -> Moment:
    return Escaped(f"{seq}"), Escaped(status), _write_turn(turn), escape_text(write_view(view))


class UpdateStencil(Stencil):
    """All updates of one kind, of one table, for one seat and device. Fill it by the method for that kind."""

    def __init__(self, update: Update) -> None:
        super().__init__(_stanza(update, BLANK, BLANK, state_element(update.state, BLANK, BLANK, BLANK, BLANK)))

    def bare(self, now: Moment) -> Xml:
        return self.fill(now)

    def in_result(self, id: str, now: Moment) -> Xml:
        return self.fill((escape(id), *now))

    def in_chat(self, id: str, body: str, now: Moment) -> Xml:
        return self.fill((escape(id), escape_text(body), *now))


class Stencils:
    """The stencil of the latest update of each kind that each seat was sent."""

    def __init__(self, arbiter: str) -> None:
        self._own_tables_end = f"@{arbiter}"
        self._by_table: defaultdict[str, dict[object, tuple[object, UpdateStencil]]] = defaultdict(dict)

    def of(self, update: Update) -> UpdateStencil:
        stencils, key = self._by_table[update.state.table], (type(update), update.state.seat)
        ends = _sender(update), update.to
        if (known := stencils.get(key)) is None or known[0] != ends:
            known = stencils[key] = ends, UpdateStencil(update)
        return known[1]

    def write(self, update: Update, id: str = "", body: str | None = None) -> Xml:
        """As `write_plainly`."""
        state = update.state
        # Another arbiter's table gets no stencil: its address may change, and nothing here would forget it.
        is_foreign = not state.jid.endswith(self._own_tables_end)
        if is_foreign or state.seat is None or (isinstance(update, ChatUpdate) and not body):
            return write_plainly(update, id, body)
        stencil, now = self.of(update), moment(state.seq, state.status, state.turn, state.view)
        if body:
            return stencil.in_chat(id, body, now)
        return stencil.in_result(update.iq.id, now) if isinstance(update, UpdateInResult) else stencil.bare(now)

    def forget(self, table: str) -> None:
        self._by_table.pop(table, None)


def _stanza(update: Update, id: str, body: str | None, state: Xml) -> Xml:
    sender, to = _sender(update), update.to
    if isinstance(update, BareUpdate):
        return element("message", state, type="chat", from_=sender, to=to)
    if isinstance(update, UpdateInResult):
        return element("iq", state, type="result", id=id, from_=sender, to=to)
    return element("message", body and element("body", body), state, from_=sender, to=to, type="chat", id=id)


def _sender(update: Update) -> str:
    if isinstance(update, BareUpdate):
        return update.state.jid
    return update.iq.to if isinstance(update, UpdateInResult) else update.sender


@lru_cache(256)
def _write_turn(turn: tuple[int, ...]) -> Escaped:
    return Escaped(write_turn(turn))
