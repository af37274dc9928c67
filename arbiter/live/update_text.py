"""The body of an update. What a reader need not hear at once is kept, and told with their next message."""

from functools import cached_property
from typing import NamedTuple, get_args

from arbiter.live.news_text import sentence
from arbiter.live.quiet import breaks_silence, is_about, is_announcement, is_quiet, takes_part
from arbiter.live.status_text import field_line, review_of_evening, status, summary, what_next
from arbiter.table import Table
from arbiter.table.news import DropOutCause, News
from components.runtime.config.settings import Web
from tablehall import State, Style, Text
from tablehall.wire import address

CROWD = 3
MOST_UNSENT_LINES = 50
_DROP_OUTS = get_args(DropOutCause)


class Backlog(NamedTuple):
    """A reader's news, from their last message up to the change `seq`. All the devices of an account share it."""

    seq: int
    lines: list[str]
    is_first: bool
    """Whether the reader has only begun to follow the table in words with this change."""
    is_told: bool


Unsent = dict[str, Backlog]
"""By reader, the news of one table that is kept for their next message."""


class UpdateText:
    """A body says what happened, then shows the table, and ends with the status, which a chat list previews.

    `label` names the table, for someone who sits at several. The table is not `drawn` for someone who gets a picture.
    Players are named as for the `reader`'s domain. `quiet` is their choice of that style, if they made one.
    `reviews` is whether the hall is reviewing games.
    """

    def __init__(
        self,
        table: Table,
        state: State,
        now: float,
        style: Style,
        reader: str,
        quiet: bool | None,
        web: Web,
        *,
        reviews: bool,
    ) -> None:
        self._reviews = reviews
        self._web, self._reader, home = web, reader, address.domain(reader)
        self._table, self._state, self._now, self._style = table, state, now, style
        self._home, self._names = home, table.names_for(home)
        self._quiet = state.seat is not None and is_quiet(table, state.seat, quiet)
        self._quiet_by_default = self._quiet and quiet is None
        play = table.play
        self._dealt = bool(play and play.start.seq == table.seq)
        self._acted = bool(play and play.log and play.log[-1].seq == table.seq)

    @property
    def shows_table(self) -> bool:
        """Whether the latest change is one after which the reader wants to see the whole table."""
        table, state = self._table, self._state
        if self._only_lapses:
            return False
        crowded = len(table.players) >= CROWD and table.live
        return not crowded or self._dealt or state.my_turn or (state.seat is None and len(self._news) > 1)

    def whole(self, *, label: bool, drawn: bool) -> Text:
        """The body for someone who has asked for the table, or may have missed it."""
        return self._body(self._news, label, drawn)

    def after_change(self, reader: str, unsent: Unsent, *, label: bool, drawn: bool) -> Text | None:
        """The body that tells a reader of the latest change. None if its news is put in `unsent` for later."""
        if (backlog := unsent.get(reader)) is None or backlog.seq != self._table.seq:
            unsent[reader] = backlog = self._backlog(backlog)
        if self._only_lapses:
            return Text.joined("\n", [self._heading(label=True), *self._news])
        if not backlog.is_told:
            return None
        drawn = drawn and (self.shows_table or backlog.is_first) and not self._news_is_enough()
        return self._body(backlog.lines, label, drawn)

    def _backlog(self, before: Backlog | None) -> Backlog:
        """The backlog with the latest change in it. One with a gap is dropped, since its news is stale."""
        is_first = before is None or before.seq != self._table.seq - 1
        kept = before.lines if before and not (is_first or before.is_told) else []
        is_told = self._is_told_now(is_first) or len(kept) >= MOST_UNSENT_LINES
        lines = [*kept, *self._news] if is_told or self._follows_game() else []
        return Backlog(self._table.seq, lines, is_first, is_told)

    def _is_told_now(self, is_first: bool) -> bool:
        table, seat = self._table, self._state.seat
        if is_announcement(table):
            return True
        if seat is None:  # Someone who has just left has no seat either, and this is the last that they hear.
            return self.shows_table or is_first or bool(table.unsaved.departed)
        if self._quiet:
            return breaks_silence(table, seat)
        if self._state.my_turn and table.early_action(seat):  # It is not theirs to take, and is about to be played.
            return False
        return self.shows_table or is_first or seat == table.unsaved.by

    def _follows_game(self) -> bool:
        """Whether news is worth keeping for the reader. In the quiet style, that of a game without them is not."""
        return not self._quiet or self._state.seat is None or takes_part(self._table, self._state.seat)

    def _body(self, news: list[str], label: bool, drawn: bool) -> Text:
        table, state = self._table, self._state
        shown = table.game.text(state.view, state.seat, self._names, self._style) if table.play and drawn else None
        last = status(table, state.seat, state.view, self._now, self._names)
        if table.status == "finished":
            last = Text.joined(" ", (last, what_next(table, state.seat, self._web, reviews=self._reviews)))
        if advice := review_of_evening(table, state.seat, self._reader):
            last = Text.joined(" ", (advice, last))
        field = field_line(table, state.seat, state.view) if shown else None
        lines = [self._heading(label), *news, shown, field, self._word_on_style(), self._early_action(), last]
        return Text.joined("\n", lines) or Text("Table {id}", id=table.id)

    def _heading(self, label: bool) -> Text | None:
        table = self._table
        if table.play is None or (table.play.number == 1 and self._dealt):
            about = {"id": table.id, "summary": summary(table, self._home), "room": self._state.room}
            return Text("Table {id}: {summary}. Its room is xmpp:{room}?join", **about)
        if table.terms.own_chips:
            return Text("Table {id} (own chips)", id=table.id)
        return Text("Table {id}", id=table.id) if label else None

    def _word_on_style(self) -> Text | None:
        """Explains the silence to come, as a player who has not asked for it starts to play."""
        table, seat = self._table, self._state.seat
        if seat is None or not (self._quiet_by_default and table.play):
            return None
        if (self._dealt and table.play.number == 1) or is_about(table, seat, "sat-down", "brought-back"):
            return Text('Here you are told only your turns and results. Type "style full" to hear more.')
        return None

    def _early_action(self) -> Text | None:
        early = None if self._state.seat is None else self._table.early_action(self._state.seat)
        return Text('"{words}" will be played on your turn.', words=self._table.as_typed(early)) if early else None

    @cached_property
    def _news(self) -> list[str]:
        """The table's news and the game's, in the order in which they happened."""
        table, play = self._table, self._table.play
        played = play.position.news(self._names, self._style) if play and (self._dealt or self._acted) else []
        news = [sentence(one, self._home) for one in table.news]
        before = table.state.news_before_deal if self._dealt else 0
        if table.terms.is_for_many and any(isinstance(one, News) and one.kind in _DROP_OUTS for one in table.news):
            before = 1  # The cause of a withdrawal.
        return [*news[:before], *played, *news[before:]]

    @property
    def _only_lapses(self) -> bool:
        """Whether an offer of a rematch has lapsed. The old board could then be taken for that of a new game."""
        return any(isinstance(one, News) and one.kind == "rematch-lapsed" for one in self._table.state.news)

    def _news_is_enough(self) -> bool:
        """Whether to leave the position out: it is long to listen to, and follows from the moves if none is hidden."""
        table, resumed = self._table, self._table.state.resumed
        taken_back = resumed is not None and resumed.seq == table.seq
        return self._style == "words" and table.game.open_information and not (self._dealt or taken_back)
