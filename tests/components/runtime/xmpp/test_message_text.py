"""What counts as typed in a message."""

from xml.etree.ElementTree import fromstring

import pytest

from components.runtime.xmpp.message_text import MessageText
from components.runtime.xmpp.stanza import Stanza

NOON = 1_767_268_800  # 2026-01-01T12:00:00Z


def read(body, extra=""):
    body = "" if body is None else f"<body>{body}</body>"
    xml = f"<message xmlns='jabber:component:accept' from='ana@x.net/a' to='play@y.org'>{body}{extra}</message>"
    return MessageText.read(Stanza.read(fromstring(xml)), NOON)


def fallback(*spans):
    ranges = "".join(f"<body start='{start}' end='{end}'/>" for start, end in spans)
    return f"<fallback xmlns='urn:xmpp:fallback:0' for='urn:xmpp:reply:0'>{ranges}</fallback>"


def delay(stamp, by="x.net"):
    return f"<delay xmlns='urn:xmpp:delay' from='{by}' stamp='{stamp}'/>"


def test_what_comes_with_an_ordinary_message_changes_nothing():
    extras = (
        "<active xmlns='http://jabber.org/protocol/chatstates'/><request xmlns='urn:xmpp:receipts'/>"
        "<markable xmlns='urn:xmpp:chat-markers:0'/>"
    )
    assert read(" e4\n", extras) == MessageText("e4", None, 0, False)


@pytest.mark.parametrize(
    ("body", "extra", "text"),
    [
        ("> resign\n> draw\ne4", "", "e4"),
        ("> resign", "", ""),
        ("🂡 wrote:\nfold\ncall", fallback((0, 14)), "call"),
        ("foldcallfold", fallback((8, 99), (0, 4), (1, 3)), "call"),
        ("fold", fallback(), ""),
        ("fold", fallback(("x", 2)), ""),
        ("fold", fallback((3, 1)), ""),
    ],
)
def test_quotes_and_fallbacks_are_not_the_senders_words(body, extra, text):
    assert read(body, extra).text == text


@pytest.mark.parametrize(
    "signal",
    [
        "<reactions xmlns='urn:xmpp:reactions:0' id='1'/>",
        "<retract xmlns='urn:xmpp:message-retract:1' id='1'/>",
        "<received xmlns='urn:xmpp:receipts' id='1'/>",
        "<displayed xmlns='urn:xmpp:chat-markers:0' id='1'/>",
        "<composing xmlns='http://jabber.org/protocol/chatstates'/>",
    ],
)
def test_a_signal_has_no_words_whatever_its_body(signal):
    assert read("call", signal) == MessageText("")


def test_a_correction_names_what_it_replaces():
    assert read("e4", "<replace xmlns='urn:xmpp:message-correct:0' id='m1'/>") == MessageText("e4", "m1")


@pytest.mark.parametrize(
    ("stamps", "age"),
    [(["2026-01-01T11:59:50Z", "2026-01-01T12:59:00+01:00"], 60), (["2026-01-01T12:05:00Z"], 0), (["soon"], 0)],
)
def test_age_goes_by_the_oldest_sound_stamp(stamps, age):
    assert read("e4", "".join(map(delay, stamps))) == MessageText("e4", age=age)


@pytest.mark.parametrize("by", ["lobby@rooms.y.org", "ana@x.net/a", "ben@x.net/b"])
def test_replayed_history_is_never_a_command_however_fresh(by):
    assert read("resign", delay("2026-01-01T12:00:00Z", by)).text == ""


@pytest.mark.parametrize(
    ("body", "extra"),
    [
        ("I sent you an OMEMO message", "<encrypted xmlns='eu.siacs.conversations.axolotl'/>"),
        (None, "<encrypted xmlns='urn:xmpp:omemo:2'><payload>AA==</payload></encrypted>"),
        (None, "<openpgp xmlns='urn:xmpp:openpgp:0'>AA==</openpgp>"),
        ("This is encrypted", "<x xmlns='jabber:x:encrypted'>AA==</x>"),
        ("help", "<encryption xmlns='urn:xmpp:eme:0' namespace='urn:example'/>"),
        ("?OTRv23?", ""),
    ],
)
def test_an_encrypted_message_is_known_and_has_no_words(body, extra):
    assert read(body, extra) == MessageText("", encrypted=True)


def test_passing_keys_is_not_a_message():
    assert read(None, "<encrypted xmlns='urn:xmpp:omemo:2'><header/></encrypted>") == MessageText("")
