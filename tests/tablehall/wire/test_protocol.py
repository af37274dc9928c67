"""States, notices and refusals on the wire."""

from dataclasses import replace
from typing import get_args
from xml.etree.ElementTree import fromstring

import pytest

from tablehall import Notice, Refusal, State
from tablehall._refusal import Condition
from tablehall.wire.protocol import (
    error_condition,
    read_notice,
    read_refusal,
    read_state,
    stanza_error,
    write_notice,
    write_refusal,
    write_state,
)

STATE = State("k3x9", "k3x9@arbiter.example.org", "k3x9@rooms.example.org", "chess", 5, "playing", 0, (0,), {"a": 1})


def received(payload):
    return fromstring(f"<message xmlns='jabber:client'>{payload}</message>")


def test_a_state_has_its_documented_shape():
    assert write_state(STATE) == (
        "<state xmlns='urn:tablehall:0' table='k3x9' jid='k3x9@arbiter.example.org' room='k3x9@rooms.example.org'"
        " game='chess' seq='5' status='playing' seat='0' turn='0'>"
        """<json xmlns='urn:xmpp:json:0'>{"a":1}</json></state>"""
    )


@pytest.mark.parametrize(
    "state", [STATE, replace(STATE, seat=None, turn=()), replace(STATE, turn=(1, 2), view={"name": "</json>&♞\x00"})]
)
def test_a_state_is_read_as_it_was_written(state):
    assert read_state(received(write_state(state))) == state


def test_it_is_the_turn_only_of_a_seat_that_is_to_act():
    assert [replace(STATE, seat=seat).my_turn for seat in (0, 1, None)] == [True, False, False]


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("seq='5'", "seq='five'"),
        ("seat='0'", "seat=''"),
        ("turn='0'", "turn='white'"),
        ("table='k3x9'", ""),
        ("urn:tablehall:0", "urn:other"),
        ('{"a":1}', "{"),
        ('{"a":1}', "[]"),
        pytest.param('{"a":1}', "[" * 100_000, id="deep"),
    ],
)
def test_a_malformed_state_is_no_state(good, bad):
    assert read_state(received(write_state(STATE).replace(good, bad))) is None


def test_a_notice_is_read_as_it_was_written():
    notice = Notice.of("challenge", "Ana <3 challenges you.", kind="rated", sender="ana@example.net")
    assert read_notice(received(write_notice(notice))) == notice


@pytest.mark.parametrize("payload", ["<body>hi</body>", "<notice xmlns='urn:tablehall:0'/>"])
def test_a_missing_or_malformed_notice_is_no_notice(payload):
    assert read_notice(received(payload)) is None


@pytest.mark.parametrize("condition", get_args(Condition))
def test_a_refusal_keeps_its_condition_and_text(condition):
    refusal = read_refusal(received(write_refusal(Refusal(condition, "Type <e4>."))))
    assert (refusal.condition, refusal.text) == (condition, "Type <e4>.")


def test_a_bounce_is_unavailable_and_names_its_condition():
    refusal = read_refusal(received(stanza_error("cancel", "remote-server-not-found")))
    assert (refusal.condition, refusal.text) == ("unavailable", "remote-server-not-found")


def test_an_error_without_a_condition_has_the_undefined_one():
    assert error_condition(received("<error type='cancel'/>")) == "undefined-condition"
