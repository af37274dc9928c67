"""Words go to the table that they name, quote or reply to, and else to the current one. In doubt the hall asks."""

import pytest

from arbiter.commands.questions import OPEN_SECONDS
from arbiter.live.changes import FINISHED_SECONDS
from tablehall import Refusal
from tests.arbiter.card_room import seated
from tests.arbiter.stage import play

SLOW = "chess 3 days white"


def last_move(opponent):
    return opponent.state.view["last"]


def reply_to(person, table):
    """The element of a reply to the latest message that showed this table."""
    shown = [
        one for one in person.stanzas if one.findtext("body") and one.find(f"{{*}}state[@table='{table}']") is not None
    ]
    return f"<reply xmlns='urn:xmpp:reply:0' id='{shown[-1].get('id')}'/>"


@pytest.fixture
async def games(hall):
    """Ana has black against Ben in correspondence, and then against Cem in blitz. It is her turn in both."""
    ben, ana = await hall.pair(SLOW, ("ben", "ana"))
    await play(ben, ana, "e4 e5 Nf3")
    cem, _ = await hall.pair("chess 1+0 white", ("cem", "ana"))
    await play(cem, ana, "d4 d5 Bg5")
    return ana, ben, cem


@pytest.fixture
async def flagged(hall, games):
    """The same, after Ana's flag has fallen."""
    await hall.wait(70)
    assert games[2].state.status == "finished"
    return games


async def test_a_live_game_that_starts_takes_the_moves(games):
    ana, ben, cem = games
    await ana.says("f6")
    assert (last_move(ben), last_move(cem)) == ("g1f3", "f7f6")
    assert f"{cem.state.table} (current)" in await ana.says("games")


@pytest.mark.parametrize("words", ["f6", "resign", "draw", "takeback"])
@pytest.mark.parametrize("meanwhile", ["nothing", "restart", "an hour"])
async def test_a_game_that_has_ended_passes_no_words_on(hall, flagged, words, meanwhile):
    ana, ben, _ = flagged
    if meanwhile == "restart":
        await hall.crash()
    await hall.wait(3600 * (meanwhile == "an hour"))
    before = ben.state.seq
    assert f'is over. Is "{words}" for chess 3 days with ben? Type "yes"' in await ana.says(words)
    assert ben.state.seq == before


async def test_a_programs_late_words_are_not_passed_on_either_but_work_at_the_tables_address(flagged):
    ana, ben, _ = flagged
    with pytest.raises(Refusal) as refused:
        await ana.commands("resign")
    assert (refused.value.condition, ben.state.status) == ("ambiguous", "playing")
    await ana.commands("resign", ben.state.jid)
    assert ben.state.status == "finished"


@pytest.mark.parametrize("answer", ["yes", "Yes!", "y", "ok", "yes please", "ben", "Ben."])
async def test_an_answer_sends_the_words_on_and_makes_that_table_current(flagged, answer):
    ana, ben, _ = flagged
    await ana.says("f6")
    await ana.says(answer)
    assert last_move(ben) == "f7f6"
    await play(ben, ana, "Bc4 Nc6")
    assert last_move(ben) == "b8c6"


async def test_a_question_ends_with_a_no_with_other_words_and_with_time(hall, flagged):
    ana, ben, _ = flagged
    await ana.says("f6")
    assert await ana.says("no") == '"f6" was not done.'
    await ana.says("yes")
    await ana.says("f6")
    await ana.says("say one moment")
    await ana.says("yes")
    await ana.says("f6")
    await hall.wait(OPEN_SECONDS)
    await ana.says("yes")
    assert last_move(ben) == "g1f3"


@pytest.mark.parametrize("look", ["games", "board ben", "whose turn is it?", "help", "my status"])
async def test_a_question_stands_while_one_only_looks_and_is_answered_once(flagged, look):
    ana, ben, _ = flagged
    for words in ("f6", look, look, "yes"):
        await ana.says(words)
    assert last_move(ben) == "f7f6"
    assert "nothing to accept" in await ana.says("yes")


async def test_a_look_neither_revives_a_question_nor_gives_it_more_time(hall, flagged):
    ana, ben, _ = flagged
    for words in ("f6", "no", "games", "yes", "f6", "blah", "games", "yes", "f6"):
        await ana.says(words)
    await hall.wait(OPEN_SECONDS - 1)
    await ana.says("games")
    await hall.wait(1)
    await ana.says("yes")
    assert last_move(ben) == "g1f3"


async def test_a_yes_that_may_be_for_a_rematch_does_neither(flagged):
    ana, ben, cem = flagged
    await ana.says("f6")
    await cem.says("rematch")
    assert f'Type "{ben.state.table} f6", or "accept"' in await ana.says("yes")
    assert (last_move(ben), cem.state.status) == ("g1f3", "finished")


async def test_talk_and_a_rematch_go_to_the_game_that_has_just_ended(flagged):
    ana, ben, cem = flagged
    await ana.says("say good game")
    assert (len(ben.notices("talk")), len(cem.notices("talk"))) == (0, 1)
    await ana.says("rematch")
    await cem.says("yes")
    await ana.says("e4")
    assert (last_move(ben), last_move(cem)) == ("g1f3", "e2e4")


async def test_a_late_accept_does_not_draw_another_game(hall, games):
    ana, ben, cem = games
    await ben.says("draw")
    await cem.says("draw")
    await hall.wait(70)
    assert "Do you accept a draw with ben" in await ana.says("accept")
    assert ben.state.status == "playing"
    await ana.says("yes")
    assert ben.state.status == "finished"


async def test_yes_in_a_live_game_asks_before_it_accepts_something_else(games):
    ana, ben, _ = games
    await ben.says("draw")
    assert "Do you accept a draw with ben" in await ana.says("yes")
    assert ben.state.status == "playing"


async def test_accept_at_one_tables_address_takes_no_offer_at_another(games):
    ana, ben, cem = games
    await ben.says("draw")
    await ana.says("accept", cem.state.jid)
    assert ben.state.status == "playing"


async def test_of_two_offers_the_one_that_is_named_or_replied_to_is_accepted(games):
    ana, ben, cem = games
    await ben.says("draw")
    await cem.says("draw")
    assert f'"accept {ben.state.table}" (a draw with {ben.bare})' in await ana.says("accept")
    await ana.says("yes", extra=reply_to(ana, ben.state.table))
    assert (ben.state.status, cem.state.status) == ("finished", "playing")


@pytest.mark.parametrize(
    "words", ["{id} f6", "f6 {id}", "ben f6", "Ben: f6", "@ben f6", "f6 against ben", "f6 vs Ben", "ben@example.net f6"]
)
async def test_words_that_name_a_table_go_there_and_the_live_game_stays_current(games, words):
    ana, ben, cem = games
    await ana.says(words.format(id=ben.state.table))
    await ana.says("h6")
    assert (last_move(ben), last_move(cem)) == ("f7f6", "h7h6")


@pytest.mark.parametrize("words", ["resign ben", "resign against ben", "ben resign", "resign {id}"])
async def test_a_command_can_name_its_table(games, words):
    ana, ben, cem = games
    await ana.says(words.format(id=ben.state.table))
    assert (ben.state.status, cem.state.status) == ("finished", "playing")


async def test_a_name_in_talk_or_in_a_room_names_no_table(games):
    ana, ben, cem = games
    await ana.says("say hello ben")
    assert cem.notices("talk")[-1].data["text"] == "hello ben"
    await ana.says_in("lobby", "resign ben")
    assert (ben.state.status, cem.state.status) == ("playing", "playing")


async def test_a_reply_goes_to_the_table_that_it_answers(games):
    ana, ben, cem = games
    await ana.says("f6", extra=reply_to(ana, ben.state.table))
    assert (last_move(ben), last_move(cem)) == ("f7f6", "c1g5")


@pytest.mark.parametrize("quote", ["Table {id}", "ben played Nf3."])
async def test_a_quote_names_its_table(games, quote):
    ana, ben, cem = games
    await ana.says(f"> {quote.format(id=ben.state.table)}\nf6")
    assert (last_move(ben), last_move(cem)) == ("f7f6", "c1g5")


async def test_a_reply_to_a_game_long_over_or_a_quote_of_any_is_asked_about(hall, flagged):
    ana, ben, cem = flagged
    await hall.wait(FINISHED_SECONDS)
    await ana.says("board ben")
    assert 'Is "f6" for' in await ana.says("f6", extra=reply_to(ana, cem.state.table))
    await hall.pair("chess white", ("dan", "ana"))
    assert 'Is "f6" for' in await ana.says("> Your turn.\nf6")
    assert last_move(ben) == "g1f3"


@pytest.mark.parametrize("name", ["ben", "{id}"])
async def test_board_changes_the_current_table(games, name):
    ana, ben, cem = games
    await ana.says(f"board {name.format(id=ben.state.table)}")
    await ana.says("f6")
    assert (last_move(ben), last_move(cem)) == ("f7f6", "c1g5")


async def test_correspondence_never_disturbs_a_live_game(hall, games):
    ana, ben, cem = games
    await ana.says("ben Nc6")
    await ben.says("Bc4")
    await hall.pair(SLOW, ("dan", "ana"))
    await ana.says("f6")
    assert (last_move(ben), last_move(cem)) == ("f1c4", "f7f6")


async def test_the_hall_asks_when_an_equal_game_has_called_since_the_last_words(hall):
    ben, ana = await hall.pair(SLOW, ("ben", "ana"))
    cem, _ = await hall.pair(SLOW, ("cem", "ana"))
    await play(cem, ana, "d4 d5 c4")
    await ben.says("e4")
    answer = await ana.says("e6")
    assert 'Is "e6" for chess 3 days with ben?' in answer
    assert "with cem" in answer
    await ana.says("cem")
    assert (last_move(ben), last_move(cem)) == ("e2e4", "e7e6")


async def test_a_game_that_was_asked_for_after_the_last_ended_takes_the_moves(hall):
    ana, ben = await hall.pair()
    await ana.says("abort")
    await hall.pair(SLOW)
    await play(ana, ben, "e4 e5")
    assert last_move(ana) == "e7e5"


async def test_each_game_keeps_its_own_current_table_but_resign_is_for_the_latest(hall, games):
    ana, ben, cem = games
    dan, _ = await hall.pair("poker 1/2", ("dan", "ana"))
    assert 'Is "resign" for chess 1+0 with cem?' in await ana.says("resign")
    await ana.says("f6")
    assert (last_move(ben), last_move(cem)) == ("g1f3", "f7f6")
    await ana.says("sit out")
    assert "ana sits out" in dan.read


async def chess_and_then_poker(hall):
    """Ana is to move in a live game against Dev, and then sits down at the table where Cara plays poker."""
    ana, dev = await hall.pair(names=("ana", "dev"))
    cara, _ = await seated(hall, "poker", "cara eve")
    await ana.says(f"sit {cara.bare}")
    return ana, dev, cara


async def test_sitting_down_at_another_game_leaves_the_live_one_current(any_hall):
    ana, dev, cara = await chess_and_then_poker(any_hall)
    assert f"{dev.state.table} (current)" in await ana.says("games")
    await ana.says("say good luck")
    assert (len(dev.notices("talk")), len(cara.notices("talk"))) == (1, 0)
    await ana.says("sit out")
    assert cara.state.view["seats"][ana.state.seat]["out"]


@pytest.mark.parametrize(("move", "talk"), [("board", "good luck"), ("e4", "good luck, Dev!")])
async def test_talk_is_asked_about_if_another_live_game_waits_or_its_player_is_spoken_to(any_hall, move, talk):
    ana, dev, cara = await chess_and_then_poker(any_hall)
    for words in (move, "sit out", "back"):
        await ana.says(words)
    assert "for chess 5+3 with dev?" in await ana.says(f"say {talk}")
    await ana.says("yes")
    assert ([one.data["text"] for one in dev.notices("talk")], cara.notices("talk")) == ([talk], [])


async def test_a_question_comes_before_an_offer_that_is_older(flagged):
    ana, ben, cem = flagged
    await cem.says("rematch")
    await ana.says("f6")
    await ana.says("yes")
    assert (last_move(ben), cem.state.status) == ("f7f6", "finished")


async def test_the_end_of_a_game_names_its_table_to_someone_who_has_another(games):
    ana, _, cem = games
    assert (await ana.says("resign")).startswith(f"Table {cem.state.table}")


async def test_a_sort_of_table_tells_apart_two_games_with_one_opponent(any_hall):
    ana, ben = await any_hall.pair(SLOW)
    slow = ana.state.table
    await any_hall.pair("chess 5+3 white")
    await ana.says("e4 in the daily game")
    assert (ben.state.table, last_move(ben)) == (slow, "e2e4")
