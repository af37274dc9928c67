"""The jobs that render a tournament's standings as a file: JSON, TRF or CSV. Each returns None if there is none."""

import csv
import io
import json
import re

from sqlalchemy import Connection

from components.runtime import trf
from components.runtime.db import tournaments
from components.runtime.names.guests import read_names
from components.web.tournaments.snapshot import Snapshot
from tablehall import Json

# Where a list's separator is the semicolon, Excel starts a cell after each, whatever the quotes.
_FORMULA = re.compile(r"""(?:^|(?<=[;\t\r\n]))(?=[\s"]*[-+=@\uff0b\uff0d\uff1d\uff20])""")
_MARKS = {"win": "1", "draw": "=", "loss": "0", "forfeit-win": "+", "forfeit-loss": "-", None: ""}


def as_json(connection: Connection, id: str) -> bytes | None:
    standings = tournaments.standings(connection, id)
    return None if standings is None else json.dumps(standings).encode()


def as_trf(connection: Connection, id: str) -> bytes | None:
    games = tournaments.games(connection, id)  # First, so that it names no later entrant.
    standings = tournaments.standings(connection, id)
    return None if standings is None else trf.write_trf(standings, games).encode()


def as_csv(connection: Connection, id: str) -> bytes | None:
    """The standings by RFC 4180, with the byte order mark by which Excel knows UTF-8."""
    if (snapshot := Snapshot.read(connection, id)) is None:
        return None
    names = read_names(connection, [player["jid"] for player in snapshot.players])
    rows = [_row(snapshot, player, names.get(player["jid"])) for player in snapshot.players]
    columns = dict.fromkeys(("rank", "player", "name", "rating", "status", "points"))
    columns |= dict.fromkeys(column for row in rows for column in row)
    file = io.StringIO()
    writer = csv.DictWriter(file, columns)
    writer.writeheader()
    writer.writerows({column: _cell(value) for column, value in row.items()} for row in rows)
    return file.getvalue().encode("utf-8-sig")


def _row(snapshot: Snapshot, player: Json, name: str | None) -> Json:
    row: Json = {"player": player["jid"], "name": name, **player["tiebreaks"]}
    row |= {key: player[key] for key in ("rank", "rating", "status", "points", "games", "prize") if key in player}
    if snapshot.summary["format"] in trf.FORMATS:
        row |= {f"round_{round}": None for round in range(1, snapshot.summary["round"] + 1)}
        row |= {f"round_{line['round']}": _result(line) for line in snapshot.sheet(player)}
    return row


def _result(line: Json) -> str:
    """A round as printed cross-tables have it, such as "ben@example.net w 1"."""
    if line["opponent"] is None:
        return str(line["outcome"])
    return f"{line['opponent']['jid']} {'wb'[line['seat']]} {_MARKS[line['outcome']]}".rstrip()


def _cell(value: object) -> object:
    """An apostrophe goes before whatever a spreadsheet could run as a formula. A whole number has no decimal point."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return _FORMULA.sub("'", value) if isinstance(value, str) else value
