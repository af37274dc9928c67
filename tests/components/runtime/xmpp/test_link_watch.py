"""A link is silent when nothing comes back, and never because it is idle or busy."""

from types import SimpleNamespace

import pytest

from components.runtime.xmpp.link_watch import BURST_BYTES, TICK_SECONDS, LinkWatch


@pytest.fixture
def link():
    link = SimpleNamespace(echoes=0, told=[])
    link.watch = LinkWatch(lambda: setattr(link, "echoes", link.echoes + 1), link.told.append)

    def passes(seconds, *, data=False, echoed=False):
        for _ in range(round(seconds / TICK_SECONDS)):
            before = link.echoes
            link.watch.tick()
            if data or (echoed and link.echoes > before):
                link.watch.hear(echo=echoed and link.echoes > before)

    link.passes = passes
    return link


def test_an_idle_link_is_kept_talking_by_two_echoes_a_second(link):
    link.passes(60, echoed=True)
    assert (link.told, link.echoes, link.watch.seems_dead) == ([], 120, False)


def test_silence_is_told_once_after_a_second_and_its_end_at_once(link):
    link.passes(0.75)
    assert link.told == []
    link.passes(2.25)
    assert (link.told, link.watch.seconds_lost, link.watch.seems_dead) == ([1], 3, False)
    link.watch.hear(echo=False)
    assert (link.told, link.watch.seconds_lost) == ([1, None], 0)


def test_after_five_seconds_of_silence_the_link_seems_dead(link):
    link.passes(5)
    assert link.watch.seems_dead


def test_a_busy_server_that_is_seconds_behind_stops_no_clock(link):
    for _ in range(10):
        link.passes(4, data=True)
        link.watch.hear(echo=True)
    assert link.told == []


def test_a_server_that_sends_but_does_not_read_is_noticed_and_given_longer(link):
    link.passes(29, data=True)
    assert (link.told, link.watch.seems_dead) == ([5], False)
    link.passes(1, data=True)
    assert link.watch.seems_dead


def test_a_long_silence_ends_with_its_echo(link):
    link.passes(20)
    link.watch.hear(echo=True)
    assert (link.told, link.watch.seems_dead) == ([1, None], False)


def test_a_server_that_has_a_burst_to_read_stops_the_clocks_but_is_given_longer(link):
    link.watch.sent_bytes += BURST_BYTES
    link.passes(29)
    assert (link.told, link.watch.seems_dead) == ([1], False)
    link.passes(1)
    assert link.watch.seems_dead
    link.passes(1, echoed=True)
    link.passes(5)
    assert link.watch.seems_dead
