"""Ends a player's offers of a live game when they start one or leave, and tells those concerned."""

from collections.abc import Collection
from dataclasses import dataclass

from arbiter.feature import Feature, NoteHandlers
from arbiter.live.lobby_reports import InvitationsSpent, Seated
from arbiter.lobby.challenges import Challenge, Challenges
from arbiter.lobby.offer_register import OfferRegister
from arbiter.lobby.strangers import Strangers
from arbiter.outbound.player_routes import Router
from arbiter.table.player_contact import Contact
from components.runtime.config.settings import Settings
from tablehall import Notice, Text


@dataclass(eq=False)
class Lapses(Feature):
    settings: Settings
    router: Router
    challenges: Challenges
    offer_register: OfferRegister
    strangers: Strangers

    def notes(self) -> NoteHandlers:
        return {Seated: self._hear_seated, InvitationsSpent: self._hear_spent}

    def has_left(self, player: str) -> None:
        """Ends the live seeks, challenges and offers of a rematch of someone who has logged out."""
        for sent in self._live_from(player):
            self.end_for_leaving(sent)
        self.offer_register.lapse(player, "gone", only_rematches=True)

    def end_for_leaving(self, sent: Challenge) -> None:
        """Ends a challenge or a seek whose sender has left. A sender who has an inbox finds word of it there."""
        self.withdraw(sent, Text("{name} has left, so their challenge has lapsed.", name=sent.sender))
        if sent.contact.chat and not (sent.bot or self.settings.is_guest(sent.sender)):
            if sent.opponent:
                text = Text("Your challenge to {opponent} lapsed when you left.", opponent=sent.opponent)
            else:
                text = Text("Your seek for {title} lapsed when you left.", title=sent.terms.title)
            self.router.tell(sent.contact.offline(sent.bot), Notice.of("expired", text, id=sent.id))

    def withdraw(self, sent: Challenge, text: Text) -> None:
        """Removes a challenge or a seek. Whoever was challenged is told this, unless that could be to pester them."""
        self.challenges.remove(sent)
        if sent.opponent is None or sent.invitation:
            return
        if not sent.stranger or self.strangers.lets_cancellation_through(sent.sender, sent.opponent):
            opponent = Contact(sent.opponent, self.router.addresses.play)
            self.router.tell(opponent, Notice.of("cancelled", text, id=sent.id))

    def _hear_seated(self, _: str, note: Seated) -> None:
        for person in note.people:
            self._has_started(person, [*note.people, *note.bots])
        for bot in note.bots:  # A bot may play many games. It seeks again if it wants another.
            for seek in (sent for sent in self._live_from(bot) if sent.opponent is None):
                self.challenges.remove(seek)

    def _hear_spent(self, _: str, note: InvitationsSpent) -> None:
        for sent in self.challenges.for_table(note.table):
            if note.players is None or sent.opponent in note.players:
                self.challenges.remove(sent)

    def _has_started(self, person: str, players: Collection[str]) -> None:
        for sent in self._live_from(person):
            if sent.opponent in players:
                text = Text("You are playing {name} now, so their challenge has lapsed.", name=person)
            else:
                text = Text("{name} has started another game, so their challenge has lapsed.", name=person)
            self.withdraw(sent, text)
            if sent.opponent:
                text = Text(
                    "Your challenge to {opponent} has lapsed, as you have started a game.", opponent=sent.opponent
                )
            else:
                text = Text("Your seek for {title} has lapsed, as you have started a game.", title=sent.terms.title)
            self.router.tell(sent.contact, Notice.of("expired", text, id=sent.id))
        self.offer_register.lapse(person, "playing-elsewhere")

    def _live_from(self, player: str) -> list[Challenge]:
        """An invitation to a table is not among them: it lasts as long as the table takes players."""
        return [sent for sent in self.challenges.sent_by(player) if not (sent.terms.correspondence or sent.table)]
