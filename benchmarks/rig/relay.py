"""A baseline: a component in the arbiter's place that sends the stanzas of a move, with no rules, clocks or storage.

It shows the least that a move can cost over XMPP. `LocalHall` starts it: python -m benchmarks.rig.relay SETTINGS
"""

import asyncio
import sys
from pathlib import Path
from xml.etree.ElementTree import Element

import uvloop

from benchmarks.rig.crowd import TERMS
from benchmarks.rig.light_stream import LightStream
from components.runtime.config.settings import Settings, load
from games.chess.diagram import draw
from tablehall.wire.protocol import JSON, NS

_POSITION = "r2q1rk1/1b2bppp/p1np1n2/1pp1p3/4P3/2PP1N1P/PPBN1PP1/R1BQR1K1 w - - 2 13"
_DIAGRAM = draw(_POSITION, flipped=False, letters=False)
_BODY = f"<body>black played 12... Re8\n{_DIAGRAM}\nWaiting for white. white 59:58 · black 59:58</body>"


class Relay:
    """Opens a table when a challenge is accepted, and answers every move with the same position for both players."""

    def __init__(self, settings: Settings, stream: LightStream) -> None:
        self._settings, self._stream = settings, stream
        self._challengers: dict[str, str] = {}
        self._tables: dict[str, list[tuple[str, str]]] = {}  # By seat, what goes before and after a state's changes.
        stream.receive = lambda stanza: (self._receive if stanza.tag.endswith("iq") else self._receive_chat)(stanza)

    def _receive_chat(self, message: Element) -> None:
        """Answers a typed move with a board for each player. The crowd's ids hold the `seq` that they answer."""
        seq, ends = int(message.attrib["id"][1:]) + 1, message[0].text == "resign"
        updates = self._updates(message.attrib["to"], seq, "finished" if ends else "playing")
        self._stream.send(updates.replace("><state", f" id='u{seq}'>{_BODY}<state"))

    def _receive(self, iq: Element) -> None:
        sender, to, words = iq.attrib["from"], iq.attrib["to"], iq[0].text or ""
        updates = ""
        if seq := iq[0].get("seq"):
            updates = self._updates(to, int(seq) + 1, "finished" if words == "resign" else "playing")
        elif words.startswith("challenge"):
            self._challengers[words.split()[1]] = sender
        elif words == "accept":
            updates = self._updates(self._open(self._challengers.pop(sender.partition("/")[0]), sender), 0, "playing")
        elif words.startswith("show"):  # Its further lines are a view of any game, and the devices to seat.
            view, *devices = words.split("\n")[1:]
            updates = self._updates(self._open(*devices, view=view), 0, "playing")
        self._stream.send(f"{updates}<iq type='result' id='{iq.attrib['id']}' from='{to}' to='{sender}'/>")

    def _open(self, *devices: str, view: str = "") -> str:
        id = f"{len(self._tables):07}"
        jid, room = f"{id}@{self._settings.arbiter_jid}", f"{id}@{self._settings.rooms_jid}"
        players = ",".join(f'"{device.partition("/")[0]}"' for device in devices)
        view = view or (
            f'{{"fen":"{_POSITION}","result":"*","last":"f8e8","title":"{TERMS}","players":[{players}],'
            '"clocks":[3598000,3598000],"outcome":null}'
        )
        self._tables[jid] = [
            (
                f"<message from='{jid}' to='{device}' type='chat'>"
                f"<state xmlns='{NS}' table='{id}' jid='{jid}' room='{room}' game='chess' seat='{seat}'",
                f"><json xmlns='{JSON}'>{view}</json></state></message>",
            )
            for seat, device in enumerate(devices)
        ]
        return jid

    def _updates(self, table: str, seq: int, status: str) -> str:
        changes = f" seq='{seq}' status='{status}' turn='{seq % len(self._tables[table])}'"
        return "".join(head + changes + tail for head, tail in self._tables[table])


async def serve(settings: Settings) -> None:
    xmpp = settings.xmpp
    Relay(settings, await LightStream.component(xmpp.port, settings.arbiter_jid, xmpp.secret.get_secret_value()))
    await asyncio.Future()


if __name__ == "__main__":
    uvloop.run(serve(load(Path(sys.argv[1]))))
