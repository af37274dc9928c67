"""Swiss tournaments, on paper and against another program's pairings."""

import random
from collections import Counter
from pathlib import Path

import pytest

from arbiter.tournaments.model import PLAYED, Pairing
from tests.arbiter.tournaments.formats.on_paper import OnPaper, fide_accepts, higher_seed

RECORDS = Path(__file__).parents[5] / "shared" / "records" / "swiss"
RESULTS = {"10": "first", "01": "second", "==": "draw", "+-": "first-by-forfeit", "-+": "second-by-forfeit"}


def recorded_rounds(rows):
    """The pairings of each round of a TRF file, with colours turned, if need be, so that seed 1 begins as White."""
    white = rows[0][96]
    for round, at in enumerate(range(91, len(rows[0]), 10), 1):
        pairings = []
        for player, row in enumerate(rows, 1):
            if not (opponent := int(row[at : at + 4])):
                pairings.append(Pairing(round, 0, player, result="bye"))
            elif row[at + 5] == white:
                marks = row[at + 7] + rows[opponent - 1][at + 7]
                pairings.append(Pairing(round, 0, player, opponent, (RESULTS | {"--": "double-forfeit"})[marks]))
        yield pairings


@pytest.mark.skipif(not RECORDS.is_dir(), reason="the collection of worked tournaments is not here")
@pytest.mark.parametrize(
    "name",
    ["p7r5", "p10r7", "p13r6", "p20r7", "p25r7", "p41r9", "p64r9", pytest.param("p200r9", marks=pytest.mark.slow)],
)
def test_the_pairings_of_bbp_pairings_come_out(name):
    rows = [line for line in (RECORDS / f"{name}.trf").read_text().splitlines() if line.startswith("001")]
    rounds = list(recorded_rounds(rows))
    event = OnPaper("swiss", len(rows), rounds=len(rounds))
    for recorded in rounds:
        paired = event.format.pair(event.progress)
        assert sorted(pairing.entrants for pairing in paired) == sorted(pairing.entrants for pairing in recorded)
        event.pairings += recorded
    assert event.format.pair(event.progress) == []
    assert event.points == [float(row[80:84]) for row in rows]


def test_the_top_half_meets_the_bottom_half_and_the_last_seed_has_the_bye():
    event = OnPaper("swiss", 7, rounds=3)
    event.play_round()
    assert event.boards(1) == [(1, 4), (5, 2), (3, 6), (7,)]
    assert event.points == [1, 1, 1, 0, 0, 0, 1]


@pytest.mark.parametrize(("rounds", "open_for"), [(1, 0), (3, 1), (4, 1), (5, 2), (9, 4)])
def test_entry_closes_when_half_the_rounds_have_begun(rounds, open_for):
    event = OnPaper("swiss", 12, rounds=rounds)
    while event.play_round() and event.format.takes_late_entries(event.progress):
        pass
    assert event.progress.round == open_for + 1


def test_a_late_entrant_gets_one_half_point_however_late():
    event = OnPaper("swiss", 8, rounds=5)
    event.play_round()
    event.play_round()
    event.enter_late()
    event.enter_late()
    assert event.points[8:] == [0.5, 0.5]
    assert len({pairing.key for pairing in event.pairings}) == len(event.pairings)
    assert {9, 10} <= {entrant for pairing in event.pair() for entrant in pairing.entrants}


def test_someone_who_withdraws_is_left_out_until_they_return():
    event = OnPaper("swiss", 8, rounds=3)
    event.play_round()
    event.mark("withdrawn", 1)
    event.play_round()
    event.mark("in", 1)
    event.play()
    assert [pairing.round for pairing in event.pairings if 1 in pairing.entrants] == [1, 3]


@pytest.mark.parametrize(("players", "rounds"), [(2, 1), (3, 3), (4, 3)])
def test_a_small_field_plays_only_until_all_have_met(players, rounds):
    event = OnPaper("swiss", players, rounds=7)
    assert event.format.rounds(event.progress) == rounds == event.play().progress.round


def test_it_ends_when_fewer_than_two_are_left():
    event = OnPaper("swiss", 4, rounds=3)
    event.play_round()
    event.mark("withdrawn", 2, 3, 4)
    assert event.pair() == []


def test_it_ends_when_those_who_are_left_have_met():
    event = OnPaper("swiss", 4, rounds=3)
    event.play_round()
    event.mark("withdrawn", 2, 4)
    assert event.boards(1)[0] == (1, 3)
    assert event.pair() == []


def test_colours_give_way_before_a_round_is_lost():
    event = OnPaper("swiss", 6, rounds=5)
    for round, boards in enumerate([[(1, 3), (2, 4)], [(1, 4), (2, 3)]], 1):
        event.pairings += [Pairing(round, board, *seats, "draw") for board, seats in enumerate(boards, 1)]
    event.mark("withdrawn", 5, 6)
    assert [(pairing.entrants, pairing.facts) for pairing in event.pair()] == [
        ((1, 2), {"plain": True}),
        ((3, 4), {"plain": True}),
    ]
    assert "### Round 3 was not paired by the Dutch rules" in event.trf()


@pytest.mark.parametrize("players", [5, 12, 31, 200])
def test_plain_pairing_leaves_nobody_out_and_repeats_no_game_and_no_bye(players):
    event, chance = OnPaper("swiss", players, rounds=3 if players == 5 else 6), random.Random(players)
    while paired := event.format.stand_in().pair(event.progress):
        assert sorted(entrant for pairing in paired for entrant in pairing.entrants) == list(range(1, players + 1))
        for pairing in paired:
            pairing.result = pairing.result or chance.choice(sorted(PLAYED))
        event.pairings += paired
    assert event.progress.round == event.plan.rounds
    assert set(Counter(frozenset(pairing.entrants) for pairing in event.pairings).values()) == {1}


def test_ties_are_broken_by_the_opponents_points():
    event = OnPaper("swiss", 8, rounds=3).play()
    assert (event.points, event.ranks) == ([3, 2, 2, 2, 1, 1, 1, 0], [1, 2, 4, 3, 5, 6, 7, 8])
    assert [event.standings[one].tiebreaks["buchholz_cut_1"] for one in (3, 4)] == [2 + 1, 3 + 1]
    opponents = [
        event.points[one - 1] for game in event.pairings if 2 in game.entrants for one in {*game.entrants} - {2}
    ]
    tiebreaks = event.standings[2].tiebreaks
    assert list(tiebreaks) == ["buchholz_cut_1", "buchholz", "sonneborn_berger", "direct_encounter", "wins"]
    assert (tiebreaks["buchholz"], tiebreaks["buchholz_cut_1"]) == (sum(opponents), sum(opponents) - min(opponents))


def test_in_the_middle_of_a_round_points_count_and_tie_breaks_wait():
    event = OnPaper("swiss", 8, rounds=3)
    event.play_round()
    before = event.standings
    top = event.pair()[0]
    top.result = "second"
    assert (event.standings[top.second].rank, event.standings[top.second].points) == (1, 2)
    assert all(standing.tiebreaks == before[entrant].tiebreaks for entrant, standing in event.standings.items())


@pytest.mark.parametrize("seed", range(8))
def test_fides_checker_accepts_an_evening_with_forfeits_late_entries_and_returns(seed, tmp_path):
    event, chance = OnPaper("swiss", 13, rounds=5), random.Random(seed)
    results = [*sorted(PLAYED) * 4, "first-by-forfeit", "second-by-forfeit", "double-forfeit"]
    while event.play_round(lambda game: chance.choice(results)):
        if event.format.takes_late_entries(event.progress):
            event.enter_late()
        event.mark("in", *range(1, 14))
        event.mark("withdrawn", *chance.sample(range(1, 14), 2))
    assert event.progress.round == 5
    assert fide_accepts(event.trf(), tmp_path)


def test_fides_checker_can_tell_a_wrong_pairing(tmp_path):
    event = OnPaper("swiss", 4, rounds=3)
    event.pairings = [Pairing(1, 1, 1, 2), Pairing(1, 2, 3, 4)]
    for game in event.pairings:
        game.result = higher_seed(game)
    assert not fide_accepts(event.trf(), tmp_path)
