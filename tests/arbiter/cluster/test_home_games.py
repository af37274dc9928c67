"""A home game on a shard, whose invitations are kept by the lobby."""

from tests.arbiter.card_room import audit, play_hand


async def test_a_host_invites_starts_and_ends_a_night_at_a_shards_table(hall):
    ana, ben, cat = [await hall.person(name) for name in ("ana", "ben", "cat")]
    for person, words in ((ana, "open poker sng private"), (ana, "invite ben and cat"), (ben, "accept")):
        await person.says(words)
    assert [one["to"] for one in (await ana.commands("my status")).data["sent"]] == [cat.bare]
    for words in ("stakes turbo", "start now", "end night"):
        await ana.says(words)
    await play_hand([ana, ben])
    assert (await cat.commands("my status")).data["received"] == []
    assert (await ben.commands("summary")).data == ana.notices("night")[0].data
    assert await audit(hall) == []
