"""The browser client's catalogue, and the page's own words."""

import re
from contextlib import closing
from functools import cache

import pytest
from aiohttp.test_utils import TestClient, TestServer

from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.web.service import application
from tablehall import locales

POLISH = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);\n"

#: browser
msgid "{count} game"
msgid_plural "{count} games"
msgstr[0] "{count} gra"
msgstr[1] "{count} gry"
msgstr[2] "{count} gier"

msgid "{product} at {domain}"
msgstr "{product} & {domain}"

msgid ""
"To play here, turn JavaScript on. To play from your own chat client, "
"write {chess} or {poker} to {address}, or join {room}."
msgstr "{room} & {address}: {poker}, {chess}"
"""
CATALOGUE = "/static/languages/pl.json"


@pytest.fixture
async def client(tmp_path, monkeypatch, request):
    (tmp_path / "pl.po").write_text(POLISH)
    monkeypatch.setattr(locales, "FOLDER", tmp_path)
    monkeypatch.setattr(locales, "codes", cache(locales.codes.__wrapped__))
    monkeypatch.setattr(locales, "_catalogues", {})
    settings = Settings(domain="hall.example", xmpp={"secret": "s"}, hall={"language": getattr(request, "param", "en")})
    with closing(Database("sqlite://", durable=False)) as database:
        async with TestClient(TestServer(application(settings, database))) as client:
            yield client


async def language_of_page(client, accepted, path="/"):
    page = await client.get(path, headers={"Accept-Language": accepted})
    assert page.headers["Vary"] == "Accept-Language"
    return re.search(r'<html lang="(.*?)"', await page.text())[1]


@pytest.mark.parametrize(("accepted", "encoding"), [("gzip", "gzip"), ("identity", None)])
async def test_the_catalogue_has_only_the_browsers_messages_and_the_files_plural_rule(client, accepted, encoding):
    response = await client.get(CATALOGUE, headers={"Accept-Encoding": accepted})
    catalogue = await response.json()
    assert response.headers.get("Content-Encoding") == encoding
    assert catalogue["messages"] == {"{count} game": ["{count} gra", "{count} gry", "{count} gier"]}
    assert [catalogue["forms"][count] for count in (0, 1, 2, 5, 12, 22, 101)] == [2, 0, 1, 2, 2, 1, 2]


async def test_a_browser_that_has_the_catalogue_is_not_sent_it_again(client):
    tag = (await client.get(CATALOGUE)).headers["ETag"]
    assert (await client.get(CATALOGUE, headers={"If-None-Match": tag})).status == 304
    assert (await client.get(CATALOGUE, headers={"If-None-Match": '"older"'})).status == 200


@pytest.mark.parametrize("code", ["en", "de", "..%2Fpl"])
async def test_only_a_language_with_a_file_has_a_catalogue(client, code):
    assert (await client.get(f"/static/languages/{code}.json")).status == 404


async def test_the_page_is_in_the_best_language_that_the_browser_accepts(client):
    assert await language_of_page(client, "sv,pl-PL;q=0.8,en;q=0.5") == "pl"
    assert await language_of_page(client, "pl;q=0.2, en") == "en"
    assert await language_of_page(client, "pl;q=0,;;q=x") == "en"
    assert await language_of_page(client, "en", "/?lang=pl") == "pl"


@pytest.mark.parametrize("client", ["pl"], indirect=True)
async def test_a_browser_that_accepts_none_of_them_gets_the_halls(client):
    assert await language_of_page(client, "sv") == "pl"
    assert await language_of_page(client, "en-GB") == "en"


async def test_the_pages_own_words_are_translated_and_stay_text(client):
    page = await (await client.get("/?lang=pl")).text()
    assert "<title>Tablehall &amp; hall.example</title>" in page
    assert '</a> &amp; <a href="xmpp:play@arbiter.hall.example?message">' in page
