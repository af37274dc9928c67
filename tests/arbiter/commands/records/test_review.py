"""`review` of a game that the review process works out."""

import pytest
from sqlalchemy import delete

from arbiter.commands.records import review
from components.review.analysis import NoEngine
from components.runtime.allowances import Allowance
from components.runtime.db import reviews
from components.runtime.db.schema import heartbeats
from tablehall import Failure, Refusal, load_game
from tests.arbiter.stage import FOOLS_MATE, play
from tests.reviewing import Reviewing


@pytest.fixture
def desk(hall, monkeypatch):
    return Reviewing(hall, monkeypatch)


async def refusal(person, words="review"):
    with pytest.raises(Refusal) as caught:
        await person.commands(words)
    return caught.value


async def test_the_last_games_review_is_sent_once_when_it_is_ready_and_then_at_once(any_hall, monkeypatch):
    desk = Reviewing(any_hall, monkeypatch)
    ana, (table, _) = await desk.finish()
    assert 'Type "review"' in ana.read
    for _ in range(2):
        assert "will be sent" in await ana.says("review")
    await desk.drain()
    await desk.drain()
    [notice] = ana.notices("review")
    assert notice.data == {"table": table, "number": 1, "url": f"{any_hall.settings.web.base}/games/{table}/1?review"}
    assert ana.read.splitlines()[1:] == ["ana: 4", f"The whole review: {notice.data['url']}"]
    assert (await (await any_hall.person("cat")).commands(f"review {table}")).data == notice.data
    assert desk.analysed == [table]


async def test_a_game_in_play_is_never_queued(hall, desk):
    ana, ben = await hall.pair()
    await desk.beat()
    await play(ana, ben, "e4 e5")
    assert "not finished a game" in (await refusal(ana)).text
    assert "when it is over" in (await refusal(ana, f"review {ana.state.table}")).text
    assert await desk.statuses() == {}


async def test_an_aborted_game_has_no_review_and_the_one_before_it_is_meant(hall, desk):
    ana, key = await desk.finish()
    await hall.pair()
    assert "review" not in await ana.says("abort")
    assert (await refusal(ana, f"review {ana.state.table}")).text == "This game has no moves to review."
    assert (await ana.commands("review")).data["table"] == key.table


async def test_a_game_whose_plug_in_has_no_review_neither_offers_nor_gives_one(desk, monkeypatch):
    monkeypatch.setattr(type(load_game("chess")), "reviewable", lambda *_: False)
    ana, _ = await desk.finish()
    assert "review" not in ana.read
    refused = await refusal(ana)
    assert (refused.condition, refused.text) == ("not-found", "Games of chess have no review.")


async def test_a_variant_without_a_review_says_so_by_any_of_its_names(hall):
    ana = await hall.person("ana")
    assert (await refusal(ana, "review atomic")).text == "Games of atomic have no review."
    for words in ("review koth", "review king of the hill", "analyse chess king-of-the-hill"):
        assert await ana.says(words) == "Games of king of the hill have no review."


async def test_a_variants_name_means_the_last_game_of_it_if_its_plug_in_reviews_it(any_hall, monkeypatch):
    desk = Reviewing(any_hall, monkeypatch)
    _, key = await desk.finish("chess three-check 5+3 white")
    ana, _ = await desk.finish()
    assert (await ana.commands("review three-check")).data["table"] == key.table
    assert "not finished a game of horde" in (await refusal(ana, "review horde")).text


async def test_a_word_that_is_no_table_leads_to_the_list_of_finished_games(hall):
    assert 'Type "history"' in await (await hall.person("ana")).says("review yesterday")


async def test_without_the_process_only_stored_reviews_are_given(hall, desk):
    ana, _ = await desk.finish()
    await ana.says("review")
    await desk.drain()
    cat, _ = await desk.finish(names=("cat", "dan"))
    await cat.says("review")
    await desk.run(lambda db: db.execute(delete(heartbeats)))
    hall.hall.review.deliver()
    await hall.settle()
    assert "not reviewing" in cat.read
    assert ((await refusal(cat)).condition, (await ana.commands("review")).kind) == ("unavailable", "review")


@pytest.mark.parametrize(
    ("fault", "words"), [(NoEngine("No Stockfish."), "No Stockfish."), (Failure("no"), "has failed")]
)
async def test_whoever_waits_is_told_why_no_review_comes(desk, fault, words):
    ana, _ = await desk.finish()
    desk.fault = fault
    await ana.says("review")
    await desk.drain()
    assert words in ana.read
    assert words in (await refusal(ana)).text


async def test_a_private_games_review_reaches_only_whoever_asks(hall, desk):
    ana, ben = await hall.pair("chess 5+3 white private")
    await play(ana, ben, FOOLS_MATE)
    await desk.beat()
    hall.sent.clear()
    await ana.says("review")
    await desk.drain()
    assert [stanza.get("to") for stanza in hall.sent if stanza.tag == "message"] == [ana.jid, ana.jid]


@pytest.mark.parametrize("full", ["allowance", "queue"])
async def test_new_requests_are_limited_and_asking_again_is_free(strict_hall, monkeypatch, full):
    if full == "queue":
        monkeypatch.setattr(reviews, "MOST_WAITING", 1)
    else:
        monkeypatch.setattr(review, "REQUESTS", Allowance.of("reviews", "reviews", account=1, domain=9, seconds=600))
    desk = Reviewing(strict_hall, monkeypatch)
    (ana, _), (_, other) = await desk.finish(), await desk.finish(names=("cat", "dan"))
    assert [(await ana.commands("review")).kind for _ in range(2)] == ["reviewing", "reviewing"]
    assert (await refusal(ana, f"review {other.table}")).condition == "limited"


async def test_it_can_be_asked_for_in_everyday_words(desk):
    ana, _ = await desk.finish()
    said = ["analyse my game", "review?", "show me the analysis", "Can you review the last game?"]
    said += ["What did I do wrong?", "review my evening", "review game 1"]
    for words in said:
        await ana.says(words)
    assert len(ana.notices("reviewing")) == len(said)


@pytest.mark.parametrize(("code", "word"), [("de", "Analyse"), ("fr", "analyse"), ("es", "análisis")])
async def test_it_can_be_typed_in_each_language(desk, code, word):
    ana, key = await desk.finish()
    await ana.says(f"language {code}")
    await ana.says(word)
    await ana.says(f"{word} {key.table}")
    assert len(ana.notices("reviewing")) == 2


async def test_the_hint_is_given_only_while_the_process_runs(hall, desk):
    for names, is_running in (("ana", "ben"), False), (("cat", "dan"), True):
        await hall.hall.review_watch.look()
        white, _ = await desk.finish(names=names)
        assert ('Type "review"' in white.read) == is_running


async def test_history_numbers_the_games_of_a_rematch_as_review_takes_them(hall, desk):
    ana, ben = await hall.pair()
    await play(ana, ben, FOOLS_MATE)
    id = ana.state.table
    assert f"{id}: chess" in await ana.says("history")
    for person in ana, ben:
        await person.says("rematch")
    await play(ben, ana, FOOLS_MATE)
    await desk.beat()
    listed = await ana.says("history")
    for number in 1, 2:
        assert f"{id}, game {number}: chess" in listed
        assert (await ana.commands(f"review {id} {number}")).data["number"] == number
