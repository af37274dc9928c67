"""`my name`, by which a guest chooses what to be called."""

import re
import time
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import Connection, select

from arbiter.commands.definition import Parameter, command
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.lobby.online import Online
from arbiter.lobby.sanctions import Sanctions
from arbiter.phrases.phrasebook import Phrasebook
from arbiter.players.named_guests import NamedGuests
from arbiter.store.journal import Journal
from arbiter.table import ids
from components.runtime.allowances import Allowance, Allowances
from components.runtime.config.settings import Settings
from components.runtime.db.schema import members
from components.runtime.lookalikes import tidied
from components.runtime.names.guests import LONGEST_NAME, marked, unmarked
from components.runtime.names.rules import NameRules
from tablehall import Notice, Refusal, Text, game_names
from tablehall.seconds import DAY

CHANGES = Allowance.of("names", Text.in_context("too many", "changes of name"), account=3, domain=300, seconds=3600)
HELD_SECONDS = DAY
"""For so long after a guest has left, no other can take their name."""

_ANOTHER = Text("Choose another name.")


def _read_name(words: str) -> str:
    name = unmarked(tidied(re.sub(r"(?i)^is\s+", "", words))).replace("’", "'")
    is_plain = all(one in " -_.'" or unicodedata.category(one)[0] in "LMN" for one in name)
    if not (is_plain and name[:1].isalpha() and 2 <= len(name) <= LONGEST_NAME):
        text = Text(
            "A name has 2 to {most} characters and starts with a letter. Use letters, digits, spaces and - _ . '",
            most=LONGEST_NAME,
        )
        raise Refusal("malformed", text)
    return name


@dataclass(eq=False)
class MyName(Feature):
    settings: Settings
    limits: Allowances
    journal: Journal
    phrasebook: Phrasebook
    online: Online
    sanctions: Sanctions
    guests: NamedGuests
    _rules: NameRules = field(init=False)

    def __post_init__(self) -> None:
        self._rules = NameRules(self.settings)

    @command(
        "my name",
        Text("choose what you are called, as a guest"),
        Parameter(Text.in_context("parameter", "NAME"), str, rest=True, optional=True),
        example="my name Mia",
        in_lobby=True,
    )
    async def my_name(self, call: Call, words: str | None) -> Notice:
        guest = call.player
        if not self.settings.is_guest(guest):
            text = Text("Only guests choose a name. You go by your address, {address}.", address=guest)
            raise Refusal("forbidden", text)
        # The name is read here, since words that a parameter refuses are tried again without their punctuation.
        if words and (wanted := _read_name(words)) != self.guests.of(guest):
            await self._choose(guest, wanted)
        if name := self.guests.of(guest):
            return Notice.of("name", Text("You are {name}.", name=marked(name)), name=name)
        advice = Text('Type "my name NAME", as in "my name Mia".')
        return Notice.of("name", Text("You have not chosen a name.").with_advice(advice), name=None)

    async def _choose(self, guest: str, name: str) -> None:
        if self.sanctions.holds("mute", guest):
            raise Refusal("forbidden", Text("You are muted in this hall, so you cannot change your name."))
        self.limits.check(*self.limits.charges(CHANGES, guest))
        self._rules.members.add(await self.journal.read(self._rules.members.read_newcomers, slow=True))
        long_gone = await self.journal.read(partial(_long_gone, guests=self.guests.holders(name)))
        if objection := self._objection(guest, name, long_gone):
            raise Refusal("illegal", Text.joined(" ", (objection, _ANOTHER)))
        self.limits.charge(CHANGES, guest)
        self.guests.give(guest, name)

    def _objection(self, guest: str, name: str, long_gone: Collection[str]) -> Text | None:
        if (word := name.lower()) in (*self.phrasebook.not_names, *game_names()) or ids.is_id(word):
            return Text("That has another meaning in commands, so nobody could challenge you by it.")
        if self.guests.is_barred(name):
            return Text("An administrator has taken that name away, or one just like it.")
        others = (other for other in self.guests.holders(name) if other != guest)
        if any(other in self.online or other not in long_gone for other in others):
            return Text("Another guest has that name, or one just like it.")
        return self._rules.objection(guest, name)


def _long_gone(connection: Connection, guests: Collection[str]) -> Collection[str]:
    """Those of the guests whom login has not seen for `HELD_SECONDS`."""
    gone = members.c.jid.in_(guests), members.c.seen_at < time.time() - HELD_SECONDS
    return connection.scalars(select(members.c.jid).where(*gone)).all()
