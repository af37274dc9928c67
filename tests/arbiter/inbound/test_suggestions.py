"""A suggestion differs from what failed, is close to it, and works. It is only offered, and `yes` takes it."""

import random
import re
from difflib import SequenceMatcher

import pytest

from arbiter.inbound.admission import UNKNOWN_WORDS
from arbiter.live.changes import FINISHED_SECONDS
from tablehall import Refusal
from tests.arbiter.card_room import BANK, PAUSE, TURN, to_act
from tests.arbiter.stage import HOUSE, play
from tests.arbiter.vocabulary import VOCABULARY

LINES = [
    *(command.example or command.name for command in VOCABULARY.commands),
    *("challenge ben", "seek chess blitz", "play poker", "help resign", "raise 6", "fold", "call"),
]
OTHER_WORDS = (
    "standard standby stranded understand about design resigned hello hallo what why how wait tournament review "
    "report club language seen plan player names change remark watching opening drawer calm good gold thanks"
)


def suggested(text):
    return match[1] if (match := re.search(r'Did you mean "(.+?)"\?', text)) else None


def mangled(line, dice):
    """The line with one or two letters dropped, added, changed or swapped, or with a word added."""
    for _ in range(dice.choice((1, 1, 2))):
        at, letter = dice.randrange(len(line)), dice.choice("abcdefghijklmnopqrstuvwxyz")
        head, tail = line[:at], line[at:]
        changes = [tail[1:], letter + tail, letter + tail[1:], tail[1::-1] + tail[2:], f"{tail} {letter}{letter}"]
        line = head + dice.choice(changes)
    return line.strip()


@pytest.mark.parametrize(("seed", "game"), [(1, None), (2, "chess"), (3, "poker")])
async def test_no_suggestion_repeats_what_failed_or_is_unrelated_or_fails_in_turn(hall, monkeypatch, seed, game):
    people = await hall.pair(game) if game else [await hall.person(name) for name in ("ana", "ben")]
    ana, dice, made = to_act(people) or people[0], random.Random(seed), 0
    interpreter = hall.hall.dispatcher.interpreter
    monkeypatch.setattr(interpreter, "_work", lambda *_: lambda: None)  # What is understood is not done.
    for _ in range(600):
        typed = mangled(dice.choice(LINES), dice)
        if (words := suggested(await ana.says(typed))) is None:
            continue
        made += 1
        assert words.lower().split() != typed.lower().split()
        pairs = ((one, other) for one in typed.lower().split() for other in re.split("[ @]", words))
        assert any(SequenceMatcher(None, *pair).ratio() >= 0.66 for pair in pairs), (typed, words)
        assert await ana.says(words) == "", (typed, words)
    assert made > 100


@pytest.mark.parametrize("game", [None, "chess", "poker"])
async def test_another_word_is_not_taken_for_a_typo(hall, game):
    people = await hall.pair(game) if game else [await hall.person("ana")]
    ana = to_act(people) or people[0]
    for word in OTHER_WORDS.split():
        assert suggested(await ana.says(word)) is None, word
        assert suggested(await ana.says(f"help {word}")) is None, word


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("chalange ben", "challenge ben@example.net chess"),
        ("play ches", "play chess"),
        ("seek chess biltz", "seek chess blitz"),
        ("help resing", "help resign"),
        ("hwlp", "help"),
        ("poker 5/10", "play poker 5/10"),
        ("chess nonsense", None),
        ("chalenge zed", None),
        ("you win", None),
    ],
)
async def test_only_what_would_work_is_suggested(hall, typed, meant):
    ana, _ = await hall.person("ana"), await hall.person("ben")
    assert suggested(await ana.says(typed)) == meant


async def test_yes_takes_a_suggestion_and_no_drops_it(any_hall):
    ana, _ = await any_hall.person("ana"), await any_hall.person(HOUSE[0])
    for words in ("paly chess", "no", "yes"):
        await ana.says(words)
    assert ana.states == []
    for words in ("paly chess", "yes please"):
        await ana.says(words)
    assert ana.state.status == "playing"


async def test_a_mistyped_action_is_taken_by_yes_wherever_its_table_is(any_hall):
    mover = to_act(await any_hall.pair("poker"))
    await mover.says("rasie 6")
    await mover.says("yes")
    assert max(mover.state.view["bets"]) == 6


async def test_a_suggested_action_lapses_when_the_table_moves_on(hall):
    people = await hall.pair("poker")
    await (mover := to_act(people)).says("rasie 60")
    await hall.wait(TURN + BANK)
    await hall.wait(PAUSE)
    assert "has moved on" in await mover.says("yes")


@pytest.mark.parametrize("words", ["resign?", "can I resign", "you win"])
async def test_a_doubtful_resignation_is_asked_about_without_repeating_it(hall, words):
    ana, ben = await hall.pair()
    await play(ana, ben, "e4 e5")
    assert suggested(await ana.says(words)) == (None if "resign" in words else "resign")
    assert ben.state.status == "playing"
    await ana.says("yes")
    assert ben.state.status == "finished"


@pytest.mark.parametrize(("game", "meant"), [("chess", "resign"), ("poker", "stand")])
async def test_quitting_is_offered_as_what_fits_the_table(hall, game, meant):
    ana, _ = await hall.pair(game)
    assert suggested(await ana.says("I quit")) == meant


async def test_a_suggestion_keeps_the_table_that_was_named(hall):
    ben, ana = await hall.pair("chess 3 days white", ("ben", "ana"))
    cem, _ = await hall.pair(names=("cem", "ana"))
    await ana.says("resing against ben")
    await ana.says("yes")
    assert (ben.state.status, cem.state.status) == ("finished", "playing")


async def test_a_mistyped_accept_is_taken_by_yes_though_an_offer_waits(hall):
    ana, ben = await hall.pair()
    await ben.says("draw")
    await ana.says("acept")
    await ana.says("yes")
    assert ben.state.status == "finished"


async def test_a_suggestion_that_was_not_shown_cannot_be_taken(strict_hall):
    ana = await strict_hall.person("ana")
    for _ in range(UNKNOWN_WORDS.count + 1):
        await ana.says("blah")
    assert await ana.says("opne chess") == ""
    await ana.says("yes")
    assert ana.states == []


async def test_a_misused_command_keeps_its_condition_beside_a_suggestion(hall):
    with pytest.raises(Refusal) as refused:
        await (await hall.person("ana")).commands("seek ches")
    assert (refused.value.condition, suggested(refused.value.text)) == ("not-found", "seek chess")


async def test_only_someone_who_has_never_played_is_welcomed(hall):
    assert "Welcome" in await (await hall.person("ana")).says("gg")
    ana, _ = await hall.pair()
    await ana.says("resign")
    assert 'nobody else saw it. Type "say TEXT"' in await ana.says("gg")
    await hall.wait(FINISHED_SECONDS)
    assert 'nobody else saw it. Type "play' in await ana.says("good game")


async def test_yes_to_a_suggestion_accepts_no_offer(hall):
    ana, ben = await hall.pair()
    await ben.says("draw")
    for words in ("tabels", "yes"):
        await ana.says(words)
    assert (ben.state.status, ben.state.view["offer"]["kind"]) == ("playing", "draw")


@pytest.mark.parametrize("words", ["stop watching", "stop the clock", "resign the long one", "draw me a picture"])
async def test_words_that_only_start_with_a_command_are_not_told_to_type_it_alone(hall, words):
    ana, _ = await hall.pair()
    name, answer = words.split()[0], await ana.says(words)
    assert f'"{name}" is to ' in answer
    assert f'Type "{name}"' not in answer


async def test_quit_at_a_poker_table_is_not_about_a_game_of_chess_elsewhere(hall):
    ana, _ = await hall.pair("chess 3 days white")
    await hall.pair("poker", ("ana", "cem"))
    assert 'Did you mean "stand"?' in await ana.says("quit")
    assert 'Did you mean "ben resign"?' in await ana.says("I quit against ben")


async def test_a_variant_is_found_by_a_typo_or_a_loose_name_and_else_all_are_listed(hall):
    ana = await hall.person("ana")
    for game in "crazyhose", "chess crazyhose":
        assert suggested(await ana.says(f"play {game}")) == f"play {game.replace('hose', 'house')}"
    for game in "giveaway", "suicide chess", "chess suicide":
        assert "to play antichess" in await ana.says(f"seek {game}")
        await ana.says("cancel")
    assert "The variants are crazyhouse, antichess" in await ana.says("play losers")
