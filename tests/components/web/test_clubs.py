"""What the web gives of clubs: their JSON and their calendars."""

from datetime import timedelta

import pytest
from icalendar import Calendar

from tests.arbiter.clubs.founding import club_night, kings

ROUND_ROBIN = "round-robin chess 5+3 break 0"
PUBLIC = (".json", "/tournaments.json", "/season.json", "/head-to-head.json?player=lea@example.net", ".ics")


async def read(web, path):
    response = await web.get(path)
    assert response.status == 200, await response.text()
    return await response.json()


async def events(web):
    response = await web.get("/clubs/kings.ics")
    assert response.content_type == "text/calendar"
    return {str(event["uid"]): event for event in Calendar.from_ical(await response.read()).events}


async def test_a_clubs_members_tournaments_season_and_scores_are_public(site):
    hall, web = site
    lea, max_ = await kings(hall)
    night = await (await club_night(lea, ROUND_ROBIN, lea, max_)).start()
    await night.play_out()
    assert [club["name"] for club in (await read(web, "/clubs.json"))["clubs"]] == ["kings"]
    assert [one["jid"] for one in (await read(web, "/clubs/Kings.json"))["members"]] == [lea.bare, max_.bare]
    assert [one["id"] for one in (await read(web, "/clubs/kings/tournaments.json"))["tournaments"]] == [night.id]
    assert [one["points"] for one in (await read(web, "/clubs/kings/season.json?season=1"))["players"]] == [2, 1]
    [score] = (await read(web, f"/clubs/kings/head-to-head.json?player={lea.bare}"))["scores"]
    assert score == {"opponent": max_.bare, "game": "chess", "by": "games", "wins": 1, "draws": 0, "losses": 0}


async def test_nothing_public_tells_of_a_private_tournament_an_applicant_or_the_link(site):
    hall, web = site
    lea, max_ = await kings(hall, admission="approval")
    await (await hall.person("shy")).says("club join kings")
    played = await (await club_night(lea, f"{ROUND_ROBIN} private called Hush", lea, max_)).start()
    await played.play_out()
    coming = await club_night(lea, f"{ROUND_ROBIN} private every friday at 19:30 called Hush")
    secrets = played.id, coming.id, "Hush", "shy@", '"wins"', (await lea.commands("club link kings")).data["code"]
    for path in PUBLIC:
        text = await (await web.get(f"/clubs/kings{path}", raise_for_status=True)).text()
        assert [secret for secret in secrets if secret in text] == []


async def test_a_wrong_address_says_what_is_wrong(site):
    hall, web = site
    await kings(hall)
    assert {(await web.get(f"/clubs/queens{path}")).status for path in ("", *PUBLIC)} == {404}
    faulty = (".json?page=0", "/season.json?season=x", "/season.json?game=%00", "/head-to-head.json")
    assert {(await web.get(f"/clubs/kings{path}")).status for path in faulty} == {400}
    assert [(await web.get(f"/clubs/kings{path}")).status for path in ("", "/season.json?season=2")] == [200, 404]


async def test_an_event_keeps_its_uid_and_its_text_and_is_cancelled_with_its_tournament(site):
    hall, web = site
    lea, _ = await kings(hall)
    name = r"Blitz; a,b\n END:VEVENT <b>ü</b>"
    night = await club_night(lea, f"arena 90 chess 3+0 tomorrow at 19:30 called {name}")
    await club_night(lea, ROUND_ROBIN)
    [(uid, event)] = (await events(web)).items()
    assert (uid, str(event["summary"]), event["status"]) == (f"{night.id}@hall.example", name, "CONFIRMED")
    assert (f"{event.start:%H:%M %Z}", event.duration) == ("19:30 UTC", timedelta(minutes=90))
    await lea.commands(f"edit tournament {night.id} tomorrow at 20:30")
    assert (await events(web))[uid].start - event.start == timedelta(hours=1)
    await lea.says("club close kings confirm")
    assert {uid: event["status"] for uid, event in (await events(web)).items()} == {uid: "CANCELLED"}


@pytest.mark.parametrize(("zone", "shown"), [("Europe/Berlin", "19:30 Europe/Berlin"), ("UTC+2", "17:30 UTC")])
async def test_a_weekly_tournament_repeats_at_its_hour_in_its_zone(site, zone, shown):
    hall, web = site
    lea, _ = await kings(hall)
    night = await club_night(lea, f"{ROUND_ROBIN} every friday at 19:30 {zone}")
    found = await events(web)
    first, weeks = found[f"{night.id}@hall.example"], found[f"{night.id}-weekly@hall.example"]
    assert (f"{weeks.start:%H:%M} {weeks.start.tzinfo}", weeks["rrule"]["freq"]) == (shown, ["WEEKLY"])
    assert weeks.start.date() - first.start.date() == timedelta(weeks=1)
    assert Calendar.from_ical(await (await web.get("/clubs/kings.ics")).read()).get_missing_tzids() == set()


async def test_a_league_has_an_event_for_each_round(site):
    hall, web = site
    lea, _ = await kings(hall)
    await club_night(lea, "swiss 3 chess 30+0 a round a week tomorrow at 19:30")
    starts = [event.start for event in (await events(web)).values()]
    assert [(start - starts[0]).days for start in starts] == [0, 7, 14]
