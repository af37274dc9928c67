"""`Arena`: the conductor that pairs whoever is free, again and again, until its time is up.

Each of its games is a round of its own, with one board. An entrant who is paused has the status `withdrawn`.
"""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from arbiter.feature import Spawn
from arbiter.lobby.online import Online
from arbiter.lobby.seating import Seating
from arbiter.store.hall_time import HallTime
from arbiter.tournaments import arena_notices
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.conductor import Conductor
from arbiter.tournaments.endings import Endings
from arbiter.tournaments.formats.arena_pairing import ArenaPairer
from arbiter.tournaments.formats.arena_scores import ArenaScores
from arbiter.tournaments.model import Entrant, Pairing, Result, Tournament
from arbiter.tournaments.registry import Registry
from components.runtime.config.settings import Settings
from tablehall import Notice

MOST_ENTRANTS = 2000
MOST_GAMES = 100_000
REST_SECONDS = 2  # After a game. Others come free meanwhile, so there is a choice of opponents.
WAVE_SECONDS = 0.5
OFFLINE_SECONDS = 60  # A reload takes less, and so does learning who is online after a restart.
LAST_CALL_SECONDS = 30, 120


class _ArenaCache:
    """What the conductor keeps in memory about one arena. It is rebuilt from the pairings after a restart."""

    def __init__(self, tournament: Tournament) -> None:
        self.scores = ArenaScores(tournament.entrants, tournament.pairings)
        self.pairer = ArenaPairer(tournament.pairings)
        self.games = {number: game for game in tournament.undecided for number in game.entrants}
        """By entrant, the game that they have yet to finish."""
        self.free_since: dict[int, float] = {}
        self.offline_since: dict[int, float] = {}
        self.next_wave = self.next_ranking = 0.0
        self.is_ranked = self.has_called_last = False


@dataclass(eq=False)
class Arena(Conductor):
    settings: Settings
    time: HallTime
    online: Online
    seating: Seating
    registry: Registry
    announcer: Announcer
    endings: Endings
    spawn: Spawn
    unix_time: Callable[[], float]
    score_ended_games: Callable[[], Awaitable[None]]
    _caches: WeakKeyDictionary[Tournament, _ArenaCache] = field(default_factory=WeakKeyDictionary)
    _ending: set[Tournament] = field(default_factory=set)

    def most_entrants(self, tournament: Tournament) -> int:
        return MOST_ENTRANTS

    def takes_entry(self, tournament: Tournament, returning: Entrant | None) -> bool:
        return not self._is_past_last_call(tournament)

    def start(self, tournament: Tournament) -> None:
        tournament.state["seconds_left"] = _length(tournament)
        self._set_end_time(tournament)

    def entered(self, tournament: Tournament, entrant: Entrant) -> None:
        if tournament.status == "playing":
            self._cache(tournament).is_ranked = False

    def leave(self, tournament: Tournament, entrant: Entrant) -> None:
        """A game whose table has yet to open is dropped, so that nobody wins it by forfeit."""
        if tournament.status != "playing":
            return
        cache = self._cache(tournament)
        cache.is_ranked = False
        if (game := cache.games.get(entrant.number)) and game.table is None:
            self._drop(tournament, [game])

    def mark_outdated(self, tournament: Tournament) -> None:
        self._cache(tournament).is_ranked = False

    async def correct(self, tournament: Tournament, pairing: Pairing, result: Result) -> None:
        """Scores every game again, since the result can make or break a streak."""
        self.registry.set_result(tournament, pairing, result, corrected=True)
        self._cache(tournament).scores = ArenaScores(tournament.entrants, tournament.pairings)
        self._rank(tournament)

    def pause(self, tournament: Tournament) -> None:
        self._set_end_time(tournament)

    def resume(self, tournament: Tournament) -> None:
        self._set_end_time(tournament)

    def score(self, tournament: Tournament, games: Sequence[Pairing]) -> None:
        cache, gains = self._cache(tournament), dict[int, int]()
        for pairing in (game for game in games if cache.games.get(game.first) is game):
            gains |= cache.scores.add(pairing)
        for number in gains:
            del cache.games[number]
            cache.free_since[number] = self.time.now()
        cache.is_ranked = False
        self._rank_if_due(tournament)
        for number in (number for game in games for number in game.no_shows):
            gains.pop(number, None)
        goes_on = not (tournament.paused or self._is_past_last_call(tournament))
        for number, gain in gains.items():
            entrant, tally = tournament.entrants[number], cache.scores.tallies[number]
            rank = entrant.standing.rank if cache.is_ranked else None
            notice = arena_notices.scored(tournament, gain, tally, rank, goes_on=goes_on and entrant.status == "in")
            self.announcer.tell(entrant, notice)
            if cache.has_called_last and entrant.status == "in" and (left := self._left(tournament)) > 0:
                self.announcer.tell(entrant, arena_notices.last_call(tournament, left))

    def handle_no_show(self, tournament: Tournament, no_show: Entrant) -> None:
        self._pause_entrant(tournament, no_show, arena_notices.no_show(tournament))

    def advance(self, tournament: Tournament) -> None:
        cache, now = self._cache(tournament), self.time.now()
        self._set_end_time(tournament)
        self._rank_if_due(tournament)
        if tournament.paused:
            return
        if self._left(tournament) <= 0 or (_has_had_its_last_pairing(tournament) and not cache.games):
            self._begin_to_end(tournament)
        elif self._is_past_last_call(tournament):
            self._announce_last_call(tournament)
        elif now >= cache.next_wave and self.seating.is_open:
            cache.next_wave = now + WAVE_SECONDS
            self._pair(tournament)

    def _cache(self, tournament: Tournament) -> _ArenaCache:
        if tournament not in self._caches:
            self._caches[tournament] = _ArenaCache(tournament)
        return self._caches[tournament]

    # The end

    def _left(self, tournament: Tournament) -> float:
        if tournament.due_time is None:
            return float(tournament.state["seconds_left"])
        return tournament.due_time - self.time.now()

    def _set_end_time(self, tournament: Tournament) -> None:
        """Sets the alarm for the arena's end. During a pause there is none, and `state` has the seconds left."""
        if tournament.paused and tournament.due_time is not None:
            tournament.state["seconds_left"] = self._left(tournament)
            tournament.due_time = tournament.due_at = None
            self.registry.save(tournament)
            self._drop(tournament, [game for game in tournament.undecided if game.table is None])
        elif not tournament.paused and tournament.due_time is None:
            left = tournament.state.pop("seconds_left")
            tournament.due_time, tournament.due_at = self.time.now() + left, self.unix_time() + left
            self.registry.save(tournament)
        if self.time.time_of(key := ("bell", tournament.id)) != tournament.due_time:
            self.time.set_alarm(key, tournament.due_time, partial(self._begin_to_end, tournament))

    def _is_past_last_call(self, tournament: Tournament) -> bool:
        return self._left(tournament) <= _last_call(tournament) or _has_had_its_last_pairing(tournament)

    def _announce_last_call(self, tournament: Tournament) -> None:
        if not ((cache := self._cache(tournament)).has_called_last or tournament.is_ending_early):
            cache.has_called_last = True
            notice = arena_notices.last_call(tournament, self._left(tournament))
            waiting = (entrant for entrant in tournament.active if entrant.number not in cache.games)
            self.announcer.tell_each(waiting, lambda _: notice)
            self.announcer.announce(tournament, notice)

    def _begin_to_end(self, tournament: Tournament) -> None:
        if self.registry.has(tournament) and tournament not in self._ending:
            self._ending.add(tournament)
            self.spawn(self._end(tournament))

    async def _end(self, tournament: Tournament) -> None:
        """Scores the games that have ended by now. The others go on, and are no longer the arena's."""
        try:
            with self.endings.guarding(tournament):
                if any(game.table for game in tournament.undecided):
                    await self.score_ended_games()
                if not self.registry.has(tournament):
                    return
                begun = (game for game in tournament.undecided if game.table)
                late = [tournament.entrants[number] for game in begun for number in game.entrants]
                self._drop(tournament, tournament.undecided)
                self._rank(tournament)
                self.announcer.tell_each(late, lambda _: arena_notices.too_late(tournament))
                self.endings.finish(tournament)
                self.time.cancel(("bell", tournament.id))
        finally:
            self._ending.discard(tournament)

    # Pairing

    def _pair(self, tournament: Tournament) -> None:
        cache, rested = self._cache(tournament), self.time.now() - REST_SECONDS
        present = self._present(tournament)
        free = [one for one in present if one not in cache.games and cache.free_since.get(one, rested) <= rested]
        if len(free) < 2:
            return
        ranks = {number: rank for rank, number in enumerate(cache.scores.order())}
        free.sort(key=lambda one: (cache.free_since.get(one, 0) // REST_SECONDS, ranks[one]))
        may_return = any(self.time.now() - since < OFFLINE_SECONDS for since in cache.offline_since.values())
        pairs = cache.pairer.pair(free, ranks, alone=len(present) == 2 and not may_return)
        first_round = tournament.pairings[-1].round + 1 if tournament.pairings else 1
        games = [Pairing(round, 1, *pair) for round, pair in enumerate(pairs, first_round)]
        for game in games:
            cache.pairer.add(game)
            cache.games |= dict.fromkeys(game.entrants, game)
        self.registry.add_pairings(tournament, games)
        if games and first_round == 1:
            left_over = (entrant for entrant in tournament.active if entrant.number not in cache.games)
            self.announcer.tell_each(left_over, lambda _: arena_notices.started_without_a_game(tournament))

    def _present(self, tournament: Tournament) -> list[int]:
        """The entrants who are online and not paused. Whoever has been offline for long is paused now."""
        cache, now = self._cache(tournament), self.time.now()
        present, offline_since = [], {}
        for entrant in tournament.active:
            if entrant.jid in self.online:
                present.append(entrant.number)
                continue
            offline_since[entrant.number] = since = cache.offline_since.get(entrant.number, now)
            if now - since >= OFFLINE_SECONDS:
                self._pause_entrant(tournament, entrant, arena_notices.offline(tournament))
        cache.offline_since = offline_since
        return present

    def _pause_entrant(self, tournament: Tournament, entrant: Entrant, notice: Notice) -> None:
        """A house bot stays in, since it could not ask to come back."""
        if entrant.status == "in" and not self.settings.is_house(entrant.jid):
            entrant.status = "withdrawn"
            self.registry.save_entrant(tournament, entrant)
            self.announcer.tell(entrant, notice)

    def _drop(self, tournament: Tournament, games: list[Pairing]) -> None:
        cache = self._cache(tournament)
        for game in games:
            for number in game.entrants:
                del cache.games[number]
        self.registry.drop_pairings(tournament, games)
        cache.pairer = ArenaPairer(tournament.pairings)

    # Standings

    def _rank_if_due(self, tournament: Tournament) -> None:
        if not (cache := self._cache(tournament)).is_ranked and self.time.now() >= cache.next_ranking:
            self._rank(tournament)

    def _rank(self, tournament: Tournament) -> None:
        cache = self._cache(tournament)
        cache.is_ranked, cache.next_ranking = True, self.time.now() + tournament.ranking_seconds
        self.registry.rank(tournament, cache.scores.standings())


def _has_had_its_last_pairing(tournament: Tournament) -> bool:
    return tournament.is_ending_early or len(tournament.pairings) >= MOST_GAMES


def _length(tournament: Tournament) -> int:
    return 60 * (tournament.plan.minutes or 0)


def _last_call(tournament: Tournament) -> float:
    """For how long before the end nobody is paired: half of one player's time, within bounds."""
    clock, (least, most) = tournament.terms.format.clock, LAST_CALL_SECONDS
    return min(max(least, clock.base / 2 if clock else 0), most, _length(tournament) / 4)
