"""Commands by which a member gets a copy of their data, or has it erased."""

import asyncio
import json
from collections.abc import Callable
from functools import partial

from arbiter.commands.definition import Command, in_lobby
from arbiter.commands.parameters import ACCOUNT, PAGE, optional
from arbiter.hall.call import Call
from arbiter.hall.lifecycle import Hall
from arbiter.outbound import peer_notes
from arbiter.players import personal_data
from arbiter.players.profiles import Preferences, Profile
from arbiter.table.ids import random_id
from components.runtime.allowances import Allowance
from components.runtime.xmpp import login_notes
from tablehall import Notice, Refusal, Text
from tablehall.wire import address
from tablehall.wire.xml import element

SEARCHES = Allowance.of("requests", Text("requests about your data"), account=60, domain=600, seconds=600)
TABLES_A_COMMIT = 10  # Every game in the hall waits for each commit of an erasure.
TRIES = 3


async def my_data(call: Call, page: int | None) -> Notice:
    hall, page = call.hall, page or 1
    hall.limits.charge(SEARCHES, call.player)
    data = await hall.journal.read(partial(personal_data.read, jid=call.player, page=page), slow=True)
    if page == 1:
        data["challenges"] = [one.listing for one in hall.challenges.sent_by(call.player)]
    more = personal_data.PAGE_ROWS in (len(data["games"]), len(data["transfers"]))
    advice = f'Type "my data {page + 1}" for more.' if more else 'Type "export TABLE" for the moves of a game.'
    return Notice("data", f"{json.dumps(data, ensure_ascii=False)}\n{advice}", {**data, "more": more})


async def erase_me(call: Call, confirmation: str | None) -> Notice:
    hall, jid = call.hall, call.player
    if confirmation is None:
        loss = "That erases your ratings, chips, history and settings for good. Your games stay, under a pseudonym."
        return Notice.of("confirm", f'{loss} If you are sure, type "erase me {jid}".')
    if confirmation != jid:
        raise Refusal("forbidden", 'That is not your own address. Type "erase me" to see how it works.')
    await hall.porter.survey([jid])
    _require_no_seat(hall, jid)
    hall.limits.charge(SEARCHES, jid)
    for challenge in (*hall.challenges.sent_by(jid), *hall.challenges.sent_to(jid)):
        hall.challenges.remove(challenge)
    pseudonym = f"erased-{random_id(12)}@erased.invalid"
    async with hall.bank.holding(jid):  # From before the search, so that no shard makes a transfer that it misses.
        _require_no_seat(hall, jid)
        traces = await hall.journal.read(partial(personal_data.trace, jid=jid), slow=True)
        await hall.profiles.load([jid])
        stopped = hall.profiles[jid].preferences.stopped
        await _clear_memories(hall, jid, pseudonym)
        await _store(hall, jid, pseudonym, partial(personal_data.erase, traces=traces, stopped=stopped))
        hall.profiles.replace(Profile(jid, preferences=Preferences(stopped=stopped)))
    for first in range(0, len(traces.old_tables), TABLES_A_COMMIT):  # If it is cut short, erasing again finds the rest.
        some = traces.old_tables[first : first + TABLES_A_COMMIT]
        await _store(hall, jid, pseudonym, partial(personal_data.rename_at_tables, ids=some))
    hall.post.to_login(login_notes.Erased(account=jid, devices=hall.people.devices(jid)))
    for us in (hall.post.desk, hall.settings.arbiter_jid):  # Else their next login would make them a member again.
        for ending in ("unsubscribe", "unsubscribed"):
            hall.post.speak(element("presence", type=ending, from_=us, to=jid))
    kept = ' Your "stop" still holds, so your address is kept for that alone.' * stopped
    return Notice.of("erased", f"Your data is erased.{kept} If you write again, you start as a new member.")


async def _store(hall: Hall, jid: str, pseudonym: str, step: Callable[..., bool]) -> None:
    """Commits a step of an erasure. It declines if someone has just had one of its tables loaded again."""
    for _ in range(TRIES):
        hall.journal.lock(jid)
        if await hall.journal.perform(partial(step, jid=jid, pseudonym=pseudonym)):
            return
        await _clear_memories(hall, jid, pseudonym)
    raise _unfinished()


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
            if (play := table.play) and jid in play.players:
                play.players, play.setup = personal_data.renamed([play.players, play.setup], jid, pseudonym)


COMMANDS = in_lobby(
    Command("my data", "get all that the hall keeps about you", my_data, (PAGE,), despite_ban=True),
    Command("erase me", "erase your data, once you confirm it", erase_me, (optional(ACCOUNT),), despite_ban=True),
)
