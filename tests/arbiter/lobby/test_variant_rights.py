"""The hall keeps a declared bot out of each variant until it opts in."""

import pytest

from tablehall import Refusal
from tests.arbiter.stage import HOUSE
from tests.arbiter.tournaments.evening import entered, started


async def refusal(person, words):
    with pytest.raises(Refusal) as refused:
        await person.commands(words)
    assert refused.value.condition == "forbidden"
    return refused.value.text


async def test_no_way_to_a_seat_is_open_to_a_bot_until_it_opts_in(any_hall):
    bot, ana, ben = [await any_hall.person(name) for name in ("bot", "ana", "ben")]
    await any_hall.person(HOUSE[0])
    assert (await bot.commands("declare bot horde")).data == {"variants": ["horde"]}
    seek = (await ana.commands("seek chess atomic")).data["id"]
    await ben.commands("open chess atomic")
    own = ("seek chess atomic", "open chess atomic", "play chess atomic", f"challenge {ana.bare} chess atomic")
    for words in (*own, f"accept {seek}", f"sit {ben.state.table}"):
        assert '"declare bot horde atomic"' in await refusal(bot, words)
    assert "does not play atomic" in await refusal(ana, f"challenge {bot.bare} chess atomic")
    for listing in ("seeks", "tables"):
        (listed,) = (await bot.commands(listing)).data[listing]
        assert (listed["variant"], listed["eligible"]) == ("atomic", False)
    assert bot.states == []
    await bot.commands("declare bot all")
    await bot.commands(f"sit {ben.state.table}")
    await bot.commands(f"accept {seek}")
    assert len({state.table for state in bot.states if state.view["variant"] == "atomic"}) == 2


async def test_an_opt_in_outlives_a_restart_and_ends_with_a_plain_declaration(any_hall):
    await (await any_hall.person("bot")).commands("declare bot Atomic, horde")
    await any_hall.crash()
    ana, bot = await any_hall.pair("chess atomic white", ("ana", "bot"))
    await bot.commands("declare bot")
    await ana.says("e4")
    await bot.acts("e7e5")  # A game that has begun goes on.
    await ana.says("resign")
    assert "does not play atomic" in await refusal(ana, "rematch")
    assert "not opted in" in await refusal(bot, "rematch")


async def test_what_was_open_before_a_declaration_seats_no_bot(hall):
    ana, bot = await hall.pair("chess atomic white", ("ana", "bot"))
    await ana.says("resign")
    await bot.says("rematch")
    ben = await hall.person("ben")
    for words in ("seek chess horde", "seek chess", f"challenge {ben.bare} chess horde", "open chess antichess"):
        await bot.commands(words)
    await ben.commands(f"challenge {bot.bare} chess crazyhouse")
    await bot.commands("declare bot")
    assert [one["title"] for one in (await ben.commands("seeks")).data["seeks"]] == ["chess 10+5"]
    assert [len(ben.notices(kind)) for kind in ("cancelled", "declined")] == [1, 1]
    assert "does not play antichess" in await refusal(ben, f"sit {bot.state.table}")
    assert "does not play atomic" in await refusal(ana, "accept rematch")


async def test_an_unknown_variant_declares_nothing(hall):
    ana = await hall.person("ana")
    assert "Choose from: crazyhouse" in await ana.says("declare bot bughouse")
    assert not (await ana.commands("rating")).data["bot"]


async def test_a_bot_cannot_enter_a_variants_tournament_or_stay_in_one_that_becomes_one(hall):
    evening = await entered(hall, "swiss 3 chess 5+3", "ana bot able")
    _, bot, able = evening.players
    await bot.commands("declare bot")
    await able.commands("declare bot atomic")
    await evening.organiser.commands(f"edit tournament {evening.id} chess atomic 5+3")
    assert list(await evening.points()) == ["ana", "able"]
    assert "does not play atomic" in bot.notices("tournament-changed")[-1].text
    assert "not opted in" in await refusal(bot, f"join {evening.id}")


async def test_a_bot_that_opts_out_in_mid_tournament_is_not_paired_again(hall):
    evening = await started(hall, "round-robin chess horde 5+3 break 0", "bot ana ben cat")
    bot = evening.players[0]
    await bot.commands("declare bot")
    await evening.play_out()
    assert (await evening.standings())["status"] == "finished"
    assert len({state.table for state in bot.states}) == 1
