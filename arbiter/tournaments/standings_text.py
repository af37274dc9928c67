"""One player's line in the standings, with the tie-breaks that decide their place."""

from collections.abc import Sequence

from arbiter.live.status_text import BOT, marked
from arbiter.tournaments.text import (
    name_for,
    write_points,
)
from tablehall import Json, Text

_MARKS = {
    "withdrawn": Text.in_context("entrant", "withdrawn"),
    "removed": Text.in_context("entrant", "removed"),
    "out": Text.in_context("entrant", "out"),
}
_TIE_BREAKS = {
    "buchholz_cut_1": Text("Buchholz cut 1"),
    "buchholz": Text("Buchholz"),
    "sonneborn_berger": Text("Sonneborn-Berger"),
    "direct_encounter": Text("direct encounter"),
    "wins": Text.in_context("tie-break", "wins"),
    "performance": Text.in_context("tie-break", "performance"),
}


def standings_line(player: Json, players: Sequence[Json], reader: str, *, has_begun: bool) -> Text:
    rating = str(player["rating"] or "")
    marks = BOT if player["bot"] else None, _mark(player)
    name = marked(name_for(player["jid"], reader), rating, *marks)
    if not has_begun:
        return Text("{rank}. {name}", rank=player["rank"], name=name)
    if player.get("prize"):
        score: str = Text.plural("wins {count:,} chip", "wins {count:,} chips", player["prize"])
    elif player.get("placed"):
        score = Text("no prize")
    elif "stack" in player:
        score = Text("stack {chips:,}", chips=player["stack"])
    else:
        score = marked(write_points(player["points"]), *_tie_breaks(player, players))
    return Text("{rank}. {name}: {score}", rank=player["rank"], name=name, score=score)


def _mark(player: Json) -> Text | None:
    """The mark beside a player's name. In an arena, whose players have a `streak`, withdrawn means paused."""
    if player["status"] == "withdrawn" and "streak" in player:
        return Text.in_context("entrant", "paused")
    if player.get("struck_out"):
        return Text("left early, results struck out")
    return _MARKS.get(player["status"], Text("on a streak") if player.get("streak") else None)


def _tie_breaks(player: Json, players: Sequence[Json]) -> list[Text]:
    """The tie-breaks to show: against each player with as many points, the first in which the two differ."""
    own = player["tiebreaks"]
    level = (one["tiebreaks"] for one in players if one["points"] == player["points"])
    parting = {next((key for key in own if own[key] != theirs.get(key)), None) for theirs in level}
    if not own.get("performance"):  # There is none before a game has been played.
        parting.discard("performance")
    shown = (key for key in own if key in parting and key in _TIE_BREAKS)
    return [Text("{name}: {value}", name=_TIE_BREAKS[key], value=write_points(own[key])) for key in shown]
