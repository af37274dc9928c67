"""Every chip is where the hands have put it."""

from collections import Counter

from components.runtime.db.ledger import MINT, wallet
from tests.faults.search.crowd import FEE


def wallets(witness, stored):
    """Everyone has left, so a wallet holds its grants, what its owner won hand by hand, and prizes less fees."""
    yield from stored.ledger_faults
    for account, times in Counter(row.target for row in stored.transfers if row.reason == "grant").items():
        if times > 1:
            yield f"{account} got the starting grant {times} times"
    due, cash = Counter(), {table.id for table in stored.tables if not table.parent}
    for row in stored.transfers:
        due[row.target] += row.amount if row.source == MINT else 0
    for game in (one for one in stored.games_of("poker") if one.table_id in cash and one.outcome):
        for player, won in zip(game.players, game.outcome["scores"], strict=True):
            due[player and wallet(player)] += won or 0
    freezeouts = {one.id for one in stored.tournaments if one.format == "freezeout"}
    for row in (one for one in stored.entrants if one.tournament in freezeouts):
        due[wallet(row.jid)] += (row.prize or 0) - FEE
    for row in stored.profiles:
        if (row.chips or 0) != due[wallet(row.jid)]:
            yield f"{row.jid} has {row.chips} chips, and should have {due[wallet(row.jid)]}"


def stacks(witness, stored):
    """A freezeout's chips are in no ledger. Each player starts a hand with what their last left them, at any table."""
    parents, left = {table.id: table.parent for table in stored.tables}, {}
    hands = [game for game in stored.games_of("poker") if parents[game.table_id] and game.outcome]
    for game in sorted(hands, key=lambda one: one.started_at):
        for player, stack, won in zip(game.players, game.setup["stacks"], game.outcome["scores"], strict=True):
            if stack is None:
                continue
            if (before := left.get(key := (parents[game.table_id], player), stack)) != stack:
                yield f"{player} began hand {game.number} of {game.table_id} with {stack} chips, but had {before}"
            left[key] = stack + won
