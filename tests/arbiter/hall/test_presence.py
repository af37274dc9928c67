"""Leaving in mid-game, coming back, and the opponent's claim."""

import pytest

from arbiter.hall.presence import ROUNDS, TOLD_DEPARTURES
from components.runtime.xmpp import login_notes, room_notes
from tests.arbiter.stage import LOGIN, Person, play


@pytest.fixture
async def left(hall):
    """Ben has just logged out, on his turn."""
    ana, ben = await hall.pair("chess 5+3 white rated")
    await play(ana, ben, "e4 e5 Nf3")
    await ben.log("logout")
    return ana, ben


async def test_the_opponent_is_told_and_may_claim_after_the_wait(hall, left):
    ana, _ = left
    assert ana.read == 'ben has left. If they stay away for 40 s on their turn, you can type "claim".'
    await hall.wait(30)
    await hall.crash(down=600)
    assert "again in 10 s" in await ana.says("claim")
    await hall.wait(10)
    assert "ana won by abandonment" in await ana.says("claim")
    assert ana.state.view["ratings"][0] > 1500


async def test_coming_back_on_any_device_says_whose_turn_it_is_and_ends_the_claim(hall, left):
    ana, _ = left
    await hall.wait(60)
    laptop = await hall.person("ben", "laptop")
    assert (ana.read, "Your turn" in laptop.read) == ("ben is back.", True)
    assert "has not left" in await ana.says("claim")


async def test_the_wait_counts_from_the_start_of_the_leavers_turn(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e5")
    await ben.log("logout")
    await hall.wait(100)
    await ana.says("Nf3")
    assert "again in 40 s" in await ana.says("claim")


async def test_someone_with_another_device_online_has_not_left(hall):
    ana, ben = await hall.pair()
    await hall.person("ben", "laptop")
    await ben.log("logout")
    assert not ana.notices("gone")


async def test_a_claim_with_a_bare_king_is_a_draw_and_the_message_says_why(hall):
    ana, ben = await hall.pair("chess 5+3 white from r3k3/8/8/8/8/8/8/4K3 w - - 0 1")
    await play(ana, ben, "Ke2 Ra7 Ke3")
    await ben.log("logout")
    await hall.wait(40)
    assert "ana has too little left to win" in await ana.says("claim")
    assert ana.state.view["result"] == "1/2-1/2"


async def test_having_left_one_game_is_not_held_against_the_rematch(hall, left):
    ana, ben = left
    await hall.wait(40)
    await ana.says("claim")
    await play(ben, ana, "rematch accept e4 e5")
    await hall.wait(60)
    assert "has not left" in await ana.says("claim")


async def snapshot(hall, *online):
    await hall.note(login_notes.Online(first=True, jids=[one.jid for one in online]), LOGIN)
    await hall.note(login_notes.SnapshotEnd(), LOGIN)


async def test_a_logout_while_the_arbiter_is_down_is_not_lost(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e5 d4")
    cat, dan = await hall.person("cat"), await hall.person("dan")
    await cat.says("seek chess 10+0")
    await dan.says("seek chess 15+10")
    await hall.crash()
    await snapshot(hall, ana, dan)
    assert (len(ana.notices("gone")), ben.notices("gone")) == (1, [])
    assert [seek["from"] for seek in (await ana.commands("seeks")).data["seeks"]] == [dan.bare]
    await hall.wait(40)
    await ana.says("claim")
    assert ana.state.view["outcome"] == {"scores": [1, 0], "reason": "abandonment"}


async def test_updates_leave_a_device_that_logged_out_while_the_arbiter_was_down(hall):
    ana, ben = await hall.pair()
    await hall.crash()
    await snapshot(hall, ana, Person(hall, f"{ben.bare}/laptop"))
    await ana.says("e4")
    assert (ben.stanzas[-1].get("to"), ana.notices("gone")) == (ben.bare, [])


async def test_nobody_has_left_before_the_snapshot_is_complete(hall):
    ana, ben = await hall.pair()
    await hall.crash()
    await hall.note(login_notes.Online(first=True, jids=[ana.jid]), LOGIN)
    await hall.note(login_notes.Online(first=False, jids=[ben.jid]), LOGIN)
    await hall.note(login_notes.SnapshotEnd(), LOGIN)
    assert ana.notices("gone") == []


async def test_someone_who_came_while_login_was_down_has_not_left_and_login_is_told_again(hall):
    ana, ben = await hall.person("ana"), Person(hall, "ben@example.net/phone")
    await ben.says(f"challenge {ana.bare} chess")
    await ana.says("accept")
    for _ in ("login's own snapshot", "its answer to the arbiter's hello"):
        await snapshot(hall, ana)
    assert (ana.notices("gone"), len(hall.notes(login_notes.Seen))) == ([], 3)


async def test_someone_who_keeps_coming_and_going_cannot_flood_their_opponent(strict_hall):
    ana, ben = await strict_hall.pair("chess 180+0 white")
    await play(ana, ben, "e4 e5")

    async def reload():
        await ben.log("logout")
        await ben.log("login")

    for _ in range(100):
        await reload()
    assert len(ana.notices("gone")) == len(ana.notices("returned")) == TOLD_DEPARTURES.count
    await strict_hall.wait(60)
    await reload()
    assert len(ana.notices("gone")) == len(ana.notices("returned")) == TOLD_DEPARTURES.count + 1


PAUSE = ROUNDS.seconds / ROUNDS.count


async def come_and_go(person, times=ROUNDS.count):
    """Logs out, and in again by a command, which no limit on presence counts."""
    for _ in range(times):
        await person.log("logout")
        await person.says("chips")
    await person.stage.settle()


@pytest.mark.parametrize("stays_away", [False, True])
async def test_coming_and_going_reaches_the_tables_only_so_often_but_the_last_state_does(strict_hall, stays_away):
    ben, friends = await strict_hall.person("ben"), [await strict_hall.person(f"friend{n}") for n in range(3)]
    for friend in friends:
        await friend.commands(f"challenge {ben.bare} chess 3 days")
        await ben.commands(f"accept {friend.bare}")
    await come_and_go(ben)
    before = [len(one.states) for one in (ben, *friends)]
    await come_and_go(ben, 50)
    if stays_away:
        await ben.log("logout")
    assert [len(one.states) for one in (ben, *friends)] == before
    await strict_hall.wait(PAUSE)
    assert ["gone" in (await one.looks_at(one.state.jid)).view for one in friends] == [stays_away] * 3


async def test_someone_who_keeps_coming_and_going_is_back_at_once_and_cannot_put_off_a_claim(strict_hall):
    ana, ben = await strict_hall.pair()
    await play(ana, ben, "e4 e5 Nf3")
    await come_and_go(ben, 30)
    await ben.log("logout")
    await strict_hall.wait(PAUSE)
    assert "again in 40 s" in await ana.says("claim")
    await ben.log("login")
    assert "has not left" in await ana.says("claim")


async def test_a_change_of_device_that_was_put_off_still_brings_the_game_to_the_new_one(strict_hall):
    ana, ben = await strict_hall.pair()
    await come_and_go(ben)
    await ben.says("board")
    await ben.log("logout")
    laptop = await strict_hall.person("ben", "laptop")
    await ana.says("e4")
    await strict_hall.wait(PAUSE)
    assert "Your turn" in laptop.read
    await ana.says("resign")
    assert laptop.state.status == "finished"


async def test_new_devices_are_shown_words_that_have_bounced_only_so_often(strict_hall):
    ana, ben = await strict_hall.pair("chess 3 days white")
    before = len(strict_hall.sent)
    for number in range(3 * ROUNDS.count):
        await strict_hall.note(room_notes.Undelivered(table=ana.state.table, jid=ben.bare))
        device = await strict_hall.person("ben", f"device{number}")
    assert len(strict_hall.sent) - before == ROUNDS.count
    await strict_hall.wait(PAUSE)
    assert strict_hall.sent[-1].get("to") == device.jid
