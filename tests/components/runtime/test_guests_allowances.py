"""Guests share a joint allowance, and each keeps a small one of their own."""

import pytest

from components.runtime.allowances import Allowance, Allowances
from components.runtime.rate_limits import Limits, Rate
from tablehall import Refusal, Text
from tests.components.runtime.wire import SETTINGS

KNOCKS = Allowance.of("knocks", Text("knocks"), account=10, domain=30, seconds=60)


def granted(allowances, jid):
    """How many requests are allowed before the first refusal, and its code."""
    for count in range(1000):
        try:
            allowances.charge(KNOCKS, jid)
        except Refusal as refusal:
            return count, refusal.code
    pytest.fail("nothing was refused")


def test_guests_beyond_the_joint_allowance_get_only_their_shares():
    allowances = Allowances(SETTINGS, lambda: 0)
    each = [granted(allowances, f"g{number}@guest.hall.example/a") for number in range(6)]
    assert each == [*[(10, "knocks")] * 3, (8, "knocks-of-guests"), *[(2, "knocks-of-guests")] * 2]
    assert granted(allowances, "ana@hall.example") == granted(allowances, "ana@far.example") == (10, "knocks")


def test_a_rate_grants_part_of_an_amount_and_refills_evenly():
    now, chips = 0, Rate("chips", 100, 10)
    limits = Limits(True, lambda: now)
    assert [limits.spend_up_to(chips, "ana", 70) for _ in range(3)] == [70, 30, 0]
    now = 2
    assert limits.spend_up_to(chips, "ana", 70) == 20
