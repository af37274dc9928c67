"""People in rooms, and an arbiter who does as the test says."""

from xml.sax.saxutils import escape

from components.runtime.xmpp.room_notes import Admit, Part, Talk, Update
from tablehall import State
from tablehall.wire.protocol import MUC, error_condition
from tests.components.runtime.wire import ARBITER, ROOMS, error

ANA, BEN, SAM, TIA = (f"{name}@far.example/phone" for name in ("ana", "ben", "sam", "tia"))
ANAS_DESK = "ana@far.example/desk"
PLAYERS = ["ana@far.example", "ben@far.example"]
TABLE = f"k3@{ROOMS}"


def part(to, body, **view):
    state = State("k3", f"k3@{ARBITER}", TABLE, "poker", 5, "playing", None, (0,), view)
    return Part(to=to, for_history=to is None, body=body, state=state)


def gist(stanza):
    """A stanza in a few words: `+ana 110` is presence, `-ana` an exit, and `ana: hi` a message."""
    nick = stanza.get("from").partition("/")[2]
    if stanza.get("type") == "error":
        return error_condition(stanza)
    if stanza.tag == "presence":
        codes = [status.get("code") for status in stanza.iterfind(".//{*}status")]
        return " ".join([("-" if stanza.get("type") else "+") + nick, *codes])
    if (subject := stanza.findtext("subject")) is not None:
        return f"subject: {subject}"
    return f"{nick}: {stanza.findtext('body')}"


class Scene:
    """Plays the part of a room's occupants and of the arbiter, and holds the time."""

    def __init__(self):
        self.now = 1_800_000_000.0  # 2027-01-15T08:00:00Z
        self.wire = None

    def heard(self, device):
        """The gist of each stanza that a device has been sent since the last call."""
        return [gist(stanza) for stanza in self.wire.take(device)]

    def presence(self, device, nick, content="", type=None, room="k3"):
        typed = f"type='{type}'" if type else ""
        self.wire.feed(f"<presence id='p1' from='{device}' to='{room}@{ROOMS}/{nick}' {typed}>{content}</presence>")

    def knock(self, device, nick=None, history="", room="k3"):
        self.presence(device, nick or device.partition("@")[0], f"<x xmlns='{MUC}'>{history}</x>", room=room)

    def admit(self, device, playing=(), room="k3"):
        self.wire.note(Admit(room=room, jid=device, subject="Poker", playing=list(playing)))

    def join(self, device, nick=None, history="", playing=(), room="k3"):
        self.knock(device, nick, history, room)
        self.admit(device, playing, room)

    def gather(self, *devices, playing=(), room="k3"):
        """Has these devices join, and discards all that has been sent so far."""
        for device in devices:
            self.join(device, playing=playing, room=room)
        self.wire.take()

    def say(self, device, text, extra="", type="groupchat", to=TABLE):
        content = f"<body>{escape(text)}</body>{extra}"
        self.wire.feed(f"<message type='{type}' id='m1' from='{device}' to='{to}'>{content}</message>")

    def talk(self, device, text, room="k3"):
        self.wire.note(Talk(room=room, jid=device, id="m1", text=text))

    def update(self, *parts, playing=()):
        self.wire.note(Update(room="k3", parts=list(parts), playing=list(playing)))

    def bounce_notes(self):
        """Returns every note to the arbiter as an error, as the server does while the arbiter is down."""
        for note in self.wire.take(ARBITER):
            head = f"type='error' id='{note.get('id', '')}' from='{ARBITER}' to='{ROOMS}'"
            self.wire.feed(f"<message {head}>{error('remote-server-timeout')}</message>")

    def ask(self, device, to, payload):
        self.wire.feed(f"<iq type='get' id='q1' from='{device}' to='{to}'>{payload}</iq>")
        [answer] = self.wire.take(device)
        return answer
