"""Seeks and free seats at public tables, which anyone may take: finding one by a player's name, and taking it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from arbiter.cluster.forwarding import Forwarding
from arbiter.commands.definition import first_word
from arbiter.commands.paging import first_few
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex, require
from arbiter.live.loader import TableLoader
from arbiter.lobby.challenges import Challenge, Challenges
from arbiter.lobby.matchmaking import Matchmaking
from arbiter.lobby.seating import Seating
from arbiter.lobby.table_offers import TableOffers
from arbiter.players.profiles import Profiles
from arbiter.table import AnyTable, TableSummary, ids
from arbiter.table.advice_text import SEE_SEEKS
from tablehall import Refusal, Text
from tablehall.wire import address

_SEE_OTHERS = Text('Type "seeks" to see the others.')

OpenGame = Challenge | AnyTable


@dataclass(eq=False)
class OpenGames:
    profiles: Profiles
    tables: TableIndex
    current: CurrentTables
    loader: TableLoader
    challenges: Challenges
    seating: Seating
    table_offers: TableOffers
    matchmaking: Matchmaking
    topology: Topology
    forwarding: Forwarding

    def seeks_of(self, call: Call, maker: str) -> list[Challenge]:
        """Someone's open seeks, unless that is the caller."""
        self.topology.require_lobby()
        return [sent for sent in self.challenges.sent_by(maker) if sent.opponent is None and maker != call.player]

    async def tables_of(self, call: Call, player: str) -> list[AnyTable]:
        """The public tables at which someone sits, and the caller could sit down too."""
        await self.topology.survey([player])
        return [table for table in self.tables.open_of(player) if _has_seat_for(table, call.player)]

    async def referred_to(self, call: Call) -> OpenGame | None:
        """The one game that the caller quotes or replies to, as the lobby has announced it or a list has shown it."""
        if not (call.is_reply and self.topology.is_lobby):
            return None
        games: list[OpenGame] = []
        if ids.is_id(call.replies_to) and not self.challenges.get(call.replies_to):
            with suppress(Refusal):  # It may be another arbiter's table, or an offer that has gone.
                await self.loader.find(call.replies_to)
        for id in call.referred_ids:
            if (seek := self.challenges.get(id)) and seek in self.seeks_of(call, seek.sender):
                games.append(seek)
            elif (table := self.tables.get(id)) and _has_seat_for(table, call.player):
                games.append(table)
        if not call.referred_ids and len(advice := call.quoted_advice) == 1:
            verb, name = first_word(advice[0])
            maker = name if "@" in name else f"{name}@{address.domain(call.player)}"
            if verb == "accept" and name:
                games += self.seeks_of(call, maker)
            elif verb == "sit" and name:
                games += await self.tables_of(call, maker)
        return games[0] if len(games) == 1 else None

    async def take(self, call: Call, game: OpenGame) -> None:
        """Accepts a challenge or a seek, or sits down at a table. Raises a `Refusal` if that cannot be done."""
        if isinstance(game, Challenge):
            await self._accept(call, game)
        elif isinstance(game, TableSummary):  # Its owner is sent "sit", since it could not look up the name again.
            await self.forwarding.forward(call, game.owner, game.id, "sit")
        else:
            await self.sit(call, game.id)

    async def sit(self, call: Call, id: str) -> None:
        """Seats the caller at the table with this id, or raises a `Refusal`."""
        price = require(await self.loader.find(id)).terms.price
        await self.topology.survey([call.player])
        async with self.topology.holding(call.player, needed=price > 0):
            table = require(await self.loader.find(id))
            async with self.table_offers.taking(table, call.player):
                self.seating.seat(table, call.contact)

    def is_eligible(self, player: str, sent: Challenge) -> bool:
        """Whether a challenge or a seek is for such a player. It ignores blocks, which it would give away."""
        return self.seating.is_eligible(player, sent.terms) and not self._bot_intrudes(player, sent)

    def _bot_intrudes(self, player: str, sent: Challenge) -> bool:
        return sent.terms.rated and not (sent.opponent or sent.bot) and self.profiles[player].bot

    async def _accept(self, call: Call, sent: Challenge) -> None:
        self.seating.check_not_blocking(call.player, sent.sender)
        if not self.seating.may_meet(call.player, sent.sender):
            raise Refusal("forbidden", Text("That one is not open to you.").with_advice(_SEE_OTHERS))
        if self._bot_intrudes(call.player, sent):
            raise Refusal("forbidden", Text("A rated seek from a person is for people.").with_advice(_SEE_OTHERS))
        if sent.table:
            await self._follow_invitation(call, sent, await self.loader.find(sent.table))
            return
        async with self.topology.holding(call.player, sent.sender, needed=sent.terms.price > 0):
            if self.challenges.get(sent.id) is None:
                raise Refusal("not-found", Text("That has just been withdrawn.").with_advice(SEE_SEEKS))
            self.current.sat_down(call.contact, self.matchmaking.take(sent, call.contact))

    async def _follow_invitation(self, call: Call, sent: Challenge, table: AnyTable) -> None:
        """Seats the caller, unless the stakes have changed since they were told them. A full table may free a seat."""
        if table.status == "finished":
            self.challenges.remove(sent)
        elif table.has_room and table.terms.key != sent.terms.key and self.challenges.get(sent.id):
            self.challenges.remove(sent)
            self.challenges.add(replace(sent, terms=table.terms))
            text = Text("The stakes have changed, and the table now plays {title}.", title=table.terms.title)
            raise Refusal("stale", text.with_advice(Text('Type "accept {id}" if that suits you.', id=sent.id)))
        await self.take(call, table)
        self.challenges.remove(sent)


def _has_seat_for(table: AnyTable, player: str) -> bool:
    return table.is_listed and table.has_room and player not in table.seated


def words_to_take(game: OpenGame) -> str:
    """The command that takes a game by its id."""
    return f"{'accept' if isinstance(game, Challenge) else 'sit'} {game.id}"


def only_one(games: Sequence[OpenGame], maker: str) -> OpenGame:
    """The one game that someone's name stands for. Raises a `Refusal` if there is none, or several."""
    if not games:
        text = Text("{name} has no open seek, and no public table with a free seat for you.", name=maker)
        raise Refusal("not-found", text.with_advice(Text('Type "seeks" or "tables" to see what is open.')))
    if len(games) > 1:
        choices = [Text('"{words}" ({what})', words=words_to_take(game), what=game.terms.title) for game in games]
        advice = Text("Type {choices}.", choices=first_few(Text(" or "), choices))
        raise Refusal("ambiguous", Text("{name} has more than one game open.", name=maker).with_advice(advice))
    return games[0]
