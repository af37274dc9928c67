"""The kit's tests run on a loop whose time jumps to the next timer, so that waits cost nothing."""

import asyncio

import pytest


@pytest.fixture
async def fast_forward(monkeypatch):
    loop, now = asyncio.get_running_loop(), 0.0
    select = loop._selector.select

    def jump(timeout):
        nonlocal now
        now += timeout or 0
        return select(None if timeout is None else 0)

    monkeypatch.setattr(loop, "time", lambda: now)
    monkeypatch.setattr(loop._selector, "select", jump)
    return loop
