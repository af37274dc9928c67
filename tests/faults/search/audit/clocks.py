"""No clock runs while the hall is down, and each flag that falls has a cause on its player's side."""

from collections import Counter
from typing import NamedTuple

from arbiter.table.play import FIRST_MOVE_SECONDS

MOST_LOST_SECONDS = 12
"""What one turn may cost a player who is trying to act: up to 5 s of a hang that is too short to be given back, and
the 7 s in which one of ours may miss an update, ask in vain, ask again and think."""
POKER_TURN_SECONDS = 10  # A table that acts sooner does so for someone who has left or is sitting out.


class Turn(NamedTuple):
    table: str
    seq: int
    player: str
    charged: float
    """The seconds for which the clock ran."""
    is_flag: bool
    absent: float
    """The seconds for which the player was away meanwhile."""
    cause: str | None
    """That of the longest absence."""

    @property
    def lost(self):
        return self.charged - self.absent


def outages(witness, stored):
    for table, row, charged, up in turns_across_outages(witness, stored):
        if charged > up:
            yield f"{table} counted {charged:.1f} s before {row.action!r} at seq {row.seq}, of {up:.1f} s up"


def turns_across_outages(witness, stored):
    """From an acknowledged action to each later one across an outage: the seconds counted, and those of uptime."""
    for table, rows in stored.actions.items():
        acknowledged = {id(stored.row_of(table, one)): one for one in witness.attempts[table] if one.is_acknowledged}
        earlier = attempt = None
        for row in rows:
            if attempt and (end := _first_seen(witness, table, row.seq)):
                ours = (one for one in witness.outages if one.arbiter in (None, attempt.arbiter))
                if down := _covered(ours, attempt.sent_at, end):
                    yield table, row, row.hall_time - earlier.hall_time, end - attempt.sent_at - down
            if id(row) in acknowledged:
                earlier, attempt = row, acknowledged[id(row)]


def turns(witness, stored):
    """Every turn is held to this, and not only those that end in a flag, since it would have on a shorter clock."""
    for turn in live_turns(witness, stored):
        where = f"at seq {turn.seq} of {turn.table}"
        if turn.is_flag and not turn.cause:
            yield f"the flag of {turn.player} fell {where} after {turn.charged:.1f} s, for no cause of theirs"
        elif turn.lost > MOST_LOST_SECONDS:
            yield f"{turn.player} was charged {turn.charged:.1f} s {where}, but was away for {turn.absent:.1f} s"


def live_turns(witness, stored):
    """Each turn outside correspondence. A missed first move counts as a flag."""
    for game in (*stored.games_of("chess"), *stored.games_of("poker")):
        if game.table_id in witness.correspondence:
            continue
        seq, began, log = game.first_seq, game.start_time, stored.log_of(game)
        for row in log:
            charged = row.hall_time - began
            is_flag = row.action == "flag" or (not row.request and charged >= POKER_TURN_SECONDS)
            yield _turn(witness, game.table_id, (seq, row.seq), row.player, charged, is_flag)
            seq, began = row.seq, row.hall_time
        if game.outcome and game.outcome["reason"] in ("abort", "forfeit"):
            yield _turn(witness, game.table_id, (seq, seq + 1), game.players[len(log)], FIRST_MOVE_SECONDS, True)


def _turn(witness, table, seqs, player, charged, is_flag):
    """It lies between the last sighting of an earlier state and the first of a later one."""
    seen, (first, last) = witness.first_seen[table], seqs
    end = _first_seen(witness, table, last) or max(seen.values(), default=0) + charged
    start = max((when for seq, when in seen.items() if seq < first), default=min(seen.values(), default=end) - charged)
    own, causes = [one for one in witness.absences if one.player == player], Counter()
    for one in own:
        causes[one.cause] += _covered([one], start, end)
    cause = max(+causes, key=causes.get, default=None)
    return Turn(table, last, player, charged, is_flag, _covered(own, start, end), cause)


def _first_seen(witness, table, seq):
    return min((when for later, when in witness.first_seen[table].items() if later >= seq), default=None)


def _covered(spans, start, end):
    """The seconds between `start` and `end` that any of the spans covers."""
    total = 0
    for span in sorted(spans, key=lambda one: one.start):
        if (first := max(start, span.start)) < (last := min(end, span.end)):
            total, start = total + last - first, last
    return total
