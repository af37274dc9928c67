"""How to reach someone: the device that they last used, in the manner in which they used it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Contact:
    jid: str
    """A full JID, or a bare one to let their server choose."""
    via: str
    """The address that they wrote to: `play@`, a table's, or the lobby room's. Answers come from it."""
    chat: bool = True
    """Whether they read bodies. A client that acts by IQ does not."""
    details: bool = False
    """Whether their last `act` asked for detailed states."""

    @property
    def player(self) -> str:
        """Their account: the bare JID."""
        return self.jid.partition("/")[0]

    def offline(self, bot: bool) -> "Contact":
        """The contact once its device has gone: the bare JID, so that their server finds another or keeps messages."""
        return Contact(self.player, self.via, chat=not bot)
