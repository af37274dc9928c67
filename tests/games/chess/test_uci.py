"""UCI engines as agents: a scripted one for the protocol and its faults, and Stockfish for play."""

import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import chess
import pytest
from chess.engine import Limit

from games.chess import engine_pool, uci
from tablehall import Failure, Refusal, load_agent
from tests.games.chess.boards import after
from tests.lab.programs import require

OPENING = after().view(None)
DAY = 24 * 60 * 60


def timed(speed, clocks, base=0, increment=0, delay=0):
    return {"time_control": [speed, base, increment, delay], "clocks": clocks}


@pytest.fixture
def scripted(tmp_path, monkeypatch):
    def agent(*faults):
        script = Path(__file__).with_name("scripted_engine.py")
        monkeypatch.setenv("TABLEHALL_UCI", shlex.join([sys.executable, str(script), str(tmp_path), *faults]))
        return load_agent("chess", "uci")

    agent.heard = lambda start: [x for x in (tmp_path / "heard").read_text().splitlines() if x.startswith(start)]
    return agent


@pytest.fixture
def stockfish():
    require("stockfish", "/usr/games")
    return load_agent("chess", "stockfish")


def test_the_engine_is_told_the_clocks_less_the_lag_and_the_increment(scripted):
    scripted().act(OPENING | timed("blitz", [60_000, 90_000], base=300, increment=3))
    _, _, white, *rest = scripted.heard("go")[0].split()
    assert 30_000 < int(white) <= 59_700
    assert rest == ["btime", "90000", "winc", "3000", "binc", "3000"]


@pytest.mark.parametrize(
    ("keys", "limit"),
    [
        ({}, Limit(nodes=uci.HEADLESS_NODES)),
        ({"title": "chess960", "clocks": None}, Limit(nodes=uci.HEADLESS_NODES)),
        ({"time_control": ["correspondence", None, None, None], "clocks": None}, Limit(time=uci.UNHURRIED_SECONDS)),
        (timed("correspondence", [3000 * DAY] * 2, delay=3 * DAY), Limit(time=uci.UNHURRIED_SECONDS)),
        (timed("classical", [10_800_000] * 2, base=10_800) | {"awaited": [1]}, Limit(time=uci.FIRST_MOVE_SECONDS)),
        (
            timed("bullet", [9000, 400], base=60, delay=2),
            Limit(white_clock=9, black_clock=0.2, white_inc=2, black_inc=2),
        ),
    ],
)
def test_each_kind_of_clock_has_its_limit(keys, limit):
    assert uci.limit_for(OPENING | keys, chess.BLACK) == limit


def test_the_engine_is_told_the_moves_so_far_through_offers_and_takebacks(scripted):
    agent = scripted()
    for moves in ("", "e4", "e4", "e4 e5", "e4 e5 Nf3", "e4", "e4 c5"):
        agent.observe(view := after(moves).view(None))
    agent.act(view)
    assert scripted.heard("position") == ["position startpos moves e2e4 c7c5"]


def test_after_a_gap_the_engine_is_told_the_position(scripted):
    agent = scripted()
    agent.observe(OPENING)
    agent.act(view := after("e4 e5 Nf3 Nc6").view(None))
    assert scripted.heard("position") == [f"position fen {view['fen']}"]


@pytest.mark.parametrize("fault", ["crash", "illegal", "mute"])
def test_an_engine_that_fails_once_is_started_again(scripted, fault):
    assert scripted(fault).act(OPENING) == "a2a3"


def test_an_engine_that_hangs_is_ended(scripted, monkeypatch):
    monkeypatch.setattr(uci, "GRACE_SECONDS", 0.01)
    with pytest.raises(Failure, match="failed twice"):
        scripted("hang", "hang").act(OPENING)


def test_an_engine_that_keeps_crashing_is_named_with_its_exit_code(scripted):
    with pytest.raises(Failure, match=r"python\S* failed twice on rnbq.*exit code: 3"):
        scripted("crash", "crash").act(OPENING)


@pytest.mark.parametrize(
    ("command", "advice"),
    [("", "Set TABLEHALL_UCI"), ("'x", "badly quoted"), ("/absent/x", "Install the engine"), ("true", "is a UCI")],
)
def test_a_command_that_is_no_engine_is_refused_at_once(monkeypatch, command, advice):
    monkeypatch.setenv("TABLEHALL_UCI", command)
    with pytest.raises(Refusal, match=advice):
        load_agent("chess", "uci")


def test_options_reach_the_engine(scripted, monkeypatch):
    monkeypatch.setenv("TABLEHALL_UCI_OPTIONS", " Hash = 32,")
    scripted().act(OPENING)
    assert scripted.heard("setoption")[-1] == "setoption name Hash value 32"


@pytest.mark.parametrize(("options", "advice"), [("Hush=1", "Hush"), ("Hash=99", "64"), ("Hash", "Write it like")])
def test_a_wrong_option_is_refused_at_once(scripted, monkeypatch, options, advice):
    monkeypatch.setenv("TABLEHALL_UCI_OPTIONS", options)
    with pytest.raises(Refusal, match=advice):
        scripted()


@pytest.mark.parametrize("end", [{"result": "1-0"}, {"outcome": {"scores": [], "reason": "abort"}}, None])
def test_a_process_ends_with_its_game_or_its_agent(scripted, end):
    agent = scripted()
    agent.act(OPENING)
    (process,) = agent._pool._running
    if end:
        agent.observe(OPENING | end)
    else:
        del agent
    assert process.returncode.result(10) is not None


def test_many_games_share_a_few_processes(scripted, monkeypatch):
    monkeypatch.setattr(engine_pool, "MOST_PROCESSES", 2)
    agents = [scripted() for _ in range(6)]
    with ThreadPoolExecutor(6) as threads:
        assert set(threads.map(lambda agent: agent.act(OPENING), agents)) == {"a2a3"}
    assert len(agents[0]._pool._running) <= 2
    assert len(scripted.heard("ucinewgame")) == 6


def test_python_exits_in_the_middle_of_an_engines_game(scripted):
    scripted()
    program = f"import tablehall; agent = tablehall.load_agent('chess', 'uci'); agent.act({OPENING})"
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)


def test_stockfish_castles_in_chess960(stockfish):
    position = after(fen="2rkr3/2p1p3/8/8/8/8/8/1RK5 w B - 0 1", chess960=True)
    assert position.read(0, stockfish.act(position.view(0))) == "c1b1"


@pytest.mark.parametrize(("queen", "takes"), [("q", True), ("Q", False)])
def test_stockfish_takes_a_draw_unless_it_stands_better(stockfish, queen, takes):
    view = after(fen=f"6k1/5pp1/7p/8/{queen}7/7P/5PP1/6K1 w - - 0 40").view(0)
    assert (stockfish.act(view | {"offer": {"kind": "draw", "seat": 1}}) == "draw") == takes
    assert (stockfish.act(view | {"claim": True}) == "claim") == takes
