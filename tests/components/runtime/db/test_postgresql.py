"""The hall counts on none of PostgreSQL's defaults, and on no session being its own."""

import asyncio
from contextlib import closing

import pytest
from sqlalchemy import text

import migrations
from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.runtime.db.heartbeat import Beat, Heartbeat, read
from deploy.doctor.check import Check
from deploy.doctor.storage import check_database, check_ledger
from tests.arbiter.card_room import play_hand
from tests.arbiter.stage import FOOLS_MATE, play, staged
from tests.lab.pgbouncer import pooled

pytestmark = pytest.mark.as_shipped

# A deferred trigger runs as its transaction commits, and so sees the setting by which that commit is made.
SPY = """
CREATE TABLE commits (wrote text, setting text);
CREATE FUNCTION spy() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN INSERT INTO commits VALUES (TG_TABLE_NAME, current_setting(''synchronous_commit'')); RETURN NULL; END';
CREATE CONSTRAINT TRIGGER spy AFTER INSERT ON actions INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION spy();
CREATE CONSTRAINT TRIGGER spy AFTER INSERT OR UPDATE ON heartbeats
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION spy()
"""
SESSION_STATE = """
SELECT name FROM pg_settings WHERE source = 'session' AND setting <> reset_val
UNION SELECT statement FROM pg_prepared_statements
UNION SELECT locktype FROM pg_locks WHERE pid = pg_backend_pid() AND locktype = 'advisory'
"""


async def ask(database, query):
    return await database.run(lambda connection: {*map(tuple, connection.execute(text(query)))})


@pytest.mark.parametrize(("default", "for_moves"), [("on", "on"), ("off", "on"), ("remote_apply", "remote_apply")])
async def test_through_one_pooled_session_moves_wait_for_the_disk_and_heartbeats_do_not(postgres, default, for_moves):
    with postgres.database(synchronous_commit=default) as direct, pooled(direct) as url:
        async with staged(url) as hall:
            await hall.database.run(lambda connection: connection.execute(text(SPY)))
            hearts = [Heartbeat(name, lambda: Beat(None)) for name in ("login", "rooms")]
            beating = [asyncio.create_task(heart.run(url)) for heart in hearts]
            for _ in range(8):  # The driver would prepare a statement once it had run five times.
                for heart in hearts:
                    heart.hurry()
                ana, ben = await hall.pair()
                await play(ana, ben, FOOLS_MATE)
                assert ana.state.view["outcome"]["reason"] == "checkmate"
            await play_hand(await hall.pair("poker"))
            for task in beating:
                task.cancel()
            await asyncio.wait(beating)

            assert hall.hall.journal.failures == 0
            assert await hall.database.run(read) == {"login": Beat("stopped"), "rooms": Beat("stopped")}
            assert await ask(hall.database, "TABLE commits") == {("actions", for_moves), ("heartbeats", "off")}
            assert await ask(hall.database, SESSION_STATE) == set()


async def test_migrate_and_doctor_work_through_a_pooler_and_leave_nothing_in_its_session(postgres):
    with postgres.database(synchronous_commit="off") as direct, pooled(direct) as url:
        migrations.upgrade(url)
        settings = Settings(domain="a.test", database=url, xmpp={"secret": "s"})
        assert "up to date" in check_database(settings)
        assert "every chip" in check_ledger(settings, Check(check_database, settings))
        with closing(Database(url)) as database:
            assert await ask(database, SESSION_STATE) == set()


async def test_a_transaction_has_its_own_isolation_and_encoding_whatever_the_defaults(postgres):
    with postgres.database(default_transaction_isolation="serializable", client_encoding="LATIN1") as url:
        migrations.upgrade(url)
        with closing(Database(url)) as database:
            assert await ask(database, "SELECT current_setting('transaction_isolation'), '♞'") == {
                ("read committed", "♞")
            }
