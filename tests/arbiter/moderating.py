"""What the tests of moderation share: people in rooms under nicks, and refusals as values."""

from components.runtime.config.own import Hall
from components.runtime.xmpp import room_notes
from tests.arbiter.stage import ADMIN

CONTACT = "board@club.example"


async def admin_of(hall):
    """The administrator, in a hall that has named its contact."""
    hall.settings.take_up(hall.settings.model_copy(update={"hall": Hall(contact=CONTACT)}))
    return await hall.person(ADMIN)


async def in_room(hall, account, nick, room="lobby"):
    await (person := await hall.person(account)).joins(room)
    await takes_nick(person, nick, room)
    return person


async def takes_nick(person, nick, room="lobby"):
    await person.stage.note(room_notes.Nicked(room=room, jid=person.jid, nick=nick))


async def leaves(person, room="lobby"):
    await person.stage.note(room_notes.Left(room=room, jid=person.jid))


async def days_pass(hall, days):
    hall.days_later += days
    hall.hall.retention.run()
    await hall.hall.sanction_ends.run()
    await hall.settle()
