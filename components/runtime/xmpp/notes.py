"""Notes: what the components say to each other. Each is a message that holds one subclass of `Note` as JSON.

A note can be lost, because either side may be restarting. So each side sends `Hello` when it connects, and
answers the other's with a snapshot. No note is public: all components are upgraded together.
"""

from typing import ClassVar
from xml.etree.ElementTree import Element

from pydantic import BaseModel

from tablehall.wire.xml import Xml, element

NS = "urn:tablehall:internal"
TAG = f"{{{NS}}}note"

_CLASSES: dict[str, type["Note"]] = {}


class Note(BaseModel):
    """The base of every note. A feature defines its own beside its code, and they can then be sent and read."""

    kind: ClassVar[str]
    """The name of its class in lower case, which no other note may have."""

    def __init_subclass__(cls) -> None:
        cls.kind = cls.__name__.lower()
        if _CLASSES.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"there is another note called {cls.__name__}")


class Hello(Note):
    """Any component to another: the sender has just connected, and may have missed notes."""

    answering: bool = False
    """True in one arbiter's answer to another's `Hello`, so that it is not answered again."""


def write(note: Note) -> Xml:
    return element("note", note.model_dump_json(), xmlns=NS, kind=note.kind)


def message(sender: str, sibling: str, note: Note, id: str | None = None) -> Xml:
    """The message that carries a note from one component to another."""
    return element("message", write(note), id=id, from_=sender, to=sibling)


def read(payload: Element) -> Note:
    """The note in a payload. Raises `ValueError` if it is malformed, or of a kind that this process does not know."""
    return parse(payload.get("kind", ""), payload.text or "")


def parse(kind: str, json: str | bytes) -> Note:
    """As `read`, from a note's kind and its JSON."""
    if (note_class := _CLASSES.get(kind)) is None:
        raise ValueError("the note is of an unknown kind")
    return note_class.model_validate_json(json)
