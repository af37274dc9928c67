"""The parts of an update's body that do not depend on the reader's seat, and so are put into words once."""

from functools import cached_property
from typing import get_args

from arbiter.live.news_text import sentence
from arbiter.live.status_text import clock_readings
from arbiter.table import Table
from arbiter.table.news import DropOutCause, News
from tablehall import Style, Text

CROWD = 3
_DROP_OUTS = get_args(DropOutCause)


class CommonText:
    """The latest change of a table, for all who read it in one style and whose domain is `home`."""

    def __init__(self, table: Table, now: float, home: str, style: Style) -> None:
        self.table, self.now, self.home, self.style = table, now, home, style
        self.names = table.names_for(home)
        play, seq = table.play, table.state.seq
        self.dealt = bool(play and play.start.seq == seq)
        self._acted = bool(play and play.log and play.log[-1].seq == seq)
        self.is_crowded = len(table.players) >= CROWD and table.live is not None
        self.only_lapses = any(isinstance(one, News) and one.kind == "rematch-lapsed" for one in table.state.news)
        """Whether an offer of a rematch has lapsed. The old board could then be taken for that of a new game."""

    @cached_property
    def news(self) -> list[str]:
        """The table's news and the game's, in the order in which they happened."""
        table, play = self.table, self.table.play
        played = play.position.news(self.names, self.style) if play and (self.dealt or self._acted) else []
        news = [sentence(one, self.home) for one in table.news]
        before = table.state.news_before_deal if self.dealt else 0
        if table.terms.is_for_many and any(isinstance(one, News) and one.kind in _DROP_OUTS for one in table.news):
            before = 1  # The cause of a withdrawal.
        return [*news[:before], *played, *news[before:]]

    @cached_property
    def clocks(self) -> Text | None:
        return clock_readings(self.table, self.now, self.names)
