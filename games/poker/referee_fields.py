"""Checks the fields of a recorded hand, and sets up the rules that they describe."""

import reprlib
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pokerkit import Card
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from games.poker.referee_file import Fault
from games.poker.rules import Rules
from games.poker.variants import BY_CODE
from tablehall import Json

MOST_CHIPS = 10**15
MOST_ACTIONS = 2_000


def _whole(amount: Any) -> Any:
    if isinstance(amount, float) and not amount.is_integer():
        raise ValueError("chips are whole numbers, so write every amount in the smallest unit, such as cents")
    return int(amount) if isinstance(amount, float) else amount


_Chips = Annotated[int, Field(ge=0, le=MOST_CHIPS), BeforeValidator(_whole)]
_SomeChips = Annotated[int, Field(gt=0, le=MOST_CHIPS), BeforeValidator(_whole)]


class _RecordedRules(Rules):
    def get_up_cards(self, player_index: int) -> Iterator[Card]:
        """A player's known up-cards. A record may leave one out, which PokerKit could not rank to find the opener."""
        return filter(None, super().get_up_cards(player_index))


class Fields(BaseModel):
    """The fields of PHH that affect the result. The others are ignored."""

    model_config = ConfigDict(strict=True)

    variant: str
    ante_trimming_status: bool = False
    antes: list[_Chips]
    blinds_or_straddles: list[_Chips] | None = None
    bring_in: _SomeChips | None = None
    small_bet: _SomeChips | None = None
    big_bet: _SomeChips | None = None
    min_bet: _SomeChips | None = None
    starting_stacks: list[_SomeChips]
    actions: Annotated[list[str], Field(max_length=MOST_ACTIONS)]
    finishing_stacks: list[float] | None = None

    @classmethod
    def read(cls, fields: Json) -> Self:
        if isinstance(code := fields.get("variant"), str) and code not in BY_CODE:
            raise Fault(f"the variant {reprlib.repr(code)} is unknown. The known ones are {', '.join(BY_CODE)}.")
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

    def begin(self) -> Rules:
        variant = BY_CODE[self.variant]
        self._check_players(variant.seats)
        try:
            return _RecordedRules.from_fields(self.model_dump(exclude_none=True))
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
