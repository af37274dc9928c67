"""Whom a bot challenges, and how often."""

import pytest

from tablehall.bot.challenger import Challenger
from tablehall.bot.match_policy import MatchPolicy


def someone(jid, bot=False, playing=False):
    return {"jid": jid, "bot": bot, "playing": playing}


def minutes_of_challenges(whom, online, minutes, *, accepts=False, **rules):
    now, sent = 0, []
    challenger = Challenger(MatchPolicy(["chess"], challenges=[(whom, "chess")], **rules), lambda: now)
    for now in range(0, minutes * 60, 10):
        if challenger.is_due and (chosen := challenger.choose(online, ["me@test"])):
            sent.append(now / 60)
            challenger.met([chosen[0]] if accepts else [])
    return sent


@pytest.mark.parametrize(
    ("bot", "accepts", "span", "minutes"),
    [
        (True, True, 3, [0, 1, 2]),
        (True, False, 100, [0, 10, 30, 70]),
        (False, True, 150, [0, 60, 120]),
        (False, False, 500, [0, 60, 180, 420]),
    ],
)
def test_whoever_does_not_accept_is_left_alone_ever_longer(bot, accepts, span, minutes):
    assert minutes_of_challenges("ana@test", [someone("ana@test", bot)], span, accepts=accepts) == minutes


def test_any_bot_means_an_idle_one_that_is_allowed_and_never_a_person():
    online = [someone("ana@test"), someone("me@test", True), someone("b@test", True, True), someone("b@far", True)]
    assert minutes_of_challenges("bots", online, 5, opponents=["test"]) == []
    assert minutes_of_challenges("bots", online, 5) == [0]


@pytest.mark.parametrize("online", [[], [someone("ana@test", playing=True)]])
def test_a_person_who_is_away_or_playing_is_not_asked(online):
    assert minutes_of_challenges("ana@test", online, 5) == []
