"""Commands by which people are left in peace. They hold for good."""

from arbiter.commands.definition import Command, in_lobby
from arbiter.commands.parameters import ACCOUNT, optional
from arbiter.hall.call import Call
from tablehall import Notice, Refusal

MOST_BLOCKED = 1000


def stop(call: Call) -> Notice:
    profile = call.hall.profiles[call.player]
    profile.preferences.stopped = True
    call.hall.profiles.save(profile)
    _drop_challenges(call, None)
    taken = 'The hall took "stop" as a command, and nobody else saw it. ' if call.room else ""
    text = f'{taken}You will get no more challenges or invitations. Type "unblock" to get them again.'
    return Notice.of("stopped", text)


def block(call: Call, other: str) -> Notice:
    if other == call.player:
        raise Refusal("illegal", 'That is your own address. Type "stop" to get no more challenges.')
    profile = call.hall.profiles[call.player]
    if not profile.blocks(other):
        if len(profile.preferences.blocked) >= MOST_BLOCKED:
            raise Refusal("illegal", f'You block {MOST_BLOCKED} people, which is the most. Type "stop" to block all.')
        profile.preferences.blocked.append(other)
        call.hall.profiles.save(profile)
    _drop_challenges(call, other)
    return Notice.of(
        "blocked", f'{other} can no longer challenge you or be paired with you. Undo it with "unblock {other}".'
    )


def unblock(call: Call, other: str | None) -> Notice:
    profile = call.hall.profiles[call.player]
    if other is None:
        profile.preferences.stopped = False
    elif profile.blocks(other):
        profile.preferences.blocked.remove(other)
    call.hall.profiles.save(profile)
    return Notice.of(
        "unblocked", f"You do not block {other}." if other else "All but those you block can challenge you."
    )


def _drop_challenges(call: Call, sender: str | None) -> None:
    for challenge in call.hall.challenges.sent_to(call.player):
        if sender in (None, challenge.sender):
            call.hall.challenges.remove(challenge)


COMMANDS = in_lobby(
    Command("stop", "get no more challenges or invitations", stop, despite_ban=True),
    Command("block", "never hear from someone or be paired with them", block, (ACCOUNT,), "block eve@example.net"),
    Command("unblock", 'undo a "block", or with no address a "stop"', unblock, (optional(ACCOUNT),)),
)
