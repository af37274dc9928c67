"""What arbiters pass to each other fits in a stanza too."""

from arbiter.cluster import forwarding
from arbiter.outbound import outbox
from arbiter.outbound.rpc import Answered
from tablehall import Text
from tests.arbiter.cluster.troupe import SHARDS
from tests.arbiter.stage import ADMIN


async def test_each_shard_has_a_share_of_the_answer_to_drain(hall, monkeypatch):
    for number in range(4):
        await hall.pair_at(SHARDS[0], names=(f"ana{number}", f"ben{number}"))
    admin = await hall.person(ADMIN)
    assert (await admin.says("drain")).count("(white)") == 4
    monkeypatch.setattr(forwarding, "SHARDS_ANSWERS_BYTES", 600)
    answer = await admin.says("drain")
    assert (answer.count("(white)"), "Tables left: 4" in answer, answer[-1]) == (2, True, "…")


async def test_an_answer_that_is_too_large_to_stay_translatable_comes_in_english(hall, monkeypatch):
    await hall.pair_at(SHARDS[0])
    admin = await hall.person(ADMIN)
    whole = await admin.says("drain")
    assert all(isinstance(note.notice.text, Text) for note in hall.notes(Answered) if note.notice)
    monkeypatch.setattr(outbox, "MOST_BYTES", 1000)
    assert await admin.says("drain") == whole
    assert not isinstance(hall.notes(Answered)[-1].notice.text, Text)


async def test_a_relayed_body_that_is_too_large_to_go_with_its_state_follows_it(hall, monkeypatch):
    ana, ben = await hall.pair_at(SHARDS[0])
    await ana.says("e4")
    whole = await ben.says("board")
    monkeypatch.setattr(outbox, "MOST_BYTES", 1000)
    hall.sent.clear()
    await ben.says("board")
    assert [state.my_turn for state in ben.states] == [True]
    assert [notice.text for notice in ben.notices("update")] == [whole]
