"""What the hall relies on in every installed game, checked on seeded random playthroughs."""

import json
import re
from dataclasses import replace

import pytest

from tablehall import Outcome, game_names, load_game
from tests.games.playthroughs import STYLES, play_all, tables, viewers, views


@pytest.fixture(params=list(tables()))
def playthroughs(request):
    return play_all(request.param)


def leaks(position, format, viewer, text):
    """The other seats' secrets that stand in a text as whole words."""
    secrets = [secret for seat in range(format.seats) if seat != viewer for secret in position.secrets(seat)]
    # Records run cards together, as in AsKd, so a capital may follow a secret, or begin one in mid-word.
    return [secret for secret in secrets if re.search(rf"(?<![A-Z0-9]){re.escape(secret)}(?![a-z])", text)]


def test_the_example_game_is_installed_beside_the_halls_own():
    assert {"chess", "poker", "nim"} <= set(game_names()), "install it: pip install --no-deps -e examples/nim"


def test_a_game_ends_with_a_score_for_each_seat_and_nobody_to_act(playthroughs):
    for played in playthroughs:
        *_, end = played.positions()
        assert end.turn == ()
        assert len(played.outcome.scores) == played.format.seats
        assert played.outcome.reason


def test_options_setups_and_views_are_json(playthroughs):
    for played in playthroughs:
        stored = [played.format.options, played.setup, played.views, played.game.empty_view(played.format)]
        assert json.loads(json.dumps(stored, allow_nan=False)) == stored


def test_a_replay_from_the_stored_setup_gives_the_same_views_and_outcome(playthroughs):
    for played in playthroughs:
        for position, seen in zip(played.positions(), played.views, strict=True):
            assert views(position, played.format) == seen
        assert position.outcome == played.outcome


def test_every_legal_action_is_recognised_and_read_and_reading_changes_nothing(playthroughs):
    for played in playthroughs:
        for position, seen in zip(played.positions(), played.views, strict=True):
            for seat in position.turn:
                assert played.game.prompt(seen[seat])
                for words in played.game.legal(seen[seat]):
                    assert played.game.recognises(words)
                    action = position.read(seat, words)
                    assert position.read(seat, action, typed=True) == action
                position.timeout(seat)
            assert views(position, played.format) == seen


def test_a_copy_plays_on_without_touching_its_original(playthroughs):
    for played in playthroughs:
        for number, position in enumerate(played.positions()):
            if number in (0, len(played.steps) // 2):
                copy = position.copy()
                for step in played.steps[number:]:
                    copy.apply(step.seat, step.action)
                assert (views(copy, played.format), copy.outcome) == (played.views[-1], played.outcome)
            assert views(position, played.format) == played.views[number]


def test_no_view_text_or_news_holds_another_seats_secrets(playthroughs):
    for played in playthroughs:
        game, names = played.game, [name or "" for name in played.names]
        for position in played.positions():
            assert not leaks(position, played.format, None, "\n".join(position.news(names)))
            for viewer in viewers(played.format):
                view = position.view(viewer)
                shown = [json.dumps(view, ensure_ascii=False), *(game.text(view, viewer, names, s) for s in STYLES)]
                if viewer in position.turn:
                    shown.append(game.prompt(view))
                assert not leaks(position, played.format, viewer, "\n".join(shown))


@pytest.mark.parametrize("table", [table for table in tables() if load_game(table.split()[0]).suffix])
def test_no_export_holds_another_seats_secrets(table):
    for played in play_all(table):
        *_, end = played.positions()
        for viewer in viewers(played.format):
            assert not leaks(end, played.format, viewer, played.game.export(played.record(), viewer))


def test_what_is_written_of_a_game_in_play_holds_no_secrets(playthroughs):
    for played in playthroughs:
        game, names = played.game, [name or "" for name in played.names]
        for count, position in enumerate(played.positions()):
            if count in (0, len(played.steps) // 2, len(played.steps) - 1):
                record = replace(played.record(), steps=tuple(played.steps[:count]), outcome=Outcome((), ""))
                written = game.export_so_far(record), game.write_position(position.view(None))
                shown = "\n".join([*game.write_moves(record, names), *filter(None, written)])
                assert not leaks(position, played.format, None, shown)


def test_every_view_passes_its_games_audit(playthroughs):
    for played in playthroughs:
        for seen in zip(*played.views, strict=True):
            assert not any(map(played.game.audit, [None, *seen], seen))


def test_the_search_for_secrets_finds_them_in_their_owners_view():
    played = play_all("poker")[0]
    position, seat = next(played.positions()), played.steps[0].seat
    assert leaks(position, played.format, None, json.dumps(position.view(seat), ensure_ascii=False))


def test_chips_are_neither_made_nor_lost_and_other_scores_are_points(playthroughs):
    for played in playthroughs:
        scores = played.outcome.scores
        if played.format.stack is None:
            assert set(scores) <= {0, 0.5, 1}
        else:
            assert sum(scores) == 0
            assert all(stack + score >= 0 for stack, score in zip(played.stacks, scores, strict=True))
