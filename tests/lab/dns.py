"""A name server on loopback, which answers SRV, A and AAAA queries from what a test gives it (RFC 1035 §4.1)."""

import socketserver
import struct
import threading
from ipaddress import ip_address

A, AAAA, SRV = 1, 28, 33
_ANSWER, _NO_SUCH_NAME = 0x8580, 0x8583


def _name(text):
    return b"".join(bytes([len(label)]) + label.encode() for label in text.split(".") if label) + b"\0"


class NameServer(socketserver.UDPServer):
    """`services` gives a name's (target, port), or None.

    Each of `hosts` has the address 127.0.0.1, or if that is a dictionary, the IPv4 and IPv6 address that it lists.
    """

    def __init__(self, services, hosts=(), port=0):
        super().__init__(("127.0.0.1", port), None)
        self.port = self.server_address[1]
        self._services = services
        self._hosts = hosts if isinstance(hosts, dict) else dict.fromkeys(hosts, ("127.0.0.1",))
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def finish_request(self, request, client_address):
        query, labels, at = request[0], [], 12
        while length := query[at]:
            labels.append(query[at + 1 : at + 1 + length].decode().lower())
            at += 1 + length
        name, kind, data = ".".join(labels), int.from_bytes(query[at + 1 : at + 3]), b""
        if kind == SRV and (service := self._services(name)):
            data = struct.pack("!3H", 0, 0, service[1]) + _name(service[0])
        elif kind in (A, AAAA):
            addresses = map(ip_address, self._hosts.get(name, ()))
            data = next((one.packed for one in addresses if (one.version == 4) == (kind == A)), b"")
        flags = _ANSWER if data or name in self._hosts else _NO_SUCH_NAME
        record = b"\xc0\x0c" + struct.pack("!2HIH", kind, 1, 0, len(data)) + data if data else b""
        header = query[:2] + struct.pack("!5H", flags, 1, bool(data), 0, 0)
        self.socket.sendto(header + query[12 : at + 5] + record, client_address)

    def close(self):
        self.shutdown()
        self.server_close()
