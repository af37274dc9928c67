"""The client's page, its policy and its bundle."""

import json
import re
from contextlib import closing
from html import unescape

import pytest
from aiohttp.test_utils import TestClient, TestServer
from pydantic import ValidationError

from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.web.page import STATIC, policy
from components.web.service import application

MOST_SCRIPT_BYTES = 120_000


def settings(**sections):
    return Settings(domain="hall.example", xmpp={"secret": "s"}, **sections)


async def get(path, **sections):
    """Asks a web service whose database has no tables, so that every query fails."""
    with closing(Database("sqlite://", durable=False)) as database:
        async with TestClient(TestServer(application(settings(**sections), database))) as client:
            response = await client.get(path)
            await response.read()
            return response


async def test_the_page_tells_the_client_of_its_hall_whatever_the_settings_hold():
    socket = 'wss://hall.example/"><script>'
    page = await get("/players/ana@example.net/profile", web={"websocket": socket}, login={"guests": ["anon.example"]})
    site = json.loads(unescape(re.search(r'data-site="([^"]*)"', await page.text())[1]))
    assert (site["domain"], site["guests"], site["websocket"]) == ("hall.example", "anon.example", socket)
    assert {"chess", "poker"} <= {game["name"] for game in site["games"]}


async def test_a_table_has_its_page_while_the_database_is_down():
    assert (await get("/tables/k3x9pq7")).status == 200


async def test_the_page_names_all_the_script_that_it_needs_at_first_which_is_small_and_compressed():
    paths = re.findall(r'"(/static/[^"]+\.js)"', await (await get("/")).text())
    scripts = [await get(path) for path in paths]
    imported = {name for one in scripts for name in re.findall(r'(?:from|import)"\./([^"]+)"', await one.text())}
    started = re.findall(r'import\("\./([^"]+)"\)', await (await get("/static/hall.js")).text())
    assert {f"/static/{name}" for name in {"hall.js", *started, *imported}} == set(paths)
    assert {script.headers["Content-Encoding"] for script in scripts} == {"gzip"}
    assert sum(script.content_length for script in scripts) <= MOST_SCRIPT_BYTES
    assert len(scripts) <= 2, "Each is a request, and behind the front a connection."


@pytest.mark.parametrize("path", ["/static/missing.js", "/static/..%2Fpage.py"])
async def test_only_the_bundle_is_served(path):
    assert (await get(path)).status == 404


def test_the_policy_allows_no_unencrypted_connection_but_the_halls_own():
    assert "ws:" not in policy(settings(web={"websocket": "wss://hall.example/xmpp"}))
    assert " ws://127.0.0.1:5280;" in policy(settings(web={"websocket": "ws://127.0.0.1:5280/xmpp"}))


@pytest.mark.parametrize("url", ["ws://hall.example/xmpp", "https://hall.example", "ws://127.0.0.1; script-src *"])
def test_a_websocket_off_this_machine_must_be_encrypted(url):
    with pytest.raises(ValidationError, match="wss://"):
        settings(web={"websocket": url})


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (STATIC.with_name("client") / "package-lock.json").read_text()
