"""The arbiter hears when a player has missed the words of an update, so that it can tell them elsewhere."""

from dataclasses import replace

import pytest

from components.runtime.xmpp.room_notes import Left, Undelivered
from tests.components.rooms.scene import ANA, BEN, part
from tests.components.runtime.wire import error

LEFT, MISSED = Left(room="k3", jid=ANA), Undelivered(table="k3", jid=ANA)


def for_ana(seat, body):
    shown = part([ANA], body)
    shown.state = replace(shown.state, seat=seat)
    return shown


@pytest.mark.parametrize(("seat", "body", "also"), [(0, "e5", [MISSED]), (0, None, []), (None, "e5", [])])
async def test_a_bounce_of_a_players_words_is_reported(scene, seat, body, also):
    scene.gather(ANA)
    scene.update(for_ana(seat, body))
    [sent] = scene.wire.take(ANA)
    head = f"type='error' id='{sent.get('id')}' from='{ANA}' to='{sent.get('from')}'"
    scene.wire.feed(f"<message {head}>{error('service-unavailable')}</message>")
    assert scene.wire.notes() == [LEFT, *also]


async def test_so_are_words_for_a_player_who_has_just_left(scene):
    scene.gather(BEN)
    scene.update(for_ana(0, "e5"))
    assert scene.wire.notes() == [LEFT, MISSED]
