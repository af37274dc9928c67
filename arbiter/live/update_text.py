"""The body of an update. What a reader need not hear at once is kept, and told with their next message."""

from typing import NamedTuple

from arbiter.live.after_game_text import review_of_evening, what_next
from arbiter.live.common_text import CommonText
from arbiter.live.quiet import breaks_silence, is_about, is_announcement, is_quiet, takes_part
from arbiter.live.status_text import field_line, heading, status, summary
from components.runtime.config.settings import Web
from tablehall import State, Text

MOST_UNSENT_LINES = 50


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
    `quiet` is the reader's choice of that style, if they made one. `reviews` is whether the hall is reviewing games.
    """

    def __init__(
        self, common: CommonText, state: State, reader: str, quiet: bool | None, web: Web, *, reviews: bool
    ) -> None:
        self._common, self._table, self._state, self._reader = common, common.table, state, reader
        self._web, self._reviews = web, reviews
        self._quiet = state.seat is not None and is_quiet(common.table, state.seat, quiet)
        self._quiet_by_default = self._quiet and quiet is None

    @property
    def shows_table(self) -> bool:
        """Whether the latest change is one after which the reader wants to see the whole table."""
        state, common = self._state, self._common
        if common.only_lapses:
            return False
        return not common.is_crowded or common.dealt or state.my_turn or (state.seat is None and len(common.news) > 1)

    def whole(self, *, label: bool, drawn: bool) -> Text:
        """The body for someone who has asked for the table, or may have missed it."""
        return self._body(self._common.news, label, drawn)

    def after_change(self, reader: str, unsent: Unsent, *, label: bool, drawn: bool) -> Text | None:
        """The body that tells a reader of the latest change. None if its news is put in `unsent` for later."""
        if (backlog := unsent.get(reader)) is None or backlog.seq != self._state.seq:
            unsent[reader] = backlog = self._backlog(backlog)
        if self._common.only_lapses:
            return Text.joined("\n", [self._heading(label=True), *self._common.news])
        if not backlog.is_told:
            return None
        drawn = drawn and (self.shows_table or backlog.is_first) and not self._news_is_enough()
        return self._body(backlog.lines, label, drawn)

    def _backlog(self, before: Backlog | None) -> Backlog:
        """The backlog with the latest change in it. One with a gap is dropped, since its news is stale."""
        seq = self._state.seq
        is_first = before is None or before.seq != seq - 1
        kept = before.lines if before and not (is_first or before.is_told) else []
        is_told = self._is_told_now(is_first) or len(kept) >= MOST_UNSENT_LINES
        lines = [*kept, *self._common.news] if is_told or self._follows_game() else []
        return Backlog(seq, lines, is_first, is_told)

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
        table, state, common = self._table, self._state, self._common
        shown = table.game.text(state.view, state.seat, common.names, common.style) if table.play and drawn else None
        last = status(table, state.seat, state.view, common.now, common.names, common.clocks)
        if table.status == "finished":
            last = Text.joined(" ", (last, what_next(table, state.seat, self._web, reviews=self._reviews)))
        if advice := review_of_evening(table, state.seat, self._reader):
            last = Text.joined(" ", (advice, last))
        field = field_line(table, state.seat, state.view) if shown else None
        lines = [self._heading(label), *news, shown, field, self._word_on_style(), self._early_action(), last]
        return Text.joined("\n", lines) or heading(table)

    def _heading(self, label: bool) -> Text | None:
        table = self._table
        if table.play is None or (table.play.number == 1 and self._common.dealt):
            about = {"id": table.id, "summary": summary(table, self._common.home), "room": self._state.room}
            return Text("Table {id}: {summary}. Its room is xmpp:{room}?join", **about)
        if table.terms.own_chips:
            return Text("Table {id} (own chips)", id=table.id)
        return heading(table) if label else None

    def _word_on_style(self) -> Text | None:
        """Explains the silence to come, as a player who has not asked for it starts to play."""
        table, seat = self._table, self._state.seat
        if seat is None or not (self._quiet_by_default and table.play):
            return None
        if (self._common.dealt and table.play.number == 1) or is_about(table, seat, "sat-down", "brought-back"):
            return Text('Here you are told only your turns and results. Type "style full" to hear more.')
        return None

    def _early_action(self) -> Text | None:
        early = None if self._state.seat is None else self._table.early_action(self._state.seat)
        return Text('"{words}" will be played on your turn.', words=self._table.as_typed(early)) if early else None

    def _news_is_enough(self) -> bool:
        """Whether to leave the position out: it is long to listen to, and follows from the moves if none is hidden."""
        if self._common.style != "words":
            return False
        table, resumed = self._table, self._table.state.resumed
        taken_back = resumed is not None and resumed.seq == table.seq
        return table.game.open_information and not (self._common.dealt or taken_back)
