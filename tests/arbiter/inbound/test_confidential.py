"""What is meant as an administrator's command, or as a report, is never passed on to a room."""

from itertools import count

import pytest

from components.runtime.xmpp.room_notes import LOBBY, Said, Talk, Tell
from tests.arbiter.stage import ADMIN
from tests.arbiter.vocabulary import ADMIN_VOCABULARY

CONFIDENTIAL = [command for command in ADMIN_VOCABULARY.commands if command.is_confidential]
_ids = count()


async def types(hall, person, words, **how):
    """What the lobby hears of some words, and how many answers their writer alone gets."""
    hall.sent.clear()
    await hall.note(Said(room=LOBBY, jid=person.jid, id=f"c{next(_ids)}", text=words, **how))
    told = [tell for tell in hall.notes(Tell) if tell.notice.kind != "hint"]
    return [talk.text for talk in hall.notes(Talk)], sum(tell.jid == person.jid for tell in told)


def slips(name):
    return name[0] + name[2] + name[1] + name[3:], name[0] + name[2:], name + name[-1], name[:-1] + "q", "q" + name[1:]


def test_every_administrators_command_is_confidential():
    assert {command.name for command in CONFIDENTIAL} >= {"ban", "mute", "abort table", "report"}
    assert all(command in CONFIDENTIAL for command in ADMIN_VOCABULARY.commands if command.for_admins)


@pytest.mark.parametrize("how", [{}, {"replaces": "earlier"}, {"confidential_only": True}], ids=str)
async def test_no_line_of_an_administrators_that_begins_with_one_is_passed_on(hall, how):
    admin = await hall.person(ADMIN)
    for command in CONFIDENTIAL:
        name = command.name
        starts = (name, name.upper(), f"/{name}", f"{name}:", f"arbiter: {name}", f"k3x9pq7 {name}", *slips(name))
        for words in (name, command.example or name, *(f"{start} Rude Troll, now!" for start in starts)):
            heard, answers = await types(hall, admin, words, **how)
            assert (heard, answers > 0) == ([], True), words


async def test_words_that_a_client_has_marked_as_talk_are_neither_passed_on_nor_done(hall):
    admin = await hall.person(ADMIN)
    assert await types(hall, admin, "", quote="ban eve@example.net") == ([], 1)
    assert not hall.hall.sanctions.holds("ban", "eve@example.net")


async def test_a_chat_box_does_confidential_commands_and_no_others(hall):
    admin = await hall.person(ADMIN)
    assert await types(hall, admin, "ban eve@example.net", confidential_only=True) == ([], 1)
    assert hall.hall.sanctions.holds("ban", "eve@example.net")
    for words in ("who", "say hello", "say who"):
        assert await types(hall, admin, words, confidential_only=True) == ([words], 0)


@pytest.mark.parametrize("how", [{}, {"confidential_only": True}], ids=str)
async def test_say_lets_an_administrator_say_such_words(hall, how):
    admin = await hall.person(ADMIN)
    for words in ("ban the trolls, I say", "bam what a move", "drain"):
        assert await types(hall, admin, f"say {words}", **how) == ([words], 0)


async def test_an_administrators_everyday_talk_is_talk(hall):
    admin = await hall.person(ADMIN)
    for words in (
        "can anyone stay?",
        "an odd move",
        "bad luck",
        "Dan, your turn",
        "mate in two",
        "bananas",
        "Ba4",
    ):
        assert await types(hall, admin, words) == ([words], 0)


async def test_a_members_talk_that_starts_with_an_administrators_command_is_talk(hall):
    ana = await hall.person("ana")
    for words in (f"{command.name} the trolls" for command in CONFIDENTIAL if command.for_admins):
        assert await types(hall, ana, words) == ([words], 0)


@pytest.mark.parametrize("how", [{}, {"replaces": "earlier"}, {"confidential_only": True}], ids=str)
async def test_anyones_report_is_kept_from_the_room_and_talk_about_a_report_is_not(hall, how):
    ana, eve = await hall.person("ana"), await hall.person("eve")
    for words in ("report", f"report {eve.bare}", f"report {eve.bare} spam", "reprot eve spam", "report that guy"):
        assert await types(hall, ana, words, **how) == ([], 1), words
    for words in ("report says rain", "report your results by nine", "reports are in"):
        assert await types(hall, ana, words, **how) == ([words], 0)
    assert await types(hall, ana, "say report him", **how) == (["report him"], 0)
