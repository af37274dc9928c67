"""A guest and a member who do whatever a seed says with what their pages offer."""

import asyncio
import contextlib
import random
import re
from functools import partial

import aiohttp
import chess
from playwright.async_api import TimeoutError as Missed

from tablehall import Refusal
from tests.browser.visitor import PLAY
from tests.deploy.running import alive
from tests.lab.process import PATIENCE

POOLS = {"chess": "5+3 Blitz", "poker": "Hold’em No-limit"}
PARTS = ("arbiter", "rooms", "login", "web")
PRESS_MS = 1500
LISTED_MS = 6000
WEIGHTS = {
    r"Accept|Join|Return|Go to the game|Your turn.*|Sit|I.m back|Rebuy .*": 12,
    r"Check|Call [0-9].*|Drop at .*": 30,
    r"Decline|Rematch|Takeback|Fold|(Bet|Raise to) .*": 6,
    r"Check/fold|Call any|Show cards|Draw|Sit out|Review|Replay|Last hand|Watch|Show|Cancel": 2,
    r"Resign|Abort|Leave|Claim the game|Close the table|(Previous|Next) (game|hand)": 1.5,
    r"Lobby|Leaders": 0.5,
}
"""How likely each button or link is to be pressed, when it is on the page."""
_LABELS = "(all) => all.filter((one) => one.checkVisibility()).map((one) => one.innerText.trim())"


class RandomPlay:
    """The hall deals the cards and the colours, so a seed fixes the choices and not all that comes of them."""

    def __init__(self, seed, up, wires, desk, *, restarts):
        self._random, self._up, self._wires, self._restarts = random.Random(seed), up, wires, restarts
        self._desk = desk
        """The member's chat client."""
        self.visitors = list(wires)

    async def step(self):
        """One deed by either. They tend to be at one table and to play on, or no game would get far."""
        deeds = [deed for visitor in self.visitors for deed in await self._deeds_on_the_page(visitor)]
        visitor, other = self._random.sample(self.visitors, 2)
        tables = [one.page.url for one in (visitor, other) if "/tables/" in one.page.url]
        apart = other.page.url in tables and other.page.url != visitor.page.url
        deeds += [
            (30 * apart, partial(self._open, visitor, other.page.url)),
            (1 if tables else 20, partial(self.meet, self._random.choice([*POOLS, "blocks"]))),
            (1, partial(self._seek, visitor, self._random.choice([*POOLS]))),
            (4, partial(self._open, visitor, visitor.page.url)),
            (5, partial(self._cut, visitor)),
            (self._restarts, partial(self.restart, self._random.choice(PARTS))),
        ]
        await self._do(deeds)

    async def meet(self, game):
        """One seeks a game and the other joins it. Blocks is sought from the chat client."""
        guest, member = self.visitors
        if game in POOLS:
            await self._seek(member, game)
        else:
            self._note(member, f"seeks {game} from a chat client")
            with contextlib.suppress(Refusal):
                await self._desk.commands(f"seek {game} 5+3", PLAY)
        await self._press(guest, "Lobby")
        await self._press(guest, "Sit" if game == "poker" else "Join", LISTED_MS)
        with contextlib.suppress(Missed):
            await guest.page.locator(".table").wait_for(timeout=PRESS_MS)

    async def restart(self, part):
        """Kills a component, does something while it is away, and waits until `up` has brought it back."""
        print(f"{part} is killed")
        (dead := self._up.child(part)).kill()
        await self._do(await self._deeds_on_the_page(self._random.choice(self.visitors), asking=False))
        async with asyncio.timeout(PATIENCE):
            while True:
                await asyncio.sleep(0.2)
                if not alive(dead) and await self._serves(part):
                    return

    async def _serves(self, part):
        if part != "web":
            return await self._desk.reaches(f"{part}.localhost")
        with contextlib.suppress(aiohttp.ClientError):
            async with aiohttp.request("GET", self._up.url) as page:
                return page.ok
        return False

    async def _do(self, deeds):
        weights, choices = zip(*deeds, strict=True)
        await self._random.choices(choices, weights)[0]()

    async def _deeds_on_the_page(self, visitor, *, asking=True):
        """Each with its weight. A chess move is among them if the hall can be asked for the position."""
        page = visitor.page
        labels = sorted(set(await page.locator(":is(a, button):not(:disabled)").evaluate_all(_LABELS)))
        deeds = [
            (weight, partial(self._press, visitor, label))
            for label in labels
            for pattern, weight in WEIGHTS.items()
            if re.fullmatch(pattern, label)
        ]
        if asking and {"Resign", "Abort"} & {*labels} and await page.locator("cg-board").count():
            deeds.append(
                (
                    40 if await page.locator(".standing", has_text="Your turn").count() else 10,
                    partial(self._move, visitor),
                )
            )
        return [*deeds, (0.5, partial(self._visit_player, visitor))]

    async def _press(self, visitor, label, patience_ms=PRESS_MS):
        """Says yes if the page asks. What was chosen may have left the page, as it may for a person."""
        self._note(visitor, f"presses {label}")
        page = visitor.page
        with contextlib.suppress(Missed):
            target = visitor.button(label).or_(page.get_by_role("link", name=label, exact=True))
            await target.first.click(timeout=patience_ms)
        while await (yes := visitor.button(re.compile("^Yes, "))).count():
            with contextlib.suppress(Missed):
                await yes.click(timeout=PRESS_MS)
            with contextlib.suppress(Missed):
                await visitor.button("No").click(timeout=200)

    async def _move(self, visitor):
        """A legal move, or in the opponent's turn a premove."""
        with contextlib.suppress(Refusal, Missed):
            board = chess.Board((await self._desk.commands(f"fen {visitor.page.url}", PLAY)).data["position"])
            if premove := board.turn == bool(await visitor.page.locator(".orientation-black").count()):
                board.turn = not board.turn
            if moves := sorted(move.uci() for move in board.legal_moves if not move.promotion):
                move = self._random.choice(moves)
                self._note(visitor, f"{'premoves' if premove else 'moves'} {move}")
                await visitor.drags(move[:2], move[2:])

    async def _seek(self, visitor, game):
        await self._press(visitor, "Lobby")
        await self._press(visitor, POOLS[game])

    async def _visit_player(self, visitor):
        self._note(visitor, "opens a player's page, if one is named")
        if await (names := visitor.page.locator("a.player")).count():
            with contextlib.suppress(Missed):
                await names.first.click(timeout=PRESS_MS)

    async def _open(self, visitor, address):
        self._note(visitor, "reloads" if address == visitor.page.url else f"opens {address}")
        await visitor.opens(address)

    async def _cut(self, visitor):
        """Each does one thing while the line is cut."""
        self._note(visitor, "is cut off")
        await self._wires[visitor].cut()
        for one in self.visitors:
            await self._do(await self._deeds_on_the_page(one))
        self._wires[visitor].mend()

    def _note(self, visitor, deed):
        """pytest shows these with a failure."""
        print(("The guest", "The member")[self.visitors.index(visitor)], deed, "at", visitor.page.url)
