"""Games import their libraries before anyone waits for them."""

import threading
from types import SimpleNamespace

import pytest

from arbiter.live import warm_up
from games.chess import Chess
from games.poker import Poker


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(warm_up, "DELAY_SECONDS", 0)
    monkeypatch.setattr(warm_up, "LULL_SECONDS", 1e-6)


@pytest.mark.parametrize(("busy", "waited"), [(0, 1), (5, 6), (1000, warm_up.MOST_BUSY_SECONDS)])
async def test_it_waits_for_a_lull_but_not_for_ever(monkeypatch, busy, waited):
    readings, started = [], []

    def process_time():
        readings.append(min((len(readings) + 1) // 2, busy))
        return readings[-1]

    monkeypatch.setattr(warm_up, "time", SimpleNamespace(process_time=process_time))
    monkeypatch.setattr(warm_up, "_start_one", lambda _: started.append(len(readings) // 2))
    await warm_up.warm_up()
    assert set(started) == {waited}


async def test_each_game_is_started_off_the_event_loop_and_a_broken_one_stops_no_other(monkeypatch, caplog):
    threads, start = [], Poker.start
    monkeypatch.setattr(Chess, "start", lambda *_: 1 / 0)
    monkeypatch.setattr(Poker, "start", lambda *args: start(*args) and threads.append(threading.current_thread()))
    await warm_up.warm_up()
    assert [thread is threading.main_thread() for thread in threads] == [False]
    assert caplog.messages == ["The game 'chess' cannot be started with its default options."]
