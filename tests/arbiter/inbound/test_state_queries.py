"""The keys that a client may ask to have added to a view."""

from tablehall.wire.protocol import NS, read_state
from tests.arbiter.stage import play


async def view(person, jid):
    return read_state(await person.asks(f"<state xmlns='{NS}' details='true'/>", jid, "get")).view


async def test_details_spare_a_client_the_rules(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e5")
    white, black = await view(ana, ana.state.jid), await view(ben, ana.state.jid)
    assert "g1f3" in white["actions"]
    assert black["actions"] == []
    assert white["text"] in ana.read
    assert black["text"] in ben.read
    assert white["moves"] == ["e2e4", "e7e5"]
    assert white["start"]["fen"].startswith("rnbqkbnr/pppppppp/8/8/8/8/")


async def test_a_game_with_secrets_gives_neither_its_actions_nor_its_start(hall):
    ana, ben = await hall.pair("poker")
    seen = await view(await hall.person("sam"), ana.state.jid)
    assert not {"moves", "start"} & seen.keys()
    assert not [card for card in ana.state.view["hole"] + ben.state.view["hole"] if f"'{card}'" in str(seen)]


async def test_details_come_only_when_asked_for(hall):
    ana, _ = await hall.pair()
    assert not {"text", "actions", "moves", "start"} & (await ana.looks_at(ana.state.jid)).view.keys()


async def test_a_table_that_has_not_dealt_has_details_too(hall):
    ana = await hall.person("ana")
    await ana.says("open poker")
    assert (await view(ana, ana.state.jid))["actions"] == []
