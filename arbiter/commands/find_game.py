"""Commands that lead to a game against the house, or against whoever comes."""

import random
from dataclasses import replace
from itertools import chain

from arbiter.cluster.forwarding import forward
from arbiter.commands.challenge import CHALLENGES, post
from arbiter.commands.definition import Command, in_lobby
from arbiter.commands.paging import nothing, paged
from arbiter.commands.parameters import GAME, GAME_TO_SEEK, PAGE, TABLE, optional
from arbiter.hall.call import Call
from arbiter.lobby.challenges import Challenge
from arbiter.outbound.rpc import moving
from arbiter.store.journal import away
from arbiter.table import Table
from arbiter.table.contact import Contact
from arbiter.table.terms import Terms
from tablehall import Notice, Refusal


async def play(call: Call, terms: Terms) -> None:
    bots, wanted = call.hall.usher.house(but=[call.player]), terms.format.seats - 1
    if len(bots) < (1 if terms.deals_on else wanted):
        raise Refusal("not-found", f'No house bot is here to play. Type "seek {terms.game}" to wait for a person.')
    house = [(bot, None) for bot in random.sample(bots, min(wanted, len(bots)))]
    await _open(call, replace(terms, rated=False), *house)


async def seek(call: Call, terms: Terms) -> Notice | None:
    usher = call.hall.usher
    if terms.private:
        raise Refusal("illegal", f'A seek is for anyone. Type "open {terms.game} private" for a private table.')
    call.hall.limits.charge(CHALLENGES, call.player)
    if terms.deals_on:
        await _share(call, terms)
        return None
    sent = post(call, None, usher.fit_for(terms, call.player))
    if usher.pair(sent):
        return None
    casual = " Guests' games are not rated." * (terms.rated != sent.terms.rated)
    return Notice.of(
        "seeking", f'Looking for someone to play {sent.terms.title}.{casual} Type "cancel" to stop.', id=sent.id
    )


async def _share(call: Call, terms: Terms) -> None:
    """Seats the caller at the fullest public table on these terms that has room, or at a new one."""
    hall = call.hall
    async with hall.usher.queue_for(terms):
        for table in sorted(await hall.porter.vacant(terms), key=lambda table: table.seats.count(None)):
            seated = [one.jid for one in table.players]
            if seated == [call.player]:
                raise Refusal("illegal", f'You are waiting at table {table.id} already. Type "add bot" to start now.')
            await hall.profiles.load(seated)
            if call.player not in seated and all(hall.usher.may_meet(call.player, other) for other in seated):
                if hall.tables.owns(table):
                    return hall.usher.seat(table, call.contact)
                if await _sits_elsewhere(call, table):
                    return None
        return await _open(call, terms)


async def _sits_elsewhere(call: Call, table: Table) -> bool:
    try:
        await forward(call, table.owner, table.id, "sit")
    except Refusal as refusal:
        if refusal.text in (moving().text, away().text):  # They may have been seated, and must not be twice.
            raise
        return False  # It has filled up or is frozen, or else the next table will give the same reason.
    return True


def seeks(call: Call, page: int | None) -> Notice:
    challenges = call.hall.challenges
    own = [*challenges.sent_to(call.player), *challenges.sent_by(call.player)]
    others = (one for one in challenges.sent_to(None) if one.sender != call.player)
    shown, more = paged(chain(own, others), page, "seeks")
    advice = (
        'Type "accept ID" to take one, or "cancel ID" for your own.'
        if shown
        else nothing(page, "seeks", 'Nobody is waiting. Type "seek GAME" to be the first.')
    )
    text = "\n".join([*map(_line, shown), *more, advice])
    return Notice.of("seeks", text, seeks=[one.listing for one in shown], more=bool(more))


def _line(challenge: Challenge) -> str:
    listing = challenge.listing
    marks = ", ".join(str(mark) for mark in (listing["rating"], challenge.bot and "bot", listing["side"]) if mark)
    wants = f"challenges {challenge.opponent} to" if challenge.opponent else "seeks"
    return f"{challenge.id}: {challenge.sender} ({marks}) {wants} {challenge.terms.title}"


async def open_table(call: Call, terms: Terms) -> None:
    await _open(call, call.hall.usher.fit_for(terms, call.player))


async def _open(call: Call, terms: Terms, *others: tuple[Contact, None]) -> None:
    async with call.hall.bank.holding(call.player, needed=terms.price > 0):
        call.hall.usher.open(terms, (call.contact, terms.side), *others)


async def sit(call: Call, id: str | None) -> None:
    if (id := id or call.table) is None:
        raise Refusal("malformed", 'Say where, as in "sit k3x9pq7". Type "tables" to see them.')
    hall = call.hall
    price = hall.tables.require(await hall.porter.load(id)).terms.price
    await hall.porter.survey([call.player])
    async with hall.bank.holding(call.player, needed=price > 0):
        hall.usher.seat(hall.tables.require(await hall.porter.load(id)), call.contact)


COMMANDS = (
    *in_lobby(
        Command("play", "start at once against the house", play, (GAME,), "play chess"),
        Command("seek", "find anyone who wants the same game", seek, (GAME_TO_SEEK,), "seek chess 5+3 rated"),
        Command("seeks", "list your challenges and the open seeks", seeks, (PAGE,), aliases=("challenges",)),
        Command("open", "open a table for others to sit at", open_table, (GAME,), "open poker 1/2 private"),
    ),
    Command("sit", "take a free seat", sit, (optional(TABLE),), "sit k3x9pq7"),
)
