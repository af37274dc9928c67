"""Commands that lead to a game against the house, or against whoever comes: `play`, `seek`, `open` and `sit`."""

import asyncio
import random
from dataclasses import dataclass, field, replace
from itertools import chain
from weakref import WeakValueDictionary

from arbiter.cluster.forwarding import Forwarding
from arbiter.commands.definition import command
from arbiter.commands.lobby.open_games import OpenGames, only_one
from arbiter.commands.paging import empty_page, lines, offset, paged
from arbiter.commands.parameters import GAME, GAME_TO_SEEK, PAGE, TABLE_OR_PLAYER, read_table
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.current_table import CurrentTables
from arbiter.live.index import TableIndex
from arbiter.live.status_text import BOT, marked, offers_to
from arbiter.lobby.announcements import Announcements
from arbiter.lobby.challenges import Challenge, Challenges
from arbiter.lobby.matchmaking import CHALLENGES, Matchmaking
from arbiter.lobby.seating import Seating, Wish
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.rpc import MOVING
from arbiter.phrases.own_words import as_typed
from arbiter.players.profiles import Profiles
from arbiter.store.journal import AWAY
from arbiter.table import AnyTable, Table
from arbiter.table.advice_text import SEE_TABLES, waiting_already
from arbiter.table.state import Player
from arbiter.table.terms import Terms
from components.runtime.allowances import Allowances
from components.runtime.refusals import code_of
from components.runtime.titles import side_name
from tablehall import Notice, Refusal, Text


@dataclass(eq=False)
class FindGame(Feature):
    limits: Allowances
    addresses: Addresses
    profiles: Profiles
    tables: TableIndex
    current: CurrentTables
    challenges: Challenges
    seating: Seating
    matchmaking: Matchmaking
    announcements: Announcements
    topology: Topology
    forwarding: Forwarding
    open_games: OpenGames
    _locks: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary)

    @command("play", Text("start at once against the house"), GAME, example="play chess", in_lobby=True)
    async def play(self, call: Call, terms: Terms) -> None:
        bots, wanted = self.seating.house_bots(but=[call.player]), terms.format.seats - 1
        if len(bots) < (1 if terms.deals_on else wanted):
            advice = Text('Type "seek {game}" to wait for a person.', game=as_typed(terms.game))
            too_few = Text("That takes {wanted} house bots, and the hall has {count}.", wanted=wanted, count=len(bots))
            raise Refusal("not-found", (too_few if bots else Text("No house bot is here to play.")).with_advice(advice))
        house = [(bot, None) for bot in random.sample(bots, min(wanted, len(bots)))]
        await self._open(call, replace(terms, rated=False), *house)

    @command(
        "seek", Text("find anyone who wants the same game"), GAME_TO_SEEK, example="seek chess 5+3 rated", in_lobby=True
    )
    async def seek(self, call: Call, terms: Terms) -> Notice | None:
        if terms.private:
            advice = Text('Type "open {game} private" for a private table.', game=as_typed(terms.game))
            raise Refusal("illegal", Text("A seek is for anyone.").with_advice(advice))
        self.limits.charge(CHALLENGES, call.player)
        if terms.fills_up:
            await self._join_or_open(call, terms)
            return None
        sent = self.matchmaking.post(call.contact, None, self.seating.fit_for(terms, call.player))
        if self.matchmaking.pair(sent):
            return None
        self.announcements.seek_posted(sent.id, call.player)
        looking = Text("Looking for someone to play {title}.", title=sent.terms.title)
        casual = Text("Guests' games are not rated.") if terms.rated != sent.terms.rated else None
        text = Text.joined(" ", (looking, casual)).with_advice(Text('Type "cancel" to stop.'))
        return Notice.of("seeking", text, id=sent.id)

    @command("seeks", Text("list your challenges and the open seeks"), PAGE, aliases=("challenges",), in_lobby=True)
    def seeks(self, call: Call, page: int | None) -> Notice:
        own = [*self.challenges.sent_to(call.player), *self.challenges.sent_by(call.player)]
        others = (one for one in self.challenges.sent_to(None) if one.sender != call.player)
        shown, more = paged(chain(own, others), page, "seeks")
        offers = offers_to(call.player, self.tables.of(call.player)) if offset(page) == 0 else []
        if shown or offers:
            advice = Text('Type "accept ID" to take one, or "cancel ID" for your own.')
            text = lines(*offers, *map(_line, shown), more, advice)
        else:
            empty = Text("Nobody is waiting.").with_advice(Text('Type "seek GAME" to be the first.'))
            text = lines(empty_page(page, "seeks", empty))
        seeks = [one.listing | {"eligible": self.open_games.is_eligible(call.player, one)} for one in shown]
        return Notice.of("seeks", text, seeks=seeks, more=bool(more))

    @command("open", Text("open a table for others to sit at"), GAME, example="open poker 1/2 private", in_lobby=True)
    async def open(self, call: Call, terms: Terms) -> None:
        await self._open(call, self.seating.fit_for(terms, call.player))

    @command("sit", Text("take a free seat, by its table or by who sits there"), TABLE_OR_PLAYER, example="sit k3x9pq7")
    async def sit(self, call: Call, which: str | None) -> None:
        if which is None and (game := await self.open_games.referred_to(call)):
            return await self.open_games.take(call, game)
        if (which := which or call.table) is None:
            raise Refusal("malformed", Text('Say where, as in "sit k3x9pq7".').with_advice(SEE_TABLES))
        if "@" not in which or self.addresses.is_ours(which):
            return await self.open_games.sit(call, read_table(which))
        games = await self.open_games.tables_of(call, which) or self.open_games.seeks_of(call, which)
        shared = [one for one in self.tables.open_of(call.player) if which in one.seated and which != call.player]
        if shared and not games:
            text = Text("You already sit at table {id} with {name}.", id=shared[-1].id, name=which)
            raise Refusal("illegal", text.with_advice(Text('Type "board {id}" to see it.', id=shared[-1].id)))
        return await self.open_games.take(call, only_one(games, which))

    async def _open(self, call: Call, terms: Terms, *others: Wish) -> None:
        async with self.topology.holding(call.player, needed=terms.price > 0):
            table = self.seating.open(terms, (call.contact, terms.side), *others)
            self.current.sat_down(call.contact, table)
        if table.status == "waiting" and not others:
            self.announcements.table_opened(table.id, call.player)

    async def _join_or_open(self, call: Call, terms: Terms) -> None:
        """Seats the caller at the fullest public table on these terms with room and a person, or at a new one."""
        # Those who seek the same terms take turns, or each would find no table and open their own.
        async with self._locks.setdefault(terms.key, asyncio.Lock()):
            vacant = sorted(await self.topology.vacant(terms), key=lambda table: table.seats.count(None))
            if terms.is_for_many and (own := next((one for one in vacant if call.player in one.seated), None)):
                raise waiting_already(own.id)
            for table in vacant:
                seated = [one.jid for one in table.players]
                if seated == [call.player]:
                    raise waiting_already(table.id)
                if not any(_will_play(one, terms) for one in table.players):
                    continue
                await self.profiles.fetch(seated)
                fits = call.player not in seated and all(self.seating.may_meet(call.player, other) for other in seated)
                if fits and await self._try_to_sit(call, table):
                    return
            await self._open(call, terms)

    async def _try_to_sit(self, call: Call, table: AnyTable) -> bool:
        """Seats the caller, or asks the table's owner to. Returns False if the table refuses."""
        try:
            if isinstance(table, Table):
                self.seating.seat(table, call.contact)
            else:
                await self.forwarding.forward(call, table.owner, table.id, "sit")
        except Refusal as refusal:
            if code_of(refusal) in (MOVING, AWAY):  # They may have been seated, and must not be twice.
                raise
            return False  # If the reason is not this table's own, opening a new one is refused for it too.
        return True


def _line(challenge: Challenge) -> Text:
    side = challenge.side and side_name(challenge.side)
    sender = marked(challenge.sender, str(round(challenge.rating)), BOT if challenge.bot else None, side)
    facts = {"id": challenge.id, "sender": sender, "title": challenge.terms.title}
    if challenge.table:
        return Text("{id}: {sender} invites {opponent} to {title}", opponent=challenge.opponent, **facts)
    if challenge.opponent:
        return Text("{id}: {sender} challenges {opponent} to {title}", opponent=challenge.opponent, **facts)
    return Text("{id}: {sender} seeks {title}", **facts)


def _will_play(player: Player, terms: Terms) -> bool:
    """Whether a seated player is a person worth joining. In correspondence an account need not be online."""
    return not player.house and (player.gone_since is None or (terms.correspondence and not player.guest))
