"""How a bot judges rematches and winds down, with the test in the client's place."""

import asyncio

import pytest

from tablehall import Notice, Refusal, State, UsageError
from tablehall.bot.challenger import Challenger
from tablehall.bot.match_policy import MatchPolicy
from tablehall.bot.matchmaker import Matchmaker


def finished(**view):
    view |= {"title": "échecs", "players": ["bot@test", "ana@test"], "offer": {"kind": "rematch", "seat": 1}}
    return State("t1", "t1@arbiter.test", "", "chess", 9, "finished", 0, (), view)


class Hall:
    """Has the methods of `Client` that are needed, and lists `tables` as the bot's own."""

    jid = "bot@test"

    def __init__(self, *tables):
        self.tables, self.answers, self.looked_at = list(tables), asyncio.Queue(), asyncio.Queue()

    async def command(self, words, to=None):
        if to:
            self.answers.put_nowait(words)
        return Notice.of(words, "", seeks=[], tables=self.tables)

    async def state(self, table):
        self.looked_at.put_nowait(table)
        return State("t1", table, "", "chess", 1, "playing", 0, (1,), {})


def listed(**more):
    return {"jid": "t1@arbiter.test", "game": "chess", "title": "échecs", "status": "playing", **more}


@pytest.mark.parametrize(
    ("view", "answer"),
    [
        ({"time_control": ["blitz", None, None, None]}, "accept t1"),
        ({"time_control": ["bullet", None, None, None]}, "decline t1 speed=blitz"),
        ({}, "decline t1 unable"),
    ],
)
async def test_a_rematch_is_judged_by_the_speed_in_its_view(view, answer):
    matchmaker = Matchmaker(hall := Hall(), MatchPolicy(["chess"], speeds=["blitz"]))
    matchmaker.notice_rematch(finished(**view))
    running = asyncio.create_task(matchmaker.run())
    assert await hall.answers.get() == answer
    running.cancel()


async def test_a_hall_that_takes_no_reason_is_sent_a_plain_decline():
    class OldHall(Hall):
        async def command(self, words, to=None):
            if words == "decline t1 rated":
                raise Refusal("malformed", "That is more than the command takes.")
            return await super().command(words, to)

    matchmaker = Matchmaker(hall := OldHall(), MatchPolicy(["chess"], rated=True))
    matchmaker.notice_rematch(finished())
    running = asyncio.create_task(matchmaker.run())
    assert await hall.answers.get() == "decline t1"
    running.cancel()


async def test_an_unanswered_challenge_holds_its_place_and_is_withdrawn_after_a_minute():
    now, sent, listing = [0], [], []

    class Lobby(Hall):
        async def command(self, words, to=None):
            if words.startswith(("challenge", "cancel", "seek ")):
                sent.append(words)
            people = [{"jid": "ana@test", "bot": False, "playing": False}]
            return Notice.of(words, "", seeks=listing, tables=[], people=people, more=False, id="c1")

    policy = MatchPolicy(["chess"], max_games=1, seek="chess", challenges=[("ana@test", "chess 5+3")])
    matchmaker = Matchmaker(Lobby(), policy)
    matchmaker._challenger = Challenger(policy, lambda: now[0])
    await matchmaker._round()
    listing.append({"id": "c1", "from": "bot@test", "to": "ana@test"})
    now[0] = 59
    await matchmaker._round()
    assert sent == ["challenge ana@test chess 5+3"]
    now[0] = 60
    await matchmaker._round()
    assert sent[1:] == ["cancel c1", "seek chess"]


async def test_a_stopping_bot_does_not_wait_for_a_correspondence_game():
    matchmaker = Matchmaker(hall := Hall(listed(time_control=["correspondence", 0, 0, 259200])), MatchPolicy(["chess"]))
    matchmaker.wind_down()
    await matchmaker.run()
    assert hall.looked_at.empty()


@pytest.mark.parametrize(
    "table",
    [listed(time_control=["blitz", 300, 3, 0]), listed(time_control=["correspondence", None, None, None]), listed()],
    ids=["live", "untimed", "speed unknown"],
)
async def test_a_stopping_bot_waits_for_a_game_that_may_be_live(table):
    matchmaker = Matchmaker(hall := Hall(table), MatchPolicy(["chess"]))
    matchmaker.wind_down()
    running = asyncio.create_task(matchmaker.run())
    await hall.looked_at.get()
    assert not running.done()
    hall.tables.clear()
    matchmaker.wake()
    await running


class TournamentHall(Hall):
    """Describes one tournament, and notes who enters or leaves it."""

    def __init__(self, **facts):
        super().__init__()
        self.facts = {"id": "k3x9pq1", "game": "chess", "title": "Swiss", "status": "playing", "fee": 0, "me": None}
        self.facts |= {"can": ["join"], "plan": {"pace": "break"}} | facts
        self.entries, self.has_listed = [], asyncio.Event()

    async def command(self, words, to=None):
        if words.startswith(("join", "withdraw")):
            self.entries.append(words.split()[0])
        if words == "seeks":
            self.has_listed.set()
        return Notice(words, "", self.facts) if words.startswith("standings") else await super().command(words, to)


@pytest.mark.parametrize(
    ("facts", "sent"),
    [
        ({}, ["join", "withdraw"]),
        ({"me": {"status": "in"}, "can": ["withdraw"]}, ["withdraw"]),
        ({"fee": 100}, ["join"]),
        ({"plan": {"pace": "at-once"}}, ["join"]),
    ],
    ids=["new", "entered by an earlier run", "freezeout", "league"],
)
async def test_a_bot_joins_its_tournament_and_on_stopping_leaves_one_that_would_keep_it(facts, sent):
    matchmaker = Matchmaker(hall := TournamentHall(**facts), MatchPolicy(["chess"], tournaments=["k3x9pq1"]))
    running = asyncio.create_task(matchmaker.run())
    await hall.has_listed.wait()
    matchmaker.wind_down()
    await running
    assert hall.entries == sent


async def test_a_bot_does_not_join_a_tournament_of_another_game():
    with pytest.raises(UsageError, match="does not play"):
        await Matchmaker(TournamentHall(game="nim"), MatchPolicy(["chess"], tournaments=["k3x9pq1"])).run()


async def test_a_bot_that_opts_in_to_a_variant_stops_if_the_hall_is_too_old_for_that():
    class OldHall(Hall):
        async def command(self, words, to=None):
            raise Refusal("malformed", "That is more than the command takes.")

    with pytest.raises(UsageError, match='"declare bot atomic", so leave out --variant'):
        await Matchmaker(OldHall(), MatchPolicy(["chess"], variants=["atomic"])).run()
