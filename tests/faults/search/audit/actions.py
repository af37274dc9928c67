"""No action that was acknowledged or shown is lost, and none is played twice."""

import math
from collections import Counter, defaultdict

from tests.faults.search.witness import public_part

LATEST_SECONDS = 60  # No typed line is on its way for longer.
_MEANINGS = {"check": "call", "bet": "raise", "complete": "raise"}


def lost_actions(witness, stored):
    for table, attempts in witness.attempts.items():
        for attempt in (one for one in attempts if one.is_acknowledged):
            if attempt.words == "resign":
                outcome = (game := stored.game_at(table, attempt.seq)) and game.outcome
                is_kept = outcome and outcome["reason"].startswith("resignation")
            else:
                is_kept = stored.row_of(table, attempt)
            if not is_kept:
                yield f"{table} lacks {attempt.words!r}, which was acknowledged at seq {attempt.seq}"


def doubled_actions(witness, stored):
    """Each stored request needs an attempt of its own: an IQ for that very turn, or a recent line that means it."""
    lines, by_iq = defaultdict(list), set()
    for table, attempts in witness.attempts.items():
        by_iq |= {id(stored.row_of(table, one)) for one in attempts if not one.is_typed}
        for attempt in (one for one in attempts if one.is_typed):
            lines[attempt.player].append((table, attempt))
    for table, rows in stored.actions.items():
        for request, times in Counter(row.request for row in rows).items():
            if request and times > 1:
                yield f"{table} has played one request {times} times"
        for row in (one for one in rows if one.request and id(one) not in by_iq):
            seen = min((when for seq, when in witness.first_seen[table].items() if seq >= row.seq), default=math.inf)
            fitting = [
                (meant_for, line)
                for meant_for, line in lines[row.player]
                if (line.seq < row.seq if meant_for == table else line.sent_at < seen) and _may_mean(line.words, row)
            ]
            recent = [one for one in fitting if seen == math.inf or one[1].sent_at > seen - LATEST_SECONDS]
            if line := max(recent, key=lambda one: one[1].sent_at, default=None):
                lines[row.player].remove(line)
            else:
                yield f"{table} has {row.action!r} at seq {row.seq}, more often than {row.player} sent it"


def _may_mean(words, row):
    typed, played = (_MEANINGS.get(verb := one.split()[0], verb) for one in (words, row.action))
    return typed == played or (words == "all in" and played in ("call", "raise"))


def positions(witness, stored):
    """Whatever was shown follows from the log, so a typed action that anyone saw is not lost either."""
    for table, seq, _, position in stored.replay(witness.positions):
        if (shown := witness.positions[table, seq]) != {position and public_part(position.view(None))}:
            yield f"{table} showed {shown} at seq {seq}, which does not follow from its log"
