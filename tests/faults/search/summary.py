"""Tells what a search has done: its faults, what was played, what the audit had to go on, and why flags fell."""

from collections import Counter

from tests.faults.search.audit.clocks import live_turns, turns_across_outages


def summarise(found):
    stored, witness = found.stored, found.witness
    turns = [*live_turns(witness, stored)]
    played = Counter(f"hands of {game.setup['variant']}" for game in stored.games_of("poker"))
    played.update(
        "correspondence games" if game.table_id in witness.correspondence else "live games of chess"
        for game in stored.games_of("chess")
    )
    played.update(f"{one.format} tournaments" for one in stored.tournaments)
    audited = {
        "stored actions": sum(map(len, stored.actions.values())),
        **witness.counts,
        "positions": len(witness.positions),
        "transfers": len(stored.transfers),
        "states of poker": len(witness.cards),
        "texts with cards": len(witness.tellings),
        "actions across an outage": sum(1 for _ in turns_across_outages(witness, stored)),
    }
    flags = Counter(f"because {turn.cause}" if turn.cause else "unexplained" for turn in turns if turn.is_flag)
    longest = max((turn.lost for turn in turns), default=0)
    return [
        f"Faults: {_counted(Counter(fault.kind for fault in found.faults))}",
        f"Struck: {_counted(Counter(_target(fault) for fault in found.faults))}",
        f"Played: {_counted(played)}",
        f"Audited: {_counted(audited)}",
        f"Flags: {_counted(flags)}",
        f"The most that a turn cost a player who was trying to act: {longest:.1f} s",
    ]


def _counted(counts):
    return "; ".join(f"{count} {what}" for what, count in sorted(counts.items())) or "none"


def _target(fault):
    return fault.target[0] if len(fault.target) == 1 else f"links to {fault.target[1]}"
