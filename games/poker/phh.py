"""Writes a hand in the Poker Hand History format, as one table of a `.phhs` file."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import UTC, time

from pokerkit import (
    BoardDealing,
    BringInPosting,
    Card,
    CheckingOrCalling,
    CompletionBettingOrRaisingTo,
    Folding,
    HoleCardsShowingOrMucking,
    HoleDealing,
    Operation,
    StandingPatOrDiscarding,
)

from games.poker.hand import Hand
from tablehall import Json, Record

# The characters that TOML forbids in a string, and those that a program might take for the end of a line.
_ESCAPED = re.compile('["\\\\\x00-\x1f\x7f-\x9f\u2028\u2029]')


def write_hand(record: Record, seat: int | None) -> str:
    """The hand as PHH, with a proof of every card that it names.

    A card that was never shown is written `??`, unless it belongs to `seat`.
    """
    hand = Hand(record.setup)
    for step in record.steps:
        hand.apply(step.seat, step.action)
    rules, variant, dealer = hand.rules, hand.variant, hand.dealer
    seen = [dealer.given[owner] if owner == seat else dealer.visible(owner) for owner in hand.order]
    proof = dealer.commitment.prove(dealer.board + [place for places in seen for place in places])
    started = record.started.astimezone(UTC)
    fields: Json = {
        "variant": variant.code,
        "ante_trimming_status": rules.ante_trimming_status,
        "antes": rules.antes,
        **({"bring_in": rules.bring_in} if variant.stud else {"blinds_or_straddles": rules.blinds_or_straddles}),
        **{field: size * record.setup["blinds"][1] for field, size in variant.bets.items()},
        "starting_stacks": rules.starting_stacks,
        "actions": list(_actions(rules.operations, [dealer.cards(places) for places in seen])),
        **({"event": record.event} if record.event else {}),
        "venue": record.site,
        "table": record.table,
        "hand": record.setup["hand"],
        "year": started.year,
        "month": started.month,
        "day": started.day,
        "time": started.time(),
        "time_zone": "UTC",
        "seat_count": len(record.setup["stacks"]),
        "seats": [owner + 1 for owner in hand.order],
        "players": [record.players[owner] or "" for owner in hand.order],
    }
    if hand.outcome:
        fields["finishing_stacks"] = rules.stacks
    if volunteers := [player for player, owner in enumerate(hand.order, 1) if owner in hand.asked_to_show]:
        fields["_shown_by_choice"] = [f"p{player}" for player in volunteers]
    fields |= {"_commitment": dealer.commitment.root, "_proof_cards": proof["cards"], "_proof_hashes": proof["hashes"]}
    return f"[{record.number}]\n" + "".join(f"{name} = {_toml(value)}\n" for name, value in fields.items()) + "\n"


def _actions(operations: Iterable[Operation], known: Sequence[Collection[str]]) -> Iterator[str]:
    for operation in operations:
        match operation:
            case HoleDealing(player, cards):
                yield f"d dh p{player + 1} {_masked(cards, known[player])}"
            case StandingPatOrDiscarding(player, cards):
                yield f"p{player + 1} sd {_masked(cards, known[player])}".rstrip()
            case BringInPosting(player):
                yield f"p{player + 1} pb"
            case BoardDealing(cards):
                yield f"d db {_cards(cards)}"
            case Folding(player):
                yield f"p{player + 1} f"
            case CheckingOrCalling(player):
                yield f"p{player + 1} cc"
            case CompletionBettingOrRaisingTo(player, amount):
                yield f"p{player + 1} cbr {amount}"
            case HoleCardsShowingOrMucking(player, cards):
                yield f"p{player + 1} sm {_cards(cards)}".rstrip()


def _cards(cards: Iterable[Card]) -> str:
    return "".join(map(repr, cards))


def _masked(cards: Iterable[Card], known: Collection[str]) -> str:
    return "".join(card if card in known else "??" for card in map(repr, cards))


def _toml(value: object) -> str:
    match value:
        case str():
            text = value.encode(errors="replace").decode()
            return '"' + _ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04X}", text) + '"'
        case list() | tuple():
            return f"[{', '.join(map(_toml, value))}]"
        case time():
            return value.isoformat("seconds")
        case _:
            return str(value).lower()
