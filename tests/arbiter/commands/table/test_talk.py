"""What someone is told of their own `say`."""

from components.runtime.xmpp import room_notes
from tablehall import Notice
from tests.arbiter.card_room import seated


async def test_say_is_confirmed_in_chat_and_nowhere_else(hall):
    ana, ben = await hall.pair()
    table = ana.state.table
    assert await ana.says("say good luck") == f"Said at table {table}."
    assert await ana.commands("say have fun") is None
    await ana.says_in(table, "say resign")
    assert (len(ana.notices("said")), hall.notes(room_notes.Tell), len(ben.notices("talk"))) == (1, [], 3)


async def test_the_confirmation_does_not_give_away_a_block(hall):
    ana, ben = await hall.pair()
    before = await ana.says("say hello")
    await ben.says(f"block {ana.bare}")
    assert (await ana.says("say hello?"), len(ben.notices("talk"))) == (before, 1)


async def test_someone_who_is_alone_is_told_that_nobody_hears(hall):
    ana, laptop, sam = await hall.person("ana"), await hall.person("ana", "laptop"), await hall.person("sam")
    await ana.says("open chess")
    await laptop.joins(ana.state.table)
    assert "Nobody" in await ana.says("say hello")
    await sam.joins(ana.state.table)
    await ana.says("say hello again")
    assert [notice.data["heard"] for notice in ana.notices("said")] == [False, True]


async def test_a_spectator_is_told_when_the_only_others_are_in_their_game(hall):
    ana, _ = await hall.pair()
    await (sam := await hall.person("sam")).joins(ana.state.table)
    assert "Nobody" in await sam.says("say play e4", to=ana.state.jid)


async def test_a_speaker_outside_the_room_is_told_when_the_room_has_refused_their_line(hall):
    ana, _ = await hall.pair()
    await hall.note(room_notes.Unheard(jid=ana.jid, notice=Notice.of("refused", "Not heard.", condition="limited")))
    assert ana.read == "Not heard."


async def test_a_spectator_is_told_why_the_players_do_not_hear(hall):
    ana, _ = await hall.pair()
    sam, tia = await hall.person("sam"), await hall.person("tia")
    for spectator in (sam, tia):
        await spectator.joins(ana.state.table)
        assert "do not hear spectators" in await spectator.says("say play e4", to=ana.state.jid)


async def test_a_seated_player_who_is_not_dealt_in_is_heard_in_chat_and_in_the_room(hall):
    ana, ben = await seated(hall, "poker", "ana ben")
    await ben.joins(table := ana.state.table)
    [cat] = await seated(hall, "poker", "cat")
    assert cat.state.seat not in cat.state.view["order"]
    await cat.says("say hello all")
    assert [notice.data["text"] for notice in ana.notices("talk")] == ["hello all"]
    update = hall.notes(room_notes.Update)[-1]
    assert (update.room, cat.bare in update.playing) == (table, True)
