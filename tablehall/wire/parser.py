"""The parser of an XMPP stream, which no stanza that a server passes on can stop.

Servers pass on names that ElementTree's parser refuses, such as `<xml:x/>` or a namespace with a brace in it, and a
refusal ends the stream. So expat checks only that the stream is well-formed, and namespaces are resolved here.
"""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers import expat

DEEPEST = 32
"""How many elements may stand inside each other. Deeper ones are left out, so code may walk a stanza by recursion."""
LONGEST_NAMESPACE = 256
"""A namespace is declared once, and then copied into every name that uses it."""
MOST_PREFIXES = 64
"""In force at once, with the empty one. They are copied for every element that declares a namespace."""
_XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace"
_LANGUAGE = f"{{{_XML_NAMESPACE}}}lang"
_RESERVED = (_XML_NAMESPACE, "http://www.w3.org/2000/xmlns/")

_Namespaces = Mapping[str, str]
"""The namespace of each prefix. The default namespace has the empty prefix."""


class StreamParser:
    """Takes the place of slixmpp's `XMLPullParser`, and has events for the stream's root and its stanzas only.

    An element or an attribute whose name breaks the rules of namespaces, or the limits above, is left out, with all
    that it holds.
    """

    def __init__(self) -> None:
        self._expat = expat.ParserCreate("utf-8")
        self._expat.buffer_text = True
        self._expat.StartElementHandler = self._start
        self._expat.EndElementHandler = self._end
        self._expat.CharacterDataHandler = self._text
        if hasattr(self._expat, "SetReparseDeferralEnabled"):  # Or expat 2.6 holds back a stanza that came in parts.
            self._expat.SetReparseDeferralEnabled(False)
        self._builder = TreeBuilder()
        self._scopes: list[_Namespaces] = [{"": "", "xml": _XML_NAMESPACE}]
        self._left_out = 0
        """How many open elements are being left out."""
        self._events: list[tuple[str, Element]] = []
        self._error: ParseError | None = None

    def feed(self, data: bytes | str) -> None:
        try:
            self._expat.Parse(data)
        except expat.ExpatError as error:
            self._error = ParseError(str(error))

    def read_events(self) -> list[tuple[str, Element]]:
        """The events since the last call. Raises a `ParseError` if the server itself has sent malformed XML."""
        if self._error:
            raise self._error
        events, self._events = self._events, []
        return events

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if self._left_out or (depth := len(self._scopes)) > DEEPEST:
            self._left_out += 1
            return
        namespaces = self._scopes[-1]
        if "xmlns" in attributes:
            namespaces = {**namespaces, "": attributes.pop("xmlns")}
        language = attributes.pop("xml:lang", None)  # Servers put it on every stanza, and it needs no resolving.
        if ":" in "".join(attributes):
            namespaces, attributes = _resolve_prefixes(namespaces, attributes)
        if language is not None:
            attributes[_LANGUAGE] = language
        tag = _qualify(name, namespaces)
        if tag is None or tag.startswith(_RESERVED, 1):
            self._left_out = 1
            return
        started = self._builder.start(tag, attributes)
        if depth <= 2:
            self._events.append(("start", started))
        self._scopes.append(namespaces)

    def _end(self, name: str) -> None:
        if self._left_out:
            self._left_out -= 1
            return
        ended = self._builder.end(name)
        self._scopes.pop()
        if len(self._scopes) <= 2:
            self._events.append(("end", ended))

    def _text(self, text: str) -> None:
        if not self._left_out and len(self._scopes) > 2:
            self._builder.data(text)


def _resolve_prefixes(outer: _Namespaces, attributes: dict[str, str]) -> tuple[_Namespaces, dict[str, str]]:
    """The namespaces inside an element, and its attributes under ElementTree's names."""
    declared = {name[6:]: value for name, value in attributes.items() if name.startswith("xmlns:") and name[6:]}
    namespaces = {**outer, **declared} if declared else outer
    if len(namespaces) > MOST_PREFIXES:
        namespaces = {"": outer[""]}  # Not `outer`, in which a prefix that is declared again means something else.
    named = ((_qualify(name, namespaces) if ":" in name else name, value) for name, value in attributes.items())
    return namespaces, {name: value for name, value in named if name}


def _qualify(name: str, namespaces: _Namespaces) -> str | None:
    """A name as ElementTree writes it, `{namespace}local`, or None if it cannot be written so."""
    prefix, _, local = name.rpartition(":")
    namespace = namespaces.get(prefix)
    if namespace is None or not local or len(namespace) > LONGEST_NAMESPACE or "}" in namespace:
        return None
    return f"{{{namespace}}}{local}" if namespace else local
