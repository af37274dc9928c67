"""Blocks in the browser."""

import json
import re

import pytest
from playwright.async_api import expect

from games.blocks.pieces import TURNS
from tests.browser.visitor import CLIENT, PLAY
from tests.browser.wire import Wire

DROP = re.compile("^Drop at")
_CELLS = "(rects) => rects.map(({x, y}) => [Math.round(x.baseVal.value), Math.round(y.baseVal.value)])"


def test_the_page_draws_each_turn_of_each_piece_as_the_game_has_it():
    drawn = re.findall(r"^  ([A-Z]): (\[.*\]),$", (CLIENT / "src/blocks/pieces.ts").read_text(), re.MULTILINE)

    def read(drawing):
        rows = enumerate(reversed(drawing.split()))
        return tuple(sorted((x, y) for y, row in rows for x, mark in enumerate(row) if mark == "#"))

    assert {name: tuple(map(read, json.loads(turns))) for name, turns in drawn} == TURNS


async def cells(ana, kind):
    return {tuple(cell) for cell in await ana.page.locator(f".stage .{kind} rect").evaluate_all(_CELLS)}


async def lands_as_shown(ana, drop):
    stacked = await cells(ana, "stacked") | await cells(ana, "ghost")
    await drop
    await expect(ana.page.locator(".stage .stacked rect")).to_have_count(len(stacked))
    assert await cells(ana, "stacked") == stacked


async def over_column(ana, share):
    box = await ana.page.locator(".stage .well").bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


@pytest.mark.slow
async def test_a_piece_lands_where_it_is_shown_by_keys_by_touch_and_by_mouse(visit):
    ana = await visit(has_touch=True)
    await ana.opens()
    await ana.presses("Invite by link")
    await ana.chooses(Game="Blocks", Opponent="The house")
    await ana.types("Options", "16x12 4")
    await expect(ana.button(DROP)).to_be_visible()

    for key in ["ArrowLeft"] * 9 + ["ArrowRight", "ArrowUp"]:
        await ana.page.keyboard.press(key)
    await expect(ana.button(re.compile("^Drop at [b-d]"))).to_be_visible()
    await lands_as_shown(ana, ana.page.keyboard.press("Space"))

    await ana.page.touchscreen.tap(*await over_column(ana, 0.01))
    await ana.button(re.compile(", turn ")).last.tap()
    await expect(ana.button(re.compile("^Drop at a"))).to_be_visible()
    await ana.button("Right").tap()
    await lands_as_shown(ana, ana.button(re.compile("^Drop at b")).tap())

    await ana.page.mouse.move(*(edge := await over_column(ana, 0.99)))
    await expect(ana.button(re.compile("^Drop at [m-o]"))).to_be_visible()
    await lands_as_shown(ana, ana.page.mouse.dblclick(*edge, delay=100))
    await ana.sees("3/4")
    await ana.types("Move", "h1")
    await ana.sees("4/4")
    await expect(ana.button(DROP)).to_have_count(0)


@pytest.mark.slow
async def test_a_race_shows_both_wells_and_a_placement_stays_put_while_it_is_on_its_way(visit, member):
    ben, ana = await member("ben"), await visit()
    wire = await Wire.of(ana)
    await ben.commands("open blocks race", PLAY)
    await ana.opens(f"/tables/{(await ben.sees()).table}?sit")
    await ben.acts("a1", await ben.sees(status="playing"))
    await ana.presses(DROP)
    await expect(ana.page.locator(".rival .stacked rect")).to_have_count(4)
    await ana.finds_it_usable("blocks")
    await ana.finds_in_sight(
        "blocks", ana.page.locator(".stage .well"), ana.page.locator(".stage .clock"), ana.button(DROP)
    )

    wire.losing = True
    label = await ana.button(DROP).inner_text()
    await ana.presses(label)
    await ana.page.keyboard.press("ArrowLeft")
    await wire.cut()
    await expect(ana.button(label)).to_be_disabled()
    wire.mend()
    await ben.acts("a1", await ben.sees(lambda state: state.view["placed"] == 1 and state.turn == (state.seat,)))
    await ana.sees("2/50")
    assert [act.text for act in wire.acts if len(act.text) == 2][1:] == [label.split()[-1]]


@pytest.mark.slow
async def test_the_keys_do_not_scroll_the_page_while_the_rival_thinks(ana, member):
    await (ben := await member("ben")).commands("open blocks race", PLAY)
    await ana.opens(f"/tables/{(await ben.sees()).table}?sit")
    await ana.presses(DROP)
    await expect(ana.button(DROP)).to_have_count(0)
    await ana.page.evaluate("addEventListener('keydown', (event) => { window.pressed = event })")
    for key in ("Space", "ArrowDown"):
        await ana.page.keyboard.press(key)
        assert await ana.page.evaluate("pressed.defaultPrevented"), key


@pytest.mark.slow
async def test_a_spectator_sees_the_piece_in_play_and_the_next_by_asking_once(visit, member):
    wire = await Wire.of(ana := await visit())
    await (ben := await member("ben")).commands("open blocks race", PLAY)
    await (await member("cy")).commands(f"sit {(await ben.sees()).table}", PLAY)
    state = await ben.sees(status="playing")
    await ana.opens(f"/tables/{state.table}")
    await expect(ana.page.locator(".stage .facts")).to_contain_text(f"Now{state.view['piece']}Next{state.view['next']}")
    await ana.sees("Your chips")
    assert wire.looks == 1
