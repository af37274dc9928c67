"""However players come and go at a cash table, none dodges a blind or comes back with less."""

from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from arbiter.table import make_table
from arbiter.table.cash import RETURN_SECONDS
from arbiter.table.match_policy import Policy
from arbiter.table.player_contact import Contact
from arbiter.table.state import Player, TableState, Unsaved
from arbiter.table.terms import read_terms
from tablehall import Refusal


@dataclass
class Standing:
    """What a watchful dealer knows of someone who has had a seat at a deal."""

    seat: int
    owes: bool = False


class Evening:
    """More people than seats, who act at random. All that is checked comes from the views, as a spectator has them."""

    def __init__(self, seats, seed):
        terms = read_terms(f"poker fast {seats} seats")
        self.table = make_table("k3x9pq7", terms, TableState([None] * seats), Policy.usual(terms), None)
        self.table.random = self.random = Random(seed)
        self.people = [f"p{number}@example.net" for number in range(seats + 2)]
        self.now, self.hand, self.big = 0, 0, None
        self.standings, self.stacks, self.seen = {}, {}, Counter()

    def step(self):
        table, random = self.table, self.random
        self.now += 0.01
        if random.random() < 0.3 or not table.players:
            self._come_or_go(random.choice(self.people))
        elif table.live and random.random() < 0.98:
            seat = table.to_act[0]
            words = "fold" if random.random() < 0.8 else "call any"
            table.act(seat, words, self.now, seq=None, typed=True, request=None)
        elif table.status == "playing":  # The next deal, or else a timeout.
            self.now = max(self.now, table.due())
            table.wake(self.now)
        if table.play and table.play.number > self.hand:
            self._check_deal(table.play.position.view(None))
        self.stacks |= {news.player: news.facts["chips"] for news in table.state.news if news.kind == "cashed-out"}
        table.unsaved = Unsaved()

    def _come_or_go(self, jid):
        table, seat = self.table, self.table.seat_of(jid)
        if seat is None and table.has_room:
            table.sit(
                [(player := Player(jid, Contact(jid, "play")), self.random.randrange(len(table.seats)))], self.now
            )
            assert player.stack == max(200, self.stacks.get(jid, 0))
            self.seen["brought back more"] += player.stack > 200
        elif seat is not None:
            can_leave = sum(not one.leaving for one in table.players) > 1  # Else the table would close.
            ways = [table.sit_out, table.come_back, table.come_back, table.come_back, *[table.stand] * can_leave]
            try:
                self.random.choice(ways)(seat, self.now)
            except Refusal as refusal:
                self.seen[refusal.condition] += 1

    def _check_deal(self, view):
        """A player who has missed a blind, or has moved, pays the big blind before they get a hand for nothing."""
        posted = {deed["verb"]: deed["seat"] for deed in view["history"]}
        small, big, seated = posted.get("small blind"), posted["big blind"], self.table.seated
        for jid, standing in self.standings.items():
            plays_there = seated[standing.seat] == jid and standing.seat in view["order"]
            is_passed = self._clockwise(standing.seat) < self._clockwise(big)
            standing.owes |= is_passed or (standing.seat == self.big and not plays_there)
        for seat in view["order"]:
            standing = self.standings.get(seated[seat], Standing(seat))
            owes = standing.owes or standing.seat != seat
            assert not owes or seat == big or (seat == small and len(view["order"]) == 2)
            assert seat != self.big or seat == small
            self.seen["paid a debt"] += owes and seat == big
            self.standings[seated[seat]] = Standing(seat, owes and seat != big)
        self._check_the_others(big)
        self.hand, self.big = view["hand"], big

    def _check_the_others(self, big):
        """The big blind passes nobody who is ready. Someone who sits out is no newcomer any more."""
        for seat, player in enumerate(self.table.seats):
            if player and player.out_since is not None:
                self.standings.setdefault(player.jid, Standing(seat))
            elif player and self.big is not None:
                assert self._clockwise(seat) >= self._clockwise(big)

    def _clockwise(self, seat):
        """How far a seat is from the one after the last big blind."""
        return 0 if self.big is None else (seat - self.big - 1) % len(self.table.seats)


@pytest.mark.parametrize("seats", [2, 3, 4, 6, 9])
@pytest.mark.parametrize("seed", range(3))
def test_no_way_of_coming_and_going_dodges_a_blind_or_brings_back_less(seats, seed):
    evening = Evening(seats, seed)
    while evening.hand < 100:
        evening.step()
    assert evening.now < RETURN_SECONDS
    assert evening.seen["paid a debt"]
    assert evening.seen["brought back more"]
