"""The words that make or change a tournament, as people type them."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arbiter.tournaments.options import read_changes, read_tournament
from components.runtime.zones import write_time
from tablehall import Refusal

NOW = datetime(2027, 3, 24, 12, tzinfo=ZoneInfo("UTC")).timestamp()  # A Wednesday. Europe's clocks change on Sunday.
SWISS = "swiss 5 chess 5+3"


def read(words, zone="UTC"):
    return read_tournament(words, NOW, zone)


def example_in(refusal):
    return re.findall(r'"([^"]+)"', refusal.text)[-1]


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("swiss 5 chess 5+3 rated break 30 club kings called Friday Blitz", {"rounds": 5, "club": "kings"}),
        ("Swiss chess 5+3, 7 rounds", {"format": "swiss", "rounds": 7}),
        ("chess 3+2 5-round swiss break 2 minutes", {"rounds": 5, "break_seconds": 120}),
        ("swiss 5 rounds chess no break", {"rounds": 5, "pace": "break", "break_seconds": 0}),
        (f"{SWISS} break 0", {"break_seconds": 0}),
        (f"{SWISS} every 30 minutes", {"pace": "times", "round_every": 1800}),
        (f"{SWISS} a round a week", {"pace": "times", "round_every": 604_800, "weekly": False}),
        (f"{SWISS} rounds on my word at 19:30", {"pace": "word"}),
        (f"{SWISS} up to 16 players", {"most_entrants": 16}),
        ("round robin chess 10+0", {"format": "round-robin", "cycles": 1, "pace": "break"}),
        ("double round-robin chess", {"cycles": 2}),
        ("double-round-robin chess", {"cycles": 2}),
        ("league chess 3 days", {"format": "round-robin", "pace": "at-once"}),
        ("round-robin chess 3 days round by round", {"pace": "break"}),
        ("knock-out chess best of 3", {"format": "knockout", "match_games": 3}),
        ("knock out 2 games a match chess", {"match_games": 2}),
        ("arena 1 chess 1+0", {"minutes": 1}),
        ("arena 1h 30m chess 3+0 in 10 minutes", {"minutes": 90, "starts_at": NOW + 600}),
        ("chess blitz arena for 45 minutes", {"minutes": 45}),
        ("freezeout 100 poker holdem 6max fast", {"fee": 100}),
        ("freezeout 100 poker stack 10000", {"fee": 100}),
        ("freezeout 1,000 poker levels 5 late entry 20", {"fee": 1000, "level_seconds": 300, "late_seconds": 1200}),
        ("poker freeze-out buy-in 50 turbo no late entry", {"fee": 50, "level_seconds": 180, "late_seconds": 0}),
        (f'{SWISS} called "Rated <b>& at 19:30 called {{x}}"', {"name": "Rated <b>& at 19:30 called {x}"}),
    ],
)
def test_options_are_read_in_any_order_and_spelling(words, fields):
    plan, _ = read(words)
    assert {name: getattr(plan, name) for name in fields} == fields


def test_a_clock_in_two_periods_is_no_wait():
    plan, terms = read("swiss 5 chess 40 moves in 90 minutes then 30 in 10 minutes")
    assert (plan.starts_at, terms.format.clock.base, terms.format.clock.second.base) == (NOW + 600, 5400, 1800)


def test_the_rest_of_the_words_are_the_games():
    _, terms = read("rated 960 swiss private 3+2 4 rounds chess")
    assert terms.title == "chess960 3+2 rated private"


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("at 19:30", "Wednesday 2027-03-24 at 19:30 Europe/Berlin"),
        ("at 9:00", "Thursday 2027-03-25 at 09:00 Europe/Berlin"),
        ("tonight at 7", "Wednesday 2027-03-24 at 19:00 Europe/Berlin"),
        ("tomorrow 7:30 pm New York time", "Thursday 2027-03-25 at 19:30 America/New_York"),
        ("at 8pm EST on friday", "Friday 2027-03-26 at 20:00 America/New_York"),
        ("on wednesday at noon", "Wednesday 2027-03-31 at 12:00 Europe/Berlin"),
        ("on 2027-04-02 at 19.30 asia/kolkata", "Friday 2027-04-02 at 19:30 Asia/Kolkata"),
        ("friday 2nd april at 19:30 UTC+5:30", "Friday 2027-04-02 at 19:30 UTC+5:30"),
        ("on Jan 15 at 19:30 utc", "Saturday 2028-01-15 at 19:30 UTC"),
        ("2.4. 19:30", "Friday 2027-04-02 at 19:30 Europe/Berlin"),
        ("in an hour", "Wednesday 2027-03-24 at 14:00 Europe/Berlin"),
    ],
)
def test_a_start_is_read_in_the_zone_that_is_typed_or_else_in_the_organisers(words, shown):
    plan, _ = read(f"{SWISS} {words}", "Europe/Berlin")
    assert (write_time(plan.starts_at, plan.zone), plan.weekly) == (shown, False)


@pytest.mark.parametrize("words", ["every friday at 19:30", "fridays 19:30", "on friday at 19:30 every week"])
def test_a_weekly_tournament_begins_on_the_next_such_day(words):
    plan, _ = read(f"{SWISS} {words}")
    assert (write_time(plan.starts_at, plan.zone), plan.weekly) == ("Friday 2027-03-26 at 19:30 UTC", True)


WRONG_OPTIONS = [
    "break -1",
    "break soon",
    "break 9 years",
    "break 5 break 6",
    "break 5 manual",
    "rounds every 5 seconds",
    "every day",
    "all at once",
    "games 0",
    "games 99",
    "levels 1s",
    "late entry 9 days",
    "up to 1 players",
    "club",
    "called",
    "called \u202eevil",
    "at 25:00",
    "at 7",
    "on friday",
    "at 19:30 CST",
    "at 19:30 Europe/Atlantis",
    "zone",
    "on 31 february at 19:30",
    "on 2020-01-01 at 19:30",
    "on 2999-01-01 at 19:30",
    "on monday 2027-04-02 at 19:30",
    "on 2027-03-28 at 2:30 Berlin",
    "in 5 minutes at 19:30",
    "in a bit",
    "weekly",
    "white",
    "untimed",
    "private public",
    "sideways",
    "arena swiss",
    "on 1/2/2027 at 19:30",
]
STEMS = [SWISS, "round-robin chess", "knockout chess", "arena 30 chess", "freezeout 100 poker"]


@pytest.mark.parametrize(
    "words",
    [
        *("chess", "poker", "swiss chess", "swiss 0 chess", "swiss 99 chess", "swiss 5", "swiss 5 go", "swiss 5 poker"),
        *("swiss 5 blocks 5+3 white", "arena chess", "arena 30 chess 3 days", "freezeout poker", "freezeout 100 chess"),
        *("freezeout 100 poker rated", "knockout 3 rounds chess", "swiss 5 chess level 3 rated", "swiss " * 200),
        *(f"{stem} {option}" for stem in STEMS for option in WRONG_OPTIONS),
    ],
)
def test_a_wrong_option_gets_an_example_that_works(words):
    with pytest.raises(Refusal) as refused:
        read(words)
    command, _, example = example_in(refused.value).partition(" ")
    assert command == "tournament"
    assert read(example)


@pytest.mark.parametrize("stem", STEMS)
def test_a_wrong_change_gets_an_example_that_works(stem):
    before = read(stem)
    for option in (*WRONG_OPTIONS, "3+2"):
        with pytest.raises(Refusal) as refused:
            read_changes(option, "abc2", *before, NOW)
        assert read_changes(example_in(refused.value).removeprefix("edit tournament abc2 "), "abc2", *before, NOW)


def test_a_change_keeps_all_that_it_does_not_name():
    before = read(f"{SWISS} rated private break 5 every friday at 19:30 Berlin called Blitz")
    plan, terms = read_changes("7 rounds at 20:00 chess 3+2", "abc2", *before, NOW)
    assert (plan.rounds, plan.break_seconds, plan.weekly, plan.name) == (7, 5, True, "Blitz")
    assert write_time(plan.starts_at, plan.zone) == "Friday 2027-03-26 at 20:00 Europe/Berlin"
    assert terms.title == "chess 3+2 rated private"


@settings(max_examples=200, deadline=None)
@given(st.sampled_from(STEMS), st.lists(st.sampled_from(" ".join((*WRONG_OPTIONS, *STEMS)).split()), max_size=6))
def test_any_jumble_of_options_is_read_or_refused_with_an_example_that_works(stem, jumble):
    try:
        plan, _ = read(" ".join((stem, *jumble)))
    except Refusal as refusal:
        plan, _ = read(example_in(refusal).removeprefix("tournament "))
    assert plan.starts_at is None or plan.starts_at > NOW
