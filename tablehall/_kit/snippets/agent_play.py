"""Snippets in which an agent chooses the moves."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import partial

from tablehall._agent import RandomAgent
from tablehall._failure import Failure
from tablehall._game import Json
from tablehall._kit.coordination import no_opponent
from tablehall._kit.snippet import snippet
from tablehall._kit.snippets.connection import log_in_once
from tablehall._kit.snippets.seating import seek
from tablehall._kit.snippets.table import leave, updated
from tablehall._kit.stack import Handling, TimeUp
from tablehall._kit.swarm_bot import SwarmBot, is_seated
from tablehall._plugins import load_agent
from tablehall._refusal import Refusal
from tablehall.bot.table_behaviour import deal_in_command
from tablehall.wire.protocol import State

UNPAIRED_SECONDS = 5  # The hall tries to pair an open seek every three seconds.


@snippet(
    "I play {game} as {agent} for {seconds} second(s)",
    'I play "chess 10+0" as "random" for 60 seconds',
    posts="played",
)
async def play_for(bot: SwarmBot, game: str, agent: str, seconds: float) -> None:
    """Seeks, plays, and seeks again when a game ends. The time counts from the first turn; then the bot leaves."""
    await log_in_once(bot)
    period = _PlayPeriod(bot, game, seconds)
    try:
        async with period.timer:
            while True:
                await period.find_table()
                await _AgentLoop(bot, agent, period).play(lambda: False)
    except TimeoutError:
        if not period.timer.expired():
            raise
    if period.unpaired and game in bot.worker.unpairable:
        bot.stack.post(no_opponent(game))
    if period.seeking:
        with suppress(Refusal):  # Refused if the seek was just paired. `leave` then leaves that table too.
            await bot.command("cancel")
    async with bot.worker.departures.slot(bot.patience):
        await leave(bot)


@snippet("I play to the end as {agent}", 'I play to the end as "house"', posts="played")
async def play_to_end(bot: SwarmBot, agent: str) -> None:
    """Plays at the bot's table until the game, or at poker the hand, is over."""
    state = await _own_game(bot)
    if state.status == "finished" and bot.result is None and state.view.get("outcome"):  # It has asked for another.
        state = await bot.sees("the next game", lambda state: state.status == "playing" or bot.result)
    bot.result = bot.result if state.status == "finished" else None
    await _AgentLoop(bot, agent).play(lambda: bot.result is not None)


@snippet("I play the sit-and-go to its end as {agent}", 'I play the sit-and-go to its end as "random"', posts="played")
async def play_sit_and_go(bot: SwarmBot, agent: str) -> None:
    """Plays hand after hand, until the bot is out or has won."""
    if "prizes" not in (await _own_game(bot)).view:
        raise Failure('This table is no sit-and-go. For one game or hand, write "I play to the end".')
    await play_at_table(bot, agent)


@snippet("I make {count} move(s) as {agent}", 'I make 3 moves as "random"', posts="played")
async def make_moves(bot: SwarmBot, count: int, agent: str) -> None:
    """Plays at the bot's table, for fewer moves if the table closes first. Fails if the bot sits out."""
    await _own_game(bot)
    before = bot.moves
    while True:
        await _AgentLoop(bot, agent).play(lambda: bot.moves - before >= count or bool(bot.why_no_turn()))
        if (made := bot.moves - before) >= count or not bot.why_no_turn():
            return
        await bot.require_return(f"It has made {made} of {count} moves.")


async def _own_game(bot: SwarmBot) -> State:
    """Waits until the bot's table has begun. Fails for a spectator, whose agent would have nothing to do."""
    # A sit-and-go begins even if the bot sits out.
    sees = bot.sees if bot.table and "prizes" in bot.table.view else bot.sees_in_play
    state = await sees("a game", lambda state: state.status != "waiting")
    if state.seat is None and state.table != bot.sat_at:
        raise Failure("The bot only watches this table, so it cannot play there.")
    return state


async def play_at_table(bot: SwarmBot, agent: str) -> None:
    """Plays at the bot's table for as long as it has a seat there."""
    await _AgentLoop(bot, agent).play(lambda: False)


class _PlayPeriod:
    """A timed period of play, at whatever tables the hall finds. Its timer starts at the bot's first turn."""

    def __init__(self, bot: SwarmBot, game: str, seconds: float) -> None:
        self._bot, self._game, self._seconds = bot, game, seconds
        self.timer = asyncio.timeout(None)
        self.seeking = self.unpaired = False

    def start_clock(self) -> None:
        if self.timer.when() is None:
            self.timer.reschedule(asyncio.get_running_loop().time() + self._seconds)

    async def find_table(self) -> None:
        """Seeks the period's game, and waits for a seat.

        With too little time left for a move each, it seeks no more: the game would only waste its opponent's time.
        """
        bot, before = self._bot, self._bot.seatings
        await asyncio.sleep(bot.random.uniform(0, bot.thinking[1]))  # Spreads out the seeks after a barrier.
        if (end := self.timer.when()) and end - asyncio.get_running_loop().time() < 2 * bot.thinking[1]:
            await asyncio.Future()  # Until the timer ends the period.
        self.seeking = True
        # A bot whose time is running does not queue behind those who have yet to begin.
        async with bot.worker.joins.slot(bot.patience, paced=True) if self.timer.when() is None else nullcontext():
            # A seek that went unanswered may have seated the bot, so only one that met a limit is sent again.
            await bot.retrying(partial(seek, bot, self._game), ("limited",))
        await self.await_opponent(bot.name, lambda: bot.seatings > before)
        self.seeking = False

    async def await_opponent(self, place: str, found: Callable[[], bool]) -> None:
        """Waits until `found` is true. `place` is the table at which the bot waits, or its own name if it seeks.

        If the swarm has no opponent for the bot, its script stops and passes. If there is one and the hall does not
        pair them in time, it fails.
        """
        bot = self._bot
        with suppress(TimeUp):
            await bot.stack.until("an opponent", found, UNPAIRED_SECONDS)
            return
        self.unpaired, bot.worker.unpaired[bot.stack] = True, (self._game, place)
        try:
            await bot.stack.until("an opponent", found, self._seconds + bot.patience)
        except TimeUp:
            if self._game in bot.worker.unpairable:
                bot.stack.post(no_opponent(self._game))
            raise
        finally:
            del bot.worker.unpaired[bot.stack]
        self.unpaired = False


class _AgentLoop:
    """Has an agent play the bot's turns at its current table."""

    def __init__(self, bot: SwarmBot, agent: str, period: _PlayPeriod | None = None) -> None:
        assert bot.table
        self._bot, self._period, self._state = bot, period, bot.table
        try:
            self._agent = load_agent(self._state.game, agent, bot.random)
        except Refusal as refusal:  # It is not the hall's, so "I am refused" must not take it.
            raise Failure(refusal.text) from None
        self._unobserved = [self._state.view]

    async def play(self, done: Callable[[], bool]) -> None:
        """Plays until `done` is true, or the bot has no seat at a table in play."""
        with self._bot.stack.pushed(f"playing at {self._state.table}", self._follow):
            while is_seated(state := self._state) and not done():
                if state.my_turn:
                    await self._take_turn()
                elif self._period and (words := deal_in_command(state)):
                    await self._try(partial(self._bot.command, words, state.jid))
                elif self._period and state.status == "waiting":
                    if not await self._await_opponents(self._period):
                        return
                else:
                    await self._await_update()
        if self._unobserved:
            await asyncio.to_thread(self._observe, self._unobserved)

    def _follow(self, event: object) -> Handling:
        if isinstance(event, State) and event.table == self._state.table and event.seq > self._state.seq:
            self._state = event
            if not isinstance(self._agent, RandomAgent):
                self._unobserved.append(event.view)
        return Handling.SKIP

    async def _take_turn(self) -> None:
        bot = self._bot
        if self._period:
            self._period.start_clock()
        await asyncio.sleep(bot.random.uniform(*bot.thinking))
        if not (state := self._state).my_turn:
            return
        views, self._unobserved = self._unobserved, []
        if isinstance(self._agent, RandomAgent):  # Quicker than the hand-over to a thread.
            words = self._agent.act(state.view)
        else:
            words = await asyncio.to_thread(self._choose, views, state.view)
        await self._try(partial(bot.retrying, partial(bot.act, state, words)), state)

    def _observe(self, views: list[Json]) -> None:
        for view in views:
            self._agent.observe(view)

    def _choose(self, views: list[Json], view: Json) -> str:
        self._observe(views)
        return self._agent.act(view)

    async def _try(self, send: Callable[[], Awaitable[object]], state: State | None = None) -> None:
        """Sends a request and waits for its update.

        A refusal is raised unless the table has moved on, as when the opponent has just resigned.
        """
        state = state or self._state
        try:
            await send()
        except Refusal as refusal:
            if refusal.condition == "unavailable" or (await self._bot.refresh(state)).seq == state.seq:
                raise
        if self._state is state:
            await self._await_update()

    async def _await_update(self) -> None:
        """Waits for the next state. An update can be lost, so after half its patience the bot asks for the state."""
        bot, state = self._bot, self._state
        with suppress(TimeUp):
            await bot.stack.until("the table's update", lambda: self._state is not state, bot.patience / 2)
            return
        await bot.refresh(state)
        await updated(bot, state)

    async def _await_opponents(self, period: _PlayPeriod) -> bool:
        """Waits at a table that lacks players. If all the others have left it, leaves too and returns False."""
        state = self._state
        if state.view.get("outcome") and sum(map(bool, state.view.get("seats", ()))) == 1:
            await leave(self._bot)
            return False
        await period.await_opponent(state.table, lambda: self._state is not state)
        return True
