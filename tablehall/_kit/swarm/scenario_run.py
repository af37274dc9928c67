"""One bot's way through its scenario, and the account that it gives of a failure."""

import asyncio
import re
import traceback
from contextlib import suppress
from functools import partial

from tablehall._failure import Failure
from tablehall._kit.results import Ending, Fault
from tablehall._kit.script import Cue, Scenario
from tablehall._kit.snippets.table import leave
from tablehall._kit.swarm_bot import Actor
from tablehall._refusal import Refusal

_PARTICULAR = re.compile(r"[^\s\"]+@[^\s\"]+|\b\w*\d\w*")
_PARTING_SECONDS = 20
_HURRIED_PARTING_SECONDS = 3


class Performance:
    def __init__(self, number: int, bot: Actor, scenario: Scenario, delay: float) -> None:
        self._number, self._bot, self._scenario, self._delay = number, bot, scenario, delay
        self._cue: Cue | None = None
        self._scope: asyncio.Timeout | None = None
        self._interrupted = False

    async def run(self) -> None:
        """Runs the scenario, leaves the hall, and adds an ending to the crowd's tally whatever has happened."""
        bot, ending = self._bot, Ending(self._number, "interrupted")
        with suppress(TimeoutError):
            async with asyncio.timeout(0 if self._interrupted else None) as self._scope:
                await asyncio.sleep(self._delay)
                ending = await self._perform()
        self._scope = None
        await self._part()
        bot.ended = True
        bot.tell_party()
        bot.crowd.online.discard(bot.stack)
        bot.crowd.tally.endings.append(ending)
        bot.crowd.running -= 1

    def interrupt(self) -> None:
        if self._scope and not self._interrupted:
            self._scope.reschedule(0)
        self._interrupted = True

    async def _perform(self) -> Ending:
        try:
            return Ending(self._number, "passed" if await self._bot.stack.run(self._steps) else "stopped")
        except Exception as error:
            return Ending(self._number, "failed", self._fault(error))

    async def _steps(self) -> None:
        bot, cues = self._bot, self._scenario.cues
        for cue, following in zip(cues, (*cues[1:], None), strict=True):
            self._cue = cue
            if not cue.expects_refusal:
                bot.refusal = None
            try:
                with bot.stack.pushed(f"line {cue.line}: {cue.text}"):
                    await cue.snippet(bot, *cue.values)
            except Refusal as refusal:
                if not (following and following.expects_refusal):
                    raise
                bot.refusal = refusal

    async def _part(self) -> None:
        """A bot that only vanished would keep its opponents waiting for its clock."""
        bot = self._bot
        if bot.line.online:
            with suppress(Failure, Refusal, TimeoutError):
                async with asyncio.timeout(_HURRIED_PARTING_SECONDS if self._interrupted else _PARTING_SECONDS):
                    await bot.stack.run(partial(leave, bot))
            await bot.line.close()

    def _fault(self, error: Exception) -> Fault:
        details = self._bot.stack.explain(error)
        if isinstance(error, Refusal):
            message = f'Refused as "{error.condition}": {error.text}'
        elif isinstance(error, Failure):
            message = str(error)
        else:  # A fault in a step or an agent.
            message = f"{type(error).__name__}: {error}"
            details += "\n" + "".join(traceback.format_exception(error)).rstrip()
        cause = message
        for table in self._bot.tables:
            cause = cause.replace(table, "0")
        line, step = (self._cue.line, self._cue.text) if self._cue else (None, "")
        status = error.status if isinstance(error, Failure) else 1
        return Fault(_PARTICULAR.sub("…", cause), line, step, message, details, status)
