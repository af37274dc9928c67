"""A table's policy: what it does about no-shows, rematches, takebacks and ratings."""

from dataclasses import dataclass
from typing import Literal, Self

from arbiter.table.terms import Terms


@dataclass(frozen=True, slots=True)
class Policy:
    """It is fixed when the table opens, and stored as JSON, so a new field needs a default."""

    no_show: Literal["abort", "forfeit"]
    """What becomes of a game in which someone makes no first move. Where they forfeit, nobody may abort it."""
    rematch: bool
    takeback: bool
    pool: str | None
    """The name of the rating that its games count for. None if they are casual."""
    berserk: bool = False
    """Whether a player may give up half their time before their first move."""

    @classmethod
    def usual(cls, terms: Terms, parent: str | None = None) -> Self:
        """The policy of a table that is given none. One that has a parent must play exactly one game to a result."""
        pool = terms.pool if terms.rated else None
        if parent:
            return cls("forfeit", rematch=False, takeback=False, pool=pool)
        return cls("abort", rematch=True, takeback=not terms.rated, pool=pool)
