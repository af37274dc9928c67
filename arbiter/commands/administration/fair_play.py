"""Administrators' commands for fair play: the evidence on an account, and giving its victims their rating back."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from arbiter.commands.definition import Parameter, admin_command
from arbiter.commands.paging import MOST_NAMED, lines, next_page
from arbiter.commands.parameters import PAGE, WHO, rejoined
from arbiter.commands.worker_jobs import run_job
from arbiter.fair_play import engine_use, evidence, text
from arbiter.fair_play.refund_rows import Refund
from arbiter.fair_play.refunds import Refunds
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.moderation.admin_log import AdminLog
from arbiter.moderation.targets import SCHEME, Target, Targets
from arbiter.phrases.lengths import LENGTH, seconds_in
from arbiter.store.journal import Journal
from components.runtime.config.settings import Settings
from components.runtime.db.reviews import Key
from components.runtime.refusals import CodedRefusal
from components.runtime.titles import pool_name
from components.runtime.worker import Worker
from tablehall import Json, Notice, Refusal, Text
from tablehall.wire import address

CONFIRM = "confirm"
_REFUND_TERMS = re.compile(rf"(?P<length>(?:{LENGTH} ?)+)?(?P<confirm>{CONFIRM})?", re.IGNORECASE)
# A nick may have spaces, so only `Targets` can tell where it ends and these begin.
_PAGE = Parameter(PAGE.name, str, rest=True, optional=True)
_DURATION = Parameter(Text.in_context("parameter", "DURATION"), str, rest=True, optional=True)


@dataclass(eq=False)
class FairPlay(Feature):
    settings: Settings
    journal: Journal
    worker: Worker
    targets: Targets
    refunds: Refunds
    admin_log: AdminLog
    unix_time: Callable[[], float]

    @admin_command("fair play", Text("weigh the evidence that someone cheats"), WHO, _PAGE, example="fair play eve")
    async def fair_play(self, call: Call, *words: str | None) -> Notice:
        jid, rest, _ = await self._account(call, "fair play", words)
        page = int(str(PAGE.read(rest))) if rest else 1
        await self._require_known(jid)
        found = await self._gather(jid, page)
        games = [game for section in found["sections"] for game in section.get("games", ())]
        if missing := [Key(game["table"], game["number"]) for game in games if game["state"] == "unasked"]:
            await self.journal.perform(partial(engine_use.ask_for_reviews, keys=missing))
        is_waiting = any(section.get("waiting") for section in found["sections"])
        again = Text("Type the command again in a minute, when the reviews are in.") if is_waiting else None
        more = next_page(page, f"fair play {jid}") if found["more"] else None
        return Notice("fair-play", lines(*text.lines(found), again, more), found)

    @admin_command("refund", Text("give a cheat's victims their rating back"), WHO, _DURATION, example="refund eve 30d")
    async def refund(self, call: Call, *words: str | None) -> Notice:
        """A refund cannot be undone, so the command only says what it would do until it is confirmed."""
        cheat, rest, _ = await self._account(call, "refund", words)
        if not (terms := _REFUND_TERMS.fullmatch(rest)):
            advice = Text('After the name, say how far back to go, like 7d or "2 months", or nothing for all games.')
            raise Refusal("malformed", Text("That is no duration, so nothing was done.").with_advice(advice))
        length = (terms["length"] or "").strip()
        since = self.unix_time() - seconds_in(length) if length else 0
        if terms["confirm"]:
            record = partial(self.admin_log.record, call.player, rejoined(["refund", cheat, length]), about=cheat)
            found = await self.refunds.give(cheat, since, record)
            heading = Text("This rating has been given back, and each player has been told:")
        else:
            found = await self.refunds.owed(cheat, since)
            heading = Text("This rating would be given back. That cannot be undone.")
        if not found:
            await self._require_known(cheat)
            heading = Text("Nobody has lost rating to {name} in that time that has not been given back.", name=cheat)
        answer = lines(heading, *_listed(found))
        if found and not terms["confirm"]:
            typed = rejoined(["refund", SCHEME + cheat, length, CONFIRM])
            answer = lines(answer, Text('Type "{command}" to do it.', command=typed))
        shown = [refund._asdict() for refund in found[:MOST_NAMED]]
        return Notice.of("admin", answer, refunds=shown, count=len(found), done=bool(terms["confirm"]))

    async def _account(self, call: Call, name: str, words: Sequence[str | None]) -> Target:
        target = await self.targets.for_admin(call, name, rejoined(words))
        if not address.local(target.name):
            raise Refusal("malformed", Text("{name} is a whole domain. Name one account.", name=target.name))
        return target

    async def _require_known(self, jid: str) -> None:
        if not await self.targets.has_seen(jid):
            raise Refusal("not-found", Text("The hall has never seen {name}, so check the spelling.", name=jid))

    async def _gather(self, jid: str, page: int) -> Json:
        await self.journal.flush()
        job = partial(evidence.gather, jid=jid, page=page, house=self.settings.house_accounts)
        busy = CodedRefusal("limited", "exports", Text("The hall is busy with exports. Try again shortly."))
        return await run_job(self.worker, job, what="Reading the evidence on an account", if_busy=busy)


def _listed(refunds: Sequence[Refund]) -> list[Text]:
    shown = [
        Text("{name}: {pool} {points:+}", name=one.jid, pool=pool_name(one.pool), points=one.points)
        for one in refunds[:MOST_NAMED]
    ]
    return shown + ([Text("{count:,} more", count=len(refunds) - MOST_NAMED)] if refunds[MOST_NAMED:] else [])
