"""`my data` and `erase me`, by which a member gets a copy of their data or has it erased."""

import json
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from sqlalchemy import Connection

from arbiter.commands.definition import command
from arbiter.commands.paging import lines, paged_by_size
from arbiter.commands.parameters import ACCOUNT_IN_FULL, PAGE, optional
from arbiter.commands.personal.eraser import Eraser
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.lobby.online import Online
from arbiter.outbound.message_types import BarePresence
from arbiter.outbound.player_routes import Router
from arbiter.store.journal import Journal
from components.runtime.allowances import Allowance, Allowances
from components.runtime.config.settings import Settings
from components.runtime.languages import Languages
from components.runtime.xmpp import login_notes
from components.runtime.xmpp.sizes import NOTE_LIST_BYTES, batches, json_size
from tablehall import Json, Notice, Refusal, Text
from tablehall.wire import address
from tablehall.wire.text import translate

SEARCHES = Allowance.of(
    "data-requests", Text.in_context("too many", "requests about your data"), account=60, domain=600, seconds=600
)
PAGE_ROWS = 50


@dataclass(eq=False)
class Privacy(Feature):
    settings: Settings
    languages: Languages
    limits: Allowances
    journal: Journal
    router: Router
    online: Online
    topology: Topology
    eraser: Eraser

    @command("my data", Text("get all that the hall keeps about you"), PAGE, despite_ban=True, in_lobby=True)
    async def my_data(self, call: Call, page: int | None) -> Notice:
        self.limits.charge(SEARCHES, call.player)
        data, more = await self.journal.read(partial(self._export, jid=call.player, page=page or 1), slow=True)
        advice = more or Text('Type "export TABLE" for the moves of a game.')
        return Notice("data", lines(json.dumps(data, ensure_ascii=False), advice), {**data, "more": bool(more)})

    @command(
        "erase me",
        Text("erase your data, once you confirm it"),
        optional(ACCOUNT_IN_FULL),
        despite_ban=True,
        in_lobby=True,
    )
    async def erase_me(self, call: Call, confirmation: str | None) -> Notice:
        jid = call.player
        if confirmation is None:
            text = Text(
                "That erases your ratings, chips, history and settings for good. Your games stay, under a pseudonym. "
                'If you are sure, type "erase me {address}".',
                address=jid,
            )
            is_kept_here = self.settings.members.accounts and address.domain(jid) == self.settings.domain
            account = Text("Your account and its password stay: an administrator can remove those afterwards.")
            return Notice.of("confirm", lines(text, account if is_kept_here else None))
        if confirmation != jid:
            advice = Text('Type "erase me" to see how it works.')
            raise Refusal("forbidden", Text("That is not your own address.").with_advice(advice))
        await self.topology.survey([jid])
        self.eraser.require_no_seat(jid)
        self.limits.charge(SEARCHES, jid)
        language = self.languages.of(jid)  # It is erased too.
        stopped = await self.eraser.erase(jid)
        for devices in batches(self.online.devices(jid), NOTE_LIST_BYTES):
            self.router.to_login(login_notes.Erased(account=jid, devices=devices))
        addresses = self.router.addresses
        for us in (addresses.play, addresses.arbiter):  # Else their next login would make them a member again.
            for ending in ("unsubscribe", "unsubscribed"):
                self.router.outbox.send(BarePresence(jid, us, ending))
        kept = Text('Your "stop" still holds, so your address is kept for that alone.') if stopped else None
        outlasting = Text("Any ban, mute or open report about you stays until it ends.")
        parts = Text("Your data is erased."), kept, outlasting, Text("If you write again, you start as a new member.")
        return Notice.of("erased", translate(Text.joined(" ", parts), language))

    def _export(self, connection: Connection, jid: str, page: int) -> tuple[dict[str, list[Json]], Text | None]:
        """A page of every list, and the line that leads to the next page if there is one.

        The lists advance together, by `PAGE_ROWS` rows a page, or by fewer where those would be too large.
        """
        most = page * PAGE_ROWS + 1
        lists = {key: rows for part in self.eraser.parts for key, rows in part.export(connection, jid, most).items()}
        shown, more = paged_by_size(zip_longest(*lists.values()), page, "my data", json_size, PAGE_ROWS)
        return {key: [rows[n] for rows in shown if rows[n]] for n, key in enumerate(lists)}, more
