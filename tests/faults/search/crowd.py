"""Circles of players, each of which keeps one kind of game going until it is told to go home."""

import asyncio
import itertools
import random
import time
from contextlib import suppress

from tablehall import Refusal
from tests.faults.search.client import SETBACKS
from tests.faults.search.player import EncryptingTypist, PenFriend, Player, RoomTypist, Spectator, Typist
from tests.lab.person import FAR, HALL

FEE = 100
CASH_SECONDS = 60  # Then all stand up, and another variant is played.


class Circle:
    members = ()
    """The class of each player."""
    games = ()
    """They are played in turn, in an order that the seed gives."""

    def __init__(self, players, witness, chance):
        self.players, self._witness = players, witness
        self._games = itertools.cycle(chance.sample(self.games, len(self.games)))
        self._game, self._is_leaving = next(self._games), False

    def go_home(self):
        self._is_leaving = True
        for player in self.players:
            player.is_leaving = True

    async def keep_going(self):
        """Returns once its players have left their last table."""
        while True:
            with suppress(*SETBACKS):
                if not self._is_leaving:
                    await self._tend()
                elif await self._wind_up() and await self._has_no_seats():
                    return
            await asyncio.sleep(1)

    async def _tend(self):
        """Begins whatever is due."""
        raise NotImplementedError

    async def _wind_up(self):
        """Returns whether no more games will begin."""
        return True

    async def _has_no_seats(self):
        return not any([await player.seats() for player in self.players])


class Match(Circle):
    members = Player, EncryptingTypist
    games = "chess 0.25d5 rated", "chess 1+2 rated"
    at_once = 1

    async def _tend(self):
        first, second = self.players
        if len(first.known_seats) < self.at_once and len(await first.seats()) < self.at_once:
            with suppress(Refusal):  # An earlier one may still be open.
                await first.client.commands(f"challenge {second.jid} {self._game}")
            await second.client.commands(f"accept {first.jid}")
            self._game = next(self._games)


class VariantMatch(Match):
    members = Typist, RoomTypist
    games = tuple(
        f"chess {variant} 0.25d5"
        for variant in ("crazyhouse", "antichess", "atomic", "horde", "king-of-the-hill", "racing-kings", "three-check")
    )


class Correspondence(Match):
    members = PenFriend, PenFriend
    games = "chess 3 days", "chess 1 day rated"
    at_once = 3


class CashGame(Circle):
    members = Player, Typist, EncryptingTypist
    games = "poker holdem fast", "poker omaha fast", "poker limit fast"
    _ends_at = None

    async def _tend(self):
        self._ends_at = self._ends_at or time.monotonic() + CASH_SECONDS
        is_over = time.monotonic() > self._ends_at
        for player in self.players:
            player.is_leaving = is_over
        if not is_over:
            for player in self.players:
                if not player.known_seats and not await player.seats():
                    await player.client.commands(f"seek {self._game}")
        elif await self._has_no_seats():
            self._game, self._ends_at = next(self._games), None


class StudAndDraw(CashGame):
    members = Player, RoomTypist, EncryptingTypist
    games = "poker stud fast", "poker single-draw fast", "poker razz fast", "poker triple-draw fast"


class Rounds(Circle):
    members = Player, Player, Typist, RoomTypist
    games = tuple(f"{format} chess 0.25d5 rated break 0" for format in ("swiss 2", "round-robin", "knockout"))

    async def _ours(self):
        organiser = self.players[0]
        listed = (await organiser.client.commands("tournaments")).data["tournaments"]
        return [one for one in listed if one["organiser"] == organiser.jid]

    async def _tend(self):
        if any(player.known_seats for player in self.players):
            return
        if not (ours := await self._ours()):
            ours = [(await self.players[0].client.commands(f"tournament {self._game}")).data]
            self._game = next(self._games)
        await self._start_if_waiting(ours)

    async def _wind_up(self):
        await self._start_if_waiting(ours := await self._ours())
        for one in ours:
            if one["format"] == "arena":
                await self.players[0].client.commands(f"end tournament {one['id']} confirm")
        return not ours

    async def _start_if_waiting(self, ours):
        if not ours or any(one["status"] != "waiting" for one in ours):
            return
        id = ours[0]["id"]
        for player in self.players:
            if (id, player.jid) not in self._witness.entries:
                if not (await player.client.commands(f"tournament {id}")).data["me"]:
                    await player.client.commands(f"join {id}")
                self._witness.entries.add((id, player.jid))
        await self.players[0].client.commands(f"start {id}")


class Arena(Rounds):
    members = Player, Player, Typist
    games = ("arena 1 chess 0.25d5 rated",)


class Freezeout(Rounds):
    members = Player, Typist, RoomTypist, EncryptingTypist
    games = (f"freezeout {FEE} poker 3max fast",)


_CIRCLES = Match, VariantMatch, Correspondence, CashGame, StudAndDraw, Rounds, Arena, Freezeout


async def gather_crowd(rig, witness, seed):
    """Returns a circle of each kind, and all its people, logged in. A third of them are on the federated server."""
    people = []

    async def arrive(kind):
        number, chance = len(people) + 1, random.Random(f"{seed} {len(people)}")
        domain = HALL if (number + seed) % 3 else FAR
        nodes = [(name, server.address) for name, server in rig.servers.items() if server.domain == domain]
        client = kind.client_class(f"player{number}@{domain}/desk", dict(chance.sample(nodes, len(nodes))))
        people.append(person := kind(client, witness, chance))
        await person.arrive()  # In turn: ejabberd can refuse keys that two accounts publish at once.
        return person

    circles = [
        kind([await arrive(member) for member in kind.members], witness, random.Random(f"{seed} {kind.__name__}"))
        for kind in _CIRCLES
    ]
    players = [*people]
    (await arrive(Spectator)).others = players
    return circles, people
