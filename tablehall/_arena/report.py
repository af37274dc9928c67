"""Writes the arena's result as lines of text, for a terminal."""

from collections.abc import Iterator

from tablehall._arena.plan import Plan
from tablehall._game import Json

_FORFEITS_SHOWN = 5


def report(plan: Plan, result: Json) -> Iterator[str]:
    games = f"{result['games']:,} game{'s' * (result['games'] != 1)} {'each' if plan.kind == 'solo' else 'a match'}"
    yield f"{result['game']}: {games}, seed {plan.seed}. Intervals are 95%."
    pairs = plan.format.seats == 2
    for row in result["results"][:: 2 if pairs else 1]:
        against = f" v {row['against'][0]}" if pairs else ""
        yield f"{row['agent']}{against}: {_verdict(plan, row, result['unit'])}"
    if pairs and len(plan.agents) > 2:
        yield ""
        yield from _cross_table(plan, result)
    if lost := result["lost"]:
        yield f"\nA game that {lost['agent']} lost, on deal {lost['deal']}:\n{lost['position']}"
    if forfeits := result["forfeits"]:
        yield ""
        lost = "its match" if plan.kind == "chips" else "the game"
        for forfeit in forfeits[:_FORFEITS_SHOWN]:
            yield f"{forfeit['agent']} forfeits {lost} on deal {forfeit['deal']}: it {forfeit['why']}"
        if len(forfeits) > _FORFEITS_SHOWN:
            yield f"There were {len(forfeits)} forfeits in all. --json lists them."


def _verdict(plan: Plan, row: Json, unit: str) -> str:
    if row["mean"] is None:
        return "decided by forfeit"
    if plan.kind == "chips":
        return f"{_cell(plan, row)} {unit}"
    if plan.kind == "solo":
        return f"{_cell(plan, row)} {unit}, from {row['least']:,g} to {row['most']:,g}"
    low, high = row["elo_interval"]
    elo = f"{_elo(row['elo'], '+' if row['mean'] else '-')} ({_elo(low, '-')} to {_elo(high, '+')})"
    return f"+{row['wins']} ={row['draws']} -{row['losses']}, score {row['mean']:.1%}, Elo {elo}"


def _elo(difference: float | None, sign: str) -> str:
    return f"{sign}inf" if difference is None else f"{round(difference):+}"


def _cell(plan: Plan, row: Json) -> str:
    if row["mean"] is None:
        return "forfeit"
    if plan.kind == "points":
        return f"{row['mean']:.1%}"
    mean, style = row["mean"], ",.1f" if plan.kind == "solo" else ",.0f"
    margin = f" ± {row['interval'][1] - mean:{style}}" if row["interval"] else ""
    return f"{mean:{'+z' * (plan.kind == 'chips')}{style}}{margin}"


def _cross_table(plan: Plan, result: Json) -> Iterator[str]:
    """Each row's result against each column, as a Markdown table."""
    names = result["agents"]
    cells = {(row["agent"], row["against"][0]): _cell(plan, row) for row in result["results"]}
    rows = [[result["unit"], *names], *([name, *(cells.get((name, other), "") for other in names)] for name in names)]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    for row in rows:
        yield f"| {' | '.join(cell.rjust(width) for cell, width in zip(row, widths, strict=True))} |"
