"""Games that start at the same moment share the lobby's statements."""

import asyncio

from sqlalchemy import func, select

from arbiter.players.profiles import Profile, read_profiles
from components.runtime.db.schema import challenges
from tests.arbiter.cluster.troupe import statements
from tests.arbiter.stage import DESK, FOOLS_MATE, play


async def test_challenges_at_once_are_told_apart_by_who_has_played_whom(hall):
    ana, ben = await hall.pair()
    await play(ana, ben, FOOLS_MATE)
    cem, dot = await hall.pair(names=("cem", "dot"))
    await cem.says("abort")
    pairs = [(ana, ben), (ben, ana), (ana, cem), (cem, dot), (dot, ben)]
    with statements(hall) as sent:
        found = await asyncio.gather(*(hall.hall.strangers.is_stranger(one.bare, other.bare) for one, other in pairs))
    assert found == [False, False, True, True, True]
    assert len(sent) == 1


async def test_eight_games_at_once_take_no_more_statements_than_one(hall):
    async def seek(games):
        people = [await hall.person(f"of{games}-{number}") for number in range(2 * games)]
        await hall.hall.profiles.fetch(person.bare for person in people)
        with statements(hall) as sent:
            for person in people:
                hall.receive(f"<message from='{person.jid}' to='{DESK}' type='chat'><body>seek chess</body></message>")
            await hall.settle()
        assert len({person.state.table for person in people if person.state.status == "playing"}) == games
        return [statement for statement in sent if not statement.startswith("UPDATE arbiters")]

    assert len(await seek(8)) <= len(await seek(1))
    assert await hall.database.run(lambda db: db.scalar(select(func.count()).select_from(challenges))) == 0


async def test_one_statement_reads_all_profiles_and_their_ratings(hall):
    ana, ben = await hall.pair("chess 5+3 white rated")
    await play(ana, ben, FOOLS_MATE)
    await play(*await hall.pair("chess 60+0 white rated"), FOOLS_MATE)
    wanted = [ben.bare, "new@example.net", ana.bare]
    with statements(hall) as sent:
        found = await hall.hall.journal.read(lambda db: read_profiles(db, [*wanted, ben.bare]))
    assert len(sent) == 1
    assert [profile.jid for profile in found] == wanted
    assert found[1] == Profile("new@example.net")
    assert {pool: one.games for pool, one in found[0].ratings.items()} == {"chess blitz": 1, "chess classical": 1}
    assert found[0].rating("chess blitz").glicko.rating > 1500 > found[2].rating("chess blitz").glicko.rating
