"""What all in a freezeout are told: each level, the close of entry, the bubble, the final table."""

from collections.abc import Iterator

from arbiter.live.status_text import duration
from arbiter.tournaments.freezeout.state import Freezeout
from tablehall import Notice, Text

PRIZES_NAMED = 5


def new_level(freezeout: Freezeout) -> Notice:
    level = freezeout.state.level
    text = Text(
        "Level {level} begins with the next hand: {stakes}. In {time} it is {next}.",
        level=level,
        stakes=freezeout.stakes(level),
        time=duration(freezeout.until_next_level),
        next=freezeout.stakes(level + 1),
    )
    return _notice(freezeout, "level", text)


def milestones(freezeout: Freezeout) -> list[Notice]:
    """The notices of the events that have come about and were not announced yet. Notes that they now are."""
    fresh = {event: text for event, text in _events(freezeout) if event not in freezeout.state.announced}
    freezeout.state.announced += fresh
    return [_notice(freezeout, event, text) for event, text in fresh.items()]


def _events(freezeout: Freezeout) -> Iterator[tuple[str, Text]]:
    state, prizes = freezeout.state, freezeout.prizes
    if not state.takes_entries:
        named = [f"{prize:,}" for prize in prizes[:PRIZES_NAMED]]
        listed = " · ".join([*named, "…", f"{prizes[-1]:,}"] if len(prizes) > PRIZES_NAMED else named)
        text = Text.plural(
            "Entry has closed with {entrants} players. The winner takes all {prizes} chips.",
            "Entry has closed with {entrants} players. The first {count} places win chips: {prizes}.",
            len(prizes),
            entrants=state.entrants,
            prizes=listed,
        )
        yield "entry-closed", text
    if freezeout.is_hand_for_hand:
        yield "bubble", Text("One more goes out with no prize. Until then all tables play hand for hand.")
    if state.left <= len(prizes):
        yield "in-the-money", Text("Everyone who is left wins a prize.")
    if len(state.tables) == 1 and not state.takes_entries and state.entrants > freezeout.terms.format.seats:
        yield "final-table", Text("This is the final table, with {left} players.", left=state.left)


def _notice(freezeout: Freezeout, event: str, text: Text) -> Notice:
    return Notice.of("freezeout", text, tournament=freezeout.id, event=event, **freezeout.keys())
