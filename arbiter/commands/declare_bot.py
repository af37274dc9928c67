"""`declare bot`, by which an account is marked as a bot, and is ranked and paired among bots."""

from dataclasses import dataclass

from arbiter.commands.definition import command
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.lobby.matchmaking import Matchmaking
from arbiter.players.profiles import Profiles
from tablehall import Notice, Text


@dataclass(eq=False)
class DeclareBot(Feature):
    profiles: Profiles
    matchmaking: Matchmaking

    @command("declare bot", Text("mark this account as a bot, for good"), in_lobby=True)
    def declare_bot(self, call: Call) -> Notice:
        profile = self.profiles[call.player]
        if not profile.bot:
            profile.bot = True
            self.profiles.save(profile)
            self.matchmaking.mark_as_bot(call.player)
        return Notice.of("declared", Text("This account is marked as a bot for good, and is ranked among bots."))
