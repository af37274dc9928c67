"""The commands with which administrators invite new members, and send a member a link that sets a password."""

import asyncio
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from arbiter.commands.definition import Parameter, admin_command
from arbiter.commands.paging import FETCH, empty_page, lines, offset, page_of
from arbiter.commands.parameters import OWN_ACCOUNT, PAGE, own_account
from arbiter.feature import Feature
from arbiter.feature.personal_data import PersonalData
from arbiter.hall.call import Call
from arbiter.moderation.admin_log import AdminLog
from arbiter.players.personal_data.accounts import LinkData
from arbiter.players.personal_data.rows import MemberRows
from arbiter.store.journal import Journal
from components.runtime.accounts import links
from components.runtime.accounts.links import Link
from components.runtime.config.settings import Settings
from components.runtime.db.schema import sign_ups
from tablehall import Json, Notice, Refusal, Text
from tablehall.seconds import DAY, HOUR

LONGEST_NOTE = 60
_EXAMPLE = "new invitation 20 people 3 days for the Tuesday class"
_TERMS = re.compile(
    r"(?:(?:for )?(?P<people>[0-9]{1,9})(?: people| person)?(?: |$))?"
    r"(?:(?:for )?(?P<count>[0-9]{1,9}) ?(?P<unit>hour|day)s?(?: |$))?(?:for (?P<note>.+))?",
    re.IGNORECASE,
)
_STATES = {
    "used": Text.in_context("link", "used up"),
    "expired": Text.in_context("link", "expired"),
    "revoked": Text.in_context("link", "revoked"),
}


class _Terms(NamedTuple):
    people: int = 1
    seconds: int = links.INVITATION_SECONDS
    note: str | None = None


def _read_terms(words: str) -> _Terms:
    if not (found := _TERMS.fullmatch(" ".join(words.split()))):
        text = Text(
            "Say for how many people, for how many hours or days, and for whom, in that order. Each may be left out."
        )
        raise Refusal("malformed", text.with_advice(Text('Type "{example}", for example.', example=_EXAMPLE)))
    unit = HOUR if (found["unit"] or "").lower() == "hour" else DAY
    seconds = int(found["count"]) * unit if found["count"] else links.INVITATION_SECONDS
    terms = _Terms(int(found["people"] or 1), seconds, found["note"])
    links.require_terms(terms.people, terms.seconds)
    if terms.note and (len(terms.note) > LONGEST_NOTE or "@" in terms.note):  # An address would escape its erasure.
        raise Refusal("malformed", Text("Say whom it is for in {most} characters, with no address.", most=LONGEST_NOTE))
    return terms


def _read_id(word: str) -> str:
    if not re.fullmatch(r"[0-9a-f]{8}", word.lower()):  # The word is not repeated, since it may be the link itself.
        raise _no_such_link()
    return word.lower()


@dataclass(eq=False)
class MemberLinks(Feature):
    settings: Settings
    journal: Journal
    admin_log: AdminLog

    def personal_data(self) -> Sequence[PersonalData]:
        return [LinkData(), MemberRows(sign_ups.c.jid)]

    @admin_command(
        "new invitation",
        Text("make a link with which people make an account"),
        Parameter(Text.in_context("parameter", "TERMS"), _read_terms, rest=True, optional=True),
        example=_EXAMPLE,
    )
    def invite(self, call: Call, given: _Terms | None) -> Notice:
        links.require_invitations(self.settings)
        people, seconds, note = given or _Terms()
        link, url = links.new(self.settings, "member", seconds, most_uses=people, made_by=call.player, note=note)
        self.journal.do(partial(links.store, link=link))
        who = "1 person" if people == 1 else f"{people} people"
        self.admin_log.record(call.player, f"new invitation {who} {_span(seconds)} ({link.id})")
        text = Text.plural(
            # Translators: {time} is such as "3 days", and always has that plain form.
            "With this link, {count} person can make an account within {time}.",
            "With this link, {count} people can make an account within {time}.",
            people,
            time=_span(seconds),
        )
        return self._hand_over(link, url, text)

    @admin_command("invitations", Text("list the invitations and reset links"), PAGE)
    async def list_links(self, call: Call, page: int | None) -> Notice:
        found = await self.journal.read(partial(links.listed, offset=offset(page), most=FETCH))
        shown, more = page_of(found, page, "invitations")
        none = empty_page(page, "invitations", Text('There are none. Type "new invitation" to make one.'))
        text = lines(*map(_line, shown), more) or lines(none)
        return Notice.of("invitations", text, links=[*map(_listing, shown)], more=bool(more))

    @admin_command(
        "revoke",
        Text("make a link stop working"),
        Parameter(Text.in_context("parameter", "ID"), _read_id),
        example="revoke 5f0c93ab",
    )
    async def revoke(self, call: Call, id: str) -> Notice:
        if not await self.journal.read(partial(links.exists, id=id)):
            raise _no_such_link()
        self.journal.do(partial(links.revoke, id=id))
        self.admin_log.record(call.player, f"revoke {id}")
        return Notice.of("admin", Text("The link {id} works no more. Accounts that it has made stay.", id=id))

    @admin_command(
        "reset password",
        Text("make a link with which a member sets a new password"),
        OWN_ACCOUNT,
        example="reset password ben@club.example",
    )
    async def reset(self, call: Call, who: str) -> Notice:
        jid = own_account(who, self.settings.domain)
        link, url = await asyncio.to_thread(links.new_reset, self.settings, jid, call.player)
        if jid in self.settings.admins:  # Whoever has the link has the account, and would act in another's name.
            text = Text('Only the operator can do that for an administrator, with "tablehall account reset".')
            raise Refusal("forbidden", text)
        self.admin_log.record(call.player, f"reset password {jid} ({link.id})", jid)
        await self.journal.perform(partial(links.store, link=link))
        text = Text(
            "Whoever has this link can set the password of {address}, once and within {time}. Give it to them alone.",
            address=jid,
            time=_span(links.RESET_SECONDS),
        )
        return self._hand_over(link, url, text)

    def _hand_over(self, link: Link, url: str, purpose: Text) -> Notice:
        only_here = Text("This hall has no HTTPS, so it opens only on the machine that runs the hall.")
        once = Text("It is shown only now.").with_advice(Text('Type "revoke {id}" to withdraw it.', id=link.id))
        about = Text.joined(" ", (purpose, only_here if links.is_local_only(self.settings) else None))
        return Notice.of("link", lines(about, url, once), **_listing(link), url=url, about=about)


def _no_such_link() -> Refusal:
    return Refusal("not-found", Text("No link has that id.").with_advice(Text('Type "invitations" to list them.')))


def _listing(link: Link) -> Json:
    shown = ("id", "made_at", "made_by", "expires_at", "most_uses", "uses", "note", "account", "state")
    return {"purpose": link.kind} | {name: getattr(link, name) for name in shown}


def _line(link: Link) -> Text:
    if link.account:
        what = Text("a new password for {address}", address=link.account)
    elif link.kind == "admin":
        what = Text("for an administrator")
    else:
        what = Text("{uses} of {most} have joined", uses=link.uses, most=link.most_uses)
    state = _STATES.get(link.state) or Text("{time} left", time=_span(link.expires_at - time.time()))
    return Text("{id}: {about}", id=link.id, about=Text.joined(", ", (link.note, what, state)))


def _span(seconds: float) -> Text:
    if seconds > 2 * DAY or seconds == DAY:
        return Text.plural("{count} day", "{count} days", round(seconds / DAY))
    if seconds >= HOUR:
        return Text.plural("{count} hour", "{count} hours", round(seconds / HOUR))
    return Text.plural("{count} minute", "{count} minutes", round(seconds / 60))
