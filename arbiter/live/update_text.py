"""The body of an update. At a crowded table, what happens between a reader's turns is told in one message."""

from functools import cached_property

from arbiter.live.status_text import status, summary
from arbiter.table import Table
from tablehall import State, Style

CROWD = 3


class UpdateText:
    def __init__(self, table: Table, state: State, now: float, style: Style) -> None:
        self._table, self._state, self._now, self._style = table, state, now, style
        play = table.play
        self._dealt = bool(play and play.start.seq == table.seq)
        self._entry = play.log[-1] if play and play.log and play.log[-1].seq == table.seq else None

    @property
    def shows_table(self) -> bool:
        """Whether a fresh update is one at which the reader wants to see the whole table."""
        table, state = self._table, self._state
        crowded = len(table.players) >= CROWD and table.live
        return not crowded or self._dealt or state.my_turn or (state.seat is None and len(self._news) > 1)

    def tell(self, reader: str, *, fresh: bool, label: bool, drawn: bool) -> str | None:
        """What happened, the table, and last the status, because that is what a chat list previews.

        None if it is kept for the reader's next message. `label` names the table, for someone who sits at several.
        """
        table, state = self._table, self._state
        news, whole = self._news, self.shows_table or not fresh
        if fresh:
            if not (whole or self._concerns_reader() or reader not in table.untold):
                table.untold[reader] += news
                return None
            whole |= reader not in table.untold
            news, table.untold[reader] = [*table.untold.get(reader, ()), *news], []
        drawn &= whole and not (fresh and self._news_is_enough())
        shown = table.game.text(state.view, state.seat, table.names, self._style) if table.play and drawn else ""
        lines = [self._heading(label), *news, shown, status(table, state.seat, state.view, self._now)]
        return "\n".join(filter(None, lines)) or f"Table {table.id}"

    def _heading(self, label: bool) -> str:
        table = self._table
        if table.play is None or (table.play.number == 1 and self._dealt):
            return f"Table {table.id}: {summary(table)}. Its room is xmpp:{self._state.room}?join"
        return f"Table {table.id}" if label else ""

    @cached_property
    def _news(self) -> list[str]:
        table = self._table
        played = (
            table.play.position.news(table.names, self._style) if table.play and (self._dealt or self._entry) else []
        )
        news, before = table.standing.news, table.standing.news_before_deal if self._dealt else 0
        return [*news[:before], *played, *news[before:]]

    def _news_is_enough(self) -> bool:
        """A position is long to listen to, and where nothing is hidden it follows from the deal and the moves."""
        table, resumed = self._table, self._table.standing.resumed
        taken_back = resumed is not None and resumed.seq == table.seq
        return self._style == "words" and table.game.open_information and not (self._dealt or taken_back)

    def _concerns_reader(self) -> bool:
        """Whoever has done something, or had it done to them by the clock, hears at once that it was taken."""
        return self._state.seat is not None and self._state.seat == self._table.unsaved.by
