"""What someone is told who is leaving a poker table, or sits out there."""

import pytest

from tests.arbiter.card_room import BANK, PAUSE, TURN, play_hand, seated, three_handed, to_act


@pytest.mark.parametrize("style", ["quiet", "full"])
@pytest.mark.parametrize("game", ["poker 3max", "poker sng 3max"])
@pytest.mark.parametrize("is_turn", [True, False])
async def test_whoever_stands_is_asked_for_no_action(hall, game, style, is_turn):
    people = await (seated(hall, game) if "sng" in game else three_handed(hall))
    leaver = next(one for one in people if one.state.my_turn == is_turn)
    await leaver.says(f"style {style}")
    heard = len(leaver.bodies)
    await leaver.says("stand")
    for _ in people:
        await hall.wait(0)
        if mover := to_act(people):
            await mover.says("call any")
    told = "".join(leaver.bodies[heard:])
    assert ("leaves after this deal" in told, "Your turn" in told) == (True, False)


async def test_an_action_from_someone_who_sits_out_points_the_way_back(hall):
    people = await three_handed(hall)
    away = to_act(people)
    await hall.wait(TURN + BANK)
    await play_hand(people)
    present = next(one for one in people if one is not away)
    assert await present.says("call") == "That hand is over. Wait for the next deal."
    for pause in (0, PAUSE):
        await hall.wait(pause)
        assert (await away.says("call")).startswith('You are sitting out. Type "back"')


@pytest.mark.parametrize(("seats", "names"), [("3max", "ana ben cat"), ("heads-up", "ana ben")])
@pytest.mark.parametrize(("style", "is_gone"), [("auto", False), ("quiet", False), ("full", True)])
async def test_a_sit_and_go_says_nothing_of_the_hands_that_one_sits_out(hall, seats, names, style, is_gone):
    people = ana, *_ = await seated(hall, f"poker sng {seats}", names)
    await ana.says(f"style {style}")
    for person in people:
        await person.says("sit out")
    await play_hand(people)
    if is_gone:
        await ana.log("logout")
    heard = len(ana.bodies)
    for _ in range(30):
        await hall.wait(PAUSE)
    assert (people[-1].state.view["hand"] > 20, ana.bodies[heard:]) == (True, [])
    await hall.wait(600)
    await hall.wait(PAUSE)
    [told] = ana.bodies[heard:]
    assert "the stacks decide" in told
