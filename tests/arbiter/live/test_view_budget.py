"""Requests about a very long hand are paced by the bytes that they cause."""

import pytest

from arbiter.live.view_budget import FREE_BYTES, VIEW_BYTES
from tablehall import Refusal
from tablehall.wire.protocol import write_view
from tests.arbiter.card_room import PAUSE, seated, to_act

LARGE = 100_000
REQUESTS = {
    "state": lambda person, table: person.looks_at(table.jid),
    "board": lambda person, table: person.commands(f"board {table.table}"),
}


@pytest.fixture
async def players(strict_hall):
    return await seated(strict_hall, "poker heads-up", "ana ben")


@pytest.fixture
def long_hand(strict_hall, players, monkeypatch):
    """The hand's views are as large as after 1,400 actions."""
    position = type(strict_hall.hall.tables.own(players[0].state.table).play.position)
    view = position.view
    monkeypatch.setattr(position, "view", lambda self, seat: view(self, seat) | {"padding": "x" * LARGE})
    return players[0].state


async def granted(request, most=60):
    """How often a request is granted before it is refused for its size."""
    for count in range(most):
        try:
            await request()
        except Refusal as refusal:
            if "very long game" not in refusal.text:
                raise
            return count
    return most


async def raise_again(players):
    player = to_act(players)
    await player.acts(f"raise {player.state.view['min_raise']}")


async def test_an_ordinary_hand_is_not_paced(players):
    assert await granted(lambda: raise_again(players)) == 60
    assert await granted(lambda: players[0].looks_at(players[0].state.jid)) == 60


async def test_a_full_table_whose_players_never_think_is_not_paced(strict_hall):
    players = await seated(strict_hall, "poker sng 10 seats fast", " ".join(f"p{seat}" for seat in range(10)))
    await strict_hall.wait(PAUSE)
    assert await granted(lambda: to_act(players).acts("call any"), most=40) == 40
    assert players[0].state.view["outcome"]


async def test_the_largest_grids_of_blocks_cost_nothing(strict_hall):
    ana, _ = await strict_hall.pair("blocks 20x40")
    full = ana.state.view | {"grids": [["#" * 20] * 40] * 2}
    assert 2 * len(write_view(full)) < FREE_BYTES


async def test_actions_in_a_long_hand_are_paced_and_the_same_player_moves_freely_elsewhere(
    strict_hall, players, long_hand
):
    each = VIEW_BYTES.account.count // (2 * LARGE - FREE_BYTES) + 1
    assert 2 * (each - 1) <= await granted(lambda: raise_again(players)) <= 2 * each
    player, cat = to_act(players), await strict_hall.person("cat")
    poker = player.state
    await player.says(f"challenge {cat.bare} chess 5+3 white")
    await cat.says("accept")
    await player.acts("e4")
    await strict_hall.wait(1)
    await player.commands("fold", poker.jid)
    assert player.state.view["outcome"]


@pytest.mark.parametrize("kind", REQUESTS)
async def test_asking_for_a_long_hands_view_is_paced(strict_hall, long_hand, kind):
    sam = await strict_hall.person("sam")
    count = await granted(lambda: REQUESTS[kind](sam, long_hand))
    assert 0 <= count - VIEW_BYTES.account.count // LARGE <= 3
    await strict_hall.wait(1)
    await REQUESTS[kind](sam, long_hand)


async def test_what_others_of_their_server_ask_never_stops_a_player(strict_hall, players, long_hand):
    counts = []
    for number in range(10):
        sam = await strict_hall.person(f"sam{number}")
        counts.append(await granted(lambda: sam.looks_at(long_hand.jid)))  # noqa: B023 - it is awaited at once
    assert counts[-1] == 0
    await players[0].looks_at(long_hand.jid)
    assert await granted(lambda: raise_again(players), most=4) == 4
