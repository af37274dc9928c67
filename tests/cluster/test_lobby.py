"""The lobby keeps no table, so play goes on without it."""

import time

import pytest

from arbiter.store.lease import LEASE_SECONDS
from tests.faults.evening import evening
from tests.lab.person import FAR, HALL, PLAY
from tests.lab.shards import logged
from tests.lab.tables import start, types

pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]

LOBBY_PROCESS = f"arbiter.{HALL}"


async def seeker(lab, game):
    await (person := await lab.person("sue", FAR)).commands(f"seek {game}")
    return person


async def is_paired(lab, waiting, game):
    await waiting.waits_for(LOBBY_PROCESS)
    assert waiting.bare in [seek["from"] for seek in (await waiting.commands("seeks")).data["seeks"]]
    newcomer = await seeker(lab, game)
    assert set((await waiting.sees(status="playing")).view["players"]) == {waiting.bare, newcomer.bare}


async def test_play_goes_on_while_the_lobby_is_dead_and_its_seeks_come_back_with_it(lab):
    async with evening(lab, lab.database) as play:
        sue = await seeker(lab, "chess 7+7")
        lab.kill("arbiter")
        await play.goes_on()

        await lab.start("arbiter")
        await is_paired(lab, sue, "chess 7+7")


async def test_people_in_chat_play_on_at_the_tables_own_address_and_come_back(lab, ana, ben):
    table = await start(ana, ben, "chess 5+0 white")
    await types(ana, "e4", ben)
    ben.catch_up()
    lab.kill("arbiter")

    await ben.gets(lambda stanza: stanza.get("from") == table.jid and stanza.findtext("{*}body"), "word from the table")
    await types(ben, "e5", ana, to=table.jid)
    await types(ana, "Nf3", ben, to=table.jid)

    await lab.start("arbiter")
    await ben.waits_for(LOBBY_PROCESS)
    await types(ben, "Nc6", ana, to=PLAY)
    assert logged(lab, table.table) == ["e2e4", "e7e5", "g1f3", "b8c6"]


async def test_the_wait_for_word_from_the_table_is_not_charged_to_the_clock(lab, ana, ben):
    table = await start(ana, ben, "chess 5+0 white")
    await types(ana, "e4", ben)
    await types(ben, "e5", ana)
    ana.catch_up()
    began, before = time.monotonic(), ana.state.view["clocks"][0]
    lab.kill("arbiter")

    await ana.gets(lambda stanza: stanza.get("from") == table.jid and stanza.findtext("{*}body"), "word from the table")
    await types(ana, "Nf3", ben, to=table.jid)
    charged = (before - ana.state.view["clocks"][0]) / 1000
    assert charged < time.monotonic() - began - LEASE_SECONDS / 2


async def test_a_game_that_ends_while_the_lobby_is_dead_is_known_to_it_afterwards(lab, ana, ben):
    await start(ana, ben, "chess 5+0 white rated")
    await types(ana, "e4", ben)
    await types(ben, "e5", ana)
    lab.kill("arbiter")
    await ben.acts("resign")

    await lab.start("arbiter")
    assert (await ana.commands("games")).data["tables"] == []
    assert [rating["games"] for rating in (await ana.commands("rating")).data["ratings"]] == [1]


async def test_a_standby_waits_unconnected_and_takes_over_when_the_lobby_dies(lab):
    with lab.standby("arbiter") as standby:

        async def waits():
            return "stands by" in lab.log("standby")

        await standby.until(waits)
        async with evening(lab, lab.database):
            sue = await seeker(lab, "chess 8+8")
            assert "Connected" not in lab.log("standby")
            lab.kill("arbiter")
            await is_paired(lab, sue, "chess 8+8")
