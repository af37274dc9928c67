"""What a page shows, as lines of text, and its comparison with a fresh load of the same address."""

import asyncio
import difflib
import re
import time

from playwright.async_api import expect

from tests.browser.visitor import Visitor

PATIENCE_SECONDS = 12
"""Lists are polled, so a screen may be a few seconds behind."""
TOLERANCE_SECONDS = 2
_TIME = re.compile(r"\b(?:(\d+):(\d\d(?:\.\d)?)|(\d+) s)\b")

# Talk and passing notices are left out: they tell what has happened, and a fresh load need not.
_READ = """() => {
    const MARKS = ["aria-label", "aria-pressed", "aria-current", "aria-disabled", "disabled", "href"];
    const shown = [...document.querySelectorAll(":is(header, main) *:not(.chat [role=log] *, cg-container *)")];
    const lines = shown.filter((one) => one.checkVisibility()).map((one) => [
        [...one.childNodes].filter((node) => node instanceof Text).map((node) => node.data).join("").trim(),
        ...MARKS.filter((mark) => one.hasAttribute(mark)).map((mark) => `[${mark}=${one.getAttribute(mark)}]`),
        one.matches(".running, .acting") ? "[running]" : "",
    ].join(" ").trim());
    const pieces = [...document.querySelectorAll("cg-board piece:not(.fading)")];
    const board = pieces.map((one) => `${one.cgPiece} ${one.cgKey}`).sort().join(", ");
    return [location.pathname, document.title, ...lines, board].filter(Boolean);
}"""


def differences(lines, fresh):
    """The lines that only one of two screens has. Times may differ by the tolerance."""

    def seconds(screen):
        return [60 * int(m or 0) + float(s or alone) for m, s, alone in _TIME.findall("\n".join(screen))]

    def timeless(screen):
        return [_TIME.sub("TIME", line) for line in screen]

    if timeless(lines) == timeless(fresh) and all(
        abs(one - other) <= TOLERANCE_SECONDS for one, other in zip(seconds(lines), seconds(fresh), strict=True)
    ):
        return []
    return list(difflib.unified_diff(lines, fresh, "on screen", "freshly loaded", lineterm=""))


async def is_in_touch(page):
    await expect(page.locator(".account .dot.on")).to_be_visible()
    await expect(page.locator(".trouble").or_(page.get_by_text("Loading…"))).to_have_count(0)


async def equals_a_fresh_load(visitor):
    """Loads the address in another tab, and reads both at once until they agree, since the hall moves on meanwhile."""
    await is_in_touch(visitor.page)
    fresh = Visitor(await visitor.page.context.new_page(), visitor.site)
    try:
        loaded, deadline = None, 0
        while True:
            if loaded != visitor.page.url:  # A game that begins takes the visitor to its table.
                await fresh.opens(loaded := visitor.page.url)
                await is_in_touch(fresh.page)
                deadline = time.monotonic() + PATIENCE_SECONDS
            if not (
                found := differences(*await asyncio.gather(*(one.page.evaluate(_READ) for one in (visitor, fresh))))
            ):
                print("It equals a fresh load of", loaded)
                return
            assert time.monotonic() < deadline, "\n".join(found)
            await asyncio.sleep(0.2)
    finally:
        visitor.faults += fresh.faults
        await fresh.page.close()
