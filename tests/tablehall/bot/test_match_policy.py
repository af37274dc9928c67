"""Which challenges a bot takes."""

import pytest

from tablehall.bot.match_policy import MatchPolicy

FROM_AN_OLD_HALL = {"from": "ana@far.test", "game": "chess", "rated": False}
BLITZ = FROM_AN_OLD_HALL | {"time_control": ["blitz", 300, 3, 0]}


@pytest.mark.parametrize(
    "rule", [{}, {"opponents": ["ana@far.test"]}, {"opponents": ["far.test"]}, {"rated": False}, {"speeds": ["blitz"]}]
)
def test_a_challenge_that_fits_meets_no_objection(rule):
    assert MatchPolicy(["chess"], **rule).objection(BLITZ) is None


@pytest.mark.parametrize(
    ("rule", "reason", "why"),
    [
        ({"games": ["poker"]}, "game=poker", "does not play chess"),
        ({"opponents": ["ben@far.test", "ar.test"]}, "opponent", "not among its opponents"),
        ({"rated": True}, "rated", "only rated"),
        ({"speeds": ["bullet", "rapid"]}, "speed=bullet,rapid", "does not play blitz"),
    ],
)
def test_each_rule_says_why_it_objects(rule, reason, why):
    objection = MatchPolicy(**{"games": ["chess"]} | rule).objection(BLITZ)
    assert objection.reason == reason
    assert why in objection.text


def test_speeds_do_not_bar_a_game_with_its_own_timer():
    poker = BLITZ | {"game": "poker", "time_control": [None, None, None, None]}
    assert MatchPolicy(["poker"], speeds=["blitz"]).objection(poker) is None


def test_a_game_of_unknown_speed_is_declined_only_by_a_bot_that_chooses_speeds():
    assert MatchPolicy(["chess"]).objection(FROM_AN_OLD_HALL) is None
    assert "too old" in MatchPolicy(["chess"], speeds=["blitz"]).objection(FROM_AN_OLD_HALL).text
