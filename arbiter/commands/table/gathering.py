"""A challenge or a rematch in a game for three or more: a private table, to which the others are invited."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from arbiter.commands.lobby.open_games import OpenGames
from arbiter.commands.table.invite import Invite
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex
from arbiter.lobby.challenges import Challenges
from arbiter.lobby.seating import Seating
from arbiter.players.pseudonyms import is_erased
from arbiter.table import AnyTable
from arbiter.table.advice_text import SEE_BOARD, waiting_already
from arbiter.table.terms import Terms
from components.runtime.config.settings import Settings
from tablehall import Notice, Refusal, Text


@dataclass(eq=False)
class Gathering:
    settings: Settings
    tables: TableIndex
    current: CurrentTables
    challenges: Challenges
    seating: Seating
    topology: Topology
    open_games: OpenGames
    invite: Invite

    async def gather(self, call: Call, others: Sequence[str], terms: Terms) -> Notice | None:
        """Opens the table, seats the house bots among these players, and invites the rest."""
        bots = [(bot, None) for bot in self.seating.house_bots() if bot.player in others]
        friends = [jid for jid in others if not self.settings.is_house(jid)]
        if len(friends) == 1:  # Else a challenge that is refused would leave a table behind.
            await self.invite.check_willing(call.player, friends[0], terms)
        table = self.seating.open(replace(terms, private=True), (call.contact, terms.side), *bots)
        self.current.sat_down(call.contact, table)
        return await self.invite.invite_to(call, table, friends) if friends else None

    async def rematch(self, call: Call, table: AnyTable) -> Notice | None:
        """Gathers the players of a table's game again, or joins the one of them who has asked first."""
        if table.status != "finished" or call.player not in table.addresses or not table.state.has_dealt:
            raise Refusal("illegal", Text("A rematch comes after a game.").with_advice(SEE_BOARD))
        self.topology.require_lobby()
        others = [jid for jid in table.addresses if jid and jid != call.player and not is_erased(jid)]
        for sent in self.challenges.sent_to(call.player):
            if sent.table and sent.sender in others and sent.terms.key == table.terms.key:
                await self.open_games.take(call, sent)
                return None
        await self.topology.survey([call.player])
        for own in self.tables.open_of(call.player):
            if own.status == "waiting" and own.terms.private and own.terms.key == table.terms.key:
                raise waiting_already(own.id)
        return await self.gather(call, others, replace(table.terms, side=None))
