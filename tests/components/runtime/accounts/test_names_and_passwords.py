"""What a new member may be called, and what their password may be."""

import pytest

from components.runtime.accounts import names, passwords
from tablehall import Refusal

DOMAIN = "club.example"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Ada ", "ada"),
        ("ADA@Club.Example", "ada"),
        ("Zoe\u0308", "zoë"),
        ("Straße", "strasse"),
        *((name, name) for name in ("jean-luc.2", "badminton", "иван", "山田たろう", "अनीता", "محمد")),
    ],
)
def test_a_name_is_put_in_its_normal_form(typed, name):
    assert names.chosen(typed, DOMAIN) == name


@pytest.mark.parametrize(
    "typed",
    [
        *("", "a", "a" * 25, "山" * 22, "ada lovelace", "7of9", "ada.", "a..b", "../ada", "a,b=c", "ada🎲", "\udcff"),
        *("ada@example.org", "ada@club.example/phone", "p\u0430ul"),
        *("Admin", "adm1n", "club-admin", "guest-1f2e", "Guest7", "lobby", "1obby", "postmaster"),
    ],
)
def test_a_name_that_is_odd_mixed_or_the_halls_own_is_refused(typed):
    with pytest.raises(Refusal) as refused:
        names.chosen(typed, DOMAIN)
    assert refused.value.code == "name"


@pytest.mark.parametrize("name", ["bob", "b0b", "b.ob", "böb", "\u0430\u0434\u0430", "rnia"])
def test_a_name_that_could_pass_for_a_taken_one_is_refused(name):
    names.require_distinct(name, {"bobby", "ada2"})
    with pytest.raises(Refusal):
        names.require_distinct(name, {"bob", "mia", "\u0430\u0434a"})


def test_a_password_goes_through_saslprep():
    assert passwords.chosen("cafe\u0301\u00a0au la\u00adit \u2168 🎲", "ada") == "café au lait IX 🎲"


@pytest.mark.parametrize(
    "typed",
    ["too short", "abcde" * 41, "aaaaaaaaaaaa", "1234567890", "Ada.Lovelace", "a tab\tin it", "\u1d2c new letter"],
)
def test_a_password_that_is_weak_or_that_clients_cannot_send_is_refused(typed):
    with pytest.raises(Refusal) as refused:
        passwords.chosen(typed, "ada.lovelace")
    assert refused.value.code == "password"
