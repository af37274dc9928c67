"""Random tournaments in rounds, with crashes and failed commits, pair and score each game once, and end."""

from collections import Counter
from functools import partial

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule
from sqlalchemy import select

from arbiter.hall import lifecycle
from arbiter.store.ownership import RETURN_SECONDS
from arbiter.table.play import FIRST_MOVE_SECONDS
from arbiter.tournaments import rows
from arbiter.tournaments.endings import RETELL_SECONDS
from arbiter.tournaments.formats import FORMATS
from arbiter.tournaments.formats.base import Progress
from arbiter.tournaments.formats.swiss import Swiss
from arbiter.tournaments.model import PLAYED, SCORES
from components.runtime.db.schema import games, tables, tournaments
from tablehall.wire.outcomes import read_outcome
from tests.arbiter.mishaps import Mishaps
from tests.arbiter.stage import DESK
from tests.arbiter.tournaments.evening import entered
from tests.arbiter.tournaments.machines import ANY, STAGES, HallMachine, awaited, pick, run_machine, stores_a_result

BREAK = 40
EVENTS = {
    "swiss": f"swiss 4 chess 90+0 break {BREAK}",
    "round robin": f"round-robin chess 90+0 break {BREAK}",
    "league": "league chess 3 days",
    "knock-out": f"knockout chess 90+0 2 games break {BREAK}",
}
CORRECTIONS = st.sampled_from(sorted(SCORES.keys() - {"bye", "half-bye", "absent"}))
ENDINGS = st.lists(st.sampled_from(["0 resigns", "1 resigns", "draw", "goes on"]), min_size=2, max_size=4)
"""For the games in play, in turn."""
MISHAPS = st.none() | st.fixed_dictionaries(
    {"commits_before": st.integers(0, 5), "is_stored": st.booleans(), "is_fatal": st.booleans()}
)
AFTER_A_RESULT = st.just({"commits_before": 0, "is_stored": True, "among": stores_a_result})
PLAY = st.tuples(ENDINGS, MISHAPS) | st.tuples(ENDINGS | st.none(), AFTER_A_RESULT)
"""How the games end, or None for a no-show, and what befalls the hall meanwhile."""


def deed(**arguments):
    """Makes a rule of a method: it is done, and then play goes on."""

    def make_rule(method):
        async def act(self, mishap, play, **drawn):
            self.happened[method.__name__] += self.stored.status != "finished"
            await self.step(partial(method, self, **drawn), mishap)
            await self.step(partial(self.play_on, play[0]), play[1])

        act.__name__ = method.__name__
        return rule(mishap=MISHAPS, play=PLAY, **arguments)(awaited(act))

    return make_rule


class Machine(HallMachine):
    """It goes by what is stored, since memory may have been dropped at any commit."""

    def __init__(self, event, stage, happened):
        super().__init__(stage, happened)
        self.event, self.known, self.begun = event, {}, set()
        self.has_ended_in_a_mishap = False
        """Only then may someone be told their place twice."""
        self.no_shows = {}
        """By address, the round that someone has missed, until they ask to come back."""

    async def look(self):
        def read(db):
            opened = select(tables.c.id, games.c.outcome).outerjoin(games, games.c.table_id == tables.c.id)
            [tournament] = rows.read(db, tournaments.c.id == self.evening.id, DESK)
            return tournament, dict(db.execute(opened.where(tables.c.parent == self.evening.id)).all())

        self.stored, self.outcomes = await self.hall.database.run(read)

    async def says(self, person, words):
        print(person.bare, words, "->", (await person.says(words))[:150].replace("\n", " "))
        await self.mishaps.recover()

    async def wait(self, seconds):
        await self.hall.wait(seconds)
        await self.mishaps.recover()
        await self.look()

    async def directs(self, command, words=""):
        """Returns whether no mishap came between."""
        mishaps = self.mishaps.count
        await self.says(self.evening.organiser, f"{command} {self.evening.id} {words}")
        await self.look()
        return self.mishaps.count == mishaps

    def players_of(self, pairing):
        return [self.people[self.stored.entrants[number].jid] for number in pairing.entrants]

    @property
    def in_play(self):
        return [pairing for pairing in self.stored.undecided if pairing.table]

    async def open(self, pairing):
        if pairing.table not in self.begun:
            self.begun.add(pairing.table)
            for player, move in zip(self.players_of(pairing), ("e4", "e5"), strict=True):
                await self.says(player, f"{pairing.table} {move}")

    async def end_games(self, endings):
        for place, pairing in enumerate(self.in_play):
            players, ending = self.players_of(pairing), pick(endings, place)
            if ending == "draw":
                await self.open(pairing)
                for player in players:
                    await self.says(player, f"{pairing.table} draw")
            elif ending != "goes on":
                await self.says(players[int(ending[0])], f"{pairing.table} resign")
        await self.wait(0)

    async def let_the_break_pass(self):
        await self.wait(BREAK if self.stored.is_in_break else 1)

    async def stay_away(self):
        for pairing in self.in_play[1:]:
            await self.open(pairing)
        await self.wait(3 * 86_400 + 1 if self.stored.terms.correspondence else FIRST_MOVE_SECONDS + 1)

    async def start(self, lot):
        count = pick([4, 5, 6, 7] if self.event in ("swiss", "knock-out") else [4, 5], lot)
        self.evening = await entered(self.hall, EVENTS[self.event], " ".join(f"player{one}" for one in range(count)))
        self.people = {person.bare: person for person in self.evening.players}
        self.mishaps.doom(pick(range(3), lot), is_stored=lot % 5 < 2)
        await self.directs("start")
        while self.stored.status == "waiting":
            await self.directs("start")

    async def step(self, act, mishap):
        """Acts, unless the tournament is over, while one of the next few commits may fail."""
        if self.stored.status != "finished":
            mishaps = self.mishaps.count
            if mishap:
                self.mishaps.doom(**mishap)
            await act()
            await self.wait(0)
            self.has_ended_in_a_mishap = self.stored.status == "finished" and self.mishaps.count > mishaps
            self.the_promises_hold()

    async def play_on(self, endings):
        await self.let_the_break_pass()
        await (self.end_games(endings) if endings else self.stay_away())

    # Rules

    @deed()
    async def pass_a_second(self):
        await self.wait(1)

    @deed(who=ANY)
    async def join(self, who):
        gone = [entrant.jid for entrant in self.stored.entrants.values() if entrant.status != "in"]
        person = await self.hall.person(pick([*gone, f"late{len(self.people)}"], who))
        self.people[person.bare] = person
        self.no_shows.pop(person.bare, None)
        await self.says(person, f"join {self.evening.id}")

    @deed(who=ANY)
    async def withdraw(self, who):
        await self.says(pick([*self.people.values()], who), f"withdraw {self.evening.id}")

    @deed(which=ANY, result=CORRECTIONS)
    async def correct(self, which, result):
        if played := [pairing for pairing in self.stored.pairings if pairing.second and pairing.result]:
            game = pick(played[-4:], which)
            must_be_taken = self.stored.plan.format != "knockout" or game.round == self.stored.round
            words = f"round {game.round} board {game.board} game {game.leg} {result}"
            if await self.directs("correct result", words) and must_be_taken:
                assert [one.result for one in self.stored.pairings if one.key == game.key] == [result]

    @deed(endings=ENDINGS)
    async def pause_and_resume(self, endings):
        if await self.directs("pause tournament"):
            assert self.stored.paused
        was_paused, opened = self.stored.paused, set(self.outcomes)
        await self.end_games(endings)
        await self.wait(BREAK)
        assert not was_paused or set(self.outcomes) == opened
        self.the_promises_hold()
        while self.stored.paused:
            await self.directs("resume tournament")

    @deed(which=ANY)
    async def crash(self, which):
        """An hour's downtime takes nothing from a break. Only the moments in which the lobby is up count."""
        self.mishaps.call_off()
        before = self.stored
        left = before.due_time - self.hall.hall.time.now() if before.due_time else 0
        await self.mishaps.crash(which)
        await self.wait(0)
        if left > BREAK / 2:
            assert (self.stored.round, self.stored.due_time) == (before.round, before.due_time)

    # Properties

    @invariant()
    def the_promises_hold(self):
        self.each_game_has_one_table_and_its_own_result()
        self.a_no_show_holds_up_no_later_round()
        self.nothing_is_lost_or_changed()
        self.nobody_is_paired_twice()

    def a_no_show_holds_up_no_later_round(self):
        for pairing in (one for one in self.stored.pairings if one.table and self.event != "league"):
            was = self.known.get(pairing.key)
            for number, player in zip(pairing.entrants, self.players_of(pairing), strict=True):
                assert pairing.round <= self.no_shows.get(player.bare, pairing.round)
                is_new_forfeit = pairing.result and pairing.result not in PLAYED and not (was and was.result)
                if is_new_forfeit and not (pairing.corrected or pairing.score_of(number)):
                    self.no_shows[player.bare] = pairing.round
                    self.happened["no-show"] += 1

    def each_game_has_one_table_and_its_own_result(self):
        seated = [pairing for pairing in self.stored.pairings if pairing.table]
        assert sorted(pairing.table for pairing in seated) == sorted(self.outcomes)
        for pairing in seated:
            if pairing.result and not pairing.corrected:
                assert SCORES[pairing.result] == tuple(read_outcome(self.outcomes[pairing.table]).scores or (0, 0))

    def nothing_is_lost_or_changed(self):
        now = {pairing.key: pairing for pairing in self.stored.pairings}
        for key, was in self.known.items():
            assert now[key].entrants == was.entrants
            assert was.table in (None, now[key].table)
            assert was.result in (None, now[key].result) or now[key].corrected
        assert {round for round, _, _ in now} == set(range(1, self.stored.round + 1))
        self.known = now

    def nobody_is_paired_twice(self):
        pairings = self.stored.pairings
        assert is_once((one.round, one.leg, entrant) for one in pairings for entrant in one.entrants)
        played = [one for one in pairings if one.result in PLAYED and not one.corrected]
        assert is_once((frozenset(one.entrants), one.leg) for one in played)
        for person in self.people.values():
            assert is_once((notice.data["round"], notice.data["leg"]) for notice in person.notices("paired"))

    async def play_to_the_end(self):
        """The commit that finishes it is stored, and all that it was to say is lost."""
        self.mishaps.call_off()
        if self.stored.status != "finished":
            self.mishaps.doom(0, is_stored=True, among=lambda row: row.get("status") == "finished" and "plan" in row)
        for _ in range(40):
            await self.let_the_break_pass()
            self.the_promises_hold()
            if self.stored.status == "finished":
                await self.wait(RETURN_SECONDS + RETELL_SECONDS)
                return self.the_end_follows_from_the_results()
            await self.end_games(["0 resigns"])
        raise AssertionError(f"it does not end: {self.stored}")

    def the_end_follows_from_the_results(self):
        format, progress = FORMATS[self.stored.plan.format], Progress.of(self.stored)
        assert (self.stored.cancelled, self.stored.undecided) == (False, [])
        assert format.pair(progress) == format.further_games(progress) == []
        assert {number: one.standing for number, one in self.stored.entrants.items()} == format.standings(progress)
        for entrant in self.stored.entrants.values():
            told = [notice.data["rank"] for notice in self.people[entrant.jid].notices("tournament-ended")]
            assert told in ([entrant.standing.rank], [entrant.standing.rank] * (1 + self.has_ended_in_a_mishap))


def is_once(things):
    return max(Counter(things).values(), default=1) == 1


@pytest.mark.parametrize("examples", [1, pytest.param(2, marks=pytest.mark.slow)])
@pytest.mark.parametrize("event", EVENTS)
@STAGES
def test_each_game_is_paired_and_scored_once_and_it_ends(stage, event, examples, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(Swiss, "is_costly", False)  # Each restart would cost a new process.
    happened = run_machine(partial(Machine, event), stage, tmp_path, name=event, examples=examples, steps=8)
    assert happened["mishap"]
    assert "Traceback" not in caplog.text


@pytest.mark.parametrize("commits_before", range(4))
async def test_nobody_is_told_of_a_table_that_a_failed_commit_takes_back(hall, monkeypatch, commits_before):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    evening = await entered(hall, EVENTS["league"], "ana ben cat dan eva")  # Its ten tables take two commits.
    Mishaps(hall, monkeypatch).doom(commits_before)
    for _ in range(2):
        await evening.organiser.says(f"start {evening.id}")
        await hall.wait(10)
    assert [len(player.notices("paired")) for player in evening.players] == [4] * 5
