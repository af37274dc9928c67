"""Commands by which a member gets a copy of their data, or has it erased."""

import asyncio
import json
from collections.abc import Iterable, Sequence
from functools import partial

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, select

from arbiter.commands.definition import Command, in_lobby
from arbiter.commands.parameters import ACCOUNT, PAGE, optional
from arbiter.hall.call import Call
from arbiter.hall.lifecycle import Hall
from arbiter.lobby.challenges import Challenge, Challenges
from arbiter.outbound import peer_notes
from arbiter.players import personal_data
from arbiter.players.personal_data import Erasure, Page, PersonalData, Step
from arbiter.players.profiles import Preferences, Profile
from arbiter.table.ids import random_id
from components.runtime.allowances import Allowance
from components.runtime.db.schema import challenges
from components.runtime.xmpp import login_notes
from tablehall import Json, Notice, Refusal, Text
from tablehall.wire import address
from tablehall.wire.xml import element

SEARCHES = Allowance.of("requests", Text("requests about your data"), account=60, domain=600, seconds=600)
PAGE_ROWS = 50
TRIES = 3

_CHALLENGE = TypeAdapter(Challenge)


class ChallengeData(PersonalData):
    """The open challenges and seeks that the member has sent, and the challenges that were sent to them."""

    columns = (challenges.c.challenge,)

    def __init__(self, open_challenges: Challenges) -> None:
        self._open = open_challenges

    def export(self, connection: Connection, jid: str, page: Page) -> dict[str, list[Json]]:
        stored = challenges.c.challenge

        def listed(wanted: ColumnElement[bool]) -> list[Json]:
            query = select(stored).where(wanted).order_by(stored["posted"].as_float(), challenges.c.id)
            return [_CHALLENGE.validate_python(row["challenge"]).listing for row in page.rows(connection, query)]

        sender = stored["contact", "jid"].as_string()
        return {
            "challenges": listed((sender == jid) | sender.startswith(f"{jid}/", autoescape=True)),
            "challenges_received": listed(stored["opponent"].as_string() == jid),
        }

    def plan_erasure(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        return Erasure()  # Removing a challenge from memory deletes its row.

    def forget(self, jid: str) -> None:
        for challenge in (*self._open.sent_by(jid), *self._open.sent_to(jid)):
            self._open.remove(challenge)


class Privacy:
    """Carries out `my data` and `erase me` over the parts of personal data that it is handed."""

    def __init__(self, parts: Iterable[PersonalData]) -> None:
        self.parts = tuple(parts)

    async def my_data(self, call: Call, number: int | None) -> Notice:
        hall, page = call.hall, Page(number or 1, PAGE_ROWS)
        hall.limits.charge(SEARCHES, call.player)
        data = await hall.journal.read(partial(self._export, jid=call.player, page=page), slow=True)
        more = any(len(rows) == page.size for rows in data.values())
        turn = f'Type "my data {page.number + 1}" for more.'
        advice = turn if more else 'Type "export TABLE" for the moves of a game.'
        return Notice("data", f"{json.dumps(data, ensure_ascii=False)}\n{advice}", {**data, "more": more})

    async def erase_me(self, call: Call, confirmation: str | None) -> Notice:
        hall, jid = call.hall, call.player
        if confirmation is None:
            loss = "That erases your ratings, chips, history and settings for good. Your games stay, under a pseudonym."
            return Notice.of("confirm", f'{loss} If you are sure, type "erase me {jid}".')
        if confirmation != jid:
            raise Refusal("forbidden", 'That is not your own address. Type "erase me" to see how it works.')
        await hall.porter.survey([jid])
        _require_no_seat(hall, jid)
        hall.limits.charge(SEARCHES, jid)
        stopped = await self._erase(hall, jid, pseudonym=f"erased-{random_id(12)}@erased.invalid")
        hall.post.to_login(login_notes.Erased(account=jid, devices=hall.people.devices(jid)))
        for us in (hall.post.desk, hall.settings.arbiter_jid):  # Else their next login would make them a member again.
            for ending in ("unsubscribe", "unsubscribed"):
                hall.post.speak(element("presence", type=ending, from_=us, to=jid))
        kept = ' Your "stop" still holds, so your address is kept for that alone.' * stopped
        return Notice.of("erased", f"Your data is erased.{kept} If you write again, you start as a new member.")

    def _export(self, connection: Connection, jid: str, page: Page) -> dict[str, list[Json]]:
        return {key: rows for part in self.parts for key, rows in part.export(connection, jid, page).items()}

    def _plan(self, connection: Connection, jid: str, pseudonym: str) -> Erasure:
        plans = [part.plan_erasure(connection, jid, pseudonym) for part in self.parts]
        return Erasure(
            together=[step for plan in plans for step in plan.together],
            afterwards=[step for plan in plans for step in plan.afterwards],
        )

    async def _erase(self, hall: Hall, jid: str, pseudonym: str) -> bool:
        """Erases the member from every part, and returns whether a `stop` of theirs is kept."""
        self._forget(jid)
        async with hall.bank.holding(jid):  # From before the search, so that no shard makes a transfer that it misses.
            _require_no_seat(hall, jid)
            plan = await hall.journal.read(partial(self._plan, jid=jid, pseudonym=pseudonym), slow=True)
            await hall.profiles.load([jid])
            stopped = hall.profiles[jid].preferences.stopped
            await _clear_memories(hall, jid, pseudonym)
            await self._commit(hall, jid, pseudonym, plan.together)
            hall.profiles.replace(Profile(jid, preferences=Preferences(stopped=stopped)))
        for step in plan.afterwards:
            await self._commit(hall, jid, pseudonym, [step])
        return stopped

    async def _commit(self, hall: Hall, jid: str, pseudonym: str, steps: Sequence[Step]) -> None:
        """Commits steps of an erasure. If someone has just had one of its tables loaded again, it tries again."""
        for _ in range(TRIES):
            self._forget(jid)
            hall.journal.lock(jid)
            if await hall.journal.perform(partial(personal_data.try_steps, steps=steps)):
                return
            await _clear_memories(hall, jid, pseudonym)
        raise _unfinished()

    def _forget(self, jid: str) -> None:
        for part in self.parts:
            part.forget(jid)


def privacy_of(hall: Hall) -> Privacy:
    return Privacy([*personal_data.CORE_PARTS, ChallengeData(hall.challenges)])


async def my_data(call: Call, page: int | None) -> Notice:
    return await privacy_of(call.hall).my_data(call, page)


async def erase_me(call: Call, confirmation: str | None) -> Notice:
    return await privacy_of(call.hall).erase_me(call, confirmation)


async def _clear_memories(hall: Hall, jid: str, pseudonym: str) -> None:
    def note(ticket: str) -> peer_notes.Renamed:
        return peer_notes.Renamed(ticket=ticket, player=jid, pseudonym=pseudonym)

    await hall.porter.survey([jid])
    _require_no_seat(hall, jid)  # A rematch may have been accepted meanwhile.
    try:
        await asyncio.gather(*(hall.questions.ask(shard, note) for shard in hall.roster.shards))
    except Refusal:
        raise _unfinished() from None
    rename_in_memory(hall, jid, pseudonym)


def _unfinished() -> Refusal:
    return Refusal(
        "unavailable",
        "A table is busy or frozen, so the erasure is not finished. Type that again, or else tell the hall's operator.",
    )


def _require_no_seat(hall: Hall, jid: str) -> None:
    if seats := hall.tables.open_of(jid):
        raise Refusal("illegal", f'You still sit at table {seats[0].id}. Finish there first: type "resign" or "stand".')


def rename_in_memory(hall: Hall, jid: str, pseudonym: str) -> None:
    """Lets go of their finished tables, and does to those that they have left what the erasure does to the rows."""
    hall.porter.release_frozen()
    for table in hall.tables.of(jid):
        if not hall.tables.owns(table):
            hall.tables.forget(table)
    for table in hall.tables:
        if table.status == "finished" and jid in (*table.seated, *table.addresses):
            hall.tables.forget(table)
        elif table.terms.deals_on and jid not in table.seated:  # Only there can someone have left a table that goes on.
            table.standing.news = [line for line in table.standing.news if address.local(jid) not in line]
            if play := table.play:  # A setup may name someone who has left: poker's tells who last had each seat.
                play.players, play.setup = personal_data.renamed([play.players, play.setup], jid, pseudonym)


COMMANDS = in_lobby(
    Command("my data", "get all that the hall keeps about you", my_data, (PAGE,), despite_ban=True),
    Command("erase me", "erase your data, once you confirm it", erase_me, (optional(ACCOUNT),), despite_ban=True),
)
