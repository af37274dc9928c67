"""People who keep the hall in their contact list. Their own servers remember that, so the hall need not."""

from arbiter.hall import presence as attendance
from arbiter.hall.lifecycle import Hall
from arbiter.inbound.discovery import describe
from arbiter.live.status_text import how_to_start
from arbiter.table.contact import Contact
from arbiter.table.terms import DAY
from components.runtime.rate_limits import Rate
from components.runtime.xmpp import avatar, login_notes, subscriptions
from components.runtime.xmpp.stanza import Stanza, new_id
from tablehall import Notice
from tablehall.wire import address
from tablehall.wire.protocol import write_notice
from tablehall.wire.xml import element

WELCOMES = Rate("welcomes", 1, DAY)
UNSEEN_SECONDS = 300


def hear(hall: Hall, presence: Stanza) -> None:
    us, sender = address.bare(presence.to), presence.sender
    if not address.local(sender):
        return
    if us not in (hall.post.desk, hall.settings.lobby_jid):
        if presence.type == "subscribe":  # A table is no contact.
            hall.post.speak(element("presence", type="unsubscribed", from_=us, to=address.bare(sender)))
        return
    for answer in subscriptions.answers(presence, describe(us).capabilities, avatar.NICK, avatar.AVATAR):
        hall.post.speak(answer)
    if presence.type == "subscribe":
        _welcome(hall, Contact(address.bare(sender), us))
    elif address.resource(sender) and presence.type in ("", "probe"):  # A server probes when a device comes online.
        attendance.see(hall, sender)
    elif address.resource(sender) and presence.type == "unavailable":
        hall.post.to_login(login_notes.Gone(jid=sender))


def device_seen(hall: Hall, jid: str) -> None:
    """From now on the account is online for as long as its devices are."""
    if address.resource(jid):
        hall.people.log_out(account := address.bare(jid))
        hall.time.cancel(("subscriber", account))


def _welcome(hall: Hall, contact: Contact) -> None:
    if contact.player not in hall.people:
        _count_as_online(hall, contact.player)
    if not hall.limits.wait(WELCOMES, contact.player):
        for event in avatar.EVENTS:
            hall.post.speak(element("message", event, type="headline", id=new_id(), from_=contact.via, to=contact.jid))
        notice = Notice.of("welcome", f"Welcome to {avatar.NAME}. {how_to_start()}")
        hall.post.speak(hall.post.message(contact, notice.text, write_notice(notice)))


def _count_as_online(hall: Hall, account: str) -> None:
    """A request names no device, so nothing will say when it has gone. It counts for a while."""

    def lapse() -> None:
        if account in hall.people.devices(account):
            attendance.depart(hall, account)

    attendance.arrive(hall, account)
    hall.time.set_alarm(("subscriber", account), hall.time.now() + UNSEEN_SECONDS, lapse)
