"""Finds whom a short name stands for, as in "challenge ben".

It is someone whom the caller knows, or else the one who is online on the caller's own domain, or else the guest who has
chosen it. Anyone else is only offered, in full, since whoever runs a server can give an account there any name.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from sqlalchemy import Connection, exists, select

from arbiter.commands.definition import Parameter
from arbiter.commands.parameters import MOST_FRIENDS, listed_names
from arbiter.commands.tournaments.tournament_choice import finished_called
from arbiter.hall.call import Call, StoredNamesakes
from arbiter.inbound.work_budget import WorkBudget
from arbiter.live.index import TableIndex
from arbiter.live.loader import TableLoader
from arbiter.lobby.challenges import Challenges
from arbiter.lobby.online import Online
from arbiter.lobby.strangers import REMEMBERED_GAMES
from arbiter.phrases.phrasebook import Phrasebook
from arbiter.players.named_guests import NamedGuests
from arbiter.players.profiles import Profiles
from arbiter.store.journal import Journal
from arbiter.table import ids
from components.runtime.db import results
from components.runtime.db.schema import members
from components.runtime.names.guests import LONGEST_NAME, MARK
from components.runtime.xmpp.sizes import is_too_long
from tablehall import Refusal, game_names
from tablehall.wire import address

MOST_LOOKUPS = 4
"""For one call, whose words may be read in several ways."""
MOST_OFFERED = 5
LATEST_ONLINE = 5000
"""Strangers on other domains are looked for among so many of the latest to come online."""
_TOURNAMENT = "tournament/"
"""Marks words that are looked up as a tournament's name. No short name has a slash."""


class NotLookedUp(Exception):
    """The words cannot be read before `ShortNames.look_up` has asked the database about this one."""

    def __init__(self, word: str) -> None:
        super().__init__(word)
        self.word = word


class Namesakes(NamedTuple):
    addresses: Sequence[str] = ()
    """Those whom a name may stand for, the likeliest first."""
    is_sure: bool = False


@dataclass(eq=False)
class ShortNames:
    phrasebook: Phrasebook
    journal: Journal
    online: Online
    profiles: Profiles
    guests: NamedGuests
    tables: TableIndex
    loader: TableLoader
    challenges: Challenges
    budget: WorkBudget

    def find(self, call: Call, word: str, parameter: Parameter) -> Namesakes:
        """Whom a word may stand for. Nobody if it is an address, or an id that is in use. May raise `NotLookedUp`."""
        if self.guests.holders(word):  # A guest's name may hold an apostrophe, which no address does.
            word = re.sub("['’]", "", word)
        if call.hops or (neighbour := _on_own_domain(call.player, word)) is None:
            return Namesakes()
        name, among = address.local(neighbour), parameter.among
        if name in self.phrasebook.not_names or (name in game_names() and parameter.takes(word)):
            return Namesakes()
        if ids.is_id(name) and parameter.takes(word) and (not call.typed or self.is_id_in_use(call, name)):
            return Namesakes()
        blocked = self._called(name, self.profiles[call.player].preferences.blocked)
        if among == "blocked" and blocked:
            return Namesakes(blocked[:MOST_OFFERED], len(blocked) == 1)
        stored = self._stored(call, name, MOST_FRIENDS if parameter.several else MOST_LOOKUPS)
        known = self._called(name, chain(self._companions(call.player), stored.opponents))
        near = [neighbour] if neighbour in self.online else []
        challengers = self._called(name, (sent.sender for sent in self.challenges.sent_to(call.player)))
        trusted = [jid for jid in known if jid not in blocked] or near or known
        # A challenge does not make a stranger known, or anyone could take a name over. It does put the name in doubt.
        likely = list(dict.fromkeys([*trusted, *challengers]))
        if among == "waiting" and (waiting := [jid for jid in likely if self._is_waiting(jid, call.player)]):
            return Namesakes(waiting[:MOST_OFFERED], len(waiting) == 1)
        if likely:
            return Namesakes(likely[:MOST_OFFERED], len(likely) == len(trusted) == 1)
        seekers = (sent.sender for sent in self.challenges.sent_to(None))
        others = chain([neighbour] if stored.is_member else [], islice(self.online, LATEST_ONLINE), seekers)
        guests = self.guests.holders(name)
        offered = self._called(name, chain(guests, others))[:MOST_OFFERED]
        return Namesakes(offered, len(offered) == len(guests) == 1)

    def listed(self, words: str) -> list[str]:
        """The names in a list. Between commas, a guest's may have spaces in it, or its mark."""
        names = []
        for part in re.split(r",|;|\sand\s", words):
            part = self.with_guests_address(part.strip())
            names += [whole] if self.guests.holders(whole := part.replace(" ", "")) else listed_names(part)
        return names

    def with_guests_address(self, words: str) -> str:
        """Words that start with a guest's name and mark, as the hall writes them, with the address in their place."""
        at = words.lower().find(MARK, 0, LONGEST_NAME + len(MARK) + 1)
        guest = self.guests.called(words[:at]) if at > 0 else None
        return guest + words[at + len(MARK) :] if guest else words

    def is_id_in_use(self, call: Call, id: str) -> bool:
        """Whether a challenge or a table has this id. The table is then in memory. May raise `NotLookedUp`."""
        if not (self.challenges.get(id) or self.tables.own(id)):
            self._stored(call, id)
        return bool(self.challenges.get(id) or self.tables.get(id))

    def finished_tournament(self, call: Call, name: str) -> str | None:
        """The id of the caller's latest finished tournament with this name. May raise `NotLookedUp`."""
        return self._stored(call, _TOURNAMENT + name).tournament

    async def look_up(self, call: Call, word: str) -> None:
        """Reads what is stored about a word, as a name and as a table's id, and keeps that in the call."""
        stored = await self.budget.run(call.player, "names", partial(self._read, call.player, word))
        call.looked_up = {**(call.looked_up or {}), word: stored}

    async def _read(self, player: str, word: str) -> StoredNamesakes:
        if word.startswith(_TOURNAMENT):
            read = partial(finished_called, player=player, names=[word.removeprefix(_TOURNAMENT)])
            return StoredNamesakes(tournament=next(iter((await self.journal.read(read)).values()), None))
        if ids.is_id(word):
            with suppress(Refusal):
                await self.loader.find(word)
        return await self.journal.read(partial(_read_namesakes, player=player, name=word))

    def _stored(self, call: Call, word: str, most: int = MOST_LOOKUPS) -> StoredNamesakes:
        looked_up = call.looked_up or {}
        if word not in looked_up and len(looked_up) < most:
            raise NotLookedUp(word)
        return looked_up.get(word, _NOBODY)

    def _called(self, name: str, accounts: Iterable[str]) -> list[str]:
        start, guests = f"{name}@", self.guests.holders(name)
        return list(dict.fromkeys(account for account in accounts if account.startswith(start) or account in guests))

    def _companions(self, player: str) -> Iterable[str]:
        """Those who sit at a player's tables, and those whom the player has challenged."""
        seated = (one.jid for table in self.tables.of(player) for one in table.players if one.jid != player)
        return chain(seated, (sent.opponent for sent in self.challenges.sent_by(player) if sent.opponent))

    def _is_waiting(self, other: str, player: str) -> bool:
        """Whether there is a challenge or an offer between the two, or the other has a seek or a free seat."""
        return (
            any(sent.opponent in (None, player) for sent in self.challenges.sent_by(other))
            or any(sent.opponent == other for sent in self.challenges.sent_by(player))
            or any(table.has_room or table.offer_to(table.seat_of(player)) for table in self.tables.of(other))
        )


_NOBODY = StoredNamesakes()


def _on_own_domain(player: str, word: str) -> str | None:
    """The address that a short name would have on the player's domain. None if the word can be no name."""
    name = word.removeprefix("@").rstrip(",:.!")
    if not name or "@" in name or "/" in name:
        return None
    account = address.portable(f"{name}@{address.domain(player)}")
    return account if account and not is_too_long(account) else None


def _read_namesakes(connection: Connection, player: str, name: str) -> StoredNamesakes:
    is_member = connection.scalar(select(exists().where(members.c.jid == f"{name}@{address.domain(player)}")))
    return StoredNamesakes(results.opponents_called(connection, player, name, latest=REMEMBERED_GAMES), bool(is_member))
