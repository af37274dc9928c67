"""What one address may ask of the front."""

import pytest
from aiohttp import web

from deploy.front import limits
from deploy.front.limits import MOST_CONNECTIONS, REQUESTS, AddressLimits

PHONES = 60


def test_a_club_behind_one_router_can_load_the_page_in_the_same_instant():
    counts = AddressLimits(lambda: 0)
    assert all(counts.admit("192.0.2.7") for _ in range(PHONES * 8))
    for _ in range(PHONES * 40):
        counts.count_request("192.0.2.7")


def test_requests_are_counted_by_the_64_of_an_ipv6_address_and_refill():
    now = [0]
    counts = AddressLimits(lambda: now[0])
    for number in range(REQUESTS.count):
        counts.count_request(f"2001:db8::{number:x}")
    with pytest.raises(web.HTTPTooManyRequests) as refusal:
        counts.count_request("2001:db8::1:2:3:4")
    counts.count_request("2001:db8:0:1::1")
    now[0] += int(refusal.value.headers["Retry-After"])
    counts.count_request("2001:db8::1")


def test_a_closed_connection_makes_room_for_another():
    counts = AddressLimits(lambda: 0)
    assert sum(counts.admit("192.0.2.7") for _ in range(MOST_CONNECTIONS + 5)) == MOST_CONNECTIONS
    assert counts.admit("192.0.2.8")
    counts.release("192.0.2.7")
    assert [counts.admit("192.0.2.7"), counts.admit("192.0.2.7")] == [True, False]


def test_many_addresses_together_are_bounded_too(monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS_IN_ALL", 2)
    counts = AddressLimits(lambda: 0)
    assert [counts.admit(f"192.0.2.{number}") for number in range(3)] == [True, True, False]
