"""A move is played only as the user meant it: once, in the position on screen, and never once shown as undone."""

from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from tablehall import Refusal
from tests.browser.loop import async_fixture
from tests.browser.visitor import PLAY
from tests.browser.wire import Wire


@async_fixture
async def game(visit, member):
    """Ana, in a browser, has White against Ben after 1. e4 e5."""
    ben, ana = await member("ben"), await visit()
    wire = await Wire.of(ana)
    await ben.commands("open chess black", PLAY)
    await ana.opens(f"/tables/{(await ben.sees()).table}?sit")
    await ana.types("Move", "e4")
    await replies(ben, "e2e4", "e5")
    await ana.has_moves("e4 e5")
    return SimpleNamespace(ana=ana, ben=ben, wire=wire)


async def replies(ben, to, move):
    await ben.acts(move, await ben.sees(lambda state: state.view["last"] == to))


async def shows(ana, pieces):
    await expect(ana.page.get_by_role("img", name=pieces)).to_be_visible()


async def premoves(ana, origin, target):
    await ana.drags(origin, target)
    await expect(ana.page.locator("square.current-premove:visible")).to_have_count(2)


async def has_no_premove(ana):
    await expect(ana.page.locator("square.current-premove:visible")).to_have_count(0)


async def test_a_premove_answers_one_move_and_no_takeback_step_back_or_reconnection(game):
    ana, ben, wire = game.ana, game.ben, game.wire
    await ana.drags("g1", "f3")
    await ana.has_moves("e4 e5 Nf3")
    await premoves(ana, "a2", "a3")
    await ana.presses("Takeback")
    await ben.commands("accept", (await ben.sees(lambda state: "offer" in state.view)).jid)
    await ana.has_moves("e4 e5")
    await has_no_premove(ana)

    await ana.drags("b1", "c3")
    await ana.has_moves("e4 e5 Nc3")
    await premoves(ana, "a2", "a3")
    await ana.presses("Step back")
    await ana.presses("Step forward")
    await has_no_premove(ana)

    await premoves(ana, "a2", "a3")
    await wire.cut()
    await has_no_premove(ana)
    await ana.drags("a2", "a3")
    await replies(ben, "b1c3", "Nc6")
    wire.mend()
    await ana.has_moves("e4 e5 Nc3 Nc6")

    await ana.drags("d2", "d3")
    await premoves(ana, "h2", "h3")
    await replies(ben, "d2d3", "d6")
    await ana.has_moves("e4 e5 Nc3 Nc6 d3 d6 h3")

    await premoves(ana, "a2", "a3")
    await ben.commands("resign", ben.state.jid)
    await ana.sees("You win")
    await has_no_premove(ana)
    assert wire.count("a3") == 0


@pytest.mark.slow
async def test_a_move_without_a_connection_is_never_sent_and_one_that_has_left_stays_on_the_board(game):
    ana, ben, wire = game.ana, game.ben, game.wire
    await wire.cut()
    await expect(ana.page.locator(".account .dot.on")).to_have_count(0)
    await ana.drags("d1", "h5")
    await ana.sees("that was not sent")
    await shows(ana, "queen d1")
    wire.mend()
    await expect(ana.page.locator(".account .dot.on")).to_be_visible()

    wire.losing = True
    await ana.drags("g1", "f3")
    await shows(ana, "knight b1, knight f3")  # Chessground tells of a move by a timer, which typing could overtake.
    await ana.types("Move", "d4")
    await wire.cut()
    await ana.sees("“Nf3” is on its way")
    await shows(ana, "knight b1, knight f3")
    await ana.has_moves("e4 e5")
    wire.mend()
    await replies(ben, "g1f3", "Nc6")
    await ana.has_moves("e4 e5 Nf3 Nc6")
    await expect(ana.page.get_by_text("is on its way")).to_have_count(0)
    assert wire.count("Qh5") == 0


@pytest.mark.slow
async def test_enter_pressed_twice_or_held_sends_a_typed_move_once_with_its_seq(game):
    ana, wire = game.ana, game.wire
    box = ana.page.get_by_role("textbox", name="Move")
    await box.fill("Ke3")
    await ana.page.keyboard.down("Enter")
    await expect(ana.page.locator(".refusal")).to_be_visible()
    await expect(box).to_have_value("Ke3")
    await ana.page.keyboard.down("Enter")
    await ana.page.keyboard.up("Enter")

    seq = (await game.ben.sees(lambda state: state.view["last"] == "e7e5")).seq
    await ana.types("Move", "Nf3")
    await ana.page.keyboard.press("Enter")
    await ana.has_moves("e4 e5 Nf3")
    sent = [(act.text, act.attrib) for act in wire.acts if act.text in ("Ke3", "Nf3", None)]
    assert sent == [(words, {"details": "true", "seq": str(seq), "reply": "state"}) for words in ("Ke3", "Nf3")]


@pytest.mark.slow
async def test_a_game_starts_from_a_set_position_and_a_wrong_one_is_explained(ana):
    await ana.presses("Invite by link")
    await ana.chooses(Opponent="The house", Your_colour="White", Start="Set position")
    await ana.types("Position, in FEN", "4k3/8/8 w")
    await expect(ana.page.get_by_role("alert")).to_contain_text("expected 8 rows")
    await ana.types("Position, in FEN", "8/8/8/8/8/8/4P3/4K3 w - - 0 1")
    await expect(ana.page.get_by_role("alert")).to_have_text("The FEN is not a legal position: a king is missing.")
    await ana.finds_it_usable("set-position")
    await ana.types("Position, in FEN", "4k3/8/8/8/8/8/4P3/4K3 w - - 3 40")
    await shows(ana, "white: king e1, pawn e2. black: king e8.")
    await ana.sees("Your turn")


@pytest.mark.slow
async def test_a_move_that_a_frozen_table_keeps_refusing_is_given_up_and_the_player_told_why(game):
    game.wire.refusal = Refusal("unavailable", "The table is frozen.")
    await game.ana.taps("g1", "f3")
    await game.ana.sees("is on its way")
    await game.ana.sees("The table is frozen.")
    await expect(game.ana.page.locator(".on-its-way")).to_have_count(0)
    await game.ana.has_moves("e4 e5")
