"""Which nick an occupant gets. A guest's is marked, and none passes for someone else's (XEP-0045 §7.2.8, §7.2.9)."""

import re
import stringprep
import unicodedata
from collections.abc import Iterable
from itertools import chain, count
from typing import NamedTuple

from components.rooms.occupant import Occupant
from components.rooms.room import Room
from components.runtime.config.settings import Settings
from components.runtime.lookalikes import look_alike, skeleton, tidied
from components.runtime.names.guests import LONGEST_NAME, GuestNames, claims_to_be_a_guest, marked, nameless, unmarked
from components.runtime.names.rules import NameRules
from tablehall import Text
from tablehall.wire import address

_TAKEN = Text("That nickname is taken here.")


class Objection(NamedTuple):
    text: Text


class Nicks:
    """Chooses nicks. It changes no room: `Occupancy` applies its choices.

    Someone whose own name is not theirs to use here, such as `ben@elsewhere` in a hall that has a `ben`, is given their
    address as a nick. Any other nick that would pass for someone else's meets an `Objection`.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.rules, self.guests = NameRules(settings), GuestNames()

    def assign(self, room: Room, device: str, asked: str) -> str | Objection:
        """The nick for a device that asks for this one. Any `Room.rivals` for it must make way first."""
        account = address.bare(device)
        nick = self.due(account, asked)
        if isinstance(nick, Objection) or self._is_free(room, account, nick):
            return nick
        if self._settings.is_guest(account) and _is_nameless(account, nick):
            return _first_free(room, account, _numbered(nameless(account)))
        if self._may_use_address(account, asked) and self._is_free(room, account, account):
            return account
        return Objection(_TAKEN)

    def due(self, account: str, asked: str) -> str | Objection:
        """The nick that `assign` would give if the room were empty."""
        if self._settings.is_guest(account):
            return self._for_guest(account, asked)
        if (objection := self.rules.objection(account, asked)) is None:
            return asked
        return account if self._may_use_address(account, asked) else Objection(objection)

    def usual(self, room: Room, device: str, besides: str = "") -> str:
        """A free nick for a device that has asked for none, or has to give one up."""
        account = address.bare(device)
        if self._settings.is_guest(account):
            choices, last = [self._for_guest(account, "")], nameless(account)
        else:
            choices, last = [self.assign(room, device, address.local(account)), self.due(account, account)], "player"
        sound = (nick for nick in choices if isinstance(nick, str) and _can_be_sent(nick))
        return _first_free(room, account, chain(sound, _numbered(last)), besides)

    def speaker(self, room: Room, device: str) -> Occupant:
        """The occupant from whom a device's talk comes. A player outside the room is given a nick that is free."""
        account = address.bare(device)
        if inside := room.devices.get(device):
            return inside
        others = (occupant for occupant in room.devices.values() if occupant.account == account)
        return next(others, None) or room.new_occupant(account, self.usual(room, device))

    def _may_use_address(self, account: str, asked: str) -> bool:
        """Whether an account has asked for its own name, and can have its address in place of that."""
        is_own_name = look_alike(asked, address.local(account)) and not self._settings.is_guest(account)
        return is_own_name and _can_be_sent(account) and not self.rules.objection(account, account)

    def _for_guest(self, guest: str, asked: str) -> str | Objection:
        if _is_nameless(guest, asked) and guest not in self.guests.by_guest:
            return asked
        if not (name := self.guests.by_guest.get(guest)):
            name = unmarked(tidied(asked))[:LONGEST_NAME].rstrip()
            if not skeleton(name) or claims_to_be_a_guest(name):
                return nameless(guest)
            if objection := self.rules.objection(guest, name) or (_TAKEN if self.guests.holders(name) else None):
                return Objection(objection)
        return marked(name) if _can_be_sent(marked(name)) else nameless(guest)

    def _is_free(self, room: Room, account: str, nick: str) -> bool:
        """Whether nobody has the nick, with or without the mark, or only those who must make way for its owner."""
        if self._is_by_right(account, nick):
            rivals = room.rivals(account, nick)
            return not any(one is room.arbiter or self._is_by_right(one.account, one.nick) for one in rivals)
        return not any(room.rivals(account, one) for one in (unmarked(nick), marked(unmarked(nick))))

    def _is_by_right(self, account: str, nick: str) -> bool:
        if name := self.guests.by_guest.get(account):
            return nick == marked(name)
        return self.rules.is_own(account, nick)


def _first_free(room: Room, account: str, nicks: Iterable[str], besides: str = "") -> str:
    return next(nick for nick in nicks if not (room.rivals(account, nick) or look_alike(nick, besides)))


def _numbered(stem: str) -> Iterable[str]:
    return chain([stem], (f"{stem} {number}" for number in count(2)))


def _is_nameless(guest: str, nick: str) -> bool:
    return re.fullmatch(rf"{re.escape(nameless(guest))}( [0-9]{{1,4}})?", nick) is not None


def _can_be_sent(nick: str) -> bool:
    """Whether servers take a nick that the hall has put together. They refuse a mix of directions (RFC 3454 §6)."""
    if {"L"} < {unicodedata.bidirectional(one) for one in nick} & {"L", "R", "AL"}:
        return False
    in_old_tables = "".join(one for one in nick if not stringprep.in_table_a1(one))
    return address.portable(f"room/{in_old_tables}") is not None
