"""Whatever is typed, a parser gives a value or a `Refusal`."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arbiter.table.terms import read_terms
from games.poker.limit.matchstate import read_state
from tablehall import Failure, Refusal, game_names, load_game
from tests.arbiter.vocabulary import ADMIN_VOCABULARY
from tests.fuzz.trials import begin
from tests.fuzz.words import ACTIONS, EXAMPLES, OPTIONS, phrases

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=EXAMPLES)


@seeded
@given(st.sampled_from(ADMIN_VOCABULARY.commands), phrases(OPTIONS))
def test_a_command_is_read_or_refused(command, words):
    found, rest = ADMIN_VOCABULARY.find(f"{command.name} {words}")
    with suppress(Refusal):
        assert len(found.read(rest)) == len(found.parameters)


@pytest.mark.parametrize("game", game_names())
@seeded
@given(words=phrases(OPTIONS), seats=st.sampled_from([None, 2]))
def test_options_are_refused_or_give_a_game_that_can_be_dealt(game, words, seats):
    try:
        terms = read_terms(f"{game} {words}", seats=seats)
    except Refusal:
        return
    assert terms.title
    assert (position := begin(terms)).turn or position.outcome


@pytest.mark.parametrize("game", ["chess", "blocks", "poker", "poker stud", "poker 27td"])
@seeded
@given(played=st.integers(0, 6), words=phrases(ACTIONS), typed=st.booleans())
def test_an_action_is_refused_or_can_be_played(game, played, words, typed):
    position, rules = begin(read_terms(game, seats=None if game == "blocks" else 2)), load_game(game.split()[0])
    for _ in range(played):
        legal = rules.legal(position.view(seat := position.turn[0]))
        position.apply(seat, legal[min(1, len(legal) - 1)])
    rules.recognises(words)
    try:
        action = position.aside(seat := position.turn[0], words) or position.read(seat, words, typed=typed)
    except Refusal:
        return
    position.apply(seat, action)


_CARDS = st.lists(st.sampled_from(["As", "Kd", "2c", "7h", "Td", "9s", "3h", "Jc", "Qq", "|", "/"]), max_size=12)


@seeded
@given(
    st.sampled_from(["0:0", "1:31", "2:0", "0:" + "9" * 5000, "1:-1"]),
    st.sampled_from(["", "cc/", "rc/cc/", "cc/cc/cc/"]),
    st.text("rcf/", max_size=8) | st.text(max_size=4),
    st.sampled_from(["AsKd|", "|AsKd", "AsKd|/2c7hTd", "AsKd|QsQh/2c7hTd/9s/3h"]) | _CARDS.map("".join),
)
def test_an_acpc_line_gives_a_view_or_a_failure(position, streets, betting, cards):
    with suppress(Failure):
        assert len(read_state(f"MATCHSTATE:{position}:{streets}{betting}:{cards}")["hole"]) == 2
