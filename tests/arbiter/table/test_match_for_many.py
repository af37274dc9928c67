"""Games for three and more: filling the seats, dropping out, offers to several, and places."""

import pytest

from arbiter.table.base import WAITING_SECONDS
from arbiter.table.terms import read_terms, read_terms_for_two
from tablehall import Format, Position, Refusal, load_game
from tablehall.seconds import DAY
from tests.arbiter.card_room import house
from tests.arbiter.stage import ADMIN

NAMES = ("ana", "ben", "cem", "dot")


@pytest.fixture(autouse=True)
def loaded_dice(monkeypatch):
    """Every die shows a 1, so a bid of 2s is always a lie."""
    dice = load_game("dice")
    deal = dice.deal

    def all_ones(*table):
        if dealt := deal(*table):
            dealt.setup["rolls"] = [[[1, 1, 1] for _ in cups] for cups in dealt.setup["rolls"]]
        return dealt

    monkeypatch.setattr(dice, "deal", all_ones)


async def seated(hall, count, options=""):
    people = [await hall.person(name) for name in NAMES[:count]]
    for person in people:
        await person.says(f"seek dice {count} {options}")
    return people


async def bid_once_each(people):
    for face, person in enumerate(people, 1):
        await person.says(f"bid 1 {face}")


async def view(person):
    return (await person.looks_at(person.state.jid)).view


async def loses_every_die(liar, doubter):
    for _ in range(3):
        await liar.says("bid 2 6")
        await doubter.says("liar")


async def test_seeks_fill_a_table_and_those_who_wait_see_how_full_it_is(any_hall):
    ana, ben, cem, dot = [await any_hall.person(name) for name in NAMES]
    assert "2 more players (1 of 3 seats taken)" in await ana.says("seek dice 3")
    await dot.says("seek dice 4")
    await ben.says("seek dice 3 players")
    assert "1 more player (2 of 3 seats taken)" in ana.read
    assert "already" in await ben.says("seek dice")
    assert (await ben.commands("my status")).data["tables"][0]["missing"] == 1
    await ana.says("cancel")
    assert (ana.state.seat, ben.state.view["players"]) == (None, [None, ben.bare, None])
    await cem.says("seek dice 3")
    await ana.says("seek dice 3")
    assert (ben.state.status, ben.state.view["players"]) == ("playing", [cem.bare, ben.bare, ana.bare])
    assert dot.state.status == "waiting"
    await dot.says("cancel")
    assert dot.state.status == "finished"


async def test_a_number_of_players_is_honoured_or_refused(hall, monkeypatch):
    ana = await hall.person("ana")
    for words in ("seek dice 7", "seek dice 1", "seek chess 3", "seek nim 3 players", "tournament swiss 3 dice 3"):
        with pytest.raises(Refusal) as refused:
            await ana.commands(words)
        assert refused.value.condition == "malformed", words
    assert [read_terms_for_two(words).format.seats for words in ("dice", "dice 3+2", "dice 3", "dice 5")] == [
        2,
        2,
        3,
        5,
    ]
    monkeypatch.setattr(load_game("nim"), "configure", lambda words, seats=None: Format("deaf", min(seats or 2, 4)))
    assert [read_terms(words).format.seats for words in ("nim", "nim 3", "nim 4 players")] == [2, 3, 4]
    with pytest.raises(Refusal, match="cannot seat 5 players"):
        read_terms("nim 5")


async def test_the_others_play_on_after_a_resignation_and_everyone_gets_a_place(any_hall):
    ana, ben, cem, dot = await seated(any_hall, 4)
    await ana.says("bid 1 1")
    told = await cem.says("resign")
    assert "cem resigns.\nThe others roll again without cem.\ncem finishes in place 4." in told
    assert "cem resigns" in dot.read
    assert (cem.state.seat, ana.state.status, ana.state.turn) == (None, "playing", (1,))
    assert "no free seat" in await cem.says(f"sit {ana.state.table}")
    await loses_every_die(ben, dot)
    assert "ben finishes in place 3" in ben.read
    assert "You are out" in await ben.says("resign")
    await loses_every_die(dot, ana)
    outcome = {"scores": [1, 0, 0, 0], "reason": "keeping the last dice", "places": [1, 3, 4, 2]}
    assert ben.state.view["outcome"] == outcome
    for person in ana, ben, cem:
        assert "Places: 1. ana, 2. dot, 3. ben, 4. cem." in person.read
    assert cem.notices("won")[0].data["places"] == [1, 3, 4, 2]
    assert "place 4 of 4" in await cem.says("history")
    assert (await dot.commands("history")).data["games"][0].items() >= {"place": 2, "places": 4, "score": 0}.items()
    assert f"3. {ben.bare}\n4. {cem.bare}" in await ana.says("export")

    await cem.says("rematch")
    await ana.says("rematch")
    assert "already" in await ana.says("rematch")
    await ben.says("accept")
    await dot.says("accept")
    assert (cem.state.status, cem.state.view["players"]) == ("playing", [cem.bare, ana.bare, ben.bare, dot.bare])


async def test_drop_outs_and_a_half_agreed_draw_survive_a_restart(hall):
    ana, ben, cem, dot = await seated(hall, 4)
    await dot.says("resign")
    await ana.says("draw")
    await ben.says("accept")
    assert "Yet to agree: cem." in ana.read
    before = await view(cem)
    await hall.crash()
    assert await view(cem) == before
    assert before["offer"] == {"kind": "draw", "seat": 0, "waiting": [2]}
    assert "waits for the others" in await ben.says("draw")
    assert "a draw by agreement. Places: 1. ana, 1. ben, 1. cem, 4. dot." in await cem.says("draw")
    await hall.crash()
    assert (await view(ana))["outcome"] == {"scores": [0.5, 0.5, 0.5, 0], "reason": "agreement", "places": [1, 1, 1, 4]}
    assert "place 4 of 4" in await dot.says("history")


async def test_a_takeback_needs_everyone_and_cannot_undo_a_drop_out(hall):
    ana, ben, cem, dot = people = await seated(hall, 4)
    await bid_once_each(people)
    assert "too late to abort" in await ana.says("abort")
    await ana.says("draw")
    await cem.says("decline")
    assert "offer" not in ana.state.view
    await dot.says("takeback")
    for person in ana, ben, cem:
        assert dot.state.turn == (0,)
        await person.says("accept")
    assert (dot.state.turn, dot.state.view["bid"]["face"]) == ((3,), 3)
    await ana.says("resign")
    assert "has gone out since" in await cem.says("takeback")


async def test_a_flag_and_a_claim_each_take_out_one_player(hall):
    ana, ben, cem, dot = people = await seated(hall, 4, "1+0")
    await bid_once_each(people)
    await hall.wait(63)
    assert (ana.state.seat, ana.state.view["seats_out"]) == (0, [{"seat": 0, "place": 4}])
    await ana.says("stand")
    await dot.log("logout")
    await ben.log("logout")
    await hall.wait(41)
    assert "ben has not come back" in await cem.says("claim")
    assert (cem.state.status, cem.state.turn) == ("playing", (2,))
    await cem.says("resign")
    assert cem.state.view["outcome"] == {"scores": [0, 0, 0, 1], "reason": "resignation", "places": [4, 3, 2, 1]}


async def test_a_no_show_drops_out_and_a_game_to_which_nobody_comes_is_aborted(hall):
    ana, ben, _ = await seated(hall, 3)
    await hall.wait(61)
    assert (ana.state.seat, ben.state.status) == (None, "playing")
    assert "cannot be aborted" in await ben.says("abort")
    await hall.wait(61)
    assert ben.state.view["outcome"] == {"scores": [], "reason": "abort"}


async def test_the_others_play_on_after_a_ban_and_an_erasure(any_hall):
    ana, ben, cem, dot = await seated(any_hall, 4)
    await (await any_hall.person(ADMIN)).says(f"ban {dot.bare}")
    assert "dot forfeits the game" in ben.read
    await ana.says("resign")
    assert "Your data is erased" in await ana.says(f"erase me {ana.bare}")
    await cem.says("resign")
    assert ben.state.view["outcome"]["places"] == [3, 1, 2, 4]
    assert not await any_hall.naming(ana.bare)


async def test_a_game_that_cannot_take_a_seat_out_has_it_played_by_its_timeout(hall, monkeypatch):
    cups = type(load_game("dice").start({"rolls": [[[]]]}))
    monkeypatch.setattr(cups, "withdrawal", Position.withdrawal)
    monkeypatch.setattr(cups, "timeout", lambda position, seat: position.legal()[-1])
    ana, ben, cem = await seated(hall, 3)
    await ben.says("resign")
    await hall.crash()
    for _ in range(3):
        await ana.says("bid 2 6")
        await hall.wait(0)
    assert cem.state.view["counts"] == [0, 3, 3]
    assert (cem.state.view["outcome"]["scores"], cem.state.view["outcome"]["places"]) == ([0, 0, 1], [2, 3, 1])


async def test_a_host_fills_the_seats_with_friends_and_the_house(any_hall):
    bots = await house(any_hall)
    ana, ben, cem = [await any_hall.person(name) for name in NAMES[:3]]
    assert "ben@example.net is invited" in await ana.says(f"challenge {ben.bare} dice 4")
    await ana.says("invite cem")
    await ben.says("accept")
    assert "Only the table's host" in await ben.says("add bot")
    for words in ("add bot", "add bot"):
        await ana.says(words)
    assert (ana.state.status, ana.state.view["bots"]) == ("playing", [2, 3])
    assert "has begun" in await ana.says("remove bot")
    assert "nothing to accept" in await cem.says("accept")
    await ben.says("abort")

    assert "takes 4 house bots, and the hall has 3" in await cem.says("play dice 5")
    await cem.says("play dice 4")
    assert {*cem.state.view["players"]} == {cem.bare, *(bot.bare for bot in bots)}
    await cem.says("resign")
    assert cem.state.view["outcome"]["places"] == [4, 1, 1, 1]
    await cem.says("rematch")
    assert (cem.state.status, cem.state.view["bots"]) == ("playing", [1, 2, 3])


async def test_those_who_have_dropped_out_are_told_when_the_game_is_called_off(any_hall):
    ana, _, cem = await seated(any_hall, 3)
    await cem.says("resign")
    await (await any_hall.person(ADMIN)).says(f"abort table {ana.state.table}")
    assert "does not count" in cem.notices("won")[0].text
    assert [one["score"] for one in (await cem.commands("history")).data["games"]] == [None]


async def test_a_correspondence_table_fills_over_days_while_its_players_are_offline(hall):
    ana, ben, cem = [await hall.person(name) for name in NAMES[:3]]
    await ana.says("seek dice 3 3d")
    await cem.says("seek dice 4 3d")
    await ana.log("logout")
    await hall.wait(WAITING_SECONDS + 1)
    await ben.says("seek dice 3 3d")
    assert (ben.state.view["players"], cem.state.status) == ([ana.bare, ben.bare, None], "waiting")
    await hall.wait(7 * DAY - WAITING_SECONDS)
    assert (ben.state.status, cem.state.status) == ("waiting", "finished")


async def test_nobody_is_told_of_claims_at_a_table_that_is_still_filling(hall):
    ana, ben = [await hall.person(name) for name in NAMES[:2]]
    for person in ana, ben:
        await person.says("seek dice 3")
    await ana.log("logout")
    assert not ben.notices("gone")
