"""The search's audit, on made-up records: each passes as it is, and fails once it is doctored.

These are the cases that a short search need not meet. `test_search.py` doctors the records of a real one.
"""

from types import SimpleNamespace as Row

import pytest

from games.poker.cards import DECK, write_cards
from tests.faults.search import audit
from tests.faults.search.stored import Stored
from tests.faults.search.witness import Absence, Attempt, Outage, Witness

ANA, BEN, CY, DI = PLAYERS = [f"{name}@example.net" for name in ("ana", "ben", "cy", "di")]


def game(table="t", number=1, players=(ANA, BEN), scores=(1, 0), reason="resignation", **columns):
    usual = {"first_seq": 1, "start_time": 0, "started_at": number, "ended_at": 0}
    outcome = {"scores": [*scores], "reason": reason}
    return Row(table_id=table, number=number, players=[*players], outcome=outcome, **usual | columns)


def action(seq, seat, words, hall_time=0, *, is_timeout=False):
    request = None if is_timeout else f"request {seq}"
    return Row(table_id="t", number=1, seq=seq, seat=seat, action=words, hall_time=hall_time, request=request)


def at_one_table(name, *actions, **columns):
    """Each state was first seen at its hall time."""
    witness = Witness()
    witness.first_seen["t"] = {1: 0} | {row.seq: row.hall_time for row in actions}
    return witness, Stored(tables=[Row(id="t", game=name, parent=None)], games=[game(**columns)], actions=actions)


def findings(part, witness, stored):
    return "\n".join(part(witness, stored))


def flagged_game():
    """Ana's clock runs from 2 s to 22 s."""
    moves = action(2, 0, "e2e4", 1), action(3, 1, "e7e5", 2), action(4, 0, "flag", 22, is_timeout=True)
    return at_one_table("chess", *moves)


@pytest.mark.parametrize(
    ("absences", "finding"),
    [
        ([Absence(ANA, "asleep", 3, 22)], None),
        ([Absence(ANA, "cut off", 3, 9), Absence(ANA, "cut off", 12, 20)], None),
        ([], "for no cause of theirs"),
        ([Absence(BEN, "asleep", 3, 22)], "for no cause of theirs"),
        ([Absence(ANA, "asleep", 23, 50)], "for no cause of theirs"),
        ([Absence(ANA, "cut off", 3, 6)], "charged 20.0 s at seq 4 of t, but was away for 3.0 s"),
        ([Absence(ANA, "cut off", 3, 8), Absence(ANA, "asleep", 3, 8)], "away for 5.0 s"),
    ],
)
def test_a_flag_needs_its_players_own_absence(absences, finding):
    witness, stored = flagged_game()
    witness.absences = absences
    found = findings(audit.turns, witness, stored)
    assert finding in found if finding else not found


def test_running_out_of_time_at_poker_is_a_flag_but_sitting_out_is_not():
    folds = action(2, 0, "check", 0, is_timeout=True), action(3, 1, "fold", 11, is_timeout=True)
    [finding] = audit.turns(*at_one_table("poker", *folds))
    assert f"the flag of {BEN} fell" in finding


def test_a_missed_first_move_is_a_flag():
    witness, stored = at_one_table("chess", action(2, 0, "e2e4", 1), reason="forfeit")
    assert f"the flag of {BEN} fell" in findings(audit.turns, witness, stored)


@pytest.mark.parametrize(("outage", "is_ours"), [(Outage(None, 5, 9), True), (Outage("arbiter2", 5, 9), False)])
def test_even_a_sleepers_flag_may_not_fall_early_for_an_outage(outage, is_ours):
    witness, stored = flagged_game()
    witness.attempts["t"] = [Attempt(BEN, 2, "e7e5", False, "arbiter1", sent_at=2, is_acknowledged=True)]
    witness.outages = [outage]
    assert (
        "counted 20.0 s before 'flag' at seq 4, of 16.0 s up" in findings(audit.outages, witness, stored)
    ) is is_ours


@pytest.mark.parametrize(
    ("words", "seq", "sent_at", "is_doubled"),
    [
        ("call", 2, 99, False),
        ("all in", 2, 99, False),
        ("fold", 2, 99, True),
        ("call", 3, 99, True),
        ("call", 1, 0, True),
    ],
)
def test_each_typed_action_needs_a_recent_line_that_means_it(words, seq, sent_at, is_doubled):
    witness, stored = at_one_table("poker", action(2, 0, "call", 98), action(3, 0, "call", 100))
    lines = ("call", 1, 97), (words, seq, sent_at)
    witness.attempts["t"] = [Attempt(ANA, seq, words, True, "arbiter", when) for words, seq, when in lines]
    assert ("more often" in findings(audit.doubled_actions, witness, stored)) is is_doubled


def test_one_request_is_played_once():
    witness, stored = at_one_table("poker", action(2, 0, "call"), again := action(3, 0, "call"))
    again.request = "request 2"
    assert "one request 2 times" in findings(audit.doubled_actions, witness, stored)


@pytest.mark.parametrize(("reason", "is_lost"), [("resignation", False), ("checkmate", True)])
def test_an_acknowledged_resignation_ends_the_game(reason, is_lost):
    witness, stored = at_one_table("chess", reason=reason)
    witness.attempts["t"] = [Attempt(ANA, 1, "resign", False, "arbiter", 0, is_acknowledged=True)]
    assert bool(findings(audit.lost_actions, witness, stored)) is is_lost


def dealt(variant, *actions):
    """Ben is dealt first, from a deck in order."""
    setup = {"variant": variant, "blinds": [1, 2], "hand": 1, "button": 0, "stacks": [50, 50], "deck": [*DECK, *DECK]}
    witness, stored = at_one_table("poker", *actions, setup=setup)
    [(*_, position)] = stored.replay([("t", 1)])
    return witness, stored, position


def leaks(witness, stored, reader, card, seq=1):
    """Whether the card is a finding in a state, and in a text."""
    witness.cards, witness.tellings = {("t", seq, reader): {card}}, set()
    witness.read(reader, "t", f"Hand 1 · {write_cards([card])}", is_encrypted=False)
    return [bool(findings(part, witness, stored)) for part in (audit.cards_in_states, audit.cards_in_text)]


def test_in_stud_only_the_cards_that_are_face_up_are_for_others():
    witness, stored, position = dealt("stud")
    down, _, up = position.hole(0)
    assert leaks(witness, stored, BEN, up) == leaks(witness, stored, ANA, down) == [False, False]
    assert leaks(witness, stored, BEN, down) == leaks(witness, stored, ANA, DECK[-1]) == [True, True]
    witness.encrypting.add(ANA)
    assert leaks(witness, stored, ANA, down) == [True, True]


def test_in_draw_neither_a_discard_nor_its_replacement_is_for_others():
    thrown, drawn = dealt("single-draw")[2].hole(1)[0], DECK[10]
    witness, stored, _ = dealt(
        "single-draw",
        action(2, 0, "call"),
        action(3, 1, "check"),
        action(4, 1, f"discard {thrown}"),
        action(5, 0, "pat"),
    )
    assert leaks(witness, stored, BEN, drawn, seq=5) == [False, False]
    assert leaks(witness, stored, ANA, drawn, seq=5) == leaks(witness, stored, ANA, thrown, seq=5) == [True, True]


@pytest.mark.parametrize(("stack", "finding"), [(1400, ""), (1500, "began hand 2 of u with 1500 chips, but had 1400")])
def test_a_freezeouts_stack_follows_its_player_to_another_table(stack, finding):
    first = game("t", 1, (ANA, BEN), (-100, 100), setup={"stacks": [1500, 1500]})
    second = game("u", 2, (CY, ANA), (0, 0), setup={"stacks": [1500, stack]})
    stored = Stored(tables=[Row(id=id, game="poker", parent="cup") for id in "tu"], games=[first, second])
    assert findings(audit.stacks, Witness(), stored).removeprefix(f"{ANA} ") == finding


def tournament(format, points, *played):
    """Each game is its round, its two entrants' numbers and its result. A second game in a round is a decider."""
    pairings, games, scores = [], [], {"first": (1, 0), "second": (0, 1), "draw": (0.5, 0.5)}
    for table, (round, first, second, result) in enumerate(played, 1):
        is_decider = (round, second, first, "draw") in played[: table - 1]
        odds = {"leg": 1 + is_decider, "draw_odds": second if is_decider else None}
        row = Row(tournament="cup", round=round, first=first, second=second, result=result, table_id=table, **odds)
        row.facts = {"actions": 30}
        pairings.append(row)
        games.append(game(table, 1, (PLAYERS[first - 1], PLAYERS[second - 1]), scores[result]))
    return Stored(
        tournaments=[Row(id="cup", format=format, status="finished", cancelled=False, ended_at=60)],
        entrants=[Row(tournament="cup", number=n, jid=PLAYERS[n - 1], points=won) for n, won in enumerate(points, 1)],
        tables=[Row(id=one.table_id, game="chess", parent="cup") for one in games],
        games=games,
        pairings=pairings,
    )


SEMI_FINALS = (1, 1, 4, "first"), (1, 2, 3, "draw"), (1, 3, 2, "draw")
STREAK = (1, 1, 2, "first"), (2, 2, 1, "second"), (3, 1, 2, "first"), (4, 2, 1, "draw")


@pytest.mark.parametrize(
    ("format", "points", "played", "finding"),
    [
        ("knockout", (1, 2, 0, 0), (*SEMI_FINALS, (2, 1, 2, "second")), None),
        ("knockout", (1, 3, 0, 0), (*SEMI_FINALS, (2, 1, 2, "second")), "has 3 points in cup, but has won 2"),
        ("knockout", (2, 1, 0, 0), (*SEMI_FINALS, (2, 1, 3, "first")), "played on in cup after losing"),
        ("arena", (10, 1), STREAK, None),
        ("arena", (12, 1), STREAK, "has 12 points in cup, but has won 10"),
        ("swiss", (2, 0), [(1, 1, 2, "first")] * 2, "twice in round 1"),
    ],
)
def test_points_and_pairings_follow_from_the_games(format, points, played, finding):
    found = findings(audit.tournaments, Witness(), tournament(format, points, *played))
    assert finding in found if finding else not found


@pytest.mark.parametrize(("ended_at", "is_lost"), [(70, False), (30, True)])
def test_only_a_game_that_outlasts_the_bell_may_go_unscored_in_an_arena(ended_at, is_lost):
    stored = tournament("arena", (0, 0), (1, 1, 2, "first"))
    stored.pairings.clear()
    stored.games[1][0].ended_at = ended_at
    assert ("for no pairing" in findings(audit.tournaments, Witness(), stored)) is is_lost


def test_a_tournament_is_played_to_its_end_by_those_who_were_paired():
    stored = tournament("swiss", (1, 0), (1, 1, 2, "first"))
    stored.games[1][0].players.reverse()
    assert "who were not paired" in findings(audit.tournaments, Witness(), stored)
    stored.tournaments[0].cancelled = True
    assert "not played to its end" in findings(audit.tournaments, Witness(), stored)
