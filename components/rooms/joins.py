"""Joining and leaving rooms. A join waits until the arbiter admits or denies it, and every exit is reported to it."""

from dataclasses import dataclass, replace

from components.rooms import muc
from components.rooms.allowances import JOINS, NICKS
from components.rooms.arbiter_link import ArbiterLink
from components.rooms.conversation import Conversation
from components.rooms.fan_out import FanOut
from components.rooms.history import HistoryRequest
from components.rooms.muc import Status
from components.rooms.nicks import Objection
from components.rooms.occupancy import Occupancy
from components.rooms.occupant import LONGEST_NICK
from components.rooms.room import MOST_DEVICES
from components.runtime.allowances import Allowances
from components.runtime.languages import Language, Languages
from components.runtime.lookalikes import skeleton
from components.runtime.xmpp.errors import AnyError, StanzaError, write_error
from components.runtime.xmpp.room_notes import Admit, Deny, Knock, Left, Undelivered
from components.runtime.xmpp.stanza import Stanza
from tablehall import Refusal, Text
from tablehall.wire import address
from tablehall.wire.text import translate

TIMEOUT_SECONDS = 15
MOST_WAITING = 10_000

_NO_NICK = StanzaError("modify", "jid-malformed", Text("Join with a nickname, as ROOM/NICKNAME."))
_BAD_NICK = StanzaError(
    "modify", "not-acceptable", Text("Choose a nickname of 1 to {most} visible characters.", most=LONGEST_NICK)
)
_TOO_MANY_DEVICES = Text("{most} of your devices are in this room already. Leave it on one.", most=MOST_DEVICES)


@dataclass(slots=True)
class _PendingJoin:
    """A join that is waiting for the arbiter's answer."""

    asked: str
    """The address that the device asked for, as ROOM@SERVICE/NICK."""
    id: str
    history_request: HistoryRequest
    language: Language
    seconds_waited: int = 0


class Joins:
    """Handles occupants' presence, and keeps the joins that are waiting, by room and device.

    A join is sent to the arbiter as a `Knock`. It ends with `admit`, `deny` or, if no answer comes, `give_up`.
    """

    def __init__(
        self, occupancy: Occupancy, arbiter: ArbiterLink, allowances: Allowances, fan_out: FanOut, languages: Languages
    ) -> None:
        self._occupancy, self._arbiter, self._allowances = occupancy, arbiter, allowances
        self._fan_out, self._send, self._languages = fan_out, fan_out.send, languages
        self._waiting: dict[tuple[str, str], _PendingJoin] = {}

    def on_available(self, presence: Stanza, now: float) -> None:
        """Handles available presence: a join, a change of nick, both, or an occupant's change of status.

        A device that sends a status to a room that it is not in is told that it has been kicked, so that it can rejoin.
        """
        name, nick, device = address.local(presence.to), address.resource(presence.to), presence.sender
        joining, language = presence.is_join, self._languages.of(address.bare(device), presence.language)
        inside = self._occupancy.find(name, device)
        if not (joining or inside):
            if nick and (name, device) not in self._waiting:
                self._occupancy.room(name).dismiss(
                    device, nick, translate(muc.JOIN_AGAIN, language), Status.KICKED, Status.LOST
                )
            return
        held = inside.room.devices[device].nick if inside else None
        given, error = (nick, None) if nick == held else self._assign(name, nick, device)
        renaming = inside is not None and given != held
        if error := self._rate_error(device, joining, renaming) or error:
            self._send(muc.join_error(presence.to, device, presence.id, write_error(error, language)))
            return
        if inside and renaming:
            with self._fan_out.charging_join(device):
                self._occupancy.rename(inside.room, device, given, presence.id, asked=nick)
        elif inside and not joining:
            inside.room.reflect(device, presence.id, *([] if given == nick else [Status.NICK_ASSIGNED]))
        if joining:
            self._knock(
                name, device, _PendingJoin(presence.to, presence.id, HistoryRequest.read(presence.xml, now), language)
            )

    def admit(self, note: Admit) -> None:
        """Completes a join that the arbiter has allowed.

        If the join has been given up, or is no longer possible, the arbiter is told that the device is not there.
        """
        name, device = note.room, note.jid
        waiting, inside = self._waiting.pop((name, device), None), self._occupancy.find(name, device)
        nick, error = self._assign(name, address.resource(waiting.asked), device) if waiting else ("", None)
        error = error or self._budget_error(device)
        if inside:
            inside.set_players(note.playing)
        elif waiting and not error:
            # This may release held talk. The newcomer gets that in the history, so must not be in the room yet.
            if conversation := self._occupancy.conversations.get(name):
                conversation.set_players(note.playing)
            with self._fan_out.charging_join(device):
                inside = self._occupancy.enter(name, device, nick)
            inside.set_players(note.playing)
        else:
            if waiting and error:
                self._refuse(device, waiting, error)
            self.report_absent(name, device)
            return
        inside.subject = note.subject
        self._occupancy.blocks.replace(address.bare(device), note.blocked)
        if waiting:
            waiting.history_request = replace(waiting.history_request, language=note.language)
            self._complete(inside, device, waiting)

    def deny(self, note: Deny) -> None:
        """Refuses a waiting join, and kicks the device if it is in the room. A denial `for_now` kicks nobody."""
        if note.for_now:
            self.give_up(note.room, note.jid)
            return
        if inside := self._occupancy.find(note.room, note.jid):
            self._occupancy.leave(inside.room, note.jid, Status.KICKED, reason=note.text)
        if waiting := self._waiting.pop((note.room, note.jid), None):
            error = ("auth", "registration-required") if note.members_only else ("cancel", "item-not-found")  # §7.2.6
            self._refuse(note.jid, waiting, StanzaError(*error, note.text))

    def leave(self, name: str, device: str, *statuses: Status) -> None:
        """Takes a device out of a room or cancels its join, and tells the arbiter. Does nothing for a stranger."""
        waiting = self._waiting.pop((name, device), None)
        if inside := self._occupancy.find(name, device):
            with self._fan_out.charging_join(device):
                self._occupancy.leave(inside.room, device, *statuses)
        if waiting and Status.LOST in statuses:  # It did not cancel the join itself, and may still be waiting.
            self._refuse(device, waiting, muc.TRY_LATER)
        if inside or waiting:
            self._arbiter.send(Left(room=name, jid=device))

    def report_absent(self, name: str, device: str, missed: str | None = None) -> None:
        """Tells the arbiter that a device is not in a room, unless that would cancel its waiting join.

        `missed` is the table whose words were meant for it.
        """
        if (name, device) not in self._waiting:
            self._arbiter.send(Left(room=name, jid=device))
            if missed:
                self._arbiter.send(Undelivered(table=missed, jid=device))

    def report_empty(self, name: str) -> None:
        """Tells the arbiter that a room is empty, unless that would cancel a waiting join."""
        if all(room != name for room, _ in self._waiting):
            self._arbiter.send_occupants(name, ())

    def give_up(self, name: str, device: str) -> None:
        """Ends a join that the arbiter has not answered. A newcomer is told to try again later.

        A device that was in the room already is let in again, and gets the table's state when the arbiter is back.
        """
        if waiting := self._waiting.pop((name, device), None):
            if inside := self._occupancy.find(name, device):
                self._complete(inside, device, waiting)
            else:
                self._refuse(device, waiting, muc.TRY_LATER)

    def resend_knocks(self) -> None:
        """Asks the arbiter again about every waiting join, since it may have missed them."""
        for name, device in self._waiting:
            self._arbiter.send(Knock(room=name, jid=device))

    def tick(self) -> None:
        """Counts a second against each waiting join, and gives up those that have waited `TIMEOUT_SECONDS`."""
        for (name, device), waiting in list(self._waiting.items()):
            waiting.seconds_waited += 1
            if waiting.seconds_waited >= TIMEOUT_SECONDS:
                self.give_up(name, device)

    def close(self) -> None:
        """Gives up every waiting join, at shutdown. Occupants are stored, so they get no status 332 and stay in."""
        for name, device in list(self._waiting):
            self.give_up(name, device)

    def _rate_error(self, device: str, joining: bool, renaming: bool) -> AnyError | None:
        """Counts the join or the change of nick against its rate limit. Returns the error if that is used up."""
        try:
            if joining:
                self._allowances.charge(JOINS, device)
            if renaming:
                self._allowances.charge(NICKS, device)
        except Refusal as refusal:
            return refusal
        return self._budget_error(device) if joining or renaming else None

    def _budget_error(self, device: str) -> AnyError | None:
        """The error if joins have cost too much. It is asked again on admission, since many can wait at once."""
        try:
            self._fan_out.check_join(device)
        except Refusal as refusal:
            return refusal
        return None

    def _assign(self, name: str, asked: str, device: str) -> tuple[str, AnyError | None]:
        """The nick that a device gets, or else the error for a nick that will not do, or for a device too many."""
        if not (name and asked):
            return "", _NO_NICK
        if (len(asked) > LONGEST_NICK and asked != address.bare(device)) or not skeleton(asked):
            return "", _BAD_NICK
        if (room := self._occupancy.room(name)).is_full_for(device):
            return "", Refusal("limited", _TOO_MANY_DEVICES)
        nick = self._occupancy.nicks.assign(room, device, asked)
        return ("", muc.nick_error(nick.text)) if isinstance(nick, Objection) else (nick, None)

    def _knock(self, name: str, device: str, waiting: _PendingJoin) -> None:
        self._waiting[name, device] = waiting
        if len(self._waiting) > MOST_WAITING:
            self.give_up(name, device)
        else:
            self._arbiter.send(Knock(room=name, jid=device))

    def _complete(self, conversation: Conversation, device: str, waiting: _PendingJoin) -> None:
        """Sends a device what XEP-0045 §7.1 lists for a join: presences, the history and the subject."""
        with self._fan_out.charging_join(device):
            conversation.room.introduce(device, address.resource(waiting.asked), waiting.id)
            conversation.catch_up(device, waiting.history_request)

    def _refuse(self, device: str, waiting: _PendingJoin, error: AnyError) -> None:
        self._send(muc.join_error(waiting.asked, device, waiting.id, write_error(error, waiting.language)))
