"""What the hall has stored at the end of a search, as plain values."""

from collections import defaultdict
from types import SimpleNamespace

from sqlalchemy import select

from components.runtime.db import ledger, schema
from tablehall import load_game

_LISTS = (
    *("tables", "finished_games", "results", "ratings", "profiles", "transfers"),
    *("tournaments", "entrants", "pairings"),
)


class Stored:
    """Has a list of rows under each name in `_LISTS`, `games` and `actions` by table, and the `ledger_faults`.

    Each action also has its `player`.
    """

    def __init__(self, *, games=(), actions=(), ledger_faults=(), **lists):
        self.games, self.actions, self.ledger_faults = defaultdict(list), defaultdict(list), ledger_faults
        for game in games:
            self.games[game.table_id].append(game)
        players = {(game.table_id, game.number): game.players for game in games}
        for row in actions:
            row.player = players[row.table_id, row.number][row.seat]
            self.actions[row.table_id].append(row)
        for name in _LISTS:
            setattr(self, name, lists.get(name, []))

    @classmethod
    def read(cls, lab):
        with lab.reading() as connection:

            def rows(name):
                table = getattr(schema, name)
                query = select(table).order_by(*table.primary_key)
                return [SimpleNamespace(**row) for row in connection.execute(query).mappings()]

            faults = ledger.audit(connection)
            return cls(ledger_faults=faults, **{name: rows(name) for name in (*_LISTS, "games", "actions")})

    def games_of(self, name):
        return [game for table in self.tables if table.game == name for game in self.games[table.id]]

    def game_at(self, table, seq):
        return next((game for game in reversed(self.games[table]) if game.first_seq <= seq), None)

    def log_of(self, game):
        return [row for row in self.actions.get(game.table_id, ()) if row.number == game.number]

    def row_of(self, table, attempt):
        """The player's next action after the state that an IQ answered, if it is that IQ's."""
        later = (row for row in self.actions.get(table, ()) if row.seq > attempt.seq and row.player == attempt.player)
        row = next(later, None)
        return row if row and row.request and row.action == attempt.words else None

    def replay(self, moments):
        """For each table and `seq`, the game and its position then. Both are None before the first deal."""
        rules, current = {table.id: load_game(table.game) for table in self.tables}, None
        for table, seq in sorted(moments):
            if not (game := self.game_at(table, seq)):
                yield table, seq, None, None
                continue
            if game is not current:
                current, position, log = game, rules[table].start(game.setup), self.log_of(game)
            while log and log[0].seq <= seq:
                row = log.pop(0)
                position.apply(row.seat, row.action)
            yield table, seq, game, position
