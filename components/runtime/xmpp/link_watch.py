"""Notices a link to the XMPP server that is open but carries nothing: the server hangs, or the network has lost it.

The component sends itself a stanza twice a second, and the server routes this echo back. So a working link is never
silent for long. Time is counted in ticks, so that a pause of this process is not blamed on the link.
"""

from collections.abc import Callable

TICK_SECONDS = 0.25
ECHO_TICKS = 2
SILENT_TICKS = ECHO_TICKS + 2  # An echo has then had half a second to come back.
DEAD_TICKS = 20
# A server that still sends, but does not read. It has longer, since the echo may be waiting behind many updates.
DEAF_TICKS, DEAD_DEAF_TICKS = 20, 120
# So has a server that has been sent this much in one tick, such as a line to a crowded room, and has nothing to send.
BURST_BYTES = 1 << 20


class LinkWatch:
    """Watches what arrives, and calls `silent` when the link stops working and when it works again.

    `silent` is given the seconds for which the link has not worked, and then None.
    """

    def __init__(self, echo: Callable[[], None], silent: Callable[[float | None], None]) -> None:
        self._echo, self._silent = echo, silent
        self._since_data = self._since_echo = 0
        self._since_burst = DEAD_DEAF_TICKS
        self.is_silent = False
        self.sent_bytes = 0
        """The connection adds what it writes, and each tick starts the count again."""

    @property
    def seconds_lost(self) -> float:
        """For how long the link has not worked. 0 while it does."""
        return TICK_SECONDS * self._since_echo if self.is_silent else 0

    @property
    def seems_dead(self) -> bool:
        """Whether it has not worked for so long that a new connection should be tried."""
        is_mute = self._since_data >= DEAD_TICKS and self._since_burst >= DEAD_DEAF_TICKS
        return is_mute or self._since_echo >= DEAD_DEAF_TICKS

    def tick(self) -> None:
        """Is called every `TICK_SECONDS`."""
        self._since_data += 1
        self._since_echo += 1
        self._since_burst = 0 if self.sent_bytes >= BURST_BYTES else self._since_burst + 1
        self.sent_bytes = 0
        if self._since_echo >= ECHO_TICKS:
            self._echo()  # Again at each tick until one is back: ejabberd shares stanzas out among rival connections.
        if not self.is_silent and (self._since_data >= SILENT_TICKS or self._since_echo >= DEAF_TICKS):
            self.is_silent = True
            self._silent(TICK_SECONDS * (self._since_echo if self._since_echo >= DEAF_TICKS else self._since_data))

    def hear(self, *, echo: bool) -> None:
        """Is called when anything arrives, before it is handled."""
        self._since_data = 0
        if echo:
            self._since_echo = 0
        if self.is_silent and self._since_echo < DEAF_TICKS:
            self.is_silent = False
            self._silent(None)
