"""The loop that plays a bot's tables, with the test in the client's place."""

import asyncio
import contextlib
import itertools
import threading
from dataclasses import dataclass
from functools import partial

import chess
import pytest

from tablehall import Agent, Notice, Refusal, State, UsageError, _client
from tablehall.bot import seat as _seat
from tablehall.bot.runner import Bot
from tablehall.bot.table_behaviour import TableBehaviour
from tablehall.bot.thinking import ThinkingQueue

OPENINGS = {move.uci() for move in chess.Board().legal_moves}


def state(seq, table="t1", *, turn=0, status="playing", seat=0, **view):
    view = {"fen": chess.STARTING_FEN, "result": "*", "seq": seq, **view}
    return State(table, f"{table}@arbiter.hall.test", "", "chess", seq, status, seat, (turn,), view)


@dataclass
class Request:
    words: str
    table: str | None
    seq: int | None
    answer: asyncio.Future

    def grant(self, answer=None):
        self.answer.set_result(answer)

    def refuse(self, condition):
        self.answer.set_exception(Refusal(condition, "No."))


class Hall:
    """Has the methods of `Client`. Each request waits until the test answers it."""

    def __init__(self):
        self.events, self.requests, self.seated = asyncio.Queue(), asyncio.Queue(), []

    def sends(self, *events):
        for event in events:
            self.events.put_nowait(event)

    async def gets(self, words, seq=None, table="t1"):
        request = await asyncio.wait_for(self.requests.get(), 5)
        assert request.words in ([words] if isinstance(words, str) else words)
        assert (request.seq, request.table) == (seq, table and f"{table}@arbiter.hall.test")
        return request

    async def _request(self, words, table, seq=None):
        self.requests.put_nowait(request := Request(words, table, seq, asyncio.Future()))
        return await request.answer

    async def command(self, words, to=None):
        return Notice.of("games", "", tables=self.seated) if words == "games" else await self._request(words, to)

    async def act(self, state, words):
        await self._request(words, state.jid, state.seq)

    async def state(self, table):
        return await self._request("state", table)

    async def __aiter__(self):
        while event := await self.events.get():
            if isinstance(event, Exception):
                raise event
            yield event


class Fickle(Agent):
    """Never chooses the same move twice, and does what the view's `do` says."""

    def __init__(self):
        super().__init__()
        self.moves, self.seen, self.threads = iter(["e2e4", "d2d4", "c2c4"]), [], set()

    def observe(self, view):
        self.seen.append(view["seq"])

    def act(self, view):
        self.threads.add(threading.current_thread())
        return view["do"]() if "do" in view else next(self.moves)


@pytest.fixture
async def hall(monkeypatch):
    for module in (_seat, _client):
        monkeypatch.setattr(module, "pauses", lambda: itertools.repeat(0))
    hall = Hall()
    hall.agents = []

    def agent_for(game):
        hall.agents.append(Fickle())
        return hall.agents[-1]

    hall.bot = Bot(hall, agent_for, TableBehaviour())
    hall.running = asyncio.create_task(hall.bot.run())
    yield hall
    hall.running.cancel()
    await asyncio.gather(hall.running, return_exceptions=True)


async def test_the_agent_sees_each_view_once_and_thinks_off_the_event_loop(hall):
    hall.sends(state(1, turn=1), state(1, turn=1), state(2))
    await hall.gets("e2e4", 2)
    assert hall.agents[0].seen == [1, 2]
    assert threading.main_thread() not in hall.agents[0].threads


async def test_a_repeated_state_is_not_a_second_turn(hall):
    hall.sends(state(1))
    (await hall.gets("e2e4", 1)).grant()
    hall.sends(state(1), state(1, "t2"))
    await hall.gets("e2e4", 1, "t2")
    hall.sends(state(3))
    await hall.gets("d2d4", 3)


async def test_an_action_that_got_no_answer_is_repeated_word_for_word(hall):
    hall.sends(state(1))
    (await hall.gets("e2e4", 1)).refuse("unavailable")
    (await hall.gets("state")).refuse("unavailable")
    (await hall.gets("e2e4", 1)).refuse("unavailable")
    (await hall.gets("state")).grant(state(3))
    await hall.gets("d2d4", 3)


async def test_a_quiet_table_is_asked_for_its_state(hall, monkeypatch):
    monkeypatch.setattr(_seat, "QUIET_SECONDS", 0.001)
    hall.sends(state(1, turn=1))
    (await hall.gets("state")).grant(state(2))
    await hall.gets("e2e4", 2)


async def test_a_table_from_an_earlier_run_is_asked_for(hall):
    hall.seated.append({"table": "t1", "jid": state(1).jid, "game": "chess"})
    hall.running.cancel()
    hall.running = asyncio.create_task(Bot(hall, lambda game: Fickle(), TableBehaviour()).run())
    await hall.gets("board")


async def test_an_offer_is_declined(hall):
    hall.sends(state(1, turn=1, offer={"kind": "draw", "seat": 1}))
    await hall.gets("decline")


def sitting_out(seq, stack):
    return state(seq, turn=1, seats=[{"stack": stack, "out": True}, None])


async def test_a_seat_that_sits_out_comes_back_or_rebuys(hall):
    hall.sends(sitting_out(1, 50))
    (await hall.gets("back")).grant()
    hall.sends(sitting_out(2, 0))
    await hall.gets("rebuy")


async def test_a_seat_that_cannot_afford_a_rebuy_is_given_up(hall):
    hall.sends(sitting_out(1, 0))
    (await hall.gets("rebuy")).refuse("illegal")
    (await hall.gets("state")).grant(sitting_out(1, 0))
    await hall.gets("stand")


async def test_a_rematch_gets_a_new_agent_however_soon_it_comes(hall):
    hall.sends(state(1))
    (await hall.gets("e2e4", 1)).grant()
    hall.sends(state(2, status="finished"), state(3))
    await hall.gets("e2e4", 3)
    assert [agent.seen for agent in hall.agents] == [[1, 2], [3]]


async def test_what_an_agent_has_to_say_comes_before_its_move(hall):
    def talks():
        hall.agents[0].table_talk = ["Good luck."]
        return "e2e4"

    hall.sends(state(1, do=talks))
    (await hall.gets("say Good luck.")).grant()
    await hall.gets("e2e4", 1)


async def test_the_pause_follows_a_persons_tempo_and_not_another_bots(hall, monkeypatch):
    clock, tempos = [0], []
    monkeypatch.setattr(_seat, "monotonic", lambda: clock[0])
    monkeypatch.setattr(TableBehaviour, "pause", lambda _, state, tempo: tempos.append(tempo) or 0)
    for table, bots in (("t1", [0]), ("t2", [0, 1])):
        hall.sends(state(1, table, turn=1, bots=bots, offer={"kind": "draw", "seat": 1}))
        (await hall.gets("decline", table=table)).grant()
        clock[0] += 7
        hall.sends(state(2, table))
        await hall.gets("e2e4", 2, table)
    assert tempos == [7, 0]


@pytest.mark.parametrize("fault", [lambda: 1 / 0, lambda: None, lambda: 42], ids=["raises", "nothing", "number"])
async def test_a_faulty_agent_still_plays_and_touches_no_other_table(hall, fault):
    hall.sends(state(1, do=fault))
    await hall.gets(OPENINGS, 1)
    hall.sends(state(1, "t2"))
    await hall.gets("e2e4", 1, "t2")


async def test_an_illegal_choice_is_replaced_by_a_legal_one(hall):
    hall.sends(state(1, do=lambda: "e2e5"))
    (await hall.gets("e2e5", 1)).refuse("illegal")
    for _ in range(2):
        (await hall.gets("state")).grant(state(1))
    await hall.gets(OPENINGS, 1)


async def test_an_agent_is_not_blamed_for_a_game_that_ended_while_it_thought(hall, caplog):
    hall.sends(state(1))
    (await hall.gets("e2e4", 1)).refuse("illegal")
    playing = next(task for task in asyncio.all_tasks() if task.get_name() == "table t1")
    (await hall.gets("state")).grant(state(2, status="finished"))
    await playing
    assert not caplog.records


async def test_slow_agents_hold_up_no_other_table(hall):
    release = threading.Event()
    slow = [state(1, f"s{number}", do=release.wait) for number in range(40)]
    hall.sends(*slow, state(1, "t2"))
    await hall.gets("e2e4", 1, "t2")
    hall.running.cancel()
    release.set()


@pytest.mark.parametrize("last", [{"status": "finished"}, {"seat": None}])
async def test_a_table_that_is_over_is_forgotten(hall, last):
    hall.sends(state(1))
    request = await hall.gets("e2e4", 1)
    playing = next(task for task in asyncio.all_tasks() if task.get_name() == "table t1")
    request.grant()
    hall.sends(state(2, **last))
    await playing
    assert hall.agents[0].seen == [1, 2]
    assert not hall.bot._seats


@pytest.fixture
async def behave(hall):
    def behave(**how):
        hall.bot._behaviour = TableBehaviour(**how)

    return behave


async def test_a_spinning_agent_is_logged_stopped_played_for_and_replaced(hall, behave, caplog):
    def spin():
        while True:
            with contextlib.suppress(Exception):
                sum(range(10))

    behave(time_limit=0.2)
    hall.sends(state(1, do=spin))
    (await hall.gets(OPENINGS, 1)).grant()
    assert "The agent hung at t1" in caplog.text
    [thread] = hall.agents[0].threads
    await asyncio.to_thread(thread.join, 5)
    assert not thread.is_alive()
    hall.sends(state(3))
    await hall.gets("e2e4", 3)
    assert [agent.seen for agent in hall.agents] == [[1], [3]]


async def test_an_agent_that_always_hangs_is_asked_ever_less_often(hall, behave):
    release = threading.Event()
    behave(time_limit=0.1)
    for seq in range(1, 25):
        hall.sends(state(seq, do=release.wait))
        (await hall.gets(OPENINGS, seq)).grant()
    release.set()
    assert [agent.seen for agent in hall.agents] == [[1], [2], [7], [24]]


async def test_a_hung_agent_gives_up_the_houses_turn_to_think(hall, behave):
    release = threading.Event()
    behave(time_limit=0.2)
    hall.bot._queue = ThinkingQueue(())
    hall.sends(state(1, do=release.wait), state(1, "t2"))
    await hall.gets(OPENINGS, 1)
    await hall.gets("e2e4", 1, "t2")
    release.set()


async def test_a_bot_greets_once_in_a_new_game_and_says_goodbye(hall, behave):
    behave(greeting="Hi {opponent}, from {me}.", goodbye="Bye.")
    players = ["zed@hall.test", "ana@far.test", "x7k2@guest.hall.test"]
    hall.sends(state(1, turn=1, awaited=[0, 1], players=players), state(2, awaited=[0], players=players))
    (await hall.gets("say Hi ana, guest, from zed.")).refuse("forbidden")
    (await hall.gets("e2e4", 2)).grant()
    hall.sends(state(3, status="finished", outcome={"scores": [1, 0]}))
    await hall.gets("say Bye.")
    hall.sends(state(40, "resumed", players=players))
    await hall.gets("e2e4", 40, "resumed")


async def test_a_bot_resigns_on_the_third_lost_turn_in_a_row(hall, behave):
    def stands(advantage):
        hall.agents[0].advantage = advantage
        return "e2e4"

    behave(resign_at=500)
    for seq, advantage in enumerate([-900, -900, -499, -500, -500, -500], 1):
        hall.sends(state(seq, do=partial(stands, advantage)))
        (await hall.gets("resign" if seq == 6 else "e2e4", seq)).grant()


async def test_a_bot_ends_with_its_client(hall):
    hall.sends(state(1), None)
    assert await hall.running is None


async def test_a_clients_failure_comes_out_as_itself(hall):
    hall.sends(UsageError("the password has changed."))
    with pytest.raises(UsageError, match="password"):
        await hall.running
