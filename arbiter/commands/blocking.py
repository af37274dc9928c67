"""`stop`, `block` and `unblock`, by which people are left in peace. They hold until they are undone."""

from dataclasses import dataclass

from arbiter.commands.definition import command
from arbiter.commands.parameters import ACCOUNT, optional
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.lobby.challenges import Challenges
from arbiter.players.profiles import Profiles
from tablehall import Notice, Refusal, Text

MOST_BLOCKED = 1000


@dataclass(eq=False)
class Blocking(Feature):
    profiles: Profiles
    challenges: Challenges

    @command("stop", Text("get no more challenges or invitations"), despite_ban=True, in_lobby=True)
    def stop(self, call: Call) -> Notice:
        profile = self.profiles[call.player]
        profile.preferences.stopped = True
        self.profiles.save(profile)
        self._drop_challenges(call.player, None)
        taken = Text('The hall took "stop" as a command, and nobody else saw it.') if call.room else None
        text = Text.joined(" ", (taken, Text("You will get no more challenges or invitations.")))
        return Notice.of("stopped", text.with_advice(Text('Type "unblock" to get them again.')))

    @command(
        "block",
        Text("never hear from someone or be paired with them"),
        ACCOUNT,
        example="block eve@example.net",
        in_lobby=True,
    )
    def block(self, call: Call, other: str) -> Notice:
        if other == call.player:
            advice = Text('Type "stop" to get no more challenges.')
            raise Refusal("illegal", Text("That is your own address.").with_advice(advice))
        profile = self.profiles[call.player]
        if not profile.blocks(other):
            if len(profile.preferences.blocked) >= MOST_BLOCKED:
                text = Text("You block {most} people, which is the most.", most=MOST_BLOCKED)
                raise Refusal("illegal", text.with_advice(Text('Type "stop" to block all.')))
            profile.preferences.blocked.append(other)
            self.profiles.save(profile)
        self._drop_challenges(call.player, other)
        text = Text(
            '{name} can no longer challenge you or be paired with you. Undo it with "unblock {name}".', name=other
        )
        return Notice.of("blocked", text)

    @command("unblock", Text('undo a "block", or with no address a "stop"'), optional(ACCOUNT), in_lobby=True)
    def unblock(self, call: Call, other: str | None) -> Notice:
        profile = self.profiles[call.player]
        if other is None:
            profile.preferences.stopped = False
            text = Text("All but those you block can challenge you.")
        else:
            profile.preferences.blocked = [jid for jid in profile.preferences.blocked if jid != other]
            text = Text("You do not block {name}.", name=other)
        self.profiles.save(profile)
        return Notice.of("unblocked", text)

    def _drop_challenges(self, player: str, sender: str | None) -> None:
        """Removes the challenges to a player from this sender, or for None from anyone."""
        for challenge in self.challenges.sent_to(player):
            if sender in (None, challenge.sender):
                self.challenges.remove(challenge)
