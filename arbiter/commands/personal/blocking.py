"""`stop`, `block`, `blocked` and `unblock`, by which people keep others away until they undo it."""

from dataclasses import dataclass, replace

from arbiter.commands.definition import command
from arbiter.commands.paging import empty_page, lines, paged_by_size
from arbiter.commands.parameters import ACCOUNT, PAGE, optional
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.live.room_blocks import RoomBlocks
from arbiter.lobby.challenges import Challenges
from arbiter.players.profiles import Profiles
from components.runtime.xmpp.sizes import json_size
from tablehall import Notice, Refusal, Text

MOST_BLOCKED = 1000
PAGE_ADDRESSES = 100
_BLOCKED = replace(ACCOUNT, among="blocked")


@dataclass(eq=False)
class Blocking(Feature):
    profiles: Profiles
    room_blocks: RoomBlocks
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
        optional(ACCOUNT),
        example="block eve@example.net",
        in_lobby=True,
    )
    def block(self, call: Call, other: str | None) -> Notice:
        if other is None:
            return self.blocked(call, None)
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
            self.room_blocks.share(call.player)
        self._drop_challenges(call.player, other)
        text = Text(
            '{name} can no longer talk to you, challenge you or be paired with you. Undo it with "unblock {name}".',
            name=other,
        )
        return Notice.of("blocked", text)

    @command("blocked", Text("list whom you block"), PAGE, in_lobby=True)
    def blocked(self, call: Call, page: int | None) -> Notice:
        preferences = self.profiles[call.player].preferences
        shown, more = paged_by_size(preferences.blocked, page, "blocked", json_size, PAGE_ADDRESSES)
        if shown:
            listed = lines(Text("You block:"), *shown, more, Text('Type "unblock ADDRESS" to undo one.'))
        else:
            empty = Text("You block nobody.").with_advice(Text('Type "block ADDRESS" to keep someone away.'))
            listed = lines(empty_page(page, "blocked", empty))
        stopped = Text('You take no challenges until you type "unblock".') if preferences.stopped else None
        text = lines(listed, stopped)
        return Notice.of("blocks", text, blocked=list(shown), stopped=preferences.stopped, more=bool(more))

    @command("unblock", Text('undo a "block", or with no address a "stop"'), optional(_BLOCKED), in_lobby=True)
    def unblock(self, call: Call, other: str | None) -> Notice:
        profile = self.profiles[call.player]
        if other is None:
            profile.preferences.stopped = False
            text = Text("All but those you block can challenge you.")
        elif profile.blocks(other):
            profile.preferences.blocked = [jid for jid in profile.preferences.blocked if jid != other]
            text = Text("You no longer block {name}.", name=other)
        else:
            text = Text("You do not block {name}.", name=other)
        self.profiles.save(profile)
        self.room_blocks.share(call.player)
        return Notice.of("unblocked", text)

    def _drop_challenges(self, player: str, sender: str | None) -> None:
        """Removes the challenges to a player from this sender, or for None from anyone."""
        for challenge in self.challenges.sent_to(player):
            if sender in (None, challenge.sender):
                self.challenges.remove(challenge)
