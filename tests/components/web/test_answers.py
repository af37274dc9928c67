"""With `?lang=`, web's errors and calendars are translated, and its JSON has twins."""

import json
from functools import partial

import pytest
from aiohttp.test_utils import TestClient, TestServer
from icalendar import Calendar

from components.web.replay import replay_json
from components.web.service import application
from tablehall import locales
from tests.arbiter.card_room import play_hand
from tests.arbiter.clubs.founding import club_night, kings
from tests.arbiter.stage import FOOLS_MATE, play, staged
from tests.pseudo_language import PSEUDO, english_in, uncircled


@pytest.fixture
async def site(tmp_path, monkeypatch):
    monkeypatch.setattr(locales, "matching", lambda tag: "xx" if tag == "xx" else None)
    monkeypatch.setattr(locales, "language", lambda code: PSEUDO if code == "xx" else None)
    monkeypatch.setattr(locales, "codes", lambda: ("en", "xx"))
    url = f"sqlite:///{tmp_path / 'hall.db'}"
    async with staged(url) as hall, TestClient(TestServer(application(hall.settings, hall.database))) as web:
        yield hall, web


def is_twinned(holder, key):
    return uncircled(twin := holder[f"{key}_local"]) == holder[key] and not english_in(twin)


async def test_an_error_keeps_its_status_and_is_english_in_a_language_that_the_hall_lacks(site):
    _, web = site
    for path in "archive/games/k3/1", "archive/players/x", "clubs/kings.json", "tournaments/k1.csv", "games/k3.pgn":
        english, translated = [await web.get(f"/{path}", params={"lang": code}) for code in ("tlh", "xx")]
        assert english.status == translated.status == 404
        assert (uncircled(await translated.text()), english_in(await translated.text())) == (await english.text(), [])
    refused = await (await web.post("/account/link?lang=xx", data="?")).json()
    assert (refused["condition"], english_in(refused["text"])) == ("malformed", [])


async def test_stored_titles_have_twins_only_for_whoever_asks(site):
    hall, web = site
    lea, max_ = await kings(hall)
    night = await (await club_night(lea, "swiss 1 chess 3 days rated at 19:30", lea, max_)).start()
    await night.play_out()
    for path, holder in (
        (f"/archive/players/{lea.bare}", lambda answer: answer["games"][0]),
        (f"/archive/tournaments/{night.id}", lambda answer: answer),
        ("/archive/tournaments", lambda answer: answer["tournaments"][0]),
        ("/clubs/kings/tournaments.json", lambda answer: answer["tournaments"][0]),
    ):
        assert is_twinned(holder(await (await web.get(f"{path}?lang=xx")).json()), "title")
        assert "_local" not in await (await web.get(path)).text()
    [event] = Calendar.from_ical(await (await web.get("/clubs/kings.ics?lang=xx")).read()).events
    title = event["description"].splitlines()[0]
    assert (uncircled(title), english_in(title)) == ("Swiss of 1 round, chess 3 days rated", [])


async def test_a_replay_is_translated(site):
    hall, _ = site
    ana, ben = await hall.pair("chess 3 days white")
    await play(ana, ben, FOOLS_MATE)
    job = partial(replay_json, game="chess", site="example.net", table=ana.state.table, number=1, count=1, code="xx")
    replay = json.loads(await hall.database.run(job))
    assert all((is_twinned(replay, "title"), is_twinned(replay, "clock"), is_twinned(replay["outcome"], "reason")))
    assert english_in(" ".join(replay["frames"][1]["news"])) == ["ana"]


async def test_the_names_of_the_hands_at_a_showdown_have_twins(site):
    hall, _ = site
    players = await hall.pair("poker")
    await play_hand(players, ana="all-in", ben="all-in")
    job = partial(replay_json, game="poker", site="", table=players[0].state.table, number=1, count=1, code="xx")
    shown = json.loads(await hall.database.run(job))["frames"][-1]["view"]["shown"]
    assert [is_twinned(hand, "name") for hand in shown] == [True, True]
