"""Domains as people type them."""

import pytest

from deploy import domain
from tablehall import UsageError


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("club.example", "club.example"),
        (" Club.EXAMPLE. ", "club.example"),
        ("HTTPS://chess.club.example/", "chess.club.example"),
        ("Bücher.example", "bücher.example"),
        ("Bu\u0308cher。example", "bücher.example"),
        ("XN--bcher-kva.example", "bücher.example"),
    ],
)
def test_each_spelling_gives_the_same_domain(typed, meant):
    assert domain.read(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        *("", "localhost", "club", "192.0.2.7", "[::1]", "club.example:443", "club.example/chess", "ada@club.example"),
        *("*.club.example", "club..example", "-club.example", "my club.example", 'a".example', "\udcff.example"),
        *("straße.example", "xn--strae-oqa.example", f"{'a' * 64}.example", f"{'a.' * 100}example"),
    ],
)
def test_what_is_no_public_domain_is_refused(typed):
    with pytest.raises(UsageError, match="domain"):
        domain.read(typed)


def test_certificates_and_dns_get_the_names_in_ascii():
    prefixes = ("", "login.", "arbiter.", "rooms.", "guest.")
    assert domain.names("bücher.example") == [f"{prefix}xn--bcher-kva.example" for prefix in prefixes]
