"""`tablehall bot`, as a process on another server's account, with the manual's examples."""

import asyncio
import itertools
import os
import re
import shlex
import shutil
import signal
import sys
from pathlib import Path

import pytest

from tablehall import Refusal
from tests.lab import bare_system
from tests.lab.person import FAR, HALL
from tests.lab.process import PATIENCE
from tests.lab.programs import require
from tests.lab.prosody import PASSWORD
from tests.lab.tables import passive, ply, types

ROOT = Path(__file__).parents[2]
GREEDY = "examples/bots/greedy.py:Greedy"
NUMBERS = itertools.count(1)


class Program:
    def __init__(self, lab):
        self.jid, self.log, self.process = f"robot{next(NUMBERS)}@{FAR}", "", None
        self._where = ["--account", self.jid, "--hall", HALL, "--server", "{}:{}".format(*lab.servers[FAR].address)]

    async def starts(self, *words, folder=ROOT):
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tablehall", "bot", *words, *self._where),
            cwd=folder,
            env=os.environ | {"TABLEHALL_PASSWORD": PASSWORD},
            stderr=asyncio.subprocess.PIPE,
        )
        await self.logs("is ready")

    async def logs(self, words):
        async with asyncio.timeout(PATIENCE):
            while line := (await self.process.stderr.readline()).decode():
                self.log += line
                if words in line:
                    return
        raise AssertionError(f"The bot ended without saying {words!r}:\n{self.log}")

    async def ends(self, number=None):
        if number and self.process.returncode is None:
            self.process.send_signal(number)
        self.log += (await asyncio.wait_for(self.process.communicate(), PATIENCE))[1].decode()
        return self.process.returncode


@pytest.fixture
async def bot(lab):
    yield (program := Program(lab))
    await program.ends(signal.SIGKILL)
    for trouble in ("Traceback", "The agent"):
        assert trouble not in program.log, program.log


async def challenges(person, bot, game="chess white"):
    await person.commands(f"challenge {bot.jid} {game}")
    return await person.sees(status="playing", my_turn=True)


async def moves(person, move):
    await types(person, move)
    return await person.sees(my_turn=True)


async def test_a_bot_plays_the_variant_to_which_it_opts_in(bot, ana):
    await bot.starts("chess", "random", "--variant", "horde")
    with pytest.raises(Refusal, match="does not play atomic"):
        await ana.commands(f"challenge {bot.jid} chess atomic")
    await challenges(ana, bot, "chess horde white")
    view = (await moves(ana, "e5")).view
    assert (view["variant"], view["fen"].split()[-1]) == ("horde", "2")


async def test_a_bot_is_marked_and_plays_several_games_up_to_its_most(lab, bot, ana, ben):
    await bot.starts("chess", GREEDY, "--max-games", "2")
    states = await asyncio.gather(challenges(ana, bot), challenges(ben, bot, "chess 960 white"))
    assert [state.view["bots"] for state in states] == [[1], [1]]
    assert [*map(ply, await asyncio.gather(moves(ana, "e4"), moves(ben, "e4")))] == [2, 2]
    cy = await lab.person("cy")
    await cy.commands(f"challenge {bot.jid} chess")
    await cy.hears("declined", "busy")


async def test_a_bot_declines_what_its_policy_bars(bot, ana, ben):
    await bot.starts("chess", GREEDY, "--speed", "blitz", "--casual", "--opponent", HALL)
    for person, game, why in (
        (ana, "poker", "only chess."),
        (ana, "chess 1+0", "only chess blitz."),
        (ana, "chess 5+3 rated", "only casual"),
        (ben, "chess 5+3", "certain opponents"),
    ):
        person.catch_up()
        await person.commands(f"challenge {bot.jid} {game}")
        await person.hears("declined", why)
    await challenges(ana, bot, "chess 5+3 white")


async def test_a_bot_grants_a_takeback_and_a_rematch_and_plays_on_past_a_draw_offer(bot, ana):
    await bot.starts("chess", GREEDY, "--max-games", "1")
    await challenges(ana, bot)
    await moves(ana, "e4")
    await types(ana, "takeback")
    await ana.sees(lambda state: ply(state) == 0)
    await types(ana, "draw")
    assert "offer" not in (await moves(ana, "d4")).view
    await types(ana, "resign")
    await types(ana, "rematch")
    assert ply(await ana.sees(status="playing", seat=1, my_turn=True)) == 1


async def test_a_bot_seeks_again_after_each_game(bot, ana):
    await bot.starts("chess", GREEDY, "--seek", "chess 7+7 white", "--max-games", "1")
    tables = []
    for _ in range(2):
        await ana.commands("seek chess 7+7")
        tables.append((await ana.sees(lambda state: state.table not in tables, my_turn=True)).table)
        await types(ana, "resign")
    assert len(set(tables)) == 2


@pytest.mark.slow
async def test_a_bot_and_the_house_play_out_a_game_for_three_that_a_person_has_left(bot, ana):
    await ana.commands("seek dice 3")
    await bot.starts("dice", "house", "--seek", "dice 3", "--max-games", "1")
    await ana.sees(lambda state: bot.jid in state.view["players"])
    await ana.commands("add bot")
    await ana.sees(my_turn=True)
    await ana.commands("resign")
    await bot.logs("by keeping the last dice")
    latest = (await ana.commands("history")).data["games"][0]
    assert (latest["place"], latest["places"]) == (3, 3)


@pytest.mark.slow
async def test_a_challenge_for_three_ends_the_bot_and_leaves_no_table(bot, ana):
    await ana.commands("who")
    await bot.starts("dice", "house", "--challenge", f"{ana.bare} dice 3")
    assert await bot.ends() == 2
    assert "Use --seek" in bot.log
    with pytest.raises(Refusal):
        await ana.commands("accept")


@pytest.mark.slow
async def test_the_manuals_learner_is_trained_and_plays_at_a_table(bot, ana, tmp_path):
    commands = re.search(r"```sh\n(.*?)```", (ROOT / "docs/learning.md").read_text(), re.DOTALL)[1]
    train, *_, seat = map(shlex.split, commands.splitlines())
    shutil.copytree(ROOT / "examples/learning", tmp_path / "examples/learning")
    training = await asyncio.create_subprocess_exec(sys.executable, train[1], "20", cwd=tmp_path)
    assert await training.wait() == 0
    await ana.commands(f"seek {seat[-1]}")
    await bot.starts(*seat[2:], folder=tmp_path)  # The test's own --account comes later, and overrides the page's.
    state = await ana.sees(my_turn=True)
    assert bot.jid in state.view["players"]
    await types(ana, "check/call")
    await ana.sees(lambda later: later.seq > state.seq, my_turn=True)
    await types(ana, "check/call")  # A big blind acts twice in a row, but never three times.
    await ana.sees(lambda later: later.seq > state.seq + 2)


async def test_a_seek_that_the_hall_cannot_read_ends_the_bot(bot):
    await bot.starts("chess", GREEDY, "--seek", "chess quickly")
    assert await bot.ends() == 2
    assert 'no option "quickly"' in bot.log


async def test_a_new_run_resumes_games_and_answers_waiting_challenges(bot, ana, ben):
    await bot.starts("chess", GREEDY)
    await challenges(ana, bot)
    assert await bot.ends(signal.SIGTERM) == 0
    await types(ana, "e4")
    await ben.commands(f"challenge {bot.jid} chess black")
    await bot.starts("chess", GREEDY)
    assert [ply(await person.sees(my_turn=True)) for person in (ana, ben)] == [2, 1]


async def test_a_bot_plays_on_when_its_server_comes_back(lab, bot, ana):
    await bot.starts("chess", GREEDY)
    await challenges(ana, bot)
    lab.kill(FAR)
    await types(ana, "e4")
    await lab.start(FAR)
    assert ply(await ana.sees(my_turn=True)) == 2


async def test_ctrl_c_lets_the_game_finish_and_takes_no_other(bot, ana, ben):
    await bot.starts("chess", GREEDY)
    await challenges(ana, bot)
    bot.process.send_signal(signal.SIGINT)
    await bot.logs("Stopping")
    await ben.commands(f"challenge {bot.jid} chess")
    await ben.hears("declined", "log out")
    await moves(ana, "e4")
    await types(ana, "resign")
    assert await bot.ends() == 0


async def test_a_second_ctrl_c_leaves_at_once(bot, ana):
    await bot.starts("chess", GREEDY)
    await challenges(ana, bot)
    bot.process.send_signal(signal.SIGINT)
    await bot.logs("Stopping")
    assert await bot.ends(signal.SIGINT) == 0


async def test_a_bot_plays_and_obeys_ctrl_c_without_what_windows_lacks(bot, ana, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", bare_system.python_path())
    await bot.starts("chess", GREEDY)
    await challenges(ana, bot)
    bot.process.send_signal(signal.SIGINT)
    await bot.logs("Stopping")
    await moves(ana, "e4")
    assert await bot.ends(signal.SIGINT) == 0


async def test_a_poker_bot_plays_hand_after_hand_and_stands_on_ctrl_c(bot, ana):
    await bot.starts("poker", "examples/bots/pairs.py:Pairs", "--seek", "poker fast 3/6", "--max-games", "1")
    await ana.commands("seek poker fast 3/6")
    while (state := await ana.sees(my_turn=True)).view["hand"] < 2:
        await types(ana, passive(state))
    bot.process.send_signal(signal.SIGINT)
    await bot.logs("Stopping")
    await ana.commands("stand")
    assert await bot.ends() == 0


async def test_stockfish_mates_against_the_clock(bot, ana):
    require("stockfish", "/usr/games")
    await bot.starts("chess", "stockfish")
    await ana.commands(f"challenge {bot.jid} chess 0.5+0 black from r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w")
    await ana.sees(my_turn=True)
    await types(ana, "Bxd8")
    assert (await ana.sees(status="finished")).view["outcome"] == {"scores": [1, 0], "reason": "checkmate"}
    assert await bot.ends(signal.SIGINT) == 0


async def test_a_bot_joins_a_tournament_and_plays_the_game_at_which_it_is_seated(bot, ana):
    id = (await ana.commands("tournament knockout chess 5+3")).data["id"]
    await bot.starts("chess", "random", "--join", id)
    await bot.logs("Entered in")
    await ana.commands(f"join {id}")
    await ana.commands(f"start {id}")
    assert ply(await ana.sees(my_turn=True)) == 1
    await ana.commands("resign")
    await bot.logs("scored 1")
    assert await bot.ends(signal.SIGINT) == 0


async def test_with_the_manuals_file_a_bot_challenges_greets_and_saves_its_games(bot, ana, tmp_path):
    shutil.copytree(ROOT / "examples/bots", tmp_path, dirs_exist_ok=True)
    await ana.commands("who")
    await bot.starts("--config", str(tmp_path / "greedy.toml"), "--challenge", f"{ana.bare} chess 5+3 black")
    await ana.hears("challenges you")
    await ana.commands("accept")
    await ana.hears(f"Hello {ana.name}, I am robot")
    table = (await ana.sees(my_turn=True)).table
    for words in "resign", "rematch":
        await types(ana, words)
        await (ana.hears("Good game.") if words == "resign" else ana.sees(status="playing", my_turn=True))
    await types(ana, "resign")
    assert await bot.ends(signal.SIGINT) == 0
    assert (tmp_path / f"games/{table}.pgn").read_text().count("[Result ") == 2


async def test_an_agent_that_hangs_in_native_code_is_played_for_and_the_bot_still_exits(bot, ana):
    await bot.starts("chess", "tests/tablehall/bot/wayward.py:Frozen", "--time-limit", "0.3")
    await challenges(ana, bot)
    assert ply(await moves(ana, "e4")) == 2
    assert await bot.ends(signal.SIGTERM) == 0
    assert "Traceback" not in bot.log
    assert "The agent hung" in bot.log
    bot.log = ""
