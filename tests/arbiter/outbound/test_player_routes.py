"""Each recipient has one route: through the room that they are in, or directly."""

from components.runtime.xmpp import room_notes
from tests.arbiter.stage import ARBITER, ROOMS, staged


async def test_a_player_in_the_room_gets_nothing_directly_and_only_their_own_cards(hall):
    ana, ben = await hall.pair("poker")
    sam, room = await hall.person("sam"), ana.state.table
    await ana.joins(room)
    await sam.joins(room)
    await (ana if ana.state.my_turn else ben).says("call")
    private, public = hall.notes(room_notes.Update)[-1].parts
    assert (ana.state.seq, ben.state.seq) == (1, 2)
    assert (private.to, private.state.view["hole"]) == ([ana.jid], ana.state.view["hole"])
    assert (public.to, public.state.seat, public.state.view["hole"]) == (None, None, [])


async def test_a_table_with_an_empty_room_sends_rooms_nothing(hall):
    ana, _ = await hall.pair()
    await ana.says("e4")
    assert hall.notes(room_notes.Update) == []


async def test_there_is_no_room_without_a_table(hall):
    await (await hall.person("sam")).joins("nowhere2")
    assert "no table" in hall.notes(room_notes.Deny)[-1].text


async def test_a_player_gets_what_they_missed_when_they_leave_the_room(hall):
    ana, ben = await hall.pair()
    await ben.joins(ben.state.table)
    await ana.says("e4")
    await hall.note(room_notes.Left(room=ben.state.table, jid=ben.jid))
    assert ben.state.seq == 2


async def test_when_rooms_is_down_players_are_reached_directly(hall):
    ana, ben = await hall.pair()
    await ben.joins(ben.state.table)
    await ana.says("e4")
    await hall.feed(f"<message from='{ROOMS}' to='{ARBITER}' type='error'/>")
    assert ben.state.seq == 2


async def test_in_a_room_only_whole_commands_and_a_players_actions_are_not_talk(hall):
    ana, ben = await hall.pair()
    sam, room = await hall.person("sam"), ana.state.table
    for speaker, words in [(ana, "resign? never"), (sam, "e4"), (ana, "e4"), (ana, "who is there")]:
        await speaker.says_in(room, words)
    assert [talk.text for talk in hall.notes(room_notes.Talk)] == ["resign? never", "e4", "who is there"]
    assert [body for body in ben.bodies if "says" in body] == [
        "ana@example.net says: resign? never",
        "ana@example.net says: who is there",
    ]
    assert ben.state.seq == 2


async def test_a_game_that_starts_in_the_lobby_is_played_there(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says_in("lobby", "challenge ben@example.net chess white")
    await ben.says("accept")
    await ana.says_in("lobby", "e4")
    update = hall.notes(room_notes.Update)[-1]
    assert (update.room, [(part.to, part.state.seq) for part in update.parts]) == ("lobby", [([ana.jid], 2)])
    assert ana.states == []


async def test_unrecognised_text_gets_at_most_ten_answers_a_minute(tmp_path):
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}", limits=True) as hall:
        bot = await hall.person("bot")
        for _ in range(60):
            await bot.says("Unknown command")
            await hall.wait(1)
        assert 0 < len(bot.bodies) <= 10
