"""Founding, joining and leading a club with buttons alone."""

import pytest
from playwright.async_api import expect

from components.runtime.config import own_file
from components.runtime.config.settings import load
from tests.browser.visitor import PLAY
from tests.lab.prosody import PASSWORD


@pytest.mark.slow
async def test_a_club_is_founded_joined_played_in_and_closed(visit, member):
    lea, ben, cat = [await member(name) for name in ("lea", "ben", "cat")]
    leader, guest = await visit(), await visit()
    await leader.opens()
    await leader.signs_in(lea.bare, PASSWORD)
    await leader.presses("Find or found a club")
    await leader.presses("Found a club")
    await leader.types("Name", "Riverside Kings")
    await leader.sees('"riverside-kings" would do.')
    await leader.types("Name", "riverside-kings")
    await leader.presses("Invite and manage")
    link = await leader.page.get_by_label("Whoever has this link can join").input_value()
    await leader.chooses(Who_may_join="By approval")
    await leader.finds_it_usable("club-settings")
    await leader.types("Description", "Blitz on Fridays, <b>poker</b> afterwards.")
    await leader.sees("Blitz on Fridays, <b>poker</b> afterwards.")

    for applicant in (ben, cat):
        await applicant.commands("club join riverside-kings", PLAY)
        await expect(leader.page.get_by_label("Notices")).to_contain_text(f"{applicant.name}")
    await leader.presses("Approve")
    await leader.sees("2 members")
    await guest.opens(link)
    await guest.presses("Join the club")
    await guest.says("Hello, club")
    await leader.sees("Hello, club")

    id = (await lea.commands("tournament round-robin chess 5+3 club riverside-kings called Opening night", PLAY)).data[
        "id"
    ]
    newcomer = await member("dan")
    await newcomer.commands(f"club join {link}", PLAY)
    for player in (ben, newcomer):
        await player.commands(f"join {id}", PLAY)
    await lea.commands(f"start {id}", PLAY)
    tables = [await player.sees(status="playing") for player in (ben, newcomer)]
    white, black = (ben, newcomer) if tables[0].my_turn else (newcomer, ben)
    for ply, move in enumerate(["f3", "e5", "g4", "Qh4"]):
        mover = (white, black)[ply % 2]
        await mover.acts(move, await mover.sees(lambda now, n=ply: now.seq == tables[0].seq + n))
    await expect(leader.page.locator("table.season tbody tr")).to_have_count(2)
    await leader.chooses(Whose_scores=ben.bare.partition("@")[0])
    await expect(leader.page.locator("table.scores tbody tr")).to_have_count(1)
    await lea.commands(
        "tournament swiss 5 chess 3+2 every friday at 19:30 club riverside-kings called Friday Blitz", PLAY
    )
    await leader.sees("Friday Blitz")
    await leader.finds_it_usable("club")
    await leader.presses("New tournament")
    await expect(leader.page.get_by_role("combobox", name="Only for the club")).to_have_value("riverside-kings")
    await leader.presses("Close")

    await leader.page.get_by_role("button", name="Manage Guest").click()
    await leader.presses("Remove from the club")
    await leader.presses("Yes, remove")
    await guest.sees("You were removed from this club.")
    await expect(guest.page.get_by_role("heading", name="Club room")).to_have_count(0)

    await leader.presses("Lobby")
    await leader.sees("1 waiting")
    await leader.finds_it_usable("lobby-with-a-club")
    await leader.presses("Find or found a club")
    await leader.sees("3 members")
    await leader.finds_it_usable("clubs")
    await leader.presses("riverside-kings")
    await leader.presses("Invite and manage")
    await leader.presses("Close the club")
    await leader.presses("Yes, close it")
    await guest.sees("This club is closed.")


@pytest.mark.slow
async def test_a_member_hears_the_news_in_the_lobby_and_an_administrator_appoints_a_leader(visit, member, folder):
    lea, root = await member("lea"), await member("root")
    own_file.add_admin(load(folder.settings), root.bare)
    for words in ("club new queens", "club admission queens approval"):
        await lea.commands(words, PLAY)
    await (visitor := await visit()).opens("/clubs/queens")
    await visitor.signs_in(root.bare, PASSWORD)
    await expect(visitor.page.get_by_role("link", name="Admin", exact=True)).to_be_visible()
    await visitor.presses("Ask to join")
    await visitor.presses("Lobby")
    await visitor.sees("You have asked to join")
    await lea.commands(f"club approve queens {root.bare}", PLAY)
    await visitor.sees("You are now a member of the club queens.")
    await visitor.sees("No tournament is planned")
    await lea.commands("tournament round-robin chess 5+3 private club queens called Cup", PLAY)
    await visitor.sees("The club queens has a new tournament")
    await visitor.sees("Next: Cup")

    await visitor.presses("queens")
    await visitor.presses("Appoint")
    await visitor.finds_it_usable("club-appointing")
    await visitor.presses("Yes, appoint")
    await expect(visitor.button("Invite and manage")).to_be_visible()
    await lea.commands("club close queens confirm", PLAY)


@pytest.mark.slow
async def test_a_leader_is_marked_as_one_in_another_language(visit, member):
    lea, german = await member("lea"), await visit(locale="de-DE")
    await lea.commands("club new springer", PLAY)
    await german.opens("/clubs/springer")
    await expect(german.page.locator(".listing .tag")).to_have_text("Leitung")
