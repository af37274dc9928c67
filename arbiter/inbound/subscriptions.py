"""Presence from people who keep the hall in their contact list. Their servers remember that, so the hall need not."""

from dataclasses import dataclass

from arbiter.encryption.endpoint import Encryption
from arbiter.feature import Spawn
from arbiter.hall.presence import Presence
from arbiter.inbound.discovery import describe
from arbiter.lobby.greeting import Greeting
from arbiter.lobby.online import Online
from arbiter.outbound import message_types
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.outbox import Outbox
from arbiter.outbound.player_routes import Router
from arbiter.players.language_wishes import LanguageWishes
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.table.player_contact import Contact
from components.runtime.allowances import Allowances
from components.runtime.config.settings import Settings
from components.runtime.languages import Languages
from components.runtime.rate_limits import Rate
from components.runtime.xmpp import avatar, login_notes, subscriptions
from components.runtime.xmpp.stanza import Stanza
from tablehall import Notice
from tablehall.seconds import DAY
from tablehall.wire import address

WELCOMES = Rate("welcomes", 1, DAY)
UNSEEN_SECONDS = 300


@dataclass(eq=False)
class Subscriptions:
    settings: Settings
    time: HallTime
    limits: Allowances
    addresses: Addresses
    router: Router
    outbox: Outbox
    online: Online
    presence: Presence
    greeting: Greeting
    encryption: Encryption
    languages: Languages
    language_wishes: LanguageWishes
    journal: Journal
    spawn: Spawn

    def take(self, stanza: Stanza) -> None:
        """Answers a presence stanza, and logs its device in or out."""
        us, sender, account = address.bare(stanza.to), stanza.sender, address.bare(stanza.sender)
        if not address.local(sender) or self.addresses.is_ours(sender):
            return
        is_logout = stanza.type == "unavailable" and sender in self.online.devices(account)
        if not (is_logout or subscriptions.admits(stanza, self.limits)):
            return
        if us not in (self.addresses.play, self.addresses.lobby_arbiter):
            if stanza.type == "subscribe":  # A table is no contact.
                self.outbox.send(message_types.BarePresence(account, us, "unsubscribed"))
            return
        name = self.settings.hall.title
        for answer in subscriptions.answers(stanza, describe(us, name).capabilities, avatar.nick(name), avatar.AVATAR):
            self.outbox.send(message_types.Boilerplate(account, answer))
        if stanza.type in ("subscribe", "probe"):
            self.encryption.welcome(account, us)
        if stanza.type == "subscribe":
            if self.journal.is_loaded:
                self.language_wishes.hear(Contact(sender, us), stanza.language)
            self._welcome(account, us)
        elif address.resource(sender) and stanza.type in ("", "probe"):  # A server probes when a device comes online.
            self.presence.see(sender)
        elif address.resource(sender) and stanza.type == "unavailable":
            self.router.to_login(login_notes.Gone(jid=sender))

    def device_seen(self, device: str) -> None:
        """Ends the guess that a new subscriber is online: from now on their devices tell."""
        if address.resource(device):
            self.online.log_out(account := address.bare(device))
            self.time.cancel(("subscriber", account))

    def _welcome(self, account: str, us: str) -> None:
        if account not in self.online:
            self._count_as_online(account)
        if not self.limits.wait(WELCOMES, account):
            for event in avatar.events(us, account, self.settings.hall.title):
                self.outbox.send(message_types.Boilerplate(account, event))
            self.spawn(self._greet(account, us))

    async def _greet(self, account: str, us: str) -> None:
        await self.languages.load(account)
        self.outbox.send(message_types.ChatNotice(account, us, Notice.of("welcome", self.greeting.welcome(account))))

    def _count_as_online(self, account: str) -> None:
        """Counts an account as online for a while. A request names no device, so nothing will say when it has gone."""

        def lapse() -> None:
            if account in self.online.devices(account):
                self.presence.depart(account)

        self.presence.arrive(account)
        self.time.set_alarm(("subscriber", account), self.time.now() + UNSEEN_SECONDS, lapse)
