"""Sorts what comes back in answer to the arbiter's own stanzas: the results of its pings, and bounces."""

from dataclasses import dataclass

from arbiter.cluster.player_rerouting import Rerouting
from arbiter.commands.lobby.challenge import ChallengeCommands
from arbiter.encryption.endpoint import Encryption
from arbiter.live.index import TableIndex
from arbiter.live.recaps import Recaps
from arbiter.live.relay_probe import RelayProbe
from arbiter.live.turn_warnings_and_pings import TurnTimers
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.rpc import Rpc
from components.runtime.xmpp.room_notes import Undelivered
from components.runtime.xmpp.stanza import Stanza, table_of_update
from tablehall.wire import address


@dataclass(eq=False)
class Responses:
    addresses: Addresses
    arbiters: Arbiters
    rpc: Rpc
    tables: TableIndex
    relay_probe: RelayProbe
    timers: TurnTimers
    recaps: Recaps
    rerouting: Rerouting
    encryption: Encryption
    challenge_commands: ChallengeCommands

    def take(self, stanza: Stanza) -> None:
        if stanza.type == "error" and stanza.sender == self.addresses.rooms:
            self.rerouting.rooms_lost()
        elif self.relay_probe.awaits(stanza):
            self.relay_probe.hear(stanza)
        elif stanza.sender in self.arbiters.others:
            self.rpc.give_up(stanza.id)
        elif stanza.kind == "iq" and (table := self.tables.own(address.local(stanza.to))):
            self.timers.hear(table, stanza)
        elif stanza.kind == "iq":
            self.encryption.take_response(stanza)
        elif stanza.kind == "message" and (id := table_of_update(stanza.id)):
            self.recaps.hear_undelivered(self.addresses.arbiter, Undelivered(table=id, jid=stanza.sender))
        elif stanza.kind == "message":
            self.challenge_commands.bounced(stanza.id, address.bare(stanza.sender))
