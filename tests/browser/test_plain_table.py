"""The table of a game that has no component of its own."""

from tests.browser.visitor import PLAY
from tests.browser.wire import Wire


async def test_a_plain_tables_button_answers_the_state_on_screen_and_no_later_one(visit, member):
    ben, ana = await member("ben"), await visit()
    wire = await Wire.of(ana)
    await ana.opens()
    await ana.presses("Invite by link")
    await ana.chooses(Game="Nim")
    await ana.types("Options", "99")
    link = await ana.page.get_by_label("This link seats a friend").input_value()
    await ben.commands(f"sit {link.split('/')[-1].removesuffix('?sit')}", PLAY)
    first = await ben.sees(status="playing")
    await ana.finds_in_sight("plain", ana.button("Take 1"), ana.button("Take 3"))

    await ana.button("Take 1").dblclick()
    await ben.acts("take 2", await ben.sees(turn=(1,)))
    await ana.sees("Sticks left: 96")
    await ana.presses("Take 3")
    await ana.sees("Sticks left: 93")
    taken = [(act.text, int(act.get("seq"))) for act in wire.acts if act.text.startswith("take")]
    assert taken == [("take 1", first.seq), ("take 3", first.seq + 2)]


async def test_a_game_for_three_is_sought_played_and_placed(visit, member):
    ben, cem, ana = await member("ben"), await member("cem"), await visit()
    await ana.opens()
    await ana.presses("Invite by link")
    await ana.chooses(Game="Dice", Opponent="Anyone", Seats="3")
    await ana.presses("Seek")
    await ana.sees("1 of 3 seats taken")
    await ben.commands("seek dice 3", PLAY)
    await ana.sees("2 of 3 seats taken")
    await cem.commands("seek dice 3", PLAY)
    await ana.presses("Bid 1 4")
    await cem.acts("resign", await cem.sees(turn=(1,)))
    await ana.sees("Place 3 of 3")
    await ben.commands("resign", PLAY)
    await ana.sees("Place 1 of 3")
    await ana.presses("Rematch")
    await ana.sees("1 of 3 seats taken")
