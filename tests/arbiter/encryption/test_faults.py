"""Whatever happens, the conversation works afterwards, and no move is lost or doubled."""

import sqlite3
import subprocess
from contextlib import closing

import pytest
from sqlalchemy import func, select

from arbiter.encryption import conversations, devices, key_lookups
from arbiter.hall import lifecycle
from components.runtime.db.database import Database
from components.runtime.db.schema import omemo_sessions
from deploy.backup import backup, restore
from tests.arbiter.cluster.troupe import troupe
from tests.arbiter.encrypting import encrypting
from tests.arbiter.encryption.games import UNREADABLE, encrypted_game, moves
from tests.arbiter.mishaps import Mishaps
from tests.arbiter.stage import ARBITER, DESK, play, staged
from tests.lab.omemo import NAMESPACE, is_encrypted


@pytest.fixture
def mishaps(hall, monkeypatch):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    (mishaps := Mishaps(hall, monkeypatch)).down_seconds = 5
    return mishaps


async def goes_on(hall, ana, ben):
    """After 1. e4, both can play and she can read."""
    await play(ben, ana, "e5 Nf3 Nc6")
    assert "2... Nc6" in ana.read
    assert await moves(hall) == "e2e4 e7e5 g1f3 b8c6"
    assert not any("e4" in body or "Nc6" in body for body in ana.in_the_clear)


async def test_a_move_and_the_ratchet_that_tells_of_it_share_a_commit(hall, game, monkeypatch):
    monkeypatch.setattr(conversations, "OVERTIME_SECONDS", 60)
    ana, _ = game
    hall.receive(await ana.seals("e4"))
    written = {key for _, row in hall.hall.journal._open.writes for key in row}
    assert {"action", "jid", "state"} <= written
    assert "1. e4" not in ana.read
    await hall.settle()
    assert "1. e4" in ana.read


@pytest.mark.parametrize("is_fatal", [False, True], ids=["failed", "killed"])
@pytest.mark.parametrize("is_stored", [False, True], ids=["lost", "stored"])
async def test_a_move_whose_commit_goes_wrong_is_played_once_when_it_comes_again(
    hall, game, mishaps, is_stored, is_fatal
):
    ana, ben = game
    move = await ana.seals("e4")
    mishaps.doom(0, is_stored=is_stored, is_fatal=is_fatal)
    await hall.feed(move)
    await mishaps.recover()
    assert (mishaps.count, await moves(hall)) == (1, "e2e4" if is_stored else "")
    assert is_fatal or "cannot store anything" in ana.in_the_clear[0]
    await hall.feed(move)
    if not (is_fatal or is_stored):  # She has been told to try again.
        await ana.says("e4")
    await goes_on(hall, ana, ben)
    assert ana.unreadable == []
    assert not any(UNREADABLE in body for body in ana.in_the_clear)


@pytest.mark.parametrize("commit", range(2))
@pytest.mark.parametrize("is_stored", [False, True], ids=["lost", "stored"])
async def test_a_kill_during_a_newcomers_first_message_leaves_a_working_session(hall, mishaps, commit, is_stored):
    ana = await encrypting(hall, "ana")
    mishaps.doom(commit, is_stored=is_stored, is_fatal=True)
    await ana.says("help")
    await mishaps.recover()
    assert mishaps.count == 1
    assert "challenge" in await ana.says("help")
    await hall.wait(1)
    assert "challenge" in await ana.says("help")
    assert ana.unreadable == []


async def test_a_standby_goes_on_with_the_ratchets_and_a_move_that_no_shard_got_can_come_again(tmp_path):
    async with troupe(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        ana, ben = await encrypted_game(hall)
        move = await ana.seals("e4")
        hall.hall.dispatcher.take = lambda call: None  # The lobby dies between reading it and passing it on.
        await hall.feed(move)
        await hall.freeze(ARBITER)
        await hall.launch(ARBITER)
        await hall.feed(move)
        await goes_on(hall, ana, ben)
        assert ana.unreadable == []
        assert not any(UNREADABLE in body for body in ana.in_the_clear)


async def test_a_repeat_is_dropped_without_a_word_even_after_a_restart(hall):
    ana, ben = await encrypting(hall, "ana"), await hall.person("ben")
    await hall.feed(first := await ana.seals(f"challenge {ben.bare} chess white"))
    await ben.says("accept")
    await hall.feed(move := await ana.seals("e4"))
    await goes_on(hall, ana, ben)
    await hall.crash()
    before = len(ana.stanzas)
    for repeat in (move, first, move):
        await hall.feed(repeat)
    assert ana.stanzas[before:] == []


async def test_a_repeat_that_is_too_old_to_be_known_is_still_not_done_twice(hall, monkeypatch):
    monkeypatch.setattr(devices, "REMEMBERED", 1)
    ana = await encrypting(hall, "ana")
    await hall.feed(first := await ana.seals("style letters"))
    await ana.says("style words")
    await hall.crash()
    await hall.feed(first)
    assert "challenge" in await ana.says("help")
    assert hall.hall.profiles.look(ana.bare) == "words"


async def test_messages_out_of_order_are_all_read(hall, game):
    ana, ben = game
    asking, move = await ana.seals("help"), await ana.seals("e4")
    await hall.feed(move)
    await hall.feed(asking)
    assert "help all" in ana.read
    await goes_on(hall, ana, ben)


async def test_a_damaged_message_gets_one_plain_answer_and_a_new_session(hall, game):
    ana, ben = game
    damaged = (await ana.seals("e4")).replace("<payload>", "<payload>AAAA")
    await hall.feed(damaged)
    await hall.feed(damaged)
    [answer] = ana.in_the_clear
    assert UNREADABLE in answer
    keys = [*filter(is_encrypted, ana.stanzas)][-1]
    assert [child.tag.rpartition("}")[2] for child in keys] == ["encrypted", "store"]  # Dino would show a marker.
    await ana.says("e4")
    await goes_on(hall, ana, ben)


async def test_a_move_that_crosses_the_halls_new_session_is_read_and_answered_in_the_new_one(hall, game):
    ana, ben = game
    damaged, move = (await ana.seals("help")).replace("<payload>", "<payload>AAAA"), await ana.seals("e4")
    await hall.feed(damaged)
    await hall.feed(move)
    assert "1. e4" in ana.read
    await goes_on(hall, ana, ben)
    assert ana.unreadable == []


@pytest.mark.parametrize(
    "content",
    [
        "<payload>AAAA</payload>",
        "<header sid='x'/><payload>AAAA</payload>",
        "<header sid='1'><key rid='{rid}'>é</key></header><payload>AAAA</payload>",
        "<header sid='1'><key rid='{rid}'/></header><payload>AAAA</payload>",
        "<header sid='{sid}'><key rid='{rid}'>MwAAAAAAAAAAAAAA</key></header><payload>AAAA</payload>",
        "<header sid='{sid}'><key rid='{rid}' prekey='1'>Mw==</key><iv>AA==</iv></header><payload>AAAA</payload>",
        "<header sid='{sid}'><key rid='7'>Mw==</key><iv>AA==</iv></header><payload>AAAA</payload>",
    ],
)
async def test_a_malformed_message_gets_one_plain_answer(hall, content):
    await (ana := await encrypting(hall, "ana")).says("help")
    content = content.format(sid=ana.device.id, rid=hall.hall.hall_keys.identity().device)
    await hall.feed(
        f"<message from='{ana.jid}' to='{DESK}'><encrypted xmlns='{NAMESPACE}'>{content}</encrypted></message>"
    )
    assert [UNREADABLE in body for body in ana.in_the_clear] == [True]
    assert "challenge" in await ana.says("help")


async def restored(hall, folder, copy):
    """Has the stage go on from a backup."""
    (config := folder / "restored.toml").write_text(
        "domain='hall.example'\ndatabase='sqlite:///new.db'\nxmpp.secret='s'"
    )
    restore(copy, config=config)
    hall.database = Database(f"sqlite:///{folder / 'new.db'}")
    await hall.crash()


@pytest.fixture
async def lost_evening(tmp_path):
    """A copy was made before the first move, and not by `backup`. Play went on, and then the copy was restored."""
    async with staged(f"sqlite:///{tmp_path / 'hall.db'}") as hall:
        ana, ben = await encrypted_game(hall, "chess 3 days")
        await hall.wait(1)
        with closing(sqlite3.connect(tmp_path / "hall.db")) as database:
            database.execute("VACUUM INTO ?", (str(tmp_path / "copy"),))
        await play(ana, ben, "d4 d5 c4 c6")
        assert "2... c6" in ana.read
        fingerprints = await ana.device.meet(DESK)
        await restored(hall, tmp_path, tmp_path / "copy")
        assert await ana.device.meet(DESK) == fingerprints
        yield hall, ana, ben
    hall.database.close()


async def test_after_a_restore_the_hall_speaks_first_and_the_next_move_is_read(lost_evening):
    hall, ana, ben = lost_evening
    await hall.wait(0)
    await ana.says("e4")
    await goes_on(hall, ana, ben)
    assert (ana.in_the_clear, ana.unreadable) == ([], [])


async def test_a_move_that_comes_before_the_hall_has_spoken_is_asked_for_again(lost_evening):
    hall, ana, ben = lost_evening
    assert UNREADABLE in await ana.says("e4")
    await ana.says("e4")
    await goes_on(hall, ana, ben)


@pytest.mark.parametrize("condition", ["forbidden", None])
async def test_what_cannot_be_encrypted_is_dropped_with_a_plain_line(lost_evening, condition):
    hall, ana, ben = lost_evening
    hall.pep.refusing[ana.bare] = condition
    await ben.says("resign")
    await hall.wait(key_lookups.TIMEOUT_SECONDS)
    assert {"cannot encrypt it" in body for body in ana.in_the_clear} == {True}


async def test_a_backup_has_the_identity_and_no_session_and_only_its_owner_can_read_it(database_url, tmp_path):
    (config := tmp_path / "hall.toml").write_text(f"domain='hall.example'\ndatabase='{database_url}'\nxmpp.secret='s'")
    async with staged(database_url) as hall:
        await encrypted_game(hall)
        assert await hall.database.run(lambda db: db.scalar(select(func.count()).select_from(omemo_sessions))) == 1
        backup(file := tmp_path / "monday", config=config)
    content = file.read_bytes()
    if not database_url.startswith("sqlite"):
        content = subprocess.run(["pg_restore", "--file=-", file], capture_output=True, check=True).stdout  # noqa: ASYNC221
    assert hall.hall.hall_keys.identity().secrets["seed"].encode() in content
    assert b"double_ratchet" not in content
    assert file.stat().st_mode & 0o077 == 0
