"""A club for tests to start from."""

from tests.arbiter.tournaments.evening import Evening


async def kings(hall, names="lea max", admission="open"):
    """These people in the club "kings", which the first has founded."""
    leader, *others = people = [await hall.person(name) for name in names.split()]
    await leader.commands("club new kings")
    for person in others:
        await person.commands("club join kings")
    await leader.commands(f"club admission kings {admission}")
    return people


async def roles(person):
    members = (await person.commands("club kings")).data["members"]
    return {one["jid"].partition("@")[0]: one["role"] for one in members}


async def club_night(leader, words, *players):
    """A tournament of the club, which these players have entered."""
    options, called, name = words.partition(" called ")
    id = (await leader.commands(f"tournament {options} club kings{called}{name}")).data["id"]
    for player in players:
        await player.commands(f"join {id}")
    return Evening(leader.stage, leader, id, list(players))
