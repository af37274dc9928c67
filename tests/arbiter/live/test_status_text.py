"""The last line of a finished table offers the rematch where there can be one, and links to the game's page."""

import pytest

from arbiter.table.match_policy import Policy
from arbiter.table.player_contact import Contact
from arbiter.table.terms import read_terms
from components.runtime.xmpp import room_notes
from tests.arbiter.stage import DESK, FOOLS_MATE, play

REVIEW = 'Type "review" to see what decided the game.'
REMATCH = 'Type "rematch" to play again.'


def replay(person, number=1):
    return f"Replay: {person.stage.settings.web.base}/games/{person.state.table}/{number}"


@pytest.mark.parametrize("words", [FOOLS_MATE, "resign", "abort", "e4 e5 draw accept"])
async def test_however_a_game_ends_both_players_get_the_rematch_and_the_page(any_hall, words):
    ana, ben = await any_hall.pair()
    await play(ana, ben, words)
    assert [person.read.endswith(f". {REMATCH} {replay(ana)}") for person in (ana, ben)] == [True, True]


async def test_a_rematch_links_to_its_own_page_and_an_open_offer_has_the_last_word(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "resign rematch")
    assert ana.read.endswith('ben offers a rematch. Type "accept" or "decline".')
    await play(ana, ben, "accept resign")
    assert ana.read.endswith(replay(ana, 2))


async def test_no_rematch_is_suggested_to_someone_whose_offer_was_declined(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, "resign rematch decline")
    assert (REMATCH in ana.read, REMATCH in ben.read) == (True, False)


async def test_none_is_suggested_against_someone_who_has_left(hall):
    ana, ben = await hall.pair()
    await ben.log("logout")
    assert (await ana.says("resign")).endswith(f"by resignation. {REVIEW} {replay(ana)}")


async def test_none_is_suggested_to_a_spectator(hall):
    (ana, _), sam = await hall.pair(), await hall.person("sam")
    await sam.joins(ana.state.table)
    await ana.says("resign")
    assert hall.notes(room_notes.Update)[-1].parts[-1].body.endswith(f"by resignation. {replay(ana)}")


async def test_none_is_suggested_at_a_table_that_has_none(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await hall.hall.profiles.fetch([ana.bare, ben.bare])
    wishes = [(Contact(person.jid, DESK), None) for person in (ana, ben)]
    hall.hall.seating.open(read_terms("chess"), *wishes, policy=Policy("abort", False, False, None))
    assert (await ana.says("resign")).endswith(f"by resignation. {REVIEW} {replay(ana)}")


async def test_a_duel_for_chips_ends_with_its_rematch_and_its_last_hand(hall):
    ana, ben = await hall.pair("poker")
    mover = ana if ana.state.my_turn else ben
    await mover.says("fold")
    await mover.says("stand")
    assert all(one.read.endswith(f'Either player can type "rematch". {replay(ana)}') for one in (ana, ben))
    await mover.says("rematch")
    assert len([*ana.notices("challenge"), *ben.notices("challenge")]) == 2


async def test_a_table_that_closes_with_no_game_has_neither(hall):
    await (ana := await hall.person("ana")).says("open chess")
    assert (await ana.says("stand")).endswith("The table has closed.")
