"""Commands about what has been played: a club's tournaments, its table for a season, and scores between two players."""

from dataclasses import dataclass, replace
from functools import partial

from arbiter.clubs.register import ClubRegister
from arbiter.clubs.text import event_line
from arbiter.commands.clubs.club_parameters import CLUB
from arbiter.commands.definition import Parameter, command
from arbiter.commands.paging import FETCH, empty_page, lines, offset, page_of
from arbiter.commands.parameters import ACCOUNT, PAGE, optional
from arbiter.feature import Feature
from arbiter.hall.call import Call
from arbiter.store.journal import Journal
from components.runtime.config.settings import Settings
from components.runtime.db import clubs, head_to_head, seasons
from components.runtime.titles import game_name
from components.runtime.zones import write_date
from tablehall import Json, Notice, Refusal, Text, load_game

_GAME = Parameter(
    Text.in_context("parameter", "GAME"), lambda word: load_game(word.lower()).name, optional=True, shape="[a-z].*"
)
_SEASON = Parameter(Text.in_context("parameter", "SEASON"), int, optional=True, shape="[0-9]{1,4}")


@dataclass(eq=False)
class ClubResults(Feature):
    """These commands also work for a club that has been closed."""

    settings: Settings
    journal: Journal
    club_register: ClubRegister

    @command(
        "club tournaments",
        Text("list a club's tournaments, coming and past"),
        CLUB,
        PAGE,
        example="club tournaments kings",
        in_lobby=True,
    )
    async def list_tournaments(self, call: Call, name: str, page: int | None) -> Notice:
        private, again = self.club_register.find(name).has(call.player), f"club tournaments {name}"
        query = partial(clubs.events, name=name, private=private, offset=offset(page), limit=FETCH)
        shown, more = page_of(await self.journal.read(query, slow=True), page, again)
        none = empty_page(page, again, Text("The club {club} has no tournament yet.", club=name))
        text = lines(*map(event_line, shown), more) or lines(none)
        return Notice.of("club-tournaments", text, club=name, tournaments=shown, more=bool(more))

    @command(
        "club season",
        Text("show a club's table for the season"),
        *(CLUB, _GAME, _SEASON, PAGE),
        example="club season kings chess",
        in_lobby=True,
    )
    async def season(self, call: Call, name: str, game: str | None, number: int | None, page: int | None) -> Notice:
        club = self.club_register.find(name)
        query = partial(seasons.table, club=name, number=number, game=game, house=self.settings.house_accounts)
        if (table := await self.journal.read(partial(query, offset=offset(page), limit=FETCH), slow=True)) is None:
            fault = Text("The club has no season {number}. Its latest is {latest}.", number=number, latest=club.season)
            raise Refusal("not-found", fault)
        again = " ".join(filter(None, ("club season", name, table["game"], str(table["season"]))))
        shown, more = page_of(table["players"], page, again)
        none = Text("No result counts yet. The club's finished tournaments do, unless they are private.")
        others = (
            Text(
                'Type "club season {club} {game} {number}" for {name}.',
                club=name,
                game=one,
                name=game_name(one),
                number=table["season"],
            )
            for one in table["games"]
            if one != table["game"]
        )
        text = lines(_heading(table), lines(*map(_place, shown)) or empty_page(page, again, none), more, *others)
        return Notice("season", text, table | {"players": shown, "more": bool(more)})

    @command(
        "versus",
        Text("show your score against someone, or that between two others"),
        ACCOUNT,
        optional(replace(ACCOUNT, name=Text.in_context("parameter", "OTHER"))),
        example="versus ben@example.net",
        aliases=("head-to-head",),
    )
    async def versus(self, call: Call, first: str, second: str | None) -> Notice:
        jid, opponent = (first, second) if second else (call.player, first)
        if jid == opponent:
            raise Refusal("illegal", Text("It takes two players.").with_advice(Text('Type "versus" and an opponent.')))
        query = partial(head_to_head.scores, jid=jid, opponents=[opponent], private=call.player in (jid, opponent))
        if scores := await self.journal.read(query, slow=True):
            text = lines(Text("{name} against {opponent}:", name=jid, opponent=opponent), *map(_score, scores))
        else:
            text = Text("{name} and {opponent} have no result against each other.", name=jid, opponent=opponent)
        return Notice.of("versus", text, jid=jid, opponent=opponent, scores=scores)


def _heading(table: Json) -> Text:
    if table["ended_at"] is None:
        days = Text("since {day}", day=write_date(table["began_at"]))
    else:
        days = Text("from {first} to {last}", first=write_date(table["began_at"]), last=write_date(table["ended_at"]))
    season = Text("Season {number} of the club {club}", number=table["season"], club=table["club"])
    held = Text.plural(
        "{count} tournament in {game}",
        "{count} tournaments in {game}",
        table["tournaments"],
        game=game_name(table["game"] or ""),
    )
    return Text("{season}:", season=Text.joined(", ", (season, days, held if table["game"] else None)))


def _place(player: Json) -> Text:
    figures = (
        Text.plural("{count:,} point", "{count:,} points", player["points"]),
        Text("played {played}, won {wins}", played=player["played"], wins=player["wins"]),
        Text.plural("{count:,} chip in prizes", "{count:,} chips in prizes", player["prizes"])
        if player.get("prizes")
        else None,
    )
    return Text(
        "{rank}. {name}: {figures}", rank=player["rank"], name=player["jid"], figures=Text.joined(", ", figures)
    )


def _score(score: Json) -> Text:
    counts = {key: score[key] for key in ("wins", "draws", "losses")} | {"game": game_name(score["game"])}
    if score["by"] == "places":
        return Text("{game} freezeouts: ahead in {wins}, level in {draws}, behind in {losses}", **counts)
    return Text("{game}: won {wins}, drew {draws}, lost {losses}", **counts)
