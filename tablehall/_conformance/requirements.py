"""What the hall requires of each view, action and outcome. Each function raises `Broken` if the game falls short."""

from collections.abc import Collection, Mapping, Sequence
from itertools import permutations

from tablehall._conformance.playthrough import MOST_ACTIONS, Playthrough
from tablehall._conformance.rules import Broken, Rule
from tablehall._conformance.values import require_json
from tablehall._game import Format, Game, Json, Outcome, Position
from tablehall._refusal import Refusal

HALL_KEYS = frozenset(
    {"players", "clocks", "outcome", "title", "hall", "offer", "tournament", "bots", "gone", "time_control"}
)
"""The keys that the hall adds to a view at any table."""
MATCH_KEYS = frozenset({"ratings", "awaited", "berserk", "seats_out", "second_period"})
CHIP_KEYS = frozenset({"seats", "host", "prizes", "paused", "freezeout", "buy_in", "own_chips"})


def require_dict(view: object, path: str) -> None:
    if not isinstance(view, dict):
        raise Broken(Rule.JSON, f"{path} is {view!r}, and not a dict.")
    require_json(view, path)


def require_view(view: Json, path: str, format: Format) -> None:
    require_dict(view, path)
    if taken := sorted(view.keys() & (HALL_KEYS | (MATCH_KEYS if format.pause is None else CHIP_KEYS))):
        raise Broken(Rule.HALL_KEYS, f'{path} has the key "{taken[0]}".')


def require_string(value: object, method: str) -> None:
    if not isinstance(value, str):
        raise Broken(Rule.WORDS, f"`{method}` returned {value!r:.100}, and not a string.")


def is_seated(played: Playthrough, seat: object) -> bool:
    return isinstance(seat, int) and 0 <= seat < played.format.seats and played.players[seat] is not None


def legal_actions(game: Game, view: Json, seat: int) -> Sequence[str]:
    """The actions of a seat whose turn it is. Raises `Broken` if it has none."""
    if type(game).legal is Game.legal and "legal" not in view:
        raise Broken(Rule.LEGAL, f'The view of seat {seat} has no key "legal", and `Game.legal` is not overridden.')
    legal = game.legal(view)
    if not legal or not all(isinstance(words, str) for words in legal):
        raise Broken(Rule.LEGAL, f"It is the turn of seat {seat}, and its legal actions are {legal!r}.")
    return list(legal)


def read_legal(position: Position, seat: int, words: str, *, typed: bool = False) -> str:
    """The action for words that the game has offered. Raises `Broken` if it refuses them."""
    try:
        action: object = position.read(seat, words, typed=typed)
    except Refusal as refusal:
        raise Broken(Rule.LEGAL, f'"{words}" is legal for seat {seat}, but `read` refuses it: {refusal}') from None
    if not isinstance(action, str):
        raise Broken(Rule.LEGAL, f'`read` returns {action!r} for "{words}", and not a string.')
    return action


def require_out(played: Playthrough, position: Position, earlier: tuple[int, ...], out: Collection[int]) -> None:
    """Raises `Broken` unless `seats_out` has only grown from `earlier`, and none of `out` is to act."""
    now = tuple(position.seats_out)
    if now[: len(earlier)] != earlier or len(set(now)) < len(now) or not all(is_seated(played, seat) for seat in now):
        raise Broken(Rule.DROPPING_OUT, f"`seats_out` goes from {earlier} to {now}.")
    if not position.outcome and (back := [seat for seat in position.turn if seat in out]):
        raise Broken(Rule.DROPPING_OUT, f"Seat {back[0]} is out, and `turn` is {position.turn}.")


def require_ranking(ranking: Sequence[int], out: Mapping[int, int]) -> None:
    for seat, other in permutations(range(len(ranking)), 2):
        if seat in out and out[seat] < out.get(other, MOST_ACTIONS + 1) and ranking[seat] < ranking[other]:
            raise Broken(Rule.PLACES, f"Seat {other} outlasted seat {seat}, but the places are {ranking}.")


def require_outcome(played: Playthrough, outcome: Outcome) -> None:
    """Raises `Broken` unless the hall could settle a game by this outcome."""
    if not isinstance(outcome, Outcome):
        raise Broken(Rule.OUTCOME, f"The outcome is {outcome!r:.100}, and not an Outcome(scores, reason).")
    scores, reason = outcome.scores, outcome.reason
    if not reason or getattr(reason, "parameters", None) or getattr(reason, "message", reason) != reason:
        raise Broken(Rule.OUTCOME, f"The reason {reason!r} is empty, or is a Text with parameters.")
    if not scores:  # The game is void.
        return
    if len(scores) != played.format.seats:
        raise Broken(Rule.OUTCOME, f"The scores are {scores}, at a table of {played.format.seats} seats.")
    if places := tuple(outcome.places):
        counted = tuple(1 + sum(other < place for other in places) for place in places)
        pairs = permutations(zip(scores, places, strict=False), 2)
        if len(places) != len(scores) or places != counted or any(a > b and p >= q for (a, p), (b, q) in pairs):
            raise Broken(Rule.PLACES, f"The places are {places}, and the scores {scores}.")
    if played.format.stack is None:
        if not set(scores) <= {0, 0.5, 1}:
            raise Broken(Rule.OUTCOME, f"The scores are {scores}, at a table without chips.")
    elif sum(scores) or any(score % 1 or score < -stack for stack, score in zip(played.stacks, scores, strict=True)):
        raise Broken(Rule.OUTCOME, f"The scores are {scores}, and the stacks were {played.stacks}.")
