"""`my view`: a finished game from the caller's own seat."""

from components.runtime.xmpp.sizes import MOST_STANZA_BYTES, json_size
from tests.arbiter.refusals import refused_as


async def test_a_player_gets_their_own_cards_once_the_hand_is_over_and_nobody_else_does(hall):
    ana, ben = await hall.pair("poker")
    words, own, hidden = f"my view {ana.state.table} 1", ana.state.view["hole"], ben.state.view["hole"]
    assert await refused_as(ana, words) == "not-found"
    await (ana if ana.state.my_turn else ben).says("fold")
    view = await ana.commands(words)
    assert [frame["view"]["hole"] for frame in view.data["frames"]] == [own, own]
    assert [card for card in hidden if card in repr(view.data)] == []
    assert view.text == view.data["frames"][-1]["text"]
    assert await refused_as(await hall.person("sam"), words) == "not-found"


async def test_a_wrong_table_or_number_is_refused(hall):
    ana, _ = await hall.pair("poker")
    for words, condition in {"nowhere2 1": "not-found", f"{ana.state.table} 0": "malformed", "": "malformed"}.items():
        assert await refused_as(ana, f"my view {words}") == condition


async def test_a_long_hand_comes_in_pages_that_hold_each_frame_once(hall):
    ana, ben = await hall.pair("poker 1/2")
    for bet in [*(f"raise {amount}" for amount in range(4, 180, 2)), "fold"]:
        await (ana if ana.state.my_turn else ben).says(bet)
    pages = []
    while not pages or pages[-1]["more"]:
        pages.append((await ana.commands(f"my view {ana.state.table} 1 {len(pages) + 1}")).data)
    assert len(pages) > 1
    assert sum(len(page["frames"]) for page in pages) == 90
    assert max(map(json_size, pages)) < MOST_STANZA_BYTES / 3
