"""What an organiser can do to a tournament just now. Each command refuses by the check that makes the list `can`."""

from typing import Literal, get_args

from arbiter.tournaments.model import Tournament
from tablehall import Text

Power = Literal[
    "edit tournament",
    "add bots",
    "remove player",
    "readmit player",
    "correct result",
    "pause tournament",
    "resume tournament",
    "end tournament",
    "stop series",
    "cancel tournament",
]


def powers(tournament: Tournament) -> list[Power]:
    """The commands that its organiser could use now."""
    return [power for power in get_args(Power) if objection(power, tournament) is None]


def objection(power: Power, tournament: Tournament) -> Text | None:
    """Why a command cannot be used on the tournament now. None if it can."""
    status, plan = tournament.status, tournament.plan
    if power == "stop series":
        return None if plan.weekly else Text("That tournament does not repeat.")
    if tournament.cancelled:
        return Text("That tournament has been cancelled.")
    if power == "correct result" and plan.format == "freezeout":
        return Text("A freezeout's places go by its chips, and cannot be corrected.")
    if status == "finished" and power != "correct result":
        return Text("That tournament is over.")
    if status == "waiting" and power in ("correct result", "pause tournament", "end tournament"):
        return Text("That tournament has not started.")
    match power:
        case "edit tournament" | "add bots" if status != "waiting":
            return Text("That tournament has started, so it is too late for that.")
        case "end tournament" if plan.format == "arena":
            return Text("It ends with the games in play already.") if tournament.is_ending_early else None
        case "end tournament" if plan.format != "swiss":
            return Text("Only a Swiss or an arena can end early and still count. Any other can be cancelled.")
        case "end tournament" if not tournament.round:
            return Text("Its first round has not been paired.")
        case "end tournament" if not tournament.has_rounds_left:
            return Text("This is its last round already.")
        case "add bots" if tournament.terms.rated:
            return Text("That tournament is rated, and the house plays only casual games.")
        case "readmit player" if not tournament.removed:
            return Text("Nobody has been removed from that tournament.")
        case "pause tournament" if tournament.paused:
            return Text("That tournament is paused already.")
        case "resume tournament" if not tournament.paused:
            return Text("That tournament is not paused.")
    return None
