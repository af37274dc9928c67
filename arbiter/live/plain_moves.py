"""A fast path for telling of the commonest change of a busy hall: a plain move in a match for two, with no secrets.

After such a move, `Updates` would decide for each player just what it decided after the move before. So that is worked
out once, and kept until the table changes in any other way. Whatever needs a decision is left to `Updates`. A test
checks that the hall says and stores the same with this path as without it.
"""

from dataclasses import dataclass, field

from arbiter.live.held_updates import Asker, HeldUpdates
from arbiter.live.index import TableIndex
from arbiter.live.status_text import clock_readings, heading, waiting_for, your_turn
from arbiter.live.turn_warnings_and_pings import TurnTimers
from arbiter.live.updates import Updates
from arbiter.live.view_budget import SURELY_FREE_CHARACTERS
from arbiter.live.views import Views
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.encrypted_players import EncryptedPlayers
from arbiter.outbound.guest_naming import GuestNaming
from arbiter.outbound.message_types import BareUpdate, ChatUpdate, UpdateInResult
from arbiter.outbound.outbox import Outbox, Rendered
from arbiter.outbound.room_audiences import Audiences
from arbiter.outbound.stencils import Stencils, UpdateStencil, moment
from arbiter.outbound.xml_rendering import Renderer
from arbiter.players.profiles import Profiles
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Journal
from arbiter.store.tables import action_write
from arbiter.table import Table
from arbiter.table.clock import TwoPeriodClock
from arbiter.table.play import Entry, Play
from arbiter.table.state import Player
from components.runtime import metrics
from components.runtime.languages import Languages
from components.runtime.xmpp.stanza import Stanza, update_id
from tablehall import Json, State, Style, Text
from tablehall.wire import address
from tablehall.wire.text import translate


@dataclass(slots=True)
class _Program:
    """A player who gets bare updates."""

    state: State
    stencil: UpdateStencil
    result: tuple[str, UpdateStencil] | None = None
    """The address to which they last sent a move with `reply='state'`, and the stencil of its result."""


@dataclass(slots=True)
class _Person:
    """A player who reads each update in chat."""

    account: str
    stencil: UpdateStencil
    names: list[str]
    """What they call the players."""
    waiting: Text
    """Their status while it is the opponent's turn."""


@dataclass(slots=True)
class _Routine:
    """What the plain moves at one table have in common."""

    play: Play
    readers: list[_Program | _Person]
    keys: Json
    """Those that the arbiter adds to the game's view. Only the clocks change."""
    has_people: bool


@dataclass(eq=False)
class PlainMoves:
    time: HallTime
    journal: Journal
    outbox: Outbox
    addresses: Addresses
    audiences: Audiences
    encrypted: EncryptedPlayers
    stencils: Stencils
    renderer: Renderer
    naming: GuestNaming
    languages: Languages
    profiles: Profiles
    tables: TableIndex
    held_updates: HeldUpdates
    updates: Updates
    timers: TurnTimers
    _routines: dict[str, _Routine] = field(default_factory=dict)

    def publish(self, table: Table, entry: Entry) -> float | None:
        """Stores and tells a change that only adds this entry to the game's log, and returns the new turn's deadline.

        Returns None, and has then done nothing, if the change needs a decision.
        """
        if self.audiences.of(table.id) or not (routine := self._routines.get(table.id) or self._work_out(table)):
            return None
        play, turn = routine.play, tuple(routine.play.turns)
        if len(turn) != 1 or not (rendered := self._render(table, routine, turn)):
            return None
        self.journal.write(*action_write(table, play, entry))
        metrics.ACTIONS.inc()
        table.unsaved.entry = table.unsaved.by = None
        self.outbox.release(rendered)
        deadline, player = play.deadline(turn[0]), table.player(turn[0])
        if not play.clock or (routine.has_people and not self.timers.will_look_before(table, deadline)):
            self.timers.set(table)
        elif not player.house:
            self.timers.ping_if_due(table, player.contact.jid, play.clock.lag(turn[0]))
        return deadline

    def forget(self, table: str) -> None:
        """Drops what was worked out for a table that has changed in another way, or leaves memory."""
        self._routines.pop(table, None)

    def _render(self, table: Table, routine: _Routine, turn: tuple[int, ...]) -> Rendered | None:
        """Each player's update. None if one of them has come to need a decision."""
        asker: Asker | None = None
        for one in self.held_updates.askers:
            if one.table == table.id and one.iq:
                asker = one
            elif one.table in (table.id, None):
                return None
        position, now, stanzas = routine.play.position, self.time.now(), Rendered()
        routine.keys["clocks"] = routine.play.readings(now)
        shown = result = told = None
        for seat, reader in enumerate(routine.readers):
            if (own := position.view(seat)) != shown:
                shown, view = own, own | routine.keys
                blanks = moment(table.state.seq, "playing", turn, view)
            if isinstance(reader, _Person):
                if not (style := self._style_of(reader.account)):
                    return None
                if told != (reader.names, style):  # Most often both players read the same.
                    told = reader.names, style
                    news, clocks = position.news(reader.names, style), clock_readings(table, now, reader.names)
                label = self.updates.always_labelled or self.tables.sits_elsewhere(reader.account, table)
                lines = heading(table) if label else None, *news, table.game.text(view, seat, reader.names, style)
                status = your_turn(table.game, view) if seat in turn else reader.waiting
                if (language := self.languages.of(reader.account)) is None:  # English needs no `Text`.
                    body = "\n".join(filter(None, (*lines, f"{status} {clocks}" if clocks else status)))
                else:
                    body = translate(Text.joined("\n", (*lines, Text.joined(" ", (status, clocks)))), language)
                stanza = reader.stencil.in_chat(update_id(table.id), self.naming.applied(body), blanks)
                stanzas.append(stanza if language is None else self.renderer.labelled(stanza, reader.account))
            elif asker and asker.iq and seat == table.unsaved.by:
                result = self._result_stencil(reader, asker.iq).in_result(asker.iq.id, blanks)
            else:
                stanzas.append(reader.stencil.bare(blanks))
        if result:
            stanzas.append(result)
        if sum(map(len, stanzas)) > SURELY_FREE_CHARACTERS:  # They may have to be charged for, or split.
            return None
        if asker:
            asker.is_answered = True
        return stanzas

    def _work_out(self, table: Table) -> _Routine | None:
        terms, play = table.terms, table.play
        if terms.deals_on or terms.correspondence or len(table.seats) != 2 or not table.game.open_information:
            return None
        if not play or play.awaited or table.state.offer or isinstance(play.clock, TwoPeriodClock):
            return None
        if not all(player and self._needs_no_decision(table, player) for player in table.seats):
            return None
        views = Views(table, self.addresses, self.time)
        readers = [self._reader(table, seat, views.state(seat)) for seat in (0, 1)]
        has_people = any(isinstance(reader, _Person) for reader in readers)
        routine = self._routines[table.id] = _Routine(play, readers, views.table_keys, has_people)
        return routine

    def _needs_no_decision(self, table: Table, player: Player) -> bool:
        """Whether a player's updates are bare, or else are told in full, in their chat with this arbiter."""
        contact = player.contact
        if player.idle or player.gone_since is not None or contact.details or contact.via == self.addresses.lobby_room:
            return False
        return not contact.chat or bool(
            address.domain(contact.via) == self.addresses.arbiter
            and self._style_of(contact.player)
            and not self.updates.keeps_news_for(table.id, contact.player)
        )

    def _reader(self, table: Table, seat: int, state: State) -> _Program | _Person:
        contact = table.player(seat).contact
        if not contact.chat:
            return _Program(state, self.stencils.of(BareUpdate(contact.jid, state)))
        stencil = self.stencils.of(ChatUpdate(contact.jid, contact.via, state, None, None))
        names = table.names_for(contact.player)
        return _Person(contact.player, stencil, names, waiting_for([1 - seat], names))

    def _result_stencil(self, reader: _Program, iq: Stanza) -> UpdateStencil:
        if reader.result is None or reader.result[0] != iq.to:
            reader.result = iq.to, self.stencils.of(UpdateInResult(iq.sender, iq, reader.state))
        return reader.result[1]

    def _style_of(self, account: str) -> Style | None:
        """The style of someone who is sent a diagram in the clear after every move. None for anyone else."""
        wishes = self.profiles[account].preferences
        if wishes.quiet or account in self.encrypted:
            return None
        return wishes.look if wishes.look in ("pieces", "letters") else None
