"""Limits the bytes of updates that an account is sent, since the XMPP server must parse and write every copy.

Each update holds the whole view. So a device that is over its budget can skip some, and gets the newest as soon as the
budget allows. The device from which a seat is played never waits: the arbiter paces what it causes.
"""

from components.rooms.retries import Retries, Spawn
from components.rooms.room import Room
from components.rooms.update_queue import SendUpdate
from components.runtime.allowances import Allowance, Allowances
from components.runtime.rate_limits import Rate
from components.runtime.xmpp.room_notes import Part
from tablehall import Text
from tablehall.wire.xml import Xml

# Guests are free to make, so a share is only what it takes to follow an ordinary game.
UPDATE_BYTES = Allowance.of(
    "update-bytes", Text.in_context("too many", "updates"), account=512 << 10, domain=8 << 20, seconds=2
)._replace(share=Rate("update-bytes-share", 16 << 10, 2))
RETRY_SECONDS = 0.1

_Held = dict[tuple[Room, str], list[tuple[Part, list[Xml]]]]
"""For each of an account's devices in a room: the newest state, and its body if that came apart from it."""


class UpdateBudget:
    def __init__(self, limits: Allowances, pass_on: SendUpdate, spawn: Spawn) -> None:
        self._limits, self._pass_on = limits, pass_on
        self._accounts: dict[str, _Held] = {}
        self._retries = Retries(self._accounts, self.release, RETRY_SECONDS, spawn)

    def send(self, room: Room, part: Part, stanzas: list[Xml], devices: list[str]) -> None:
        """Passes one part of an update on to the devices whose budgets allow it, and holds it for the others."""
        size, ready = sum(map(len, stanzas)), []
        playing = devices[0] if part.state and part.state.seat is not None else None
        for device in devices:
            account = room.devices[device].account
            held = self._accounts.get(account)
            if part.state is None:  # A body goes with its state.
                if held and (room, device) in held:
                    held[room, device][1:] = [(part, stanzas)]
                else:
                    ready.append(device)
            elif device == playing:
                if held:
                    held.pop((room, device), None)
                ready.append(device)
            elif not held and self._spend(account, size):
                ready.append(device)
            else:
                self._accounts.setdefault(account, {})[room, device] = [(part, stanzas)]
        if ready:
            self._pass_on(room, part, stanzas, ready)
        self._retries.start_if_needed()

    def release(self) -> None:
        """Passes on what the budgets now allow. Accounts take turns, and so do the devices of each."""
        accounts = list(self._accounts)
        while accounts:
            accounts = [account for account in accounts if self._release_one(account)]

    def _release_one(self, account: str) -> bool:
        """Serves an account's first waiting device if its budget allows, and returns whether to try the next."""
        if held := self._accounts[account]:
            (room, device), parts = next(iter(held.items()))
            if device in room.devices:
                if not self._spend(account, sum(len(stanza) for _, stanzas in parts for stanza in stanzas)):
                    return False
                for part, stanzas in parts:
                    self._pass_on(room, part, stanzas, [device])
            del held[room, device]
        del self._accounts[account]
        if held:
            self._accounts[account] = held  # It goes to the back of the line.
        return bool(held)

    def _spend(self, account: str, size: int) -> bool:
        """Counts the bytes if any budget is left. So an update larger than a whole budget still gets through."""
        charges = self._limits.charges(UPDATE_BYTES, account)
        if allowed := self._limits.allows(*charges):
            for rate, who in charges:
                self._limits.overdraw(rate, who, size)
        return allowed
