"""What one account may ask of the hall, and what it is told beyond that."""

import pytest

from arbiter.commands.table.chip_table import SEAT_CHANGES
from arbiter.commands.table.match import TAKEBACKS
from arbiter.inbound.admission import CALLS, MOST_CHARACTERS
from arbiter.lobby.matchmaking import CHALLENGES
from arbiter.lobby.seating import MOST_TABLES
from components.runtime.allowances import GUESTS
from tests.arbiter.stage import GUEST


async def test_a_seek_too_many_is_told_when_to_retry_and_then_can(strict_hall):
    ana = await strict_hall.person("ana")
    for _ in range(CHALLENGES.account.count):
        await ana.says("seek chess")
        await ana.says("cancel")
    assert await ana.says("seek chess") == "Too many challenges and seeks. Try again in 3 s."
    await strict_hall.wait(3)
    await ana.says("seek chess")
    assert strict_hall.hall.challenges.sent_by(ana.bare)


async def test_a_table_too_many_is_told_to_finish_one(strict_hall):
    ana = await strict_hall.person("ana")
    for _ in range(MOST_TABLES):
        await ana.says("open poker")
    assert "Finish one first" in await ana.says("open poker")
    assert len(strict_hall.hall.tables.open_of(ana.bare)) == MOST_TABLES


async def test_a_long_text_is_refused_and_not_passed_on(hall):
    ana, ben = await hall.pair()
    assert "Keep it to 1000 characters" in await ana.says("say " + "a" * MOST_CHARACTERS)
    assert not ben.notices("talk")


async def test_takebacks_are_limited_because_each_replays_its_game(strict_hall):
    ana, ben = await strict_hall.pair()
    for _ in range(TAKEBACKS.account.count):
        await ana.says("e4")
        await ana.says("takeback")
        await ben.says("accept")
    await ana.says("e4")
    assert "Too many takebacks" in await ana.says("takeback")


async def test_a_guests_move_is_taken_when_other_guests_have_used_up_their_joint_allowance(strict_hall):
    guest, ana = await strict_hall.pair(names=(GUEST, "ana"))
    strict_hall.hall.limits.spend_up_to(CALLS.guests, GUESTS, CALLS.guests.count)
    answers = [await guest.says("who") for _ in range(CALLS.share.count)]
    assert answers[-1].startswith("Too many commands from guests.")
    for mover, move in ((guest, "e4"), (ana, "e5"), (guest, f"{guest.state.table} Nf3")):
        await mover.says(move)
    assert ana.state.view["last"] == "g1f3"


async def test_sitting_out_is_limited_because_the_whole_table_is_told(strict_hall):
    ana = await strict_hall.person("ana")
    await ana.says("open poker")
    for _ in range(SEAT_CHANGES.account.count):
        await ana.says("sit out")
        await ana.says("back")
    assert "Too many changes of seats" in await ana.says("sit out")


async def test_someone_in_a_game_is_always_answered_at_a_persons_pace(strict_hall):
    ana, _ = await strict_hall.pair("chess 3 days white")
    for number in range(200):
        assert await ana.says(f"hmm {number}")
        await strict_hall.wait(0.5)


@pytest.mark.parametrize("seconds", [0, 2])
@pytest.mark.parametrize("in_a_game", [False, True])
async def test_a_bot_that_answers_every_answer_is_told_once_and_then_meets_silence(strict_hall, in_a_game, seconds):
    bot = (await strict_hall.pair("chess 3 days white"))[0] if in_a_game else await strict_hall.person("bot")
    answers = []
    while answer := await bot.says("Unknown command."):
        answers.append(answer)
        assert len(answers) < (2000 if seconds else 30)
        strict_hall.seconds += seconds
    assert sum("will not answer" in answer for answer in answers) == 1


@pytest.mark.parametrize("words", ["OK", "Back in 10 minutes", "Hi! How can I help?", "Sorry, who is this?"])
@pytest.mark.parametrize("in_a_game", [False, True])
async def test_a_bot_whose_stock_answer_is_a_phrase_or_a_misused_command_meets_silence(strict_hall, in_a_game, words):
    bot = (await strict_hall.pair("chess 3 days white"))[0] if in_a_game else await strict_hall.person("bot")
    answers = []
    while answer := await bot.says(words):
        answers.append(answer)
        assert len(answers) < 50
    assert "will not answer" in answers[-1]
