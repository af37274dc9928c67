"""A fast path for the update that a seated person gets in chat. Its markup is rendered once, with blanks for the rest.

A test checks that the result equals that of `write_plainly`.
"""

from arbiter.outbound.message_types import ChatUpdate
from tablehall import State
from tablehall.wire.protocol import state_element, write_state, write_turn, write_view
from tablehall.wire.xml import BLANK, Stencil, Xml, element, escape_all, join


def write(update: ChatUpdate, id: str, body: str | None, at: State) -> Xml:
    """An update's stanza, given its body and its state as its reader is to see them. The picture is left out."""
    if not body or at.seat is None:
        return write_plainly(update, id, body, at)
    sender, to, safe_id, *attributes = escape_all(
        *(update.sender, update.to, id),
        *(at.table, at.jid, at.room, at.game, f"{at.seq}", at.status, f"{at.seat}", write_turn(at.turn)),
    )
    return _STENCIL.fill(sender, to, safe_id, join([body]), *attributes, join([write_view(at.view)]))


def write_plainly(update: ChatUpdate, id: str, body: str | None, at: State) -> Xml:
    return _message(update.sender, update.to, id, body, write_state(at))


def _message(sender: str, to: str, id: str, body: str | None, state: Xml) -> Xml:
    return element("message", body and element("body", body), state, from_=sender, to=to, type="chat", id=id)


def _with_blanks() -> Xml:
    anywhere = State(BLANK, BLANK, BLANK, BLANK, 0, "playing", BLANK, (), {})  # type: ignore[arg-type]
    return _message(BLANK, BLANK, BLANK, BLANK, state_element(anywhere, BLANK, BLANK, BLANK, BLANK))


_STENCIL = Stencil(_with_blanks())
