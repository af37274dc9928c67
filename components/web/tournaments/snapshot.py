"""`Snapshot`: a tournament at one moment, from which each visitor's view of it is cut with no further read."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Self

from sqlalchemy import ColumnElement, Connection, select

from components.runtime.db import tournaments
from components.runtime.db.schema import pairings, tables
from tablehall import Json

PAGE = 20
WHOLE_FIELD = 32
"""So many players are on one page, which a round robin's cross-table needs."""
BRACKET_ROUNDS = 5
MOST_ON_THE_PODIUM = 4  # A knock-out has two in third place.
ARENA_GAMES = 5000
ARENA_SHEET = 10
_OUTCOMES = {
    "first": ("win", "loss"),
    "second": ("loss", "win"),
    "draw": ("draw", "draw"),
    "first-by-forfeit": ("forfeit-win", "forfeit-loss"),
    "second-by-forfeit": ("forfeit-loss", "forfeit-win"),
    "double-forfeit": ("forfeit-loss", "forfeit-loss"),
}


class Snapshot:
    """A tournament's standings and games. The type `View` in the client's tournaments/model.ts describes `view`."""

    def __init__(self, standings: Json, games: Sequence[Json], open_tables: Sequence[Json] = ()) -> None:
        self.players: list[Json] = [player | {"row": row} for row, player in enumerate(standings["players"], 1)]
        self.summary = {key: value for key, value in standings.items() if key != "players"}
        self._is_arena = standings["format"] == "arena"
        self._places = {player["jid"]: place for place, player in enumerate(self.players)}
        self._by_number = {player["number"]: player for player in self.players}
        self._games_of: defaultdict[int, list[Json]] = defaultdict(list)
        self._rounds: defaultdict[int, list[Json]] = defaultdict(list)
        for game in games:
            self._rounds[0 if self._is_arena else game["round"]].append(game)
            for number in filter(None, (game["first"], game["second"])):
                self._games_of[number].append(game)
        if self._is_arena:
            self._rounds[0].sort(key=lambda game: (game["result"] is not None, -game["round"], game["board"]))
        self._tables = open_tables
        self._bracket = _bracket(self.players, standings["rounds"] or 0)

    @classmethod
    def read(cls, connection: Connection, id: str) -> Self | None:
        """None if there is no such tournament. Of a long arena it has only the latest games."""
        games = tournaments.games(connection, id, *_recent(connection, id))  # First, so that it names no later entrant.
        if (standings := tournaments.standings(connection, id)) is None:
            return None
        return cls(standings, games, _open_tables(connection, id) if standings["format"] == "freezeout" else ())

    def view(self, *, visitor: str | None, page: int | None, round: int | None, boards: int) -> Json:
        """A page of the standings, by default the visitor's own, and the page `boards` of one round's games."""
        size = WHOLE_FIELD if len(self.players) <= WHOLE_FIELD else PAGE
        place = self._places.get(visitor or "")
        own_page = None if place is None else place // size + 1
        page, shown = _page(self.players, page or own_page or 1, size)
        if round is None or round not in self._rounds:
            round = self._current_round()
        listed = self._tables or self._rounds.get(round, [])
        boards, games = _page(listed, boards, PAGE)
        return self.summary | {
            "standings": {
                "page": page,
                "more": page * size < len(self.players),
                "players": [*map(self._with_sheet, shown)],
            },
            "own": None if place is None else self._with_sheet(self.players[place]) | {"page": own_page},
            "leaders": [*filter(_is_on_the_podium, self.players[:MOST_ON_THE_PODIUM])],
            "boards": {
                "round": round,
                "page": boards,
                "more": boards * PAGE < len(listed),
                "games": [] if self._tables else [*map(self._board, games)],
                "tables": games if self._tables else [],
            },
            "bracket": self._bracket,
        }

    def sheet(self, player: Json) -> list[Json]:
        """A player's pairings as they see them. `outcome` is null while the game is in play."""
        number, gains, lines = player["number"], dict(player.get("gains", ())), []
        games = self._games_of.get(number, [])
        for game in games[-ARENA_SHEET:] if self._is_arena else games:
            seat = int(game["first"] != number)
            opponent = self._by_number.get(game["first" if seat else "second"])
            outcome = _OUTCOMES[game["result"]][seat] if game["result"] in _OUTCOMES else game["result"]
            line = {"round": game["round"], "seat": seat, "outcome": outcome, "table": game["table"]}
            lines.append(line | {"opponent": opponent and _brief(opponent), "points": gains.get(game["round"])})
        return lines

    def _current_round(self) -> int:
        """The first with a game in play, since a league has all its rounds at once. Else the latest."""
        latest = max(self._rounds, default=0)
        if not self.summary["at_once"]:
            return latest
        return next((round for round, games in self._rounds.items() if not all(one["result"] for one in games)), latest)

    def _with_sheet(self, player: Json) -> Json:
        return player | {"sheet": self.sheet(player)}

    def _board(self, game: Json) -> Json:
        first, second = (self._by_number.get(game[seat]) for seat in ("first", "second"))
        return game | {"first": first and _brief(first), "second": second and _brief(second)}


def _is_on_the_podium(player: Json) -> bool:
    return bool(player["rank"] <= 3 and not player.get("struck_out"))


def _brief(player: Json) -> Json:
    return {key: player[key] for key in ("jid", "number", "row")}


def _page(entries: Sequence[Json], wanted: int, size: int) -> tuple[int, Sequence[Json]]:
    """The wanted page's number and entries, or the last page's if there are fewer."""
    page = max(1, min(wanted, -(-len(entries) // size)))
    return page, entries[(page - 1) * size : page * size]


def _bracket(players: Sequence[Json], rounds: int) -> list[Json]:
    """A knock-out's matches in its last `BRACKET_ROUNDS` rounds. A winner is in their next before that is paired."""
    sides: defaultdict[tuple[int, int], list[Json]] = defaultdict(list)
    for player in sorted(players, key=lambda player: player["seed"]):
        matches = list(player.get("matches", ()))
        if matches and (last := matches[-1])["won"]:
            matches.append({"round": last["round"] + 1, "board": (last["board"] + 1) // 2, "score": None, "won": None})
        for match in matches:
            if rounds - BRACKET_ROUNDS < match["round"] <= rounds:
                side = {"jid": player["jid"], "seed": player["seed"], "score": match["score"], "won": match["won"]}
                sides[match["round"], match["board"]].append(side)
    return [{"round": round, "board": board, "sides": met} for (round, board), met in sorted(sides.items())]


def _recent(connection: Connection, id: str) -> list[ColumnElement[bool]]:
    """The condition that leaves out an arena's older games, if it has many."""
    if (found := tournaments.summary(connection, id)) is None or found["format"] != "arena":
        return []
    latest = select(pairings.c.round).where(pairings.c.tournament == id).order_by(pairings.c.round.desc())
    oldest = connection.scalar(latest.offset(ARENA_GAMES).limit(1))
    return [] if oldest is None else [(pairings.c.round >= oldest) | pairings.c.result.is_(None)]


def _open_tables(connection: Connection, id: str) -> list[Json]:
    wanted = tables.c.parent == id, tables.c.status != "finished"
    query = select(tables.c.id, tables.c.standing).where(*wanted).order_by(tables.c.opened_at, tables.c.id)
    return [
        {"table": row.id, "players": [seat["jid"] for seat in row.standing["seats"] if seat]}
        for row in connection.execute(query)
    ]
