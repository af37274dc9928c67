"""Reads the words that ask for a poker table: `limit 5/10 heads-up fast`, `omaha sng 500 9max`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from games.poker import tournament
from games.poker.deal import ante_for
from games.poker.house_choice import house_of, read_choice, title_of
from games.poker.stake_options import SPEEDS, StakeOptions, bad_option, read_stake_options
from games.poker.variants import VARIANTS, Variant
from tablehall import Format, Json, Refusal, Text, TimeControl

BLINDS = (1, 2)
LARGEST_BLIND = 1_000_000
LARGEST_FEE = 1_000_000
STACK_IN_BIG_BLINDS = 100
BUY_IN_IN_BIG_BLINDS = (10, 1000)
STARTING_STACKS = (200, 50_000)
MOST_HANDS_A_LEVEL = 100
SEATS = 6

_SPEED_NAMES = {
    # Translators: How fast the blinds rise, in a table's title.
    "slow": Text.in_context("sit-and-go", "slow"),
    "turbo": Text.in_context("sit-and-go", "turbo"),
    "hyper": Text.in_context("sit-and-go", "hyper"),
}
_PACE = (TimeControl(base=30, delay=30), 3.0)
_FAST_PACE = (TimeControl(base=10, delay=10), 0.2)
_SLASH_IN_A_NAME = re.compile(r"(?<=hi)/(?=lo)|(?<=high)/(?=low)|(?<=[a-z])/(?=8(?!\S))")
_BLINDS = re.compile(r"(?<!\S)(\S+?) ?/ ?(\S+)")
_SEATS = re.compile(r"(?<!\S)(?:heads[- ]?up|hu|([0-9]{1,3})[- ]?(?:max|seats?|handed|players))(?!\S)")
_FAST = re.compile(r"(?<!\S)fast(?!\S)")
_USUAL_ANTES = re.compile(r"(?<!\S)usual antes?(?!\S)")
_SIT_AND_GO = re.compile(r"(?<!\S)(?:sng|sit[- ]?(?:and|&|n)[- ]?go|tournament)(?: +([0-9]{1,9})(?! card))?(?!\S)")
_OPTIONAL_PREFIX = re.compile(r"(?:seven|7)card(?=stud|razz)|(?:27|deucetoseven)(?:lowball)?(?=single|triple)")
_LIMITS = {"No-limit": ("nolimit", "nl"), "Pot-limit": ("potlimit", "pl"), "Fixed-limit": ("fixedlimit", "limit", "fl")}


def read_format(words: Sequence[str], seats: int | None) -> Format:
    chosen, text = read_stake_options(_SLASH_IN_A_NAME.sub("", " ".join(words).casefold()))
    house, text = read_choice(text)
    rest = _FAST.sub("", _SEATS.sub("", _BLINDS.sub("", text)))
    variant = _variant(_SIT_AND_GO.sub("", rest))
    seats = _seats({int(count or 2) for count in _SEATS.findall(text)}, seats, variant)
    clock, pause = _FAST_PACE if _FAST.search(text) else _PACE
    plain = Format("", seats, {"variant": variant.name} | ({"house": house} if house else {}), clock, pause=pause)
    if fees := _SIT_AND_GO.findall(rest):
        _check_no_blinds(text)
        return _sit_and_go(plain, _fee([*fees, str(chosen.pop("buy-in", ""))]), chosen)
    return _cash(plain, _blinds(_BLINDS.findall(text)), chosen)


def read_freezeout(words: Sequence[str]) -> Format:
    """A sit-and-go's format with no fee and no prizes, which are the freezeout's own."""
    text = _SLASH_IN_A_NAME.sub("", " ".join(words).casefold())
    if _BLINDS.search(text) or _SIT_AND_GO.search(text) or {"buy-in", "levels"} & read_stake_options(text)[0].keys():
        why = Text("A freezeout has one fee and sets its own blinds. Name only a variant, seats, a stack or fast.")
        raise Refusal("malformed", why)
    format = read_format([*words, "sng"], None)
    options = {key: value for key, value in format.options.items() if key != "fee"}
    # Translators: In a title: the chips that each player starts with.
    stack = None if format.stack == tournament.STACK else Text("stack {chips}", chips=format.stack)
    marks = filter(None, (stack, Text("no antes") if "ante" in options else None))
    title = _title([VARIANTS[options["variant"]].title, *marks], options)
    return replace(format, title=title, options=options, prizes=())


def with_stakes(format: Format, words: Sequence[str]) -> Format:
    """The format with other blinds, ante or buy-in, or for a sit-and-go with another speed, stack or antes."""
    text, usual_antes = _USUAL_ANTES.subn("", " ".join(words).casefold())
    chosen, text = read_stake_options(text)
    options, named = format.options, _BLINDS.findall(text)
    if _BLINDS.sub("", text).strip() not in ("", "blinds") or not (chosen or named or usual_antes):
        example = "turbo stack 3000 no antes" if format.prizes else "5/10 ante 1 buy-in 500"
        raise Refusal("malformed", Text('Name only what is to change, as in "stakes {example}".', example=example))
    kept: StakeOptions = {"ante": options["ante"]} if "ante" in options and not usual_antes else {}
    if format.prizes:
        _check_no_blinds(text)
        if "buy-in" in chosen:
            raise Refusal("illegal", Text('The fee has been paid. For another, open a table: "open poker sng 500".'))
        kept |= {"stack": format.stack or 0, "levels": options.get("hands_a_level", tournament.HANDS_A_LEVEL)}
        return _sit_and_go(format, options["fee"], kept | chosen)
    if format.stack != STACK_IN_BIG_BLINDS * options["blinds"][1]:
        kept["buy-in"] = format.stack or 0
    return _cash(format, _blinds(named) if named else options["blinds"], kept | chosen)


def at_level(format: Format, number: int) -> Format:
    """The format that deals at one level, however many hands have been played."""
    stakes = tournament.level(number, first=1, last=None)
    small, big = stakes["blinds"]
    ante = ante_for(format.options, big, stakes["ante"])
    title = Text.joined(" ", (f"{small}/{big}", Text("ante {chips}", chips=ante) if ante else None))
    return replace(format, title=title, options=format.options | {"blinds": [small, big], "level": number})


# An option with its usual value stays out of the format and its title, so that seeks for the same table are paired.


def _cash(format: Format, blinds: Sequence[int], chosen: StakeOptions) -> Format:
    variant, (small, big) = VARIANTS[format.options["variant"]], blinds
    if "levels" in chosen:
        raise bad_option(Text("Blinds rise only in a sit-and-go."), "poker sng 500 turbo")
    options: Json = {"variant": variant.name, "blinds": [small, big]} | house_of(format.options)
    title: list[str] = [Text.joined(" ", [variant.title, f"{small}/{big}"])]
    if (ante := chosen.get("ante")) is not None and ante != ante_for(options, big, 0):
        if not variant.stud <= ante <= big:
            facts = {"least": int(variant.stud), "big": big}
            raise bad_option(Text("The ante can be from {least} to {big} chips here.", **facts), "ante 1")
        options["ante"] = ante
        title.append(Text("ante {chips}", chips=ante))
    usual, least, most = (big * count for count in (STACK_IN_BIG_BLINDS, *BUY_IN_IN_BIG_BLINDS))
    if (stack := chosen.get("buy-in", chosen.get("stack", usual))) != usual:
        if not least <= stack <= most:
            why = Text("At these blinds the buy-in can be from {least} to {most} chips.", least=least, most=most)
            raise bad_option(why, f"buy-in {usual}")
        title.append(Text("buy-in {chips}", chips=stack))
    return replace(format, title=_title(title, options), options=options, stack=stack)


def _sit_and_go(format: Format, fee: int, chosen: StakeOptions) -> Format:
    variant = VARIANTS[format.options["variant"]]
    options: Json = {"variant": variant.name, "blinds": tournament.stakes(1)["blinds"], "fee": fee}
    options |= house_of(format.options)
    # Translators: A table's title. {fee} is the entry fee in chips.
    title: list[str] = [Text("{variant} sit-and-go {fee}", variant=variant.title, fee=fee)]
    if (hands := chosen.get("levels", tournament.HANDS_A_LEVEL)) != tournament.HANDS_A_LEVEL:
        if not 1 <= hands <= MOST_HANDS_A_LEVEL:
            why = Text("A level can last from 1 to {most} hands.", most=MOST_HANDS_A_LEVEL)
            raise bad_option(why, "levels 15")
        options["hands_a_level"] = hands
        speed = next((word for word, count in SPEEDS.items() if count == hands), None)
        # Translators: In a title: the blinds rise after so many hands.
        title.append(_SPEED_NAMES[speed] if speed else Text("levels {hands}", hands=hands))
    if (stack := chosen.get("stack", tournament.STACK)) != tournament.STACK:
        least, most = STARTING_STACKS
        if not least <= stack <= most:
            why = Text("The starting stack can be from {least} to {most} chips.", least=least, most=most)
            raise bad_option(why, "stack 3000")
        title.append(Text("stack {chips}", chips=stack))
    if chosen.get("ante") or ("ante" in chosen and variant.stud):
        why = Text("A sit-and-go's ante rises with its blinds. Except in stud, it can have none.")
        raise bad_option(why, "poker sng no antes")
    if "ante" in chosen:
        options["ante"] = 0
        title.append(Text("no antes"))
    prizes = tournament.prizes(format.seats, fee)
    return replace(format, title=_title(title, options), options=options, stack=stack, prizes=prizes)


def _title(parts: Sequence[str], options: Json) -> str:
    parts = [*parts, title_of(options["house"])] if "house" in options else parts
    return parts[0] if len(parts) == 1 else Text.joined(" ", parts)


def _check_no_blinds(text: str) -> None:
    if _BLINDS.search(text):
        raise bad_option(Text("A sit-and-go sets its own blinds, so leave them out."), "poker sng 500")


def _variant(text: str) -> Variant:
    asked = _OPTIONAL_PREFIX.sub("", re.sub(r"[\s'’.-]", "", text)) or "holdem"
    for variant in VARIANTS.values():
        for name in (variant.name, *variant.aliases.split()):
            if any(asked in (limit + name, name + limit) for limit in ("", *_LIMITS[variant.limit])):
                return variant
    why = Text(
        "Poker takes a variant ({variants}), blinds or sng, a table size and fast, each if you like: "
        "poker holdem 1/2 6max.",
        variants=", ".join(VARIANTS),
    )
    raise Refusal("malformed", why)


def _blinds(named: Sequence[tuple[str, str]]) -> tuple[int, int]:
    if not named:
        return BLINDS
    if len(named) == 1 and all(re.fullmatch("[0-9]{1,9}", blind) for blind in named[0]):
        small, big = map(int, named[0])
        if 0 < small < big <= LARGEST_BLIND:
            return small, big
    why = Text("Give the blinds once, as whole numbers from 1 to {most}, small first.", most=LARGEST_BLIND)
    raise bad_option(why, "5/10")


def _fee(named: Sequence[str]) -> int:
    fees = {int(fee) for fee in named if fee} or {tournament.FEE}
    if len(fees) > 1 or not 0 < min(fees) <= LARGEST_FEE:
        why = Text("Give the fee once, as a whole number from 1 to {most}.", most=LARGEST_FEE)
        raise bad_option(why, "sng 500")
    return min(fees)


def _seats(named: set[int], fixed: int | None, variant: Variant) -> int:
    if fixed is not None and named - {fixed}:
        raise Refusal("malformed", Text("This table seats {seats}, so leave its size out.", seats=fixed))
    sizes = named or {SEATS if fixed is None else fixed}
    if len(sizes) > 1 or not 2 <= min(sizes) <= variant.seats:
        raise Refusal("malformed", Text("Give one table size, from heads-up to {most}max.", most=variant.seats))
    return min(sizes)
