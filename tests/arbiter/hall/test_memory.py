"""What people leave behind in the arbiter's memory once they have gone: nothing, after a while."""

import gc
import sys
import weakref
from importlib import import_module

from arbiter.hall.call import Call
from arbiter.inbound.repeats import REMEMBERED_SECONDS
from arbiter.live.changes import FINISHED_SECONDS
from tablehall import Refusal
from tests.arbiter.card_room import PAUSE, play_hand, seated
from tests.arbiter.stage import ADMIN


async def test_a_forgotten_table_is_freed_before_the_alarms_that_it_once_had_are_due(hall):
    ana, _ = await hall.pair("chess 3 days white")
    await ana.says("abort")
    table = weakref.ref(hall.hall.tables.get(ana.state.table))
    await hall.wait(FINISHED_SECONDS)
    gc.collect()
    assert table() is None


async def test_a_table_that_goes_on_keeps_no_news_for_any_device_of_someone_who_has_left(hall):
    ana, *others = people = await seated(hall, "poker")
    await play_hand(people)
    await ana.log("logout")
    await (await hall.person("ana", "laptop")).says("stand")
    await hall.wait(PAUSE)
    assert {*hall.hall.updates._unsent[ana.state.table]} == {one.bare for one in others}


async def test_a_message_is_known_again_only_for_as_long_as_a_stream_can_be_resumed(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    for wait, answered in ((0, True), (REMEMBERED_SECONDS - 1, False), (2, True)):
        await hall.wait(wait)
        await ben.says("who")
        assert bool(await ana.says("who", id="same")) == answered


async def test_the_calls_of_someone_who_is_refused_again_and_again_do_not_pile_up(hall):
    outcast = await hall.person("outcast")
    await (await hall.person(ADMIN)).says(f"ban {outcast.bare}")
    for _ in range(10):
        await outcast.says("who")
    gc.collect()
    assert len([one for one in gc.get_objects() if type(one) is Call and one.contact.jid == outcast.jid]) <= 1


def test_no_module_keeps_a_refusal():
    """Each raise would add to its traceback, whose frames keep all that they name."""
    for component in "rooms", "web", "review":
        import_module(f"components.{component}.service")
    modules = [module for name, module in sys.modules.items() if name.startswith(("arbiter.", "components."))]
    assert [value for module in modules for value in vars(module).values() if isinstance(value, Refusal)] == []
