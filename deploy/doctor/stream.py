"""Just enough of an XMPP stream for `doctor` to put one question to a server."""

import socket
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from xml.sax.saxutils import quoteattr

_STREAMS = "http://etherx.jabber.org/streams"


class Refused(Exception):
    """The server has answered the stream's header with an error. Its text is the condition."""


class NoTls(Exception):
    """The server does not start TLS."""


def open_stream(link: socket.socket, namespace: str, to: str) -> Iterator[Element]:
    """Opens an XMPP stream, and yields each of the server's elements at its start tag, the stream's header first.

    Raises `ParseError` when the stream ends, or if it is of another namespace.
    """
    version = " version='1.0'" if namespace in ("jabber:server", "jabber:client") else ""
    link.sendall(f"<stream:stream xmlns='{namespace}' xmlns:stream='{_STREAMS}' to={quoteattr(to)}{version}>".encode())
    parser: Any = XMLPullParser(["start-ns", "start"])
    as_asked = False
    while data := link.recv(4096):
        parser.feed(data)
        for event, found in parser.read_events():
            if event == "start-ns":
                as_asked |= found == ("", namespace)
            elif as_asked:
                yield found
            else:
                raise ParseError("another protocol")
    raise ParseError("it has closed the connection")


def ask_for_tls(link: socket.socket, namespace: str, to: str) -> None:
    """Opens a stream, and returns when the TLS handshake is due (RFC 6120 §5.4).

    Raises `Refused` or `NoTls`. If what answers is no such XMPP server, raises `ParseError`.
    """
    elements = open_stream(link, namespace, to)
    next(elements)
    if local_name(next(elements)) == "error":
        raise Refused(local_name(next(elements)))
    link.sendall(b"<starttls xmlns='urn:ietf:params:xml:ns:xmpp-tls'/>")
    if next(name for name in map(local_name, elements) if name in ("proceed", "failure", "error")) != "proceed":
        raise NoTls


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
