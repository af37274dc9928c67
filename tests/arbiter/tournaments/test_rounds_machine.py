"""Random tournaments in rounds, with crashes and failed commits, pair and score each game once, and end."""

from collections import Counter
from random import Random

import pytest
from sqlalchemy import select

from arbiter.hall import lifecycle
from arbiter.table.play import FIRST_MOVE_SECONDS
from arbiter.tournaments import rows
from arbiter.tournaments.formats import FORMATS
from arbiter.tournaments.formats.base import Progress
from arbiter.tournaments.formats.swiss import Swiss
from arbiter.tournaments.model import PLAYED, SCORES
from components.runtime.db.records import read_outcome
from components.runtime.db.schema import games, tables, tournaments
from tests.arbiter.mishaps import Mishaps
from tests.arbiter.stage import DESK
from tests.arbiter.tournaments.evening import entered

BREAK = 40
EVENTS = {
    "swiss": f"swiss 4 chess 90+0 break {BREAK}",
    "round robin": f"round-robin chess 90+0 break {BREAK}",
    "league": "league chess 3 days",
    "knock-out": f"knockout chess 90+0 2 games break {BREAK}",
}
DEEDS = {
    "finish_games": 8,
    "sit_out_the_break": 5,
    "stay_away": 1,
    "join": 3,
    "withdraw": 2,
    "correct": 2,
    "pause": 1,
    "resume": 3,
    "crash": 2,
}
STEPS = 30
ALONE = {"bye", "half-bye", "absent"}


class Machine:
    """It goes by what is stored, since memory may have been dropped at any commit."""

    def __init__(self, evening, mishaps, chance):
        self.evening, self.hall, self.mishaps, self.chance = evening, evening.hall, mishaps, chance
        self.people = {person.bare: person for person in evening.players}
        self.known, self.begun = {}, set()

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

    # Deeds

    async def finish_games(self, share=0.7):
        for pairing in self.in_play:
            if self.chance.random() < share:
                players = self.chance.sample(self.players_of(pairing), 2)
                if self.chance.random() < 0.3:
                    await self.open(pairing)
                    for player in players:
                        await self.says(player, f"{pairing.table} draw")
                else:
                    await self.says(players[0], f"{pairing.table} resign")

    async def sit_out_the_break(self):
        await self.wait(BREAK if self.stored.is_in_break else 1)

    async def stay_away(self):
        for pairing in self.in_play[1:]:
            await self.open(pairing)
        await self.wait(3 * 86_400 + 1 if self.stored.terms.correspondence else FIRST_MOVE_SECONDS + 1)

    async def join(self):
        gone = [entrant.jid for entrant in self.stored.entrants.values() if entrant.status != "in"]
        person = await self.hall.person(self.chance.choice([*gone, f"late{len(self.people)}"]))
        self.people[person.bare] = person
        await self.says(person, f"join {self.evening.id}")

    async def withdraw(self):
        await self.says(self.chance.choice(list(self.people.values())), f"withdraw {self.evening.id}")

    async def correct(self):
        if played := [pairing for pairing in self.stored.pairings if pairing.second and pairing.result]:
            game, result = self.chance.choice(played[-4:]), self.chance.choice(sorted(SCORES.keys() - ALONE))
            must_be_taken = self.stored.plan.format != "knockout" or game.round == self.stored.round
            words = f"round {game.round} board {game.board} game {game.leg} {result}"
            if await self.directs("correct result", words) and must_be_taken:
                assert [one.result for one in self.stored.pairings if one.key == game.key] == [result]

    async def pause(self):
        if await self.directs("pause tournament"):
            assert self.stored.paused

    async def resume(self):
        await self.directs("resume tournament")

    async def crash(self):
        """An hour's downtime takes nothing from a break. Only the moments in which the lobby is up count."""
        self.mishaps.call_off()
        before = self.stored
        left = before.due_time - self.hall.hall.time.now() if before.due_time else 0
        await self.mishaps.crash(self.chance)
        await self.wait(0)
        await self.look()
        if left > BREAK / 2:
            assert (self.stored.round, self.stored.due_time) == (before.round, before.due_time)

    # Properties

    async def step(self, deed):
        print("#", deed.__name__)
        was_paused, opened = self.stored.paused, set(self.outcomes)
        await deed()
        await self.wait(0)
        await self.look()
        self.each_game_has_one_table_and_its_own_result()
        self.nothing_is_lost_or_changed()
        self.nobody_is_paired_twice()
        if was_paused and self.stored.paused:
            assert set(self.outcomes) == opened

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
        self.mishaps.call_off()
        await self.step(self.resume)
        for _ in range(40):
            if self.stored.status == "finished":
                return
            await self.finish_games(share=1)
            await self.step(self.sit_out_the_break)
        raise AssertionError(f"it does not end: {self.stored}")

    def the_end_follows_from_the_results(self):
        format, progress = FORMATS[self.stored.plan.format], Progress.of(self.stored)
        assert (self.stored.cancelled, self.stored.undecided) == (False, [])
        assert format.pair(progress) == format.further_games(progress) == []
        assert {number: one.standing for number, one in self.stored.entrants.items()} == format.standings(progress)
        for person in self.people.values():
            assert len(person.notices("tournament-ended")) <= 1


def is_once(things):
    return max(Counter(things).values(), default=1) == 1


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
@pytest.mark.parametrize("event", EVENTS)
async def test_each_game_is_paired_and_scored_once_and_it_ends(any_hall, monkeypatch, caplog, event, seed):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    monkeypatch.setattr(Swiss, "is_costly", False)  # Each restart would cost a new process.
    chance = Random(f"{event} {type(any_hall).__name__} {seed}")
    names = (f"player{number}" for number in range(chance.randint(4, 7 if event in ("swiss", "knock-out") else 5)))
    evening = await entered(any_hall, EVENTS[event], " ".join(names))
    machine = Machine(evening, mishaps := Mishaps(any_hall, monkeypatch), chance)
    await machine.look()

    async def start():
        await machine.directs("start")

    for _ in range(STEPS):
        [name] = chance.choices(list(DEEDS), list(DEEDS.values()))
        if machine.stored.status != "finished":
            if chance.random() < 0.5:
                mishaps.plan(chance)
            await machine.step(start if machine.stored.status == "waiting" else getattr(machine, name))
    await machine.play_to_the_end()
    machine.the_end_follows_from_the_results()
    assert mishaps.count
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
