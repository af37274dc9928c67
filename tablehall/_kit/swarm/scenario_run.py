"""Runs one bot through its scenario, and describes its failure if it has one."""

import asyncio
import itertools
import re
import traceback
from contextlib import suppress
from dataclasses import replace
from functools import partial

from tablehall._failure import Failure
from tablehall._kit.results import Ending, Fault
from tablehall._kit.script import Scenario, ScenarioStep
from tablehall._kit.snippets.table import leave
from tablehall._kit.snippets.tournaments import leave_tournament
from tablehall._kit.swarm_bot import SwarmBot
from tablehall._refusal import PASSING, Refusal

_ADDRESS_OR_NUMBER = re.compile(r"[^\s\"]+@[^\s\"]+|\b\w*\d\w*")
_LEAVING_SECONDS = 20
_HURRIED_LEAVING_SECONDS = 3


class ScenarioRun:
    """One bot's run of one scenario, which starts after `delay` seconds."""

    def __init__(self, number: int, bot: SwarmBot, scenario: Scenario, delay: float) -> None:
        self._number, self._bot, self._scenario, self._delay = number, bot, scenario, delay
        self._step: ScenarioStep | None = None
        self._repeat = self._assertions = 0
        self._scope: asyncio.Timeout | None = None
        self._interrupted = False

    async def run(self) -> None:
        """Runs the scenario, leaves the hall, and adds an ending to the worker's results whatever has happened."""
        bot, ending = self._bot, Ending(self._number, "interrupted")
        with suppress(TimeoutError):
            async with asyncio.timeout(0 if self._interrupted else None) as self._scope:
                await asyncio.sleep(self._delay)
                ending = await self._run_to_ending()
        self._scope = None
        await self._leave_hall()
        bot.ended = True
        bot.wake_party()
        bot.worker.online.discard(bot.stack)
        bot.worker.seated.discard(bot.stack)
        bot.worker.results.endings.append(replace(ending, assertions=self._assertions))
        bot.worker.running -= 1

    def interrupt(self) -> None:
        if self._scope and not self._interrupted:
            self._scope.reschedule(0)
        self._interrupted = True

    async def _run_to_ending(self) -> Ending:
        try:
            if await self._bot.stack.run(self._run_steps):
                return Ending(self._number, "passed")
        except Exception as error:
            self._assertions += bool(self._step and self._step.asserts)
            return Ending(self._number, "failed", self._fault(error))
        return Ending(self._number, "stopped", stop=self._stop())

    async def _run_steps(self) -> None:
        bot, steps = self._bot, itertools.chain(self._scenario.unrolled(), [None])
        for current, following in itertools.pairwise(steps):
            assert current
            step, self._repeat = current
            self._step = step
            if self._repeat:
                await asyncio.sleep(0)  # Steps that never wait would hold up the other bots.
            if not step.expects_refusal:
                bot.refusal, bot.has_typed = None, False
            try:
                with bot.stack.pushed(f"line {step.line}: {step.text}"):
                    await step.snippet(bot, *step.values)
            except Refusal as refusal:
                if step.expects_refusal or not (following and following[0].expects_refusal):
                    raise
                bot.refusal = refusal
            else:
                self._assertions += step.asserts

    async def _leave_hall(self) -> None:
        """Leaves every table and logs out. A bot that only vanished would keep its opponents waiting for its clock."""
        bot = self._bot
        if bot.client.online:
            with suppress(Failure, Refusal, TimeoutError):
                async with asyncio.timeout(_HURRIED_LEAVING_SECONDS if self._interrupted else _LEAVING_SECONDS):
                    await bot.stack.run(partial(leave_tournament, bot))
                    await bot.stack.run(partial(leave, bot))
            await bot.client.close()

    def _fault(self, error: Exception) -> Fault:
        """Describes an error. Its `cause` leaves out ids and numbers, so that the report can group like failures."""
        details = self._bot.stack.explain(error)
        if isinstance(error, Refusal):
            message = f'Refused as "{error.condition}": {error.text}'
            if error.condition not in PASSING:
                details = f'If you expect that, add the line: Then I am refused as "{error.condition}"\n{details}'
        elif isinstance(error, Failure):
            message = str(error)
        else:  # A fault in a step or an agent.
            message = f"{type(error).__name__}: {error}"
            details += "\n" + "".join(traceback.format_exception(error)).rstrip()
        cause = message
        for table in self._bot.tables:
            cause = cause.replace(table, "0")
        if self._repeat:
            message += f" (In repeat {self._repeat}.)"
        status = error.status if isinstance(error, Failure) else 1
        return Fault(_ADDRESS_OR_NUMBER.sub("…", cause), *self._where(), message, details, status)

    def _stop(self) -> Fault:
        """Describes an early stop, with the assertions that it cost."""
        line, step = self._where()
        later = itertools.dropwhile(lambda one: one is not self._step, self._scenario.steps)
        missed = "\n".join(f"Not asserted: line {one.line}: {one.text}" for one in later if one.asserts)
        return Fault(self._bot.why_stopped, line, step, self._bot.why_stopped, missed, 0)

    def _where(self) -> tuple[int | None, str]:
        return (self._step.line, self._step.text) if self._step else (None, "")
