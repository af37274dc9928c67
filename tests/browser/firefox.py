"""Someone at the system's Firefox, through Marionette. Playwright needs commands that Debian's build does not have."""

import asyncio
import contextlib

from marionette_driver import By, Keys
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette

from tests.browser.visitor import SIZES
from tests.lab.process import PATIENCE
from tests.lab.programs import require, reserve_port

_OFF = (
    "app.normandy.enabled",
    "browser.region.update.enabled",
    "dom.push.connection.enabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
    "network.proxy.allow_bypass",
    "network.proxy.failover_direct",
    "toolkit.telemetry.enabled",
)
_NOTE_FAULTS = """for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
    window.addEventListener(kind, (event) => {
        sessionStorage.faults = `${sessionStorage.faults ?? ""}${event.message ?? event.reason ?? event.blockedURI}\\n`;
    });
}"""


@contextlib.contextmanager
def running(folder):
    """Firefox with its background networking off. Whatever it would still fetch goes to a proxy that refuses it."""
    program = require("firefox-esr")
    with reserve_port() as proxy, reserve_port() as control:
        preferences = dict.fromkeys(_OFF, False) | {"network.proxy.type": 1, "network.trr.mode": 5}
        for scheme in ("http", "ssl"):
            host, port = proxy.getsockname()
            preferences |= {f"network.proxy.{scheme}": host, f"network.proxy.{scheme}_port": port}
        driver = Marionette(
            app="fxdesktop",
            bin=program,
            port=control.getsockname()[1],
            headless=True,
            prefs=preferences,
            workspace=str(folder),
            gecko_log=str(folder / "firefox.log"),
        )
        try:
            driver.start_session()
            driver.set_window_rect(**SIZES["desktop"])
            yield driver
        finally:
            driver.cleanup()


class FirefoxVisitor:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    @property
    def text(self):
        return self.driver.execute_script("return document.body.innerText")

    @property
    def faults(self):
        """The pages' script errors and breaches of the content policy, from when each had loaded."""
        return self.driver.execute_script("return sessionStorage.faults ?? ''").splitlines()

    async def _until(self, attempt):
        """Tries until the result is true. An element may be missing or be replaced meanwhile."""
        async with asyncio.timeout(PATIENCE):
            while True:
                with contextlib.suppress(MarionetteException):
                    if await asyncio.to_thread(attempt):
                        return
                await asyncio.sleep(0.1)

    async def opens(self, path):
        await asyncio.to_thread(self.driver.navigate, self.site + path)
        self.driver.execute_script(_NOTE_FAULTS, sandbox=None)

    async def sees(self, text):
        await self._until(lambda: text in " ".join(self.text.split()))

    async def clicks(self, selector):
        ready = f"{selector}:not(:disabled, [aria-disabled=true])"
        await self._until(lambda: self.driver.find_element(By.CSS_SELECTOR, ready).click() or True)

    async def types(self, box, text):
        ready = f"input[aria-label='{box}']:enabled"
        await self._until(lambda: self.driver.find_element(By.CSS_SELECTOR, ready).send_keys(text, Keys.ENTER) or True)

    def drags(self, origin, target):
        """On a board that has White at the bottom."""
        board = self.driver.find_element(By.CSS_SELECTOR, "cg-board")
        side, mouse = (
            board.rect["width"] / 8,
            self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"}),
        )

        def move_to(square):
            x, y = "abcdefgh".index(square[0]) - 3.5, 4.5 - int(square[1])
            return mouse.pointer_move(round(x * side), round(y * side), duration=100, origin=board)

        move_to(origin).pointer_down()
        move_to(target).pointer_up().perform()
