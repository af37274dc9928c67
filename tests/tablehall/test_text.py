"""A `Text` is its English sentence, and stays translatable wherever it is taken."""

import copy
import json
import pickle
from xml.etree.ElementTree import fromstring

import pytest

from tablehall import Notice, Refusal, Text
from tablehall.wire.protocol import write_notice, write_refusal
from tablehall.wire.text import read_text, translate, write_text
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


def test_advice_can_be_left_out_in_any_language():
    text = Text("No.").with_advice(Text("Type more."))
    for words, whole, brief in ((text, "No. Type more.", "No."), (translate(text, PSEUDO), "Ⓝⓞ. Ⓣⓨⓟⓔ ⓜⓞⓡⓔ.", "Ⓝⓞ.")):
        error = fromstring(write_refusal(Refusal("illegal", words)))
        assert (error.findtext("{*}text"), error.find("{*}illegal").get("brief")) == (whole, brief)
        assert fromstring(write_notice(Notice.of("refused", words))).get("brief") == brief
