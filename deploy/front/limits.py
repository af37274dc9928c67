"""What one address may ask of the front. Each limit leaves room for a club of 60 phones behind one router."""

import math
import time
from collections import Counter
from collections.abc import Callable
from ipaddress import ip_network

from aiohttp import hdrs, web

from components.runtime.rate_limits import Limits, Rate

REQUESTS = Rate("requests", 3000, 30)
CONNECTING = Rate("connections", 1200, 30)  # Each costs a TLS handshake.
MOST_CONNECTIONS = 600  # A browser opens up to six for a page, and one for each tab's WebSocket.
MOST_CONNECTIONS_IN_ALL = 10_000


def network(address: str) -> str:
    """What limits count by: an IPv4 address, or the /64 of an IPv6 one, since every subscriber has a whole /64."""
    return str(ip_network((address.partition("%")[0], 64), strict=False)) if ":" in address else address


class AddressLimits:
    """Counts each address's requests and open connections."""

    def __init__(self, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._rates = Limits(True, monotonic)
        self._open: Counter[str] = Counter()
        self._open_in_all = 0

    def admit(self, address: str) -> bool:
        """Whether the address may open another connection. If so, it is counted until `release`."""
        who = network(address)
        if self._open[who] >= MOST_CONNECTIONS or self._open_in_all >= MOST_CONNECTIONS_IN_ALL:
            return False
        if self._rates.wait(CONNECTING, who):
            return False
        self._open[who] += 1
        self._open_in_all += 1
        return True

    def release(self, address: str) -> None:
        who = network(address)
        self._open_in_all -= 1
        self._open[who] -= 1
        if not self._open[who]:
            del self._open[who]

    def count_request(self, address: str) -> None:
        """Counts one request, or raises the answer 429."""
        if seconds := math.ceil(self._rates.wait(REQUESTS, network(address))):
            text = f"Too many requests from your address. Try again in {seconds} s.\n"
            raise web.HTTPTooManyRequests(text=text, headers={hdrs.RETRY_AFTER: str(seconds)})
