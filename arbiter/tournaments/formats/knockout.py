"""Knock-out: a seeded bracket, in which whoever loses a match is out.

A pairing's board is its place in the bracket: the winners of boards 1 and 2 meet at board 1 of the next round, those of
3 and 4 at board 2, and so on.
"""

from collections import defaultdict
from itertools import groupby

from arbiter.tournaments.formats.base import Competitor, Progress, RoundsFormat
from arbiter.tournaments.formats.knockout_match import KnockoutMatch
from arbiter.tournaments.formats.tallies import seat_balance
from arbiter.tournaments.model import Pairing, Result, Standing
from tablehall import Json, Text


class Knockout(RoundsFormat):
    most_entrants = 1000

    def rounds(self, progress: Progress) -> int:
        return (len(progress.competitors) - 1).bit_length()

    def pair(self, progress: Progress) -> list[Pairing]:
        round = progress.round + 1
        if round > self.rounds(progress):
            return []
        lead = seat_balance(progress.pairings)
        pairings = []
        for board, met in sorted(self._next_boards(progress).items()):
            if len(met) == 1:
                result: Result = "bye" if met[0].status == "in" else "absent"
                pairings.append(Pairing(round, board, met[0].number, result=result))
                continue
            # Whoever has had the first seat less begins in it. Else the higher seed gets a deciding game's draw odds.
            met.sort(key=lambda one: one.seed, reverse=progress.plan.match_games % 2 == 0)
            first, second = sorted((one.number for one in met), key=lambda one: lead[one])
            pairings.append(Pairing(round, board, first, second))
        return pairings

    def further_games(self, progress: Progress) -> list[Pairing]:
        return [game for match in _matches(progress, progress.round) if (game := match.next_game())]

    def eliminated(self, progress: Progress) -> set[int]:
        if not progress.pairings:
            return set()
        left = {one for match in _matches(progress, progress.round) for one in set(match.entrants) - match.losers}
        return {competitor.number for competitor in progress.competitors} - left

    def objection_to_correction(self, progress: Progress, game: Pairing, *, is_over: bool) -> Text | None:
        [match] = [one for one in _matches(progress, game.round) if one.games[0].board == game.board]
        corrected = KnockoutMatch([game if one.key == game.key else one for one in match.games], match.length)
        if game.round < progress.round and corrected.survivors != match.survivors:
            return Text("The next round has been paired, so it is too late to change who has won that match.")
        if is_over and corrected.survivors is None:
            return Text("That would leave the final undecided, and no more games are played.")
        return None

    def standings(self, progress: Progress) -> dict[int, Standing]:
        """A point for each round survived. Those who go out in one round share a place: 2, 3, 5, 9 and so on.

        For a bracket, `matches` has each one's `round`, `board`, `score`, and `won`, which is null until it is over.
        """
        out, latest = self.eliminated(progress), progress.round
        paired = {(pairing.round, entrant) for pairing in progress.pairings for entrant in pairing.entrants}
        matches: defaultdict[int, list[Json]] = defaultdict(list)
        for round in range(1, latest + 1):
            for match in _matches(progress, round):
                for one in match.entrants:
                    won: bool | None = (round + 1, one) in paired  # The bracket stands, whatever is corrected later.
                    if round == latest:
                        won = None if match.survivors is None else one in match.survivors
                    line = {"round": round, "board": match.games[0].board, "score": match.score_of(one), "won": won}
                    matches[one].append(line)
        standings = {}
        for one in (competitor.number for competitor in progress.competitors):
            rank = 2 ** (self.rounds(progress) - len(matches[one])) + 1 if one in out else 1
            points = sum(line["won"] is True for line in matches[one])
            standings[one] = Standing(rank, points, facts={"matches": matches[one]})
        return standings

    def _next_boards(self, progress: Progress) -> dict[int, list[Competitor]]:
        """Who comes to each board of the next round. One to which nobody comes is left out."""
        boards = defaultdict(list)
        if not progress.pairings:
            for line, seed in enumerate(_lines(self.rounds(progress))):
                if seed <= len(progress.competitors):
                    boards[line // 2 + 1].append(progress.competitors[seed - 1])
        by_number = {competitor.number: competitor for competitor in progress.competitors}
        for match in _matches(progress, progress.round):
            for survivor in match.survivors or ():
                boards[(match.games[0].board + 1) // 2].append(by_number[survivor])
        return boards


def _lines(rounds: int) -> list[int]:
    """The seeds from the top of the bracket down, such as 1, 4, 2, 3, so that the best meet as late as they can."""
    lines = [1]
    for _ in range(rounds):
        lines = [seed for higher in lines for seed in (higher, 2 * len(lines) + 1 - higher)]
    return lines


def _matches(progress: Progress, round: int) -> list[KnockoutMatch]:
    games = sorted((pairing for pairing in progress.pairings if pairing.round == round), key=lambda game: game.key)
    return [KnockoutMatch(list(legs), progress.plan.match_games) for _, legs in groupby(games, lambda game: game.board)]
