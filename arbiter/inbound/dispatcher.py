"""The desk, where every call arrives, waits its turn, and is answered."""

import inspect
import logging
from collections import deque
from collections.abc import Awaitable

from arbiter.cluster.forwarding import forward
from arbiter.commands.definition import Answer, first_word
from arbiter.commands.talk import talk
from arbiter.hall import presence
from arbiter.hall.call import Call
from arbiter.hall.lifecycle import Hall
from arbiter.inbound.interpreter import interpret
from arbiter.inbound.repeats import RepeatFilter
from arbiter.lobby.sanctions import banned
from arbiter.outbound.roster import Elsewhere
from arbiter.store.journal import away
from arbiter.table import ids
from components.runtime import metrics
from components.runtime.allowances import Allowance
from components.runtime.rate_limits import Rate
from components.runtime.refusals import fault
from tablehall import Notice, Refusal, Text

log = logging.getLogger(__name__)

MOST_CHARACTERS = 1000
CALLS = Allowance.of("commands", Text("commands"), account=100, domain=5000, seconds=5)
PUZZLED = Rate("words that are no command", 5, 60)  # Ten in any minute. Else two bots can puzzle each other for ever.


class Dispatcher:
    """Each player's calls are answered in order, though one may wait for the database while other players' go on."""

    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._screen = RepeatFilter()
        self._queues: dict[str, deque[Call]] = {}

    @property
    def waiting_calls(self) -> int:
        return sum(map(len, self._queues.values()))

    def take(self, call: Call) -> None:
        try:
            if not self._hall.loaded:
                raise away()
            if not call.hops:  # The arbiter that was asked first has seen to these.
                self._admit(call)
                if self._screen.is_repeat(call):
                    return
            if (queue := self._queues.get(call.line)) is not None:
                queue.append(call)
                return
            answer = self._do(call) if self._has_all_for(call) else self._load_first(call)
            if answer is not None and inspect.isawaitable(answer):
                self._queues[call.line] = deque()
                self._hall.spawn(self._work_off(call, answer))
            else:
                call.answer(answer)
        except Exception as error:
            self._refuse(call, error)

    def _admit(self, call: Call) -> None:
        hall = self._hall
        hall.limits.charge(CALLS, call.player)
        waiting = 0 if hall.settings.is_house(call.player) else len(self._queues.get(call.player, ()))
        if hall.limits.is_reached(waiting, CALLS.account.count):
            raise Refusal("limited", "Too many commands. Try again in 1 s.")
        presence.see(hall, call.contact.jid)
        if call.encrypted:
            advice = f"Turn it off for this chat, or play in xmpp:{hall.post.lobby}?join"
            raise Refusal("unknown", f"The hall cannot read messages with end-to-end encryption. {advice}")
        if len(call.words) > MOST_CHARACTERS:
            raise Refusal("malformed", f"That is too long. Keep it to {MOST_CHARACTERS} characters.")

    def _do(self, call: Call) -> Answer:
        if call.quote is not None or (work := interpret(call)) is None:
            talk(call, call.room or "", call.quote or call.words)
            self._screen.allow_correction(call)
            return None
        self._screen.check_correction(call)
        try:
            return work()
        except Elsewhere as elsewhere:
            return forward(call, elsewhere.arbiter, elsewhere.table)

    def _has_all_for(self, call: Call) -> bool:
        return self._has_tables_for(call) and self._hall.profiles.is_current(call.player)

    def _has_tables_for(self, call: Call) -> bool:
        hall = self._hall
        if call.table and not hall.tables.own(call.table):
            return False
        # Words that start with a table's id are for that table, wherever they are said.
        return not hall.settings.shards or bool(call.table and not ids.is_id(first_word(call.words)[0]))

    async def _load_first(self, call: Call) -> Notice | None:
        hall = self._hall
        await hall.profiles.load([call.player])
        if not self._has_tables_for(call):
            await hall.porter.survey([call.player])
            if call.table:
                await hall.porter.load(call.table)
        answer = self._do(call)
        return await answer if inspect.isawaitable(answer) else answer

    async def _work_off(self, call: Call, answer: Awaitable[Notice | None]) -> None:
        queue = self._queues[call.line]
        while True:
            try:
                if not self._hall.loaded:  # A commit has failed since the call was taken.
                    if inspect.iscoroutine(answer):
                        answer.close()
                    raise away()
                try:
                    notice = await answer
                except Elsewhere as elsewhere:
                    notice = await forward(call, elsewhere.arbiter, elsewhere.table)
                call.answer(notice)
            except Exception as error:
                self._refuse(call, error)
            if not queue:
                del self._queues[call.line]
                return
            call = queue.popleft()
            answer = self._load_first(call)

    def _refuse(self, call: Call, error: Exception) -> None:
        if not isinstance(error, Refusal):
            log.error("Failed on a call from %r.", call.contact.jid, exc_info=error)
            error = fault()
        metrics.REFUSALS.labels(error.condition).inc()
        self._screen.allow_correction(call)
        if call.iq or call.hops or self._is_worth_saying(call, error):
            call.refuse(error)

    def _is_worth_saying(self, call: Call, refusal: Refusal) -> bool:
        limits = self._hall.limits
        if call.encrypted:
            return limits.may_warn(call.player, "encryption")
        if refusal.condition == "limited" or refusal.text == banned().text:
            return limits.may_warn(call.player, refusal.text.partition(".")[0])
        return refusal.condition != "unknown" or not limits.wait(PUZZLED, call.player)
