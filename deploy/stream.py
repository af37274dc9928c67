"""Just enough of an XMPP stream for `doctor` to put one question to a server."""

import socket
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, XMLPullParser
from xml.sax.saxutils import quoteattr

TIMEOUT_SECONDS = 5
_STREAMS = "http://etherx.jabber.org/streams"


def open_stream(link: socket.socket, namespace: str, to: str) -> Iterator[Element]:
    """Opens an XMPP stream, and yields each of the server's elements at its start tag, the stream's header first.

    Yields nothing if the server answers with a stream of another namespace.
    """
    version = " version='1.0'" if namespace == "jabber:server" else ""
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
                return


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
