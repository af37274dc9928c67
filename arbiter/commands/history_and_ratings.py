"""Commands about games that are over: histories, ratings, leaderboards and exports."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial

from sqlalchemy import Connection

from arbiter.commands.definition import Parameter, command
from arbiter.commands.export_pages import ExportPage, render_page
from arbiter.commands.paging import FETCH, cut, lines, nothing, offset
from arbiter.commands.parameters import ACCOUNT, PAGE, TABLE, optional
from arbiter.commands.table_choice import TableChoice
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.live.index import require
from arbiter.live.loader import no_such_table
from arbiter.live.status_text import BOT, marked
from arbiter.players.profiles import Profiles, Rating
from arbiter.store.journal import Journal
from components.runtime.db import results
from components.runtime.refusals import CodedRefusal, fault
from components.runtime.worker import Busy, JobLost, Worker
from tablehall import Json, Notice, Refusal, Text, game_names, load_game
from tablehall.wire.clocks import SPEEDS

log = logging.getLogger(__name__)

MOST_EXPORTS = 50
EXPORT_PATIENCE = 5  # Seconds. The caller's later calls wait as long, and one may be a move.
_TOO_LONG = Text("This game is too long to show in chat. Download it from its page in the browser.")
_RESULTS = {None: Text("aborted"), 0: Text("lost"), 0.5: Text("drew"), 1: Text("won")}


def _read_speed(word: str) -> str:
    if word.lower() not in SPEEDS:
        text = Text('"{word}" is not a speed. Choose from: {speeds}.', word=word, speeds=", ".join(SPEEDS))
        raise Refusal("malformed", text)
    return word.lower()


_NO_NUMBER = r"(?!\d+$).+"  # A number is the page.
_GAME = Parameter(
    "GAME", lambda word: load_game(word.lower()).name, optional=True, shape=f"(?!({'|'.join(SPEEDS)}|bots)$)[a-z].*"
)
_SPEED = Parameter("SPEED", _read_speed, optional=True, shape="(?!bots$)[a-z].*")
_BOTS = Parameter("bots", str, optional=True, shape="bots")


@dataclass(eq=False)
class HistoryAndRatings(Feature):
    domain: str
    journal: Journal
    profiles: Profiles
    worker: Worker
    choice: TableChoice

    @command("history", Text("list your finished games, or someone's"), optional(ACCOUNT, _NO_NUMBER), PAGE)
    async def history(self, call: Call, jid: str | None, page: int | None) -> Notice:
        jid = jid or call.player
        query = partial(results.history, jid=jid, private=jid == call.player, offset=offset(page), limit=FETCH)
        shown, more = cut(await self.journal.read(query, slow=True), page, f"history {jid}")
        none = nothing(page, f"history {jid}", Text("{name} has no finished games.", name=jid))
        text = lines(*map(_history_line, shown), more) or lines(none)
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
    async def top(self, call: Call, game: str | None, speed: str | None, bots: str | None, page: int | None) -> Notice:
        game = game or next((name for name in game_names() if load_game(name).sides), game_names()[0])
        pool = f"{game} {speed or 'blitz'}"
        board, first = f"{pool}{' bots' * bool(bots)}", offset(page) + 1
        query = partial(results.leaders, pool=pool, bots=bool(bots), offset=offset(page), limit=FETCH)
        shown, more = cut(await self.journal.read(query, slow=True), page, f"top {board}")
        ranks = [f"{n}. {one['jid']} {one['rating']}{'?' * one['provisional']}" for n, one in enumerate(shown, first)]
        empty = Text(
            'Nobody is ranked here. The speeds are {speeds}, as in "top {game} rapid".',
            speeds=", ".join(SPEEDS),
            game=game,
        )
        text = lines(
            Text("The best at {board}:", board=board), lines(*ranks) or nothing(page, f"top {board}", empty), more
        )
        return Notice.of("top", text, pool=pool, bots=bool(bots), players=shown, more=bool(more))

    @command(
        "export",
        Text("get a table's games as text, with your own cards"),
        optional(TABLE, _NO_NUMBER),
        PAGE,
        at_table=True,
    )
    async def export(self, call: Call, id: str | None, page: int | None) -> Notice:
        """This is the one way to a record with the caller's own unshown cards, since XMPP tells us who is asking."""
        id = id or require(self.choice.likeliest(call)).id
        found = await self._render(partial(render_page, table=id, site=self.domain, reader=call.player, page=page or 1))
        if found is None:
            raise no_such_table(id)
        if not found.record and page:
            raise Refusal("not-found", Text("Table {id} has no more finished games. Ask when one is over.", id=id))
        if not found.record:
            raise Refusal("not-found", Text("Table {id} has no finished games. Ask when one is over.", id=id))
        text = lines(found.record.rstrip() if found.fits_in_chat else _TOO_LONG, found.more)
        return Notice.of("export", text, table=id, record=found.record, more=bool(found.more))

    async def _render(self, job: Callable[[Connection], ExportPage | None]) -> ExportPage | None:
        """Has the worker do a job, once all that has been written is stored. Raises a `Refusal` if it cannot."""
        await self.journal.flush()
        try:
            return await self.worker.run(job)
        except Busy:
            text = Text("Too many exports are waiting. Try again in {seconds} s.", seconds=EXPORT_PATIENCE)
            raise CodedRefusal("limited", "exports", text) from None
        except JobLost as error:
            log.error("An export failed: %s", error)
            raise fault() from None


def _history_line(game: Json) -> Text:
    score, title = game["score"], game["title"]
    if game["number"]:
        result = _RESULTS.get(score) or Text("scored {score}", score=score)
    else:
        result = Text("{chips:+,.0f} chips", chips=score)
    played = Text("{title} v {opponent}", title=title, opponent=game["opponent"]) if game["opponent"] else title
    rated = f"{game['rating']} ({game['change']:+})" if game["pool"] else None
    day = datetime.fromtimestamp(game["ended_at"], UTC).date()
    return Text("{day} {id}: {game}", day=str(day), id=game["table"], game=Text.joined(", ", (played, result, rated)))


def _rating_line(pool: str, rating: Rating) -> Text:
    return Text.plural(
        "{pool}: {rating}, after {count} game",
        "{pool}: {rating}, after {count} games",
        rating.games,
        pool=pool,
        rating=str(rating.glicko),
    )
