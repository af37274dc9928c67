"""Table talk, and `say`: words are passed to the room, and to the players who are not in it."""

from dataclasses import dataclass

from arbiter.commands.definition import command
from arbiter.commands.parameters import TEXT
from arbiter.commands.seat_actions import SeatActions
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.live.index import TableIndex
from arbiter.lobby.sanctions import Sanctions
from arbiter.lobby.strangers import Strangers
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences, is_among
from arbiter.players.profiles import Profiles
from components.runtime.allowances import Allowance, Allowances
from components.runtime.xmpp import room_notes
from tablehall import Notice, Refusal, Text

TALK = Allowance.of("messages", Text("messages"), account=20, domain=1000, seconds=40)


@dataclass(eq=False)
class Talk(Feature):
    limits: Allowances
    addresses: Addresses
    audiences: Audiences
    router: Router
    profiles: Profiles
    sanctions: Sanctions
    strangers: Strangers
    tables: TableIndex
    actions: SeatActions

    @command("say", Text("talk to the table"), TEXT, example="say good game", at_table=True)
    def say(self, call: Call, text: str) -> None:
        if call.room:
            return self.pass_on(call, call.room, text)
        table = self.actions.own_table(call, "talk")
        if table.seat_of(call.player) is None and call.contact.jid not in self.audiences.of(table.id):
            room = self.addresses.room(table.id)
            raise Refusal("forbidden", Text("To talk at this table, join xmpp:{room}?join", room=room))
        return self.pass_on(call, table.id, text)

    def pass_on(self, call: Call, room: str, text: str) -> None:
        """Lets a room hear the caller's talk. At a table, players do not hear spectators while a game is in play."""
        self.limits.charge(TALK, call.player)
        if self.sanctions.holds("mute", call.player) or self.sanctions.holds("ban", call.player):
            muted = Text("You are muted in this hall, so nobody else has heard that. You can still play.")
            raise Refusal("forbidden", muted)
        table = self.tables.own(room)
        seated = table is not None and call.player in table.seated
        self.strangers.charge_talk(call.player, room, seated=seated)
        if audience := self.audiences.of(room):
            self.router.to_rooms(room_notes.Talk(room=room, jid=call.contact.jid, id=call.id, text=text))
        if table is None:
            return
        barred = [] if call.player in table.in_game else table.in_game
        # On one line and after its speaker's address, talk cannot pass for the arbiter's own words.
        said = Text("{speaker} says: {words}", speaker=call.player, words=" ".join(text.split()))
        notice = Notice("talk", said, {"table": room, "from": call.player, "text": text})
        for player in table.players:
            deaf = player.house or player.jid in (call.player, *barred) or self.profiles[player.jid].blocks(call.player)
            if deaf or is_among(player.contact, audience):
                continue
            if seated or self.strangers.lets_talk_through(call.player, player.jid):
                self.router.tell(player.contact, notice)
