"""The hall's own payloads, written and read in one place for the hall and its clients alike."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self, cast, get_args
from xml.etree.ElementTree import Element

from pydantic_core import to_json

from tablehall._game import Json
from tablehall._refusal import Condition as Condition
from tablehall._refusal import Refusal
from tablehall._text import without_advice
from tablehall.wire.xml import Xml, element

NS = "urn:tablehall:0"
HALL_ROOMS = f"{NS}#rooms"
"""The feature by which the rooms of a hall are told from any other chat service."""
CHESSPARK = "http://onlinegamegroup.com/xml/chesspark-01"
JSON = "urn:xmpp:json:0"
STANZAS = "urn:ietf:params:xml:ns:xmpp-stanzas"
DISCO_INFO = "http://jabber.org/protocol/disco#info"
DISCO_ITEMS = "http://jabber.org/protocol/disco#items"
MUC = "http://jabber.org/protocol/muc"
PING = "urn:xmpp:ping"

Status = Literal["waiting", "playing", "finished"]

# The type and defined condition (RFC 6120 §8.3) that go with each condition of ours.
_STANZA_ERRORS: dict[Condition, tuple[str, str]] = {
    "unknown": ("modify", "bad-request"),
    "malformed": ("modify", "bad-request"),
    "illegal": ("modify", "not-acceptable"),
    "ambiguous": ("modify", "not-acceptable"),
    "out-of-turn": ("wait", "unexpected-request"),
    "stale": ("cancel", "conflict"),
    "not-found": ("cancel", "item-not-found"),
    "forbidden": ("auth", "forbidden"),
    "limited": ("wait", "policy-violation"),
    "unavailable": ("wait", "internal-server-error"),
}
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def _read_json(parent: Element) -> Json:
    data = json.loads(parent.findtext(f"{{{JSON}}}json") or "{}")
    if not isinstance(data, dict):
        raise ValueError("the JSON is not an object")
    return data


@dataclass(slots=True)
class State:
    """A table as one recipient sees it. `seq` grows with each update, so the highest is the latest."""

    table: str
    jid: str
    room: str
    game: str
    seq: int
    status: Status
    seat: int | None
    turn: tuple[int, ...]
    view: dict[str, Any]

    @property
    def my_turn(self) -> bool:
        return self.seat in self.turn


@dataclass(frozen=True, slots=True)
class Notice:
    """What the hall says other than a state: the answer to a command, or news such as a challenge."""

    kind: str
    text: str
    data: Json

    @classmethod
    def of(cls, kind: str, text: str, /, **data: object) -> Self:
        """A notice whose `data` is the keyword arguments."""
        return cls(kind, text, data)


def write_state(state: State) -> Xml:
    return state_element(state, state.seq, state.status, write_turn(state.turn), write_view(state.view))


def state_element(at: State, seq: int | Xml, status: str, turn: str, view: str) -> Xml:
    """The element for a state, with these in place of the parts that change from one update to the next."""
    where = {"table": at.table, "jid": at.jid, "room": at.room, "game": at.game}
    payload = element("json", view, xmlns=JSON)
    return element("state", payload, xmlns=NS, **where, seq=seq, status=status, seat=at.seat, turn=turn)


def write_turn(turn: Iterable[int]) -> str:
    return " ".join(map(str, turn))


def write_view(view: Json) -> str:
    return to_json(view).decode()  # Five times as quick as the standard library.


def read_state(stanza: Element) -> State | None:
    """The state in a stanza; None if it holds none, or a malformed one."""
    if (found := stanza.find(f"{{{NS}}}state")) is None:
        return None
    at = found.attrib
    try:
        seat, turn = int(at["seat"]) if "seat" in at else None, tuple(map(int, at.get("turn", "").split()))
        status, view = cast("Status", at["status"]), _read_json(found)
        return State(at["table"], at["jid"], at["room"], at["game"], int(at["seq"]), status, seat, turn, view)
    except (KeyError, ValueError, RecursionError):
        return None


def write_notice(notice: Notice) -> Xml:
    """A `notice` element. If its text ends in advice on what to type, `brief` holds the text without that."""
    payload = element("json", _encode(notice.data), xmlns=JSON)
    brief = without_advice(notice.text)
    return element("notice", element("text", notice.text), payload, xmlns=NS, kind=notice.kind, brief=brief)


def read_notice(stanza: Element) -> Notice | None:
    """The notice in a stanza; None if it holds none, or a malformed one."""
    if (found := stanza.find(f"{{{NS}}}notice")) is None:
        return None
    try:
        return Notice(found.attrib["kind"], found.findtext(f"{{{NS}}}text", ""), _read_json(found))
    except (KeyError, ValueError, RecursionError):
        return None


def stanza_error(type: str, condition: str, text: str | None = None, detail: Xml | None = None) -> Xml:
    words = text and element("text", text, xmlns=STANZAS)
    return element("error", element(condition, xmlns=STANZAS), words, detail, type=type)


def write_refusal(refusal: Refusal) -> Xml:
    """The `error` element for a refusal. Our condition's element carries `brief`, as a notice does."""
    ours = element(refusal.condition, xmlns=NS, brief=without_advice(refusal.text))
    return stanza_error(*_STANZA_ERRORS[refusal.condition], refusal.text, ours)


def error_condition(stanza: Element) -> str:
    """The defined condition of an error stanza, such as `service-unavailable`."""
    names = (child.tag.rpartition("}")[2] for child in stanza.iterfind(f"{{*}}error/{{{STANZAS}}}*"))
    return next((name for name in names if name != "text"), "undefined-condition")


def read_refusal(stanza: Element) -> Refusal:
    """The refusal in an error stanza. An error that is not the hall's own, such as a bounce, is `unavailable`."""
    ours = stanza.find(f"{{*}}error/{{{NS}}}*")
    name = "" if ours is None else ours.tag.rpartition("}")[2]
    text = stanza.findtext(f"{{*}}error/{{{STANZAS}}}text") or error_condition(stanza)
    return Refusal(cast("Condition", name) if name in get_args(Condition) else "unavailable", text)
