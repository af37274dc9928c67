"""`KnockoutMatch`: the games by which one of two goes on in a knock-out."""

from dataclasses import dataclass

from arbiter.tournaments.model import PLAYED, Pairing


@dataclass(frozen=True)
class KnockoutMatch:
    """The seats change with each game. If the score is level after `length` games, one more decides.

    A draw in that one counts as a win for the second seat, so a match ends even in a game that is always drawn.
    """

    games: list[Pairing]
    """Those paired so far, in order. For someone with no opponent, their one pairing."""
    length: int

    @property
    def entrants(self) -> tuple[int, ...]:
        return self.games[0].entrants

    @property
    def survivors(self) -> tuple[int, ...] | None:
        """The one who goes on, or nobody after a double forfeit. None until the match is over."""
        if any(game.result is None for game in self.games):
            return None
        lead = 0.0
        for game in self.games:
            if game.result not in PLAYED:  # A forfeit loses the whole match.
                return tuple(entrant for entrant in game.entrants if game.score_of(entrant))
            if game.draw_odds is not None and game.result == "draw":
                return (game.draw_odds,)
            lead += game.score_of(self.entrants[0]) - game.score_of(self.entrants[1])
            if abs(lead) > max(self.length - game.leg, 0):
                return (self.entrants[lead < 0],)
        return None

    @property
    def losers(self) -> set[int]:
        return set() if (survivors := self.survivors) is None else set(self.entrants) - set(survivors)

    def score_of(self, entrant: int) -> float:
        return sum(game.score_of(entrant) for game in self.games)

    def next_game(self) -> Pairing | None:
        """None while a game is in play, and once the match is over."""
        if any(game.result is None for game in self.games) or self.survivors is not None:
            return None
        last = self.games[-1]
        assert last.second is not None
        draw_odds = last.first if last.leg >= self.length else None
        return Pairing(last.round, last.board, last.second, last.first, leg=last.leg + 1, draw_odds=draw_odds)
