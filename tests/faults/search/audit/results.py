"""Each result counts once: in histories, in ratings and in its tournament."""

from collections import Counter

from tests.faults.search.crowd import FEE

BELL_SECONDS = 15  # An arena stores its end within so long of its last look at the games.
_SCORES = {"first": [1, 0], "second": [0, 1], "draw": [0.5, 0.5], "bye": [1, 0], "half-bye": [0.5, 0]}


def results(witness, stored):
    for table, seq, scores, reason in witness.outcomes:
        outcome = (game := stored.game_at(table, seq)) and game.outcome
        if not outcome or (tuple(outcome["scores"] or ()), outcome["reason"]) != (scores, reason):
            yield f"{table} showed {scores} by {reason} at seq {seq}, but has stored {outcome}"
    announced = Counter((row.table_id, row.number) for row in stored.finished_games)
    for game in (*stored.games_of("chess"), *stored.games_of("poker")):
        if (times := announced[game.table_id, game.number]) != 1:
            yield f"game {game.number} of {game.table_id} has finished {times} times"
    scored = {(row.table_id, row.number, row.jid): row.score for row in stored.results}
    for game in stored.games_of("chess"):
        scores = game.outcome and game.outcome["scores"]
        if scores and scores != [scored.get((game.table_id, game.number, player)) for player in game.players]:
            yield f"its players' histories disagree with {game.table_id}"
    rated = Counter((row.jid, row.pool) for row in stored.results if row.pool)
    if (counted := Counter({(row.jid, row.pool): row.games for row in stored.ratings})) != rated:
        yield f"ratings count {dict(counted - rated)} games too many, and {dict(rated - counted)} too few"


def tournaments(witness, stored):
    for id, player in witness.entries - {(row.tournament, row.jid) for row in stored.entrants}:
        yield f"{id} has lost the entry of {player}"
    for tournament in stored.tournaments:
        entrants = [row for row in stored.entrants if row.tournament == tournament.id]
        if tournament.status != "finished" or tournament.cancelled:
            yield f"{tournament.id} was not played to its end"
        elif tournament.format != "freezeout":
            yield from _paired_games(tournament, entrants, stored)
        elif (paid := sum(row.prize or 0 for row in entrants)) != FEE * len(entrants):
            yield f"{tournament.id} has paid {paid} chips for {len(entrants)} fees"


def _paired_games(tournament, entrants, stored):
    id, jids = tournament.id, {row.number: row.jid for row in entrants}
    pairings = [row for row in stored.pairings if row.tournament == id]
    for row in (one for one in pairings if one.table_id):
        game = stored.games[row.table_id][-1]
        if not game.outcome or (game.outcome["scores"] or [0, 0]) != _scores(row):
            yield f"{id} scores {row.table_id} as {row.result}, but it ended {game.outcome}"
        if game.players != [jids.get(row.first), jids.get(row.second)]:
            yield f"{id} has seated {game.players} at {row.table_id}, who were not paired"
    rounds = Counter((row.round, row.leg, one) for row in pairings for one in (row.first, row.second) if one)
    for round, _, number in (key for key, times in rounds.items() if times > 1):
        yield f"{id} has paired {jids[number]} twice in round {round}"
    for table in {one.id for one in stored.tables if one.parent == id} - {row.table_id for row in pairings}:
        if tournament.format != "arena" or stored.games[table][-1].ended_at < tournament.ended_at - BELL_SECONDS:
            yield f"{id} opened {table} for no pairing"
    points_of = {"arena": _arena_points, "knockout": _rounds_survived}.get(tournament.format, _sum_of_scores)
    for row in entrants:
        games = [one for one in pairings if row.number in (one.first, one.second)]
        if row.points != (won := points_of(row.number, games)):
            yield f"{row.jid} has {row.points} points in {id}, but has won {won}"
        if tournament.format == "knockout" and games and won < games[-1].round - 1:
            yield f"{row.jid} played on in {id} after losing a match"


def _scores(pairing):
    return _SCORES.get((pairing.result or "").removesuffix("-by-forfeit"), [0, 0])


def _score(number, pairing):
    return _scores(pairing)[pairing.second == number]


def _sum_of_scores(number, games):
    return sum(_score(number, game) for game in games)


def _rounds_survived(number, games):
    """A match is of one game, and if that is drawn of a second, in which a draw wins for one side."""
    return sum(_score(number, game) == 1 or (game.result == "draw" and game.draw_odds == number) for game in games)


def _arena_points(number, games):
    """Two for a win, one for a draw of ten moves, and double after two wins running. Nobody goes berserk."""
    points = streak = 0
    for game in games:
        score = _score(number, game)
        if score == 1 or game.facts.get("actions", 0) >= 19:
            points += score * (4 if streak >= 2 else 2)
        streak = streak + 1 if score == 1 else 0
    return points
