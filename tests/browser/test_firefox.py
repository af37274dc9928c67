"""One game of each kind in Firefox."""

import pytest

from tests.browser.firefox import FirefoxVisitor, running
from tests.browser.visitor import PLAY


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with running(tmp_path_factory.mktemp("firefox")) as driver:
        yield driver


@pytest.fixture
def ana(firefox, site):
    """A new guest."""
    yield (visitor := FirefoxVisitor(firefox, site))
    print(firefox.get_url(), visitor.text, sep="\n")  # pytest shows this with a failure.
    faults = visitor.faults
    firefox.execute_script("localStorage.clear(); sessionStorage.clear()")
    firefox.navigate("about:blank")
    assert faults == []


async def sit_opposite(visitor, person, terms):
    await person.commands(f"open {terms}", PLAY)
    await visitor.opens(f"/tables/{(await person.sees()).table}?sit")


@pytest.mark.slow
async def test_chess_is_played_to_mate_by_mouse_and_keyboard_over_a_reload(ana, member):
    await sit_opposite(ana, ben := await member("ben"), "chess black")
    await ana.sees("Your turn")
    ana.drags("f2", "f3")
    await ben.acts("e5", await ben.sees(turn=(1,)))
    await ana.opens(f"/tables/{ben.state.table}")
    await ana.sees("f3 e5")
    await ana.types("Move", "g4")
    await ben.acts("Qh4", await ben.sees(lambda state: state.view["last"] == "g2g4"))
    await ana.sees("wins by checkmate")


@pytest.mark.slow
async def test_a_hand_of_poker_is_played_to_a_verified_showdown(ana, member):
    await sit_opposite(ana, ben := await member("ben"), "poker heads-up")
    state = await ben.sees(lambda state: state.turn)
    while not state.view["outcome"]:
        if state.my_turn:
            await ben.acts("check" if "check" in state.view["legal"] else "call", state)
        else:
            await ana.clicks(".verbs .primary")
        state = await ben.sees(lambda now, seq=state.seq: now.seq > seq)
    assert state.view["outcome"]["reason"] == "showdown"
    await ana.sees(state.view["shown"][0]["name"])
    await ana.sees("Deal verified")


@pytest.mark.slow
async def test_a_race_of_blocks_is_played_to_its_end(ana, member):
    await sit_opposite(ana, ben := await member("ben"), "blocks race 16x12 2")
    state = await ben.sees(status="playing")
    while not state.view["outcome"]:
        if state.my_turn:
            await ben.acts("h1", state)
        else:
            await ana.clicks(".dropping .drop")
        state = await ben.sees(lambda now, seq=state.seq: now.seq > seq)
    await ana.sees("2/2")
    await ana.sees("Rematch")
