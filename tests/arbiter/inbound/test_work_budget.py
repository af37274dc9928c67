"""Requests are charged by what they cost, and no flood has a player's move refused."""

import pytest

from arbiter.inbound import work_budget
from arbiter.inbound.admission import CALLS
from arbiter.inbound.work_budget import ACCOUNT_MILLISECONDS, JOINT_MILLISECONDS, MOST_MILLISECONDS, price
from components.runtime.costs import Cost
from components.runtime.xmpp import room_notes
from tablehall import Refusal
from tablehall.wire.protocol import NS
from tests.arbiter.stage import ARBITER, FOOLS_MATE, HOUSE, play

AFFORDED = ACCOUNT_MILLISECONDS // MOST_MILLISECONDS
COSTLY = r"Too many costly requests of this kind\. Try again in 1 s"


@pytest.fixture
def all_is_costly(monkeypatch):
    monkeypatch.setattr(work_budget, "price", lambda cost: MOST_MILLISECONDS)


async def old_tables(hall, count):
    """The ids of tables that have left memory."""
    ids = []
    for number in range(count):
        white, black = await hall.pair(names=(f"white{number}", f"black{number}"))
        await play(white, black, FOOLS_MATE)
        ids.append(white.state.table)
    await hall.wait(1000)
    return ids


@pytest.mark.parametrize(
    ("on_loop", "elsewhere", "milliseconds"),
    [(0.0005, 0.002, 0), (0.006, 0, 50), (0, 0.052, 50), (3, 0, MOST_MILLISECONDS)],
)
def test_a_cheap_request_is_free_the_loop_is_dear_and_one_request_has_a_top_price(on_loop, elsewhere, milliseconds):
    cost = Cost()
    cost.on_loop, cost.elsewhere = on_loop, elsewhere
    assert price(cost) == pytest.approx(milliseconds)


@pytest.mark.usefixtures("all_is_costly")
@pytest.mark.parametrize("words", ["help", "history 9999", "top", "my data", "who"])
async def test_a_costly_command_is_refused_until_its_budget_refills_and_no_other_is(strict_hall, words):
    ana, ben = await strict_hall.pair()
    for _ in range(AFFORDED):
        await ana.commands(words)
    with pytest.raises(Refusal, match=COSTLY) as refused:
        await ana.commands(words)
    assert refused.value.condition == "limited"
    await ben.commands(words)
    await play(ana, ben, "e4 e5 d4 d5 c4 c5 b4 b5 resign")
    assert (ana.state.status, ana.state.seq) == ("finished", 10)
    await strict_hall.wait(1)
    await ana.commands(words)


@pytest.mark.parametrize("words", ["export", "history", "top"])
async def test_a_heavy_read_is_measured_and_keeps_out_of_the_thread_that_commits(strict_hall, monkeypatch, words):
    ana, ben = await strict_hall.pair()
    await play(ana, ben, FOOLS_MATE)
    measured = []
    with monkeypatch.context() as patch:
        patch.setattr(work_budget, "price", measured.append)
        patch.setattr(strict_hall.database, "run", None)
        await ana.commands(words)
    assert [cost.elsewhere > 0 for cost in measured] == [True]


@pytest.mark.usefixtures("all_is_costly")
async def test_state_queries_and_unknown_words_are_charged_for(strict_hall):
    ana, _ = await strict_hall.pair()
    for _ in range(AFFORDED):
        await ana.looks_at(ana.state.jid)
        await ana.says("resignation")
    for request in (ana.looks_at(ana.state.jid), ana.commands("resignation")):
        with pytest.raises(Refusal, match=COSTLY):
            await request


@pytest.mark.usefixtures("all_is_costly")
@pytest.mark.parametrize(("type", "payload"), [("get", "<state xmlns='{}'/>"), ("set", "<act xmlns='{}'>e4</act>")])
async def test_a_burst_of_requests_loads_only_as_many_old_tables_as_it_can_pay_for(strict_hall, type, payload):
    ids, eve = await old_tables(strict_hall, AFFORDED + 2), await strict_hall.person("eve")
    for id in ids:
        strict_hall.receive(f"<iq from='{eve.jid}' to='{id}@{ARBITER}' type='{type}' id='q'>{payload.format(NS)}</iq>")
    await strict_hall.settle()
    assert len(strict_hall.hall.tables) == AFFORDED


@pytest.mark.usefixtures("all_is_costly")
async def test_joining_old_tables_rooms_is_charged_for(strict_hall):
    ids, eve = await old_tables(strict_hall, AFFORDED + 1), await strict_hall.person("eve")
    for id in ids:
        await eve.joins(id)
    assert [(denial.room, denial.for_now) for denial in strict_hall.notes(room_notes.Deny)] == [(ids[-1], True)]


@pytest.mark.usefixtures("all_is_costly")
@pytest.mark.parametrize(("domain", "who"), [("example.net", "your server"), ("guest.hall.example", "guests")])
async def test_many_accounts_share_a_budget_which_never_keeps_a_player_from_their_table(strict_hall, domain, who):
    ana, _ = await strict_hall.pair(names=(f"ana@{domain}", f"ben@{domain}"))
    answers = []
    for number in range(JOINT_MILLISECONDS // MOST_MILLISECONDS):
        eve = await strict_hall.person(f"eve{number}@{domain}")
        answers += [await eve.says(f"board {ana.state.table}") for _ in range(2)]
    eve = await strict_hall.person(f"eve@{domain}")
    answers += [await eve.says(f"board {ana.state.table}") for _ in range(2)]
    assert any(f"of this kind from {who}" in answer for answer in answers)
    for words in ("board", f"board {ana.state.table}"):
        assert "Too many" not in await ana.says(words)


@pytest.mark.usefixtures("all_is_costly")
async def test_the_house_is_not_charged(strict_hall):
    bot = await strict_hall.person(HOUSE[0])
    assert {(await bot.commands("games")).kind for _ in range(AFFORDED + 1)} == {"games"}


async def test_a_move_is_taken_when_others_on_the_players_server_have_used_up_its_commands(strict_hall):
    ana, ben = await strict_hall.pair()
    strict_hall.hall.limits.overdraw(CALLS.domain, "example.net", CALLS.domain.count)
    assert "Too many commands from your server" in await ana.says("who")
    await ana.says("e4")
    await ben.acts("e5")
    assert ana.state.seq == 3
