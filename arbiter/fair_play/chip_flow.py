"""Chips that pass between an account and another mostly in one direction, as when they are lost on purpose."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from sqlalchemy import Connection, select

from arbiter.fair_play.findings import Finding, Section
from arbiter.fair_play.history import Played
from components.runtime.db import records
from components.runtime.db.database import mentions
from components.runtime.db.schema import games, results
from tablehall import Text

MOST_DEALS, MOST_SHOWN = 5000, 5
SHOWN_BUY_INS, MARKED_BUY_INS, MARKED_SHARE = 1, 3, 0.9

Gains = Mapping[str, float]
"""What each player has won or lost, in one hand for cash or in one whole sit-and-go."""


@dataclass
class _Flow:
    """The chips that have passed between the account and one other player."""

    won: float = 0
    lost: float = 0
    buy_ins: float = 0
    """What the account has gained on balance, in the buy-ins of the tables at which it did."""
    deals: int = 0


def examine(connection: Connection, jid: str, history: Sequence[Played], house: Collection[str]) -> Section:
    flows: defaultdict[str, _Flow] = defaultdict(_Flow)
    for gains, price in islice(_deals(connection, jid, history), MOST_DEALS):
        for other, chips in _passed(gains, jid).items():
            flow = flows[other]
            flow.won += max(0, chips)
            flow.lost += max(0, -chips)
            flow.buy_ins += chips / price
            flow.deals += 1
    largest = sorted(flows.items(), key=lambda item: -abs(item[1].buy_ins))
    found = [_finding(other, flow) for other, flow in largest if other not in house and _size(flow) >= SHOWN_BUY_INS]
    found.sort(key=lambda finding: not finding.marked)
    none = Finding(Text("On balance, less than a buy-in has passed to or from any one player."))
    return Section("chips", Text("Flow of chips"), found[:MOST_SHOWN] or [none])


def _deals(connection: Connection, jid: str, history: Sequence[Played]) -> Iterator[tuple[Gains, int]]:
    """The account's own deals, the latest first, each with its buy-in. Only chips that reach a wallet count."""
    for stay in history:
        table, price = stay.key.table, stay.terms.price
        if price and stay.terms.kind == "cash":
            ended = games.c.table_id == table, games.c.ended_at <= stay.ended_at + 1  # It may have dealt on for days.
            seated = mentions(games.c.players, jid)
            hands = select(games.c.players, games.c.outcome).where(*ended, seated).order_by(games.c.number.desc())
            for players, outcome in connection.execute(hands.limit(MOST_DEALS)).all():
                yield {one: gain for one, gain in zip(players, outcome["scores"], strict=False) if one}, price
        elif price:
            entered = [one for one in records.players_of(connection, table, 1) if one]
            placed = select(results.c.jid, results.c.score).where(
                results.c.table_id == table, results.c.jid.in_(entered)
            )
            scores = {one: score for one, score in connection.execute(placed) if score is not None}
            yield scores | {"": -sum(scores.values())}, price  # The house and those who are still in have no result.


def _passed(gains: Gains, jid: str) -> dict[str, float]:
    """What the account won from each other player, or lost to them. Losers pay the winners in proportion."""
    own, pot = gains.get(jid, 0), sum(gain for gain in gains.values() if gain > 0)
    return {other: own * abs(gain) / pot for other, gain in gains.items() if other and own * gain < 0}


def _size(flow: _Flow) -> float:
    return round(abs(flow.buy_ins), 1)


def _finding(other: str, flow: _Flow) -> Finding:
    is_one_way = max(flow.won, flow.lost) >= MARKED_SHARE * (flow.won + flow.lost)
    facts = {"won": round(flow.won), "lost": round(flow.lost), "deals": flow.deals, "buy_ins": round(flow.buy_ins, 1)}
    note = Text(
        "Chips won from {name}: {won:,}. Lost to them: {lost:,}. Hands or sit-and-gos: {deals:,}. "
        "Balance in buy-ins: {buy_ins:+.1f}.",
        name=other,
        **facts,
    )
    return Finding(note, is_one_way and _size(flow) >= MARKED_BUY_INS, {"jid": other, **facts})
