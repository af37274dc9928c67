"""What tests of poker tables share: seating people, playing hands, stacking the deck, and reading the ledger."""

from contextlib import closing

from sqlalchemy import select

from arbiter.table import Table
from components.runtime.db import ledger
from components.runtime.db.schema import transfers
from games.poker import Poker
from games.poker.cards import DECK
from games.poker.deal import dealing_order
from tests.arbiter.stage import HOUSE

PAUSE, TURN, BANK = 3, 30, 30
BOARD = ["3c", "8d", "9s", "Jh", "4h"]


def first_button(monkeypatch, seat):
    monkeypatch.setattr(Table.random, "choice", lambda seats: seats[seat])


def stack_the_deck(monkeypatch, **holes):
    """From now on each of these names is dealt these cards, as in `ana="As Ad"`, and the board helps no pair."""
    deal = Poker.deal

    def stacked(self, format, seats, last, random):
        if dealt := deal(self, format, seats, last, random):
            names = [seats[seat].player.partition("@")[0] for seat in dealing_order(dealt.setup)]
            top = [card for name in names for card in holes[name].split()] + BOARD
            dealt.setup["deck"] = top + [card for card in DECK if card not in top]
        return dealt

    monkeypatch.setattr(Poker, "deal", stacked)


async def seated(hall, game, names="ana ben cat"):
    """People who have sought a game, in this order."""
    people = [await hall.person(name) for name in names.split()]
    for person in people:
        await person.says(f"seek {game}")
    return people


async def house(hall):
    """The house bots, online. They act only when a test makes them."""
    return [await hall.person(account) for account in HOUSE]


def to_act(people):
    return next((one for one in people if one.states and one.state.my_turn), None)


def in_order_of_play(people):
    """Three at a hand that has just been dealt: the button, the small blind and the big blind."""
    small, big, button = people[-1].state.view["order"]
    return sorted(people, key=lambda one: (button, small, big).index(one.state.seat))


async def play_hand(people, **words):
    """Plays the hand out. Each types what is given for their name, and the others fold."""
    while player := to_act(people):
        seq = player.state.seq
        answer = await player.says(words.get(player.bare.partition("@")[0], "fold"))
        assert player.state.seq > seq, answer


async def three_handed(hall):
    """A cash table that has just dealt to three. The last to sit may have to let the button pass first."""
    people = await seated(hall, "poker 3max")
    while len(people[0].state.view["order"]) < 3:
        await play_hand(people)
        await hall.wait(PAUSE)
    return people


def stack(person):
    return person.state.view["seats"][person.state.seat]["stack"]


async def wallet(person):
    return (await person.commands("chips")).data["wallet"]


async def booked(hall, reason):
    """The source, target and amount of each transfer made for this reason."""
    query = select(transfers.c.source, transfers.c.target, transfers.c.amount).where(transfers.c.reason == reason)
    return await hall.database.run(lambda db: [tuple(row) for row in db.execute(query.order_by(transfers.c.id))])


async def audit(hall):
    def on_a_fresh_connection(db):
        with closing(db.engine.connect()) as fresh:
            return ledger.audit(fresh)

    return await hall.database.run(on_a_fresh_connection)
