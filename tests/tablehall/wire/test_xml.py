"""Whatever goes into XML as text comes out as text."""

from xml.etree.ElementTree import canonicalize, fromstring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablehall.wire.xml import BLANK, Stencil, copies, element, escape, escape_text, join


@settings(derandomize=True, deadline=None)
@given(st.text(st.sampled_from("<>&'\"]\r\n\t ;#a") | st.characters(exclude_categories=["Cc", "Cs", "Cn"])))
def test_text_and_attributes_survive_a_parser(text):
    parsed = fromstring(element("body", text, id=text))
    assert (parsed.text or "", parsed.get("id"), len(parsed)) == (text, text, 0)


@pytest.mark.parametrize("character", ["\x00", "\x0b", "\x1b", "\ud800", "\uffff"], ids=ascii)
def test_a_character_that_xml_cannot_hold_is_replaced(character):
    parsed = fromstring(element("body", character, id=character))
    assert parsed.text == parsed.get("id") == "\ufffd"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text(st.sampled_from("<>&'%s\r\n\x00\ud800\uffff\xa0a"), max_size=3), min_size=3, max_size=3))
def test_a_stencil_says_what_element_does(texts):
    fixed, id, child = texts
    stencil = Stencil(element("a", element("b", fixed), BLANK, type=fixed, id=BLANK))
    written = element("a", element("b", fixed), child, type=fixed, id=id)
    for content in escape(child), escape_text(child):
        assert canonicalize(stencil.fill((escape(id), content))) == canonicalize(written)


def test_only_markup_made_here_is_left_unescaped():
    assert element("a", element("b"), "<b/>") == "<a><b/>&lt;b/&gt;</a>"
    assert element("a", join([element("b"), "&"])) == "<a><b/>&amp;</a>"


def test_markup_that_was_edited_as_a_string_is_text_again():
    assert element("a", element("b") + "<c/>") == "<a>&lt;b/&gt;&lt;c/&gt;</a>"


def test_markup_in_an_attribute_is_text():
    assert fromstring(element("a", id=element("b", id="c"))).get("id") == "<b id='c'/>"


def test_none_is_left_out_but_zero_and_empty_attributes_are_kept():
    assert element("a", None, to=None, seat=0, turn="", from_="x") == "<a seat='0' turn='' from='x'/>"


@pytest.mark.parametrize(("children", "attributes"), [((), {}), (("a b",), {}), (("<♞",), {"id": "1"})])
@pytest.mark.parametrize("count", range(4))
def test_copies_are_the_stanza_as_it_would_be_written_for_each_address(children, attributes, count):
    addresses = ["ana@example.net/phone", "eve@example.net/'><x y='&", "zoë@example.net/\ud800"][:count]
    written = [element("message", *children, to=to, **attributes) for to in addresses]
    assert copies(element("message", *children, **attributes), addresses) == "".join(written).encode()
