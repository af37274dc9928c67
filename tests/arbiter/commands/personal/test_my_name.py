"""A guest chooses a name, and is shown and found by it."""

import time

import pytest
from sqlalchemy import insert

from arbiter.commands.personal.my_name import HELD_SECONDS
from arbiter.lobby.announcements import DELAY_SECONDS
from arbiter.players import named_guests
from components.runtime.db.schema import members
from components.runtime.names.guests import GuestNamed
from components.runtime.xmpp import room_notes
from tests.arbiter.refusals import refused_as
from tests.arbiter.stage import FOOLS_MATE, play


async def guest(hall, digit, name=None):
    person = await hall.person(f"guest-{str(digit) * 20}@guest.hall.example")
    if name:
        await person.commands(f"my name {name}")
    return person


async def last_seen(hall, account, ago=0):
    row = {"jid": account, "joined_at": time.time() - ago, "seen_at": time.time() - ago}
    await hall.database.run(lambda db: db.execute(insert(members), row))


async def test_a_name_is_kept_over_a_crash_and_rooms_is_told(hall):
    mia = await guest(hall, 1)
    assert (await mia.commands("my name")).data == {"name": None}
    assert await mia.says("my name is  Mia\u202e (guest)") == "You are Mia (guest)."
    assert hall.notes(GuestNamed) == [GuestNamed(jid=mia.bare, name="Mia")]
    await hall.crash()
    assert (await mia.commands("my status")).data["name"] == "Mia"


@pytest.mark.parametrize("other", ["ana", "guest-22222222222222222222@guest.hall.example"])
async def test_people_read_the_name_and_programs_the_address(hall, other):
    mia, ana = await guest(hall, 1, "Mia"), await hall.person(other)
    await ana.joins("lobby")
    await mia.says("seek chess 3 days")
    await hall.wait(DELAY_SECONDS)
    assert "Mia (guest)" in hall.notes(room_notes.Announce)[-1].notice.text
    for words in ("who", "seeks", "challenge mia chess white"):
        assert "Mia (guest)" in await ana.says(words)
    assert mia.bare in [one["jid"] for one in (await ana.commands("who")).data["people"]]
    await mia.says("accept")
    assert "Mia (guest)" in await ana.says("tables")
    await mia.says("say good luck")
    assert ana.read == "Mia (guest) says: good luck"
    await play(ana, mia, FOOLS_MATE)
    assert "Mia (guest)" in ana.read
    assert "Mia (guest)" in await ana.says("history")
    assert ana.state.view["players"] == [ana.bare, mia.bare]
    assert not [body for body in ana.bodies if "guest-1111" in body]
    assert f'[Black "{mia.bare}"]' in (await ana.commands("pgn")).text


@pytest.mark.parametrize("written", ["MiaK", "@mia_k", "Mia’K", "Mia K (guest)"])
async def test_others_challenge_a_guest_by_name(hall, written):
    mia, ana = await guest(hall, 1, "Mia K"), await hall.person("ana")
    await ana.commands(f"challenge {written} chess")
    await mia.says("accept")
    await ana.says("draw against miak")
    assert mia.state.view["offer"]["kind"] == "draw"


async def test_a_guest_does_not_take_over_the_short_name_of_someone_on_another_server(hall):
    ana, _, _ = await hall.person("ana"), await hall.person("ben@far.example"), await guest(hall, 1, "Ben")
    assert await refused_as(ana, "challenge ben chess") == "ambiguous"


async def test_no_name_passes_for_someone_else_or_holds_markup(hall):
    await last_seen(hall, "ben@hall.example")
    await guest(hall, 1, "Mia")
    troll = await guest(hall, 2)
    for name in ("Bеn", "R00t", "Ada", "Club Admin", "hall.example", "M I A", "Guest 1111", "chess", "everyone"):
        assert await refused_as(troll, f"my name {name}") == "illegal", name
    for name in ("<b>x</b>", 'a"b', "=1+1", "x", "x" * 25, "Tom says: hi", "ben@far.example", "\u3164\u3164"):
        assert await refused_as(troll, f"my name {name}") == "malformed", name
    assert await refused_as(await hall.person("ana"), "my name Annie") == "forbidden"


@pytest.mark.parametrize(("ago", "is_free"), [(HELD_SECONDS - 60, False), (HELD_SECONDS + 60, True)])
async def test_a_name_is_free_again_a_day_after_its_guest_has_left(hall, ago, is_free):
    first, second = await guest(hall, 1, "Mia"), await guest(hall, 2)
    await first.log("logout")
    await last_seen(hall, first.bare, ago)
    await second.says("my name Mia")
    await hall.crash()
    assert hall.hall.naming.names.by_guest == {(second if is_free else first).bare: "Mia"}


async def test_changes_are_limited_and_refused_names_do_not_count(strict_hall):
    mia = await guest(strict_hall, 1)
    for name in ("admin", "Mia", "Mia", "Mina", "Mira"):
        await mia.says(f"my name {name}")
    assert mia.read == "You are Mira (guest)."
    assert await refused_as(mia, "my name Mila") == "limited"


async def test_past_the_most_names_the_oldest_goes(hall, monkeypatch):
    monkeypatch.setattr(named_guests, "MOST_NAMES", 2)
    for digit, name in enumerate(("Mia", "Tom", "Zoe")):
        await guest(hall, digit, name)
    await hall.crash()
    assert [*hall.hall.naming.names.by_guest.values()] == ["Tom", "Zoe"]


async def test_my_data_shows_the_name_and_an_erasure_takes_it(hall):
    mia = await guest(hall, 1, "Marisol")
    assert (await mia.commands("my data")).data["guest_names"][0]["name"] == "Marisol"
    assert mia.bare in await mia.says("erase me")
    await mia.commands(f"erase me {mia.bare}")
    assert await hall.naming("Marisol") == set()
    assert hall.notes(GuestNamed)[-1].name is None


async def test_in_a_room_an_introduction_is_talk(hall):
    mia = await guest(hall, 1)
    await mia.says_in("lobby", "my name is Mia")
    assert [talk.text for talk in hall.notes(room_notes.Talk)] == ["my name is Mia"]


async def test_a_shard_names_a_guest_as_the_lobby_does(any_hall):
    mia, ana = await guest(any_hall, 1, "Mia"), await any_hall.person("ana")
    await ana.says("challenge mia chess white")
    await mia.says("accept")
    assert "Mia (guest)" in ana.read
