"""The limits that every new game counts against, whether it starts at a new table or by a rematch."""

from collections.abc import Collection
from dataclasses import dataclass

from arbiter.live.index import TableIndex
from arbiter.phrases.own_words import as_typed
from arbiter.table import AnyTable
from arbiter.table.terms import Terms
from components.runtime.allowances import Allowance, Allowances
from components.runtime.config.settings import Settings
from components.runtime.rate_limits import Charge, Rate
from components.runtime.refusals import CodedRefusal
from tablehall import Refusal, Text
from tablehall.seconds import DAY

SEATS = Allowance.of("seats", Text.in_context("too many", "new games"), account=120, domain=3000, seconds=600)

# Two people who play bullet without a pause finish about one game a minute.
_RATED_GAMES = Text.in_context("too many", "rated games between you two")
RATED_IN_A_ROW = Rate("rated-in-a-row", 20, 600, _RATED_GAMES)
RATED_IN_A_DAY = Rate("rated-in-a-day", 300, DAY, _RATED_GAMES)

# Unfinished tables at which the house sits.
HOUSE_TABLES_OF_AN_ACCOUNT = 10
HOUSE_TABLES_OF_A_GUEST = 5
HOUSE_TABLES_OF_ALL_GUESTS = 200
HOUSE_TABLES_SHARE = 2  # What a guest may have whatever the others have.


@dataclass(eq=False)
class NewGameLimits:
    settings: Settings
    limits: Allowances
    tables: TableIndex

    def charge(self, terms: Terms, players: Collection[str], seated: Collection[str] = ()) -> None:
        """Counts a seat for each player, who joins those `seated`. Or raises a `Refusal`, and counts for nobody."""
        self.check_rated(terms, everyone := [*players, *seated])
        self.limits.spend_all(*self._seat_charges(players), *_rated_charges(terms, everyone))

    def allow(self, terms: Terms, players: Collection[str]) -> bool:
        """Whether `charge` would let these players start a game now."""
        return self.limits.allows(*self._seat_charges(players), *_rated_charges(terms, players))

    def check_rated(self, terms: Terms, players: Collection[str]) -> None:
        """Raises a `Refusal` if the terms are rated, and these two have had their most rated games for now."""
        try:
            self.limits.check(*_rated_charges(terms, players))
        except CodedRefusal as refusal:
            advice = Text('Type "seek {game} rated" to play someone else.', game=as_typed(terms.game))
            text = Text.joined(" ", (refusal.text, Text("You can still play each other in casual games.")))
            raise CodedRefusal("limited", refusal.code, text.with_advice(advice)) from None

    def check_house(self, player: str) -> None:
        """Raises a `Refusal` if a player may not have the house at one more table."""
        count, guest = sum(map(_has_house, self.tables.open_of(player))), self.settings.is_guest(player)
        if self.limits.is_reached(count, HOUSE_TABLES_OF_A_GUEST if guest else HOUSE_TABLES_OF_AN_ACCOUNT):
            raise _finish_one(
                Text.plural(
                    "You play the house at {count} table, which is the most.",
                    "You play the house at {count} tables, which is the most.",
                    count,
                )
            )
        beyond_share = guest and self.limits.is_reached(count, HOUSE_TABLES_SHARE)
        if beyond_share and self._house_tables_of_guests() >= HOUSE_TABLES_OF_ALL_GUESTS:
            raise _finish_one(
                Text.plural(
                    "The house is busy with guests, and you play it at {count} table.",
                    "The house is busy with guests, and you play it at {count} tables.",
                    count,
                )
            )

    def _seat_charges(self, players: Collection[str]) -> list[Charge]:
        return [charge for player in players for charge in self.limits.charges(SEATS, player)]

    def _house_tables_of_guests(self) -> int:
        tables = {table for bot in self.settings.house_accounts for table in self.tables.open_of(bot)}
        return sum(all(player.house or player.guest for player in table.players) for table in tables)


def _rated_charges(terms: Terms, players: Collection[str]) -> list[Charge]:
    if not terms.rated or len(players) < 2:
        return []
    pair = " ".join(sorted(players))
    return [(RATED_IN_A_DAY, pair), (RATED_IN_A_ROW, pair)]


def _has_house(table: AnyTable) -> bool:
    return any(player.house for player in table.players)


def _finish_one(text: Text) -> Refusal:
    advice = Text('Type "games" to list them, and finish one first.')
    return CodedRefusal("limited", "most-house-tables", text.with_advice(advice))
