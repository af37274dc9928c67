"""Who counts as online, and who is told."""

import asyncio
import time

import pytest
from sqlalchemy import select

from components.runtime.db.schema import members
from components.runtime.xmpp.login_notes import Erased, Gone, Online, Seen
from components.runtime.xmpp.notes import Hello
from components.runtime.xmpp.subscriptions import PRESENCES, SUBSCRIPTIONS
from login import client_info, devices
from tablehall.wire.protocol import CHESSPARK, DISCO_INFO, error_condition
from tests.components.runtime.wire import ARBITER, LOGIN, ROOMS, error
from tests.login.visitors import ANA, BEN, STATS, news, presence


async def test_each_device_is_published_only_when_it_changes(login):
    for jid in (ANA, "Ana@FAR.example/phone", "ana@far.example/desk"):
        presence(login, jid)
    for jid in (ANA, ANA, BEN):
        presence(login, jid, "unavailable")
    expected = [("member-login", ANA), ("member-login", "ana@far.example/desk"), ("member-logout", ANA)]
    assert news(login, ARBITER) == news(login, STATS) == expected
    assert news(login, ROOMS) == [("member-logout", ANA)]


async def test_a_presence_error_logs_out_and_the_next_command_logs_in_again(login):
    presence(login, ANA)
    presence(login, ANA, "error", error("remote-server-not-found"))
    login.note(Seen(jid=ANA))
    assert [event for event, _ in news(login)] == ["member-login", "member-logout", "member-login"]


async def test_only_the_arbiter_vouches_for_a_device(login):
    for sender in (BEN, f"play@{ARBITER}", ROOMS):
        login.note(Seen(jid=ANA), sender)
    assert login.take() == []


@pytest.mark.parametrize("jid", ["far.example", "far.example/x", "ana@far.example"])
async def test_only_an_accounts_device_logs_in(login, jid):
    presence(login, jid)
    assert login.take() == []


async def test_client_info_is_cut_to_length_and_kept_but_never_relayed(login):
    fields = f"<vender>A &amp; B</vender><name>{'x' * 999}</name><extra>no</extra>"
    presence(login, ANA, content=f"<client-info xmlns='{CHESSPARK}'>{fields}</client-info>")
    assert [len(list(stanza.iter())) for stanza in login.take() if stanza.tag == "message"] == [2, 2]
    await login.restart()
    presence(login, "ana@far.example/desk")
    await login.restart()
    stored = await login.database.run(lambda connection: connection.execute(select(members)).one())
    assert (stored.jid, stored.client) == ("ana@far.example", {"vender": "A & B", "name": "x" * 100})
    assert stored.joined_at < stored.seen_at


@pytest.mark.parametrize(("days", "kept"), [(89, {"name": "Dino"}), (91, None)])
async def test_client_info_expires_though_its_member_keeps_coming(login, monkeypatch, days, kept):
    presence(login, ANA, content=f"<client-info xmlns='{CHESSPARK}'><name>Dino</name></client-info>")
    later = time.time() + days * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    presence(login, "ana@far.example/desk")
    await login.restart()
    await client_info.expire(login.database, login.component.settings.login.client_info_days)
    assert await login.database.run(lambda connection: connection.scalar(select(members.c.client))) == kept


async def test_an_erased_member_is_logged_out_and_their_last_presence_leaves_no_row(login):
    presence(login, ANA)
    login.note(Erased(account="ana@far.example", devices=[ANA]))
    presence(login, ANA, "unavailable")
    assert news(login) == [("member-login", ANA), ("member-logout", ANA)]
    await login.restart()
    assert await login.database.run(lambda connection: connection.execute(select(members)).all()) == []


@pytest.mark.parametrize(
    ("asked", "answers"),
    [("subscribe", ["subscribed", "subscribe", None]), ("probe", [None]), ("subscribed", [])],
)
async def test_subscriptions_are_granted_without_a_roster(login, asked, answers):
    presence(login, "ana@far.example", asked)
    assert [stanza.get("type") for stanza in login.take("ana@far.example")] == answers


async def test_a_restart_greets_the_arbiter_with_who_was_online(login):
    presence(login, ANA)
    presence(login, BEN)
    presence(login, BEN, "unavailable")
    await login.restart()
    assert login.notes() == [Hello(), Online(first=True, jids=[ANA])]


async def test_the_arbiters_hello_gets_a_snapshot_even_of_nobody(login):
    login.note(Hello())
    assert login.notes() == [Online(first=True, jids=[])]


async def test_a_later_page_leaves_out_whoever_has_logged_out_meanwhile(login, monkeypatch):
    monkeypatch.setattr(devices, "PAGE_CHARACTERS", 1)
    for jid in (ANA, BEN, "cy@far.example/x"):
        presence(login, jid)
    login.note(Hello())
    presence(login, BEN, "unavailable")
    await asyncio.sleep(0)
    assert login.notes() == [Online(first=True, jids=[ANA]), Online(first=False, jids=["cy@far.example/x"])]


async def test_a_person_who_writes_is_pointed_to_the_arbiter(login):
    login.feed(f"<message type='chat' from='{ANA}' to='{LOGIN}'><body>hi</body></message>")
    [answer] = login.take()
    assert error_condition(answer) == "service-unavailable"
    assert f"play@{ARBITER}" in "".join(answer.itertext())


async def test_login_describes_itself(login):
    login.feed(f"<iq type='get' id='1' from='{ANA}' to='{LOGIN}'><query xmlns='{DISCO_INFO}'/></iq>")
    assert login.take()[0].find(f".//{{*}}feature[@var='{CHESSPARK}']") is not None


async def test_the_arbiter_can_log_a_subscribers_device_out(login):
    presence(login, ANA)
    login.note(Gone(jid=ANA))
    login.take()
    login.note(Hello())
    assert login.notes() == [Online(first=True, jids=[])]


async def test_an_account_that_keeps_subscribing_is_answered_only_so_often(login):
    for jid in [ANA] * 100 + [BEN]:
        presence(login, jid, "subscribe")
    granted = [stanza.get("to") for stanza in login.take() if stanza.get("type") == "subscribed"]
    assert granted == ["ana@far.example"] * SUBSCRIPTIONS.account.count + ["ben@far.example"]


async def test_an_account_that_keeps_logging_in_is_published_only_so_often_and_a_command_still_counts(login):
    for _ in range(PRESENCES.count + 5):
        presence(login, ANA)
        presence(login, ANA, "unavailable")
    assert news(login) == [("member-login", ANA), ("member-logout", ANA)] * PRESENCES.count
    login.note(Seen(jid=ANA))
    presence(login, ANA, "unavailable")
    assert news(login) == [("member-login", ANA), ("member-logout", ANA)]
