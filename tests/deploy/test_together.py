"""Services that share a process."""

import asyncio
from functools import partial

import pytest

from deploy import services
from deploy.together import restarting
from tablehall import Failure


@pytest.fixture(autouse=True)
def no_settings(monkeypatch):
    monkeypatch.setattr(services, "keep_current", lambda *_: asyncio.sleep(0))


async def fail(_):
    raise Failure("the port is in use.")


async def test_a_failure_lets_the_others_stop_in_order_and_then_ends_the_process():
    stopped = []

    async def serve(_):
        try:
            await asyncio.Future()
        finally:
            await asyncio.sleep(0)
            stopped.append(True)

    with pytest.raises(Failure, match="in use") as fault:
        await services.serve_all([serve, fail], None, None)
    assert stopped
    assert fault.traceback[-1].name == "fail"


async def test_a_service_that_the_hall_can_do_without_starts_again_alone():
    starts = asyncio.Queue()

    async def house(_):
        starts.put_nowait(True)
        raise Failure("wrong password.")

    async def web(_):
        await starts.get()
        await starts.get()
        raise Failure("outlived the house.")

    with pytest.raises(Failure, match="outlived"):
        await services.serve_all([partial(restarting, house), web], None, None)
