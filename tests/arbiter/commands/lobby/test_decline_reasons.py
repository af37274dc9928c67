"""Saying why one declines."""

import pytest

from tablehall import Refusal
from tablehall.wire.declining import REASONS
from tests.arbiter.stage import play


async def test_each_reason_has_its_own_sentence_and_its_code(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    for reason in REASONS:
        await ana.says("challenge ben@example.net chess")
        await ben.commands(f"decline ana@example.net {reason}")
    told = ana.notices("declined")
    assert [notice.data["reason"] for notice in told] == list(REASONS)
    assert len({notice.text for notice in told}) == len(REASONS)


async def test_the_challenger_reads_what_would_be_accepted_in_their_own_language(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says("language de")
    await ana.says("challenge ben@example.net chess 1+0")
    await ben.says("decline ana speed=rapid,blitz,<b>insult")
    assert ana.read.endswith("ben@example.net spielt nur Schach (Blitz) und Schach (Schnell).")
    assert ana.notices("declined")[-1].data["choices"] == ["blitz", "rapid"]


async def test_words_of_ones_own_are_not_passed_on_and_the_challenge_stays(hall):
    ana, ben = await hall.person("ana"), await hall.person("ben")
    await ana.says("challenge ben@example.net chess")
    with pytest.raises(Refusal, match="Choose from: busy"):
        await ben.commands("decline ana@example.net idiot")
    assert not ana.notices("declined")
    assert "have declined" in await ben.says("decline")


async def test_a_rematch_is_declined_with_its_reason(any_hall):
    ana, ben = await any_hall.pair()
    await play(ana, ben, "resign rematch")
    await ana.commands(f"decline {ana.state.table} leaving", to=ana.state.jid)
    assert "offer" not in ben.state.view
    assert ben.notices("declined")[-1].text == "ana@example.net is about to log out."
