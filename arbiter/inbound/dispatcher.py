"""The dispatcher, where every call arrives, waits its turn, is done here or forwarded, and is answered."""

import inspect
import logging
from collections import deque
from collections.abc import Awaitable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from arbiter.cluster.caller_surveys import CallerSurveys
from arbiter.cluster.forwarding import Forwarded, ForwardedCall, Forwarding
from arbiter.commands.definition import Answer, first_word
from arbiter.commands.questions import Questions
from arbiter.commands.table.talk import Talk
from arbiter.feature import NoteHandlers, Spawn
from arbiter.hall.call import Call, Reply
from arbiter.hall.topology import Topology
from arbiter.inbound.admission import Admission
from arbiter.inbound.forwarded_moves import ForwardedMoves, NeedsSurvey
from arbiter.inbound.interpreter import Interpreter, RoomTalk
from arbiter.inbound.repeats import RepeatFilter
from arbiter.inbound.short_names import NotLookedUp, ShortNames
from arbiter.inbound.state_queries import StateQueries
from arbiter.inbound.work_budget import WorkBudget
from arbiter.live.held_updates import HeldUpdates
from arbiter.live.idle_tables import IdleTables
from arbiter.live.index import Elsewhere, TableIndex
from arbiter.live.loader import TableLoader
from arbiter.outbound.player_routes import Router
from arbiter.players.language_wishes import LanguageWishes
from arbiter.players.profiles import Profiles
from arbiter.store.journal import Journal, away
from arbiter.table import ids
from components.runtime import metrics
from components.runtime.languages import Languages
from components.runtime.refusals import fault
from tablehall import Notice, Refusal

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Dispatcher:
    """Each player's calls are answered in order, though one may wait for the database while other players' go on."""

    journal: Journal
    router: Router
    profiles: Profiles
    languages: Languages
    language_wishes: LanguageWishes
    tables: TableIndex
    loader: TableLoader
    idle_tables: IdleTables
    topology: Topology
    caller_surveys: CallerSurveys
    forwarding: Forwarding
    forwarded_moves: ForwardedMoves
    talk: Talk
    questions: Questions
    admission: Admission
    budget: WorkBudget
    repeats: RepeatFilter
    interpreter: Interpreter
    names: ShortNames
    held_updates: HeldUpdates
    state_queries: StateQueries
    spawn: Spawn
    _queues: dict[str, deque[Call]] = field(default_factory=dict)

    @property
    def waiting_calls(self) -> int:
        return sum(map(len, self._queues.values()))

    def notes(self) -> NoteHandlers:
        return {Forwarded: self._take_forwarded}

    def _take_forwarded(self, origin: str, note: Forwarded) -> None:
        if not self.forwarded_moves.turn_back(origin, note):
            self.take(ForwardedCall.read(self.forwarding.rpc, origin, note))

    def is_calling(self, player: str) -> bool:
        """Whether a player's call is waiting for something, be it one that another arbiter has forwarded."""
        return any(queue.partition(" ")[0] == player for queue in self._queues)

    def is_ready_for(self, player: str) -> bool:
        """Whether a player's call at a table in memory would be done at once."""
        return self.journal.is_loaded and player not in self._queues and self.profiles.is_current(player)

    def take(self, call: Call) -> None:
        """Does a call and answers it: at once, unless it needs the database or an earlier call is still waiting."""
        try:
            if not self.journal.is_loaded:
                raise away()
            queue = self._queues.get(call.queue)
            has_catalogue = call.seq is not None or self._hear_language(call)  # A move pays nothing for this.
            if not call.hops:  # The arbiter that was asked first has seen to these.
                self.admission.admit(call, len(queue) if queue else 0)
                if self.repeats.is_repeat(call):
                    return
            if queue is not None:
                queue.append(call)
                return
            ready = has_catalogue and self._has_tables_for(call) and self.profiles.is_current(call.player)
            answer = self._do(call) if ready else self._load_and_do(call)
            if answer is not None and inspect.isawaitable(answer):
                self._queues[call.queue] = deque()
                self.spawn(self._work_off(call, answer))
            else:
                self._reply(call, answer)
        except Exception as error:
            self.refuse(call, error)

    def _hear_language(self, call: Call) -> bool:
        """Notes the language that a call asks for, and returns whether the caller's catalogue has been read."""
        if not call.hops:
            self.language_wishes.hear(call.contact, call.language)
        return self.languages.is_ready(call.player)

    def _do(self, call: Call) -> Answer:
        try:
            work = self.interpreter.interpret(call)
        except NotLookedUp as missing:
            return self._look_up_and_do(call, missing.word)
        if isinstance(work, RoomTalk):
            self.talk.pass_on(call, call.room or "", call.quote or call.words)
            self.repeats.allow_correction(call)
            return work.hint
        self.repeats.check_correction(call)
        if call.asker:
            self.held_updates.askers.add(call.asker)
        try:
            return work()
        except Elsewhere as elsewhere:
            return self.forwarding.forward(call, elsewhere.arbiter, elsewhere.table)

    async def _look_up_and_do(self, call: Call, word: str) -> Notice | None:
        await self.names.look_up(call, word)
        return await self._load_and_do(call)

    def _has_tables_for(self, call: Call) -> bool:
        """Whether every table that the call may be meant for is in memory."""
        if (call.table and not self.tables.own(call.table)) or call.player in self.tables.with_idle_tables:
            return False
        # Words that start with a table's id are for that table, wherever they are said.
        return self.topology.knows_all_seats or bool(call.table and not ids.is_id(first_word(call.words)[0]))

    async def _load_and_do(self, call: Call) -> Notice | None:
        await self.profiles.fetch([call.player])
        if call.seq is None and not self._hear_language(call):  # Only their profile says whether they are a bot.
            await self.languages.load(call.player)
        if not self._has_tables_for(call):
            with suppress(NeedsSurvey):
                return await self.forwarded_moves.forward(call)
            await self.caller_surveys.survey(call.player)
            if call.table:
                await self._find(call.player, call.table)
            elif self.interpreter.needs_turns(call):
                await self.topology.survey([call.player], with_games=True)
        await self.idle_tables.load_for(call.player)
        answer = self._do(call)
        return await answer if inspect.isawaitable(answer) else answer

    async def _find(self, player: str, id: str) -> None:
        """Loads a table. That is charged for, unless the player sits there and so may be making a move."""
        find = partial(self.loader.find, id)
        is_seated = any(table.id == id for table in self.tables.open_of(player))
        await (find() if is_seated else self.budget.load(player, find))

    async def _work_off(self, call: Call, answer: Awaitable[Notice | None]) -> None:
        """Waits for a call's answer, and then does each call that has joined its queue meanwhile."""
        queue = self._queues[call.queue]
        while True:
            try:
                if not self.journal.is_loaded:  # A commit has failed since the call was taken.
                    if isinstance(answer, Coroutine):
                        answer.close()
                    raise away()
                try:
                    notice = await answer
                except Elsewhere as elsewhere:
                    notice = await self.forwarding.forward(call, elsewhere.arbiter, elsewhere.table)
                self._reply(call, notice)
            except Exception as error:
                self.refuse(call, error)
            if not queue:
                del self._queues[call.queue]
                return
            call = queue.popleft()
            answer = self._load_and_do(call)

    def refuse(self, call: Call, error: Exception) -> None:
        """Answers a call that has raised. Anything but a `Refusal` is a fault, and is logged."""
        if not isinstance(error, Refusal):
            log.error("Failed on a call from %r.", call.contact.jid, exc_info=error)
            error = fault()
        metrics.REFUSALS.labels(error.condition).inc()
        self.repeats.allow_correction(call)
        if (answer := self.admission.ration(call, error)) is not error:
            self.questions.withdraw(call)  # A "yes" must not answer what was never shown.
        if answer:
            self._reply(call, answer)

    def _reply(self, call: Call, reply: Reply) -> None:
        """Answers a call. If the commit that the answer waits for fails, the caller is told that in its place."""
        if call.asker:
            self.state_queries.complete(call.asker, call.contact, reply)
        call.reply(self.router, reply)
        self.journal.if_lost(lambda: call.reply(self.router, away()))
