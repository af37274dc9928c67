"""Circles of players, each of which keeps one kind of game going until it is told to go home."""

import asyncio
import random
from contextlib import suppress

from tablehall import Refusal
from tests.faults.search.client import SETBACKS, Client, EncryptingClient
from tests.faults.search.player import Player
from tests.lab.person import FAR, HALL

FEE = 100
CHESS = "chess 0.25d5 rated", "chess 1+2 rated", "chess 3 days"
VARIANTS = "crazyhouse", "antichess", "atomic", "horde", "king-of-the-hill", "racing-kings", "three-check"
POKER = "poker holdem fast", "poker omaha fast", "poker limit fast"
ROUNDS = "swiss 2", "round-robin"


class Circle:
    def __init__(self, players, witness, chance):
        self.players, self._witness, self._chance = players, witness, chance
        self._is_leaving = False

    def go_home(self):
        self._is_leaving = True
        for player in self.players:
            player.is_leaving = True

    async def keep_going(self):
        """Returns once its players have left their last table."""
        while True:
            with suppress(*SETBACKS):
                if await self._tend(may_begin=not self._is_leaving):
                    return
            await asyncio.sleep(1)

    async def _tend(self, may_begin):
        """Begins whatever is due. Returns whether all is over."""
        raise NotImplementedError


class Match(Circle):
    games = CHESS

    async def _tend(self, may_begin):
        first, second = self.players
        if await first.seats():
            return False
        if may_begin:
            with suppress(Refusal):  # An earlier one may still be open.
                await first.client.commands(f"challenge {second.jid} {self._chance.choice(self.games)}")
            await second.client.commands(f"accept {first.jid}")
        return not may_begin


class VariantMatch(Match):
    games = tuple(f"chess {variant} 0.25d5" for variant in VARIANTS)


class CashGame(Circle):
    _game = None

    async def _tend(self, may_begin):
        self._game = self._game or self._chance.choice(POKER)
        standing = [player for player in self.players if not await player.seats()]
        for player in standing if may_begin else ():
            await player.client.commands(f"seek {self._game}")
        return not may_begin and standing == self.players


class Rounds(Circle):
    def _plan(self):
        return f"{self._chance.choice(ROUNDS)} chess 0.25d5 rated break 0"

    async def _tend(self, may_begin):
        organiser = self.players[0]
        listed = (await organiser.client.commands("tournaments")).data["tournaments"]
        ours = [one for one in listed if one["organiser"] == organiser.jid]
        if not ours and may_begin:
            ours = [(await organiser.client.commands(f"tournament {self._plan()}")).data]
        if ours and all(one["status"] == "waiting" for one in ours):
            await self._start(ours[0]["id"])
        return not ours

    async def _start(self, id):
        for player in self.players:
            if (id, player.jid) not in self._witness.entries:
                if not (await player.client.commands(f"tournament {id}")).data["me"]:
                    await player.client.commands(f"join {id}")
                self._witness.entries.add((id, player.jid))
        await self.players[0].client.commands(f"start {id}")


class Freezeout(Rounds):
    def _plan(self):
        return f"freezeout {FEE} poker 3max fast"


_CIRCLES = {
    Match: (Client, EncryptingClient),
    VariantMatch: (Client, Client),
    CashGame: (Client, Client, EncryptingClient),
    Rounds: (Client, Client, Client, Client),
    Freezeout: (Client, Client, Client, EncryptingClient),
}


async def gather_crowd(rig, witness, seed):
    """A circle of each kind, with every third player on the federated server. All are logged in."""
    circles, number = [], 0
    for kind, clients in _CIRCLES.items():
        players = []
        for client in clients:
            number += 1
            domain = HALL if number % 3 else FAR
            device = client(f"player{number}@{domain}/desk", rig.servers[domain].address)
            players.append(Player(device, witness, random.Random(f"{seed} {number}")))
            await players[-1].arrive()  # In turn: ejabberd can refuse keys that two accounts publish at once.
        circles.append(kind(players, witness, random.Random(f"{seed} {kind.__name__}")))
    return circles
