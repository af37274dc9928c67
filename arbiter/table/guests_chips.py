"""Follows the chips that guests lose at a cash table, so that `Wallets` can limit how many an account takes home."""

from arbiter.table.state import Player


def follow_guests_chips(gains: list[tuple[Player, int]]) -> None:
    """Brings each player's `from_guests` up to date after a game in which they gained or lost so much.

    Each loser pays the winners in proportion to their gains. What passes to or from a guest counts whole. Between
    two accounts, chips from guests are the first to pass, so that losing them to a friend hides nothing.
    """
    pot = sum(gain for _, gain in gains if gain > 0)
    for loser, loss in [(player, -gain) for player, gain in gains if gain < 0]:
        for winner, gain in [(player, gain) for player, gain in gains if gain > 0]:
            paid = loss * gain // pot
            if not (loser.guest or winner.guest):
                paid = min(paid, max(0, loser.from_guests))
            loser.from_guests -= paid
            winner.from_guests += paid
