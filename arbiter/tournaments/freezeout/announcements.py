"""What all in a freezeout are told: each level, the close of entry, the bubble, the final table."""

from collections.abc import Iterator

from arbiter.live.status_text import duration
from arbiter.tournaments.freezeout.state import Freezeout
from arbiter.tournaments.text import prize_list
from tablehall import Notice, Text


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
    events = dict(_events(freezeout))
    told, freezeout.state.announced = freezeout.state.announced, [*events]
    return [_notice(freezeout, event, text) for event, text in events.items() if event not in told]


def _events(freezeout: Freezeout) -> Iterator[tuple[str, Text]]:
    state, prizes = freezeout.state, freezeout.prizes
    if not state.takes_entries:
        closed = Text.plural(
            "Entry has closed with {count} player.", "Entry has closed with {count} players.", state.entrants
        )
        yield "entry-closed", Text.joined(" ", (closed, prize_list(prizes)))
    if freezeout.is_hand_for_hand:
        yield "bubble", Text("One more goes out with no prize. Until then all tables play hand for hand.")
    if state.left <= len(prizes):
        yield "in-the-money", Text("Everyone who is left wins a prize.")
    if freezeout.awaits_final_table:
        yield "redraw", Text("Those who are left fit at one table. Its seats are drawn when all hands are over.")
    if len(state.tables) == 1 and not state.takes_entries and state.entrants > freezeout.terms.format.seats:
        yield (
            "final-table",
            Text.plural(
                "This is the final table, with {count} player.",
                "This is the final table, with {count} players.",
                state.left,
            ),
        )


def _notice(freezeout: Freezeout, event: str, text: Text) -> Notice:
    return Notice.of("freezeout", text, tournament=freezeout.id, event=event, **freezeout.keys())
