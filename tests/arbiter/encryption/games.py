"""A game between someone who plays encrypted and someone who does not."""

from sqlalchemy import select

from components.runtime.db.schema import actions
from tests.arbiter.encrypting import encrypting

UNREADABLE = "could not decrypt"


async def encrypted_game(hall, game="chess 5+3"):
    """Ana has White, and plays encrypted."""
    ana, ben = await encrypting(hall, "ana"), await hall.person("ben")
    await ana.says(f"challenge {ben.bare} {game} white")
    await ben.says("accept")
    return ana, ben


async def moves(hall):
    """All the stored moves."""
    query = select(actions.c.action).where(actions.c.action.is_not(None)).order_by(actions.c.seq)
    return " ".join(await hall.database.run(lambda db: db.scalars(query).all()))
