"""Adds up the results of a plan's sittings into the arena's result, which is JSON."""

from collections import defaultdict
from statistics import fmean

from tablehall._arena.estimates import elo, interval, score_interval
from tablehall._arena.plan import Plan
from tablehall._arena.sitting import Loss, SittingResult
from tablehall._game import Json

_Entry = tuple[tuple[int, ...], int]  # A match, and one of its entrants.


class Scoreboard:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._labels = plan, plan.labels
        self._figures: dict[_Entry, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
        """For each entrant of each match, the figures of its games, by deal."""
        self._forfeits: list[Json] = []
        self._void: set[tuple[int, ...]] = set()
        """The matches for chips that a forfeit has decided, and that therefore have no mean."""
        self._loss: Loss | None = None

    def add(self, sitting_result: SittingResult) -> None:
        match = sitting_result.sitting.match
        for played in sitting_result.games:
            for entrant, figure in zip(played.entrants, played.figures, strict=False):
                self._figures[match, entrant][played.deal].append(figure)
            if played.forfeit:
                entrant, why = played.forfeit
                self._forfeits.append({**self._names(match, entrant), "deal": played.deal + 1, "why": why})
                if self._plan.kind == "chips":
                    self._void.add(match)
        if sitting_result.loss and (self._loss is None or sitting_result.loss.score < self._loss.score):
            self._loss = sitting_result.loss

    def result(self) -> Json:
        plan, loss = self._plan, self._loss
        return {
            "game": plan.format.title,
            "seed": plan.seed,
            "games": plan.deals * plan.format.seats,
            "unit": "score" if plan.kind == "points" else plan.game.unit,
            "agents": self._labels,
            "results": [self._row(match, entrant) for match in plan.matches for entrant in match],
            "forfeits": self._forfeits,
            "lost": loss and {"agent": self._labels[0], "deal": loss.deal + 1, "position": loss.text},
        }

    def _names(self, match: tuple[int, ...], entrant: int) -> Json:
        return {"agent": self._labels[entrant], "against": [self._labels[one] for one in match if one != entrant]}

    def _row(self, match: tuple[int, ...], entrant: int) -> Json:
        row = self._names(match, entrant)
        if match in self._void:
            return row | {"mean": None, "interval": None}
        deals = self._figures[match, entrant].values()
        games = [figure for figures in deals for figure in figures]
        mean = fmean(games)
        if self._plan.kind == "points":
            low, high = score_interval(mean, len(games))
            row |= {"wins": games.count(1), "draws": games.count(0.5), "losses": games.count(0)}
            return row | {
                "mean": mean,
                "interval": [low, high],
                "elo": elo(mean),
                "elo_interval": [elo(low), elo(high)],
            }
        # A deal is played once from each seat. Those games make one sample, in which the luck of the cards cancels.
        bounds = interval([fmean(figures) for figures in deals])
        row |= {"mean": mean, "interval": bounds and list(bounds)}
        return row | ({"least": min(games), "most": max(games)} if self._plan.kind == "solo" else {})
