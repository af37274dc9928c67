"""Limits on joins, changes of nick, messages and queries."""

import pytest

from components.rooms.allowances import JOINS, MESSAGES, NICKS, QUERIES
from components.runtime.allowances import Allowances
from components.runtime.config.settings import Settings
from tablehall import Refusal
from tablehall.wire import address
from tablehall.wire.protocol import DISCO_ITEMS, PING
from tests.components.rooms.scene import ANA, ANAS_DESK, BEN, gist
from tests.components.runtime.wire import ROOMS, SETTINGS


async def test_an_account_that_joins_too_often_is_told_when_to_retry_and_then_can(scene):
    for number in range(JOINS.account.count):
        scene.knock(ANA, room=f"k{number}")
    scene.wire.take()
    scene.knock(ANAS_DESK)
    [refusal] = scene.wire.take()
    assert refusal.findtext("error[@type='wait']/{*}text") == "Too many joins. Try again in 1 s."
    scene.now += 1
    scene.join(ANAS_DESK)
    assert scene.heard(ANAS_DESK)[-1] == "subject: Poker"


async def test_nobody_hears_of_a_change_of_nick_that_is_one_too_many(scene):
    scene.gather(ANA, BEN)
    for number in range(NICKS.account.count):
        scene.presence(ANA, f"ana{number}")
    scene.wire.take()
    scene.presence(ANA, "anna")
    assert (scene.heard(ANA), scene.heard(BEN)) == (["policy-violation"], [])


async def test_a_flood_gets_one_warning_and_does_not_stop_others(scene):
    scene.gather(ANA, BEN)
    for _ in range(3 * MESSAGES.account.count):
        scene.say(ANA, "spam")
    scene.say(BEN, "call")
    assert [note.text for note in scene.wire.notes()] == ["spam"] * MESSAGES.account.count + ["call"]
    assert scene.heard(ANA)[MESSAGES.account.count :] == ["arbiter: Too many messages. Try again in 1 s."]


async def test_a_player_is_heard_when_others_on_their_server_have_used_up_its_messages(scene):
    enough = MESSAGES.domain.count // MESSAGES.account.count
    spectator, *flood = (f"u{number}@{address.domain(ANA)}/a" for number in range(enough + 1))
    scene.gather(ANA, spectator, *flood, playing=[address.bare(ANA)])
    for device in flood * MESSAGES.account.count:
        scene.say(device, "spam")
    scene.wire.take()
    scene.say(spectator, "fold!")
    scene.say(ANA, "call")
    assert [note.text for note in scene.wire.notes()] == ["call"]


@pytest.mark.parametrize("allowance", [JOINS, NICKS, MESSAGES])
def test_a_remote_server_has_an_allowance_for_all_its_accounts_but_the_halls_own_has_not(allowance):
    allowances = Allowances(SETTINGS, lambda: 0)
    for number in range(allowance.domain.count):
        allowances.charge(allowance, f"u{number}@far.example/a")
        allowances.charge(allowance, f"u{number}@hall.example/a")
    allowances.charge(allowance, "ana@hall.example/a")
    allowances.charge(allowance, "ana@other.example/a")
    with pytest.raises(Refusal, match=r"from your server\. Try again in"):
        allowances.charge(allowance, ANA)


def test_nothing_is_counted_when_limits_are_off():
    settings = Settings(domain="hall.example", xmpp={"secret": "test"}, limits={"enabled": False})
    allowances = Allowances(settings, lambda: 0)
    assert [allowances.charge(NICKS, ANA) for _ in range(1000)] == [None] * 1000


async def test_the_list_of_rooms_is_given_only_so_often_but_a_ping_is_always_answered(scene):
    query = f"<query xmlns='{DISCO_ITEMS}'/>"
    assert {scene.ask(ANA, ROOMS, query).get("type") for _ in range(QUERIES.account.count)} == {"result"}
    assert gist(scene.ask(ANA, ROOMS, query)) == "policy-violation"
    assert scene.ask(ANA, ROOMS, f"<ping xmlns='{PING}'/>").get("type") == "result"
    assert scene.ask(BEN, ROOMS, query).get("type") == "result"
