"""What a page sounds. Each sound is known by its pitches, as they are given to Web Audio."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import PLAY

MOVE, TURN, START, END, LOW = [262], [330, 659], [392, 523, 784], [587, 494, 392], [988] * 3
_EAR = """window.heard = [];
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) { heard.push(this.frequency.value); start.call(this, when); };"""


async def listener(visit):
    ana = await visit()
    await ana.page.add_init_script(_EAR)
    return ana


async def has_heard(ana, pitches):
    """Exactly these, since the last time of asking."""
    await ana.page.wait_for_function("(count) => heard.length >= count", arg=len(pitches))
    assert await ana.page.evaluate("heard.splice(0)") == pitches


@pytest.mark.slow
async def test_a_game_sounds_its_start_moves_turns_low_time_and_end_but_not_a_reload_or_an_offer(visit, member):
    ben, ana = await member("ben"), await listener(visit)
    await ana.page.clock.install()
    await ana.opens()
    link = await ana.makes_link(Clock="10+5", Your_colour="White")
    await ben.commands(f"sit {link.split('/')[-1].removesuffix('?sit')}", PLAY)
    await has_heard(ana, START)
    await ana.types("Move", "e4")
    await has_heard(ana, MOVE)
    await ben.acts("e5", await ben.sees(turn=(1,)))
    await has_heard(ana, TURN)

    await ana.opens()
    await ana.presses("Return")
    await ana.has_moves("e4 e5")
    await ben.commands("draw", ben.state.jid)
    await expect(ana.button("Decline")).to_be_visible()
    await has_heard(ana, [])
    await ana.page.clock.fast_forward("10:00")
    await has_heard(ana, LOW)
    await ben.commands("resign", ben.state.jid)
    await has_heard(ana, END)


@pytest.mark.slow
async def test_poker_sounds_too_until_it_is_switched_off_and_that_is_remembered(visit):
    ana = await listener(visit)
    switch, fold = ana.page.get_by_role("switch", name="Sound"), ana.button(re.compile("^(Fold|Check)$")).first
    await ana.opens()
    await ana.presses("Play poker")
    await expect(fold).to_be_visible()
    assert await ana.page.evaluate("heard.slice(0, 3)") == START

    await switch.click()
    await ana.page.reload()
    await expect(switch).not_to_be_checked()
    await fold.click()
    await expect(fold).to_have_count(0)
    await has_heard(ana, [])
    await switch.click()
    await ana.page.wait_for_function("() => heard.length > 0")
