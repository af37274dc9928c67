"""Runs a format with no hall, and has FIDE's checker read its TRF."""

import io
import sys
from contextlib import redirect_stdout
from dataclasses import asdict, replace
from unittest.mock import patch

from gacrux.pairingchecker import pairingchecker

from arbiter.tournaments.formats import FORMATS
from arbiter.tournaments.formats.base import Competitor, Progress
from arbiter.tournaments.plan import Plan
from components.runtime.trf import write_trf


def higher_seed(pairing):
    return "first" if pairing.first < pairing.second else "second"


class OnPaper:
    """A tournament in which each entrant's number is their seed."""

    def __init__(self, format, players, **plan):
        self.format, self.plan = FORMATS[format], Plan(format, **plan)
        self.competitors = [Competitor(seed, seed) for seed in range(1, players + 1)]
        self.pairings = []

    @property
    def progress(self):
        return Progress(self.plan, self.competitors, self.pairings)

    @property
    def standings(self):
        return self.format.standings(self.progress)

    @property
    def ranks(self):
        return [standing.rank for _, standing in sorted(self.standings.items())]

    @property
    def points(self):
        return [standing.points for _, standing in sorted(self.standings.items())]

    def boards(self, round):
        return [pairing.entrants for pairing in self.pairings if pairing.round == round]

    def pair(self):
        self.pairings += (new := self.format.pair(self.progress))
        return new

    def play_round(self, result=higher_seed):
        """Returns False if there was none left."""
        games = paired = self.pair()
        while games:
            for game in games:
                game.result = game.result or self._forfeit(game) or result(game)
            self.pairings += (games := self.format.further_games(self.progress))
        return bool(paired)

    def play(self, result=higher_seed):
        while self.play_round(result):
            pass
        return self

    def _forfeit(self, game):
        gone = tuple(self.competitors[entrant - 1].status != "in" for entrant in game.entrants)
        results = {
            (True, True): "double-forfeit",
            (True, False): "second-by-forfeit",
            (False, True): "first-by-forfeit",
        }
        return results.get(gone)

    def mark(self, status, *entrants):
        for entrant in entrants:
            self.competitors[entrant - 1] = replace(self.competitors[entrant - 1], status=status)

    def enter_late(self):
        number = len(self.competitors) + 1
        self.competitors.append(Competitor(number, number, first_round=self.progress.round + 1))
        self.pairings += self.format.missed_rounds(self.progress, number)

    def trf(self, addresses=(), name=None):
        jids, standings = dict(enumerate(addresses, 1)), self.standings
        players = [
            asdict(one)
            | standings[one.number].facts
            | {"jid": jids.get(one.number, f"p{one.number}@example.net"), "rank": standings[one.number].rank}
            for one in self.competitors
        ]
        summary = {"format": self.plan.format, "plan": asdict(self.plan), "rounds": self.format.rounds(self.progress)}
        summary |= {"name": name, "title": self.plan.title, "started_at": 1_800_000_000, "ended_at": None}
        return write_trf(summary | {"players": players}, [asdict(game) | game.facts for game in self.pairings])


def fide_accepts(trf, folder):
    """Whether gacrux's checker reads the file, and would have paired every round in the same way."""
    (file := folder / "checked.trf").write_text(trf, encoding="utf-8")
    with patch.object(sys, "argv", ["", "-i", str(file), "-c", "-dT"]), redirect_stdout(io.StringIO()) as report:
        pairingchecker().common_main()
    return "Round #1" in report.getvalue() and "Check: True" in report.getvalue()
