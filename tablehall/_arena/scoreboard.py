"""Adds up the results of a plan's sittings into the arena's result, which is JSON."""

from collections import Counter, defaultdict
from statistics import fmean

from tablehall._arena.estimates import elo, interval, score_interval
from tablehall._arena.plan import Plan
from tablehall._arena.results import Loss, SittingResult, TimeUsed
from tablehall._arena.schedule import Match
from tablehall._game import Json

_Entry = tuple[Match, int]  # A match, and one of its entrants.
_ByDeal = dict[int, list[float]]


class Scoreboard:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._labels = plan, plan.labels
        self._figures: dict[_Entry, _ByDeal] = defaultdict(lambda: defaultdict(list))
        self._forfeits: list[Json] = []
        self._forfeited: dict[int, set[Match]] = defaultdict(set)
        """The matches in which each entrant has forfeited."""
        self._void: set[_Entry] = set()
        """The entries that have no mean, because of a forfeit in a match for chips."""
        self._loss: Loss | None = None
        self._times = [TimeUsed() for _ in plan.agents]
        self._unplayed = Counter(sitting.match for sitting in plan.sittings())

    def add(self, result: SittingResult) -> None:
        match = result.sitting.match
        for played in result.games:
            for entrant, figure in zip(played.entrants, played.figures, strict=False):
                self._figures[match, entrant][played.deal].append(figure)
        for entrant, forfeit in result.forfeits.items():
            self._forfeits.append({**self._names(match, entrant), "deal": forfeit.deal + 1, "why": forfeit.why})
            self._forfeited[entrant].add(match)
        if self._plan.kind == "chips":
            self._void |= {(match, entrant) for entrant in (match if result.is_cut_short else result.forfeits)}
        for entrant, used in result.times.items():
            self._times[entrant].add(used.seconds, used.longest)
        if result.loss and (self._loss is None or result.loss.score < self._loss.score):
            self._loss = result.loss
        self._unplayed[match] -= 1

    def result(self, *, timed: bool) -> Json:
        """The result of the finished matches. Times differ from run to run, so they are null unless `timed`."""
        plan, loss = self._plan, self._loss
        finished = [match for match in plan.matches if not self._unplayed[match]]
        return {
            "game": plan.format.title,
            "seed": plan.seed,
            "games": plan.deals * plan.format.seats,
            "unit": {"points": "score", "prizes": "chips"}.get(plan.kind, plan.game.unit),
            "agents": self._labels,
            "results": [self._row(match, entrant) for match in finished for entrant in match],
            "forfeits": self._forfeits,
            "lost": loss and {"agent": self._labels[0], "deal": loss.deal + 1, "position": loss.text},
            "ranking": self._ranking(finished, timed),
            "unfinished": len(plan.matches) - len(finished),
        }

    def _names(self, match: Match, entrant: int) -> Json:
        return {"agent": self._labels[entrant], "against": [self._labels[one] for one in match if one != entrant]}

    def _row(self, match: Match, entrant: int) -> Json:
        row = self._names(match, entrant)
        if (match, entrant) in self._void:
            return row | self._estimate({})
        deals = self._figures[match, entrant]
        games, estimate = [figure for figures in deals.values() for figure in figures], self._estimate(deals)
        if self._plan.kind == "points":
            wins, losses = games.count(1), games.count(0)
            row |= {"wins": wins, "draws": len(games) - wins - losses, "losses": losses} | estimate
            return row | {"elo": elo(row["mean"]), "elo_interval": [*map(elo, row["interval"])]}
        return row | estimate | ({"least": min(games), "most": max(games)} if self._plan.kind == "solo" else {})

    def _estimate(self, deals: _ByDeal) -> Json:
        if not (games := [figure for figures in deals.values() for figure in figures]):
            return {"mean": None, "interval": None}
        mean = fmean(games)
        if self._plan.kind == "points":
            return {"mean": mean, "interval": list(score_interval(mean, len(games)))}
        # A deal is played once from each seat. Those games make one sample, in which the luck of the cards cancels.
        bounds = interval([fmean(figures) for figures in deals.values()])
        return {"mean": mean, "interval": bounds and list(bounds)}

    def _ranking(self, finished: list[Match], timed: bool) -> list[Json]:
        rows = [self._standing(entrant, finished, timed) for entrant in range(len(self._labels))]
        merits = [self._merit(row) for row in rows]
        ranks = [1 + sum(other > merit for other in merits) for merit in merits]
        return sorted(({"rank": rank} | row for rank, row in zip(ranks, rows, strict=True)), key=lambda it: it["rank"])

    def _standing(self, entrant: int, finished: list[Match], timed: bool) -> Json:
        matches, deals = [match for match in finished if entrant in match], defaultdict[int, list[float]](list)
        for match in filter(lambda match: self._counts(match, entrant), matches):
            for deal, figures in self._figures[match, entrant].items():
                deals[deal] += figures
        used = self._times[entrant]
        return {
            "agent": self._labels[entrant],
            **self._estimate(deals),
            "matches": len(matches),
            "forfeited": len(self._forfeited[entrant]),
            "seconds": used.seconds if timed else None,
            "longest": used.longest if timed else None,
        }

    def _counts(self, match: Match, entrant: int) -> bool:
        """Whether a match counts towards an entrant's ranking.

        Heads-up for chips, matches against anyone who ever forfeited are left out, so all have the same opponents.
        """
        if self._plan.kind == "chips" and len(match) == 2:
            return (match, entrant) not in self._void and not any(self._forfeited[it] for it in {*match} - {entrant})
        return (match, entrant) not in self._void

    def _merit(self, row: Json) -> tuple[int, bool, float]:
        """The key that ranks an entrant. With chips, forfeits count first, since they do not lower the mean."""
        return -row["forfeited"] * (self._plan.kind == "chips"), row["mean"] is not None, round(row["mean"] or 0, 9)
