"""How the browser shows chosen hands, which are put into the state of a real table on its way to the page."""

import asyncio
import itertools
import json
import os
import re
from xml.etree.ElementTree import fromstring

import pytest
from playwright.async_api import expect

from games.poker.variants import VARIANTS
from tablehall.wire.protocol import JSON, NS
from tablehall.wire.xml import element
from tests.browser.loop import async_fixture
from tests.browser.test_poker import sit_opposite
from tests.browser.visitor import SIZES
from tests.games.poker.table import NAMES, Table

SCREENS = {"upright": SIZES["phone"], "sideways": {"width": 740, "height": 360}, "desktop": SIZES["desktop"]}
PARTS = """() => [...document.querySelectorAll(".seat, .middle, .stakes")].map((group) =>
    [...group.querySelectorAll(".playing-card, figcaption, .plate, .tags > *, .pot, .pots span, .stakes p")]
    .map((part) => part.getBoundingClientRect().toJSON()).filter((box) => box.width))"""
SMALLEST_TYPE = """() => Math.min(...[...document.querySelectorAll(".stage *:not(.unseen)")]
    .filter((one) => one.checkVisibility() && [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE))
    .map((one) => parseFloat(getComputedStyle(one).fontSize)))"""


def overlap(one, other, slack=0):
    return all(
        min(one[at] + one[size], other[at] + other[size]) - max(one[at], other[at]) > slack
        for at, size in (("x", "width"), ("y", "height"))
    )


@async_fixture
async def shown(visit, member):
    """Shows a visitor a hand from a seat, and returns them."""
    ana, latest, seqs, has_come = await visit(), {}, itertools.count(1000), asyncio.Event()

    def listen(line):
        def pass_on(text):
            line.send(text)
            if "commitment" in text and '"hall"' in text.replace("&quot;", '"'):
                latest["state"] = fromstring(text).find("{*}state")  # A message may hold only the one before "sit".
                if text.startswith("<message"):
                    latest.update(line=line, text=text)
                    has_come.set()

        line.connect_to_server().on_message(pass_on)

    await ana.page.route_web_socket(re.compile("xmpp"), listen)
    await sit_opposite(ana, ben := await member("ben"), "holdem")
    await ana.sees("Deal verified")
    await asyncio.wait_for(has_come.wait(), 30)  # The first state may have come in the result of "sit".

    async def show(table, seat):
        sent, text = latest["state"], latest["text"]
        real, view, turn = json.loads(sent.findtext("{*}json")), table.hand.view(seat), table.hand.turn
        players = [f"{name}@localhost" for name in NAMES[: len(view["stacks"])]]
        players[seat] = next(jid for jid in real["players"] if jid != ben.bare)
        view |= {"hand": (seq := next(seqs)), "players": players, "outcome": None if turn else {"scores": []}}
        view["seats"] = [{"player": jid, "stack": stack} for jid, stack in zip(players, view["stacks"], strict=True)]
        view["hall"] = real["hall"] | {"out": [], "asked": seat in turn, "ahead": []}
        marks = sent.attrib | {"seq": seq, "seat": seat, "turn": " ".join(map(str, turn))}
        state = element("state", element("json", json.dumps(real | view), xmlns=JSON), xmlns=NS, **marks)
        latest["line"].send(re.sub("<state .*</state>", lambda _: state, text))
        await expect(ana.page.locator(".hand-log h2")).to_have_text(f"Hand {seq}")
        return ana

    return show


async def test_a_hand_is_told_in_full_and_stud_sets_ones_up_cards_apart(shown):
    table = Table((2, 50, 50), "9c 9d Tc Td Ks Kh Qs Qh As 2s Jc Jd Kd 7h 5c 4h 9s", variant="omaha8")
    ana = await shown(table.play("call", "call", "check", "bet", "call").check_down(), 1)
    await expect(ana.page.locator(".told .won")).to_have_text(
        [
            "Main pot: cy wins 3 for high with three kings",
            "Main pot: ana wins 3 for low with 7-5-4-2-A low",
            "Side pot: cy wins 4 with three kings",
        ]
    )
    await ana.finds_it_usable("poker-split")

    table = Table((10, 30, 50), "Ks Kh 7c 2d As Ah Qd Jh 9s 5c 4h", ante=1).play("all in", "call", "all in", "call")
    log = (await shown(table, 0)).page.get_by_role("log", name="This hand")
    await expect(log).to_contain_text("Everyone antes 1")
    await expect(log).to_contain_text("cy takes back 20, which nobody called")
    await expect(log.get_by_role("heading", level=3)).to_have_text(
        ["Preflop", "Flop QJ9", "Turn 5", "River 4", "Shown"]
    )
    await expect(log.locator(".won").last).to_have_text("Side pot: ben wins 40 with a pair of kings")

    table = Table((50,) * 3, "As Ah Kd 9c 9d 2c 7h 8h 2d 3s", variant="stud", ante=1).play("bring-in", "call", "call")
    await shown(table, 1)
    await expect(ana.page.locator(".own .playing-card")).to_have_text(["A", "A", "K", "3"])
    await expect(ana.page.get_by_role("figure", name="Face up").get_by_role("img")).to_have_text(["K", "3"])


def moments(variant, seats):
    """A hand that all play to the end: at each draw, at the last decision with bets all round, and when it is over."""
    table = Table([1000 + 10 * seat for seat in range(seats)], variant=variant, blinds=(50, 100))
    last, has_bet = VARIANTS[variant].streets[-1].name, False
    while table.hand.turn:
        view = table.view
        if view["street"] == last and ("discard" in view["legal"] or sum(map(bool, view["bets"])) == seats - 1):
            yield table, view["seat"]
        betting = view["street"] == last and "bet" in view["legal"] and not has_bet
        has_bet |= betting
        table.play("min bet" if betting else table.passive)
    for seat in range(seats):
        if seat not in table.hand.dealer.shown:
            table.show(seat)
    yield table, 0


FULLEST = [(name, VARIANTS[name].seats) for name in ("holdem", "omaha8", "stud", "single-draw")]
EVERY = [
    pytest.param([(name, seats) for seats in range(2, variant.seats + 1)], id=name, marks=pytest.mark.slow)
    for name, variant in VARIANTS.items()
]


@pytest.mark.slow
@pytest.mark.parametrize("tables", [pytest.param(FULLEST, id="fullest"), *EVERY])
async def test_on_any_screen_the_seats_are_apart_and_legible_and_the_actions_above_the_fold(shown, tables):
    faults = []
    for variant, seats in tables:
        drawn = False
        for table, seat in moments(variant, seats):
            moment = "draw" if "discard" in table.view["legal"] else "bet" if table.hand.turn else "end"
            if moment == "draw" and drawn:
                continue
            page, drawn = (await shown(table, seat)).page, moment == "draw"
            for screen, size in SCREENS.items():
                await page.set_viewport_size(size)
                if folder := os.environ.get("SCREENSHOTS"):
                    await page.screenshot(path=f"{folder}/{variant}-{seats}-{moment}-{screen}.png")
                faults += [(variant, seats, moment, screen, fault) for fault in await faults_of(page, size)]
    assert not faults, "\n".join(map(str, dict.fromkeys(faults)))


async def faults_of(page, size):
    groups, panel = await page.evaluate(PARTS), await page.locator(".actions").bounding_box()
    buttons = [await one.bounding_box() for one in await page.locator(".actions :is(button, input)").all()]
    faults = [
        f"{one} covers {other}"
        for (one, ones), (other, others) in itertools.combinations(enumerate([*groups, [panel]]), 2)
        if any(overlap(*pair, slack=2) for pair in itertools.product(ones, others))
    ]
    for box in (panel, *buttons, *itertools.chain(*groups)):
        if min(box["x"], box["y"]) < 0 or box["x"] + box["width"] > size["width"]:
            faults.append("off the edge")
        if box["y"] + box["height"] > size["height"]:
            faults.append("below the fold")
    if await page.evaluate(SMALLEST_TYPE) < 11:
        faults.append("small type")
    return faults
