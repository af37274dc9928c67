"""Holds what the hall has stored against what the witness saw. Each part yields a sentence for each broken promise."""

from collections import Counter, defaultdict

from components.runtime.db.ledger import MINT, wallet
from games.poker.cards import write_cards
from tablehall import load_game
from tests.faults.search.crowd import FEE
from tests.faults.search.witness import public_part

_SCORES = {"first": [1, 0], "second": [0, 1], "draw": [0.5, 0.5], "bye": [1, 0], "half-bye": [0.5, 0]}


def audit(witness, stored):
    return [f"{part.__name__}: {sentence}" for part in PARTS for sentence in part(witness, stored)]


def lost_actions(witness, stored):
    for table, attempts in witness.attempts.items():
        for attempt in (one for one in attempts if one.is_acknowledged):
            if attempt.words == "resign":
                outcome = (game := _game_at(stored, table, attempt.seq)) and game.outcome
                is_kept = outcome and outcome["reason"].startswith("resignation")
            else:
                is_kept = _row_of(stored, table, attempt)
            if not is_kept:
                yield f"{table} lacks {attempt.words!r}, which was acknowledged at seq {attempt.seq}"


def doubled_actions(witness, stored):
    """Each stored request needs an attempt of its own: an IQ for that very turn, or else any earlier typed line."""
    for table, rows in stored.actions.items():
        attempts = witness.attempts[table]
        by_iq = {id(_row_of(stored, table, one)) for one in attempts if not one.is_typed}
        used = Counter()
        for row in (one for one in rows if one.request and id(one) not in by_iq):
            used[player := _player(stored, row)] += 1
            if used[player] > sum(one.is_typed and one.player == player and one.seq < row.seq for one in attempts):
                yield f"{table} has {row.action!r} at seq {row.seq}, more often than {player} sent it"


def positions(witness, stored):
    """Whatever was shown follows from the log, so a typed action that anyone saw is not lost either."""
    for table, seq, _, position in _replay(stored, witness.positions):
        if (shown := witness.positions[table, seq]) != {position and public_part(position.view(None))}:
            yield f"{table} showed {shown} at seq {seq}, which does not follow from its log"


def results(witness, stored):
    for table, seq, scores, reason in witness.outcomes:
        outcome = (game := _game_at(stored, table, seq)) and game.outcome
        if not outcome or (tuple(outcome["scores"] or ()), outcome["reason"]) != (scores, reason):
            yield f"{table} showed {scores} by {reason} at seq {seq}, but has stored {outcome}"
    announced = Counter((row.table_id, row.number) for row in stored.finished_games)
    scored = {(row.table_id, row.number, row.jid): row.score for row in stored.results}
    for game in _games(stored):
        if (times := announced[game.table_id, game.number]) != 1:
            yield f"game {game.number} of {game.table_id} has finished {times} times"
        scores = "fen" in game.setup and game.outcome and game.outcome["scores"]
        if scores and scores != [scored.get((game.table_id, game.number, player)) for player in game.players]:
            yield f"its players' histories disagree with {game.table_id}"
    rated = Counter((row.jid, row.pool) for row in stored.results if row.pool)
    if (counted := Counter({(row.jid, row.pool): row.games for row in stored.ratings})) != rated:
        yield f"ratings count {dict(counted - rated)} games too many, and {dict(rated - counted)} too few"


def tournaments(witness, stored):
    for id, player in witness.entries - {(row.tournament, row.jid) for row in stored.entrants}:
        yield f"{id} has lost the entry of {player}"
    points, paired = Counter(), {row.table_id for row in stored.pairings}
    for row in stored.pairings:
        scores = _SCORES.get((row.result or "").removesuffix("-by-forfeit"), [0, 0])
        points.update({(row.tournament, row.first): scores[0], (row.tournament, row.second): scores[1]})
        if row.table_id:
            outcome = stored.games[row.table_id][-1].outcome
            if not outcome or (outcome["scores"] or [0, 0]) != scores:
                yield f"{row.tournament} scores {row.table_id} as {row.result}, but it ended {outcome}"
    freezeouts = _freezeouts(stored)
    for id in freezeouts:
        prizes = [row.prize or 0 for row in stored.entrants if row.tournament == id]
        if sum(prizes) != FEE * len(prizes):
            yield f"{id} has paid {sum(prizes)} chips for {len(prizes)} fees"
    for row in stored.entrants:
        if row.tournament not in freezeouts and row.points != (won := points[row.tournament, row.number]):
            yield f"{row.jid} has {row.points} points in {row.tournament}, but has won {won}"
    for table in stored.tables:
        if table.parent and table.parent not in freezeouts and table.id not in paired:
            yield f"{table.parent} opened {table.id} for no pairing"


def chips(witness, stored):
    """Everyone has left, so a wallet holds its grants, what its owner won hand by hand, and prizes less fees."""
    yield from stored.ledger_faults
    due, cash = Counter(), {table.id for table in stored.tables if table.game == "poker" and not table.parent}
    for row in stored.transfers:
        due[row.target] += row.amount if row.source == MINT else 0
    for game in (one for one in _games(stored) if one.table_id in cash and one.outcome):
        for player, won in zip(game.players, game.outcome["scores"], strict=True):
            due[player and wallet(player)] += won or 0
    freezeouts = _freezeouts(stored)
    for row in (one for one in stored.entrants if one.tournament in freezeouts):
        due[wallet(row.jid)] += (row.prize or 0) - FEE
    for row in stored.profiles:
        if (row.chips or 0) != due[wallet(row.jid)]:
            yield f"{row.jid} has {row.chips} chips, and should have {due[wallet(row.jid)]}"


def cards(witness, stored):
    """A state names only cards that are face up or its reader's own, and nothing in the clear has an encrypted hand."""
    readers, dealt = defaultdict(list), set()
    for table, seq, player in witness.cards:
        readers[table, seq].append(player)
    for table, seq, game, position in _replay(stored, readers):
        public = _face_up(position.view(None)) if position else set()
        for player in readers[table, seq]:
            may_see_own = game and player in game.players and player not in witness.encrypting
            own = position.hole(game.players.index(player)) if may_see_own else ()
            if leaked := witness.cards[table, seq, player] - public - {*own}:
                yield f"{player} was sent {sorted(leaked)} at seq {seq} of {table}"
    for game in (one for one in _games(stored) if "deck" in one.setup):
        position = load_game("poker").start(game.setup)
        dealt |= {(player, write_cards(position.hole(seat))) for seat, player in enumerate(game.players)}
    for player, hand, is_encrypted in witness.told_cards:
        if (player, hand) not in dealt:
            yield f"{player} was told of {hand}, which was never theirs"
        if player in witness.encrypting and not is_encrypted:
            yield f"{player} was told of {hand} in the clear"


def clocks(witness, stored):
    """From an acknowledged action to a later action or flag, a table's time runs no longer than the hall was up."""
    for table, rows in stored.actions.items():
        acknowledged = {id(_row_of(stored, table, one)): one for one in witness.attempts[table] if one.is_acknowledged}
        seen, earlier, attempt = witness.first_seen[table], None, None
        for row in rows:
            end = min((when for seq, when in seen.items() if seq >= row.seq), default=None)
            if attempt and end and (down := _downtime(witness.outages, attempt.arbiter, attempt.sent_at, end)):
                up, charged = end - attempt.sent_at - down, row.hall_time - earlier.hall_time
                if charged > up:
                    yield f"{table} counted {charged:.1f} s before {row.action!r} at seq {row.seq}, of {up:.1f} s up"
            if id(row) in acknowledged:
                earlier, attempt = row, acknowledged[id(row)]


PARTS = lost_actions, doubled_actions, positions, results, tournaments, chips, cards, clocks


def _downtime(outages, arbiter, start, end):
    """The seconds between `start` and `end` that any outage of that arbiter's tables covers."""
    total = 0
    for outage in sorted((one for one in outages if one.arbiter in (None, arbiter)), key=lambda one: one.start):
        if (first := max(start, outage.start)) < (last := min(end, outage.end)):
            total, start = total + last - first, last
    return total


def _freezeouts(stored):
    return {one.id for one in stored.tournaments if one.format == "freezeout"}


def _face_up(view):
    return {*view["board"]}.union(*view["up"], *(hand["cards"] for hand in view["shown"]))


def _games(stored):
    return (game for games in stored.games.values() for game in games)


def _game_at(stored, table, seq):
    return next((game for game in reversed(stored.games[table]) if game.first_seq <= seq), None)


def _player(stored, row):
    return next(game for game in stored.games[row.table_id] if game.number == row.number).players[row.seat]


def _row_of(stored, table, attempt):
    """The player's next action after the state that an IQ answered, if it is that IQ's."""
    later = (row for row in stored.actions.get(table, ()) if row.seq > attempt.seq)
    row = next((row for row in later if _player(stored, row) == attempt.player), None)
    return row if row and row.request and row.action == attempt.words else None


def _replay(stored, moments):
    """For each table and `seq`, the game and its position then. Both are None before the first deal."""
    rules, current = {table.id: load_game(table.game) for table in stored.tables}, None
    for table, seq in sorted(moments):
        if not (game := _game_at(stored, table, seq)):
            yield table, seq, None, None
            continue
        if game is not current:
            current, position = game, rules[table].start(game.setup)
            log = [row for row in stored.actions.get(table, ()) if row.number == game.number]
        while log and log[0].seq <= seq:
            row = log.pop(0)
            position.apply(row.seat, row.action)
        yield table, seq, game, position
