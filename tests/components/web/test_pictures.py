"""Pictures of tables, at addresses that cannot be guessed."""

import re
from functools import partial
from io import BytesIO
from urllib.parse import urlsplit

import pytest
from aiohttp.test_utils import TestClient, TestServer
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from PIL import Image
from pydantic import ValidationError

from components.runtime.config.settings import Settings
from components.runtime.xmpp.pictures import encrypted_picture_url, picture_url
from components.web.drawing import draw
from components.web.service import application
from tablehall import locales
from tests.arbiter.stage import play, staged
from tests.pseudo_language import PSEUDO


@pytest.fixture
async def stage(database_url):
    async with staged(database_url) as stage:
        yield stage


@pytest.fixture
async def web(stage):
    async with TestClient(TestServer(application(stage.settings, stage.database))) as web:
        yield web


def path(person, settings=None):
    state, settings = person.state, settings or person.stage.settings
    number = person.stage.hall.tables.get(state.table).play.number
    return picture_url(settings, state.table, number, state.seq, state.seat).removeprefix(settings.web.base)


def seen(person):
    """The picture of what a person has last been sent."""
    table = person.stage.hall.tables.get(person.state.table)
    return table.game.picture(person.state.view, person.state.seat, table.names_for(person.bare))


async def fetch(web, path):
    response = await web.get(path)
    assert (response.status, response.content_type) == (200, "image/png")
    assert response.headers["Cache-Control"].startswith("private")
    return await response.read()


async def test_a_picture_shows_the_game_as_it_stood_however_it_went_on(stage, web):
    ana, ben = await stage.pair()
    pictures = {path(ben): seen(ben)}
    for person, words in (ana, "e4"), (ben, "e5"), (ana, "resign"), (ana, "rematch"), (ben, "accept"), (ben, "d4"):
        await person.says(words)
        pictures[path(person)] = seen(person)
    assert {path: await fetch(web, path) for path in pictures} == pictures


async def test_head_tells_a_pictures_size_which_conversations_needs(stage, web):
    ana, _ = await stage.pair()
    response = await web.head(path(ana))
    assert (response.content_length, await response.read()) == (len(seen(ana)), b"")


async def test_a_move_that_was_taken_back_is_in_no_picture(stage, web):
    ana, ben = await stage.pair()
    await play(ana, ben, "e4 e5 Ke2")
    blunder = path(ana)
    await ana.says("takeback")
    await ben.says("accept")
    assert await fetch(web, path(ana)) == seen(ana)
    await ana.says("Nf3")
    assert await fetch(web, path(ana)) == seen(ana)
    assert (await web.get(blunder)).status == 410


async def test_cards_shown_after_a_hand_are_in_the_pictures_from_then_on(stage, web):
    players = await stage.pair("poker holdem 1/2")
    folder, winner = players if players[0].state.my_turn else players[::-1]
    await folder.says("fold")
    before = path(folder), seen(folder)
    await winner.says("show")
    assert await fetch(web, before[0]) == before[1] != seen(folder) == await fetch(web, path(folder))


async def test_an_address_opens_no_other_seat_moment_game_or_table(stage, web):
    ana, _ = await stage.pair("poker holdem 1/2")
    other, _ = await stage.pair("poker holdem 1/2", names=("cem", "dee"))
    assert await fetch(web, path(ana)) == seen(ana)
    *_, seal, name = path(ana).removesuffix(".png").split("/")
    parts, state = [seal, *name.split("-")], ana.state
    changes = (0, "0"), (1, other.state.table), (2, 2), (3, state.seq + 1), (4, 1 - state.seat), (4, "all")
    forged = ["/pictures/{}/{}-{}-{}-{}.png".format(*parts[:at], part, *parts[at + 1 :]) for at, part in changes]
    forged.append(path(ana, Settings(domain="hall.example", xmpp={"secret": "another"})))
    assert [(await web.get(each)).status for each in forged] == [404] * 7


def encrypted_address(person):
    settings = Settings(domain="hall.example", xmpp={"secret": "test"}, web={"url": "https://hall.example"})
    return encrypted_picture_url(settings, person.state.table, 1, person.state.seq, person.state.seat)


async def test_an_encrypted_picture_opens_with_the_key_in_its_address_and_its_size_tells_no_cards(stage, web):
    sizes = set()
    for person in await stage.pair("poker holdem 1/2"):
        url = urlsplit(encrypted_address(person))
        assert (url.scheme, url.netloc, len(url.fragment)) == ("aesgcm", "hall.example", 88)
        file, secret = await (await web.get(url.path)).read(), bytes.fromhex(url.fragment)
        png = AESGCM(secret[12:]).decrypt(secret[:12], file, None)
        Image.open(BytesIO(png)).verify()
        assert Image.open(BytesIO(png)).tobytes() == Image.open(BytesIO(seen(person))).tobytes()
        sizes.add(len(file))
    assert len(sizes) == 1


async def test_an_encrypted_pictures_path_leads_to_no_plain_one_and_no_key_is_used_twice(stage, web):
    ana, _ = await stage.pair("poker holdem 1/2")
    first, second = (urlsplit(encrypted_address(ana)) for _ in range(2))
    *_, seal, _salt, name = first.path.split("/")
    assert (await web.get(f"/pictures/{seal}/{name}")).status == 404
    assert first.fragment != second.fragment


async def test_the_address_of_a_game_that_was_never_stored_says_what_to_type(stage, web):
    response = await web.get(picture_url(stage.settings, "k3x9", 1, 1, None).removeprefix(stage.settings.web.base))
    assert (response.status, '"board"' in await response.text()) == (404, True)


def address(**web):
    return picture_url(Settings(domain="hall.example", xmpp={"secret": "test"}, web=web), "k3x9", 1, 7, 0)


def test_an_address_starts_where_players_reach_the_hall():
    assert re.fullmatch(r"http://127.0.0.1:8080/pictures/[0-9a-f]{32}/k3x9-1-7-0.png", address())
    assert address(listen="[::1]:81").startswith("http://[::1]:81/pictures/")
    assert address(url="https://example.org/hall/").startswith("https://example.org/hall/pictures/")
    with pytest.raises(ValidationError, match="write an address"):
        address(url="example.org")


async def test_a_picture_shows_a_guest_by_their_chosen_name(stage, web):
    ana, mia = await stage.pair("poker", names=("ana", "visitor@guest.hall.example"))
    await mia.says("my name Mia")
    names = ["Mia (guest)" if jid == mia.bare else "ana" for jid in ana.state.view["players"]]
    game = stage.hall.tables.get(ana.state.table).game
    assert await fetch(web, path(ana)) == game.picture(ana.state.view, ana.state.seat, names)


async def test_a_players_picture_is_in_their_language_which_is_signed(stage, web, monkeypatch):
    monkeypatch.setattr(stage.hall.languages, "code_of", lambda account, tag="": "pt-BR")
    ana, _ = await stage.pair("poker")
    await ana.says("style picture")
    [*_, url] = re.findall(r"/pictures/\S+", await ana.says("board"))
    assert url.endswith("-pt-BR.png")
    assert await fetch(web, url) == seen(ana)  # The hall has no such catalogue.
    assert (await web.get(url.replace("-pt-BR", "-de"))).status == 404

    monkeypatch.setattr(locales, "language", lambda code: PSEUDO)
    job = partial(draw, table=ana.state.table, number=1, seq=ana.state.seq, seat=ana.state.seat, language="pt-BR")
    assert await stage.database.run(job) != seen(ana)


async def test_each_player_has_a_picture_in_their_own_language(stage, monkeypatch):
    monkeypatch.setattr(stage.hall.languages, "code_of", lambda account, tag="": "xx" if "ana@" in account else "en")
    endings = []
    for player in await stage.pair("poker"):
        await player.says("style picture")
        [*_, url] = re.findall(r"/pictures/\S+", await player.says("board"))
        endings.append(url.endswith("-xx.png"))
    assert endings == [True, False]
