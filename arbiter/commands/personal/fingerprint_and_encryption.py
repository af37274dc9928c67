"""`fingerprint` and `encryption off`: checking the hall's key, and agreeing to be sent one's cards in the clear."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from arbiter.commands.definition import command
from arbiter.commands.paging import lines
from arbiter.encryption.hall_keys import HallKeys
from arbiter.feature import Feature, NoteHandlers, Spawn
from arbiter.hall.call import Call
from arbiter.live.changes import TableChanges
from arbiter.live.idle_tables import IdleTables
from arbiter.live.index import TableIndex
from arbiter.live.updates import Updates
from arbiter.live.view_budget import ViewBudget
from arbiter.outbound.encrypted_players import EncryptedPlayers, has_omemo
from arbiter.outbound.rpc import Rpc
from arbiter.table import IdleTable, Table
from arbiter.table.player_contact import Contact
from components.runtime.config.settings import Settings
from components.runtime.fingerprint import describe_key
from components.runtime.xmpp.notes import Note
from tablehall import Notice, Refusal, Text


class SecretsWanted(Note):
    """Arbiter to arbiter: this device's player has ceased to play encrypted, so show it what was withheld."""

    contact: Contact
    table: str | None
    """The table at which they asked, if any. Its updates go to that device from now on."""


@dataclass(eq=False)
class FingerprintAndEncryption(Feature):
    settings: Settings
    rpc: Rpc
    encrypted: EncryptedPlayers
    tables: TableIndex
    idle_tables: IdleTables
    changes: TableChanges
    updates: Updates
    view_budget: ViewBudget
    hall_keys: HallKeys
    spawn: Spawn

    def notes(self) -> NoteHandlers:
        return {SecretsWanted: self._show_secrets}

    @command(
        "fingerprint",
        Text("check the hall's key for encrypted play"),
        despite_ban=True,
        in_lobby=True,
        yields_to_games=True,
    )
    def fingerprint(self, call: Call) -> Notice:
        if not has_omemo():
            text = Text("This hall has no encrypted play, and so no fingerprint.")
            raise Refusal("not-found", text.with_advice(Text('Type "contact" to ask its operator.')))
        identity = self.hall_keys.identity()
        key = describe_key(self.settings, identity.device, identity.fingerprint)
        advice = Text(
            "Compare the one that your client shows with the one at {url}, since a server could change this message.",
            url=self.settings.web.base,
        )
        return Notice("fingerprint", lines(Text("The hall's OMEMO fingerprint:"), key["fingerprint"], advice), key)

    @command("encryption off", Text("see your cards in a room or the browser, where servers can read them"))
    def encryption_off(self, call: Call) -> Notice:
        if call.player not in self.encrypted:
            return Notice.of("encryption", Text("You are not playing encrypted."))
        if not call.cannot_be_encrypted:
            text = Text("The hall answers as you last wrote, so turn encryption off in your client.")
            advice = Text("Or type that in the room in which you want to see your cards.")
            raise Refusal("illegal", text.with_advice(advice))
        self.encrypted.record(call.player, False)
        self.spawn(self._ask_for_secrets(SecretsWanted(contact=call.contact, table=call.table)))
        text = Text("Servers can read your cards from now on, until you next write to the hall encrypted.")
        return Notice.of("encryption", text)

    async def _ask_for_secrets(self, note: SecretsWanted) -> None:
        """This is a task, so that the cards follow the answer that says who can read them."""
        self._show_secrets(self.settings.arbiter_jid, note)
        self.rpc.notify_others(note)

    def _show_secrets(self, _: str, note: SecretsWanted) -> None:
        with_secrets = [table for table in self.tables.open_of(note.contact.player) if not table.game.open_information]
        for table in with_secrets:
            if isinstance(table, Table):
                self._show_secrets_at(note, table)
            elif isinstance(table, IdleTable):
                self.idle_tables.with_loaded([table], partial(self._show_secrets_at, note))

    def _show_secrets_at(self, note: SecretsWanted, table: Table) -> None:
        contact = note.contact
        if (seat := table.seat_of(contact.player)) is not None:
            with suppress(Refusal):  # The next update has them all the same.
                self.view_budget.charge_view(table, contact.player)
                with self.changes.changing(table):
                    if note.table == table.id:
                        table.reach(seat, contact)
                    table.unsaved.resend_to = contact.player
                if note.table in (None, table.id):
                    self.updates.show(table, contact)
