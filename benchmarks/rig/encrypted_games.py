"""Chess games in which both players type, with OMEMO, from one device each."""

import asyncio
import os
from collections.abc import Sequence
from multiprocessing.connection import Connection
from random import Random

from benchmarks.rig.chess_games import PLIES, random_games
from benchmarks.rig.crowd import PLAY_JID, TERMS
from tests.lab.encrypting_person import EncryptingPerson

Server = tuple[str, int]
SECONDS_A_MOVE = 4  # The pace of each game in `latency`.


async def log_in(server: Server, account: str) -> EncryptingPerson:
    """Logs in, publishes new keys, and opens a session with the hall."""
    person = EncryptingPerson(f"{account}/phone", server)
    await person.connect()
    person.says("help", PLAY_JID)
    await person.hears("challenge")
    return person


class EncryptedGame:
    def __init__(self, white: EncryptingPerson, black: EncryptingPerson, moves: Sequence[str]) -> None:
        self._mover, self._waiter, self._moves = white, black, iter(moves)

    async def start(self) -> "EncryptedGame":
        """Starts the game and plays a move on each side, since a game is called off if one of those is late."""
        white, black = self._mover, self._waiter
        white.says(f"challenge {black.bare} {TERMS} white", PLAY_JID)
        await black.hears("accept")
        black.says("accept", PLAY_JID)
        await white.hears("your turn")
        await self.move()
        await self.move()
        return self

    async def move(self) -> None:
        """Makes the next move, and waits until the opponent has decrypted it."""
        self._mover.says(next(self._moves), PLAY_JID)
        await self._waiter.hears("your turn")
        self._mover, self._waiter = self._waiter, self._mover

    def leave(self) -> None:
        """Raises if either player was sent words in the clear, or a message that they could not read."""
        for player in self._mover, self._waiter:
            player.vanish()
            if player.in_the_clear or player.unreadable:
                raise RuntimeError(f"{player.bare} was sent a message that was not encrypted for them")


async def start_games(server: Server, accounts: Sequence[str], plies: int = PLIES) -> list[EncryptedGame]:
    """A game for each two accounts."""
    people = iter([await log_in(server, account) for account in accounts])
    games = random_games(len(accounts) // 2, plies)
    return [await EncryptedGame(next(people), next(people), moves).start() for moves in games]


def play_apart(server: Server, accounts: Sequence[str], parent: Connection) -> None:
    """Plays in a process of its own, so that the players' cryptography is not in the times that the parent takes.

    It sends None once the games have begun. Then it plays for each number of seconds that it is sent, and answers with
    the number of moves made.
    """
    os.nice(19)
    asyncio.run(_serve(server, accounts, parent))


async def _serve(server: Server, accounts: Sequence[str], parent: Connection) -> None:
    games, random = await start_games(server, accounts), Random(0)
    parent.send(None)
    while seconds := await asyncio.to_thread(parent.recv):
        parent.send(sum(await asyncio.gather(*(_play(game, seconds, random) for game in games))))
    for game in games:
        game.leave()


async def _play(game: EncryptedGame, seconds: float, random: Random) -> int:
    """Moves at a steady pace from a random moment, and returns how often."""
    loop, moves = asyncio.get_running_loop(), 0
    due, end = loop.time() + random.uniform(0, SECONDS_A_MOVE), loop.time() + seconds
    while due < end:
        await asyncio.sleep(due - loop.time())
        await game.move()
        due, moves = due + SECONDS_A_MOVE, moves + 1
    return moves
