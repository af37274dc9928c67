"""The club's name and logo in the page that is served."""

from html.parser import HTMLParser
from unittest.mock import Mock

import pytest
from aiohttp.test_utils import TestClient, TestServer

from components.runtime.config.settings import Settings
from components.web.service import application
from tablehall import UsageError
from tests.components.runtime.config.logos import SVG, raster

DATABASE = Mock(url="sqlite://")
WORDS = '</title>"><script>$name & {0}'


def settings(**hall):
    return Settings(domain="hall.example", xmpp={"secret": "s"}, web={"url": "https://hall.example"}, hall=hall)


class Head(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.said, self.scripts = {}, 0
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        self.scripts += tag == "script"
        self.said[found.get("property") or found.get("rel")] = found.get("content") or found.get("href")

    def handle_data(self, data):
        if self.lasttag == "title":
            self.said.setdefault("title", data)


async def head(client):
    return Head(await (await client.get("/rules")).text())


async def test_the_page_names_the_hall_as_text_and_follows_the_settings(tmp_path):
    (logo := tmp_path / "logo").write_bytes(raster("PNG"))
    async with TestClient(TestServer(application(current := settings(), DATABASE))) as client:
        said = (await head(client)).said
        assert (said["title"], said["icon"]) == ("Tablehall at hall.example", "/static/icon.svg")
        current.take_up(settings(name=WORDS, welcome=WORDS, rules=WORDS, contact=WORDS, logo=logo))
        page = await head(client)
        assert ({page.said[key] for key in ("title", "og:title", "og:description")}, page.scripts) == ({WORDS}, 1)
        assert page.said["og:image"] == f"https://hall.example{page.said['icon']}"
        served = await client.get(page.said["icon"])
        assert (served.content_type, await served.read()) == ("image/png", logo.read_bytes())


async def test_a_new_logo_gets_a_new_address_and_a_faulty_one_leaves_the_last(tmp_path, caplog):
    (logo := tmp_path / "logo").write_bytes(raster("PNG"))
    async with TestClient(TestServer(application(current := settings(logo=logo), DATABASE))) as client:
        icons = [(await head(client)).said["icon"]]
        for data in (SVG, b"no picture"):
            logo.write_bytes(data)
            current.take_up(current)
            icons.append((await head(client)).said["icon"])
        assert icons[0] != icons[1] == icons[2]
        assert await (await client.get(icons[2])).read() == SVG
    assert "not a whole PNG" in caplog.text
    with pytest.raises(UsageError, match="not a whole PNG"):
        application(current, DATABASE)
