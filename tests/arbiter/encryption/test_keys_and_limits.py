"""The hall's own keys, the limits on what others can make it do, and what it keeps about them."""

import subprocess
import sys

import pytest
from sqlalchemy import event, func, select

from arbiter.encryption import conversations, devices, endpoint, hall_keys, plain_lines, publishing, reader
from arbiter.inbound import discovery
from arbiter.outbound.encrypted_players import has_omemo
from components.runtime.db.schema import omemo_identity, omemo_pre_keys
from components.runtime.rate_limits import Rate
from tablehall import Refusal
from tablehall.wire.protocol import DISCO_INFO
from tablehall.wire.xml import element
from tests.arbiter.cluster.troupe import SHARDS, troupe
from tests.arbiter.encrypting import encrypting
from tests.arbiter.encryption.games import UNREADABLE, encrypted_game
from tests.arbiter.stage import ARBITER, DESK, play, staged
from tests.lab.omemo import DEVICES, NAMESPACE, bundle_node, items, recipients

JUNK = f"<encrypted xmlns='{NAMESPACE}'><payload>AAAA</payload></encrypted>"


async def bundle(hall, person):
    return await person.asks(items(bundle_node(hall.hall.hall_keys.identity().device)), type="get")


async def offered(hall, person):
    return {key.get("preKeyId") for key in (await bundle(hall, person)).iterfind(".//{*}preKeyPublic")}


async def count(hall, table):
    return await hall.database.run(lambda db: db.scalar(select(func.count()).select_from(table)))


async def features(person):
    answer = await person.asks(element("query", xmlns=DISCO_INFO), type="get")
    return {feature.get("var") for feature in answer.iterfind(".//{*}feature")}


async def test_the_stored_fingerprint_is_the_one_that_a_client_sees_and_outlasts_a_restart(hall):
    hall.hall.encryption.tend_keys()
    await hall.settle()
    await hall.crash()
    [seen] = await (await encrypting(hall, "ana")).device.meet(DESK)
    stored = await hall.database.run(lambda db: db.scalars(select(omemo_identity.c.fingerprint)).all())
    assert stored == [seen.replace(" ", "")]


async def test_only_play_has_keys_and_it_asks_for_its_contacts_lists(hall):
    ana = await hall.person("ana")
    assert f"{DEVICES}+notify" in await features(ana)
    for to, node in ((ARBITER, DEVICES), (DESK, bundle_node(0))):
        with pytest.raises(Refusal):
            await ana.asks(items(node), to, "get")


async def test_a_used_pre_key_is_replaced_but_serves_another_newcomer_for_a_week(hall, monkeypatch):
    monkeypatch.setattr(hall_keys, "OFFERED", 1)
    ana, ben, cat = [await encrypting(hall, name) for name in ("ana", "ben", "cat")]
    before = await offered(hall, ana)
    first, second, late = [await person.seals("help") for person in (ana, ben, cat)]
    await hall.feed(first)
    assert len(before | await offered(hall, ana)) == 2
    await hall.crash()
    await hall.feed(second)
    assert "challenge" in ben.read
    hall.days_later = 8
    hall.hall.encryption.tend_keys()
    await hall.feed(late)
    assert await count(hall, omemo_pre_keys) == 1
    assert [UNREADABLE in body for body in cat.in_the_clear] == [True]
    assert "challenge" in await cat.says("help")


async def test_the_signed_pre_key_changes_monthly_and_the_one_before_it_still_serves(hall):
    ana = await encrypting(hall, "ana")
    first, before = await ana.seals("help"), await bundle(hall, ana)
    hall.days_later = 31
    assert (await bundle(hall, ana)).findtext(".//{*}signedPreKeyPublic") != before.findtext(".//{*}signedPreKeyPublic")
    await hall.feed(first)
    assert "challenge" in ana.read
    assert "challenge" in await (await encrypting(hall, "ben")).says("help")


async def test_past_the_limit_a_new_device_replaces_the_longest_silent(hall, monkeypatch):
    monkeypatch.setattr(devices, "MOST_DEVICES", 2)
    ids = []
    for name in ("old", "phone", "tablet"):
        ids.append((ana := await encrypting(hall, "ana", name)).device.id)
        assert "challenge" in await ana.says("help")
    assert recipients(ana.stanzas[-1]) == {*ids[1:]}


async def test_requests_for_the_bundle_are_limited(strict_hall):
    ana = await strict_hall.person("ana")
    for _ in range(publishing.BUNDLES.account.count):
        assert len(await offered(strict_hall, ana)) == hall_keys.OFFERED
    with pytest.raises(Refusal, match="Too many requests for keys"):
        await offered(strict_hall, ana)


async def test_a_flood_of_unreadable_messages_gets_few_answers(strict_hall):
    ana = await strict_hall.person("ana")
    for _ in range(endpoint.MESSAGES.account.count + 10):
        await ana.says("", extra=JUNK)
    *answers, last = ana.bodies
    assert [UNREADABLE in body for body in answers] == [True] * plain_lines.ANSWERS.count
    assert "Too many encrypted messages" in last


async def test_new_sessions_are_limited_and_the_refused_message_can_come_again(strict_hall, monkeypatch):
    monkeypatch.setattr(reader, "NEW_SESSIONS", reader.NEW_SESSIONS._replace(account=Rate("new", 1, 60, "sessions")))
    await (await encrypting(strict_hall, "ana")).says("help")
    tablet = await encrypting(strict_hall, "ana", "tablet")
    await strict_hall.feed(message := await tablet.seals("help"))
    assert "Too many sessions" in tablet.read
    await strict_hall.wait(60)
    await strict_hall.feed(message)
    assert "challenge" in tablet.read


async def test_a_move_reads_nothing_and_writes_only_its_own_players_sessions(hall, game):
    ana, ben = game
    await (await encrypting(hall, "cat")).says("help")
    statements = []

    def listen(db):
        event.listen(db, "before_cursor_execute", lambda *call: statements.append(call[2:4]))

    await hall.database.run(listen)
    await play(ana, ben, "e4 e5")
    ours = [(sql, repr(values)) for sql, values in statements if "omemo" in sql or "encrypted" in sql]
    assert {sql.split(" (")[0] for sql, _ in ours} == {"INSERT INTO omemo_sessions"}
    assert {(ana.bare in values, "cat@" in values) for _, values in ours} == {(True, False)}


async def test_sessions_leave_memory_and_come_back(hall, monkeypatch):
    monkeypatch.setattr(conversations, "MOST_CACHED", 1)
    people = [await encrypting(hall, name) for name in ("ana", "ben", "cat")]
    for person in people * 2:
        assert "challenge" in await person.says("help")
    assert len(hall.hall.conversations) == 1


async def test_a_crowds_messages_let_a_plain_move_pass_between_them(hall, monkeypatch):
    ana, ben = await hall.pair()
    await (cat := await encrypting(hall, "cat")).says("help")
    messages, before = [await cat.seals(f"style {style}") for style in ("letters", "pieces", "words")], len(cat.bodies)
    monkeypatch.setattr(conversations, "SLICE_SECONDS", 0)
    for message in messages:
        hall.receive(message)
    assert len(hall.hall.conversations.get(cat.bare).jobs) >= 2
    await ana.says("e4")
    assert "1. e4" in ben.read
    assert (len(cat.bodies) - before, hall.hall.profiles.look(cat.bare)) == (3, "words")


async def test_my_data_names_the_devices_and_no_key(hall, game):
    ana, _ = game
    data = (await ana.commands("my data")).data
    assert [row["jid"] for row in data["encrypted_players"]] == [ana.bare]
    assert [(device["id"], len(device)) for device in data["omemo_sessions"][0]["devices"]] == [(ana.device.id, 2)]


async def test_erasure_deletes_the_sessions_and_whoever_comes_back_gets_a_new_one(any_hall):
    await (ana := await encrypting(any_hall, "ana")).says("help")
    assert "is erased" in await ana.says(f"erase me {ana.bare}")
    await any_hall.wait(60)
    assert await any_hall.naming("ana@") == set()
    assert not any(ana.bare in hall.encrypted for hall in any_hall.halls)
    assert UNREADABLE in await ana.says("help")
    assert "challenge" in await ana.says("help")


async def test_an_erasure_that_is_refused_leaves_the_game_encrypted(game):
    ana, _ = game
    assert "still sit" in await ana.says(f"erase me {ana.bare}")
    assert ana.in_the_clear == []


async def test_a_shard_learns_who_plays_encrypted_though_it_has_missed_the_note(tmp_path):
    async with troupe(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        deaf = hall.arbiters.pop(SHARDS[0])
        await (ana := await encrypting(hall, "ana")).says("help")
        hall.arbiters[SHARDS[0]] = deaf
        assert ana.bare not in deaf.hall.encrypted
        deaf.on_connection(True)
        await hall.settle()
        assert all(ana.bare in one.encrypted for one in hall.halls)


@pytest.fixture
def uninstall(monkeypatch):
    """Takes the extra away."""

    def forget():
        has_omemo.cache_clear()
        discovery._description.cache_clear()

    def uninstall():
        monkeypatch.setitem(sys.modules, "oldmemo", None)
        forget()

    yield uninstall
    forget()


async def test_without_the_extra_the_hall_has_no_keys_and_says_to_turn_encryption_off(tmp_path, uninstall):
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        await encrypted_game(hall)
        uninstall()
        await hall.crash()
        ana = await hall.person("ana")
        assert not any(NAMESPACE in feature for feature in await features(ana))
        with pytest.raises(Refusal):
            await ana.asks(items(DEVICES), type="get")
        assert "Turn it off for this chat" in await ana.says("This is OMEMO", extra=JUNK)
        assert "1. e4" in await ana.says("e4")


def test_an_arbiter_imports_none_of_the_libraries_until_they_are_needed():
    code = "import sys, arbiter.service; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, text=True).stdout.split()
    assert "arbiter.encryption.endpoint" in modules
    assert {"omemo", "oldmemo", "x3dh", "xeddsa", "doubleratchet"}.isdisjoint(modules)
