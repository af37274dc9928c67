"""Updates: who is sent a table's state, in which style, and by which route."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from functools import partial

from arbiter.live.held_updates import HeldUpdates
from arbiter.live.index import TableIndex
from arbiter.live.letters import Letters
from arbiter.live.news_text import who_won
from arbiter.live.night_text import night_summary
from arbiter.live.review_watch import ReviewWatch
from arbiter.live.secrecy import Secrecy
from arbiter.live.update_text import Unsent, UpdateText
from arbiter.live.views import Views
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.message_types import Message, RoomUpdate, Showing
from arbiter.outbound.outbox import Outbox
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences, is_among
from arbiter.outbound.stencils import Stencils
from arbiter.players.profiles import Look, Profiles
from arbiter.store.hall_time import HallTime
from arbiter.table import Table
from arbiter.table.advice_text import SEE_BOARD
from arbiter.table.player_contact import Contact
from components.runtime.config.settings import Settings
from components.runtime.languages import Languages
from components.runtime.xmpp.pictures import can_encrypt_pictures, encrypted_picture_url, picture_url
from tablehall import State, Text
from tablehall.wire import address


@dataclass(eq=False)
class Updates:
    settings: Settings
    time: HallTime
    addresses: Addresses
    audiences: Audiences
    router: Router
    outbox: Outbox
    stencils: Stencils
    profiles: Profiles
    languages: Languages
    tables: TableIndex
    letters: Letters
    held_updates: HeldUpdates
    secrecy: Secrecy
    review_watch: ReviewWatch
    on_correspondence: Callable[[Table], None]
    """Is given a correspondence table whose latest change is being put into words."""
    always_labelled: bool
    """Whether every update names its table, because this arbiter cannot tell at once where else its reader sits."""
    _unsent: defaultdict[str, Unsent] = field(default_factory=lambda: defaultdict(dict))

    def state(self, table: Table, seat: int | None, *, detailed: bool) -> State:
        """The table as a seat may be shown it in the clear now, or a spectator for None."""
        return self._in_clear(self._views(table), seat, detailed=detailed)

    def after_change(self, table: Table) -> list[Message]:
        """The messages that tell everyone of the change which has just been made.

        Its words may be kept back and told with a later update.
        """
        messages = self._for_everyone(self._views(table))
        if table.terms.correspondence:
            self.letters.add(table, messages, partial(self.letter, table, fresh=True))
            self.on_correspondence(table)
        if self.held_updates.askers:
            self.held_updates.hold(table, messages)
        return messages

    def again(self, table: Table, only: str | None = None) -> list[Message]:
        """The current state with no body, for all who get detailed ones, or for `only` this player's devices."""
        views = self._views(table)
        audience = [device for device in self.audiences.of(table.id) if only in (None, address.bare(device))]
        messages = [
            self.router.update(player.contact, self._in_clear(views, seat, detailed=True))
            for seat, player in enumerate(table.seats)
            if player
            and only in (None, player.jid)
            and player.contact.details
            and not is_among(player.contact, audience)
        ]
        return [*messages, self.states_in_room(table, audience)] if audience else messages

    def resend(self, tables: Iterable[Table]) -> None:
        """Sends detailed states again, after something other than a change of these tables has outdated them."""
        for table in tables:
            for message in self.again(table):
                self.outbox.send(message)

    def states_in_room(self, table: Table, devices: Iterable[str]) -> RoomUpdate:
        """The current state with no body, for devices in the table's room."""
        views = self._views(table)
        by_seat: defaultdict[int | None, list[str]] = defaultdict(list)
        for device in devices:
            by_seat[table.seat_of(address.bare(device))].append(device)
        showings = [Showing(some, self._in_clear(views, seat, detailed=True)) for seat, some in by_seat.items()]
        return RoomUpdate(self.addresses.rooms, table.id, showings, table.in_game)

    def letter(self, table: Table, seat: int, *, fresh: bool) -> str | None:
        """The words for a seat's account, to go without a state or a picture."""
        views, style = self._views(table), self.profiles.text_style(account := table.player(seat).jid)
        return self._words(views, views.state(seat), account, style, fresh, True)[0]

    def brief(self, table: Table, state: State, account: str) -> Text:
        """The latest news and the status. The position is there only if the news leaves out secrets, such as cards."""
        text = self._text(self._views(table), state, account, self.profiles.look(account))
        if table.game.open_information:
            return Text.joined("\n", (text.whole(label=True, drawn=False), SEE_BOARD))
        return text.whole(label=True, drawn=True)

    def show(self, table: Table, contact: Contact) -> None:
        """Sends the current state to one device, by its route."""
        views, seat, audience = self._views(table), table.seat_of(contact.player), self.audiences.of(table.id)
        messages: list[Message | None] = []
        if contact.jid in audience:
            messages.append(self._in_room(views, [contact.jid], fresh=False, everyone=False))
        if seat is not None and self.secrecy.guards(table.game, contact.jid):
            messages += self._guarded(views, contact, seat, fresh=False)
        elif not messages:
            messages.append(self._direct(views, contact, seat, fresh=False))
        for message in filter(None, messages):
            self.outbox.send(message)

    def show_in_room(self, table: Table, devices: Collection[str]) -> None:
        """Sends the current state to some of the devices in the table's room."""
        self.outbox.send(self._in_room(self._views(table), devices, fresh=False, everyone=False))
        for warning in self.secrecy.warn_in_room(table, devices, again=True):
            self.outbox.send(warning)

    def keeps_news_for(self, table: str, account: str) -> bool:
        """Whether someone has yet to be told of an earlier change."""
        backlog = self._unsent[table].get(account)
        return backlog is not None and not backlog.is_told

    def forget(self, table: str) -> None:
        """Drops what is kept between the updates of a table that leaves memory."""
        self._unsent.pop(table, None)
        self.stencils.forget(table)
        self.held_updates.forget(table)

    def forget_reader(self, table: str, account: str) -> None:
        """Drops the news that was kept for someone who has left a table."""
        self._unsent[table].pop(account, None)

    def _views(self, table: Table) -> Views:
        return Views(table, self.addresses, self.time)

    def _in_clear(self, views: Views, seat: int | None, *, detailed: bool) -> State:
        """A seat's state for where nothing is encrypted. For someone who plays encrypted, that is a spectator's."""
        table = views.table
        if seat is None or not self.secrecy.guards(table.game, table.player(seat).jid):
            return views.detailed(seat) if detailed else views.state(seat)
        state = views.detailed(None) if detailed else views.state(None)
        state.view = state.view | {"withheld": True}
        return state

    def _for_everyone(self, views: Views) -> list[Message]:
        table, audience = views.table, self.audiences.of(views.table.id)
        messages: list[Message | None] = []
        for seat, player in enumerate(table.state.seats):
            if player and self.secrecy.guards(table.game, player.jid):
                messages += self._guarded(views, player.contact, seat, fresh=True)
            elif player and not (audience and is_among(player.contact, audience)):
                messages.append(self._direct(views, player.contact, seat, fresh=True))
        if departed := table.unsaved.departed:
            outside = (player.contact for player in departed if not is_among(player.contact, audience))
            messages += (self._direct(views, contact, None, fresh=True) for contact in outside)
        for leaver in table.unsaved.out_earlier:
            if not is_among(leaver.contact, audience):
                messages.append(self.router.notice(leaver.contact, who_won(table, leaver.jid)))
        if audience:
            messages.append(self._in_room(views, audience, fresh=True, everyone=True))
        if night := table.state.night:
            for contact in table.unsaved.summary_to:
                summary = night_summary(table, night, contact.player, self.settings.web)
                messages.append(self.router.notice(contact, summary, table.id))
        return [message for message in messages if message]

    def _guarded(self, views: Views, contact: Contact, seat: int, fresh: bool) -> list[Message | None]:
        """A guarded player's update in their encrypted chat, wherever they have acted, and what the others need."""
        table, audience = views.table, self.audiences.of(views.table.id)
        messages = [self._direct(views, self.secrecy.chat_of(contact), seat, fresh)]
        if not contact.chat and contact.jid not in audience:
            messages.append(self.router.update(contact, self._in_clear(views, seat, detailed=contact.details)))
        in_room = [device for device in audience if address.bare(device) == contact.player]
        return [*self.secrecy.warn_in_room(table, in_room), *self.secrecy.warn_in_lobby(table, contact), *messages]

    def _direct(self, views: Views, contact: Contact, seat: int | None, fresh: bool) -> Message | None:
        """The update for a device outside the table's room. None if it has no words, and its state would not arrive."""
        state = views.detailed(seat) if contact.details else views.state(seat)
        if not contact.chat:
            return self.router.update(contact, state)
        reader = contact.player
        label = self.always_labelled or self.tables.sits_elsewhere(reader, views.table)
        look, encrypted = self.profiles.look(reader), self.secrecy.is_encrypted(contact)
        body, picture = self._words(views, state, reader, look, fresh, label, encrypted)
        if not body and (encrypted or (seat is not None and views.table.player(seat).gone_since is not None)):
            return None
        return self.router.update(contact, state, body, picture)

    def _in_room(self, views: Views, devices: Collection[str], *, fresh: bool, everyone: bool) -> RoomUpdate:
        """The update for devices in the table's room: a showing for each seat, and each group of spectators."""
        table, showings = views.table, []
        seats: dict[str, int | None] = {player.jid: None for player in table.unsaved.departed}
        seats |= {player.jid: seat for seat, player in enumerate(table.seats) if player}
        players: dict[str, list[str]] = defaultdict(list)
        spectators: dict[tuple[Look, str], list[str]] = defaultdict(list)
        homes = {address.domain(jid) for jid in table.addresses if jid}
        for device in devices:
            if (account := address.bare(device)) not in seats:
                home = address.domain(account)
                spectators[self.profiles.look(account), home if home in homes else ""].append(device)
            elif (seat := seats[account]) is None or (contact := table.player(seat).contact).jid != device:
                players[account].append(device)
            elif contact.chat:
                players[account].insert(0, device)
            else:
                showings.append(Showing([device], self._in_clear(views, seat, detailed=True)))
        for account, reading in players.items():
            state, look = self._in_clear(views, seats[account], detailed=True), self.profiles.look(account)
            reader = account if state.seat == seats[account] else f"{address.domain(account)}/{look}"
            showings.append(Showing(reading, state, *self._words(views, state, reader, look, fresh)))
        public = min((group for group in spectators if group[0] == "pieces"), default=None) if everyone else None
        for (look, home), watching in spectators.items():
            body, picture = self._words(views, state := views.detailed(None), f"{home}/{look}", look, fresh)
            showings.append(Showing(watching, state, body, picture, is_public=(look, home) == public))
        return RoomUpdate(self.addresses.rooms, table.id, showings, table.in_game)

    def _words(
        self,
        views: Views,
        state: State,
        reader: str,
        look: Look,
        fresh: bool,
        label: bool = False,
        encrypted: bool = False,
    ) -> tuple[str | None, str | None]:
        """The body, unless it is kept back, and the address of a picture that goes before it.

        `reader` is a player's account, or `DOMAIN/LOOK` for all the spectators there who use that look. The domain
        is empty for those who share none with a player.
        """
        table, play = views.table, views.table.play
        pictured = look == "picture" and table.game.pictured and (not encrypted or can_encrypt_pictures(self.settings))
        text = self._text(views, state, reader, look)
        if fresh:
            body = text.after_change(reader, self._unsent[table.id], label=label, drawn=not pictured)
        else:
            body = text.whole(label=label, drawn=not pictured)
        if not (body and pictured and play) or (fresh and not text.shows_table):
            return body, None
        url_of = encrypted_picture_url if encrypted else picture_url
        seat, language = views.seat_shown(state.seat), self.languages.code_of(reader)
        return body, url_of(self.settings, table.id, play.number, table.seq, seat, language)

    def _text(self, views: Views, state: State, reader: str, look: Look) -> UpdateText:
        quiet = None if state.seat is None else self.profiles.quiet(views.table.player(state.seat).jid)
        common = views.common_text(address.domain(reader), "pieces" if look == "picture" else look)
        return UpdateText(common, state, reader, quiet, self.settings.web, reviews=self.review_watch.is_serving)
