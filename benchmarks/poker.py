"""A live hold'em table's speed against stock PokerKit's, and its memory: `python -m benchmarks.poker`."""

import gc
import json
import sys
import tracemalloc
from collections.abc import Callable, Sequence
from random import Random
from time import process_time

from pokerkit import Automation, NoLimitTexasHoldem

from benchmarks.rig.holdem_hands import BLINDS, POKER, PlayedHand, random_hand
from tablehall import Position

HANDS = 600
SEATS = 6
LEAST_RATIO = 2.5
MOST_BYTES = 50_000
_BY_CALLER = (Automation.CARD_BURNING, Automation.HOLE_DEALING, Automation.BOARD_DEALING)
_STOCK = NoLimitTexasHoldem(tuple(set(Automation) - set(_BY_CALLER)), True, 0, BLINDS, BLINDS[1])


def play_live(hand: PlayedHand) -> None:
    position = POKER.start(hand.setup)
    for step in hand.steps:
        position.apply(step.seat, step.action)
    assert position.outcome


def play_live_with_views(hand: PlayedHand) -> None:
    """Also builds a view for each action, which includes working out the deck's commitment and its proofs."""
    position = POKER.start(hand.setup)
    for step in hand.steps:
        position.view(step.seat)
        position.apply(step.seat, step.action)
    position.view(None)


def play_stock(hand: PlayedHand) -> None:
    """Repeats the hand in PokerKit's own no-limit hold'em."""
    state = _STOCK([hand.setup["stacks"][seat] for seat in hand.order], SEATS)
    for hole in hand.holes:
        state.deal_hole("".join(hole))
    board, steps = iter(hand.last_view["board"]), iter(hand.steps)
    while state.status:
        if state.actor_index is None:
            state.burn_card("??")
            state.deal_board("".join(next(board) for _ in range(state.board_dealing_count or 0)))
            continue
        step = next(steps, None)  # PokerKit also asks for the check of a player who has nothing to decide.
        verb, _, total = step.action.partition(" ") if step else ("check", "", "")
        if total:
            state.complete_bet_or_raise_to(int(total))
        elif verb == "fold":
            state.fold()
        else:
            state.check_or_call()
    assert next(steps, None) is None


def speeds(hands: Sequence[PlayedHand], *engines: Callable[[PlayedHand], None]) -> list[float]:
    """Each engine's actions a CPU-second. They take each hand in turn, so that a busy machine slows them alike."""
    seconds = [0.0] * len(engines)
    for hand in hands:
        for number, play in enumerate(engines):
            began = process_time()
            play(hand)
            seconds[number] += process_time() - began
    return [sum(len(hand.steps) for hand in hands) / spent for spent in seconds]


def memory(hands: Sequence[PlayedHand]) -> float:
    """The mean bytes held by a hand with its setup, before its last action and once every seat has had a view."""
    positions: list[Position] = []
    tracemalloc.start()
    for hand in hands:
        positions.append(position := POKER.start(json.loads(json.dumps(hand.setup))))
        for step in hand.steps[:-1]:
            position.apply(step.seat, step.action)
        for seat in hand.order:
            position.view(seat)
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / len(positions)


def main() -> int:
    random = Random(1)
    hands = [random_hand(random, SEATS) for _ in range(HANDS)]
    live, viewed, stock = speeds(hands, play_live, play_live_with_views, play_stock)
    held = memory(hands[:100])
    print(f"Live table:     {live:7,.0f} actions a CPU-second")
    print(f"Stock PokerKit: {stock:7,.0f} actions a CPU-second")
    print(f"Ratio:          {live / stock:7.2f} (target: at least {LEAST_RATIO})")
    print(f"With views:     {viewed:7,.0f} actions a CPU-second, a ratio of {viewed / stock:.2f}")
    print(f"A hand in play: {held / 1000:7.1f} KB (target: under {MOST_BYTES // 1000})")
    return live / stock < LEAST_RATIO or held >= MOST_BYTES


if __name__ == "__main__":
    sys.exit(main())
