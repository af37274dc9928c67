"""Each player's current table, which gets the words that name no table.

A live game that starts becomes current, and so does a table that the player asks to see, or sits down at while in no
live game. A tournament's game starts unasked, so it never takes the place of another live one. A table stays current
when it ends, so that late words are not passed on to another. Each game has its own, since "fold" is no move in chess.
The lobby's arbiter, where words that name no table arrive, stores them in the profile. It may fail before it has stored
what a shard has told it, so the shard then repeats its latest notes.
"""

from collections import deque
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any, Literal

from arbiter.feature import Feature, NoteHandlers
from arbiter.live.index import TableIndex
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.rpc import Rpc
from arbiter.players.profiles import Profiles
from arbiter.store.hall_time import HallTime
from arbiter.table import AnyTable, Table
from arbiter.table.player_contact import Contact
from components.runtime.config.settings import Settings
from components.runtime.xmpp.notes import Note

Cause = Literal["live-game", "paired", "correspondence-game", "sat-down", "chose"]


class TurnedTo(Note):
    """Any arbiter to the lobby's: this table may have become the player's current one."""

    player: str
    game: str
    table: str
    cause: Cause
    reads_chat: bool = False
    """Whether the player is a person in chat, for whom it matters which other tables were waiting by then."""
    is_repeat: bool = False


@dataclass(eq=False)
class CurrentTables(Feature):
    settings: Settings
    time: HallTime
    addresses: Addresses
    rpc: Rpc
    profiles: Profiles
    tables: TableIndex
    survey: Callable[[str, bool], Awaitable[None]]
    """Puts every table of a player into the index, and for True also learns whose turn it is at each."""
    _in_doubt: deque[tuple[float, TurnedTo]] = field(default_factory=deque)
    """A shard's notes that the lobby may not have stored, each with the hall time at which it was sent."""

    def notes(self) -> NoteHandlers:
        return {TurnedTo: self._hear}

    def ids(self, player: str) -> dict[str, str]:
        """The id of the current table of each game. The last is the one that the player turned to last."""
        return self.profiles[player].preferences.current

    def id(self, player: str) -> str | None:
        """The id of the table that the player turned to last."""
        return next(reversed(self.ids(player).values()), None)

    def has_asked_since(self, player: str, table: AnyTable) -> bool:
        """Whether a table has asked the player to act since they last attended to the current one of its game."""
        seen = self.profiles[player].seen.get(table.terms.game, {})
        return seen is not None and table.seat_of(player) in table.to_act and seen.get(table.id) != table.seq

    def started(self, table: Table) -> None:
        """Notes that a game has started at a table, or the first at one that deals on."""
        live: Cause = "paired" if table.parent else "live-game"
        for player in table.players:
            self._announce(player.contact, table, live if table.is_live else "correspondence-game")

    def sat_down(self, contact: Contact, table: AnyTable) -> None:
        """Notes that a player has taken a seat by their own words."""
        is_match = table.is_live and not table.terms.deals_on  # Any other has long begun, or `started` has told of it.
        self._announce(contact, table, "live-game" if is_match else "sat-down")

    def chose(self, contact: Contact, table: AnyTable) -> None:
        """Notes that a player has asked to see one of their tables."""
        self._announce(contact, table, "chose")

    def _announce(self, contact: Contact, table: AnyTable, cause: Cause) -> None:
        if not self.settings.is_house(player := contact.player):
            note = TurnedTo(player=player, game=table.terms.game, table=table.id, cause=cause, reads_chat=contact.chat)
            self.rpc.notify(self.addresses.lobby_arbiter, note)
            if self.addresses.arbiter != self.addresses.lobby_arbiter:
                self._in_doubt.append((self.time.now(), note))

    def repeat_notes(self) -> None:
        """Tells a lobby that has failed what it may have missed, the latest first, so that a later table wins."""
        for _, note in reversed(self._in_doubt):
            self.rpc.notify(self.addresses.lobby_arbiter, note.model_copy(update={"is_repeat": True}))

    def trust_notes(self, older_than: float) -> None:
        """Takes the notes that were sent over so many seconds ago as stored."""
        while self._in_doubt and self._in_doubt[0][0] < self.time.now() - older_than:
            self._in_doubt.popleft()

    def attend(self, player: str, table: AnyTable) -> None:
        """Makes a table current, because the player's words have gone to it. Only the lobby's arbiter may."""
        self._store(player, table.terms.game, table.id)
        self._mark_seen(player, table.terms.game)

    def move_on(self, player: str, game: str) -> None:
        """Forgets a current table that has ended, because its player has asked for a new game."""
        if game in self.ids(player) and self._open(player, game) is None:
            del self.ids(player)[game]
            self.profiles.save(self.profiles[player], announce=False)

    def _open(self, player: str, game: str) -> AnyTable | None:
        """The current table of a game, unless it has ended."""
        id = self.ids(player).get(game)
        return next((table for table in self.tables.open_of(player) if table.id == id), None)

    def _live(self, player: str) -> dict[str, str]:
        """Those of `ids` at which a live game is being played."""
        live = {table.id for table in self.tables.open_of(player) if table.is_live}
        return {game: id for game, id in self.ids(player).items() if id in live}

    def _hear(self, _: str, note: TurnedTo) -> Coroutine[Any, Any, None] | None:
        # The commonest cause needs no survey, and the director has just made one of those whom it has paired.
        if note.cause in ("live-game", "paired") and note.player in self.profiles and not note.is_repeat:
            self._turn(note)
            return None
        return self._load_and_turn(note)

    async def _load_and_turn(self, note: TurnedTo) -> None:
        await self.profiles.fetch([note.player])
        if note.cause != "live-game" or note.is_repeat:
            await self.survey(note.player, note.reads_chat)
        if not note.is_repeat or self._was_missed(note):
            self._turn(note)

    def _was_missed(self, note: TurnedTo) -> bool:
        """Whether the player sits at the note's table, and has no current one that they may have turned to since."""
        sits_there = any(table.id == note.table for table in self.tables.open_of(note.player))
        return sits_there and self._open(note.player, note.game) is None

    def _turn(self, note: TurnedTo) -> None:
        player, game = note.player, note.game
        live = self._live(player) if note.cause in ("sat-down", "paired") else {}
        if game in live or (note.cause == "paired" and self._has_other_live(note)):
            return
        others = (table for table in self.tables.of(player) if table.terms.game == game and table.id != note.table)
        if note.cause == "correspondence-game" and any(others):
            return
        self._store(player, game, note.table)
        for other, id in live.items():  # They stay the ones that the player turned to last.
            self._store(player, other, id)
        # The first words after a live game's start are for it, whatever else has been waiting.
        if note.cause in ("live-game", "paired"):
            self.profiles[player].seen[game] = None
        else:
            self._mark_seen(player, game)

    def _has_other_live(self, note: TurnedTo) -> bool:
        others = (table for table in self.tables.open_of(note.player) if table.id != note.table)
        return any(table.is_live and table.terms.game == note.game for table in others)

    def _store(self, player: str, game: str, id: str) -> None:
        if self.id(player) != id:
            current = self.ids(player)
            current.pop(game, None)
            current[game] = id
            self.profiles.save(self.profiles[player], announce=False)

    def _mark_seen(self, player: str, game: str) -> None:
        self.profiles[player].seen[game] = {table.id: table.seq for table in self.tables.open_of(player)}
