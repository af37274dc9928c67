"""Rated games against one opponent again and again, by which one account can feed another's rating."""

from collections import defaultdict
from collections.abc import Sequence

from arbiter.fair_play.findings import Finding, Section
from arbiter.fair_play.history import Played
from tablehall import Text

FEWEST_GAMES, MOST_SHOWN = 5, 5
MARKED_GAMES, MARKED_SHARE = 10, 0.9
MARKED_SHORT_GAMES = 5


def examine(history: Sequence[Played]) -> Section:
    rated = [game for game in history if game.change is not None]
    met: defaultdict[str, list[Played]] = defaultdict(list)
    for game in rated:
        if game.opponent:
            met[game.opponent].append(game)
    often = [_finding(jid, games, len(rated)) for jid, games in met.items() if len(games) >= FEWEST_GAMES]
    often.sort(key=lambda finding: (not finding.marked, -finding.facts["games"]))
    none = Finding(Text("Nobody was the opponent in {count} or more rated games.", count=FEWEST_GAMES))
    return Section("opponents", Text("Repeated opponents"), often[:MOST_SHOWN] or [none])


def _finding(jid: str, games: list[Played], all_rated: int) -> Finding:
    """Friends play each other often too, so only results that nearly all go one way are marked."""
    won, lost = [game for game in games if game.score == 1], [game for game in games if game.score == 0]
    commoner = max(won, lost, key=len)
    is_one_way = len(commoner) >= MARKED_SHARE * len(games)
    is_most_of_their_play = len(games) >= MARKED_GAMES and 2 * len(games) >= all_rated
    is_thrown = sum(game.is_short for game in commoner) >= MARKED_SHORT_GAMES
    facts = {
        "games": len(games),
        "wins": len(won),
        "draws": len(games) - len(won) - len(lost),
        "losses": len(lost),
        "short": sum(game.is_short for game in games),
        "change": sum(game.change or 0 for game in games),
    }
    note = Text(
        "{games} of {all} rated games were against {name}: {wins} won, {draws} drawn, {losses} lost. "
        "Short games: {short}. Rating: {change:+}.",
        name=jid,
        all=all_rated,
        **facts,
    )
    return Finding(note, is_thrown or (is_one_way and is_most_of_their_play), {"jid": jid, **facts})
