"""A scripted bot's connection to the hall: a client that can also join rooms, type like a person, and be cut."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from tablehall._client import Client
from tablehall._failure import Failure
from tablehall._kit.stack import Event
from tablehall.wire import address
from tablehall.wire.protocol import MUC, NS, Notice, State, read_refusal, read_state
from tablehall.wire.session import HEARTBEAT_SECONDS
from tablehall.wire.xml import element

HEARTBEATS_A_SECOND = 25  # Of all the bots in one process.
_OWN_PRESENCE = f"{{{MUC}#user}}x/{{{MUC}#user}}status[@code='110']"
_NICK_CHANGED = f"{{{MUC}#user}}x/{{{MUC}#user}}status[@code='303']"


@dataclass(frozen=True, slots=True)
class Login:
    """The arguments of one bot's `Client`. A bare domain with no password is a guest."""

    jid: str
    password: str | None = field(repr=False)
    hall: str
    server: tuple[str, int] | None


class BotClient(Client):
    """A `Client` that hands each state and notice to `post`, in place of queueing it for iteration.

    For rooms it also posts an `Event`: `entered` or `exited` with the room's address, `turned_away` with the refusal of
    a join, and `echoed` with the bot's own words when the lobby repeats them.
    """

    def __init__(self, login: Login, post: Callable[[object], None]) -> None:
        super().__init__(login.jid, login.password, hall=login.hall, server=login.server)
        self.lobby = f"lobby@rooms.{address.normalise(login.hall)}"
        self.guest = login.password is None
        self.online = False
        self.rooms: set[str] = set()
        self._requested: dict[str, str | None] = {}
        """By table, the room that the bot has asked to join. None if the join was refused."""
        self._post = post
        self._nick = f"bot-{secrets.token_hex(5)}"
        self._assigned: dict[str, str] = {}
        """By room, the nick that the bot has been given there."""
        self._session.on_presence = self._see

    def wait_for_answers(self, seconds: float) -> None:
        """Sets how long each later request waits for its answer."""
        self._session.answer_seconds = seconds

    def share_heartbeats(self, bots: int) -> None:
        """Spaces its heartbeats out, if those of this many bots would be a load of their own."""
        if (seconds := bots / HEARTBEATS_A_SECOND) > HEARTBEAT_SECONDS:
            self._session.heartbeat_seconds = seconds

    async def open(self) -> None:
        await self.__aenter__()
        self.online = True

    async def await_arbiter(self) -> None:
        """Returns once the arbiter has answered a command, so that bots log in no faster than the hall serves them."""
        await self.command("games")

    async def close(self, *, abruptly: bool = False) -> None:
        """Logs out, or with `abruptly` cuts the connection without closing the stream."""
        self.online = False
        if abruptly:
            self._session.abort()
        await self.__aexit__()
        if self.guest:
            self._live.clear()

    def is_in(self, room: str) -> bool:
        """Whether the bot is in this room, or in the room to which its table has moved."""
        return address.local(room) in map(address.local, self.rooms)

    def forget_rooms(self) -> None:
        self.rooms.clear()
        self._requested.clear()

    def join_room(self, room: str) -> None:
        """Sends the presence that joins a room. The answer is posted as `entered` or `turned_away`."""
        self._requested[address.local(room)] = room
        join = element("x", element("history", maxstanzas=0), xmlns=MUC)
        self._session.write(element("presence", join, to=f"{room}/{self._nick}"))

    def leave_room(self, room: str) -> None:
        self._requested.pop(address.local(room), None)
        self._session.write(element("presence", type="unavailable", to=f"{room}/{self._nick}"))

    def type(self, words: str, room: str | None = None) -> None:
        """Sends words as a chat message, as a person does: to a room, or else to the arbiter."""
        kind, id = "groupchat" if room else "chat", secrets.token_hex(8)
        self._session.write(element("message", element("body", words), type=kind, to=room or self._lobby, id=id))

    async def refresh(self, table: str) -> State:
        """Asks for a table's state, and posts it like any other."""
        self._follow(state := await self.state(table))
        return state

    async def details(self, table: str) -> State:
        """A table's state with the key `hall`. It is not posted."""
        state = read_state(await self._ask_table("get", table, element("state", xmlns=NS, details="true")))
        if state is None:
            raise Failure(f"{table} did not answer with its state.")
        return state

    async def catch_up(self) -> None:
        """Asks again for the state of every table at which the bot sits or watches."""
        await super()._resume()

    async def _resume(self) -> None:
        if self.guest:
            self._post(Failure("The connection was lost, and a guest cannot come back as the same player."))
            return
        for room in self.rooms:
            self.join_room(room)
        await self.catch_up()

    def _deliver(self, event: State | Notice | Failure) -> None:
        if isinstance(event, State) and (old := self._requested.get(event.table, event.room)) != event.room:
            if old:  # The table has moved, and its old room may have died without removing the bot.
                self.rooms.discard(old)
                self.leave_room(old)
            self.join_room(event.room)
        self._post(event)

    def _hear(self, message: Element) -> None:
        room, _, nick = message.get("from", "").partition("/")
        if room not in self.rooms or nick in ("", "arbiter"):
            super()._hear(message)
        elif (text := message.findtext("{*}body")) and nick in (self._nick, self._assigned.get(room)):
            if room == self.lobby:
                self._post(Event("echoed", text))
        elif text:
            self._post(Notice("talk", f"{nick} says: {text}", {"table": address.local(room), "text": text}))

    def _see(self, presence: Element) -> None:
        room, kind = address.bare(presence.get("from", "")), presence.get("type")
        if not self._is_hall(address.domain(room)):
            return
        if kind == "error":
            if self._requested.get(table := address.local(room)) == room:
                self._requested[table] = None
            self._post(Event("turned_away", read_refusal(presence)))
        elif presence.find(_OWN_PRESENCE) is not None and presence.find(_NICK_CHANGED) is None:
            self._assigned[room] = address.resource(presence.get("from", ""))
            (self.rooms.discard if kind else self.rooms.add)(room)
            self._post(Event("exited" if kind else "entered", room))
