"""A `Text` is its English sentence, and stays translatable wherever it is taken."""

import copy
import json
import pickle

import pytest

from tablehall import Text
from tablehall.wire.text import read_text, write_text
from tests.pseudo_language import PSEUDO

WON = Text("{name} wins {chips}.", name="{ana}", chips=Text.plural("{count} chip", "{count:,} chips", 1200))
NEWS = Text.joined(Text(" and "), [WON, None, "", "e4"])


def test_it_equals_its_english():
    assert NEWS == "{ana} wins 1,200 chips. and e4"
    assert json.dumps(Text.plural("{count} chip", "{count} chips", 1)) == '"1 chip"'


def test_messages_are_translated_and_plain_parameters_are_not():
    assert NEWS.in_language(PSEUDO) == "{ana} ⓦⓘⓝⓢ 1,200 ⓒⓗⓘⓟⓢ. ⓐⓝⓓ e4"


def test_a_message_with_no_parameters_may_hold_braces():
    assert Text("a {b}").in_language(PSEUDO) == "ⓐ {b}"
    assert Text("").in_language(PSEUDO) == ""


@pytest.mark.parametrize(
    "carry",
    [
        copy.deepcopy,
        lambda text: pickle.loads(pickle.dumps(text)),
        lambda text: read_text(json.loads(json.dumps(write_text(text)))),
    ],
    ids=["copy", "pickle", "json"],
)
def test_it_survives_a_journey(carry):
    assert (carry(NEWS), carry(NEWS).in_language(PSEUDO)) == (NEWS, NEWS.in_language(PSEUDO))
