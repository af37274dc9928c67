"""The chess variants in the browser."""

import pytest
from playwright.async_api import expect

from tests.browser.loop import async_fixture
from tests.browser.test_pages import seated
from tests.browser.visitor import PLAY, SIZES


class Board:
    """A table at which a browser has White, against someone in a chat client."""

    def __init__(self, white, black):
        self.white, self.black, self.table = white, black, None

    async def opens(self, terms):
        await self.black.commands(f"open chess black untimed {terms}", PLAY)
        self.table = (
            await self.black.sees(lambda state: state.status == "waiting" and state.table != self.table)
        ).table
        await self.white.opens(f"/tables/{self.table}?sit")
        await expect(self.white.page.locator("cg-board")).to_be_visible()

    async def after(self, move):
        await self.black.sees(lambda state: state.table == self.table and state.view["last"] == move)

    async def answers(self, move, reply):
        await self.after(move)
        await self.black.acts(reply)

    async def shows(self, selector, count):
        await expect(self.white.page.locator(f"{selector}:visible")).to_have_count(count)

    def pocket(self, piece):
        return self.white.page.locator(".pocket").last.get_by_role("button", name=piece)


@async_fixture
async def board(visit, member):
    return Board(await visit(has_touch=True), await member("ben"))


async def test_a_crazyhouse_piece_is_dropped_by_drag_touch_keys_and_words_and_ahead_of_the_turn(board):
    ana = board.white
    await board.opens("crazyhouse from rnbqkbnr/ppp2ppp/8/3p4/4P3/8/1PP2PPP/R1BQK2R[BNNPPp] w KQkq - 0 1")
    await ana.drags("e4", "d5")
    await board.answers("e4d5", "@h4")
    await ana.has_moves("exd5 @h4")

    await board.pocket("Pawn: 3").hover()
    await ana.page.mouse.down()
    await ana.drags_to("e4")
    await board.after("P@e4")
    await board.pocket("Knight: 2").click()
    await ana.taps("f3")
    await board.shows("square.current-premove", 1)
    await board.black.acts("a6")
    await board.answers("N@f3", "a5")
    await ana.has_moves("exd5 @h4 @e4 a6 N@f3 a5")

    await board.pocket("Knight: 1").press("Enter")
    await ana.page.keyboard.press("ArrowLeft")
    await ana.finds_it_usable("crazyhouse")
    await ana.page.keyboard.press("Enter")
    await board.after("N@d4")
    await ana.sees("White: knight dropped on d4")
    await board.black.acts("a4")
    await ana.sees("Your turn")
    await ana.finds_in_sight("crazyhouse", board.pocket("Pawn"), ana.page.locator("cg-board"))

    await ana.page.set_viewport_size(SIZES["phone"])
    await board.pocket("Bishop: 1").tap()
    await ana.touches("b5")
    await board.answers("B@b5", "c6")
    await ana.page.reload()
    await ana.sees("Black: c6")
    await ana.types("Move", "@e6")
    await board.answers("P@e6", "resign")

    await ana.opens(f"/games/{board.table}")
    await ana.has_moves("exd5 @h4 @e4 a6 N@f3 a5 N@d4 a4 B@b5+ c6 @e6")
    await expect(board.pocket("Knight: 0")).to_be_visible()
    await ana.finds_in_sight("crazyhouse-replay", ana.page.locator(".pockets"), ana.button("Step back"))
    await ana.presses("Go to the start")
    await expect(board.pocket("Knight: 2")).to_be_visible()


@pytest.mark.slow
async def test_a_drop_on_the_board_is_not_mistaken_for_a_letter_of_another_language(visit, member):
    board = Board(await visit(locale="de-DE"), await member("ben"))
    await board.opens("crazyhouse from 4k3/8/8/8/8/8/8/4K3[BP] w - - 0 1")
    await board.pocket("Läufer: 1").click()
    await board.white.taps("c4")
    await board.after("B@c4")


@pytest.mark.slow
async def test_each_other_variant_is_played_by_its_own_rules(board):
    ana = board.white
    await board.opens("antichess from 1n6/P6p/8/8/8/8/8/4K3 w - - 0 1")
    await ana.sees("You must capture: axb8.")
    await board.shows("square.must-capture", 1)
    await ana.taps("e1")
    await board.shows("square.selected", 1)
    await board.shows("square.move-dest", 0)
    await ana.taps("a7", "b8")
    await ana.presses("King")
    await board.answers("a7b8k", "resign")
    await ana.has_moves("axb8=K")

    await board.opens("atomic from rnbqkbnr/1ppppppp/p7/4N3/8/8/PPPPPPPP/RNBQKB1R w KQkq - 0 2")
    await ana.drags("e5", "f7")
    await ana.sees("You win")
    await ana.sees("Explosion on f7, e8, f8, g8.")
    await board.shows("square.scorched", 4)
    await expect(ana.page.get_by_text("White: knight takes f7", exact=True)).to_be_attached()

    await board.opens("horde")
    await board.shows("piece.white.pawn", 36)
    await ana.drags("e4", "e5")
    await board.answers("e4e5", "resign")

    await board.opens("king-of-the-hill from 4k3/8/8/8/8/4K3/8/8 w - - 0 1")
    await board.shows("square.goal", 4)
    await ana.drags("e3", "e4")
    await ana.has_moves("Ke4#")

    await board.opens("racing-kings")
    await board.shows("square.goal", 8)
    await ana.taps("e2")
    await board.shows("square.move-dest", 3)  # On c1 and c3 the knight would give check.
    await ana.taps("d4")
    await board.answers("e2d4", "resign")

    await board.opens("three-check from 4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
    await ana.drags("a1", "a8")
    await board.answers("a1a8", "Ke7")
    await ana.page.reload()
    await ana.has_moves("Ra8+ Ke7")
    await ana.sees("White's checks: 1 of 3")
    await ana.finds_it_usable("three-check")
    await ana.presses("Go to the start")
    await ana.sees("White's checks: 0 of 3")


@pytest.mark.slow
async def test_a_variant_is_chosen_with_its_rules_in_sight_and_the_house_plays_it(ana):
    await ana.presses("Custom game")
    await ana.chooses(Opponent="The house", Variant="Racing kings", Your_colour="Black")
    await ana.sees("No move may give check")
    await ana.finds_it_usable("variant-form")
    await ana.presses("Start")
    await expect(ana.page.get_by_role("heading", name="Racing kings")).to_be_visible()
    await expect(ana.page.locator(".moves button")).to_have_count(1)


@pytest.mark.slow
async def test_a_tournament_of_a_variant_shows_its_rules(ana):
    await ana.presses("New tournament")
    await ana.chooses(Variant="Atomic")
    await ana.presses("Make it")
    await expect(ana.page.locator("main .card", has_text="Link to share")).to_contain_text("A capture blows up")


@pytest.mark.slow
async def test_a_variant_has_its_own_rating_on_a_players_page_and_among_the_leaderboards(visit, member):
    ana, ben, sam = await member("ana"), await member("ben"), await visit()
    state, _ = await seated(ana, ben, "chess king-of-the-hill 5+3 white rated")
    for ply, move in enumerate(["e3", "a6", "Ke2", "a5", "Kd3", "a4", "Ke4"]):
        await (mover := (ana, ben)[ply % 2]).acts(move, await mover.sees(lambda now, n=ply: now.seq == state.seq + n))
    await ana.sees(lambda now: now.view["outcome"])

    await sam.opens(f"/players/{ana.bare}/profile")
    await expect(sam.page.get_by_role("heading", name="King of the hill", exact=True)).to_be_visible()
    await sam.finds_in_sight("variant-player", sam.page.locator(".figure"))
    await sam.presses("Leaders")
    await sam.presses("King of the hill")
    await expect(sam.page.get_by_role("row").nth(1)).to_contain_text(ana.bare.partition("@")[0])
    await sam.finds_in_sight("variant-leaders", sam.page.get_by_role("row").nth(1))
