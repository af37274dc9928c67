"""Commands about games that are over: histories, ratings and leaderboards."""

from dataclasses import dataclass
from functools import partial

from arbiter.commands.definition import Parameter, command
from arbiter.commands.paging import FETCH, empty_page, lines, offset, page_of
from arbiter.commands.parameters import ACCOUNT, NO_NUMBER, PAGE, optional
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.live.status_text import BOT, marked
from arbiter.phrases.own_words import as_typed
from arbiter.players.profiles import Profiles, Rating
from arbiter.store.journal import Journal
from arbiter.table.variants import Variant, named_variant
from components.runtime.config.settings import Settings
from components.runtime.db import results
from components.runtime.titles import pool_name
from components.runtime.zones import write_date
from tablehall import Json, Notice, Refusal, Text, game_names, load_game
from tablehall.wire.clocks import SPEEDS

# Translators: how a game in a player's history went for that player.
_RESULTS = {
    None: Text.in_context("result", "aborted"),
    0: Text.in_context("result", "lost"),
    0.5: Text.in_context("result", "drew"),
    1: Text.in_context("result", "won"),
}


def _read_game(word: str) -> str | Variant:
    return named_variant(word) or load_game(word.lower()).name


def _read_speed(word: str) -> str | Variant:
    if variant := named_variant(word):
        return variant
    if word.lower() not in SPEEDS:
        text = Text('"{word}" is not a speed. Choose from: {speeds}.', word=word, speeds=", ".join(SPEEDS))
        raise Refusal("malformed", text)
    return word.lower()


_GAME = Parameter(
    Text.in_context("parameter", "GAME"),
    _read_game,
    optional=True,
    shape=f"(?!({'|'.join(SPEEDS)}|bots)$).*[a-z].*",
)
_SPEED = Parameter(Text.in_context("parameter", "SPEED"), _read_speed, optional=True, shape="(?!bots$).*[a-z].*")
_BOTS = Parameter("bots", str, optional=True, shape="bots")


@dataclass(eq=False)
class HistoryAndRatings(Feature):
    settings: Settings
    journal: Journal
    profiles: Profiles

    @command("history", Text("list your finished games, or someone's"), optional(ACCOUNT, NO_NUMBER), PAGE)
    async def history(self, call: Call, jid: str | None, page: int | None) -> Notice:
        jid = jid or call.player
        query = partial(results.history, jid=jid, private=jid == call.player, offset=offset(page), limit=FETCH)
        shown, more = page_of(await self.journal.read(query, slow=True), page, f"history {jid}")
        none = empty_page(page, f"history {jid}", Text("{name} has no finished games.", name=jid))
        tables = [one["table"] for one in shown]
        rematched = await self.journal.read(partial(results.rematched, jid=jid, ids=tables), slow=True)
        text = lines(*(_history_line(one, numbered=one["table"] in rematched) for one in shown), more) or lines(none)
        return Notice.of("history", text, jid=jid, games=shown, more=bool(more))

    @command("rating", Text("show your ratings, or someone's"), optional(ACCOUNT), aliases=("ratings",))
    async def rating(self, call: Call, jid: str | None) -> Notice:
        await self.profiles.fetch([jid := jid or call.player])
        profile = self.profiles[jid]
        held = sorted(profile.ratings.items())
        if held:
            advice = Text('A "?" marks a provisional rating.')
        else:
            advice = Text('No rating yet. A game counts when it says "rated".')
        text = lines(marked(jid, BOT if profile.bot else None), *(_rating_line(*one) for one in held), advice)
        ratings = [
            {
                "pool": pool,
                "rating": round(one.glicko.rating),
                "provisional": one.glicko.provisional,
                "games": one.games,
            }
            for pool, one in held
        ]
        return Notice.of("rating", text, jid=jid, bot=profile.bot, ratings=ratings)

    @command("top", Text("show a leaderboard"), _GAME, _SPEED, _BOTS, PAGE, example="top chess blitz")
    async def top(
        self, call: Call, game: str | Variant | None, speed: str | Variant | None, bots: str | None, page: int | None
    ) -> Notice:
        """A variant may stand for the game or for the speed, and has one leaderboard for all speeds."""
        if variant := next((one for one in (game, speed) if isinstance(one, Variant)), None):
            game, speed = variant
        game = game or next((name for name in game_names() if load_game(name).sides), game_names()[0])
        pool = f"{game} {speed or 'blitz'}"
        board, first = f"{pool}{' bots' * bool(bots)}", offset(page) + 1
        query = partial(
            results.leaders, pool=pool, bots=bool(bots), offset=offset(page), limit=FETCH, spared=self.settings.spared
        )
        shown, more = page_of(await self.journal.read(query, slow=True), page, f"top {board}")
        ranks = [f"{n}. {one['jid']} {one['rating']}{'?' * one['provisional']}" for n, one in enumerate(shown, first)]
        empty = Text(
            'Nobody is ranked here. The speeds are {speeds}, as in "top {game} rapid".',
            speeds=", ".join(SPEEDS),
            game=game,
        )
        if variant:
            seek = Text('Type "seek {game} rated" to be the first.', game=as_typed(*variant))
            empty = Text("Nobody is ranked here.").with_advice(seek)
        # Translators: the best bots, and else the best people, in a rating such as "chess blitz".
        heading = (
            Text("The best at {pool} bots:", pool=pool_name(pool))
            if bots
            else Text("The best at {pool}:", pool=pool_name(pool))
        )
        text = lines(heading, lines(*ranks) or empty_page(page, f"top {board}", empty), more)
        return Notice.of("top", text, pool=pool, bots=bool(bots), players=shown, more=bool(more))


def _history_line(game: Json, *, numbered: bool) -> Text:
    score, title = game["score"], game["title"]
    if "place" in game:
        result = Text("place {place} of {count}", place=game["place"], count=game["places"])
    elif game["number"]:
        result = _RESULTS.get(score) or Text("scored {score}", score=Text.number(score, ""))
    else:
        result = Text("{chips:+,.0f} chips", chips=score)
    played = Text("{title} v {opponent}", title=title, opponent=game["opponent"]) if game["opponent"] else title
    rated = f"{game['rating']} ({game['change']:+})" if game["pool"] else None
    day = write_date(game["ended_at"])
    facts = {"day": day, "id": game["table"], "game": Text.joined(", ", (played, result, rated))}
    if numbered:
        return Text("{day} {id}, game {number}: {game}", number=game["number"], **facts)
    return Text("{day} {id}: {game}", **facts)


def _rating_line(pool: str, rating: Rating) -> Text:
    return Text.plural(
        "{pool}: {rating}, after {count} game",
        "{pool}: {rating}, after {count} games",
        rating.games,
        pool=pool_name(pool),
        rating=str(rating.glicko),
    )
