"""How like an engine an account plays, by its stored reviews. The game's plug-in does the measuring."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict
from itertools import islice

from sqlalchemy import Connection, select

from arbiter.fair_play import peers
from arbiter.fair_play.findings import Finding, Section
from arbiter.fair_play.history import GAMES_IN_A_SET, Played
from components.runtime import review_requests
from components.runtime.db import reviews
from components.runtime.db.reviews import Key
from components.runtime.db.schema import ratings
from components.runtime.review_requests import Progress
from components.runtime.titles import game_name, pool_name
from tablehall import Assessment, Game, Json, Text, game_names, load_game

FEWEST_PEERS, FEWEST_PEERS_GAMES = 3, 15
PLAYERS_ROOM = reviews.MOST_WAITING // 2
"""The places in the queue that are left for players' own requests."""
NO_GAMES = Finding(Text("There is no game to review. Short games, variants and games against the house do not count."))


def examine(
    connection: Connection, jid: str, history: Sequence[Played], skipped: int, house: Collection[str]
) -> Iterator[Section]:
    """A section for each game that can be assessed, on the latest set after `skipped` games."""
    for name in sorted({game.terms.game for game in history} & {*game_names()}):
        rules = load_game(name)
        wanted = (game for game in history if game.terms.game == name and game.shows_skill)
        eligible = [game for game in wanted if rules.yardsticks and rules.reviewable(game.terms.format)]
        looked_at = ((game, review_requests.look(connection, game.key)) for game in eligible[skipped:])
        if chosen := list(islice((one for one in looked_at if one[1].state != "failed"), GAMES_IN_A_SET)):
            yield _section(connection, jid, rules, chosen, house, more=len(eligible) > skipped + GAMES_IN_A_SET)


def ask_for_reviews(connection: Connection, keys: Sequence[Key]) -> None:
    """Queues as many of these reviews as there is room for. The next `fair play` asks for the others."""
    for key in keys[: max(0, reviews.room(connection, "chat") - PLAYERS_ROOM)]:
        reviews.enqueue(connection, key, "chat")


def _section(
    connection: Connection,
    jid: str,
    rules: Game,
    chosen: list[tuple[Played, Progress]],
    house: Collection[str],
    *,
    more: bool,
) -> Section:
    own = rules.assess([(progress.review, game.seat) for game, progress in chosen if progress.review])
    waiting = sum(progress.state in ("waiting", "unasked") for _, progress in chosen)
    obstacle = next((progress.text for _, progress in chosen if progress.text), None)
    findings = [_reading(own)] if own else []
    if waiting:
        findings.append(
            Finding(Text.plural("{count} review is on its way.", "{count} reviews are on their way.", waiting))
        )
    if obstacle:
        findings.append(Finding(obstacle))
    rows = [_row(Text("This account"), own, "account")] if own else []
    pool = Counter(game.terms.pool for game, _ in chosen).most_common(1)[0][0]
    if others := _peers_row(connection, jid, rules, pool, house):
        rows.append(others)
    else:
        findings.append(Finding(Text("Too few people here have a similar rating and reviewed games to compare with.")))
    rows += [_row(title, figures, "yardstick") for title, figures in rules.yardsticks]
    facts = {
        "game": rules.name,
        "rows": rows,
        "games": [_game(rules, game, progress) for game, progress in chosen],
        "waiting": waiting,
        "more": more,
    }
    return Section("engine", Text("Likeness to an engine in {game}", game=game_name(rules.name)), findings, facts)


def _reading(own: Assessment) -> Finding:
    if own.engine_like is None:
        return Finding(Text("The reviewed games are too few, or were decided too early, for a mark either way."))
    if own.engine_like:
        return Finding(Text("These games are as close to the engine's play as an engine's usually are."), marked=True)
    return Finding(Text("These games are not as close to the engine's play as an engine's usually are."))


def _peers_row(connection: Connection, jid: str, rules: Game, pool: str, house: Collection[str]) -> Json | None:
    rating = connection.scalar(select(ratings.c.rating).where(ratings.c.jid == jid, ratings.c.pool == pool))
    people = [] if rating is None else peers.reviewed_games(connection, jid, pool, rating, house)
    figures = rules.assess([game for games in people for game in games])
    if rating is None or len(people) < FEWEST_PEERS or not figures or figures.games < FEWEST_PEERS_GAMES:
        return None
    title = Text(
        "{people} others here near {rating} at {pool}", people=len(people), rating=round(rating), pool=pool_name(pool)
    )
    return _row(title, figures, "peers")


def _row(title: str, figures: Assessment, of: str) -> Json:
    return {"of": of, "title": title, **asdict(figures)}


def _game(rules: Game, game: Played, progress: Progress) -> Json:
    figures = rules.assess([(progress.review, game.seat)]) if progress.review else None
    return {
        **game.key._asdict(),
        "title": game.terms.title,
        "ended_at": game.ended_at,
        "opponent": game.opponent,
        "score": game.score,
        "state": progress.state,
        "accuracy": figures and figures.accuracy,
        "agreement": figures and figures.agreement,
    }
