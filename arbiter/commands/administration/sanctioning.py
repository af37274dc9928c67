"""Administrators' commands for bans and mutes, and for taking away a guest's name."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

from arbiter.commands.definition import Parameter, admin_command
from arbiter.commands.paging import empty_page, first_few, lines, paged
from arbiter.commands.parameters import PAGE, REASON, WHO, WHOLE_NAME, check_reason, optional, rejoined
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.lobby.sanctions import Kind, Sanction, Sanctions, moment
from arbiter.moderation.admin_log import AdminLog
from arbiter.moderation.durations import read_duration
from arbiter.moderation.enforcement import Effect, Enforcement
from arbiter.moderation.targets import Targets
from arbiter.players.named_guests import NamedGuests
from components.runtime.config.settings import Settings
from components.runtime.names.guests import nameless
from tablehall import Notice, Refusal, Text
from tablehall.wire import address

_TERMS = WHO, Parameter(Text.in_context("parameter", "DURATION"), str, optional=True), optional(REASON)
_KINDS = {"ban": Text.in_context("sanction", "ban"), "mute": Text.in_context("sanction", "mute")}


@dataclass(eq=False)
class Sanctioning(Feature):
    settings: Settings
    sanctions: Sanctions
    targets: Targets
    enforcement: Enforcement
    admin_log: AdminLog
    guests: NamedGuests
    unix_time: Callable[[], float]

    @admin_command("ban", Text("shut out a person or a domain"), *_TERMS, example="ban eve@example.net 7d spamming")
    async def ban(self, call: Call, *words: str | None) -> Notice:
        return await self._impose(call, "ban", rejoined(words))

    @admin_command("unban", Text("lift a ban"), WHOLE_NAME, example="unban eve@example.net")
    async def unban(self, call: Call, who: str) -> Notice:
        return await self._lift(call, "ban", rejoined([who]))

    @admin_command(
        "mute", Text("let a person or a domain play but not talk"), *_TERMS, example="mute example.net 2 hours"
    )
    async def mute(self, call: Call, *words: str | None) -> Notice:
        return await self._impose(call, "mute", rejoined(words))

    @admin_command("unmute", Text("lift a mute"), WHOLE_NAME, example="unmute example.net")
    async def unmute(self, call: Call, who: str) -> Notice:
        return await self._lift(call, "mute", rejoined([who]))

    @admin_command("sanctions", Text("list the bans and mutes"), PAGE)
    def list_sanctions(self, call: Call, page: int | None) -> Notice:
        shown, more = paged(self.sanctions.in_force, page, "sanctions")
        none = empty_page(page, "sanctions", Text("Nobody is banned or muted."))
        text = lines(*(_line(one, self.guests.of(one.name)) for one in shown), more) or lines(none)
        return Notice.of("admin", text, sanctions=[*map(asdict, shown)], more=bool(more))

    @admin_command(
        "clear name", Text("take away the name that a guest has chosen"), WHOLE_NAME, example="clear name Mia"
    )
    async def clear_name(self, call: Call, who: str) -> Notice:
        guest = (await self.targets.for_admin(call, "clear name", rejoined([who]))).name
        if not (name := self.guests.of(guest)):
            raise Refusal("not-found", Text("{name} is not a guest who has chosen a name.", name=guest))
        self.admin_log.record(call.player, f"clear name {guest}", about=guest)
        self.guests.clear(guest)
        self.enforcement.tell_of_cleared_name(guest)
        done = Text(
            '"{name}" is now {nameless}. That name is barred for a day, but they can choose another unless muted.',
            name=name,
            nameless=nameless(guest),
        )
        return Notice.of("admin", done.with_advice(Text('Type "mute {guest} 1h" for that.', guest=guest)))

    async def _impose(self, call: Call, kind: Kind, words: str) -> Notice:
        target = await self.targets.for_admin(call, kind, words)
        name, (seconds, reason) = target.name, read_duration(target.rest)
        check_reason(reason)
        if name in self.settings.spared:
            text = Text("{name} is an administrator or a house bot. Take it out of the settings first.", name=name)
            raise Refusal("illegal", text)
        is_known = bool(target.nick) or await self.targets.has_seen(name)
        now = self.unix_time()
        sanction = Sanction(kind, name, now, seconds and now + seconds, reason or None)
        self.admin_log.record(call.player, rejoined([kind, name, target.rest]), about=name)
        effect = await self.enforcement.impose(sanction)
        if is_known and address.local(name):
            self.enforcement.tell(name, self.sanctions.covering(kind, name) or sanction)
        done = _imposed(kind, _called(name, target.nick))
        advice = Text('Type "{command} {name}" to lift it.', command=f"un{kind}", name=name)
        text = lines(Text.joined(" ", (done, sanction.terms)), self._remark(name, is_known), *_remarks_on(effect))
        return Notice("admin", text.with_advice(advice), asdict(sanction))

    async def _lift(self, call: Call, kind: Kind, words: str) -> Notice:
        name = await self._sanctioned(call, kind, words)
        self.admin_log.record(call.player, f"un{kind} {name}", about=name)
        effect = await self.enforcement.lift(kind, name)
        done = _lifted(kind, name)
        wider, still = self.sanctions.covering(kind, name), None
        if wider:
            still = _still_holds(kind, wider.name)
        elif address.local(name) and await self.targets.has_seen(name):
            self.enforcement.tell_of_lifting(name, kind)
        return Notice.of("admin", lines(done, still, *_remarks_on(effect)))

    async def _sanctioned(self, call: Call, kind: Kind, words: str) -> str:
        """The account or the domain that the words name. Raises a `Refusal` unless it has such a sanction."""
        names = [one.name for one in self.sanctions.in_force if one.kind == kind]
        name = (await self.targets.for_admin(call, f"un{kind}", words, among=names)).name
        if not self.sanctions.on(kind, name):
            text = _not_imposed(kind, name)
            raise Refusal("not-found", text.with_advice(Text('Type "sanctions" to list them.')))
        return name

    def _remark(self, name: str, is_known: bool) -> Text | None:
        if not is_known:
            if address.local(name):
                return Text("The hall has never seen {name}, so check the spelling.", name=name)
            return Text("The hall has never seen anyone from {name}, so check the spelling.", name=name)
        if address.local(name) and self.settings.is_guest(name):
            return Text(
                "That is a guest, who can come back as a new one at any time. "
                "Only a sanction on {guests} holds them, and it holds all guests.",
                guests=address.domain(name),
            )
        if f".{self.settings.domain}".endswith(f".{name}"):
            return Text("That covers all of the hall's own members and guests, except administrators.")
        return None


def _imposed(kind: Kind, name: str) -> Text:
    if kind == "ban":
        return Text("There is a ban on {name}.", name=name)
    return Text("There is a mute on {name}.", name=name)


def _lifted(kind: Kind, name: str) -> Text:
    if kind == "ban":
        return Text("The ban on {name} is lifted.", name=name)
    return Text("The mute on {name} is lifted.", name=name)


def _still_holds(kind: Kind, name: str) -> Text:
    if kind == "ban":
        return Text("The ban on {name} still holds.", name=name)
    return Text("The mute on {name} still holds.", name=name)


def _not_imposed(kind: Kind, name: str) -> Text:
    if kind == "ban":
        return Text("There is no ban on {name} by that name.", name=name)
    return Text("There is no mute on {name} by that name.", name=name)


def _called(name: str, nick: str | None) -> str:
    return Text('{name} ("{nick}")', name=name, nick=nick) if nick else name


def _remarks_on(effect: Effect) -> list[Text]:
    remarks = []
    if effect.tables:
        text = Text(
            'Their clocks run on at {tables}: "abort table TABLE" calls one off.', tables=first_few(", ", effect.tables)
        )
        remarks.append(text)
    if effect.unreached:
        text = Text(
            "No answer from {shards}. A shard learns of it when it starts.", shards=first_few(", ", effect.unreached)
        )
        remarks.append(text)
    return remarks


def _line(sanction: Sanction, guests_name: str | None) -> Text:
    end = Text("until {time}", time=moment(sanction.ends_at)) if sanction.ends_at else None
    return Text.joined(
        ": ", (Text.joined(" ", (_KINDS[sanction.kind], _called(sanction.name, guests_name), end)), sanction.reason)
    )
