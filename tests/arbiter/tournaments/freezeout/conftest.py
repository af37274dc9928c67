"""Seats, buttons and cards fall alike in every run, since who shares a place depends on them."""

from random import Random

import pytest

from arbiter.table import Table


@pytest.fixture(autouse=True)
def seeded_chance(monkeypatch):
    monkeypatch.setattr(Table, "random", Random(1))
