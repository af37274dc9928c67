"""All calls of gacrux, FIDE's engine: Berger's tables, Dutch pairings (C.04.3) and tie-breaks (C.07).

gacrux numbers players from 1 in the order of their seeds, and calls nobody 0.
"""

from collections.abc import Sequence
from typing import Any, Literal

from gacrux.berger import bergertables
from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.scoresystem import scoresystem
from gacrux.tiebreak import tiebreak

from arbiter.tournaments.formats.base import Competitor
from arbiter.tournaments.model import PLAYED, Pairing, Result, Standing

Board = tuple[int, int | None]
"""The entrants in the first seat and in the second, which is empty for someone who has no game."""
TieBreak = Literal["buchholz_cut_1", "buchholz", "sonneborn_berger", "direct_encounter", "wins"]

_CODES: dict[TieBreak, str] = {
    "buchholz_cut_1": "BH/C1",
    "buchholz": "BH",
    "sonneborn_berger": "SB",
    "direct_encounter": "DE",
    "wins": "WIN",
}
_LETTERS: dict[Result, str] = {
    "first": "WL",
    "second": "LW",
    "draw": "DD",
    "first-by-forfeit": "WZ",
    "second-by-forfeit": "ZW",
    "double-forfeit": "ZZ",
    "bye": "P",
    "half-bye": "D",
    "absent": "Z",
}


def berger_round(competitors: Sequence[Competitor], round: int) -> list[Board]:
    """One round of a single round robin (C.05, annex 1)."""
    boards = bergertables(len(competitors))["pairing"][round].values()
    return [_board(competitors, board["white"], board["black"]) for board in boards]


def dutch_round(
    competitors: Sequence[Competitor], pairings: Sequence[Pairing], round: int, rounds: int
) -> list[Board] | None:
    """The boards of a round for those who are `in`, from the top. None if the rules allow no pairing (C.04.3 1.9.3)."""
    from gacrux.pairingdutch import pairing_dutch  # It brings networkx, which the arbiter's own process can do without.

    engine = pairing_dutch(_tournament(competitors, pairings, rounds), round, {"experimental": [], "verbose": 0})
    try:
        brackets = engine.compute_pairing(checkonly=False)
    except GacruxNoLegalPairing:
        return None
    pairs = sorted((pair for bracket in brackets for pair in bracket["pairs"]), key=lambda pair: pair["board"])
    return [_board(competitors, pair["w"], pair["b"]) for pair in pairs]


def standings(
    competitors: Sequence[Competitor], pairings: Sequence[Pairing], order: Sequence[TieBreak], *, swiss: bool
) -> dict[int, Standing]:
    """By points, and then by these tie-breaks. Only a Swiss makes up an opponent for an unplayed round (C.07 16)."""
    if not any(pairing.result for pairing in pairings):
        return {competitor.number: Standing(1, 0, dict.fromkeys(order, 0)) for competitor in competitors}
    rounds = max(pairing.round for pairing in pairings)
    tournament = _tournament(competitors, pairings, rounds)
    codes = ["PTS", *(_CODES[name] for name in order)]
    options = {"tiebreak": codes, "check": False, "swiss": swiss, "pre_determined": not swiss}
    found = {}
    for line in tiebreak(tournament, rounds, options).compute_tiebreaks(tournament, options)["competitors"]:
        points, *values = map(float, line["tiebreakScore"])
        entrant = competitors[line["cid"] - 1].number
        found[entrant] = Standing(line["rank"], points, dict(zip(order, values, strict=True)))
    return found


def _board(competitors: Sequence[Competitor], white: int, black: int) -> Board:
    first, *second = [competitors[place - 1].number for place in (white, black) if 1 <= place <= len(competitors)]
    return first, second[0] if second else None


def _tournament(competitors: Sequence[Competitor], pairings: Sequence[Pairing], rounds: int) -> dict[str, Any]:
    """What gacrux would make of a TRF file. Its reader is not used, because it takes quadratic time."""
    ids = {competitor.number: id for id, competitor in enumerate(competitors, 1)}
    games = []
    for pairing in pairings:
        if pairing.result:
            seats = zip(pairing.entrants, _LETTERS[pairing.result], strict=True)
            white, black, *_ = *({"cid": ids[entrant], "result": letter} for entrant, letter in seats), None
            played = pairing.result in PLAYED or pairing.result == "bye"
            games.append({"round": pairing.round, "white": white, "black": black, "played": played})
    return {
        "tournamentType": "",
        "teamTournament": False,
        "numRounds": rounds,
        "currentRound": max((pairing.round for pairing in pairings), default=0),
        "topColor": "w",
        "scoreSystem": {"game": scoresystem().fill_default_scoresystem("game")},
        "competitors": [{"cid": ids[one.number], "present": one.status == "in"} for one in competitors],
        "gameList": games,
    }
