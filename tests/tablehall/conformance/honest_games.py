"""Small games that keep every rule, each with another kind of secret. Only the declared ones define `secrets`."""

import hashlib
import re
from random import Random

from tablehall import Deal, Format, Game, Outcome, Position, Refusal

PNG = b"\x89PNG"


class Cups(Position):
    """Each seat has two dice. Players bid on their total, or call the last bid. That shows them, and a joker."""

    def __init__(self, setup):
        self.setup, self.dice, self.joker = setup, setup["dice"], setup["joker"]
        self.seats = range(len(self.dice))
        self.bid, self.bidder, self.mover, self.lifted, self.last = 0, None, 0, False, None

    @property
    def turn(self):
        return () if self.outcome else (self.mover,)

    def legal(self):
        bids = [f"bid {self.bid + step}" for step in (3, 4, 5, 6) if self.bid < 40]
        return [*bids, "call"] if self.bid else bids

    def total(self):
        return sum(map(sum, self.dice)) + self.joker

    def read(self, seat, words, *, typed=False):
        if words not in self.legal():
            raise Refusal("illegal", self.why_not(seat, words))
        return words

    def why_not(self, seat, words):
        return f"Type one of: {', '.join(self.legal())}."

    def timeout(self, seat):
        return "leave"

    def withdrawal(self, seat):
        return "leave"

    def apply(self, seat, action):
        self.last = seat, action
        if action == "call":
            self.lifted = True
            self.end(self.bidder if self.total() >= self.bid else seat)
        elif action == "leave":
            self.seats_out = (*self.seats_out, seat)
            self.bid = 0 if seat == self.bidder else self.bid
            self.pass_turn(self.mover)
            if len(self.seats_out) == len(self.seats) - 1:
                self.end(self.mover)
        else:
            self.bid, self.bidder = int(action.split()[1]), seat
            self.pass_turn(seat + 1)

    def pass_turn(self, first):
        order = (seat % len(self.seats) for seat in range(first, first + len(self.seats)))
        self.mover = next(seat for seat in order if seat not in self.seats_out)

    def end(self, winner):
        self.outcome = Outcome(tuple(int(seat == winner) for seat in self.seats), "a call")

    def view(self, seat):
        return {
            "own": [] if seat is None else sorted(self.dice[seat]),
            "bid": self.bid,
            "shown": [*map(sorted, self.dice), [self.joker]] if self.lifted else [],
            "legal": self.legal() if seat in self.turn else [],
        }

    def news(self, names, style="pieces"):
        lines = [f"{names[self.last[0]]}: {self.last[1]}"] if self.last else ["Everyone rolls 2 dice."]
        return [*lines, f"The dice were {[*map(sorted, self.dice)]} and {self.joker}."] if self.lifted else lines


class Bids(Game):
    name, example, suffix, pictured, position = "bids", "bids", "txt", True, Cups

    def configure(self, words, *, seats=None):
        if words or seats not in (None, 2, 3, 4):
            raise Refusal("malformed", "It is for 2 to 4 players, and has no options.")
        return Format("bids", seats or 3)

    def deal(self, format, seats, last, random):
        return Deal(roll(len(seats), random))

    def start(self, setup):
        return self.position(setup)

    def recognises(self, words):
        return bool(re.fullmatch(r"bid \d+|call", words))

    def text(self, view, seat, names, style="pieces"):
        return f"Your dice: {view.get('own')}. The bid: {view.get('bid')}. {view.get('told', '')}"

    def prompt(self, view):
        return f"Type {' or '.join(view['legal'])}."

    def picture(self, view, seat, names):
        return PNG + str(view["own"]).encode()

    def export(self, record, seat=None):
        own = [] if seat is None else sorted(record.setup["dice"][seat])
        return f"{own} {self.write_moves(record, record.players)}\n"


def roll(seats, random):
    return {"dice": [[random.randint(1, 6), random.randint(1, 6)] for _ in range(seats)], "joker": random.randint(1, 6)}


def changed(base=Bids, *, view=None, position=None, **members):
    """A game like `base` but for these members, those in `position`, and the keys that `view` adds to each view."""
    own = dict(position or {})
    if view:
        own["view"] = lambda self, seat: base.position.view(self, seat) | view(self, seat)
    return type(base.__name__, (base,), {"position": type("Changed", (base.position,), own), **members})


Declared = changed(position={"secrets": lambda self, seat: [] if self.lifted else [*map(str, self.dice[seat])]})
Seeded = changed(
    deal=lambda self, format, seats, last, random: Deal({"seats": len(seats), "seed": random.getrandbits(32)}),
    start=lambda self, setup: self.position(setup | roll(setup["seats"], Random(setup["seed"]))),
    suffix=None,
)


class Choices(Position):
    """Both players choose a number in secret, three times. The higher takes the round, unless it is higher by 1."""

    def __init__(self, setup):
        self.chosen, self.rounds = {}, []

    @property
    def turn(self):
        return () if self.outcome else tuple(seat for seat in (0, 1) if seat not in self.chosen)

    def read(self, seat, words, *, typed=False):
        if words not in ("1", "2", "3", "4"):
            raise Refusal("illegal", "Type a number from 1 to 4.")
        return words

    def timeout(self, seat):
        return "1"

    def apply(self, seat, action):
        self.chosen[seat] = int(action)
        if len(self.chosen) == 2:
            self.rounds.append([self.chosen.pop(0), self.chosen.pop(1)])
        if len(self.rounds) == 3:
            won = sum(first - second in (-1, 2, 3) for first, second in self.rounds) > 1
            self.outcome = Outcome((int(won), int(not won)), "more rounds")

    def view(self, seat):
        return {"told": [*map(list, self.rounds)], "legal": ["1", "2", "3", "4"] if seat in self.turn else []}

    def news(self, names, style="pieces"):
        return [f"They chose {self.rounds[-1]}."] if self.rounds and not self.chosen else ["Choose."]


class Sealed(Bids):
    suffix, pictured, position = None, False, Choices

    def configure(self, words, *, seats=None):
        if words or seats not in (None, 2):
            raise Refusal("malformed", "It is for two players, and has no options.")
        return Format("sealed", 2)

    def deal(self, format, seats, last, random):
        return Deal({})

    def recognises(self, words):
        return words.isdigit()


def committed(self, seat):
    return {"commitment": hashlib.sha256(str(self.setup).encode()).hexdigest()}


def salted_deal(self, format, seats, last, random):
    return Deal(roll(len(seats), random) | {"salt": random.randbytes(16).hex()})


def higher_than_the_bid(self, seat):
    """As in Mastermind, each action tells something of a secret, in numbers that look like it."""
    return {"told": sum(6 * die > self.bid for cup in self.dice for die in cup)}


def highest_roll_starts(self, setup):
    Cups.__init__(self, setup)
    self.mover = max(self.seats, key=lambda seat: sum(self.dice[seat]))


def news_of_a_leaver(self, names, style="pieces"):
    has_left = self.last and self.last[1] == "leave"
    return Cups.news(self, names) + ([f"They had {sorted(self.dice[self.last[0]])}."] if has_left else [])


def others_dice(self, seat):
    return {"own": [] if seat is None else [sorted(cup) for one, cup in enumerate(self.dice) if one != seat]}


HONEST = {
    "secrets that are shown at the end": Bids,
    "declared secrets that are shown at the end": Declared,
    "a deal that is one seed": Seeded,
    "a seed and declared secrets": changed(Seeded, position={"secrets": Declared.position.secrets}),
    "choices that are sealed": Sealed,
    "secrets that only the last news shows": changed(view=lambda self, seat: {"shown": []}),
    "a last view that holds the whole setup": changed(view=lambda self, seat: {"all": self.outcome and self.setup}),
    "a bid that only the news tells a spectator": changed(view=lambda self, seat: {"bid": 0} if seat is None else {}),
    "dice that the news shows when their owner leaves": changed(position={"news": news_of_a_leaver}),
    "a hint at each action": changed(view=higher_than_the_bid),
    "a hint at declared secrets": changed(Declared, view=higher_than_the_bid),
    "a total that is told at the deal": changed(Declared, view=lambda self, seat: {"told": sum(map(sum, self.dice))}),
    "a secret that decides who starts": changed(Declared, position={"__init__": highest_roll_starts}),
    "a commitment to the deal": changed(Declared, view=committed, deal=salted_deal),
    "dice that all but their owner see": changed(view=others_dice, suffix=None),
}
