"""An outcome as JSON, which is the same in a view and in the column `games.outcome`."""

from tablehall._game import Json, Outcome


def read_outcome(keys: Json) -> Outcome:
    return Outcome(tuple(keys["scores"]), keys["reason"], tuple(keys.get("places", ())))


def write_outcome(outcome: Outcome) -> Json:
    """Leaves out `places` unless the game has them."""
    keys = {"scores": outcome.scores, "reason": outcome.reason}
    return keys | {"places": outcome.places} if outcome.places else keys
