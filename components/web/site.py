"""What the browser client is told of its hall: the settings that it needs, and the installed games."""

from functools import cache
from importlib.metadata import version

from components.runtime.config.settings import Settings
from components.web import account_routes
from tablehall import Game, Json, Refusal, game_names, load_game, locales

MOST_PLAYERS_OFFERED = 12


def describe_site(settings: Settings, logo: str | None) -> Json:
    """The JSON that the type `Site` in site.ts describes."""
    return {
        "domain": settings.domain,
        "guests": settings.guest_domain,
        "url": settings.web.url,
        "websocket": settings.web.websocket,
        "hall": settings.hall.model_dump(exclude={"logo", "language"}) | {"logo": logo},
        "guestsMay": settings.guests.rights,
        "signup": settings.members.signup if settings.members.accounts else "off",
        "members": account_routes.terms(settings),
        "language": settings.hall.language,
        "languages": [{"code": code, "name": locales.name_of(code)} for code in locales.codes()],
        "version": version("tablehall"),
        "games": [
            {"name": game.name, "example": game.example, "suffix": game.suffix, "chips": _has_chips(game)}
            | _table_sizes(game)
            for game in map(load_game, game_names())
        ],
    }


@cache
def _table_sizes(game: Game) -> Json:
    """For a game without chips that three or more can play, the numbers of players that it takes, and its usual one."""
    sizes = {seats: _seats_for(game, seats) for seats in (None, *range(2, MOST_PLAYERS_OFFERED + 1))}
    taken = [asked for asked, given in sizes.items() if asked and asked == given]
    return {"players": taken, "usualPlayers": sizes[None]} if max(taken, default=0) > 2 and not _has_chips(game) else {}


def _seats_for(game: Game, seats: int | None) -> int | None:
    try:
        return game.configure([], seats=seats).seats
    except Refusal:
        return None


def _has_chips(game: Game) -> bool:
    try:
        return game.configure([]).stack is not None
    except Refusal:
        return False
