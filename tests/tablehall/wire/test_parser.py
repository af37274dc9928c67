"""The stream's parser agrees with ElementTree on sound stanzas, and leaves out what ElementTree would die of."""

from xml.etree.ElementTree import ParseError, fromstring, tostring

import pytest

from tablehall.wire.parser import DEEPEST, LONGEST_NAMESPACE, MOST_PREFIXES, StreamParser

HEADER = "<stream:stream xmlns='jabber:client' xmlns:stream='http://etherx.jabber.org/streams'>"


def parsed(text, piece=10_000):
    parser, data, ended = StreamParser(), (HEADER + text).encode(), []
    for start in range(0, len(data), piece):
        parser.feed(data[start : start + piece])
        ended += [tostring(xml) for event, xml in parser.read_events() if event == "end"]
    return ended


def expected(text):
    return [tostring(xml) for xml in fromstring(f"{HEADER}{text}</stream:stream>")]


@pytest.mark.parametrize("piece", [1, 7, 10_000])
@pytest.mark.parametrize(
    "text",
    [
        "<message to='a@b' xml:lang='de'><body>Grüße &amp; <![CDATA[<x>]]></body></message><presence/>",
        "<iq><a xmlns='one'>text<b xmlns=''><c/></b>tail<d/></a><e/></iq>",
        "<iq xmlns:p='one'><p:a p:b='1' b='2'><p:c xmlns:p='two'/><p:d/></p:a></iq>",
        "<stream:error><conflict xmlns='urn:ietf:params:xml:ns:xmpp-streams'/></stream:error>",
    ],
)
def test_sound_stanzas_are_read_as_elementtree_reads_them(text, piece):
    assert parsed(text, piece) == expected(text)


@pytest.mark.parametrize(
    "odd",
    [
        "<xml:x>text</xml:x>",
        "<x xmlns='http://www.w3.org/XML/1998/namespace'/>",
        "<x xmlns='http://www.w3.org/2000/xmlns/'/>",
        "<x xmlns='a}b'><y xmlns='sound'>text</y></x>",
        "<undeclared:x/>",
        "<a:b:c xmlns:a='one'/>",
        "<stream:/>",
        pytest.param(f"<x xmlns='{'n' * (LONGEST_NAMESPACE + 1)}'><y/></x>", id="long default namespace"),
        pytest.param(f"<p:x xmlns:p='{'n' * (LONGEST_NAMESPACE + 1)}'/>", id="long prefixed namespace"),
    ],
)
def test_an_element_that_cannot_be_named_is_left_out(odd):
    assert parsed(f"<message>{odd}<body>hi</body></message><iq/>") == expected(
        "<message><body>hi</body></message><iq/>"
    )


def test_an_attribute_that_cannot_be_named_is_left_out():
    assert parsed("<iq id='1' xmlns:p='a}b' p:a='2' q:a='3'/>") == expected("<iq id='1'/>")


def test_a_namespace_is_copied_into_names_only_up_to_a_length():
    declared = f"xmlns:p='{'n' * LONGEST_NAMESPACE}' xmlns:q='{'n' * 14_000}'"
    assert parsed(f"<iq {declared} p:a='1' q:a='2'><p:b/>{'<q:b/>' * 2600}</iq>") == expected(
        f"<iq {declared} p:a='1'><p:b/></iq>"
    )


def test_with_too_many_prefixes_in_force_none_is_resolved():
    declared = " ".join(f"xmlns:p{number}='n{number}'" for number in range(MOST_PREFIXES))
    assert parsed(f"<iq><x {declared} p0:a='1'><p0:b/><c/></x></iq><stream:error/>") == expected(
        "<iq><x><c/></x></iq><stream:error/>"
    )


def test_what_is_nested_too_deeply_is_left_out():
    kept = DEEPEST - 1  # The stream's root counts.
    assert parsed("<x>" * 5000 + "</x>" * 5000, piece=100_000) == expected("<x>" * kept + "</x>" * kept)


def test_white_space_between_stanzas_is_not_kept():
    assert parsed(" <iq/>\n <iq/> ") == expected("<iq/><iq/>")


def test_malformed_xml_from_the_server_is_an_error():
    with pytest.raises(ParseError, match="mismatched tag"):
        parsed("<iq></message>")
