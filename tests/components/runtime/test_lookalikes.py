"""Which names look alike, and which claim to be in charge."""

import pytest

from components.runtime.lookalikes import claims_authority, look_alike, skeleton


@pytest.mark.parametrize(
    ("name", "other"),
    [
        *(
            ("ben", other)
            for other in ("BEN", " b e n ", "b.e_n!", "bén", "be\u0301n", "ｂｅｎ", "𝐛𝐞𝐧", "ben ✓", "ben🎲")
        ),
        *(("ben", other) for other in ("b\u200ben", "ben\u3164", "ben\ufe0f", "\u202eneb", "bеn", "Вen", "ΒΕΝ", "ⓑen")),
        *(("alice", other) for other in ("AIice", "a1ice", "a|ice", "ALICE", "аlісе")),
        ("tom", "t0rn"),
        ("søren", "Soren"),
        ("strauss", "STRAUSS"),
        ("вера", "Вера"),
        ("νίκος", "Νίκος"),
        ("🎲", "🎲\ufe0f "),
    ],
)
def test_names_look_alike_whatever_their_case_accents_spacing_and_script(name, other):
    assert look_alike(name, other)
    assert look_alike(other, name)


@pytest.mark.parametrize(
    ("name", "other"),
    [("ben", "bea"), ("ben", "ben2"), ("ben", "neb"), ("🎲", "♟"), ("вера", "вега"), ("कमल", "कोमल"), ("王明", "王朋")],
)
def test_other_names_do_not(name, other):
    assert not look_alike(name, other)


def test_a_name_that_cannot_be_seen_has_no_skeleton():
    assert skeleton(" \u200b\u3164\u2800\u202e") == ""


@pytest.mark.parametrize(
    "name",
    ["admin", "Club Admin", "clubadmin", "ADM1N", "аdmin2", "a d m i n", "m0d_2", "TheMod", "Tablehall", "Arbiter"],
)
def test_a_title_claims_authority(name):
    assert claims_authority(name)


@pytest.mark.parametrize("name", ["badminton", "Modest", "Flagstaff", "ben", "42", ""])
def test_a_word_that_only_holds_a_title_does_not(name):
    assert not claims_authority(name)
