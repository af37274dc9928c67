"""The only place where XML is written. Every string is escaped, unless it is `Xml` that was made here.

Stanzas are rendered straight to text because stanza objects cost twenty times as much in a room of a hundred.
"""

import re
from collections.abc import Callable, Iterable
from typing import final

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


def _escape(match: re.Match[str]) -> str:
    return _ESCAPES.get(match[0], "\ufffd")


def _text(text: str) -> str:
    # Each of these scans is several times quicker than a regular expression's. No illegal character is printable.
    plain = text.isprintable() and not ("&" in text or "<" in text or ">" in text)
    return text if plain else _IN_TEXT.sub(_escape, text)


def join(children: Iterable[Child]) -> Xml:
    """Markup and text in a row, rendered once so that it can go into many stanzas."""
    return Xml("".join([c if type(c) is Xml else _text(c) for c in children if c]))


def element(name: str, /, *children: Child, **attributes: str | int | None) -> Xml:
    """An element. Children and attributes that are None are left out; write `from_` for `from`."""
    head = name
    for key, value in attributes.items():
        if value is not None:
            text = _IN_ATTRIBUTE.sub(_escape, value) if isinstance(value, str) else value
            head += f" {key.removesuffix('_')}='{text}'"
    content = join(children) if children else ""
    return Xml(f"<{head}>{content}</{name}>" if content else f"<{head}/>")


def stencil(name: str, /, *blanks: str, **fixed: str) -> Callable[..., Xml]:
    """A quicker `element`, for those that every move needs. It takes one child, then a string for each blank."""
    start = element(name, **fixed).removesuffix("/>").replace("%", "%%") + "".join(f" {key}='%s'" for key in blanks)

    def fill(child: Child, *values: str) -> Xml:
        text = "".join(values)
        if not text.isprintable() or "&" in text or "<" in text or ">" in text or "'" in text:
            values = tuple(_IN_ATTRIBUTE.sub(_escape, value) for value in values)
        if not child:
            return Xml(f"{start % values}/>")
        return Xml(f"{start % values}>{child if type(child) is Xml else _text(child)}</{name}>")

    return fill


def copies(stanza: Xml, addresses: Iterable[str]) -> list[Xml]:
    """A stanza that has no `to`, once for each address. All but the address is rendered only once."""
    opening = re.split("[ />]", stanza, maxsplit=1)[0]
    head, tail = f"{opening} to='", f"'{stanza[len(opening) :]}"
    return [Xml(f"{head}{_IN_ATTRIBUTE.sub(_escape, to)}{tail}") for to in addresses]
