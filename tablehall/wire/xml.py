"""The only place where XML is written. Every string is escaped, unless it is `Xml` that was made here.

Stanzas are rendered straight to text because stanza objects cost twenty times as much in a room of a hundred.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NewType, final

# Outside XML 1.0's characters. No escape exists for them, and one would make the server close the stream.
_ILLEGAL = "\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"
_IN_TEXT = re.compile(f"[&<>\r{_ILLEGAL}]")
_IN_ATTRIBUTE = re.compile(f"[&<>'\r\n\t{_ILLEGAL}]")
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "'": "&apos;", "\r": "&#13;", "\n": "&#10;", "\t": "&#9;"}


@final
class Xml(str):
    """Well-formed markup. Only this module makes one."""

    __slots__ = ()


Child = str | None
Escaped = NewType("Escaped", str)
"""Text that has been escaped, so that it may stand in an element or in an attribute."""
Encoded = NewType("Encoded", bytes)
"""Stanzas in a row, in UTF-8."""
BLANK = Xml("\x00")
"""A child or an attribute that a `Stencil` fills in. No text can pass for it, since XML cannot hold this character."""


def _entity(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0], "\ufffd")


def escape(text: str) -> Escaped:
    # Each of these scans is several times quicker than a regular expression's. No illegal character is printable.
    if text.isprintable() and not ("&" in text or "<" in text or ">" in text or "'" in text):
        return Escaped(text)
    return Escaped(_IN_ATTRIBUTE.sub(_entity, text))


def escape_text(text: str) -> Escaped:
    """As `escape`, for the content of an element, where apostrophes and line feeds may stay."""
    if text.replace("\n", " ").isprintable() and not ("&" in text or "<" in text or ">" in text):
        return Escaped(text)
    return Escaped(_IN_TEXT.sub(_entity, text))


def join(children: Iterable[Child]) -> Xml:
    """Concatenates markup and text, escaping the text. The result can go into many stanzas without being redone."""
    return Xml("".join([c if type(c) is Xml else escape_text(c) for c in children if c]))


def element(name: str, /, *children: Child, **attributes: str | int | None) -> Xml:
    """An element. Children and attributes that are None are left out; write `from_` for `from`."""
    head, content = name, ""
    for key, value in attributes.items():
        if value is not None:
            text = escape(value) if isinstance(value, str) and value is not BLANK else value
            head += f" {key.removesuffix('_')}='{text}'"
    for child in children:
        if child:
            content += child if type(child) is Xml else escape_text(child)
    return Xml(f"<{head}>{content}</{name}>" if content else f"<{head}/>")


def in_language(stanza: Xml, tag: str) -> Xml:
    """One stanza, with an `xml:lang`. English needs none, since that is the language of the hall's streams."""
    if tag == "en":
        return stanza
    opening = re.split("[ />]", stanza, maxsplit=1)[0]
    return Xml(f"{opening} xml:lang='{escape(tag)}'{stanza[len(opening) :]}")


class Stencil:
    """Markup that every move needs, rendered once but for its blanks."""

    def __init__(self, markup: Xml) -> None:
        self._parts = re.split(f"({BLANK})", markup)

    def fill(self, values: Sequence[Escaped]) -> Xml:
        """Takes a value for each `BLANK`, in the order of the markup."""
        parts = self._parts.copy()
        parts[1::2] = values
        return Xml("".join(parts))


def copies(stanza: Xml, addresses: Iterable[str]) -> Encoded:
    """A stanza that has no `to`, once for each address. All but the address is rendered and encoded only once."""
    opening = re.split("[ />]", stanza, maxsplit=1)[0]
    head, tail = f"{opening} to='".encode(), f"'{stanza[len(opening) :]}".encode()
    row = (tail + head).join([escape(to).encode() for to in addresses])
    return Encoded(b"".join((head, row, tail)) if row else b"")


def first_copy(row: Encoded) -> Xml:
    """The first stanza of those that `copies` has made. The others differ from it only in their address."""
    second = row.find(row[: row.find(b"'") + 1], 1)
    return Xml((row[:second] if second > 0 else row).decode())
