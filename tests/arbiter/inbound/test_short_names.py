"""A short name is someone whom the caller knows, or else who is online on their domain. Otherwise the hall asks."""

import pytest

from arbiter.live.changes import FINISHED_SECONDS
from components.runtime.db.schema import members
from components.runtime.xmpp import room_notes
from games.chess import Chess
from tablehall import Refusal
from tests.arbiter.stage import ADMIN, play

BEN, FAR_BEN, OTHER_BEN = "ben@example.net", "ben@far.example", "ben@other.example"


def challenged(hall, person):
    return [sent.opponent for sent in hall.hall.challenges.sent_by(person.bare)]


async def have_played(hall, opponent):
    ana, other = await hall.pair(names=("ana", opponent))
    await play(ana, other, "e4 e5 resign")
    await hall.wait(FINISHED_SECONDS)
    return ana, other


@pytest.mark.parametrize("name", ["ben", "Ben", "@ben", "ben,"])
async def test_a_name_is_whoever_is_online_on_ones_own_domain(any_hall, name):
    ana, *_ = [await any_hall.person(one) for one in ("ana", BEN, FAR_BEN)]
    await ana.says(f"challenge {name} chess")
    assert challenged(any_hall, ana) == [BEN]


async def test_a_past_opponent_comes_first_though_offline_and_is_named_in_full(any_hall):
    ana, far_ben = await have_played(any_hall, FAR_BEN)
    await far_ben.log("logout")
    await any_hall.person(BEN)
    assert FAR_BEN in await ana.says("challenge ben chess")
    assert challenged(any_hall, ana) == [FAR_BEN]


@pytest.mark.parametrize("account", [FAR_BEN, BEN], ids=["online elsewhere", "offline here"])
async def test_anyone_else_is_offered_in_full_and_yes_takes_them(hall, account):
    ana, ben = await hall.person("ana"), await hall.person(account)
    if account == BEN:
        await ben.log("logout")
        await hall.database.run(lambda db: db.execute(members.insert().values(jid=BEN, joined_at=0, seen_at=0)))
    assert await ana.says("challenge ben chess 3+2") == f'Do you mean {account}? Type "yes" or "no".'
    assert challenged(hall, ana) == []
    await ana.says("yes")
    assert challenged(hall, ana) == [account]


async def test_of_two_known_namesakes_either_is_chosen_by_address(hall):
    await have_played(hall, FAR_BEN)
    ana, _ = await have_played(hall, OTHER_BEN)
    question = await ana.says("challenge ben chess")
    assert question.startswith(f"Do you mean {OTHER_BEN}?")
    assert FAR_BEN in question
    await ana.says(FAR_BEN)
    assert challenged(hall, ana) == [FAR_BEN]


@pytest.mark.parametrize("words", ["challenge ben chess", "block ben"])
async def test_a_stranger_cannot_take_a_name_over_by_sending_a_challenge(hall, words):
    ana, _, stranger = [await hall.person(one) for one in ("ana", BEN, FAR_BEN)]
    await stranger.says(f"challenge {ana.bare} chess")
    assert (await ana.says(words)).startswith(f"Do you mean {BEN}?")


@pytest.mark.parametrize(("words", "plays"), [("accept ben", True), ("decline ben", False)])
async def test_an_answer_is_for_the_namesake_who_asked(any_hall, words, plays):
    ana, _, far_ben = [await any_hall.person(one) for one in ("ana", BEN, FAR_BEN)]
    await far_ben.says(f"challenge {ana.bare} chess")
    await ana.says(words)
    assert (bool(far_ben.states), challenged(any_hall, far_ben)) == (plays, [])


@pytest.mark.parametrize("name", ["ben", "ben0", "stefan92"], ids=["plain", "like a table's name", "like an id"])
@pytest.mark.parametrize(("offer", "verb"), [("seek chess", "accept"), ("open chess", "sit")])
async def test_a_seek_or_a_seat_is_taken_by_name(any_hall, name, offer, verb):
    ana, ben = await any_hall.person("ana"), await any_hall.person(name)
    await ben.says(offer)
    await ana.says(f"{verb} {name}")
    assert ben.state.status == "playing"


async def test_an_account_that_is_named_after_a_table_does_not_stand_for_it(any_hall):
    ana, ben = await any_hall.person("ana"), await any_hall.person("ben")
    await ben.says("open chess")
    impostor = await any_hall.person(ben.state.table)
    await impostor.says("open chess")
    await ana.says(f"sit {ben.state.table}")
    assert (ben.state.status, impostor.state.status) == ("playing", "waiting")


async def test_watch_finds_the_live_game_and_never_a_private_one(any_hall):
    ana = await any_hall.person("ana")
    await any_hall.pair("chess private", ("cara", "dev"))
    assert "at no public table" in await ana.says("watch cara")
    await any_hall.pair("chess 3 days", ("cara", "eli"))
    cara, _ = await any_hall.pair("poker", ("cara", "fay"))
    assert (await ana.commands("watch cara")).data["table"] == cara.state.table
    await any_hall.pair("chess", ("cara", "gus"))
    assert f'"watch {cara.state.table}"' in await ana.says("watch cara")


async def test_a_block_is_made_and_undone_by_name(hall):
    ana, _ = await hall.person("ana"), await hall.person(BEN)
    await ana.says(f"block {FAR_BEN}")
    await ana.says("unblock ben")
    await ana.says("block ben")
    assert hall.hall.profiles[ana.bare].preferences.blocked == [BEN]


@pytest.mark.parametrize("words", ["rating ben", "history ben", "history ben 2"])
async def test_records_are_asked_for_by_name(hall, words):
    ana, _ = await hall.person("ana"), await hall.person(BEN)
    assert (await ana.commands(words)).data["jid"] == BEN


@pytest.mark.parametrize(("account", "words"), [("ana", "erase me ana"), (ADMIN, "ban zed"), ("ana", "rating zed")])
async def test_an_erasure_and_an_unknown_name_need_the_address_in_full(hall, account, words):
    with pytest.raises(Refusal) as refused:
        await (await hall.person(account)).commands(words)
    assert refused.value.condition == "malformed"


async def test_in_a_room_a_name_that_is_nobodys_leaves_the_words_talk(hall):
    ana, _ = await hall.person("ana"), await hall.person(BEN)
    for words in ("watch closely", "block party", "challenge ben chess"):
        await ana.says_in("lobby", words)
    assert [talk.text for talk in hall.notes(room_notes.Talk)] == ["watch closely", "block party"]
    assert challenged(hall, ana) == [BEN]


async def test_a_games_own_action_comes_before_a_name(hall, monkeypatch):
    ana, _ = await hall.pair()
    monkeypatch.setattr(Chess, "understands", lambda _, words: words == "block ben")
    assert "Type a move" in await ana.says("block ben")
    assert hall.hall.profiles[ana.bare].preferences.blocked == []
