"""Sorts what comes back in answer to the arbiter's own stanzas: the results of its pings, and bounces."""

from dataclasses import dataclass

from arbiter.cluster.rerouting import Rerouting
from arbiter.commands.challenge import ChallengeCommands
from arbiter.live.index import TableIndex
from arbiter.live.route_probe import RouteProbe
from arbiter.live.turn_timers import TurnTimers
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.roster import Roster
from arbiter.outbound.rpc import Rpc
from components.runtime.xmpp.stanza import Stanza
from tablehall.wire import address


@dataclass(eq=False)
class Responses:
    addresses: Addresses
    roster: Roster
    rpc: Rpc
    tables: TableIndex
    route_probe: RouteProbe
    timers: TurnTimers
    rerouting: Rerouting
    challenge_commands: ChallengeCommands

    def take(self, stanza: Stanza) -> None:
        if stanza.type == "error" and stanza.sender == self.addresses.rooms:
            self.rerouting.rooms_lost()
        elif self.route_probe.awaits(stanza):
            self.route_probe.hear(stanza)
        elif stanza.sender in self.roster.others:
            self.rpc.give_up(stanza.id)
        elif stanza.kind == "iq" and (table := self.tables.own(address.local(stanza.to))):
            self.timers.hear(table, stanza)
        elif stanza.kind == "message":
            self.challenge_commands.bounced(stanza.id, address.bare(stanza.sender))
