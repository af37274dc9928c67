"""Which challenges a bot takes."""

import pytest

from tablehall.bot.policy import Policy

BLITZ = {"from": "ana@far.test", "game": "chess", "title": "chess 5+3", "rated": False}


@pytest.mark.parametrize(
    "rule", [{}, {"opponents": ["ana@far.test"]}, {"opponents": ["far.test"]}, {"rated": False}, {"speeds": ["blitz"]}]
)
def test_a_challenge_that_fits_meets_no_objection(rule):
    assert Policy(["chess"], **rule).objection(BLITZ) is None


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        ({"games": ["poker"]}, "does not play chess"),
        ({"opponents": ["ben@far.test", "ar.test"]}, "not among its opponents"),
        ({"rated": True}, "only rated"),
        ({"speeds": ["bullet", "rapid"]}, "does not play blitz"),
    ],
)
def test_each_rule_says_why_it_objects(rule, why):
    assert why in Policy(**{"games": ["chess"]} | rule).objection(BLITZ)


def test_speeds_do_not_bar_a_game_with_its_own_timer():
    poker = BLITZ | {"game": "poker", "title": "no-limit hold'em 1/2"}
    assert Policy(["poker"], speeds=["blitz"]).objection(poker) is None
