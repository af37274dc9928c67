"""Who is online, as login has told us."""

from collections.abc import Iterator

from tablehall.wire import address


class Online:
    """The accounts that have a device online. It takes little memory for each, since there may be 400,000."""

    def __init__(self) -> None:
        self._resources: dict[str, tuple[str, ...]] = {}
        self._browsers: set[str] = set()

    def __len__(self) -> int:
        return len(self._resources)

    def __contains__(self, player: str) -> bool:
        return player in self._resources

    def __iter__(self) -> Iterator[str]:
        """The accounts, the latest to arrive first."""
        return reversed(self._resources)

    def devices(self, player: str) -> list[str]:
        return [f"{player}/{resource}" if resource else player for resource in self._resources.get(player, ())]

    def browsers(self, player: str) -> list[str]:
        """A player's devices that get nothing which is sent to the account, since their priority is below zero."""
        return [device for device in self.devices(player) if device in self._browsers]

    def note_browser(self, jid: str) -> None:
        """Counts a device among the `browsers` for as long as it is online."""
        if jid in self.devices(address.bare(jid)):
            self._browsers.add(jid)

    def log_in(self, jid: str) -> bool:
        """Adds a device, and returns whether it was not known to be online."""
        player, _, resource = jid.partition("/")
        known = self._resources.get(player, ())
        if resource in known:
            return False
        self._resources[player] = (*known, resource)
        return True

    def log_out(self, jid: str) -> None:
        player, gone = address.bare(jid), address.resource(jid)
        self._browsers.discard(jid)
        if left := tuple(resource for resource in self._resources.get(player, ()) if resource != gone):
            self._resources[player] = left
        else:
            self._resources.pop(player, None)

    def clear(self) -> None:
        self._resources.clear()
        self._browsers.clear()
