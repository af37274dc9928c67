"""Table talk: passed to the room, and to the players who are not in it."""

from arbiter.hall.call import Call
from arbiter.live.updates import is_among, playing
from components.runtime.allowances import Allowance
from components.runtime.xmpp import room_notes
from tablehall import Notice, Refusal, Text

TALK = Allowance.of("messages", Text("messages"), account=20, domain=1000, seconds=40)


def talk(call: Call, room: str, text: str) -> None:
    hall = call.hall
    hall.limits.charge(TALK, call.player)
    if hall.sanctions.holds("mute", call.player) or hall.sanctions.holds("ban", call.player):
        raise Refusal("forbidden", "You are muted in this hall, so nobody else has heard that. You can still play.")
    if audience := hall.post.audience(room):
        hall.post.to_rooms(room_notes.Talk(room=room, jid=call.contact.jid, id=call.id, text=text))
    if (table := hall.tables.own(room)) is None:
        return
    barred = [] if call.player in (in_game := playing(table)) else in_game
    # On one line and after its speaker's address, talk cannot pass for the arbiter's own words.
    said = f"{call.player} says: {' '.join(text.split())}"
    notice = Notice("talk", said, {"table": room, "from": call.player, "text": text})
    for player in table.players:
        deaf = player.house or player.jid in (call.player, *barred) or hall.profiles[player.jid].blocks(call.player)
        if not (deaf or is_among(player.contact, audience)):
            hall.post.tell(player.contact, notice)
