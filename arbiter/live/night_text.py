"""The summary of a home game's night, as a notice."""

from arbiter.table import AnyTable
from arbiter.table.night import Night, Pot, Tally
from components.runtime.config.settings import Web
from tablehall import Notice, Text
from tablehall.wire import address


def night_summary(table: AnyTable, night: Night, reader: str, web: Web) -> Notice:
    """How the night has gone, or how it stands while the table is open."""
    is_over, results = table.status == "finished", night.results
    hands = Text.plural("{count:,} hand", "{count:,} hands", night.hands)
    facts = {"id": table.id, "title": table.terms.title, "hands": hands}
    if is_over:
        # Translators: a night is one session of a private poker game.
        heading = Text("The night at table {id} is over: {title}, {hands}.", **facts)
    else:
        heading = Text("The night so far at table {id}: {title}, {hands}.", **facts)
    names = address.names([tally.jid for tally in results], reader)
    lines = (
        heading,
        *map(_line, names, results),
        _biggest(night.biggest_pot, reader) if night.biggest_pot else None,
        Text("These chips are the table's own, so no wallet has changed.") if table.terms.own_chips else None,
        Text("Its page: {url}", url=f"{web.base}/tables/{table.id}"),
    )
    about = {"table": table.id, "over": is_over, **table.terms.keys}
    return Notice("night", Text.joined("\n", lines), about | night.summary)


def _line(name: str, tally: Tally) -> Text:
    return Text(
        # Translators: such as "ana: +120 (40 hands, 2 buy-ins for 400)".
        "{name}: {net} ({hands}, {buy_ins} for {bought:,})",
        name=name,
        net=Text.number(tally.net, "+,") if tally.net else "0",
        hands=Text.plural("{count:,} hand", "{count:,} hands", tally.hands),
        buy_ins=Text.plural("{count} buy-in", "{count} buy-ins", tally.buy_ins),
        bought=tally.bought,
    )


def _biggest(pot: Pot, reader: str) -> Text:
    if not pot.winners:
        return Text("The biggest pot, {chips:,} in hand {hand}, was split.", chips=pot.chips, hand=pot.hand)
    winners = Text.joined(Text(" and "), address.names(pot.winners, reader))
    return Text(
        "The biggest pot, {chips:,} in hand {hand}, went to {winners}.", chips=pot.chips, hand=pot.hand, winners=winners
    )
