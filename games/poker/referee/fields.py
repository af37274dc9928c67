"""Checks the fields of a recorded hand, and sets up the rules that they describe."""

import math
import reprlib
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, PlainValidator, ValidationError

from games.poker.referee.amounts import MOST_PLACES, Amount, Unit, read_bet
from games.poker.referee.entries import Fault
from games.poker.referee.recorded_rules import RecordedRules
from games.poker.variants import BY_CODE
from tablehall import Json

MOST_CHIPS = 10**15
MOST_ACTIONS = 2_000
_LEAST = 10**-MOST_PLACES
_NOT_DEALT = {"NS": "short-deck hold'em", "FB": "badugi"}
_SIZES = ("bring_in", "small_bet", "big_bet", "min_bet")
_BY_PLAYER = ("antes", "blinds_or_straddles", "starting_stacks")


def _at_least(least: Amount, *, or_unknown: bool = False) -> PlainValidator:
    def check(amount: Any) -> Any:
        if type(amount) not in (int, float):
            raise ValueError("it should be a number, without quotes")
        if not (least <= amount <= MOST_CHIPS or (or_unknown and amount == math.inf)):
            bound = "more than 0 and at most" if least > 0 else f"from {least:,} to"
            raise ValueError(f"it should be {bound} {MOST_CHIPS:,}{', or inf if it is unknown' * or_unknown}")
        return amount

    return PlainValidator(check)


_Size = Annotated[Amount, _at_least(_LEAST)]


class Fields(BaseModel):
    """The fields of PHH that affect the result. The others are ignored."""

    model_config = ConfigDict(strict=True)

    variant: str
    ante_trimming_status: bool = False
    antes: list[Annotated[Amount, _at_least(0)]]
    blinds_or_straddles: list[Annotated[Amount, _at_least(-MOST_CHIPS)]] | None = None
    """PokerKit negates a blind that a newcomer posts: it is live, but does not change who acts first."""
    bring_in: _Size | None = None
    small_bet: _Size | None = None
    big_bet: _Size | None = None
    min_bet: _Size | None = None
    starting_stacks: list[Annotated[Amount, _at_least(_LEAST, or_unknown=True)]]
    actions: Annotated[list[str], Field(max_length=MOST_ACTIONS)]
    finishing_stacks: list[Annotated[Amount, _at_least(0, or_unknown=True)]] | None = None

    @classmethod
    def read(cls, fields: Json) -> Self:
        if isinstance(code := fields.get("variant"), str) and code not in BY_CODE:
            what = f"{_NOT_DEALT[code]}, which is not played here" if code in _NOT_DEALT else "unknown"
            raise Fault(f"the variant {reprlib.repr(code)} is {what}. The known ones are {', '.join(BY_CODE)}.")
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            name, *places = first["loc"]
            if first["type"] == "missing":
                raise Fault(f"the field {name} is missing.") from None
            where = f"item {int(places[0]) + 1} of {name}" if places else name
            why = first["msg"].removeprefix("Value error, ").replace("Input", "it").replace("List", "it")
            raise Fault(f"{where} is {reprlib.repr(first['input'])}, but {why}.") from None

    @cached_property
    def unit(self) -> Unit:
        return Unit.of(self._amounts())

    def _amounts(self) -> Iterator[Amount | Decimal]:
        """Every amount that goes into the hand."""
        yield from (getattr(self, name) or 0 for name in _SIZES)
        for name in _BY_PLAYER:
            yield from getattr(self, name) or ()
        for action in self.actions:
            match words_of(action):
                case [_, "cbr", amount]:
                    yield read_bet(amount) or 0

    def begin(self) -> RecordedRules:
        variant = BY_CODE[self.variant]
        self._check_players(variant.seats)
        fields = {name: value for name, value in self if value is not None}
        fields |= {name: self.unit.chips(fields[name]) for name in _SIZES if name in fields}
        fields |= {name: [*map(self.unit.chips, fields[name])] for name in _BY_PLAYER if name in fields}
        try:
            return RecordedRules.from_fields(fields)
        except KeyError as error:
            raise Fault(f"the field {error.args[0]} is missing, and {variant.title} needs it.") from None
        except ValueError as error:
            raise Fault(f"its stakes are impossible: {error}") from None

    def _check_players(self, most: int) -> None:
        count = len(self.starting_stacks)
        if not 2 <= count <= most:
            raise Fault(f"its variant takes 2 to {most} players, but starting_stacks lists {count}.")
        for name in ("antes", "blinds_or_straddles", "finishing_stacks"):
            if (amounts := getattr(self, name)) is not None and len(amounts) != count:
                raise Fault(f"{name} needs an amount for each of the {count} players, but has {len(amounts)}.")


def words_of(action: str) -> list[str]:
    """An action's words, without its commentary."""
    return action.partition("#")[0].split()
