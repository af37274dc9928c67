"""Makes a played game's twins: the same game but for one draw of its deal, or for one action."""

from dataclasses import dataclass, replace
from random import Random

from tablehall._conformance.playthrough import Playthrough
from tablehall._conformance.requirements import read_legal
from tablehall._conformance.values import contrast, stored


@dataclass(frozen=True)
class Twin:
    played: Playthrough
    change: str
    """What is different, as a clause for a report."""
    start: int = 0
    """After how many steps it first differs."""
    actor: int | None = None
    """The seat whose action is different."""
    is_sealed: bool = False
    """Whether others were choosing at the same time as the actor."""
    seeds: tuple[str, ...] = ()
    """The spellings of the changed draw in the original, if it is large enough to be a seed."""


def with_other_draw(played: Playthrough, number: int, random: Random) -> Twin | None:
    """The twin in whose deal this draw comes out otherwise. None if that changes nothing."""
    draws = list(played.dealing.draws)
    seeds = tuple(draws[number].spellings())
    draws[number] = draws[number].changed(random)
    deal, original = played.dealt_again(draws, random), played.dealt_again(played.dealing.draws, random)
    if not (deal and original) or deal.seating != original.seating or (setup := stored(deal.setup)) == played.setup:
        return None
    return Twin(replace(played, setup=setup, views=[]), contrast(played.setup, setup, "setup"), seeds=seeds)


def with_other_action(played: Playthrough, count: int, random: Random) -> Twin | None:
    """The twin in which the step after so many is another legal action. None if the seat had no choice."""
    step, position = played.steps[count], played.position(count)
    if step.seat not in position.turn:
        return None
    legal = list(played.game.legal(played.views[count][step.seat]))
    actions = [read_legal(position, step.seat, words) for words in random.sample(legal, min(2, len(legal)))]
    if not (others := [action for action in actions if action != step.action]):
        return None
    change = f'step {count + 1}, by seat {step.seat}, goes from "{step.action}" to "{others[0]}"'
    return Twin(played.branch(count, step.seat, others[0]), change, count + 1, step.seat, len(position.turn) > 1)
