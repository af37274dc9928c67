"""Writes a Swiss or a round robin as FIDE's Tournament Report File, TRF-2026."""

import string
from collections.abc import Sequence
from datetime import UTC, datetime
from urllib.parse import quote

from tablehall import Json

FORMATS = ("swiss", "round-robin")
"""The formats of tournament that TRF can hold."""
NAME_WIDTH = 33
_MARKS = {
    "first": "10",
    "second": "01",
    "draw": "==",
    "first-by-forfeit": "+-",
    "second-by-forfeit": "-+",
    "double-forfeit": "--",
    "bye": "U",
    "half-bye": "H",
    "absent": "Z",
    None: "  ",
}
_POINTS = {"1": 1, "+": 1, "U": 1, "=": 0.5, "H": 0.5}
_ABSENT = "0000 - Z"


def write_trf(tournament: Json, pairings: Sequence[Json]) -> str:
    """The file for what `standings`, with all its players, and `games` read in `db.tournaments`."""
    swiss = tournament["format"] == "swiss"
    players = sorted(tournament["players"], key=lambda player: (player["seed"], player["rank"]))
    numbers = {player["number"]: number for number, player in enumerate(players, 1)}
    cells = {}
    for pairing in pairings:
        round, first, marks = pairing["round"], numbers[pairing["first"]], _MARKS[pairing["result"]]
        if pairing["second"] is None:
            cells[first, round] = f"0000 - {marks if swiss else 'U'}"
        else:
            second = numbers[pairing["second"]]
            cells[first, round], cells[second, round] = f"{second:4} w {marks[0]}", f"{first:4} b {marks[1]}"

    rounds = range(1, max((pairing["round"] for pairing in pairings), default=0) + 1)
    worth = _POINTS if swiss else _POINTS | {"U": 0}
    lines, notes = _heading(tournament), []
    for number, player in enumerate(players, 1):
        results = [cells.get((number, round), _ABSENT) for round in rounds]
        points = sum(worth.get(result[-1], 0) for result in results)
        name = address = quote(player["jid"], safe=string.punctuation.replace("%", ""))  # Columns count bytes.
        if len(address) > NAME_WIDTH:
            name = f"{address[: NAME_WIDTH - 1 - len(str(number))]}~{number}"
            notes.append(f"### Player {number} is {address}")
        if player.get("struck_out"):
            notes.append(f"### Player {number} left early, and their results do not count for the ranks")
        start = f"001 {number:4}      {name:{NAME_WIDTH}} {player['rating'] or '':4}"
        lines.append("  ".join((f"{start:80}{points:4.1f} {player['rank']:4}", *results)))
    plain = sorted({pairing["round"] for pairing in pairings if pairing.get("plain")})
    notes += [f"### Round {round} was not paired by the Dutch rules" for round in plain]
    return "".join(f"{line}\n" for line in lines + notes)


def _heading(tournament: Json) -> list[str]:
    plan, players = tournament["plan"], tournament["players"]
    swiss = tournament["format"] == "swiss"
    records = {
        "012": " ".join((tournament["name"] or tournament["title"]).split()),
        "042": _date(tournament["started_at"]),
        "052": _date(tournament["ended_at"]),
        "062": len(players),
        "092": "Individual Swiss" if swiss else "Individual round robin",
        "142": plan["rounds"] if swiss else tournament["rounds"],
        "152": "W",
        "162": f" W 1.0    D 0.5    L 0.0    A 0.0    P {swiss:.1f}",  # In a round robin, a bye scores nothing.
        "192": "FIDE_DUTCH_2026" if swiss else "FIDE_DOUBLEROUNDROBIN" if plan["cycles"] == 2 else "FIDE_ROUNDROBIN",
    }
    return [f"{code} {value}" for code, value in records.items() if value]


def _date(unix_time: float | None) -> str | None:
    return None if unix_time is None else f"{datetime.fromtimestamp(unix_time, UTC):%Y/%m/%d}"
