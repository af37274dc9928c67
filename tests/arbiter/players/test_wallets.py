"""Grants, top-ups, the settling of a hand, and the audit."""

import time

import pytest
from sqlalchemy import delete, func, insert, select, text, update
from sqlalchemy.exc import IntegrityError

from arbiter.hall import lifecycle
from components.runtime.db.schema import actions, profiles, tables, transfers
from tablehall.seconds import DAY
from tests.arbiter.card_room import audit, booked, play_hand, seated, stack, stack_the_deck, to_act, wallet
from tests.arbiter.stage import staged


@pytest.fixture
def pass_days(monkeypatch):
    now = [time.time()]
    monkeypatch.setattr(time, "time", lambda: now[0])
    return lambda days: now.insert(0, now[0] + days * DAY)


async def ben_loses_a_duel(hall, blinds):
    ana, ben = await hall.pair(f"poker {blinds}")
    await play_hand([ana, ben], ana="all in", ben="all in")
    return ben


async def test_the_grant_is_given_once(hall):
    ana = await hall.person("ana")
    assert await ana.says("chips") == "You have 10,000 chips. They are play money."
    await hall.crash()
    await ana.says("open poker")
    assert "9,800 chips, and 200 more on tables" in await ana.says("chips")
    assert await booked(hall, "grant") == [("mint", "wallet ana@example.net", 10_000)]


async def test_stakes_beyond_the_wallet_are_refused(hall):
    [ana] = await seated(hall, "poker 100/200", "ana")
    assert "That takes 20,000 chips, and you have 10,000." in ana.read
    assert ana.states == []


async def test_the_broke_are_topped_up_once_a_day(hall, monkeypatch, pass_days):
    stack_the_deck(monkeypatch, ana="As Ad", ben="Ks Kd")
    assert await wallet(await ben_loses_a_duel(hall, "50/100")) == 1000
    ben = await ben_loses_a_duel(hall, "3/6")
    pass_days(0.99)
    await hall.crash()
    assert await wallet(ben) == 400
    pass_days(0.02)
    assert (await wallet(ben), await audit(hall)) == (1000, [])


@pytest.mark.parametrize("game", ["poker 50/100", "poker sng 10000"])
async def test_parking_chips_on_a_table_earns_no_top_up(hall, pass_days, game):
    [ana] = await seated(hall, game, "ana")
    pass_days(2)
    await hall.crash()
    assert (await wallet(ana), await booked(hall, "top-up")) == (0, [])


@pytest.mark.parametrize("table", ["transfers", "actions"])
async def test_a_hand_settles_with_its_last_action_or_neither_is_kept(database_url, monkeypatch, table):
    monkeypatch.setattr(lifecycle, "RETRY_SECONDS", 0)
    async with staged(database_url) as hall:
        people = await seated(hall, "poker", "ana ben")
        await to_act(people).says("raise 6")
        folder = to_act(people)
        only = "WHERE reason = 'game 1'" if table == "transfers" else ""
        column = "reason" if table == "transfers" else "table_id"
        await hall.database.run(lambda db: db.execute(text(f"CREATE UNIQUE INDEX one ON {table} ({column}) {only}")))
        assert "cannot store" in await folder.says("fold")
        assert await hall.database.run(lambda db: db.scalar(select(func.count()).select_from(actions))) == 1
        assert (await booked(hall, "game 1"), stack(folder), folder.state.my_turn) == ([], 200, True)

        await hall.database.run(lambda db: db.execute(text("DROP INDEX one")))
        await folder.says("fold")
        await hall.crash()
        assert [amount for *_, amount in await booked(hall, "game 1")] == [2, 2]
        assert (stack(folder), await audit(hall)) == (198, [])


def add_to_a_stack(db):
    for id, standing in db.execute(select(tables.c.id, tables.c.standing)).all():
        standing["seats"][0]["stack"] += 1
        db.execute(update(tables).where(tables.c.id == id).values(standing=standing))


def overdraw(db):
    db.execute(insert(transfers).values(made_at=0, source="wallet eve", target="house", amount=5, reason="none"))


TAMPERINGS = {
    "holds 9801 chips, but the ledger says 9800": lambda db: db.execute(update(profiles).values(chips=9801)),
    "holds 201 chips, but the ledger says 200": add_to_a_stack,
    "holds 200 chips, but the ledger says 0": lambda db: db.execute(delete(transfers)),
    "holds 0 chips, but the ledger says 200": lambda db: db.execute(update(tables).values(status="finished")),
    "cannot be read": lambda db: db.execute(update(tables).values(standing={})),
    "'wallet eve' holds 0 chips, but the ledger says -5": overdraw,
}


@pytest.mark.parametrize("complaint", TAMPERINGS)
async def test_the_audit_catches_a_tampered_database(database_url, complaint):
    async with staged(database_url) as hall:
        await seated(hall, "poker", "ana ben")
        assert await audit(hall) == []
        await hall.database.run(TAMPERINGS[complaint])
        assert any(complaint in fault for fault in await audit(hall))


async def test_the_database_itself_refuses_an_overdraft(database_url):
    async with staged(database_url) as hall:
        await seated(hall, "poker", "ana")
        with pytest.raises(IntegrityError, match="no_overdraft"):
            await hall.database.run(lambda db: db.execute(update(profiles).values(chips=-1)))


async def test_the_audit_catches_a_prize_pool_that_has_been_dipped_into(hall):
    ana, _ = await seated(hall, "poker sng heads-up", "ana ben")
    pot = f"pot {ana.state.table}"
    theft = insert(transfers).values(made_at=0, source=pot, target="house", amount=5, reason="prize")
    await hall.database.run(lambda db: db.execute(theft))
    assert await audit(hall) == [f"{pot!r} holds 200 chips, but the ledger says 195"]
