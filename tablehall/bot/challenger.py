"""Chooses whom a bot challenges, and when, so that it pesters nobody."""

import random
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from time import monotonic

from tablehall._game import Json
from tablehall.bot.match_policy import ANY_BOT, MatchPolicy

GAP_SECONDS = 60.0
"""The least time between two challenges, and the time after which an unanswered one is withdrawn."""
BOT_SECONDS, PERSON_SECONDS = 600.0, 3600.0
"""How long someone is left alone after a challenge. It doubles with each that is not accepted."""


@dataclass
class _Asked:
    at: float
    is_bot: bool
    unaccepted: int

    @property
    def free_at(self) -> float:
        if not self.unaccepted:
            return self.at + (0 if self.is_bot else PERSON_SECONDS)
        return self.at + (BOT_SECONDS if self.is_bot else PERSON_SECONDS) * 2.0 ** (self.unaccepted - 1)


class Challenger:
    def __init__(self, policy: MatchPolicy, clock: Callable[[], float] = monotonic) -> None:
        self._policy, self._clock = policy, clock
        self._asked: dict[str, _Asked] = {}
        self._due_at = clock()

    @property
    def is_due(self) -> bool:
        """Whether the last challenge has had its time, so that the next may be sent."""
        return bool(self._policy.challenges) and self._clock() >= self._due_at

    def choose(self, online: Sequence[Json], excluded: Collection[str | None]) -> tuple[str, str] | None:
        """Picks someone `online` to challenge, and the game. The challenge counts as sent, even if it is refused."""
        now = self._clock()
        self._due_at = now + GAP_SECONDS
        fitting = [
            (person, game)
            for whom, game in self._policy.challenges
            for person in online
            if person["jid"] not in excluded and self._fits(person, whom)
            if person["jid"] not in self._asked or self._asked[person["jid"]].free_at <= now
        ]
        if not fitting:
            return None
        person, game = random.choice(fitting)
        last = self._asked.get(person["jid"])
        self._asked[person["jid"]] = _Asked(now, person["bot"], last.unaccepted + 1 if last else 1)
        return person["jid"], game

    def met(self, players: Collection[str | None]) -> None:
        """Notes that a game with these players has begun."""
        for jid in self._asked.keys() & players:
            self._asked[jid].unaccepted = 0

    def _fits(self, person: Json, whom: str) -> bool:
        if whom == ANY_BOT:
            return person["bot"] and not person["playing"] and self._policy.admits(person["jid"])
        return person["jid"] == whom and (person["bot"] or not person["playing"])
