"""Fills a SQLite database with copies of one game that was really played, or of one account.

No database table is named here, so this keeps working when the schema changes. A row that mentions the id of the game's
table is copied for each game. One that mentions only its players, or whose key has no room for a game, such as a
profile with its current table, is copied for each pair of players.
"""

import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path

GAMES_A_PAIR = 20
REGULARS_SHARE = 4  # The first players play one game in so many, so that their history grows with the archive.
SECONDS_APART = 30


def multiply(
    database: Path, table: str, players: list[str], games: int, a_pair: int = GAMES_A_PAIR, *, regulars: bool = True
) -> dict[str, int]:
    """Adds copies until there are `games` games. Returns the number of rows in each database table.

    Each new pair of players has about `a_pair` of them. The first players have their share only if they are `regulars`.
    """
    pairs = max(1, games // a_pair)
    pair = f"(n / {REGULARS_SHARE} % {pairs} + 1) || '.'"
    if regulars:
        pair = f"CASE n % {REGULARS_SHARE} WHEN 0 THEN '' ELSE {pair} END"
    of_a_game = {table: "printf('%07d', n)"} | {jid: f"{pair} || {_quoted(jid)}" for jid in players}
    of_a_pair = {jid: f"n || '.' || {_quoted(jid)}" for jid in players}

    def copy(connection: sqlite3.Connection, name: str) -> None:
        if not (_has_key_for_games(connection, name, table) and _copy(connection, name, [table], of_a_game, games - 1)):
            _copy(connection, name, players, of_a_pair, pairs)

    return _fill(database, copy)


def multiply_account(database: Path, account: str, count: int) -> dict[str, int]:
    """Adds copies of an account's rows until there are `count` accounts, all offline. Returns what `multiply` does."""
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("DELETE FROM sessions")  # Login would ping every copy of a device that is online.
    renamed = {account: f"n || '.' || {_quoted(account)}"}
    return _fill(database, lambda connection, name: _copy(connection, name, [account], renamed, count - 1))


def _fill(database: Path, copy: Callable[[sqlite3.Connection, str], object]) -> dict[str, int]:
    rows = {}
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000")
        for (name,) in connection.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
            copy(connection, name)
            (rows[name],) = connection.execute(f'SELECT count(*) FROM "{name}"').fetchone()
        connection.execute("PRAGMA journal_mode = WAL")
    return rows


def _has_key_for_games(connection: sqlite3.Connection, name: str, table: str) -> bool:
    """Whether the key of table `name` can tell games apart: it holds a number or the id of the game's table."""
    key = connection.execute("SELECT name, type FROM pragma_table_info(?) WHERE pk", [name]).fetchall()
    return not key or any(
        "INT" in type or connection.execute(f'SELECT 1 FROM "{name}" WHERE instr("{column}", ?)', [table]).fetchall()
        for column, type in key
    )


def _copy(connection: sqlite3.Connection, name: str, marks: list[str], renamed: Mapping[str, str], times: int) -> bool:
    """Copies, `times` times, the rows of table `name` that hold any of the marks. Returns whether there were any.

    `renamed` maps each string that must differ between copies to the SQL for it in copy `n`.
    """
    columns = connection.execute("SELECT name, type, pk FROM pragma_table_info(?)", [name]).fetchall()
    marked = " OR ".join(f'instr("{column}", {_quoted(mark)})' for column, _, _ in columns for mark in marks)
    connection.execute("DROP TABLE IF EXISTS temp.originals")
    connection.execute(f'CREATE TEMP TABLE originals AS SELECT * FROM "{name}" WHERE {marked}')
    if not connection.execute("SELECT 1 FROM originals").fetchall():
        return False
    numbered = [(column, type) for column, type, key in columns if key]
    values = ["NULL" if numbered == [(one, "INTEGER")] else _value(connection, one, renamed) for one, _, _ in columns]
    connection.execute(
        f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT {times}) "
        f'INSERT INTO "{name}" SELECT {", ".join(values)} FROM copies CROSS JOIN originals'
    )
    return True


def _value(connection: sqlite3.Connection, column: str, renamed: Mapping[str, str]) -> str:
    """The SQL for a column of copy `n`."""
    value = f'"{column}"'
    if column.endswith("_at"):
        return f"{value} - n * {SECONDS_APART}"
    if column == "serial":
        return f"{value} + n"
    if column == "rating":
        return f"{value} + n * 7919 % 1201 - 600"  # Scattered, for the leaderboard to sort.
    for old, new in renamed.items():
        if connection.execute(f'SELECT 1 FROM originals WHERE instr("{column}", ?)', [old]).fetchall():
            value = f"replace({value}, {_quoted(old)}, {new})"
    return value


def _quoted(text: str) -> str:
    return "'{}'".format(text.replace("'", "''"))
