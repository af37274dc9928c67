"""A house bot that has gone offline holds a table up only once."""

from tablehall.bot.table_behaviour import deal_in_command
from tests.arbiter.card_room import BANK, PAUSE, TURN, first_button, play_hand
from tests.arbiter.stage import HOUSE


async def test_a_house_bot_that_misses_a_turn_sits_out_until_it_says_back(hall, monkeypatch):
    first_button(monkeypatch, 0)
    ada, ana = await hall.person(HOUSE[0]), await hall.person("ana")
    await ana.says("play poker")
    await ada.log("logout")
    await ana.says("call")
    await hall.wait(TURN + BANK)
    assert any("ada@hall.example ran out of time, and sits out." in body for body in ana.bodies)
    assert ana.state.my_turn, "the bot is not waited for on the flop"
    await play_hand([ana])
    await hall.wait(PAUSE)
    assert ana.state.status == "waiting"
    await ada.log("login")
    await ada.acts(deal_in_command(ada.state))
    assert (ana.state.status, ana.state.view["hand"]) == ("playing", 2)
