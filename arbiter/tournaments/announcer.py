"""Tells a tournament's entrants, its organiser and its room."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from arbiter.feature import Spawn
from arbiter.lobby.online import Online
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.message_types import Announcement
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences
from arbiter.players.pseudonyms import is_erased
from arbiter.store.journal import Journal
from arbiter.table.player_contact import Contact
from arbiter.tournaments.model import Entrant, Tournament
from components.runtime.config.settings import Settings
from components.runtime.xmpp.room_notes import tournament_room
from components.runtime.xmpp.stanza import new_id
from tablehall import Notice

TOLD_AT_ONCE = 50


@dataclass(eq=False)
class Announcer:
    settings: Settings
    journal: Journal
    addresses: Addresses
    audiences: Audiences
    router: Router
    online: Online
    spawn: Spawn

    def contact_of(self, entrant: Entrant) -> Contact:
        """Where an entrant last spoke. If that device has gone: a bot's newest, or a person's bare address."""
        contact, devices = entrant.contact, self.online.devices(entrant.jid)
        if contact.jid in devices:
            return contact
        if entrant.bot and devices:
            return Contact(devices[-1], self.addresses.play, chat=False)
        return contact.offline(entrant.bot)

    def room(self, id: str) -> str:
        """The address of a tournament's room."""
        return self.addresses.room(tournament_room(id), self.addresses.lobby_arbiter)

    def page(self, id: str) -> str:
        return f"{self.settings.web.base}/tournaments/{id}"

    def tell(self, entrant: Entrant, notice: Notice) -> None:
        if not self.settings.is_house(entrant.jid) and not is_erased(entrant.jid):
            self.router.tell(self.contact_of(entrant), notice)

    def tell_each(
        self,
        entrants: Iterable[Entrant],
        write: Callable[[Entrant], Notice],
        on_sent: Callable[[Entrant | None], None] = lambda _: None,
    ) -> None:
        """Tells many entrants a few at a time, so that no move waits long. If a commit fails, the rest go untold.

        Each time that some notices have been sent, `on_sent` is given the next entrant, or None after the last.
        """
        untold, failures = deque(entrants), self.journal.failures

        def tell_some() -> None:
            self.journal.renew()  # Begins a commit, so that these notices wait for it.
            for _ in range(min(TOLD_AT_ONCE, len(untold))):
                self.tell(entrant := untold.popleft(), write(entrant))

        async def tell_the_rest() -> None:
            await self.journal.flush()
            while failures == self.journal.failures:
                on_sent(untold[0] if untold else None)
                if not untold:
                    return
                tell_some()
                await self.journal.flush()

        tell_some()
        self.spawn(tell_the_rest())

    def tell_organiser(self, tournament: Tournament, notice: Notice) -> None:
        if entrant := tournament.entrant(tournament.organiser):
            self.tell(entrant, notice)
        elif not is_erased(tournament.organiser):
            self.router.tell_account(tournament.organiser, notice, self.online.browsers(tournament.organiser))

    def announce(self, tournament: Tournament, notice: Notice) -> None:
        """Tells everyone in the tournament's room."""
        if devices := list(self.audiences.of(room := tournament_room(tournament.id))):
            hall = self.addresses.play
            self.router.outbox.send(Announcement(self.addresses.rooms, room, devices, hall, notice, new_id()))
