"""A real server, which escapes each stanza again, is never sent one that makes it drop a component."""

from tablehall.wire.protocol import PING
from tablehall.wire.xml import Xml
from tests.lab.person import HALL
from tests.lab.tables import start


def connections(lab):
    return [lab.log(part).count("Connected as") for part in ("login", "arbiter", "rooms")]


async def test_a_ping_whose_id_grows_sixfold_disconnects_nobody(lab, ana):
    before = connections(lab)
    for name in ("login", "arbiter", "rooms"):
        ana.send(Xml(f"""<iq type="get" to="{name}.{HALL}" id="{"'" * 100_000}"><ping xmlns="{PING}"/></iq>"""))
        assert await ana.reaches(f"{name}.{HALL}")
    assert connections(lab) == before


async def test_a_long_hand_reaches_many_devices_in_its_room(lab, ana, ben):
    before, table = connections(lab), await start(ana, ben, "poker 1/2")
    for _ in range(96):
        mover = ana if (await ana.looks(table.jid)).my_turn else ben
        state = await mover.looks(table.jid)
        if len(state.view["history"]) == 96:
            devices = [await lab.device(f"{one.bare}/tab{number}") for one in (ana, ben) for number in range(16)]
            for device in devices:
                await device.joins(table.room)
        await mover.acts(f"raise {state.view['min_raise']}", state)
    for device in devices:
        assert len((await device.sees(seq=state.seq + 1)).view["history"]) == 98
    assert connections(lab) == before
