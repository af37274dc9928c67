"""A short stretch of the random search, and the proof that its audit notices harm to such real records."""

import asyncio
import copy
import math
import re

import pytest

from games.poker.cards import write_cards
from tablehall import load_game
from tests.faults.search import audit
from tests.faults.search.run import search
from tests.faults.search.summary import summarise
from tests.faults.search.witness import Outage
from tests.lab.prosody import Prosody

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]

FAULTS, SEED = 8, 1


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    hall = {"server": Prosody, "shards": 0, "on_postgres": True}
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(search(tmp_path_factory.mktemp("search"), count=FAULTS, seed=SEED, **hall))


def test_no_promise_is_broken(found):
    assert found.findings == []
    assert len(found.faults) == FAULTS


def test_the_summary_counts_what_was_played_and_audited(found):
    summary = "\n".join(summarise(found))
    for words in ("correspondence games", "arena tournaments", "texts with cards", "acknowledged actions"):
        assert re.search(rf"\b[1-9]\d* {words}", summary)


def last_acknowledged_move(witness, stored):
    """The log of a game of chess, cut off after a move that was acknowledged."""
    for table, rows in stored.actions.items():
        seqs = {one.seq + 1 for one in witness.attempts[table] if one.is_acknowledged}
        if "fen" in stored.games[table][0].setup and (kept := [row for row in rows if row.seq in seqs]):
            del rows[rows.index(kept[-1]) + 1 :]
            return rows
    raise AssertionError("no move was acknowledged")


def a_hand(stored):
    """A stored hand of poker, a player in it, and their cards."""
    game = stored.games_of("poker")[0]
    position = load_game("poker").start(game.setup)
    return game, game.players[seat := position.order[0]], position.hole(seat)


def tell(witness, game, reader, text):
    witness.read(reader, game.table_id, f"Hand {game.setup['hand']}\n{text}", is_encrypted=False)


def lose_a_move(witness, stored):
    last_acknowledged_move(witness, stored).pop()


def double_a_move(witness, stored):
    rows = last_acknowledged_move(witness, stored)
    del rows[:-1]
    rows.append(copy.copy(rows[-1]))
    rows[-1].seq += 1
    rows[-1].request = "another"


def change_an_outcome(witness, stored):
    table, *_ = min(witness.outcomes)
    for game in stored.games[table]:
        game.outcome = {"scores": [7, 7], "reason": "agreement"}


def finish_a_game_twice(witness, stored):
    stored.finished_games.append(stored.finished_games[0])


def lose_the_histories(witness, stored):
    stored.results.clear()


def rate_a_game_twice(witness, stored):
    stored.ratings[0].games += 1


def lose_an_entry(witness, stored):
    stored.entrants.pop()


def score_a_game_twice(witness, stored):
    next(row for row in stored.entrants if row.prize is None and row.points).points += 1


def score_a_game_wrongly(witness, stored):
    row = next(row for row in stored.pairings if row.table_id)
    row.result = "second" if row.result.startswith("first") else "first"


def lose_a_pairing(witness, stored):
    arenas = {one.id for one in stored.tournaments if one.format == "arena"}
    stored.pairings.remove(next(row for row in stored.pairings if row.table_id and row.tournament not in arenas))


def pay_a_prize_twice(witness, stored):
    next(row for row in stored.entrants if row.prize).prize *= 2


def move_a_chip_to_another_wallet(witness, stored):
    loser, gainer, *_ = (row for row in stored.profiles if row.chips)
    loser.chips, gainer.chips = loser.chips - 1, gainer.chips + 1


def grant_chips_twice(witness, stored):
    stored.transfers.append(stored.transfers[0])


def show_a_card_to_a_spectator(witness, stored):
    game, _, hole = a_hand(stored)
    witness.cards[game.table_id, game.first_seq, "spectator@example.net"].add(hole[0])


def show_a_card_to_the_servers(witness, stored):
    game, player, hole = a_hand(stored)
    witness.encrypting.add(player)
    witness.cards[game.table_id, game.first_seq, player].add(hole[0])


def tell_a_hand_to_a_spectator(witness, stored):
    game, _, hole = a_hand(stored)
    tell(witness, game, "spectator@example.net", f"You hold {write_cards(hole)}")


def tell_a_hand_in_the_clear(witness, stored):
    game, player, hole = a_hand(stored)
    witness.encrypting.add(player)
    tell(witness, game, player, f"You hold {write_cards(hole)}")


def charge_a_turn_too_much(witness, stored):
    witness.absences.clear()
    next(row for row in stored.actions[a_hand(stored)[0].table_id] if row.request).hall_time += 30


def let_clocks_run_in_an_outage(witness, stored):
    witness.outages.append(Outage(None, -math.inf, math.inf))


@pytest.mark.parametrize(
    ("harm", "part", "words"),
    [
        (lose_a_move, audit.lost_actions, "was acknowledged"),
        (lose_a_move, audit.positions, "does not follow"),
        (double_a_move, audit.doubled_actions, "more often"),
        (change_an_outcome, audit.results, "but has stored"),
        (finish_a_game_twice, audit.results, "finished 2 times"),
        (lose_the_histories, audit.results, "histories disagree"),
        (rate_a_game_twice, audit.results, "ratings count"),
        (lose_an_entry, audit.tournaments, "lost the entry"),
        (score_a_game_twice, audit.tournaments, "but has won"),
        (score_a_game_wrongly, audit.tournaments, "but it ended"),
        (lose_a_pairing, audit.tournaments, "for no pairing"),
        (pay_a_prize_twice, audit.tournaments, "has paid"),
        (move_a_chip_to_another_wallet, audit.wallets, "should have"),
        (grant_chips_twice, audit.wallets, "grant 2 times"),
        (charge_a_turn_too_much, audit.turns, "was charged"),
        (show_a_card_to_a_spectator, audit.cards_in_states, "was sent"),
        (show_a_card_to_the_servers, audit.cards_in_states, "was sent"),
        (tell_a_hand_to_a_spectator, audit.cards_in_text, "not theirs"),
        (tell_a_hand_in_the_clear, audit.cards_in_text, "in the clear"),
        (let_clocks_run_in_an_outage, audit.outages, "counted"),
    ],
)
def test_the_audit_notices(found, harm, part, words):
    witness, stored = copy.deepcopy((found.witness, found.stored))
    harm(witness, stored)
    assert words in "\n".join(part(witness, stored))
