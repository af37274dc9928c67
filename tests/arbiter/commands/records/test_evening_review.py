"""`review` of poker: the caller's own evening at a cash table, a sit-and-go or a freezeout."""

from random import Random
from unittest.mock import AsyncMock

import pytest

from arbiter.commands.records import evening_pages
from arbiter.table import Table
from components.runtime.worker import Busy, Worker
from tests.arbiter.card_room import PAUSE, first_button, play_hand, seated, stack_the_deck
from tests.arbiter.refusals import refusal
from tests.arbiter.stage import FOOLS_MATE, play, staged
from tests.arbiter.tournaments.freezeout.night import STACK, night_of
from tests.reviewing import Reviewing

HINT = 'Type "review" to look back'


@pytest.fixture(autouse=True)
def seeded_and_in_process(monkeypatch):
    monkeypatch.setattr(Table, "random", Random(1))
    monkeypatch.setattr(Worker, "_run_in_process", lambda worker, job: worker._database.browse(job))


async def folded(hall, game, hands):
    """Ana with aces and Ben with kings, who have folded so many hands and are in the next."""
    people = await seated(hall, game, "ana ben")
    for _ in range(hands):
        await play_hand(people)
        await hall.wait(PAUSE)
    return people


@pytest.fixture
def aces_and_kings(monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd")


@pytest.mark.usefixtures("aces_and_kings")
async def test_each_reads_their_own_finished_hands_and_nobody_elses(any_hall):
    ana, ben = await folded(any_hall, "poker heads-up", 6)
    id, cat = ana.state.table, await any_hall.person("cat")
    for person, own, other in (ana, "As Ad", "Ks"), (ben, "Ks Kd", "As"):
        evening, page = await person.commands("review"), await person.commands(f"review {id} 1")
        assert [(row[0], row[4]) for row in evening.data["hands"]] == [(n, own) for n in range(1, 7)]
        assert ([hand["number"] for hand in page.data["hands"]], page.data["next"]) == ([1, 2, 3, 4, 5], 6)
        assert other not in repr((evening, page))
    assert f"/evenings/{id}" in await ana.says("review", ana.state.jid)
    assert (await ana.commands("review 6")).data["next"] is None
    assert "is number 6" in (await refusal(ana, f"review {id} 7")).text
    for words in f"review {id}", f"review {id} 1":
        assert "only your own" in (await refusal(cat, words)).text

    await play_hand([ana, ben], ana="all in", ben="all in")
    assert HINT in await ana.says("stand")
    assert HINT not in ben.read
    evening = (await ana.commands("review")).data
    [all_in] = evening["all_ins"]
    assert evening["net"] == (await ana.commands("history")).data["games"][0]["score"]
    assert (all_in["number"], all_in["hands"][0]["equity"]) == (7, pytest.approx(0.826, abs=0.022))
    await ana.says("language de")
    assert "Dein Abend" in await ana.says("review")


async def test_a_sit_and_go_in_play_is_meant_before_an_earlier_game_and_says_what_its_chips_are(hall):
    await play(*await hall.pair(), FOOLS_MATE)
    ana, _ = await folded(hall, "poker sng heads-up", 1)
    evening = await ana.commands("review")
    assert (evening.kind, evening.data["id"]) == ("evening", ana.state.table)
    assert "tournament chips" in evening.text


async def test_a_freezeout_is_one_evening_over_all_its_tables_also_for_one_who_is_out(any_hall):
    night = await (await night_of(any_hall, 4)).begin()
    first, second = night.tables
    await night.play_hand(second)
    await night.play_hand(first, all_in=(pair := night.at(first)))
    loser, winner = sorted(pair, key=lambda one: any(one in night.at(table) for table in night.tables))
    assert (HINT in loser.read, HINT in "".join(winner.bodies)) == (True, False)
    assert (await loser.commands("review")).data["net"] == -STACK
    while not any(table.live for table in night.tables):
        await night.pass_time(PAUSE)
    [final] = night.tables
    await night.play_hand(final)

    evening = (await winner.commands("review")).data
    assert (evening["id"], [row[0] for row in evening["hands"]]) == (night.id, [1, 2])
    assert STACK + evening["net"] == final.player(final.seat_of(winner.bare)).stack
    for id in night.id, first.id, second.id, final.id:
        assert (await winner.commands(f"review {id}")).data == evening
    page = await winner.commands(f"review {night.id} 1")
    places = [(hand["number"], hand["table"], hand["at_table"]) for hand in page.data["hands"]]
    assert (places, "Hand 2: " in page.text) == ([(1, first.id, 1), (2, final.id, 1)], True)


async def test_a_long_evening_says_what_it_leaves_out_and_a_full_queue_refuses(hall, monkeypatch):
    ana, _ = await folded(hall, "poker heads-up", 4)
    for bound, most, numbers in ("MOST_HANDS", 3, [2, 3, 4]), ("MOST_ACTIONS", 2, [3, 4]):
        monkeypatch.setattr(evening_pages, bound, most)
        evening = await ana.commands("review")
        assert [row[0] for row in evening.data["hands"]] == numbers
        assert f"before number {numbers[0]}" in evening.text
    assert (await ana.commands("review 1")).data["next"] == 3
    monkeypatch.setattr(hall.hall.evening_worker, "run", AsyncMock(side_effect=Busy))
    assert (await refusal(ana, "review")).condition == "limited"
    assert (await ana.commands("moves")).kind == "moves"


async def test_a_number_beyond_a_tables_games_names_the_last(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, FOOLS_MATE)
    assert "is number 1" in (await refusal(ana, "review 2")).text


@pytest.mark.slow
async def test_the_hands_are_found_in_postgresql_too(postgres):
    with postgres.database() as url:
        async with staged(url) as hall:
            ana, _ = await folded(hall, "poker sng heads-up", 2)
            assert [row[0] for row in (await ana.commands("review")).data["hands"]] == [1, 2]


@pytest.mark.parametrize("poker", ["poker 3max", "poker sng heads-up"])
async def test_a_name_or_a_game_finds_the_last_that_fits_and_an_earlier_game_is_called_so(any_hall, monkeypatch, poker):
    async def found(words):
        data = (await ana.commands(f"review {words}")).data
        return data.get("id") or data["table"]

    _, chess = await Reviewing(any_hall, monkeypatch).finish(names=("ana", "cat"))
    ana, _ = people = await seated(any_hall, poker, "ana ben")
    cards = ana.state.table
    assert f"table {cards} is not over, so this is about your earlier one: chess." in await ana.says("review")
    assert "not finished a game of poker" in (await refusal(ana, "review poker")).text
    assert "not finished a game with ben" in await ana.says("review ben")
    await play_hand(people)
    assert "earlier" not in await ana.says("review")
    assert [await found(words) for words in ("", "poker", "ben", ana.state.jid)] == [cards] * 4
    assert [await found(words) for words in ("Chess", "cat", "cat@example.net")] == [chess.table] * 3


async def test_a_hand_that_someone_only_waited_through_is_not_counted(hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd", cat="Qs Qd")
    first_button(monkeypatch, 1)
    ana, _, cat = people = await seated(hall, "poker 3max")
    await play_hand(people)
    await hall.wait(PAUSE)
    assert len(ana.state.view["order"]) == 2
    await play_hand(people, ana="all in", ben="all in")
    id = cat.state.table
    assert "no hand there" in (await refusal(cat, f"review {id}")).text
    [waited] = (await cat.commands(f"review {id} 2")).data["hands"]
    assert (waited["net"], waited["all_in"], waited["view"]["hole"]) == (0, None, [])

    await hall.wait(PAUSE)
    await play_hand(people)
    evening = (await cat.commands("review")).data
    assert [(row[0], row[4]) for row in evening["hands"]] == [(3, "Qs Qd")]
    assert (evening["figures"][-1]["key"], evening["figures"][-1]["chances"]) == ("showdowns", 0)
