"""Ratings and wallets are one person's, however many shards that person plays on."""

import asyncio

import pytest
from sqlalchemy import select

from components.runtime.db.schema import results
from tablehall import Refusal
from tests.lab.person import FAR
from tests.lab.shards import audit, on_each_shard

pytestmark = pytest.mark.slow


async def test_rated_games_that_end_at_once_on_both_shards_each_start_from_the_rating_before(lab, ana):
    async def open_game():
        await (opponent := await lab.person("ben", FAR)).commands(f"challenge {ana.bare} chess 5+0 black rated")
        await ana.commands(f"accept {opponent.bare}")
        await ana.acts("e4", await opponent.sees(status="playing"))
        await opponent.acts("e5", await opponent.sees(my_turn=True))
        return opponent

    await ana.commands("who")
    opponents = [opponent for _ in range(3) for opponent in await on_each_shard(lab, open_game)]

    await asyncio.gather(*(opponent.commands("resign", opponent.state.jid) for opponent in opponents))

    with lab.reading() as connection:  # She won every game, so each rating is above the one before.
        chain = connection.execute(select(results).where(results.c.jid == ana.bare).order_by(results.c.rating)).all()
    assert [game.rating - game.change for game in chain] == [1500, *(game.rating for game in chain[:-1])]
    [rating] = (await ana.commands("rating")).data["ratings"]
    assert (rating["games"], rating["rating"]) == (len(opponents), chain[-1].rating)


async def test_buy_ins_that_race_on_both_shards_never_overdraw_a_wallet(lab):
    async def open_table():
        await (host := await lab.person("host")).commands("open poker 30/60")
        await host.sees()
        return host

    tables = [host.state.jid for host in await on_each_shard(lab, open_table)]
    for _ in range(4):
        ben = await lab.person("ben", FAR)

        answers = await asyncio.gather(*(ben.commands("sit", table) for table in tables), return_exceptions=True)

        refusals = [answer for answer in answers if isinstance(answer, BaseException)]
        assert [(type(one), "you have 4,000" in str(one)) for one in refusals] == [(Refusal, True)] * (len(tables) - 1)
        assert (await ben.commands("chips")).data["wallet"] == 4000
        assert audit(lab) == []
