"""Plays seeded random games at one table, as the hall would play them."""

import copy
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from tablehall._conformance.chance import Chance
from tablehall._conformance.playthrough import IN_PLAY, MOST_ACTIONS, Dealing, Playthrough, Trail, views
from tablehall._conformance.requirements import (
    is_seated,
    legal_actions,
    read_legal,
    require_out,
    require_outcome,
    require_ranking,
)
from tablehall._conformance.rules import Broken, Rule
from tablehall._conformance.values import contrast, require_json, stored
from tablehall._game import Deal, Format, Game, Position, Seat, Step
from tablehall._refusal import Refusal

_GAMES_AT_A_DEALING_TABLE = 4
_GAMES_AT_A_MATCH = 2  # The second is a rematch.
_ASIDE_CHANCE = 0.03


class Behaviour(NamedTuple):
    """How the players at one table behave."""

    timeouts: float = 0
    """The chance that a turn's time runs out. Half as often, someone withdraws."""
    second_action: float = 0
    """The chance of taking the second legal action. Pure chance would fold or go all in, and seldom see a river."""


_BEHAVIOURS = Behaviour(), Behaviour(second_action=0.8), Behaviour(timeouts=0.2), Behaviour(timeouts=0.02)


def playthroughs(game: Game, format: Format, seed: int, trail: Trail) -> Iterator[Playthrough]:
    """Yields games without end, at one new table after another. Raises `Broken` if one cannot be played."""
    random = Random(seed)
    while True:
        for number, behaviour in enumerate(_BEHAVIOURS):
            seats: list[Seat | None] = [Seat(f"player{seat}", format.stack or 0) for seat in range(format.seats)]
            if format.pause is not None and number % 2 and format.seats > 2:
                for seat in random.sample(range(format.seats), random.randint(1, format.seats - 2)):
                    seats[seat] = None
            yield from _games_at_one_table(game, format, seats, random, behaviour, trail)


def _games_at_one_table(
    game: Game, format: Format, seats: list[Seat | None], random: Random, behaviour: Behaviour, trail: Trail
) -> Iterator[Playthrough]:
    """The games of one table, with seats and stacks carried from each to the next."""
    last = None
    for _ in range(_GAMES_AT_A_MATCH if format.pause is None else _GAMES_AT_A_DEALING_TABLE):
        trail.setup, trail.steps, trail.count = None, (), 0
        chance, options = Chance(random), copy.deepcopy(format.options)
        deal = game.deal(format, tuple(seats), copy.deepcopy(last), chance)
        if format.options != options:
            raise Broken(Rule.DEAL, f"In `deal`, {contrast(options, format.options, 'format.options')}.")
        if deal is None and all(seats) and (last is None or format.pause is None):
            raise Broken(Rule.DEAL, "`deal` returned None, though every seat is taken.")
        if deal is None:
            return
        if not isinstance(deal, Deal):
            raise Broken(Rule.DEAL, f"`deal` returned a {type(deal).__name__}, and not a Deal(setup).")
        require_json(deal.setup, "setup")
        dealing = Dealing(tuple(seats), last, chance.draws)
        if deal.seating:
            if sorted(deal.seating) != list(range(format.seats)):
                raise Broken(Rule.DEAL, f"The seating {deal.seating} does not hold each seat once.")
            seats = [seats[origin] for origin in deal.seating]
        players = [seat.player if seat else None for seat in seats]
        stacks = [seat.stack if seat else 0 for seat in seats]
        played = Playthrough(game, format, players, stacks, stored(deal.setup), [], [], IN_PLAY, dealing, trail)
        _play(played, random, behaviour)
        yield played
        last = played.setup, played.outcome
        if format.stack is not None and played.outcome.scores:
            left = (int(stack + score) for stack, score in zip(stacks, played.outcome.scores, strict=True))
            seats = [replace(seat, stack=n) if seat and n else None for seat, n in zip(seats, left, strict=True)]


def _play(played: Playthrough, random: Random, behaviour: Behaviour) -> None:
    """Fills in a playthrough's steps, views and outcome."""
    played.mark(0)
    setup = stored(played.setup)
    position = played.game.start(setup)
    played.views.append(views(position, played.format))
    out = played.out = dict.fromkeys(position.seats_out, 0)
    while position.outcome is None:
        if len(played.steps) == MOST_ACTIONS:
            raise Broken(Rule.ENDS, f"Random play has not ended it after {MOST_ACTIONS:,} actions.")
        turn = position.turn
        if not isinstance(turn, tuple | list) or not turn or not all(is_seated(played, seat) for seat in turn):
            raise Broken(Rule.TURN, f"There is no outcome, and `turn` is {turn!r}.")
        aside = _aside(played, position, random)
        leaving = None if aside else _withdrawal(played, position, out, random, behaviour.timeouts / 2)
        step, earlier = aside or leaving or _action(played, position, random, behaviour), tuple(position.seats_out)
        played.steps.append(step)
        played.mark(len(played.steps))
        position.apply(step.seat, step.action)
        if aside and (position.turn != turn or position.outcome):
            raise Broken(Rule.ASIDE, f'"{step.action}" has changed the turn from {turn} to {position.turn}.')
        for seat in (*position.seats_out, *([leaving.seat] if leaving else [])):
            out.setdefault(seat, len(played.steps))
        require_out(played, position, earlier, out)
        played.views.append(views(position, played.format))
    if setup != played.setup:
        raise Broken(Rule.REPLAY, f"Play has changed the setup: {contrast(played.setup, setup, 'setup')}.")
    if position.turn:
        raise Broken(Rule.TURN, f"The game is over, and `turn` is {position.turn!r}.")
    require_outcome(played, position.outcome)
    require_ranking(position.outcome.ranking, out)
    played.outcome = position.outcome


def _aside(played: Playthrough, position: Position, random: Random) -> Step | None:
    if position.aside_words and random.random() < _ASIDE_CHANCE:
        seat = random.choice([seat for seat, player in enumerate(played.players) if player])
        with suppress(Refusal):
            if action := position.aside(seat, random.choice(position.aside_words)):
                return Step(seat, action)
    return None


def _withdrawal(
    played: Playthrough, position: Position, out: Collection[int], random: Random, chance: float
) -> Step | None:
    still_in = [seat for seat in range(played.format.seats) if seat not in out]
    if played.format.pause is None and len(still_in) > 2 and random.random() < chance:
        seat = random.choice(still_in)
        if action := position.withdrawal(seat):
            return Step(seat, action)
    return None


def _action(played: Playthrough, position: Position, random: Random, behaviour: Behaviour) -> Step:
    seat = random.choice(position.turn)
    if random.random() < behaviour.timeouts:
        return Step(seat, position.timeout(seat))
    legal = legal_actions(played.game, played.views[-1][seat], seat)
    words = legal[1] if len(legal) > 1 and random.random() < behaviour.second_action else random.choice(legal)
    return Step(seat, read_legal(position, seat, words))
