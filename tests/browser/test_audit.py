"""The browser's check of a deal agrees with the library's, at tables so full that the deck runs out."""

import json
import subprocess
from random import Random

from games.poker import Poker
from games.poker.variants import VARIANTS
from tablehall import Seat
from tests.browser.visitor import CLIENT
from tests.lab.programs import require

JUDGE = """
import { readFileSync } from "node:fs";
import { audit } from "./src/poker/audit";
const pairs = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(pairs.map(([earlier, view]) => audit(earlier, view))));
"""
# What the client's modules read from the page as they load.
PAGE = """
const site = { hall: {}, languages: [], language: "en" };
const document = { documentElement: {}, body: { dataset: { site: JSON.stringify(site) } } };
const page = { document, location: new URL("http://localhost"), navigator: { languages: [] }, isSecureContext: true };
for (const [name, value] of Object.entries(page)) Object.defineProperty(globalThis, name, { value });
"""


def views(variant, random):
    """Seat 0's views of a hand in which people seldom fold, and draw all that they can."""
    game, seats = Poker(), VARIANTS[variant].seats
    format = game.configure([variant], seats=seats)
    hand = game.start(game.deal(format, [Seat(f"p{n}", format.stack) for n in range(seats)], None, random).setup)
    yield hand.view(0)
    while hand.turn:
        legal = hand.view(seat := hand.turn[0])["legal"]
        meek = next((verb for verb in ("check", "call", "bring-in") if verb in legal), "discard 1 2 3 4 5")
        hand.apply(seat, hand.read(seat, "fold" if "fold" in legal and random.random() < 0.02 else meek))
        yield hand.view(0)


def forged(view, random):
    """The view with one of its own cards changed for another that the proof opens."""
    hole = list(view["hole"])
    hole[random.randrange(len(hole))] = random.choice(view["proof"]["cards"]).split(":")[1]
    return view | {"hole": hole}


def test_the_browser_passes_and_fails_the_same_views_as_the_library():
    random, honest = Random(1), []
    for variant in VARIANTS:
        hand = list(views(variant, random))
        honest += list(zip([None, *hand], hand, strict=False))[::-4]
    assert any(int(leaf.partition(":")[0]) > 51 for _, view in honest for leaf in view["proof"]["cards"])
    pairs = honest + [(earlier, forged(view, random)) for earlier, view in honest if view["hole"]]

    esbuild = [require("esbuild", CLIENT / "node_modules/.bin"), "--bundle", "--format=esm", "--platform=node"]
    script = subprocess.run(esbuild, input=JUDGE, cwd=CLIENT, capture_output=True, text=True, check=True).stdout
    node = [require("node"), "--input-type=module", "--eval", f"{{{PAGE}}}{script}"]
    verdicts = json.loads(subprocess.run(node, input=json.dumps(pairs), capture_output=True, text=True).stdout)

    assert verdicts == [Poker().audit(earlier, view) for earlier, view in pairs]
    assert not any(verdicts[: len(honest)])
    assert any(verdicts)
