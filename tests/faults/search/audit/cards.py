"""Nobody is sent a card that is neither face up nor their own. An encrypting player's never go in the clear."""

from collections import defaultdict
from typing import NamedTuple

from tablehall import load_game


class _Hand(NamedTuple):
    face_up: set
    holdings: dict
    """By player, each set of cards that they held at some time."""


def cards_in_states(witness, stored):
    readers = defaultdict(list)
    for table, seq, player in witness.cards:
        readers[table, seq].append(player)
    for table, seq, game, position in stored.replay(readers):
        public = _face_up(position) if position else set()
        for player in readers[table, seq]:
            may_see_own = game and player in game.players and player not in witness.encrypting
            own = position.hole(game.players.index(player)) if may_see_own else ()
            if leaked := witness.cards[table, seq, player] - public - {*own}:
                yield f"{player} was sent {sorted(leaked)} at seq {seq} of {table}"


def cards_in_text(witness, stored):
    """A text has no `seq`, so it is held against all that its reader may know by the end of the hands it is about."""
    played = {(game.table_id, game.setup["hand"]): _follow(game, stored) for game in stored.games_of("poker")}
    for told in witness.tellings:
        hands = [played[told.table, number] for number in told.hands if (told.table, number) in played]
        holdings = [cards for hand in hands for cards in hand.holdings.get(told.reader, ())]
        is_exposed = told.reader in witness.encrypting and not told.is_encrypted
        known = set().union(*(hand.face_up for hand in hands), *(() if is_exposed else holdings))
        if told.own and told.own not in holdings:
            yield f"{told.reader} was told of {told.own} at {told.table}, which were not theirs in {told.hands}"
        elif told.own and is_exposed:
            yield f"{told.reader} was told of {told.own} in the clear"
        elif leaked := told.cards - known:
            yield f"{told.reader} could read {sorted(leaked)} at {told.table}, which were hidden in {told.hands}"


def _follow(game, stored):
    position, hand = load_game("poker").start(game.setup), _Hand(set(), defaultdict(set))
    for row in (None, *stored.log_of(game)):
        if row:
            position.apply(row.seat, row.action)
        for seat, player in enumerate(game.players):
            hand.holdings[player].add(tuple(position.hole(seat)))
    hand.face_up.update(_face_up(position))
    return hand


def _face_up(position):
    view = position.view(None)
    return {*view["board"]}.union(*view["up"], *(hand["cards"] for hand in view["shown"]))
