"""Settling a finished game: its players' rows of history, and their new ratings."""

import time
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection

from arbiter.players.profiles import Profiles, Rating, read_profiles, store_rating
from arbiter.store.journal import Journal, Row
from arbiter.table import Table
from arbiter.table.news import News
from arbiter.table.state import Player
from components.runtime.db.database import upsert_in
from components.runtime.db.prepared import Prepared
from components.runtime.db.schema import results
from tablehall.seconds import DAY


class Settlement:
    """The constructor works out the new ratings, so that the game's last update can show them. `book` stores them."""

    def __init__(self, table: Table, profiles: Profiles) -> None:
        self._table, self._profiles, self._now = table, profiles, time.time()
        scores = table.unsaved.scores
        self._results = [self._result(player, score) for player, score in scores if not player.house]
        self._ratings: dict[str, Rating] = {}
        # A game in which someone never moved says nothing of their strength.
        counts = table.play and not table.play.awaited and all(score is not None for _, score in scores)
        self._pool = table.policy.pool if counts else None
        if self._pool:
            self._rate_in_memory(self._pool)

    def _rate_in_memory(self, pool: str) -> None:
        """Rates the game from the cached ratings, and adds the new ones to the table's seats and news."""
        table, shown = self._table, []
        before = [self._profiles[result["jid"]].rating(pool) for result in self._results]
        for (player, _), old, new in zip(table.unsaved.scores, before, _rate(before, self._results), strict=True):
            self._ratings[player.jid], player.rating = new, round(new.glicko.rating)
            player.rating_change = player.rating - round(old.glicko.rating)
            figures = {"rating": player.rating, "change": player.rating_change}
            shown.append({"name": table.name_of(player), "provisional": new.glicko.provisional, **figures})
        table.state.news.append(News("rated", facts={"ratings": shown}))

    def book(self, journal: Journal) -> None:
        """Writes the results and the ratings, in the transaction that ends the game."""
        if self._pool is None:
            for result in self._results:
                journal.write(_add_results, result)
            return
        journal.lock(*self._ratings)
        journal.do(_RatedGame(self._pool, self._results).store)
        for jid, rating in self._ratings.items():
            self._profiles[jid].ratings[self._pool] = rating
        self._profiles.announce(*self._ratings)

    def _result(self, player: Player, score: float | None) -> Row:
        table, terms = self._table, self._table.terms
        others = [jid for jid in table.addresses if jid and jid != player.jid]
        return {
            "jid": player.jid,
            "table_id": table.id,
            "number": table.play.number if table.play and not terms.deals_on else 0,
            "ended_at": self._now,
            "game": terms.game,
            "title": str(terms.title),
            "private": terms.private,
            "opponent": others[0] if len(table.seats) == 2 and others else None,
            "score": 0 if terms.own_chips else score,
        }


@dataclass(frozen=True)
class _RatedGame:
    pool: str
    results: list[Row]

    def store(self, connection: Connection) -> None:
        """Rates the game again from the stored ratings: another shard may just have settled a game of either player."""
        profiles = read_profiles(connection, [result["jid"] for result in self.results])
        before = [profile.rating(self.pool) for profile in profiles]
        for profile, result, old, new in zip(profiles, self.results, before, _rate(before, self.results), strict=True):
            profile.ratings[self.pool], rating = new, round(new.glicko.rating)
            store_rating(connection, profile, self.pool)
            change = rating - round(old.glicko.rating)
            _add_results(connection, [result | {"pool": self.pool, "rating": rating, "change": change}])


def _rate(before: list[Rating], results: list[Row]) -> list[Rating]:
    """Both players' ratings after their game."""
    after = []
    for result, own, other in zip(results, before, reversed(before), strict=True):
        days = max(0, result["ended_at"] - own.rated_at) / DAY if own.games else 0
        after.append(
            Rating(own.glicko.after_game(other.glicko, result["score"], days), own.games + 1, result["ended_at"])
        )
    return after


def _add_results(connection: Connection, rows: list[Row]) -> None:
    _results_upsert(connection.dialect.name)(connection, rows)


@cache
def _results_upsert(dialect: str) -> Prepared:
    return Prepared(upsert_in(dialect, results, ("ended_at",), ("score",)))
