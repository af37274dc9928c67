"""The commands with which administrators find members, and remove an account."""

import asyncio
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection, select

from arbiter.commands.definition import Parameter, admin_command
from arbiter.commands.paging import FETCH, empty_page, lines, offset, page_of
from arbiter.commands.parameters import NO_NUMBER, OWN_ACCOUNT, PAGE, own_account
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.lobby.online import Online
from arbiter.lobby.sanctions import Sanctions
from arbiter.moderation.admin_log import AdminLog
from arbiter.store.journal import Journal
from components.runtime.accounts import links
from components.runtime.accounts.store import AccountStore
from components.runtime.config.settings import Settings
from components.runtime.db.schema import members, sign_ups
from components.runtime.xmpp.sizes import MOST_ADDRESS_BYTES
from components.runtime.zones import write_date
from tablehall import Json, Notice, Refusal, Text
from tablehall.wire import address

# A star is ignored, so that `*1984` can be sought, where `1984` would be a page.
_PART = Parameter(
    Text.in_context("parameter", "NAME"),
    lambda word: word.strip("*").lower()[:MOST_ADDRESS_BYTES],
    optional=True,
    shape=NO_NUMBER,
)
_SURE = Parameter(
    Text.in_context("parameter", "SURE"),
    lambda words: words.lower().rstrip(".!") == "for good",
    rest=True,
    optional=True,
)


@dataclass(eq=False)
class Members(Feature):
    settings: Settings
    journal: Journal
    online: Online
    sanctions: Sanctions
    admin_log: AdminLog

    @admin_command("members", Text("list the members, or find some"), _PART, PAGE, example="members ben")
    async def list_members(self, call: Call, part: str | None, page: int | None) -> Notice:
        again = f"members {'*' * part.isdecimal()}{part}" if part else "members"
        found = await self.journal.read(partial(self._find, part=part or "", skip=offset(page)), slow=True)
        shown, more = page_of([one | self._standing(one["jid"]) for one in found], page, again)
        none = empty_page(page, again, Text("No member's address has that in it.") if part else Text("There are none."))
        return Notice.of("members", lines(*map(_line, shown), more) or lines(none), members=shown, more=bool(more))

    @admin_command(
        "remove account",
        Text("delete a member's account, once you confirm it"),
        OWN_ACCOUNT,
        _SURE,
        example="remove account eve@club.example",
    )
    async def remove(self, call: Call, who: str, is_sure: bool | None) -> Notice:
        jid = own_account(who, self.settings.domain)
        store, name = AccountStore.of(self.settings), address.local(jid)
        if jid in self.settings.admins or self.settings.is_house(jid):
            text = Text("{name} is an administrator or a house bot. Take it out of the settings first.", name=jid)
            raise Refusal("illegal", text)
        if address.domain(jid) != self.settings.domain or not await asyncio.to_thread(store.has, name):
            raise links.no_such_account(jid)
        if not is_sure:
            text = Text(
                "That deletes the account, with its contacts, and nobody can sign up by its name again. Its games and "
                "ratings stay."
            )
            advice = Text('If you are sure, type "remove account {address} for good".', address=jid)
            return Notice.of("confirm", text.with_advice(advice))
        try:
            await asyncio.to_thread(store.remove, name)
        except OSError as error:
            text = Text("The account could not be removed: {cause}. Tell the hall's operator.", cause=error.strerror)
            raise Refusal("unavailable", text) from None
        self.admin_log.record(call.player, f"remove account {jid}", jid)
        return Notice.of("admin", Text("The account {address} is removed.", address=jid))

    def _find(self, connection: Connection, part: str, skip: int) -> list[Json]:
        """A page of those whose address has `part` in it: accounts that have never come, and then the newest first."""
        domain, jid = self.settings.domain, members.c.jid
        accounts, removed = self._accounts()
        come = connection.scalars(select(jid).where(jid.endswith(f"@{domain}", autoescape=True))) if accounts else ()
        absent = sorted(one for one in accounts.difference(come) if part in one)
        query = (
            select(jid, members.c.joined_at, members.c.seen_at, sign_ups.c.link)
            .outerjoin(sign_ups, sign_ups.c.jid == jid)
            .where(jid.contains(part, autoescape=True), jid.not_in(self.settings.house_accounts))
            .where(*(~jid.endswith(f"@{one}", autoescape=True) for one in self.settings.guest_domains))
            .order_by(members.c.joined_at.desc(), jid)
        )
        rows: list[Json] = [{"jid": one, "joined_at": None, "seen_at": None, "link": None} for one in absent[skip:]]
        rows += map(dict, connection.execute(query.offset(max(0, skip - len(absent))).limit(FETCH)).mappings())
        return [row | {"account": row["jid"] in accounts, "removed": row["jid"] in removed} for row in rows[:FETCH]]

    def _accounts(self) -> tuple[set[str], set[str]]:
        """The addresses of the members' accounts that the hall keeps, and of those that it has removed."""
        if not self.settings.members.accounts:
            return set(), set()
        store = AccountStore.of(self.settings)
        kept = {f"{name}@{self.settings.domain}" for name in store.names()}
        ever = {f"{name}@{self.settings.domain}" for name in store.names_ever_given()}
        return {jid for jid in kept if not self.settings.is_house(jid)}, ever - kept

    def _standing(self, jid: str) -> Json:
        online, admin = bool(self.online.devices(jid)), jid in self.settings.admins
        return {"online": online, "admin": admin, "banned": self.sanctions.holds("ban", jid)}


def _line(member: Json) -> Text:
    marks = {"admin": Text("administrator"), "banned": Text("banned"), "removed": Text("account removed")}
    facts: list[Text | None] = [mark for key, mark in marks.items() if member[key]]
    if member["joined_at"] is None:
        facts.append(Text("has an account, and has not been in"))
    else:
        facts.append(Text("joined {date}", date=write_date(member["joined_at"])))
        facts.append(Text("by the link {id}", id=member["link"]) if member["link"] else None)
        facts.append(
            Text("online") if member["online"] else Text("last seen {date}", date=write_date(member["seen_at"]))
        )
    return Text("{address}: {facts}", address=member["jid"], facts=Text.joined(", ", facts))
