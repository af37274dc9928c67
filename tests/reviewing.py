"""The review process beside a staged arbiter, with a stand-in for the engine's work."""

from sqlalchemy import delete, insert, select, update

from components.review.service import Reviewer
from components.runtime.db.database import now
from components.runtime.db.reviews import Key
from components.runtime.db.schema import heartbeats, reviews
from tablehall import load_game
from tests.arbiter.stage import FOOLS_MATE, play


class Reviewing:
    """A review is the number of the game's steps, unless `fault` is set."""

    def __init__(self, hall, monkeypatch):
        self.hall, self.fault, self.analysed = hall, None, []
        self.restart()
        chess = type(load_game("chess"))
        monkeypatch.setattr(chess, "reviewable", lambda *_: True)
        monkeypatch.setattr(chess, "write_review", lambda _, review, names, style: [f"{names[0]}: {review['steps']}"])

    def restart(self):
        self.reviewer = Reviewer(self.hall.database, self.hall.settings, lambda *words: self.analyse(*words))

    async def analyse(self, game, record, niceness):
        self.analysed.append(record.table)
        if self.fault:
            raise self.fault
        return {"steps": len(record.steps)}

    async def beat(self, ahead=9):
        """Writes the process's heartbeat. One that lies ahead counts for longer than a test takes."""

        def write(db):
            db.execute(delete(heartbeats))
            beat = {"component": "review", "beat_at": now(db.dialect.name) + ahead, **self.reviewer.beat()._asdict()}
            db.execute(insert(heartbeats).values(beat))

        await self.hall.database.run(write)

    async def drain(self):
        """Empties the queue, and lets the arbiters answer those who wait."""
        while await self.reviewer.review_next():
            pass
        for hall in self.hall.halls:
            hall.review.deliver()
        await self.hall.settle()

    async def finish(self, game="chess 5+3 white", names=("ana", "ben")):
        """Plays a game of four plies, and returns its first player and its key."""
        white, black = await self.hall.pair(game, names)
        await play(white, black, FOOLS_MATE)
        await self.beat()
        return white, Key(white.state.table, 1)

    async def run(self, work, *arguments):
        return await self.hall.database.run(lambda db: work(db, *arguments))

    async def statuses(self):
        query = select(reviews.c.table_id, reviews.c.status)
        return await self.hall.database.run(lambda db: dict(db.execute(query).all()))

    async def age(self, seconds):
        await self.run(lambda db: db.execute(update(reviews).values(queued_at=reviews.c.queued_at - seconds)))
