"""What no player can make the arbiter do without end, or against another's wishes."""

from arbiter.table import base
from tests.arbiter.card_room import audit, seated, stack, to_act
from tests.arbiter.stage import FOOLS_MATE, play


async def test_a_game_that_reaches_the_most_actions_is_drawn_and_stays_so(hall, monkeypatch):
    monkeypatch.setattr(base, "MOST_ACTIONS", 4)
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e5 d4 d5")
    assert "a draw by length" in ana.read
    await hall.crash()
    assert (await ana.looks_at(ana.state.jid)).view["result"] == "1/2-1/2"
    assert "d5 " in await ana.says("export")


async def test_endless_blocks_end_at_the_most_actions(hall, monkeypatch):
    monkeypatch.setattr(base, "MOST_ACTIONS", 2)
    ana = await hall.person("ana")
    await ana.says("play blocks 10x10 endless")
    for _ in range(2):
        await ana.says(ana.state.view["legal"][0])
    assert "Game over by length" in ana.read


async def test_a_hand_that_reaches_the_most_actions_moves_no_chips(hall, monkeypatch):
    monkeypatch.setattr(base, "MOST_ACTIONS", 2)
    people = await seated(hall, "poker", "ana ben")
    for words in ("raise 6", "raise 18"):
        await to_act(people).says(words)
    assert to_act(people) is None
    assert "cbr 18" in await people[0].says("export")
    await hall.wait(3)
    assert [(one.state.view["hand"], stack(one)) for one in people] == [(2, 200), (2, 200)]
    assert await audit(hall) == []


async def test_a_rematch_cannot_be_accepted_once_its_sender_has_blocked_you(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, FOOLS_MATE)
    await ana.says("rematch")
    await ana.says(f"block {ben.bare}")
    assert "takes no rematch" in await ben.says("accept")
    assert ana.state.status == "finished"
