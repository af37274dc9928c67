"""Who is online, as a component that login notifies hears it."""

import pytest

from tablehall.wire.protocol import CHESSPARK, stanza_error
from tablehall.wire.xml import element
from tests.lab.person import FAR, LOGIN


@pytest.fixture(scope="module")
def hall(open_hall):
    with open_hall("login") as lab:
        yield lab


@pytest.fixture
async def probe(lab):
    async with lab.probe() as probe:
        yield probe


def is_news(stanza, kind, person):
    return stanza.get("from") == LOGIN and stanza.find(f"{{{CHESSPARK}}}{kind}[@jid='{person.jid}']") is not None


async def told(probe, kind, person):
    await probe.gets(lambda stanza: is_news(stanza, kind, person), f"{kind} for {person.jid}")


async def logs_in(probe, *people):
    for person in people:
        person.announces()
        await told(probe, "member-login", person)


async def test_direct_presence_from_any_server_logs_in_and_out(probe, ana, ben):
    await logs_in(probe, ana, ben)
    ana.send(element("presence", type="unavailable", to=LOGIN))
    await told(probe, "member-logout", ana)
    ben.vanish()
    await told(probe, "member-logout", ben)


async def test_each_device_logs_in_by_itself(lab, probe, ben):
    phone = await lab.device(f"{ben.bare}/phone")
    await logs_in(probe, ben, phone)
    phone.vanish()
    await told(probe, "member-logout", phone)
    assert not any(is_news(stanza, "member-logout", ben) for stanza in probe.stanzas)


async def test_after_its_restart_login_finds_out_who_has_left(lab, probe, ana, ben):
    await logs_in(probe, ana, ben)
    lab.kill("login")
    ben.vanish()
    await lab.start("login")

    await told(probe, "member-logout", ben)
    assert not any(is_news(stanza, "member-logout", ana) for stanza in probe.stanzas)
    ana.vanish()
    await told(probe, "member-logout", ana)


async def test_members_of_a_server_that_has_died_are_logged_out(lab, probe, ben):
    await logs_in(probe, ben)
    lab.kill(FAR)
    try:
        await lab.restart("login")  # Brings forward the round of pings, which otherwise comes after minutes.
        await told(probe, "member-logout", ben)
    finally:
        await lab.start(FAR)


async def test_a_client_that_declines_pings_stays_logged_in(lab, probe, ana, monkeypatch):
    declined = []

    def decline(ping):
        declined.append(ping)
        refusal = stanza_error("cancel", "service-unavailable", "")
        ana.send(element("iq", refusal, type="error", id=ping.get("id"), to=ping.get("from")))

    monkeypatch.setattr(ana, "answer_ping", decline)
    await logs_in(probe, ana)
    await ana.until(lambda: declined or None, "a first ping")
    assert await ana.reaches(LOGIN)
    await lab.restart("login")
    await ana.until(lambda: declined[1:] or None, "a ping of the round")
    assert await ana.reaches(LOGIN)
    assert not any(is_news(stanza, "member-logout", ana) for stanza in probe.stanzas)
