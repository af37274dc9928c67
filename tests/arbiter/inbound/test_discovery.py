"""How the hall looks in a client's browser."""

import pytest

from arbiter.inbound import discovery
from components.runtime.xmpp import notes, room_notes
from tablehall import Refusal
from tablehall.wire.protocol import DISCO_INFO, DISCO_ITEMS
from tests.arbiter.stage import ARBITER, DESK, ROOMS


async def listed(person):
    answer = await person.asks(f"<query xmlns='{DISCO_ITEMS}'/>", ARBITER, "get")
    return [item.get("jid") for item in answer.iterfind(".//{*}item")]


async def test_the_desk_the_lobby_and_public_tables_are_listed_but_never_a_private_one(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says("open poker")
    await ben.says("open poker private")
    assert await listed(ben) == [DESK, f"lobby@{ROOMS}", ana.state.room]
    await hall.note(notes.Hello())
    assert list(hall.notes(room_notes.Directory)[-1].rooms) == [ana.state.room]


async def test_the_list_is_bounded(hall, monkeypatch):
    monkeypatch.setattr(discovery, "MOST_LISTED", 1)
    ana, _ = await hall.pair()
    await hall.pair(names=("cat", "dan"))
    assert len(await listed(ana)) == 3


async def test_rooms_is_told_only_of_changes(hall):
    shared = hall.hall.discovery
    shared.share()
    await hall.pair()
    hall.sent.clear()
    await shared.refresh()
    await shared.refresh()
    await hall.settle()
    assert [len(note.rooms) for note in hall.notes(room_notes.Directory)] == [1]


@pytest.mark.parametrize("namespace", [DISCO_INFO, DISCO_ITEMS])
async def test_an_unknown_node_is_not_found(hall, namespace):
    ana = await hall.person("ana")
    with pytest.raises(Refusal, match="item-not-found"):
        await ana.asks(f"<query xmlns='{namespace}' node='x'/>", DESK, "get")


async def test_the_desk_says_that_it_speaks_room_invitations(hall):
    answer = await (await hall.person("ana")).asks("<query xmlns='http://jabber.org/protocol/disco#info'/>", type="get")
    assert answer.find(".//{*}feature[@var='jabber:x:conference']") is not None
