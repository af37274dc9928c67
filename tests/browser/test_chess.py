"""Chess in the browser."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.browser.visitor import PLAY, SIZES

ANY = re.compile(".")


async def test_a_guest_plays_the_house_in_one_click_and_keeps_the_seat_over_a_reload(ana):
    await ana.presses("Play chess")
    await ana.types("Move", "e5")
    await expect(ana.page.locator(".refusal")).to_be_visible()
    await ana.types("Move", "e4")
    await ana.has_moves(["e4", ANY])

    await ana.page.reload()
    await ana.has_moves(["e4", ANY])
    await ana.types("Move", "Nc3")
    await ana.has_moves(["e4", ANY, "Nc3", ANY])
    await ana.presses("Takeback")
    await ana.has_moves(["e4", ANY])

    await ana.presses("Lobby")
    await ana.presses("Return")
    await ana.presses("Resign")
    await ana.presses("Yes, resign")
    await ana.sees("wins by resignation")


@pytest.mark.slow
async def test_two_browsers_meet_by_a_link_and_play_to_mate_by_mouse(ana, visit):
    link = await ana.makes_link(Clock="5+3", Your_colour="White")
    await ana.finds_it_usable("waiting")
    await (ben := await visit()).opens(link)
    await ana.sees("Your turn")

    await ana.taps("e2")
    await expect(ana.page.locator("square.move-dest:visible")).to_have_count(2)
    await ana.taps("e4")
    await ben.has_moves("e4")
    await ben.drags("e7", "e5")
    await ana.has_moves("e4 e5")
    await ben.drags("b8", "c6")  # A premove.
    await ana.drags("f1", "c4")
    await ana.has_moves("e4 e5 Bc4 Nc6")

    await ben.presses("Draw")
    await ana.sees("offers a draw")
    await ana.presses("Decline")
    await ana.drags("d1", "h5")
    await ben.has_moves("e4 e5 Bc4 Nc6 Qh5")
    await ben.says("Good luck! That queen is out early.")
    await ben.taps("g8", "f6")
    await ana.sees("Your turn")
    await ana.finds_it_usable("chess")
    await ana.drags("h5", "f7")
    await ana.sees("You win by checkmate")
    await expect(ben.page.locator("square.check:visible")).to_have_count(1)

    await ben.presses("Rematch")
    await ana.presses("Accept")
    await ben.sees("Your turn")
    await ben.has_moves("")

    await ana.opens(link.replace("/tables/", "/games/").removesuffix("?sit"))
    await ana.has_moves("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#")
    await ana.finds_it_usable("chess-replay")
    await ana.page.keyboard.press("ArrowLeft")
    await expect(ana.page.get_by_role("img", name="white: king e1, queen h5")).to_be_visible()
    async with ana.page.expect_download() as download:
        await ana.presses("Download PGN")
    assert "Qxf7#" in (await (await download.value).path()).read_text()


async def test_castling_and_promotion_work_by_touch_on_a_phone(visit, member):
    ben, ana = await member("ben"), await visit(viewport=SIZES["phone"], has_touch=True)
    await ben.commands("open chess black from 8/1P4k1/8/8/8/8/8/4K2R w K - 0 1", PLAY)
    await ana.opens(f"/tables/{(await ben.sees()).table}?sit")
    await ana.sees("Your turn")
    await ana.touches("e1", "g1")
    await ben.sees(turn=(1,))
    await ben.acts("Kg6")
    await ana.has_moves("O-O Kg6")
    await ana.touches("b7", "b8")
    await ana.presses("Close")
    await ana.touches("b7", "b8")
    await ana.finds_it_usable("promotion")
    await ana.presses("Knight")
    await ana.has_moves("O-O Kg6 b8=N")


@pytest.mark.slow
async def test_a_dropped_connection_comes_back_to_the_seat_and_catches_up(visit, member):
    ben, ana, lines = await member("ben"), await visit(), []

    def tap(line):
        lines.append(line.connect_to_server())

    await ana.page.route_web_socket(re.compile("xmpp"), tap)
    await ben.commands("open chess black", PLAY)
    await ana.opens(f"/tables/{(await ben.sees()).table}?sit")
    await ana.types("Move", "d4")
    await ben.sees(turn=(1,))
    await lines[0].close()
    await ben.acts("d5")
    await ana.has_moves("d4 d5")
    await ana.types("Move", "c4")
    await ben.sees(lambda state: state.view["last"] == "c2c4")
    assert len(lines) == 2


@pytest.mark.slow
async def test_chess960_castles_by_taking_the_king_to_its_rook(visit, member):
    ben, ana = await member("ben"), await visit()
    await ben.commands("open chess black 960 from 1r3k1r/8/8/8/8/8/8/1R3KR1 w GBhb - 0 1", PLAY)
    await ana.opens(f"/tables/{(await ben.sees()).table}?sit")
    await ana.sees("Your turn")
    await ana.drags("f1", "b1")
    await ana.has_moves("O-O-O")
    await expect(ana.page.get_by_role("img", name="white: king c1, rook d1, rook g1")).to_be_visible()


@pytest.mark.slow
async def test_a_click_made_before_the_connection_is_up_still_starts_the_game(visit):
    ana, clicked = await visit(), asyncio.Event()

    async def hold(line):
        line.on_message((early := []).append)
        await clicked.wait()
        line.on_message((server := line.connect_to_server()).send)
        for text in early:
            server.send(text)

    await ana.page.route_web_socket(re.compile("xmpp"), hold)
    await ana.page.goto(ana.site)
    await ana.presses("Play chess")
    clicked.set()
    await ana.sees("Your turn")


@pytest.mark.slow
async def test_the_board_both_clocks_and_the_controls_of_chess_are_in_sight_on_any_screen(ana):
    await ana.presses("Play chess")
    await ana.types("Move", "e4")
    await expect(ana.page.locator(".moves button")).to_have_count(2)
    clocks = ana.page.locator(".player-bar .clock")
    await ana.finds_in_sight("chess", ana.page.locator(".board"), clocks.first, clocks.last, ana.button("Resign"))
    await expect(ana.page.locator("coord").first).to_have_css("font-size", "12px")
