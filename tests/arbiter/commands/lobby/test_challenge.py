"""Finding a game."""

import pytest
from sqlalchemy import insert

from components.runtime.db.schema import members
from tablehall import Refusal
from tests.arbiter.stage import HOUSE


async def test_a_challenge_names_its_sender_and_game_and_says_how_to_answer(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    assert "They are online." in await ana.says("Challenge BEN@Example.NET Chess 5+3 black")
    assert ben.read.startswith("ana@example.net challenges you to chess 5+3")
    assert '"accept"' in ben.read
    await ben.says("Accept")
    assert (ana.state.seat, ben.state.seat, ben.state.turn) == (1, 0, (0,))


async def test_the_challenger_is_told_that_a_member_is_offline(hall):
    row = {"jid": "ben@example.net", "joined_at": 0, "seen_at": 0}
    await hall.database.run(lambda connection: connection.execute(insert(members), row))
    assert "They are offline." in await (await hall.person("ana")).says("challenge ben@example.net chess")


async def test_the_challenger_is_told_that_a_member_is_playing(hall):
    await hall.pair()
    assert "already playing" in await (await hall.person("cat")).says("challenge ben@example.net chess")


async def test_the_challenger_is_told_that_someone_is_no_member(hall):
    assert "not a member" in await (await hall.person("ana")).says("challenge nobody@example.net chess")


async def test_of_two_challenges_accept_asks_which(hall):
    ana, ben, cat = [await hall.person(name) for name in ("ana", "ben", "cat")]
    for challenger in (ana, cat):
        await challenger.says("challenge ben@example.net chess")
    assert "(chess 10+5 with cat@example.net)" in await ben.says("accept")
    await ben.says("accept cat@example.net")
    assert set(ben.state.view["players"]) == {ben.bare, cat.bare}


@pytest.mark.parametrize(("who", "words", "told"), [(1, "decline", "declined"), (0, "cancel", "withdrawn")])
async def test_a_declined_or_cancelled_challenge_cannot_be_accepted(hall, who, words, told):
    both = ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says("challenge ben@example.net chess")
    await both[who].says(words)
    assert told in both[1 - who].read
    assert "nothing to accept" in await ben.says("accept")


async def test_a_challenge_survives_a_crash_and_then_expires(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says("challenge ben@example.net chess")
    await hall.crash(down=10_000)
    await hall.wait(1)
    assert len(hall.hall.challenges.sent_to(ben.bare)) == 1
    await hall.wait(600)
    assert "expired" in ana.read
    assert "nothing to accept" in await ben.says("accept")


async def test_seeks_pair_only_on_the_same_terms(hall):
    ana, ben, cat = [await hall.person(name) for name in ("ana", "ben", "cat")]
    await ana.says("seek chess 5+3")
    await ben.says("seek chess 10+0")
    await cat.says("seek chess 5+3")
    assert (ana.state.table, ben.states) == (cat.state.table, [])


async def test_play_seats_the_house_at_once_and_sends_it_no_bodies(hall):
    bot, ana = await hall.person(HOUSE[0]), await hall.person("ana")
    await ana.says("play chess white")
    assert ana.state.view["players"] == [ana.bare, bot.bare]
    assert (bot.state.seat, bot.bodies) == (1, [])


async def test_play_without_a_house_suggests_seek(hall):
    assert '"seek chess"' in await (await hall.person("ana")).says("play chess")


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("challenge", "challenge ADDRESS GAME"),
        ("challenge ben chess", "ana@example.net"),
        ("challenge ana@example.net chess", "cannot challenge yourself"),
        ("seek go", "chess"),
        ("seek chess 0+0", '"5+3"'),
        ("seek chess 999+0", "180 minutes"),
        ("seek chess white black", "Leave one of them out"),
        ("seek poker 5+3", "own timer"),
        ("sit abc2", '"tables"'),
        ("who 0", "from 1"),
        ("x" * 1001, "1000 characters"),
    ],
)
async def test_a_wrong_command_says_what_to_type_in_chat_and_as_an_iq(hall, words, advice):
    ana = await hall.person("ana")
    assert advice in await ana.says(words)
    with pytest.raises(Refusal) as refusal:
        await ana.commands(words)
    assert refusal.value.text == ana.read


async def test_a_correspondence_game_does_not_make_someone_busy(any_hall):
    _, ben = await any_hall.pair("chess 3 days white")
    await any_hall.pair(names=("dan", "eve"))
    cat = await any_hall.person("cat")
    assert (await cat.commands(f"challenge {ben.bare} chess")).data["presence"] == "online"
    people = (await cat.commands("who")).data["people"]
    assert {one["jid"].partition("@")[0] for one in people if one["playing"]} == {"dan", "eve"}
