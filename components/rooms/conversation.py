"""What is said in one room, and who may hear it: a seat's view is private, and players do not hear spectators."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import replace

from components.rooms.block_lists import BlockLists
from components.rooms.history import History, HistoryRequest, RoomMessage, write_delay
from components.rooms.occupant import Occupant
from components.rooms.room import Room
from components.rooms.update_queue import SendUpdate
from components.runtime.languages import Languages
from components.runtime.xmpp.message_text import CORRECTION, LONGEST_ID, MessageText
from components.runtime.xmpp.pictures import write_picture
from components.runtime.xmpp.room_notes import LOBBY, Part, club_of
from components.runtime.xmpp.stanza import new_id, update_id
from tablehall import Notice, Text
from tablehall.wire import address
from tablehall.wire.protocol import NS, write_notice, write_state
from tablehall.wire.xml import Xml, copies, element, in_language, join

MOST_HELD_MESSAGES = 50

_ADMIN, _PRIVATE = element("admin", xmlns=NS), element("private", xmlns=NS)
# The testers' kit 0.1 ignores an assigned nick, and recognises its own echo by the nick that it asked for.
_KIT_AS_A_GUEST = re.compile(r"(bot-[0-9a-f]{10}) \(guest\)")


class Conversation:
    """Delivers one room's talk, updates and notices, and keeps its history.

    An occupant's message is first reflected to its sender alone. The others get it only if the arbiter answers that it
    is talk, and not a command. A spectator's talk is held back from each player until that player's game is over.
    Nobody gets the talk of someone whom they block, whether it is new, held back or in the history.
    """

    def __init__(
        self,
        room: Room,
        history: History,
        blocks: BlockLists,
        clock: Callable[[], float],
        send_update: SendUpdate,
        languages: Languages,
    ) -> None:
        self.room, self._clock, self._send_update = room, clock, send_update
        self._blocks, self._languages = blocks, languages
        self.subject = ""
        self.history = history
        self._playing: frozenset[str] | None = None  # The accounts in a live game, or None while unknown.
        # Spectators' talk that some player may not see yet.
        self._held: deque[RoomMessage] = deque(maxlen=MOST_HELD_MESSAGES)
        # Talk that came while the players were unknown, and that nobody else has seen.
        self._pending: deque[RoomMessage] = deque(maxlen=MOST_HELD_MESSAGES)
        # Messages with quotes or a correction, each with the device, id and text by which `talk` finds it again.
        self._originals: deque[tuple[tuple[str, str, str], RoomMessage]] = deque(maxlen=MOST_HELD_MESSAGES)
        self.forget_players()

    def forget_players(self) -> None:
        """Holds all talk at a table until `set_players` is called, since rooms may have missed a game's start."""
        self._playing = frozenset() if self.room.name == LOBBY or club_of(self.room.name) else None

    def is_playing(self, device: str) -> bool:
        """Whether the device's account is known to be in a live game at this room's table."""
        return address.bare(device) in (self._playing or ())

    def set_players(self, accounts: Iterable[str]) -> None:
        """Records which accounts are playing, and delivers the talk that need no longer be held back."""
        if (playing := frozenset(accounts)) == self._playing:
            return
        self._playing = playing
        for message in self._held:
            if freed := message.held_from - playing:
                message.held_from -= freed
                devices = [jid for jid, each in self.room.devices.items() if each.account in freed]
                self._deliver(message, devices, late=True)
        self._held = deque((message for message in self._held if message.held_from), MOST_HELD_MESSAGES)
        while self._pending:
            self._pass_on(self._pending.popleft(), playing, late=True)

    def catch_up(self, device: str, request: HistoryRequest) -> None:
        """Ends a join by sending the history and then the subject, even an empty one (XEP-0045 §7.2.15)."""
        account = self.room.devices[device].account
        messages = self.history.messages_for(account, request.since)
        messages = [replace(each, text=self._languages.words_for(account, each.text)) for each in messages]
        messages = [each for each in messages if self._blocks.listeners(each.speaker.account, [device])]
        messages = [each for each in messages if each.language in (None, request.language or each.language)]
        past = [self._stanza(each.speaker, each.id, self._render(each, late=True), device) for each in messages]
        for stanza in request.trim(past):
            self.room.send(stanza)
        arbiter = self.room.arbiter
        self._say(arbiter, new_id(), join([element("subject", self.subject), arbiter.id]), [device])

    def reflect(self, device: str, id: str, body: str, message_text: MessageText) -> None:
        """Echoes a message to the device that sent it, and to nobody else."""
        message = RoomMessage(self.room.devices[device], device, id, body, self._clock(), message_text.replaces)
        kit = _KIT_AS_A_GUEST.fullmatch(message.speaker.nick)
        speaker = replace(message.speaker, nick=kit[1]) if kit else message.speaker
        self._say(speaker, id, self._render(message, late=False), [device])
        if message_text.replaces or message_text.text != body:
            self._originals.append(((device, id[:LONGEST_ID], message_text.text or body), message))

    def talk(self, speaker: Occupant, device: str, id: str, text: str, charge: Callable[[Xml, int], None]) -> None:
        """Passes on to the other devices a message that the arbiter has found to be talk.

        The arbiter was sent only the speaker's own words, so quotes and the mark of a correction are restored here.
        `charge` is first given the stanza and the number of devices here, and may raise a `Refusal`.
        """
        original = next((message for key, message in self._originals if key == (device, id, text)), None)
        text, replaces = (original.text, original.replaces) if original else (text, None)
        message = RoomMessage(speaker, device, id or new_id(), text, self._clock(), replaces)
        charge(self._stanza(message.speaker, message.id, self._render(message, late=False)), len(self.room.devices))
        if self._playing is None:
            self._pending.append(message)
        else:
            self._pass_on(message, self._playing, late=False)

    def tell(self, device: str, notice: Notice) -> None:
        """Sends a notice to one device, from the arbiter's nick."""
        text = self._languages.words_for(address.bare(device), notice.text)
        self._notify([device], replace(notice, text=text), mark=_PRIVATE)

    def announce(self, devices: list[str], about: str, notice: Notice, id: str | None) -> None:
        """Sends a notice to those of the devices that are still here, and do not block the account that it is about."""
        self._notify(self._blocks.listeners(about, (jid for jid in devices if jid in self.room.devices)), notice, id)

    def update(self, parts: list[Part]) -> None:
        """Sends each device the first part that names it, or else the public part. A public body joins the history."""
        arbiter, waiting = self.room.arbiter, dict(self.room.devices)
        for part in sorted(parts, key=lambda part: part.to is None):
            part_id = update_id(table) if (table := part.table_told) else new_id()
            if part.to is None:
                devices, waiting = list(waiting), {}
            else:
                devices = [device for device in part.to if waiting.pop(device, None)]
            if part.for_history and part.body:
                said = RoomMessage(arbiter, None, part_id, part.body, self._clock(), language=part.language)
                self.history.add_update(said)
            if devices and (part.state or part.body):
                self._send_update(self.room, part, self._render_part(part, part_id), devices)

    def _notify(self, devices: list[str], notice: Notice, id: str | None = None, mark: Xml | None = None) -> None:
        """Sends a notice to devices that read the same language."""
        if devices:
            arbiter, language = self.room.arbiter, self._languages.code_of(address.bare(devices[0]))
            content = join([element("body", notice.text), write_notice(notice), mark, arbiter.id])
            self.room.send(copies(in_language(self._stanza(arbiter, id or new_id(), content), language), devices))

    def _render_part(self, part: Part, id: str) -> list[Xml]:
        """The stanzas of one part of an update: its picture, if it has one, and then its body and its state."""
        arbiter = self.room.arbiter
        body = part.body and element("body", part.body)
        state = write_state(part.state) if part.state else None
        update = in_language(self._stanza(arbiter, id, join([body, state, arbiter.id])), part.language)
        if not part.picture:
            return [update]
        return [self._stanza(arbiter, new_id(), join([write_picture(part.picture), arbiter.id])), update]

    def _pass_on(self, message: RoomMessage, playing: frozenset[str], late: bool) -> None:
        """Adds talk to the history and delivers it. If a spectator said it, it is held back from the players."""
        if playing and message.speaker.account not in playing:
            message.held_from = playing
            self._held.append(message)
        self.history.add_talk(message)
        devices = [jid for jid, each in self.room.devices.items() if each.account not in message.held_from]
        self._deliver(message, devices, late)

    def _deliver(self, message: RoomMessage, devices: list[str], late: bool) -> None:
        """Sends talk to these devices, except the speaker's and those that block them. `late` adds a delay stamp."""
        others = self._blocks.listeners(message.speaker.account, (jid for jid in devices if jid != message.device))
        for text, readers in self._by_wording(message.text, others).items():
            self._say(message.speaker, message.id, self._render(replace(message, text=text), late), readers)

    def _by_wording(self, text: str, devices: list[str]) -> dict[str, list[str]]:
        """The devices by what they read. Only a house bot's talk is a `Text`, and so differs between languages."""
        if not isinstance(text, Text):
            return {text: devices}
        readers = defaultdict(list)
        for device in devices:
            readers[self._languages.words_for(address.bare(device), text)].append(device)
        return readers

    def _render(self, message: RoomMessage, late: bool) -> Xml:
        delay = write_delay(self.room.jid, message.said_at) if late else None
        badge = _ADMIN if message.speaker.is_admin else None
        correction = message.replaces and element("replace", xmlns=CORRECTION, id=message.replaces)
        return join([element("body", message.text), correction, message.speaker.id, badge, delay])

    def _say(self, speaker: Occupant, id: str, content: Xml, devices: list[str]) -> None:
        self.room.send(copies(self._stanza(speaker, id, content), devices))

    def _stanza(self, speaker: Occupant, id: str, content: Xml, device: str | None = None) -> Xml:
        return element("message", content, type="groupchat", id=id, from_=f"{self.room.jid}/{speaker.nick}", to=device)
