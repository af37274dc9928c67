"""Taking a seek or a free seat by a player's address, with one arbiter and with shards."""

import re

import pytest

from tests.arbiter.refusals import refusal
from tests.arbiter.stage import ROOMS

OFFERS = ["seek chess 7+7", "seek chess 3 days", "open chess 7+7", "open chess 3 days", "seek poker", "open poker"]


async def people(hall):
    """Ana's name has the shape of a table's id."""
    return [await hall.person(name) for name in ("ana1984", "ben", "cem")]


@pytest.mark.parametrize("verb", ["accept", "sit"])
@pytest.mark.parametrize("offer", OFFERS)
async def test_a_seek_or_an_open_table_is_taken_by_its_makers_address(any_hall, offer, verb):
    ana, ben, _ = await people(any_hall)
    await ana.says(offer)
    await ben.says(f"{verb} {ana.bare.title()}")
    assert (ben.state.status, ben.state.table) == ("playing", ana.state.table)


@pytest.mark.parametrize("verb", ["accept", "sit"])
@pytest.mark.parametrize("offer", ["seek chess 7+7", "open chess 7+7"])
async def test_a_name_can_be_sent_to_the_address_of_another_table(any_hall, offer, verb):
    ana, ben, cem = await people(any_hall)
    await any_hall.pair("chess 3 days", names=("ben", "cem"))
    await ana.says(offer)
    await ben.says(f"{verb} {ana.bare}", cem.state.jid)
    assert (ben.state.status, ben.state.table) == ("playing", ana.state.table)


@pytest.mark.parametrize("form", ["{jid}", "xmpp:{table}@{rooms}?join", "{table}@{rooms}.", "{table}"])
async def test_the_address_of_a_table_or_of_its_room_still_names_the_table(hall, form):
    ana, ben, _ = await people(hall)
    await ana.says("open chess private")
    await ben.says(f"sit {form.format(jid=ana.state.jid, table=ana.state.table, rooms=ROOMS)}")
    assert ana.state.status == "playing"


@pytest.mark.parametrize("verb", ["accept", "sit"])
async def test_a_name_finds_no_private_table_no_challenge_to_another_and_nothing_of_ones_own(any_hall, verb):
    ana, ben, cem = await people(any_hall)
    for person, words in (ana, "open poker private"), (ana, f"challenge {cem.bare} chess"), (ben, "seek chess"):
        await person.says(words)
    assert [(await refusal(ben, f"{verb} {one.bare}")).condition for one in (ana, ben)] == ["not-found"] * 2


async def test_a_challenge_comes_before_its_senders_seek(hall):
    ana, ben, _ = await people(hall)
    await ana.says(f"challenge {ben.bare} chess 3+2")
    await ana.says("seek chess 7+7")
    await ben.says(f"accept {ana.bare}")
    assert ben.state.view["title"] == "chess 3+2"


@pytest.mark.parametrize(("making", "verb"), [("seek", "accept"), ("open", "sit")])
async def test_of_several_games_each_is_offered_in_words_that_take_it(any_hall, making, verb):
    ana, ben, _ = await people(any_hall)
    for clock in "3+2", "7+7":
        await ana.says(f"{making} chess {clock}")
    asked = await ben.says(f"{verb} {ana.bare}")
    assert not ben.states
    await ben.says(re.search(r'"([^"]+)" \(chess 7\+7\)', asked)[1])
    assert ben.state.view["title"] == "chess 7+7"


async def test_a_late_accept_buys_no_seat_at_the_game_for_which_the_challenge_lapsed_but_sit_does(any_hall):
    ana, ben, cem = await people(any_hall)
    await ana.says(f"challenge {ben.bare} chess")
    for person in cem, ana:
        await person.says("seek poker")
    assert (await refusal(ben, f"accept {ana.bare}")).condition == "not-found"
    await ben.says(f"sit {ana.bare}")
    assert ben.state.table == ana.state.table


async def test_accepting_ones_opponent_in_a_live_game_asks_before_it_takes_their_seek(any_hall):
    ana, ben = await any_hall.pair()
    await ana.says("seek chess 3 days")
    assert (await refusal(ben, f"accept {ana.bare}", to=ben.state.jid)).condition == "not-found"
    await ben.says(f"accept {ana.bare}")
    assert ben.notices("refused")[-1].data["condition"] == "ambiguous"
    await ben.says("yes")
    assert ben.state.view["title"] == "chess 3 days"


@pytest.mark.parametrize("verb", ["accept", "sit"])
@pytest.mark.parametrize("offer", ["seek chess", "open chess"])
async def test_a_name_is_no_way_round_a_block(any_hall, offer, verb):
    ana, ben, _ = await people(any_hall)
    await ana.says(f"block {ben.bare}")
    await ana.says(offer)
    assert (await refusal(ben, f"{verb} {ana.bare}")).condition == "forbidden"


@pytest.mark.parametrize("offer", ["seek chess rated", "open chess rated"])
async def test_a_persons_rated_game_is_open_to_a_bot_only_once_they_are_one_too(any_hall, offer):
    ana, bot, _ = await people(any_hall)
    await bot.says("declare bot")
    await ana.says(offer)
    assert (await refusal(bot, f"accept {ana.bare}")).condition == "forbidden"
    await ana.says("declare bot")
    await bot.says(f"accept {ana.bare}")
    assert bot.state.view["bots"] == [0, 1]


@pytest.mark.parametrize(("offer", "listing", "verb"), [("seek", "seeks", "accept"), ("open", "tables", "sit")])
@pytest.mark.parametrize("rating", ["rated", "casual"])
async def test_a_list_says_whether_a_guest_can_join(any_hall, offer, listing, verb, rating):
    ana, ben, _ = await people(any_hall)
    [guest] = await any_hall.guests(1)
    await ana.says(f"{offer} chess {rating}")
    found = [(await one.commands(listing)).data[listing][0]["eligible"] for one in (ben, guest)]
    await guest.says(f"{verb} {ana.bare}")
    assert found == [True, rating == "casual"] == [True, bool(guest.states)]


async def test_sitting_down_with_someone_a_second_time_names_the_table(any_hall):
    ana, ben = await any_hall.person("ana"), await any_hall.person("ben")
    await ana.says("open poker")
    await ben.says("sit ana")
    assert f"You already sit at table {ana.state.table}" in await ben.says("sit ana")
