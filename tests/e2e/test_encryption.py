"""Encrypted play through real servers, from the hall's own and from across federation."""

import functools

import pytest

from games.poker.cards import DECK, write_cards
from tests.lab.encrypting_person import EncryptingPerson
from tests.lab.inbox import raw
from tests.lab.person import FAR, HALL, PLAY
from tests.lab.tables import SCHOLARS_MATE, passive, ply, start_encrypted

pytestmark = pytest.mark.slow


@pytest.fixture(params=[HALL, FAR])
async def eve(request, lab):
    return await lab.person("eve", request.param, EncryptingPerson)


async def test_a_game_of_chess_is_played_to_mate_with_no_word_in_the_clear(eve, ana):
    await start_encrypted(ana, eve, "chess 5+0 black")
    for number, move in enumerate(SCHOLARS_MATE):
        if number % 2:
            await ana.acts(move, await ana.sees(my_turn=True))
        else:
            await eve.hears("your turn")
            eve.says(move)
            await ana.sees(lambda state, number=number: ply(state) > number)
    await eve.hears("won by checkmate")
    assert (eve.in_the_clear, eve.unreadable) == ([], [])


async def test_hole_cards_reach_their_holder_and_no_server_can_read_them(eve, ana):
    await start_encrypted(ana, eve, "poker holdem 1/2")
    told = await eve.hears("you hold")
    hole = [card for card in DECK if write_cards([card]) in told]
    assert len(hole) == 2
    await eve.looks(ana.state.jid)
    if ana.state.my_turn:
        await ana.acts(passive(ana.state))
        await eve.hears("your turn")
    eve.says("raise to 10")
    await ana.acts("fold", await ana.sees(lambda state: 10 in state.view["bets"]))
    await eve.hears("folds")

    wire = "".join(map(raw, eve.on_the_wire))
    assert not [card for card in hole if f'"{card}"' in wire or write_cards([card]) in wire]
    assert (eve.in_the_clear, eve.unreadable) == ([], [])


async def test_a_new_device_joins_the_conversation_and_the_old_one_stays_in_it(lab, eve, ana):
    await start_encrypted(ana, eve, "chess 5+0 black")
    await eve.hears("your turn")
    tablet = await lab.device(f"{eve.bare}/tablet", EncryptingPerson)
    tablet.says("e4")
    await ana.acts("e5", await ana.sees(my_turn=True))
    for device in eve, tablet:
        await device.hears("e5", "your turn")
    eve.says("Nf3")
    await tablet.hears("2. Nf3")
    assert eve.in_the_clear == tablet.in_the_clear == []


async def test_someone_whose_keys_only_contacts_may_read_is_answered_all_the_same(lab):
    eve = await lab.person("eve", FAR, functools.partial(EncryptingPerson, publishes_openly=False))
    eve.says("fingerprint")
    [fingerprint] = await eve.device.meet(PLAY)
    await eve.hears(fingerprint)
    assert eve.in_the_clear == []
