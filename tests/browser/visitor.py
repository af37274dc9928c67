"""Someone at a browser, who finds things by their roles and names as a screen reader would."""

import itertools
import os
import re
from pathlib import Path

from playwright.async_api import expect

from tests.lab.programs import missing

CLIENT = Path(__file__).parents[2] / "components/web/client"
AXE = CLIENT / "node_modules/axe-core/axe.min.js"
PLAY = "play@arbiter.localhost"
"""Where commands go at the hall of `tablehall up`."""
INSECURE_HOST = "club-room.test"
"""Leads to loopback, which Chromium does not know, so a page from there has no secure context."""
SIZES = {"phone": {"width": 360, "height": 740}, "desktop": {"width": 1280, "height": 800}}
SIDEWAYS = {"width": 740, "height": 360}
_PAINTED = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
_SERIOUS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter((rule) => ["serious", "critical"].includes(rule.impact))
    .flatMap((rule) => rule.nodes.map((node) => `${rule.id} at ${node.target}: ${node.failureSummary}`))"""


class Visitor:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.faults = []
        """Script errors, breaches of the content policy, and requests to other sites."""
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        page.on("request", self._note)

    def _note(self, request):
        if not request.url.startswith((self.site, "data:")) and "/.well-known/host-meta" not in request.url:
            self.faults.append(request.url)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def report(self):
        """pytest shows this with a failure."""
        print(self.page.url, await self.page.locator("body").inner_text(), sep="\n")

    async def opens(self, path="/"):
        await self.page.goto(path if "://" in path else self.site + path)
        await expect(self.page.locator(".account .dot.on")).to_be_visible()

    async def presses(self, name):
        await self.button(name).or_(self.page.get_by_role("link", name=name, exact=True)).first.click()

    async def sees(self, text):
        await expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()

    async def types(self, box, text):
        await self.page.get_by_role("textbox", name=box, exact=True).fill(text)
        await self.page.keyboard.press("Enter")

    async def says(self, text):
        await expect(self.button("Send")).to_be_enabled()
        await self.types("Message", text)

    async def chooses(self, **choices):
        for label, option in choices.items():
            await self.page.get_by_role("combobox", name=label.replace("_", " ")).select_option(label=option)

    async def offers_password(self, jid, password):
        await self.presses(re.compile("Account"))
        await self.page.get_by_label("Address").fill(jid)
        await self.types("Password", password)

    async def signs_in(self, jid, password):
        async with self.page.expect_event("load"):
            await self.offers_password(jid, password)
        await expect(self.page.locator(".account .dot.on")).to_be_visible()

    async def makes_link(self, **choices):
        await self.presses("Invite by link")
        await self.chooses(**choices)
        await self.presses("Make the link")
        return await self.page.get_by_label("This link seats a friend").input_value()

    async def has_moves(self, moves):
        await expect(self.page.locator(".moves button")).to_have_text(
            moves.split() if isinstance(moves, str) else moves
        )

    async def taps(self, *squares):
        for square in squares:
            await self.page.mouse.click(*await self._middle_of(square))

    async def touches(self, *squares):
        for square in squares:
            await self.page.touchscreen.tap(*await self._middle_of(square))

    async def drags(self, origin, target):
        await self.page.mouse.move(*await self._middle_of(origin))
        await self.page.mouse.down()
        await self.drags_to(target)

    async def drags_to(self, target):
        await self.page.mouse.move(*await self._middle_of(target), steps=4)
        await self.page.mouse.up()

    async def _middle_of(self, square):
        box = await self.page.locator("cg-board").bounding_box()
        column, row = "abcdefgh".index(square[0]), 8 - int(square[1])
        if await self.page.locator(".orientation-black").count():
            column, row = 7 - column, 7 - row
        return box["x"] + (column + 0.5) * box["width"] / 8, box["y"] + (row + 0.5) * box["height"] / 8

    async def finds_in_sight(self, screen, *things):
        """Without scrolling, each is wholly on screen: on a phone, upright and on its side, and on a desktop."""
        for name, size in {"upright": SIZES["phone"], "sideways": SIDEWAYS, "wide": SIZES["desktop"]}.items():
            await self.page.set_viewport_size(size)
            await self.page.evaluate(f"scrollTo(0, 0); {_PAINTED}")
            if folder := os.environ.get("SCREENSHOTS"):
                await self.page.screenshot(path=f"{folder}/{screen}-{name}.png")
            for thing in things:
                await expect(thing, f"{screen}, {name}").to_be_in_viewport(ratio=0.99)
            assert await self.page.evaluate("document.documentElement.scrollWidth") <= size["width"], (screen, name)

    async def finds_it_usable(self, screen):
        """At both sizes, in light and dark, the page fits and axe-core finds nothing serious.

        If SCREENSHOTS names a folder, a picture of each goes there.
        """
        if not AXE.exists():
            missing("axe-core (run `npm ci` in components/web/client)")
        await self.page.evaluate(f"() => {{ if (!window.axe) {{ {AXE.read_text()} }} }}")
        for size, scheme in itertools.product(SIZES, ("dark", "light")):
            await self.page.set_viewport_size(SIZES[size])
            await self.page.emulate_media(color_scheme=scheme)
            await self.page.evaluate(_PAINTED)
            if folder := os.environ.get("SCREENSHOTS"):
                await self.page.screenshot(path=f"{folder}/{screen}-{size}-{scheme}.png", full_page=size == "phone")
            assert await self.page.evaluate("document.documentElement.scrollWidth") <= SIZES[size]["width"], screen
            if (size == "phone") == (scheme == "dark"):  # Between them, these two have each layout and each palette.
                assert await self.page.evaluate(_SERIOUS) == [], (screen, size, scheme)
