"""All of a player's games in one file."""

import io
import subprocess
from types import SimpleNamespace

import chess.pgn
import pytest
from aiohttp.test_utils import TestClient, TestServer

from arbiter.players import settlement
from components.web import exports
from components.web.service import application
from tests.arbiter.stage import FOOLS_MATE, play, staged
from tests.lab.programs import require

GAMES = [
    ("chess 5+3 white rated", FOOLS_MATE),
    ("chess 1+0 white private", FOOLS_MATE),
    ("chess 960 5d3 white", "a3 a6 resign"),
    ("chess 3 days white", "e4 e5 draw accept"),
    ("chess untimed white from 4k3/8/8/8/8/8/8/R3K3 w Q - 0 30", "O-O-O resign"),
    ("chess white", "e4 abort"),
]


@pytest.fixture
async def web(database_url, monkeypatch):
    """Ana has played the games, which all ended at one instant and fill several pages."""
    monkeypatch.setattr(exports, "PAGE", 2)
    monkeypatch.setattr(settlement, "time", SimpleNamespace(time=lambda: 1e9))
    async with staged(database_url) as hall, TestClient(TestServer(application(hall.settings, hall.database))) as web:
        for game, words in GAMES:
            await play(*await hall.pair(game), words)
        await play(*await hall.pair(names=("ben", "cem")), FOOLS_MATE)
        yield web


async def test_a_players_file_holds_each_of_their_public_games_once(web):
    response = await web.get("/players/Ana@Example.net.pgn")
    file = io.StringIO(await response.text())
    games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert response.headers["Transfer-Encoding"] == "chunked"
    assert sorted(game.headers["Result"] for game in games) == ["*", "0-1", "0-1", "1-0", "1/2-1/2"]
    assert await (await web.get("/players/nobody@example.net.pgn")).text() == ""
    assert "pgn" in await (await web.get("/players/ana@example.net.doc")).text()


def extract(pgn):
    program = require("pgn-extract", "/usr/games")
    return subprocess.run([program, "-s"], input=pgn, capture_output=True, text=True, check=True)


async def test_pgn_extract_reads_a_players_file_without_complaint(web):
    read = extract(await (await web.get("/players/ana@example.net.pgn")).text())
    assert (read.stderr, read.stdout.count("[Event ")) == ("", 5)
