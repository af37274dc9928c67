"""Challenges to people who have never been here, and how anyone is left in peace."""

import pytest

from arbiter.lobby import invitations, matchmaking
from tablehall.seconds import DAY
from tablehall.wire.xml import element
from tests.arbiter.card_room import house
from tests.arbiter.stage import DESK, GUEST, Person

ZOE = "zoe@far.example"


@pytest.fixture
def zoe(hall):
    """She has never logged in."""
    return Person(hall, f"{ZOE}/phone")


async def invites(person, address):
    return "sent an invitation" in await person.says(f"challenge {address} chess")


async def test_an_invitation_is_one_short_message_and_a_reply_accepts_it(hall, zoe):
    ana = await hall.person("ana")
    assert await invites(ana, ZOE)
    [invitation] = zoe.bodies
    assert len(invitation) < 200
    assert all(words in invitation for words in (ana.bare, "chess 10+5", '"accept"', '"stop"'))
    await hall.wait(3600)
    await zoe.says("Accept!")
    assert (zoe.state.status, zoe.state.table) == ("playing", ana.state.table)


async def test_nothing_follows_an_invitation_that_is_withdrawn_or_expires(hall, zoe):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    assert await invites(ana, ZOE)
    assert await invites(ben, ZOE)
    await ana.says("cancel")
    await hall.wait(DAY + 1)
    assert (len(zoe.stanzas), len(ben.notices("expired"))) == (2, 1)


async def test_an_address_gets_one_invitation_from_each_sender_and_two_a_week(strict_hall):
    ana, ben, cem = [await strict_hall.person(name) for name in ("ana", "ben", "cem")]
    assert [await invites(person, ZOE) for person in (ana, ana, ben, cem)] == [True, False, True, False]
    assert "Too many invitations to that address. Try again in 84 hours." in cem.read
    await strict_hall.wait(7 * DAY)
    assert await invites(cem, ZOE)


@pytest.mark.parametrize("first", ["cancel", "play chess", "seeks"], ids=["cancelled", "lapsed", "open"])
async def test_an_invitation_can_be_corrected_at_no_cost_to_other_senders(strict_hall, first):
    await house(strict_hall)
    ana, ben = await strict_hall.person("ana"), await strict_hall.person("ben")
    zoe = Person(strict_hall, f"{ZOE}/phone")
    await invites(ana, ZOE)
    await ana.says(first)
    await ana.commands(f"challenge {ZOE} chess 3+2")
    assert "chess 3+2 at hall.example, in place of their last offer" in zoe.read
    assert await invites(ben, ZOE)
    await zoe.says(f"accept {ana.bare}")
    assert zoe.state.view["title"] == "chess 3+2"


@pytest.mark.parametrize("answer", ["accept", "accept ana@example.net"])
async def test_later_corrections_stand_unsent_and_are_not_accepted_unseen(strict_hall, answer):
    ana, zoe = await strict_hall.person("ana"), Person(strict_hall, f"{ZOE}/phone")
    for minutes in range(1, 8):
        await ana.says("cancel")
        await ana.commands(f"challenge {ZOE} chess {minutes}+0")
    assert [notice.data["title"] for notice in zoe.notices("challenge")] == ["chess 1+0", "chess 2+0", "chess 3+0"]
    assert f'Ask them to write "accept" to {DESK}' in (await ana.commands(f"challenge {ZOE} chess 9+0")).text
    await strict_hall.crash()
    assert "Do you accept chess 9+0" in await zoe.says(answer)
    await zoe.says("yes")
    assert zoe.state.view["title"] == "chess 9+0"


async def test_an_invitation_that_is_refused_is_not_counted(strict_hall, monkeypatch):
    ana = await strict_hall.person("ana")
    await ana.says("seek chess")
    monkeypatch.setattr(matchmaking, "MOST_OPEN", 1)
    assert not await invites(ana, ZOE)
    await ana.says("cancel")
    assert await invites(ana, ZOE)


async def test_an_account_sends_ten_invitations_a_day(strict_hall):
    ana = await strict_hall.person("ana")
    assert [await invites(ana, f"friend@far{n}.example") for n in range(11)] == [True] * 10 + [False]


@pytest.mark.parametrize(
    ("limit", "sender", "recipient"),
    [
        ("INVITATIONS_FROM_DOMAIN", "ana{}@near.example", "zoe@far{}.example"),
        ("INVITATIONS_TO_DOMAIN", "ana@near{}.example", "zoe{}@far.example"),
    ],
)
async def test_invitations_from_and_to_one_server_are_limited(strict_hall, monkeypatch, limit, sender, recipient):
    monkeypatch.setattr(invitations, limit, invitations.Rate("invitations", 2, DAY, "invitations"))
    sent = [await invites(await strict_hall.person(sender.format(n)), recipient.format(n)) for n in range(3)]
    assert sent == [True, True, False]


async def test_a_guest_cannot_invite(hall, zoe):
    assert "guests cannot invite" in await (await hall.person(GUEST)).says(f"challenge {ZOE} chess")
    assert not zoe.stanzas


@pytest.mark.parametrize(
    ("words", "undo", "others_may"),
    [("stop", "unblock", False), ("block Ana@example.net", "unblock ana@example.net", True)],
)
async def test_stop_and_block_hold_over_a_restart_until_they_are_undone(hall, zoe, words, undo, others_may):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await invites(ana, ZOE)
    await zoe.says(words)
    assert "nothing to accept" in await zoe.says("accept")
    await hall.crash()
    assert "takes no challenge from you" in await ana.says(f"challenge {ZOE} chess")
    await ben.says(f"challenge {ZOE} chess")
    assert len(zoe.notices("challenge")) == 1 + others_may
    await zoe.says(undo)
    assert "You have challenged" in await ana.says(f"challenge {ZOE} chess")


async def test_the_sender_hears_of_a_bounce_from_the_recipients_server_only(hall, zoe):
    ana = await hall.person("ana")
    await invites(ana, ZOE)
    for sender, told in ("eve@example.net", 0), (ZOE, 1):
        await hall.feed(element("message", type="error", from_=sender, to=DESK, id=zoe.stanzas[0].get("id")))
        assert len(ana.notices("undelivered")) == told
    assert f"could not be delivered to {ZOE}" in ana.read
    await zoe.says("accept")
    assert ana.state.status == "playing"
