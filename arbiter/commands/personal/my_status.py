"""`my status`: a player's chips, their tables, what they wait for and who waits for them, in one answer.

Browsers poll it, so it stores nothing, holds no wallet, and leaves each table's updates going where they went.
"""

from collections.abc import Callable
from dataclasses import dataclass

from arbiter.commands.definition import command
from arbiter.commands.paging import PAGE_SIZE, lines
from arbiter.commands.table_choice import is_turn_of
from arbiter.commands.tournaments.tournament_choice import TournamentChoice
from arbiter.commands.tournaments.tournament_notices import TournamentNotices
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.index import TableIndex
from arbiter.live.status_text import how_full, marked, offers_to
from arbiter.lobby.challenges import Challenge, Challenges
from arbiter.lobby.guest_rights import GuestRights
from arbiter.lobby.online import Online
from arbiter.lobby.sanctions import Sanctions
from arbiter.lobby.seating import Seating
from arbiter.moderation import report_rows
from arbiter.players.named_guests import NamedGuests
from arbiter.players.wallets import Wallets
from arbiter.store.journal import Journal
from arbiter.table import AnyTable
from components.runtime.config.settings import Settings
from components.runtime.languages import Languages
from tablehall import Json, Notice, Text


@dataclass(eq=False)
class MyStatus(Feature):
    settings: Settings
    guests: NamedGuests
    languages: Languages
    journal: Journal
    online: Online
    sanctions: Sanctions
    wallets: Wallets
    tables: TableIndex
    challenges: Challenges
    seating: Seating
    guest_rights: GuestRights
    topology: Topology
    tournament_choice: TournamentChoice
    tournament_notices: TournamentNotices
    unix_time: Callable[[], float]

    @command("my status", Text("show your chips, your turns, and what is waiting"), despite_ban=True, in_lobby=True)
    async def my_status(self, call: Call) -> Notice:
        me = call.player
        if call.contact.details and not self.settings.is_guest(me):  # A guest's browser has the priority 0.
            self.online.note_browser(call.contact.jid)
        is_admin, sanction = me in self.settings.admins, self.sanctions.silencing(me)
        reports = await self.journal.read(report_rows.count_open) if is_admin else 0
        await self.topology.survey([me], with_games=True)
        wallet = self.wallets.foresee(await self.topology.with_wallet(me))
        tables = sorted(self.tables.open_of(me), key=lambda table: _urgency(table, me))
        sent, received = self.challenges.sent_by(me), self.challenges.sent_to(me)
        is_cut = max(len(tables), len(sent), len(received)) > PAGE_SIZE
        shown, sent, received = tables[:PAGE_SIZE], sent[:PAGE_SIZE], received[:PAGE_SIZE]
        tournaments = self.tournament_choice.own(me)[:PAGE_SIZE]
        text = lines(
            Text.plural("You have {count:,} chip.", "You have {count:,} chips.", wallet),
            *(_table_line(table, me) for table in shown),
            *map(_sent_line, sent),
            *map(_challenge_line, received),
            *(self.tournament_notices.line(one, me) for one in tournaments),
            *offers_to(me, self.tables.of(me)),
            self.sanctions.explain(sanction) if sanction else None,
            Text.plural("{count} report is open.", "{count} reports are open.", reports) if reports else None,
        )
        return Notice.of(
            "status",
            text.with_advice(Text('Type "games" or "seeks" for the rest.')) if is_cut else text,
            wallet=wallet,
            tables=[_listing(table, me) for table in shown],
            seated=len(tables),
            turns=sum(is_turn_of(table, me) for table in tables),
            sent=[one.listing for one in sent],
            received=[one.listing for one in received],
            tournaments=[self.tournament_notices.facts(one, me) for one in tournaments],
            name=self.guests.of(me),
            names=self.guests.version,
            language=self.languages.wishes_of(me).chosen,
            house=bool(self.seating.house_bots()),
            house_bots=len(self.seating.house_bots()),
            may=list(self.guest_rights.of(me)),
            admin=is_admin,
            reports=reports,
            now=round(self.unix_time(), 1),
            sanction=sanction and self.sanctions.facts(sanction),
        )


def _is_broke(table: AnyTable, player: str) -> bool:
    return table.terms.kind == "cash" and any(one.jid == player and not one.stack for one in table.players)


def _urgency(table: AnyTable, player: str) -> tuple[bool, ...]:
    """Sorts live games first and waiting tables next. Within each, the player's turns come first."""
    return not table.is_live, table.status != "waiting", not is_turn_of(table, player)


def _opponent(table: AnyTable, player: str) -> str | None:
    return next((one.jid for one in table.players if one.jid != player), None) if len(table.seats) == 2 else None


def _listing(table: AnyTable, player: str) -> Json:
    return {
        "table": table.id,
        "game": table.terms.game,
        **table.terms.keys,
        "seq": table.seq,
        "status": table.status,
        "live": not table.terms.correspondence,
        "turn": is_turn_of(table, player),
        "opponent": _opponent(table, player),
        "tournament": table.parent,
        **({"broke": True} if _is_broke(table, player) else {}),
        **({"missing": table.seats.count(None)} if table.terms.is_for_many and table.has_room else {}),
    }


def _table_line(table: AnyTable, player: str) -> Text:
    opponent, title = _opponent(table, player), table.terms.title
    game = Text("{title} v {opponent}", title=title, opponent=opponent) if opponent else title
    turn = Text("your turn") if is_turn_of(table, player) else None
    waiting = Text("waiting for players") if table.status == "waiting" else None
    full = how_full(table) if waiting and table.terms.is_for_many else None
    broke = Text("no chips left") if _is_broke(table, player) else None
    return Text("{id}: {game}", id=table.id, game=marked(game, turn, broke or waiting, full))


def _sent_line(one: Challenge) -> Text:
    if one.table:
        return Text("{id}: your invitation to {opponent} is open", id=one.id, opponent=one.opponent)
    if one.opponent:
        return Text("{id}: your challenge to {opponent} is open", id=one.id, opponent=one.opponent)
    return Text("{id}: your seek for {title} is open", id=one.id, title=one.terms.title)


def _challenge_line(one: Challenge) -> Text:
    if one.table:
        return Text("{id}: {sender} invites you to {title}", id=one.id, sender=one.sender, title=one.terms.title)
    return Text("{id}: {sender} challenges you to {title}", id=one.id, sender=one.sender, title=one.terms.title)
