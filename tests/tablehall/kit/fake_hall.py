"""A scripted bot whose hall is the test."""

import asyncio

from tablehall import Event, Refusal, State, load_game
from tablehall._kit.client import BotClient, Login
from tablehall._kit.coordination import WorkerBots
from tablehall._kit.step_loader import load_steps
from tablehall._kit.swarm_bot import SwarmBot

STEPS, CHESS = load_steps(), load_game("chess")
START = State("k3x9", "k3x9@a", "k3x9@r", "chess", 1, "playing", 0, (0,), CHESS.empty_view(CHESS.configure([])))


class FakeClient(BotClient):
    """Notes what is sent, and answers with `hall`."""

    def __init__(self, post):
        super().__init__(Login("guest.test", None, "test", None), post)
        self.sent, self.hall, self.truth = [], lambda words: None, START

    async def open(self):
        self.online = True

    async def await_arbiter(self):
        pass

    def join_room(self, room):
        self.rooms.add(room)
        asyncio.get_running_loop().call_soon(self._post, Event("entered", room))

    async def command(self, words, to=None):
        self.sent.append(words)
        return self.hall(words)

    async def act(self, state, words):
        await self.command(words)

    def type(self, words, room=None):
        self.hall(words)

    async def close(self, *, abruptly=False):
        self.online = False

    async def details(self, table):
        return self.truth

    async def state(self, table):
        return self.truth


def new_bot(*events):
    bot = SwarmBot("bot", Login("guest.test", None, "test", None), STEPS, WorkerBots(1), {})
    bot.client = FakeClient(bot.stack.post)
    bot.client.online = bool(events)
    for event in events:
        bot.stack.post(event)
    return bot


def refuse(condition):
    raise Refusal(condition, "No.")
