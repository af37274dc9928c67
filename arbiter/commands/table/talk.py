"""Table talk, and `say`: words are passed to the room, and to the players who are not in it."""

from dataclasses import dataclass

from arbiter.commands.definition import command
from arbiter.commands.parameters import TEXT
from arbiter.commands.seat_actions import SeatActions
from arbiter.feature import Feature, NoteHandlers
from arbiter.hall.call import Call
from arbiter.live.index import TableIndex
from arbiter.live.room_blocks import RoomBlocks
from arbiter.lobby.guest_rights import GuestRights
from arbiter.lobby.sanctions import Sanctions
from arbiter.lobby.strangers import Strangers
from arbiter.moderation.recent_talk import RecentTalk
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences, is_among
from arbiter.players.profiles import Profiles
from arbiter.table import Table
from arbiter.table.player_contact import Contact
from arbiter.table.state import Player
from components.runtime.allowances import Allowance, Allowances
from components.runtime.xmpp import room_notes
from components.runtime.xmpp.stanza import talk_id
from tablehall import Notice, Refusal, Text
from tablehall.wire import address

TALK = Allowance.of("messages", Text.in_context("too many", "messages"), account=20, domain=1000, seconds=40)


@dataclass(eq=False)
class Talk(Feature):
    limits: Allowances
    addresses: Addresses
    audiences: Audiences
    router: Router
    profiles: Profiles
    sanctions: Sanctions
    guest_rights: GuestRights
    strangers: Strangers
    tables: TableIndex
    room_blocks: RoomBlocks
    recent_talk: RecentTalk
    actions: SeatActions

    def notes(self) -> NoteHandlers:
        return {room_notes.Unheard: self._tell_unheard}

    @command("say", Text("talk to the table"), TEXT, example="say good game", at_table=True)
    def say(self, call: Call, text: str) -> Notice | None:
        if call.room:  # The room has shown the speaker their own words.
            self.pass_on(call, call.room, text)
            return None
        table = self.actions.own_table(call, "talk")
        if table.seat_of(call.player) is None and call.contact.jid not in self.audiences.of(table.id):
            room = self.addresses.room(table.id)
            raise Refusal("forbidden", Text("To talk at this table, join xmpp:{room}?join", room=room))
        self.pass_on(call, table.id, text)
        return self._confirmation(call.player, table) if call.typed else None

    def pass_on(self, call: Call, room: str, text: str) -> None:
        """Lets a room hear the caller's talk. At a table, players do not hear spectators while a game is in play."""
        self.limits.charge(TALK, call.player)
        self.guest_rights.check(call.player, "talk")
        if sanction := self.sanctions.silencing(call.player):
            raise self.sanctions.refusal(sanction)
        table = self.tables.own(room)
        seated = table is not None and call.player in table.seated
        self.strangers.charge_talk(call.player, room, seated=seated)
        if self.audiences.of(room):
            self.room_blocks.pass_on(room_notes.Talk(room=room, jid=call.contact.jid, id=call.id, text=text))
        told = self._tell_outside(call, table, text, seated) if table else ()
        self.recent_talk.add(room, call.contact.jid, text, told)

    def _tell_outside(self, call: Call, table: Table, text: str, seated: bool) -> list[str]:
        """Sends talk to the players who are not in their table's room, and returns who they are."""
        told = []
        words, is_house = " ".join(text.split()), any(one.house and one.jid == call.player for one in table.players)
        # On one line and after its speaker's address, talk cannot pass for the arbiter's own words.
        said = Text("{speaker} says: {words}", speaker=call.player, words=Text.stored(words) if is_house else words)
        notice = Notice(
            "talk", said, {"table": table.id, "from": call.player, "text": Text.stored(text) if is_house else text}
        )
        for player in self._listeners_outside(call.player, table):
            if self.profiles[player.jid].blocks(call.player):
                continue
            if seated or self.strangers.lets_talk_through(call.player, player.jid):
                self.router.tell(player.contact, notice, id=talk_id(table.id))
                told.append(player.jid)
        return told

    def _tell_unheard(self, _: str, note: room_notes.Unheard) -> None:
        self.router.tell(Contact(note.jid, self.addresses.play), note.notice)

    def _listeners_outside(self, speaker: str, table: Table) -> list[Player]:
        """The people at a table who may hear a speaker now, and are not in its room."""
        audience, barred = self.audiences.of(table.id), [] if speaker in table.in_game else table.in_game
        others = (player for player in table.players if not (player.house or player.jid in (speaker, *barred)))
        return [player for player in others if not is_among(player.contact, audience)]

    def _confirmation(self, speaker: str, table: Table) -> Notice:
        """What someone in chat is told of their `say`. It takes no account of blocks, which it would give away."""
        inside = any(address.bare(device) != speaker for device in self.audiences.of(table.id))
        if heard := inside or bool(self._listeners_outside(speaker, table)):
            text = Text("Said at table {id}.", id=table.id)
        else:
            text = Text("Nobody at table {id} can hear you just now.", id=table.id)
        if table.live and speaker not in table.in_game:
            text = Text.joined(" ", (text, Text("Its players do not hear spectators while a game is in play.")))
        return Notice.of("said", text, table=table.id, heard=heard)
