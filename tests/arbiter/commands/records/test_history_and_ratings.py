"""Lists: leaderboards, histories, people and tables, and what private tables keep out of them."""

import pytest

from tests.arbiter.stage import FOOLS_MATE, play


async def ranked(person, words):
    return [one["jid"].partition("@")[0] for one in (await person.commands(words)).data["players"]]


async def test_a_bot_is_marked_wherever_it_is_named(hall):
    bot, ana = await hall.person("bot"), await hall.person("ana")
    await bot.says("declare bot")
    await hall.crash()
    await ana.log("login")
    await bot.says(f"challenge {ana.bare} chess white")
    assert f"{bot.bare} (a bot) challenges you" in ana.read
    assert "bot (white, bot) v ana (black)" in await ana.says("accept")
    assert ana.state.view["bots"] == [0]
    assert f"{bot.bare} (bot)" in await ana.says("who")
    assert f"{bot.bare} (bot)" in await ana.says(f"rating {bot.bare}")


async def test_bots_are_ranked_apart_and_provisional_ratings_last(hall):
    bot = await hall.rated("bot", 2900)
    await hall.rated("old", 1200)
    ana, ben = await hall.pair("chess 5+3 white rated")
    await play(ana, ben, FOOLS_MATE)
    await bot.says("declare bot")
    assert await ranked(ana, "top") == ["old", "ben", "ana"]
    assert await ranked(ana, "top chess blitz bots") == await ranked(ana, "TOP Bots") == ["bot"]
    assert "Nobody is ranked here" in await ana.says("top rapid")


@pytest.mark.parametrize(
    ("words", "key"),
    [("who", "people"), ("tables", "tables"), ("seeks", "seeks"), ("top", "players"), ("history", "games")],
)
async def test_a_long_list_comes_in_pages_and_says_how_to_get_the_next(hall, words, key):
    ana = await hall.rated("ana", 1500)
    for n in range(11):
        other = await hall.rated(f"p{n}", 1600 + n)
        await other.says(f"challenge {ana.bare} chess")
        await play(ana, ana, "accept resign")
        await other.says("open chess")
        await other.says(f"seek chess {n + 1}+0")
    first = await ana.commands(words)
    second = await ana.commands(first.text.split('" for more.')[0].rpartition('"')[2])
    assert (len(first.data[key]), first.data["more"], second.data["more"]) == (10, True, False)
    assert second.data[key]
    assert not [item for item in second.data[key] if item in first.data[key]]
    beyond = await ana.commands(f"{words} 3")
    assert (beyond.data[key], "The list ends before page 3" in beyond.text) == ([], True)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("top chess fast", "is not a speed. Choose from: bullet"),
        ("seek chess 0.001+0", "at least a second"),
        ("seek chess 15 days", "from 1 to 14 days"),
        ("seek chess rated unrated", "clashes"),
        ("seek chess private", "open chess private"),
        ("block ana@example.net", "your own address"),
        ("challenge ada@hall.example chess", "is a house bot, and is away"),
    ],
)
async def test_a_slip_is_answered_with_advice(hall, words, advice):
    assert advice in await (await hall.person("ana")).says(words)


async def test_a_private_table_is_known_only_to_its_players(hall):
    ana, ben = await hall.pair("chess white private")
    sam, table = await hall.person("sam"), ana.state.table
    assert (await sam.commands("tables")).data["tables"] == []
    assert table in await ana.says("games")
    await play(ana, ben, FOOLS_MATE)
    assert (await sam.commands(f"history {ana.bare}")).data["games"] == []
    assert table in await ana.says("history")
    assert f"xmpp:{ana.state.room}?join" in await sam.says(f"watch {table}")
