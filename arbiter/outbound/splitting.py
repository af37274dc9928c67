"""Splits a message that is too large for one stanza into smaller ones that say the same."""

from dataclasses import replace

from arbiter.outbound.message_types import (
    Announcement,
    BareUpdate,
    ChatNotice,
    ChatUpdate,
    Message,
    Relayed,
    RoomUpdate,
    Showing,
    SiblingNote,
)
from components.runtime.xmpp.sizes import NOTE_LIST_BYTES, json_size
from tablehall import Notice, State, Text


def split(message: Message) -> list[Message]:
    """Smaller messages to send in its place, in order. They may need splitting again. Empty if there are none."""
    match message:
        case RoomUpdate(showings=[showing]):
            return [replace(message, showings=[part], is_whole=False) for part in _split_showing(showing)]
        case RoomUpdate():
            return [replace(message, showings=[showing], is_whole=False) for showing in message.showings]
        case Announcement(devices=devices) if half := len(devices) // 2:
            return [replace(message, devices=devices[:half]), replace(message, devices=devices[half:])]
        case ChatUpdate(to, sender, state, str() as body):
            return [BareUpdate(to, state), ChatNotice(to, sender, _body_alone(state, body))]
        case SiblingNote(note=Relayed(jid=jid, via=via, state=State() as state, body=str() as body)):
            notes = Relayed(jid=jid, via=via, state=state), Relayed(jid=jid, via=via, notice=_body_alone(state, body))
            return [replace(message, note=note) for note in notes]
        case SiblingNote():
            return _in_plain_words(message)
    return []


def _split_showing(showing: Showing) -> list[Showing]:
    """Halves the devices. If they are not what makes it large, it first parts the state from the body."""
    if showing.state and showing.body and json_size(showing.devices) <= NOTE_LIST_BYTES:
        return [replace(showing, body=None, picture=None), replace(showing, state=None)]
    if half := len(showing.devices) // 2:
        return [replace(showing, devices=showing.devices[:half]), replace(showing, devices=showing.devices[half:])]
    return []


def _body_alone(state: State, body: str) -> Notice:
    return Notice.of("update", body, table=state.table)


def _in_plain_words(message: SiblingNote) -> list[Message]:
    """The note with each `Text` as its English alone, since one that can be translated is many times as large."""
    plain: dict[str, Notice | str] = {}
    for name, value in vars(message.note).items():
        if isinstance(value, Text):
            plain[name] = str(value)
        elif isinstance(value, Notice) and isinstance(value.text, Text):
            plain[name] = replace(value, text=str(value.text))
    return [replace(message, note=message.note.model_copy(update=plain))] if plain else []
