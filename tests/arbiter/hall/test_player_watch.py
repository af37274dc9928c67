"""Whose devices the arbiter has login ping."""

from arbiter.hall.player_watch import MOST_DEVICES, STALE_SECONDS, WATCH_SECONDS
from components.runtime.xmpp.login_notes import Playing
from tests.arbiter.stage import play


async def watched(hall, after=WATCH_SECONDS):
    await hall.wait(after)
    before = len(hall.notes(Playing))
    hall.hall.player_watch.run()
    await hall.settle()
    return {jid for note in hall.notes(Playing)[before:] for jid in note.jids}


async def test_a_player_is_pinged_once_silent_whoever_is_to_move(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e5")
    assert await watched(hall, after=WATCH_SECONDS - 1) == set()
    await ana.says("Nf3")
    assert await watched(hall, after=1) == {ben.jid}
    assert await watched(hall) == {ana.jid, ben.jid}
    await ana.says("resign")
    assert await watched(hall) == set()


async def test_a_players_latest_devices_are_pinged_until_they_log_out(hall):
    ana, ben = await hall.pair()
    others = [await hall.person("ben", f"tab{number}") for number in range(MOST_DEVICES)]
    await ana.log("logout")
    assert await watched(hall) == {device.jid for device in others}
    await others.pop().log("logout")
    assert await watched(hall) == {device.jid for device in (ben, *others)}


async def test_nobody_is_pinged_for_correspondence_or_a_game_that_has_long_stood_still(hall):
    await hall.pair("chess 3 days", names=("cat", "dan"))
    ana, ben = await hall.pair("chess untimed white")
    await play(ana, ben, "e4 e5")
    assert await watched(hall) == {ana.jid, ben.jid}
    assert await watched(hall, after=STALE_SECONDS) == set()


async def test_a_timeout_at_poker_is_no_sign_of_life(hall):
    players = await hall.pair("poker 5/10")
    [mover] = [player for player in players if player.state.my_turn]
    seq = mover.state.seq
    while mover.state.seq == seq:
        await hall.wait(1)
    assert mover.jid in await watched(hall, after=0)
