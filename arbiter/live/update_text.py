"""The body of an update. At a crowded table, what happens between a reader's turns is told in one message."""

from functools import cached_property

from arbiter.live.news_text import sentence
from arbiter.live.status_text import status, summary
from arbiter.table import Table
from arbiter.table.news import News
from tablehall import State, Style, Text

CROWD = 3
MOST_UNSENT_LINES = 50

Unsent = dict[str, list[str]]
"""By reader, the news of one table that is kept for their next message."""


class UpdateText:
    """A body says what happened, then shows the table, and ends with the status, which a chat list previews.

    `label` names the table, for someone who sits at several. The table is not `drawn` for someone who gets a picture.
    Players are named as for a reader on the domain `home`.
    """

    def __init__(self, table: Table, state: State, now: float, style: Style, home: str | None) -> None:
        self._table, self._state, self._now, self._style = table, state, now, style
        self._home, self._names = home, table.names_for(home)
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
        if self._only_lapses:
            return Text.joined("\n", [self._heading(label=True), *self._news])
        is_new = reader not in unsent
        if not (self.shows_table or is_new or self._concerns_reader() or len(unsent[reader]) >= MOST_UNSENT_LINES):
            unsent[reader] += self._news
            return None
        news, unsent[reader] = [*unsent.get(reader, ()), *self._news], []
        return self._body(news, label, drawn and (self.shows_table or is_new) and not self._news_is_enough())

    def _body(self, news: list[str], label: bool, drawn: bool) -> Text:
        table, state = self._table, self._state
        shown = table.game.text(state.view, state.seat, self._names, self._style) if table.play and drawn else None
        lines = [self._heading(label), *news, shown, status(table, state.seat, state.view, self._now, self._names)]
        return Text.joined("\n", lines) or Text("Table {id}", id=table.id)

    def _heading(self, label: bool) -> Text | None:
        table = self._table
        if table.play is None or (table.play.number == 1 and self._dealt):
            about = {"id": table.id, "summary": summary(table, self._home), "room": self._state.room}
            return Text("Table {id}: {summary}. Its room is xmpp:{room}?join", **about)
        return Text("Table {id}", id=table.id) if label else None

    @cached_property
    def _news(self) -> list[str]:
        """The table's news and the game's, in the order in which they happened."""
        table, play = self._table, self._table.play
        played = play.position.news(self._names, self._style) if play and (self._dealt or self._acted) else []
        news = [sentence(one, self._home) for one in table.state.news]
        before = table.state.news_before_deal if self._dealt else 0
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

    def _concerns_reader(self) -> bool:
        """Whether the change was the reader's own doing, or their clock's. They then hear of it at once."""
        return self._state.seat is not None and self._state.seat == self._table.unsaved.by
