"""The words for games, sides, ratings, tables and tournaments. A stored English title is rebuilt as a `Text`."""

from pydantic import TypeAdapter

from tablehall import Format, Json, Text, TimeControl, game_names, load_game
from tablehall.wire.clocks import SPEEDS, write_clock
from tablehall.wire.text import read_text

_GAMES = {
    "chess": Text.in_context("game", "chess"),
    "poker": Text.in_context("game", "poker"),
    "blocks": Text.in_context("game", "blocks"),
}
_SIDES = {"white": Text.in_context("side", "white"), "black": Text.in_context("side", "black")}
_format = TypeAdapter(Format)


def game_name(game: str) -> Text:
    """A game in a sentence. A plug-in's catalogue may have its name as a message."""
    return _GAMES.get(game) or Text.stored(game)


def side_name(side: str) -> Text:
    return side if isinstance(side, Text) else _SIDES.get(side) or Text.stored(side)


def pool_name(pool: str) -> str:
    """A rating's name, such as "chess blitz", or a variant's own."""
    code, _, speed = pool.rpartition(" ")
    if speed not in SPEEDS and code in game_names():
        return load_game(code).variants.get(speed, pool)
    game = game_name(code)
    return {
        "bullet": Text("{game} bullet", game=game),
        "blitz": Text("{game} blitz", game=game),
        "rapid": Text("{game} rapid", game=game),
        "classical": Text("{game} classical", game=game),
        "correspondence": Text("{game} correspondence", game=game),
    }.get(speed, pool)


def table_title(
    played: str, clock: TimeControl | None, *, is_match: bool, rated: bool, private: bool, own_chips: bool
) -> Text:
    """Such as "chess 5+3 rated". Older bots parse its English, so that cannot change."""
    marks = (
        # Translators: it ends a title, as in "chess 5+3 rated".
        Text.in_context("title", "rated") if rated else None,
        Text.in_context("title", "private") if private else None,
        # Translators: the table hands out chips of its own, which reach no wallet.
        Text.in_context("title", "own chips") if own_chips else None,
    )
    return Text.joined(" ", (played, write_clock(clock) if is_match else None, *marks))


def plan_title(format: str, *, rounds: int | None, cycles: int, minutes: int | None, fee: int) -> Text:
    """A tournament's format, such as "Swiss of 5 rounds"."""
    match format:
        case "swiss":
            # Translators: a tournament by the Swiss system.
            return Text.plural("Swiss of {count} round", "Swiss of {count} rounds", rounds or 0)
        case "round-robin":
            return Text("Double round robin") if cycles == 2 else Text("Round robin")
        case "knockout":
            return Text("Knock-out")
        case "arena":
            return Text("Arena of {minutes} min", minutes=minutes)
    # Translators: a poker tournament without rebuys. The chips are its entry fee.
    return Text("Freezeout for {fee:,} chips", fee=fee)


def stored_format_title(terms: Json) -> str:
    """The game's own part of a title, from the column `terms`."""
    played: str = read_text(terms.get("title_text") or terms["format"]["title"])
    return played


def stored_title(english: str, terms: Json, plan: Json | None = None) -> str:
    """A row's title as a `Text`, from the column `terms` and, for a tournament's, `plan`.

    It stays English if they now say something else, as when a home game's stakes have changed since.
    """
    format, marks = _format.validate_python(terms["format"]), ("rated", "private", "own_chips")
    flags = {mark: terms.get(mark, False) for mark in marks}
    made = table_title(stored_format_title(terms), format.clock, is_match=format.pause is None, **flags)
    if plan and made != english:
        usual: Json = {"rounds": None, "cycles": 1, "minutes": None, "fee": 0}
        sizes: Json = {key: plan.get(key, value) for key, value in usual.items()}
        made = Text.joined(", ", (plan_title(plan["format"], **sizes), made))
    return made if made == english else english
