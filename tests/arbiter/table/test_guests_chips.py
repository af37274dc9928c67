"""An account takes home only so many of the chips that guests are given."""

from arbiter.players.wallets import FROM_GUESTS, GRANT
from arbiter.table.guests_chips import follow_guests_chips
from arbiter.table.player_contact import Contact
from arbiter.table.state import Player
from tablehall.seconds import DAY
from tests.arbiter.card_room import audit, stack_the_deck, wallet

LOSERS = {f"visitor{number}": "7c 2d" for number in range(6)}
DEEP = "poker 45/90"  # A seat costs 9,000.


async def loses_all(loser, winner, game):
    await loser.says(f"challenge {winner.bare} {game}")
    await winner.says("accept")
    while winner.state.status == "playing":
        player = loser if loser.state.my_turn else winner
        await player.says("call" if "raise" not in player.state.view["legal"] else "all in")


async def test_six_guests_give_an_account_no_more_than_one_grant_a_day(strict_hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", **LOSERS)
    ana, [*today, tomorrow] = await strict_hall.person("ana"), await strict_hall.guests(6)
    for guest in today:
        await loses_all(guest, ana, DEEP)
    assert any("so ana gives 9,000 back to the hall" in body for body in ana.bodies)
    assert await wallet(ana) == GRANT + FROM_GUESTS.count
    await strict_hall.wait(DAY)
    await loses_all(tomorrow, ana, DEEP)
    assert (await wallet(ana), await audit(strict_hall)) == (GRANT + FROM_GUESTS.count + 9000, [])


async def test_prizes_that_guests_have_paid_for_count_too(strict_hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", **LOSERS)
    ana = await strict_hall.person("ana")
    for guest in await strict_hall.guests(2):
        await loses_all(guest, ana, "poker sng 9000")
    assert (await wallet(ana), await audit(strict_hall)) == (GRANT + FROM_GUESTS.count, [])


async def test_winnings_from_other_accounts_have_no_limit(strict_hall, monkeypatch):
    stack_the_deck(monkeypatch, ana="As Ad", ben="7c 2d", cat="7c 2d")
    ana = await strict_hall.person("ana")
    for name in ("ben", "cat"):
        await loses_all(await strict_hall.person(name), ana, DEEP)
    assert await wallet(ana) == GRANT + 18_000


def player(name, *, guest=False):
    return Player(name, Contact(name, "play"), guest=guest)


def test_chips_from_guests_are_followed_through_a_friend():
    ana, ben, guest = player("ana"), player("ben"), player("visitor", guest=True)
    follow_guests_chips([(guest, -500), (ana, 500), (ben, 0)])
    follow_guests_chips([(guest, 0), (ana, -800), (ben, 800)])
    assert (ana.from_guests, ben.from_guests) == (0, 500)


def test_chips_that_are_won_back_from_a_guest_do_not_count():
    ana, guest = player("ana"), player("visitor", guest=True)
    follow_guests_chips([(guest, 500), (ana, -500)])
    follow_guests_chips([(guest, -600), (ana, 600)])
    assert ana.from_guests == 100
