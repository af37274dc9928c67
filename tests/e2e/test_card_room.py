"""A three-handed table across two servers: what survives a crash, and who sees which cards."""

import re

import pytest

from tablehall import Refusal
from tests.lab.hall import COMPONENTS
from tests.lab.person import FAR, HALL
from tests.lab.tables import passive, types


@pytest.fixture(scope="module")
def hall(open_hall):
    with open_hall(*COMPONENTS, "web") as lab:
        yield lab


async def sit_and_go(*players):
    for player in players:
        player.says("seek poker sng 3max")
        await player.sees()
    return await players[0].sees(status="playing")


async def next_turn(players):
    """At a table of three, only the player to act is sure to be sent the state in chat."""
    while not (state := await players[0].looks()).turn:
        await players[0].sees(lambda later: later.seq > state.seq)
    [player] = [player for player in players if player.state.seat in state.turn]
    await player.sees(seq=state.seq)
    return player


def found(cards, text):
    """Those of the cards that a text holds: as in a view, a proof, a record or a message."""

    def spellings(card):
        sign = card[0].replace("T", "10") + dict(zip("cdhs", "♣♦♥♠", strict=True))[card[1]]
        return rf"""{sign}|(["':]|&quot;){card}\b|\b{card}[2-9TJQKA][cdhs]\b|\b[2-9TJQKA][cdhs]{card}\b"""

    return [card for card in cards if re.search(spellings(card), text)]


@pytest.mark.slow
async def test_three_play_through_a_crash_and_every_chip_is_accounted_for(lab, ana, ben):
    players = [ana, ben, await lab.person("cat", FAR)]
    for player in players:
        player.says("seek poker 3max")
        await player.sees()
    while len((player := await next_turn(players)).state.view["order"]) < 3:
        await types(player, "fold")
    await types(player, "raise 10")
    before = [await player.looks() for player in players]
    pot = before[0].view["pot"]
    assert [len(state.view["hole"]) for state in before] == [2, 2, 2]

    await lab.restart("arbiter")
    for player, state in zip(players, before, strict=True):
        await player.waits_for(f"arbiter.{HALL}")
        after = await player.looks()
        assert (after.seq, after.view["hole"], after.view["pot"]) == (state.seq, state.view["hole"], pot)
    while not (state := await ana.looks()).view["outcome"]:
        player = await next_turn(players)
        await types(player, passive(player.state))
    assert len(state.view["board"]) == 5

    stacks = [state.view["stacks"][player.state.seat] for player in players]
    for player in players:
        await player.commands("stand")
    wallets = [(await player.commands("chips")).data["wallet"] for player in players]
    assert (wallets, sum(wallets)) == ([9800 + stack for stack in stacks], 30_000)
    assert "ok      ledger: " in lab.tablehall("doctor").stdout


@pytest.mark.slow
async def test_an_unshown_card_reaches_nobody_but_its_owner(lab, ana, ben):
    players, sam = [ana, ben, await lab.person("cat", FAR)], await lab.person("sam", FAR)
    table = await sit_and_go(*players)
    for person in (ana, sam):
        await person.joins(table.room)
    for person in (*players, sam):
        await person.sees(status="playing")
    holes = {player: player.state.view["hole"] for player in players}

    for person in (*players, sam):
        for words in ("raise 1", "discard", "export"):
            with pytest.raises(Refusal):
                await person.acts(words)
    for words in ("raise 60", "call", "fold", "bet 40", "fold"):
        await types(await next_turn(players), words)
    for player in players[1:]:  # Nothing more is dealt, so no card can come round again.
        await player.commands("stand")
    late = await lab.person("lee", FAR)
    await late.joins(table.room)
    for person in (*players, sam):
        await person.looks(table.jid)
    exports = {one: (await one.commands(f"export {table.table}")).data["record"] for one in (*players, sam)}

    public = [await lab.get(f"/games/{table.table}.phhs"), await lab.get(f"/players/{ana.bare}.phhs")]
    assert all("????" in record for record in public)
    public += [sam.transcript, late.transcript, *map(lab.log, (*lab.components, "web"))]
    for owner, hole in holes.items():
        assert found(hole, exports[owner]) == found(hole, owner.transcript) == hole
        others = [player.transcript for player in players if player is not owner]
        assert found(hole, "\n".join(public + others)) == []
