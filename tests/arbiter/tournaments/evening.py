"""Lets tests hold a tournament on a stage."""


class Evening:
    """A tournament of the organiser Olga, and those who have entered it, in the order of their seeds."""

    def __init__(self, hall, organiser, id, players):
        self.hall, self.organiser, self.id, self.players = hall, organiser, id, players

    @property
    def tournament(self):
        return self.hall.hall.registry.get(self.id)

    async def start(self):
        await self.organiser.commands(f"start {self.id}")
        return self

    async def standings(self):
        return (await self.organiser.commands(f"standings {self.id}")).data

    async def points(self):
        return {one["jid"].partition("@")[0]: one["points"] for one in (await self.standings())["players"]}

    @property
    def boards(self):
        """The two players of each game that is being played, by seat."""
        by_address = {one.bare: one for one in self.players}
        playing = [one for one in self.tournament.undecided if one.table]
        return [[by_address[self.tournament.entrants[number].jid] for number in one.entrants] for one in playing]

    async def play_round(self):
        """At each board, whoever entered later resigns."""
        for board in self.boards:
            loser = max(board, key=self.players.index)
            await loser.says(f"{loser.state.table} resign")

    async def play_out(self):
        while self.boards:
            await self.play_round()


async def entered(hall, words, names="ana ben cat dan"):
    organiser = await hall.person("olga")
    id = (await organiser.commands(f"tournament {words}")).data["id"]
    players = [await hall.person(name) for name in names.split()]
    for player in players:
        await player.says(f"join {id}")
    return Evening(hall, organiser, id, players)


async def started(hall, words, names="ana ben cat dan"):
    return await (await entered(hall, words, names)).start()
