"""Snippets, with the test in the hall's place."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import pytest

from tablehall import Failure, Handling, Notice, Refusal
from tablehall._kit.snippets.commands import send
from tests.arbiter.vocabulary import VOCABULARY
from tests.tablehall.kit.fake_hall import START, STEPS, new_bot, refuse

pytestmark = pytest.mark.usefixtures("fast_forward")


async def test_every_command_has_a_snippet_of_its_own():
    sent = []
    for snippet in (one for one in STEPS if one is not send and " as {agent}" not in one.pattern):
        bot = new_bot(START, Notice.of("challenge", "", id="c1"))
        bot.jid, bot.party = "ana@test", dict.fromkeys(("Black", "White", "Host", "Pest"), bot)
        with suppress(Failure):
            await bot.do(snippet.example)
        sent += bot.client.sent
    found = {found[0].name for words in sent if (found := VOCABULARY.find(words))}
    assert {command.name for command in VOCABULARY.commands} - found == set()


async def test_snippets_nest_and_each_posts_its_event():
    bot, seen = new_bot(), []
    with bot.stack.pushed("test", lambda event: seen.append((event.kind, bot.stack.names[0])) or Handling.SKIP):
        await bot.do("I go to the lobby")
    assert seen == [
        ("logged_in", "I am logged in"),
        ("joined_lobby", "I go to the lobby"),
    ]


async def test_lobby_news_that_comes_in_mid_move_is_there_for_a_later_step():
    bot = new_bot(START)
    news = (
        Notice.of("talk", "", text="Hello all"),
        replace(START, seq=2, turn=(1,)),
        Notice("declined", "No thanks", {}),
    )
    bot.client.hall = lambda _: [asyncio.get_running_loop().call_soon(bot.stack.post, event) for event in news]
    for text in ('I move "e4"', 'I am told "no thanks"', 'I hear "hello"'):
        await bot.do(text)
    with pytest.raises(Failure, match='Waited 60 s for "hello"'):
        await bot.do('I hear "hello"')


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("I win", "The bot lost, by checkmate"),
        ("I draw", "The bot lost"),
        ('the game ends by "agreement"', "ended by checkmate"),
        ('the table shows "result" as "1-0"', "Waited 60 s"),
        ("I have made at least 1 move", "has made 0"),
        ('the answer contains "x"', "no answer"),
        ("I am refused", "was not refused"),
        ("a game starts", "Waited 60 s"),
        ("it is my turn", "Waited 60 s"),
    ],
)
async def test_an_expectation_that_is_not_met_fails(text, complaint):
    view = {"result": "0-1", "outcome": {"scores": [0, 1], "reason": "checkmate"}}
    with pytest.raises(Failure, match=complaint):
        await new_bot(START, replace(START, seq=2, status="finished", turn=(), view=view)).do(text)


async def test_a_hall_that_takes_an_illegal_action_fails_the_bot():
    with pytest.raises(Failure, match="The hall accepted"):
        await new_bot(START).do("I send an illegal action")


async def test_an_agent_repeats_the_same_action_while_the_hall_is_unavailable():
    bot = new_bot(START)
    bot.client.hall = lambda _: refuse("unavailable") if len(bot.client.sent) < 3 else None
    bot.client.truth = replace(START, seq=2, turn=(1,))  # And the update is lost, so the bot has to ask for it.
    await bot.do('I make 1 move as "random"')
    assert (len(bot.client.sent), len(set(bot.client.sent)), bot.moves, bot.worker.results.repeats) == (3, 1, 1, 2)


async def test_a_refused_agent_fails_unless_the_table_has_moved_on():
    bot = new_bot(START)
    bot.client.hall = lambda _: refuse("illegal")
    with pytest.raises(Refusal):
        await bot.do('I make 1 move as "random"')
    bot.client.truth = replace(START, seq=2, status="finished", turn=())
    await bot.do('I make 1 move as "random"')
    assert bot.moves == 0


async def test_play_is_timed_from_the_first_turn_and_ends_by_leaving(fast_forward):
    bot, states = new_bot(), (replace(START, seq=seq) for seq in range(1, 100))

    def hall(words):
        state = replace(next(states), status="finished" if words == "resign" else "playing")
        fast_forward.call_later({"seek": 20, "resign": 0}.get(words.split()[0], 4), bot.stack.post, state)
        return Notice.of("seeking", "") if words.startswith("seek") else None

    bot.client.hall = hall
    await bot.do('I play "chess" as "random" for 10 seconds')
    assert (bot.moves, bot.client.sent[-1], fast_forward.time()) == (3, "resign", 30)


@pytest.mark.parametrize(("seconds", "seeks"), [(10, 1), (30, 2)])
async def test_a_bot_seeks_no_game_that_it_has_no_time_to_play(fast_forward, seconds, seeks):
    bot, sought = new_bot(), []

    def hall(words):
        if words.startswith("seek"):
            sought.append(state := replace(START, table=f"table{len(sought)}"))
            bot.stack.post(state)
            assert bot.worker.seated == {bot.stack}
            ended = replace(state, seq=2, status="finished", turn=())
            fast_forward.call_later(5 if len(sought) == 1 else seconds, bot.stack.post, ended)

    bot.client.hall = hall
    await bot.do("I think for 3 to 3 seconds")
    await bot.do(f'I play "chess" as "random" for {seconds} seconds')
    assert (len(sought), bot.worker.seated) == (seeks, set())
    assert fast_forward.time() >= seconds


async def test_a_deal_that_cannot_be_verified_fails_the_script(fast_forward):
    bot = new_bot()
    fast_forward.call_soon(bot.stack.post, Notice.of("unverified", "The deck holds a card twice."))
    with pytest.raises(Failure, match="a card twice"):
        await bot.stack.run(lambda: bot.do("I pause for 5 seconds"))


async def test_a_bot_whose_party_lacks_its_partner_stops():
    bot = new_bot()
    assert not await bot.stack.run(lambda: bot.do('I challenge "Black" to "chess"'))
