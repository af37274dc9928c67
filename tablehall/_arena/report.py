"""Writes the arena's result as lines of text, for a terminal."""

from collections import Counter
from collections.abc import Iterator

from tablehall._arena.plan import Plan
from tablehall._game import Json
from tablehall.terminal import printable

_MOST_IN_DETAIL = 8  # With more entrants, the lines of the matches and the cross-table would bury the ranking.


def report(plan: Plan, result: Json) -> Iterator[str]:
    games = f"{result['games']:,} game{'s' * (result['games'] != 1)} {'each' if plan.kind == 'solo' else 'a match'}"
    yield f"{result['game']}: {games}, seed {plan.seed}. Intervals are 95%."
    if result["unfinished"]:
        total = len(plan.matches)
        yield f"Interrupted with {total - result['unfinished']} of {total} matches finished. Only those count below."
    if result["results"]:
        yield from _matches(plan, result)
    if lost := result["lost"]:
        yield f"\nA game that {lost['agent']} lost, on deal {lost['deal']}:\n{lost['position']}"
    if result["forfeits"]:
        yield ""
        yield from _forfeits(plan, result["forfeits"])
    if result["results"] and (len(plan.agents) > 2 or plan.time_limit):
        yield ""
        yield from _ranking(plan, result)


def _matches(plan: Plan, result: Json) -> Iterator[str]:
    pairs = plan.format.seats == 2
    if len(plan.matches) > 1 and (plan.format.seats > 2 or len(plan.agents) > _MOST_IN_DETAIL):
        yield f"{len(plan.agents)} entrants in {len(plan.matches)} matches. --json lists each."
        return
    for row in result["results"][:: 2 if pairs else 1]:
        against = f" v {row['against'][0]}" if pairs else ""
        yield f"{row['agent']}{against}: {_verdict(plan, row, result)}"
    if pairs and len(plan.agents) > 2:
        yield ""
        yield from _cross_table(plan, result)


def _forfeits(plan: Plan, forfeits: list[Json]) -> Iterator[str]:
    """Each entrant's first forfeit, and how many it has in all."""
    lost = "its match" if plan.kind == "chips" else "the game"
    for agent, times in Counter(forfeit["agent"] for forfeit in forfeits).items():
        first = next(forfeit for forfeit in forfeits if forfeit["agent"] == agent)
        more = f" [{times} forfeits in all]" if times > 1 else ""
        yield printable(f"{agent} forfeits {lost} on deal {first['deal']}: it {first['why']}{more}")


def _ranking(plan: Plan, result: Json) -> Iterator[str]:
    rows = [["rank", "agent", result["unit"], "interval", "matches", "with forfeits", "time", "slowest"]]
    for row in result["ranking"]:
        mean = "" if row["mean"] is None else _figure(plan, row["mean"])
        bounds = " to ".join(_figure(plan, bound) for bound in row["interval"] or ())
        counts = str(row["matches"]), str(row["forfeited"] or "")
        times = f"{row['seconds']:,.1f} s", f"{1000 * row['longest']:,.0f} ms"
        rows.append([str(row["rank"]), row["agent"], mean, bounds, *counts, *times])
    yield from _markdown(rows)
    if plan.kind == "chips" and result["forfeits"]:
        aside = ", and the matches against it are left out" if plan.format.seats == 2 else ""
        yield f"An entrant that forfeited ranks below those that did not{aside}."


def _verdict(plan: Plan, row: Json, result: Json) -> str:
    unit = result["unit"]
    if row["mean"] is None:
        return "lost by forfeit" if _has_forfeited(row, result) else "won by forfeit"
    if plan.kind in ("chips", "prizes"):
        return f"{_cell(plan, row)} {unit}"
    if plan.kind == "solo":
        return f"{_cell(plan, row)} {unit}, from {row['least']:,g} to {row['most']:,g}"
    tally = f"+{row['wins']} ={row['draws']} -{row['losses']}, score {row['mean']:.1%}"
    if plan.format.seats > 2:  # Elo takes 50% for level, which it is only between two.
        return tally
    low, high = row["elo_interval"]
    elo = f"{_elo(row['elo'], '+' if row['mean'] else '-')} ({_elo(low, '-')} to {_elo(high, '+')})"
    return f"{tally}, Elo {elo}"


def _elo(difference: float | None, sign: str) -> str:
    return f"{sign}inf" if difference is None else f"{round(difference):+}"


def _has_forfeited(row: Json, result: Json) -> bool:
    """Whether the row's own agent forfeited in its match."""
    return any((it["agent"], it["against"]) == (row["agent"], row["against"]) for it in result["forfeits"])


def _cell(plan: Plan, row: Json) -> str:
    if plan.kind == "points" or not row["interval"]:
        return _figure(plan, row["mean"])
    return f"{_figure(plan, row['mean'])} ± {_figure(plan, row['interval'][1] - row['mean']).removeprefix('+')}"


def _figure(plan: Plan, figure: float) -> str:
    return format(figure, {"points": ".1%", "solo": ",.1f"}.get(plan.kind, "+z,.0f"))


def _cross_table(plan: Plan, result: Json) -> Iterator[str]:
    """Each row's result against each column."""
    names = result["agents"]

    def cell(row: Json) -> str:
        if row["mean"] is None:
            return "forfeit" if _has_forfeited(row, result) else "walkover"
        return _cell(plan, row)

    cells = {(row["agent"], row["against"][0]): cell(row) for row in result["results"]}
    rows = [[result["unit"], *names], *([name, *(cells.get((name, other), "") for other in names)] for name in names)]
    return _markdown(rows)


def _markdown(rows: list[list[str]]) -> Iterator[str]:
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    for row in rows:
        yield f"| {' | '.join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))} |"
