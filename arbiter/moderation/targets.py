"""Finds whom a ban, a mute or a report is about, and where the name ends: "Club Admin 7d spamming".

Anyone can choose a nick, even one that reads as a domain or that begins with another's name. So every reading counts
alike, and if they lead to different people the caller is asked. Some forms have one reading only. `"Troll"` is never an
address. `xmpp:eve@example.net` and `xmpp:@example.net` are never nicks, as rooms allow an @ only in one's own address.
"""

import asyncio
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, islice, takewhile
from typing import NamedTuple

from sqlalchemy import Connection, exists, or_, select

from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.index import TableIndex
from arbiter.lobby.challenges import Challenges
from arbiter.lobby.online import Online
from arbiter.lobby.strangers import REMEMBERED_GAMES
from arbiter.moderation.report_rows import nicks_of_accused
from arbiter.moderation.room_records import Bearer, RoomRecords, bearers_among, spelt_like
from arbiter.moderation.visits import EVERYWHERE
from arbiter.store.journal import Journal
from components.runtime.accounts.store import AccountStore
from components.runtime.config.settings import Settings
from components.runtime.db import results
from components.runtime.db.schema import members
from components.runtime.names.guests import nameless
from components.runtime.xmpp.sizes import is_too_long
from tablehall import Refusal, Text
from tablehall.wire import address

SCHEME = "xmpp:"
LONGEST_NAME = 80
MOST_OFFERED = 5
MOST_GUESSED_WORDS = 4
LATEST_ONLINE = 5000
_HOW_TO_NAME = Text("Write the whole nick as you saw it, eve@example.net, or example.net.")
_QUOTED = re.compile(r'["“„«](.+)["”“»][,:]?')


class Target(NamedTuple):
    name: str
    """An account, or a domain."""
    rest: str
    """The words after the name."""
    nick: str | None = None
    """The nick by which the account was found, if it was."""


def _read_address(word: str) -> str | None:
    """The account or the domain that a word spells, if it does."""
    bare = word.removeprefix(SCHEME).removeprefix("@") if _is_explicit(word) else word
    name = address.normalise(bare.rstrip(",:"))
    if not name or is_too_long(name):
        return None
    if address.local(name):
        return address.bare(name)
    return name if name == address.domain(name) and ("." in name or _is_explicit(word)) else None


def _is_explicit(words: str) -> bool:
    return words.startswith(SCHEME) and "@" in words.partition(" ")[0]


def _explicitly(name: str) -> str:
    return f"{SCHEME}{name}" if "@" in name else f"{SCHEME}@{name}"


@dataclass(eq=False)
class Targets:
    settings: Settings
    journal: Journal
    online: Online
    tables: TableIndex
    challenges: Challenges
    topology: Topology
    room_records: RoomRecords

    async def for_admin(self, call: Call, command: str, words: str, among: Iterable[str] = ()) -> Target:
        """The account or the domain that the words begin with. Raises a `Refusal` if there is none, or several.

        If one of those that fit is `among` these, the others do not count.
        """
        bearers = [*await self._bearers(words, viewer=None), *await self._reported(words)]
        found = _distinct([*await self._by_address(call, words), *(_by_nick(words, one) for one in bearers)])
        wanted = set(among)
        match [one for one in found if one.name in wanted] or found:
            case [] if _is_own_name(call.player, words):
                return Target(call.player, words.partition(" ")[2])
            case []:
                text = Text('"{words}" starts with no account, domain or recent nick.', words=words[:LONGEST_NAME])
                own = (one for one in islice(self.online, LATEST_ONLINE) if address.domain(one) == self.settings.domain)
                offer = await self._guesses(command, words, None, [one for one in own if one != call.player])
                raise Refusal("malformed", Text.joined(" ", (text, offer)) if offer else text.with_advice(_HOW_TO_NAME))
            case [only]:
                return only
            case several:
                raise _which(f"{command} {_explicitly(one.name)} {one.rest}" for one in several)

    async def for_reporter(self, call: Call, words: str) -> Target:
        """As `for_admin`, but only for an account that the caller can know of, and it tells no nick's address.

        Of those who have gone by one nick, it takes the one in the caller's room, or else the last to speak.
        """
        here = call.room or call.table
        bearers = sorted(await self._bearers(words, call.player), key=lambda one: (one.room == here, one.spoke_at))
        likeliest = {one.name: one for one in bearers if one.account != call.player}
        accounts = [one for one in await self._by_address(call, words) if address.local(one.name)]
        known = [one for one in accounts if await self.has_seen(one.name)]
        match _distinct([*known, *(_by_nick(words, one) for one in likeliest.values())]):
            case [] if bearers or _is_own_name(call.player, words):
                return Target(call.player, "")
            case []:
                text = Text('"{words}" starts with no name that is known here.', words=words[:LONGEST_NAME])
                offer = await self._guesses("report", words, call.player)
                advice = Text("Write the whole nick as you saw it, or the address.")
                raise Refusal("not-found", Text.joined(" ", (text, offer)) if offer else text.with_advice(advice))
            case [only]:
                return only
            case several:
                names = (f'"{one.nick}"' if one.nick else _explicitly(one.name) for one in several)
                raise _which(f"report {name} {one.rest}" for name, one in zip(names, several, strict=True))

    async def has_seen(self, name: str) -> bool:
        """Whether this account has ever been in the hall, or anyone from this domain."""
        if address.local(name):
            return name in self.online or await self.journal.read(partial(results.is_known, jid=name))
        endings = f"@{name}", f".{name}"
        if any(account.endswith(endings) for account in islice(self.online, LATEST_ONLINE)):
            return True
        query = select(exists().where(or_(*(members.c.jid.endswith(one, autoescape=True) for one in endings))))
        return bool(await self.journal.read(lambda connection: connection.scalar(query), slow=True))

    async def _guesses(self, command: str, words: str, viewer: str | None, accounts: Sequence[str] = ()) -> Text | None:
        """Offers the command again for each nick, and each of these accounts, that the words nearly begin with."""
        typed = dict(islice(_names(words).items(), MOST_GUESSED_WORDS))
        nicks = await self.room_records.nicks_near(list(typed), viewer)
        written = {address.local(one): _explicitly(one) for one in accounts} | {nick: f'"{nick}"' for nick in nicks}
        rests: dict[str, str] = {}
        for name, rest in sorted(typed.items(), key=lambda item: len(item[0])):
            for meant in spelt_like(name, list(written)):
                if meant not in rests or len(name.split()) <= len(meant.split()):
                    rests[meant] = rest
        offered = [f"{command} {written[meant]} {rest}".strip() for meant, rest in rests.items()][:MOST_OFFERED]
        return Text.joined("\n", (Text("Nothing was done. You may mean:"), *offered)) if offered else None

    async def _bearers(self, words: str, viewer: str | None) -> list[Bearer]:
        if _is_explicit(words):
            return []
        names = {name.upper(): name for name in _names(words)}
        guests = filter(self.settings.is_guest, islice(self.online, LATEST_ONLINE))
        by_address = ((names.get(nameless(guest).upper()), guest) for guest in guests)
        unnamed = [Bearer(name, guest, EVERYWHERE, 0) for name, guest in by_address if name]
        return [*unnamed, *await self.room_records.bearers(list(names.values()), viewer)]

    async def _reported(self, words: str) -> list[Bearer]:
        """Those whom open reports show under such a nick, which rooms may have forgotten long ago."""
        if _is_explicit(words):
            return []
        shown = await self.journal.read(nicks_of_accused, slow=True)
        return bearers_among({(nick, account, EVERYWHERE): 0 for nick, account in shown}, _names(words))

    async def _by_address(self, call: Call, words: str) -> list[Target]:
        """What the first word means as an address, and as a short name."""
        if any(map(_QUOTED.fullmatch, _beginnings(words))):
            return []
        word, _, rest = words.partition(" ")
        short = [] if _is_explicit(word) else await self._by_short_name(call.player, word)
        return [Target(name, rest) for name in (_read_address(word), *short) if name]

    async def _by_short_name(self, caller: str, word: str) -> list[str]:
        """The accounts that a short name may mean: the hall's own member, and anyone whom the caller has met."""
        local = word.removeprefix("@").rstrip(",:")
        if "@" in local or "/" in local or not (member := _read_address(f"{local}@{self.settings.domain}")):
            return []
        name = address.local(member)
        await self.topology.survey([caller])
        neighbours = [member, f"{name}@{address.domain(caller)}"]
        met = [
            *(one.jid for table in self.tables.of(caller) for one in table.players),
            *(one.sender for one in self.challenges.sent_to(caller)),
            *(one for one in neighbours if one in self.online),
            *await self.journal.read(partial(_stored, caller=caller, name=name, neighbours=neighbours)),
        ]
        store = AccountStore.of(self.settings) if self.settings.members.accounts else None
        if store is not None and await asyncio.to_thread(store.has, name):
            met.append(member)  # It may never have logged in.
        return [account for account in met if address.local(account) == name and account != caller]


def _stored(connection: Connection, caller: str, name: str, neighbours: Sequence[str]) -> list[str]:
    known = connection.scalars(select(members.c.jid).where(members.c.jid.in_(neighbours)))
    return [*known, *results.opponents_called(connection, caller, name, latest=REMEMBERED_GAMES)]


def _beginnings(words: str) -> list[str]:
    """The first word, the first two, and so on, as far as they could be a name."""
    growing = accumulate(words.split(), lambda before, word: f"{before} {word}")
    return list(takewhile(lambda name: len(name) <= LONGEST_NAME, growing))


def _names(words: str) -> dict[str, str]:
    """Each nick that the words may begin with, and the words that then follow."""
    beginnings = _beginnings(words)
    quoted = {found[1]: found[0] for found in map(_QUOTED.fullmatch, beginnings) if found}
    typed = quoted or {name: name for name in beginnings}
    return {name: words.removeprefix(beginning).strip() for name, beginning in typed.items()}


def _by_nick(words: str, bearer: Bearer) -> Target:
    return Target(bearer.account, _names(words)[bearer.name], bearer.name)


def _distinct(targets: Iterable[Target]) -> list[Target]:
    """One reading for each account: that in which its name is longest, and of those the first."""
    found: dict[str, Target] = {}
    for target in targets:
        if target.name not in found or len(target.rest) < len(found[target.name].rest):
            found[target.name] = target
    return list(found.values())


def _is_own_name(caller: str, words: str) -> bool:
    """Whether the words begin with the caller's short name, which counts only if it fits nobody else."""
    return words.partition(" ")[0].removeprefix("@").rstrip(",:").lower() == address.local(caller)


def _which(commands: Iterable[str]) -> Refusal:
    ask = Text("That name fits more than one, so nothing was done. Which do you mean?")
    return Refusal("ambiguous", Text.joined("\n", (ask, *map(str.strip, islice(commands, MOST_OFFERED)))))
