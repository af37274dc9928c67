"""Lets tests play a freezeout, and read what is stored of it."""

from sqlalchemy import select

from arbiter.table.freezeout import FreezeoutTable
from components.runtime.db.schema import freezeouts, profiles, tables
from tests.arbiter.tournaments.evening import Evening, entered

PAUSE, STACK = 3, 1500


class Night(Evening):
    @property
    def tables(self):
        """The open ones, on whichever arbiter."""
        return [one for hall in self.hall.halls for one in hall.tables.unfinished if isinstance(one, FreezeoutTable)]

    @property
    def sizes(self):
        return sorted(len(table.players) for table in self.tables)

    def person(self, jid):
        return next(one for one in self.players if one.bare == jid)

    def at(self, table):
        return [self.person(player.jid) for player in table.players]

    async def pass_time(self, seconds=0):
        """Also lets the owner and the lobby hear of what the other has done."""
        await self.hall.wait(seconds)
        await self.hall.wait(0)

    async def begin(self):
        await self.start()
        await self.pass_time()
        await self.pass_time(PAUSE)
        return self

    async def enter(self, name):
        person = await self.hall.person(name)
        await person.commands(f"join {self.id}")
        self.players.append(person)
        await self.pass_time()
        return person

    async def act(self, table, words):
        [seat] = table.to_act
        await self.person(table.player(seat).jid).says(f"{table.id} {words}")

    async def play_hand(self, table, all_in=()):
        """Those named go all in, and the others fold."""
        while table.live:
            seq, jid = table.seq, table.player(table.to_act[0]).jid
            await self.act(table, "all in" if self.person(jid) in all_in else "fold")
            assert table.seq > seq
        await self.pass_time()

    async def rows(self, query):
        return await self.hall.database.run(lambda db: db.execute(query).all())

    async def wallets(self):
        stored = dict(await self.rows(select(profiles.c.jid, profiles.c.chips)))
        return [stored.get(one.bare) for one in self.players]

    async def places(self):
        return {one["jid"]: (one["rank"], one["prize"]) for one in (await self.standings())["players"]}

    async def check_stacks(self):
        """As stored, each player is in one place, no chip is made or lost, and one arbiter has all the open tables."""
        for row in await self.rows(select(freezeouts)):
            state, theirs = row.state, await self.rows(select(tables).where(tables.c.parent == self.id))
            seated = [one for table in theirs if table.id in state["tables"] for one in table.standing["seats"] if one]
            stacks = [*(one["stack"] for one in seated), *state["unseated"].values()]
            assert sum(stacks) + state["forfeited"] == state["entrants"] * STACK
            assert len({one["jid"] for one in seated}) == len(seated)
            assert len(stacks) + sum(map(len, state["out"])) == state["entrants"]
            assert {table.owner for table in theirs if table.status != "finished"} <= {row.owner}


async def night_of(hall, count, words="100 poker 3max"):
    evening = await entered(hall, f"freezeout {words}", " ".join(f"p{number}" for number in range(count)))
    return Night(hall, evening.organiser, evening.id, evening.players)
