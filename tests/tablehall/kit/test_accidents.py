"""Ways in which a script could pass though the hall did wrong, with the test in the hall's place."""

import asyncio
from dataclasses import replace
from pathlib import Path

import pytest

from tablehall import Failure, Notice
from tablehall._kit.script import parse_script
from tablehall._kit.snippets.assertions import contains
from tablehall._kit.swarm.scenario_run import ScenarioRun
from tablehall._kit.swarm_bot import RETURN_SECONDS
from tests.tablehall.kit.fake_hall import START, STEPS, new_bot, refuse

pytestmark = pytest.mark.usefixtures("fast_forward")

ME = "ana@test"
PLAYERS = [ME, "ben@test", "cat@test"]
STACKS = [{"player": jid, "stack": 200, "out": False} for jid in PLAYERS]
CASH = replace(START, game="poker", view={"seats": STACKS, "players": PLAYERS, "stacks": [190, 200, 200]})
OUT = replace(START, seq=2, seat=None, view={"players": PLAYERS, "seats_out": [{"seat": 0, "place": 3}]})
TALK, NEWS = Notice.of("talk", "ben says: psst", text="psst"), Notice.of("declined", "Ben declined.")


def ended(*scores, state=START, **keys):
    view = state.view | {"players": PLAYERS[: len(scores)], "outcome": {"scores": scores, "reason": "luck", **keys}}
    return replace(state, seq=2, status="playing" if state is CASH else "finished", turn=(), view=view)


async def run(lines, *events, hall=None, truth=START):
    """The ending of a bot that has had these events and then runs these steps, and all that it sent."""
    bot = new_bot()
    bot.jid, bot.client.online, bot.client.truth = ME, True, truth
    for event in events:
        bot.stack.post(event)
    bot.client.hall = lambda words: (hall and hall(bot, words)) or Notice.of("answer", "Fine.")
    text = "Feature: F\nScenario: A\n" + "".join(f"* {line}\n" for line in lines.split("; "))
    await ScenarioRun(0, bot, parse_script(text, Path(), STEPS).scenarios[0], 0).run()
    return bot.worker.results.endings[0], bot.client.sent


async def verdict(*arguments, **options):
    ending, _ = await run(*arguments, **options)
    return ending.fault.message if ending.fault else ending.how


def updating(bot, _):
    asyncio.get_running_loop().call_soon(bot.stack.post, replace(bot.table, seq=bot.table.seq + 1))


@pytest.mark.parametrize(
    ("lines", "events", "expected"),
    [
        ("I win", [START, ended(3, 2, 0)], "passed"),
        ("I win", [START, ended(2, 3, 0)], "The bot lost"),
        ("I draw", [START, ended(1, 2, 0)], "The bot lost"),
        ("I draw", [START, ended(0)], "The bot lost"),
        ("I finish in place 3", [START, ended(0, 1, 0, places=[3, 1, 2])], "passed"),
        ("I finish in place 2", [START, ended(0, 1, 0, places=[3, 1, 2])], "finished in place 3"),
        ('"cat@test" is in place 2', [START, ended(0, 1, 0, places=[3, 1, 2])], "passed"),
        ("I lose; I finish in place 3", [START, OUT], "passed"),
        ("I draw", [START, OUT], "out of the game"),
        ("I finish in place 1", [CASH], "no places"),
        ("I win", [CASH, ended(1, 5, -6, state=CASH)], "passed"),
        ("I win; I call; I win", [CASH, ended(1, 0, -1, state=CASH), replace(CASH, seq=3)], "for the game to end"),
        ("I draw", [replace(last := ended(0, 0, state=CASH), view=last.view | {"players": [None]})], "did not play"),
        ("I have 190 chips at the table", [CASH], "passed"),
        ("I have at least 191 chips at the table", [CASH], "has 190 chips"),
        ("I have 0 chips at the table", [START], "no chips at this table"),
        ("I drop the connection; it is my turn", [START], "offline"),
        ('I make 1 move as "call"; I am refused', [START], "no chess agent"),
        ('I ask for help; I type "who"; the answer contains "fine"', [], "no answer"),
        ('I ask for help; I am told "fine"', [], 'write "the answer contains"'),
        ('the table shows "result" as "1-0"', [START], 'shows "result" as "*"'),
        ('I move "e4"', [START, ended(0, 1)], "The last game ended by luck"),
        ("I hear nothing for 1 second", [NEWS], "passed"),
        ("I ask for help; I hear nothing for 1 second", [TALK], "heard: ben says: psst"),
        ('I hear "psst"; I hear nothing for 1 second', [TALK], "passed"),
        ('I do not hear "hello" for 1 second', [TALK], "passed"),
        ("I am told nothing for 1 second", [NEWS], "was told: Ben declined."),
        ("I ask for help; I am told nothing for 1 second", [NEWS], "passed"),
        ('I ask for help; I am not told "declined" for 1 second', [NEWS], "was told"),
        ("I log out; nothing happens for 1 second", [], "offline"),
        ("nothing happens for 1 second", [START], "passed"),
    ],
)
async def test_an_assertion_goes_by_what_is_so_now(lines, events, expected):
    assert expected in await verdict(lines, *events, hall=lambda bot, words: words == "call" and updating(bot, words))


async def test_a_game_that_is_over_does_not_answer_for_the_rematch():
    assert "for the game to end" in await verdict("I win; I offer a rematch; I win", START, ended(1, 0), hall=updating)


async def test_a_spectator_cannot_play():
    bot = new_bot(replace(START, seat=None))
    bot.switch_table(START.table)
    with pytest.raises(Failure, match="only watches"):
        await bot.do('I play to the end as "random"')


@pytest.mark.parametrize(("count", "expected"), [(1, "passed"), (3, '"I rebuy". It has made 1 of 3 moves.')])
async def test_a_bot_that_has_lost_its_chips_does_not_wait_for_more_turns(count, expected):
    table = replace(START, view=START.view | {"seats": STACKS})
    seats = [{"player": ME, "stack": 0, "out": True}, *STACKS[1:]]
    broke = replace(table, seq=2, turn=(1,), view=table.view | {"seats": seats})

    def hall(bot, _):
        asyncio.get_running_loop().call_soon(bot.stack.post, broke)

    assert expected in await verdict(f'I make {count} moves as "random"', table, hall=hall, truth=broke)


def sitting_out(*, seq=1, status="playing", turn=(1,), **keys):
    view = START.view | {"seats": [STACKS[0] | {"out": True}, *STACKS[1:]], "players": PLAYERS} | keys
    return replace(START, seq=seq, status=status, turn=turn, view=view)


@pytest.mark.parametrize("line", ['I make 2 moves as "random"', "I fold", "it is my turn", "I send an illegal action"])
@pytest.mark.parametrize(
    "table",
    [
        sitting_out(status="waiting", turn=()),
        sitting_out(players=[None, *PLAYERS[1:]]),
        sitting_out(turn=(), prizes=[300], outcome={"scores": [-1, 1, 0], "reason": "fold"}),
    ],
    ids=["nobody is dealt in", "the others play on", "between the hands of a sit-and-go"],
)
async def test_a_bot_that_sits_out_does_not_wait_for_a_turn(fast_forward, line, table):
    assert (await verdict(line, table, truth=table, hall=updating)).startswith("The bot sits out")
    assert fast_forward.time() == RETURN_SECONDS


async def test_a_bot_that_sits_out_plays_the_hand_that_it_holds(fast_forward):
    def hall(bot, words):
        later = sitting_out(seq=2, turn=(0,)) if words == "help" else sitting_out(seq=3, status="waiting", turn=())
        fast_forward.call_later(2 * RETURN_SECONDS, bot.stack.post, later)

    said = await verdict('I ask for help; I make 2 moves as "random"', sitting_out(), hall=hall)
    assert said.endswith('"I sit back in". It has made 1 of 2 moves.')


@pytest.mark.parametrize("line", ['I make 1 move as "random"', "I fold"])
@pytest.mark.parametrize("status", ["waiting", "playing"])
async def test_a_bot_that_has_just_typed_back_gets_its_turn(fast_forward, line, status):
    def hall(bot, words):
        back = replace(START, seq=bot.table.seq + 1, view=START.view | {"seats": STACKS})
        fast_forward.call_later(1, bot.stack.post, back)

    table = sitting_out(status=status, players=[None, *PLAYERS[1:]])
    assert await verdict(f'I type "back"; {line}; I have made 1 move', table, hall=hall) == "passed"


@pytest.mark.parametrize("late", [TALK, NEWS, replace(START, seq=2)])
async def test_what_comes_late_breaks_a_silence(fast_forward, late):
    def hall(bot, words):
        fast_forward.call_later(4, bot.stack.post, late)

    assert await verdict("I ask for help; nothing happens for 5 seconds", START, hall=hall) != "passed"


@pytest.mark.parametrize(
    ("condition", "lines", "expected"),
    [
        ("unavailable", "I hear nothing for 1 second", "unavailable"),
        ("unavailable", "I ask for help; I am refused", "did not refuse"),
        ("unavailable", 'I ask for help; I am refused as "unavailable"', "passed"),
        ("illegal", 'I ask for help; I am refused as "illegal"; I am refused with "no"', "passed"),
        ("illegal", 'I ask for help; I am refused with "yes"', "The refusal said: No."),
    ],
)
async def test_a_hall_that_is_down_neither_refuses_nor_keeps_silent(condition, lines, expected):
    assert expected in await verdict(lines, hall=lambda *_: refuse(condition))


async def test_the_refusal_of_typed_words_is_that_of_the_last():
    def hall(bot, words):
        if words == "juggle":
            bot.stack.post(Notice.of("refused", "What?", condition="unknown"))

    assert await verdict('I type "juggle"; I am refused as "unknown"; I am refused with "what"', hall=hall) == "passed"
    assert "not refused" in await verdict('I type "juggle"; I type "who"; I am refused', hall=hall)


@pytest.mark.parametrize(
    ("lines", "facts", "expected"),
    [
        ("the tournament ends", {}, "passed"),
        ("the tournament ends", {"cancelled": True}, "called off"),
        ("I cancel the tournament; the tournament ends; the tournament is called off", {"cancelled": True}, "passed"),
        ("the tournament is called off", {}, "played to its end"),
        ('I play the tournament to its end as "random"', {"cancelled": True}, "called off"),
        ('I play the tournament to its end as "random"', {"me": None}, "not in the tournament"),
        ("round 2 is over", {}, "passed"),
        ("round 3 is over", {}, "ended after round 2"),
        ("round 2 is over", {"cancelled": True}, "called off in round 2"),
        ("I have 0 points in the tournament", {"status": "waiting"}, "Waited 60 s"),
    ],
)
async def test_a_tournament_that_was_not_played_does_not_pass_for_one_that_was(lines, facts, expected):
    facts = {"id": "t1", "status": "finished", "cancelled": False, "round": 2, "me": {"points": 0}} | facts
    hall = lambda *_: Notice("tournament", "", facts)  # noqa: E731
    assert expected in await verdict(f'I join the tournament "t1"; {lines}', hall=hall)


async def test_a_place_in_a_sit_and_go_is_asked_of_the_table():
    table = replace(CASH, view=CASH.view | {"prizes": [300]})
    truth = replace(table, view=table.view | {"hall": {"places": [{"player": ME, "place": 3}]}})
    assert await verdict("I finish in place 3", table, truth=truth, hall=updating) == "passed"
    assert "in place 3" in await verdict("I finish in place 1", table, truth=truth, hall=updating)


async def test_the_wallet_is_counted_without_changing_the_answer():
    def hall(_, words):
        return words == "chips" and Notice.of("chips", "Many.", wallet=9800, tables=200)

    lines = 'I ask for help; I have 9,800 chips; the answer contains "fine"; I have more than 9800 chips'
    ending, _ = await run(lines, hall=hall)
    assert (ending.fault.line, ending.assertions) == (6, 3)


async def test_repeats_run_their_steps_and_a_failure_says_in_which():
    lines = "I check; I raise to 6; I have made at least 2 moves; I repeat the last 3 steps 2 more times"
    ending, sent = await run(lines, CASH, hall=updating)
    assert (sent[:-1], ending.assertions) == (["check", "raise to 6"] * 3, 3)
    lines = "I call; I have made 1 move; I repeat the last 2 steps 999999999 more times"
    assert await verdict(lines, CASH, hall=updating) == "The bot has made 2. (In repeat 1.)"


@pytest.mark.parametrize(
    ("whole", "part", "found"),
    [
        ("You have 100 chips.", "0 chips", False),
        ("You have 1,200 chips.", "200", False),
        ("You have 1.5 points.", "have 1", False),
        ("You have 1,200.", "HAVE  1,200", True),
        ("1. e4 e5", "e4", True),
        ('[Date "2026.12.31"]', "2026", True),
        ('[Date "2026.12.31"]', "12.31", True),
        ("You had 100 chips, and have 0 chips.", "0 chips", True),
        ("Zoë can't", "Zoe\u0308 can’t", True),
    ],
)
def test_words_are_found_however_typed_but_not_part_of_a_number(whole, part, found):
    assert contains(whole, part) is found
