"""Those in the lobby's room hear of new seeks and open tables, but not of too many."""

import re
from dataclasses import replace

import pytest

from arbiter.lobby import announcements
from arbiter.lobby.announcements import DELAY_SECONDS, OF_A_GROUP, OF_ALL, OF_ONE
from components.runtime.xmpp.room_notes import LOBBY, Announce
from tests.arbiter.card_room import house
from tests.arbiter.stage import ADMIN

OFFERS = ["seek chess 7+7", "seek chess 3 days", "open chess 7+7", "seek poker", "open poker sng"]


async def in_the_lobby(hall, *names):
    people = [await hall.person(name) for name in names]
    for person in people:
        await person.joins(LOBBY)
    return people


async def heard(person):
    """The announcements that someone has had, once all that are due have been made."""
    await person.stage.wait(DELAY_SECONDS)
    return [note.notice for note in person.stage.notes(Announce) if person.jid in note.jids]


async def all_seek(people):
    """Each asks for another clock, so that none are paired."""
    for number, person in enumerate(people, 1):
        await person.says(f"seek chess {number}+0")


def advised(notice):
    return re.search('"(.+)"', notice.text)[1]


@pytest.mark.parametrize("offer", OFFERS)
async def test_an_offer_is_announced_once_to_the_others_in_words_that_take_it(any_hall, offer):
    ana, ben = await in_the_lobby(any_hall, "ana", "ben")
    await ana.says(offer)
    await any_hall.wait(DELAY_SECONDS)
    [notice] = await heard(ben)
    assert (notice.data["from"], advised(notice).split()[1], await heard(ana)) == (ana.bare, ana.bare, [])
    await ben.says_in(LOBBY, advised(notice))
    assert ben.bare in ana.state.view["players"]


async def test_the_wording_gives_the_terms_and_the_side(hall):
    ana, ben, cem = await in_the_lobby(hall, "ana", "ben", "cem")
    await ana.says("seek chess 5+3 white rated")
    await cem.says("open chess 7+7")
    assert [notice.text for notice in await heard(ben)] == [
        'ana@example.net (1500, white) seeks chess 5+3 rated. Type "accept ana@example.net" to play.',
        'cem@example.net has opened chess 7+7, with 1 free seat. Type "sit cem@example.net" to play.',
    ]


async def test_a_seek_goes_by_its_id_if_its_makers_name_could_take_something_else(hall):
    ana, ben = await in_the_lobby(hall, "ana", "ben")
    await ana.says(f"challenge {ben.bare} chess 3+2")
    await ana.says("seek chess 7+7")
    await ben.says(advised(*await heard(ben)))
    assert ben.state.view["title"] == "chess 7+7"


@pytest.mark.parametrize("offer", ["seek chess", "open chess"])
@pytest.mark.parametrize("end", ["taken", "withdrawn", "left"])
async def test_an_offer_that_ends_at_once_is_not_announced(any_hall, offer, end):
    ana, ben, cem = await in_the_lobby(any_hall, "ana", "ben", "cem")
    await ana.says(offer)
    match end:
        case "taken":
            await cem.says(f"accept {ana.bare}")
        case "withdrawn":
            await ana.says("cancel" if offer == "seek chess" else "stand")
        case "left":
            await ana.log("logout")
    assert not await heard(ben)


@pytest.mark.parametrize("words", ["open poker private", "challenge cem@example.net chess", "play poker 9max"])
async def test_what_is_not_meant_for_anyone_is_not_announced(hall, words):
    await house(hall)
    ana, ben, _ = await in_the_lobby(hall, "ana", "ben", "cem")
    await ana.commands(words)
    assert not await heard(ben)


@pytest.mark.parametrize("offer", ["seek chess", "open poker"])
async def test_nobody_hears_of_a_bots_offer_a_muted_players_or_one_that_they_are_blocked_from(any_hall, offer):
    ana, ben, cem, bot, eve = await in_the_lobby(any_hall, "ana", "ben", "cem", "bot", "eve")
    await ana.says(f"block {ben.bare}")
    await bot.says("declare bot")
    await (await any_hall.person(ADMIN)).says(f"mute {eve.bare}")
    for person, other in (ana, ""), (bot, "1+0"), (eve, "2+0"):
        await person.commands(f"{offer} {other if offer == 'seek chess' else ''}")
    assert (await heard(ben), [notice.data["from"] for notice in await heard(cem)]) == ([], [ana.bare])


async def test_one_person_is_announced_only_so_often_however_they_ask(strict_hall):
    ana, ben = await in_the_lobby(strict_hall, "ana", "ben")
    for words in ("seek chess", "open chess", "seek poker", "seek chess 3 days", "open poker sng") * 2:
        await ana.says(words)
        await strict_hall.wait(DELAY_SECONDS)
    assert len(await heard(ben)) == OF_ONE.count
    await strict_hall.wait(OF_ONE.seconds)
    await ana.says("seek chess")
    assert len(await heard(ben)) == OF_ONE.count + 1


async def test_guests_together_cannot_flood_the_lobby_or_keep_an_account_from_being_announced(strict_hall):
    ana, ben = await in_the_lobby(strict_hall, "ana", "ben")
    guests = await strict_hall.guests(30)
    await all_seek(guests[:15])
    for guest in guests[15:]:
        await guest.says("open chess")
    await ana.says("seek chess 7+7")
    makers = [notice.data["from"] for notice in await heard(ben)]
    assert (len(makers), makers[-1]) == (OF_A_GROUP.count + 1, ana.bare)


async def test_many_servers_together_cannot_flood_it_or_crowd_out_the_halls_own_accounts(strict_hall):
    [ben] = await in_the_lobby(strict_hall, "ben")
    names = [*(f"x@{number}.example" for number in range(30)), "ana@hall.example"]
    await all_seek([await strict_hall.person(name) for name in names])
    makers = [notice.data["from"] for notice in await heard(ben)]
    assert (len(makers), makers[-1]) == (OF_ALL.count + 1, "ana@hall.example")


async def test_an_announcement_to_a_crowd_is_split_and_reaches_everyone_once(hall):
    crowd = [f"{'x' * 100}{number}@example.net/phone" for number in range(5000)]
    for device in crowd:
        hall.hall.audiences.enter(LOBBY, device)
    await (await hall.person("ana")).says("seek chess")
    await hall.wait(DELAY_SECONDS)
    notes = hall.notes(Announce)
    assert (len(notes) > 1, sorted(device for note in notes for device in note.jids)) == (True, sorted(crowd))


async def test_a_crowd_hears_of_few_offers_even_with_the_limits_off(hall, monkeypatch):
    monkeypatch.setattr(announcements, "COPIES", replace(announcements.COPIES, count=12))
    ben, *_ = await in_the_lobby(hall, "ben", "cem", "dov", "eve", "fay")
    seekers = [await hall.person(f"x{number}") for number in range(5)]
    await all_seek([*seekers, await hall.person("ana@hall.example")])
    assert [notice.data["from"] for notice in await heard(ben)] == [
        seekers[0].bare,
        seekers[1].bare,
        "ana@hall.example",
    ]
    await hall.wait(announcements.COPIES.seconds)
    await seekers[2].says("seek chess 7+7")
    assert len(await heard(ben)) == 4
