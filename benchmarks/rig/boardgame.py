"""A baseline: a boardgame.io server for chess, and clients that speak just enough Socket.IO to play on it."""

import json
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import aiohttp

from benchmarks.rig.crowd import TIMEOUT_SECONDS, many
from benchmarks.rig.hall import processor_seconds
from deploy.folder import LOOPBACK, user_folder
from deploy.ports import Ports, choose
from tests.lab.process import Process

PACKAGES = ("boardgame.io@0.50.2", "chess.js@1.4.0")
_EVENT = "42/chess,"  # An Engine.IO message that holds a Socket.IO event, in the game's namespace.


class _Seat:
    """One player's WebSocket to one match."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, match: str, player: str, credentials: str) -> None:
        self._socket, self._match, self._player, self._credentials = socket, match, player, credentials

    async def sit(self) -> Self:
        await self._socket.receive_str()
        await self._socket.send_str("40/chess,")
        await self._socket.receive_str()
        await self._emit("sync", self._match, self._player, self._credentials, 2)
        await self.next("sync")
        return self

    async def act(self, state: int, name: str, *arguments: str) -> None:
        move = {"type": name, "args": arguments, "playerID": self._player, "credentials": self._credentials}
        await self._emit("update", {"type": "MAKE_MOVE", "payload": move}, state, self._match, self._player)

    async def next(self, event: str) -> Any:
        """Waits for the next event of this name, and returns its state. Pings are answered meanwhile."""
        while True:
            packet = await self._socket.receive_str(timeout=TIMEOUT_SECONDS)
            if packet == "2":  # A ping.
                await self._socket.send_str("3")
            elif packet.startswith(f'{_EVENT}["{event}"'):
                return json.loads(packet.removeprefix(_EVENT))[2]

    async def _emit(self, *event: object) -> None:
        await self._socket.send_str(_EVENT + json.dumps(event))


class Board:
    """One match on boardgame.io. It plays as `crowd.Board` does, so that a benchmark can use either."""

    def __init__(self, seats: list[_Seat]) -> None:
        self._seats = seats

    async def play(self, moves: Sequence[str]) -> None:
        for ply, action in enumerate([*(("move", move) for move in moves), ("resign",)]):
            await self._seats[ply % 2].act(ply, *action)
            state, _ = [await seat.next("update") for seat in self._seats]
            if state["_stateID"] != ply + 1:
                sys.exit(f"boardgame.io refused {action}.")
            if "gameover" in state["ctx"]:
                return


class Server:
    """A running boardgame.io server, with the `seconds` and `boards` of `LocalHall`."""

    def __init__(self, process: Process, http: aiohttp.ClientSession) -> None:
        self._process, self._http = process, http

    def seconds(self) -> dict[str, float]:
        return {"node": processor_seconds(self._process)}

    async def boards(self, count: int) -> list[Board]:
        return await many(count, self._board)

    async def _board(self) -> Board:
        match = (await self._post("create", numPlayers=2))["matchID"]
        return Board([await self._seat(match, player) for player in "01"])

    async def _seat(self, match: str, player: str) -> _Seat:
        joined = await self._post(f"{match}/join", playerID=player, playerName=f"player{player}")
        socket = await self._http.ws_connect("/socket.io/?EIO=4&transport=websocket")
        return await _Seat(socket, match, player, joined["playerCredentials"]).sit()

    async def _post(self, path: str, **body: object) -> Any:
        async with self._http.post(f"/games/chess/{path}", json=body, raise_for_status=True) as answer:
            return await answer.json()


def install() -> Path:
    """Installs the npm packages into the user's cache, unless they are there, and returns their folder."""
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("boardgame.io needs Node.js and npm. Install them, and run this again.")
    folder = user_folder("XDG_CACHE_HOME", ".cache") / "+".join(PACKAGES)
    if not (done := folder / "installed").exists():
        folder.mkdir(parents=True, exist_ok=True)
        quietly = ("--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
        subprocess.run(["npm", "install", "--prefix", folder, *quietly, *PACKAGES], check=True)
        done.touch()
    return folder / "node_modules"


@asynccontextmanager
async def running(packages: Path) -> AsyncIterator[Server]:
    """Runs the server on a free loopback port for the length of the block."""
    port, script = choose(Ports()).web, Path(__file__).with_suffix(".cjs")
    environment = ("env", "-u", "FLATFILE_DIR", "NODE_ENV=production", f"NODE_PATH={packages}")
    with TemporaryDirectory() as folder:
        process = Process(Path(folder, "node.log"), *environment, "node", script, str(port))
        process.spawn()
        try:
            await process.listens(port)
            connector = aiohttp.TCPConnector(limit=0)
            async with aiohttp.ClientSession(f"http://{LOOPBACK}:{port}", connector=connector) as http:
                yield Server(process, http)
        finally:
            process.kill()
