"""Which answers to pings, and how much silence, log a device out."""

import pytest

from components.runtime.xmpp.login_notes import Playing, Seen
from login.pings import PAUSE_SECONDS, PINGS_A_SECOND
from tests.components.runtime.wire import LOGIN, ROOMS, error
from tests.login.visitors import ANA, BEN, news, presence

LEFT, BOUNCE = [("member-logout", ANA)], "service-unavailable"


@pytest.fixture(autouse=True)
async def connected(login):
    login.component.on_connection(True)


def wait(login, seconds):
    for _ in range(seconds):
        login.component.tick()


def answer(login, condition=None):
    """Answers each of Ana's waiting pings, with an error if a condition is given. Returns how many there were."""
    type, content = ("error", error(condition)) if condition else ("result", "")
    for ping in (pings := login.take(ANA)):
        login.feed(f"<iq type='{type}' id='{ping.get('id')}' from='{ANA}' to='{LOGIN}'>{content}</iq>")
    return len(pings)


def arrive(login, condition=None):
    """Ana types a command just after a round, and answers her first ping."""
    wait(login, 1)
    login.note(Seen(jid=ANA))
    assert answer(login, condition) == 1
    assert news(login) == [("member-login", ANA)]


def play(login, seconds, answering=lambda: None):
    for _ in range(seconds // 20):
        login.note(Playing(jids=[ANA]))
        wait(login, 20)
        answering()


@pytest.mark.parametrize(
    ("condition", "online"),
    [(None, True), ("feature-not-implemented", True), (BOUNCE, False), ("remote-server-not-found", False)],
)
async def test_the_answer_to_a_ping_after_a_restart_says_who_is_online(login, condition, online):
    presence(login, ANA)
    await login.restart()
    wait(login, 1)
    assert answer(login, condition) == 1
    wait(login, 120)
    assert news(login) == ([] if online else LEFT)
    assert login.take(ANA) == []


async def test_a_player_who_has_answered_and_now_bounces_has_left_a_second_after_the_arbiter_asks(login):
    arrive(login)
    login.note(Playing(jids=[ANA, BEN]))
    wait(login, 1)
    assert (answer(login, BOUNCE), news(login), login.take(BEN)) == (1, LEFT, [])


async def test_only_the_arbiter_has_a_device_pinged(login):
    arrive(login)
    for sender in (BEN, ROOMS):
        login.note(Playing(jids=[ANA]), sender)
    wait(login, 1)
    assert login.take(ANA) == []


@pytest.mark.parametrize("pass_time", [wait, play])
async def test_a_phone_may_sleep_for_a_quarter_of_an_hour_again_and_again(login, pass_time):
    arrive(login)
    for _ in range(5):
        pass_time(login, 15 * 60)
        answer(login)
    assert news(login) == []


async def test_a_sleeping_phone_has_left_when_its_session_ends(login):
    arrive(login)
    wait(login, 600)
    answer(login, "recipient-unavailable")
    assert news(login) == LEFT


async def test_a_device_that_stays_silent_is_logged_out_in_the_end(login):
    arrive(login)
    wait(login, 26 * 60)
    assert news(login) == LEFT


@pytest.mark.parametrize("condition", [BOUNCE, "forbidden", "not-allowed"])
async def test_a_client_that_has_always_declined_pings_stays_in_even_over_a_restart(login, condition):
    arrive(login, condition)
    play(login, 3600, lambda: answer(login, condition))
    assert news(login) == []
    await login.restart()
    wait(login, 1)
    assert (answer(login, condition), news(login)) == (1, [])


async def test_it_is_logged_out_a_day_after_it_was_last_in_a_live_game(login):
    arrive(login, BOUNCE)
    wait(login, 23 * 3600)
    play(login, 20)
    wait(login, 23 * 3600)
    answer(login, BOUNCE)
    assert news(login) == []
    wait(login, 2 * 3600)
    assert news(login) == LEFT


async def test_it_is_logged_out_when_its_server_dies(login):
    arrive(login, BOUNCE)
    wait(login, PAUSE_SECONDS)
    answer(login, "remote-server-not-found")
    assert news(login) == LEFT


async def test_once_it_has_answered_a_ping_a_bounce_counts(login):
    arrive(login, BOUNCE)
    play(login, 20, lambda: answer(login))
    await login.restart()
    play(login, 20, lambda: answer(login, BOUNCE))
    assert news(login) == LEFT


async def test_the_next_client_at_its_address_is_judged_afresh(login):
    arrive(login, BOUNCE)
    presence(login, ANA, "unavailable")
    presence(login, ANA)
    await login.restart()
    play(login, 20, lambda: answer(login, BOUNCE))
    assert news(login) == LEFT


async def test_a_device_that_was_seen_while_login_was_down_is_not_taken_for_one_that_declines(login):
    login.note(Seen(jid=ANA, just_now=False))
    play(login, 20, lambda: answer(login, BOUNCE))
    assert news(login) == [("member-login", ANA), *LEFT]


async def test_a_late_error_does_not_log_out_a_device_that_has_spoken_since(login):
    presence(login, ANA)
    await login.restart()
    wait(login, 1)
    presence(login, ANA)
    assert (answer(login, BOUNCE), news(login)) == (1, [])


async def test_silence_does_not_count_while_the_server_is_away_however_often_that_is(login):
    arrive(login)
    for _ in range(10):
        login.component.on_connection(False)
        wait(login, 2_000)
        login.component.on_connection(True)
        wait(login, 1)
    assert news(login) == []


async def test_pings_of_each_kind_are_paced(login):
    def pings_after(seconds):
        wait(login, seconds)
        return sum(stanza.tag == "iq" for stanza in login.take())

    for jid in (crowd := [f"member{number}@far.example/x" for number in range(PINGS_A_SECOND + 7)]):
        presence(login, jid)
    assert pings_after(0) == PINGS_A_SECOND
    assert [pings_after(1) for _ in range(3)] == [PINGS_A_SECOND, 7, 0]
    login.note(Playing(jids=crowd))
    assert [pings_after(1) for _ in range(3)] == [PINGS_A_SECOND, 7, 0]
