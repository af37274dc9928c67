"""The sentence for each kind of a table's news."""

from collections.abc import Callable

from arbiter.live.status_text import result
from arbiter.table import Table
from arbiter.table.news import News, NewsKind
from arbiter.table.state import OfferKind
from tablehall import Json, Notice, Text
from tablehall.wire import address


def sentence(news: News | str, reader: str | None) -> str:
    """The news in words, for a reader with this address or domain. Schema 0001 stored the English sentence itself."""
    if isinstance(news, str):
        return news
    named = {"name": address.names([news.player], reader)[0]} if news.player else {}
    return _SENTENCES[news.kind](**news.facts | named)


def who_won(table: Table, reader: str) -> Notice:
    """The result of the sit-and-go or the match that has just ended, for someone who left it earlier."""
    if not table.terms.deals_on and table.play and (outcome := table.play.outcome):
        told = Text("Table {id}: {result}", id=table.id, result=result(outcome, table.names_for(reader)))
        first = [jid for jid, place in zip(table.addresses, outcome.places, strict=False) if place == 1]
        return Notice.of("won", told, table=table.id, winners=first, players=table.addresses, places=outcome.places)
    placed = (one for one in table.state.news if isinstance(one, News) and one.kind == "placed")
    winners = [one.player for one in placed if one.facts["place"] == 1]
    names = Text.joined(Text(" and "), address.names(winners, reader))
    # Translators: {title} is such as "hold'em sit-and-go 100".
    text = Text.plural(
        "The {title} at table {id} is over: {winners} won.",
        "The {title} at table {id} is over: {winners} won.",
        len(winners),
        winners=names,
        id=table.id,
        title=table.terms.title,
    )
    return Notice.of("won", text, table=table.id, winners=winners)


def _declined(name: str, offer: OfferKind) -> Text:
    return {
        "draw": Text("{name} declines the draw.", name=name),
        "takeback": Text("{name} declines the takeback.", name=name),
        "rematch": Text("{name} declines the rematch.", name=name),
    }[offer]


def _rated(ratings: list[Json]) -> Text:
    each = (f"{one['name']} {one['rating']}{'?' * one['provisional']} ({one['change']:+})" for one in ratings)
    return Text("Ratings: {ratings}.", ratings=", ".join(each))


def _cashed_out(name: str, chips: int) -> Text:
    if not chips:
        return Text("{name} leaves with no chips.", name=name)
    return Text.plural("{name} leaves with {count} chip.", "{name} leaves with {count} chips.", chips, name=name)


def _placed(name: str, place: int, shared: bool, chips: int) -> Text:
    if shared and chips:
        return Text.plural(
            "{name} shares place {place}, and wins {count:,} chip.",
            "{name} shares place {place}, and wins {count:,} chips.",
            chips,
            name=name,
            place=place,
        )
    if shared:
        return Text("{name} shares place {place}.", name=name, place=place)
    if chips:
        return Text.plural(
            "{name} finishes in place {place}, and wins {count:,} chip.",
            "{name} finishes in place {place}, and wins {count:,} chips.",
            chips,
            name=name,
            place=place,
        )
    return Text("{name} finishes in place {place}.", name=name, place=place)


def _started_short(name: str, players: int, prizes: list[int]) -> Text:
    paid = Text.joined(" / ", map(Text.number, prizes))
    return Text("{name} starts with {players} players, who play for {prizes}.", name=name, players=players, prizes=paid)


_SENTENCES: dict[NewsKind, Callable[..., Text]] = {
    "called-off": lambda **facts: Text("An administrator has called this table off.", **facts),
    "deserted": lambda **facts: Text("The guests at this table have not come back, so it is closed.", **facts),
    "nobody-came": lambda **facts: Text("Nobody came to play.", **facts),
    "too-long": lambda **facts: Text("A game in this hall ends after {actions:,} actions, with no winner.", **facts),
    "playing-elsewhere": lambda **facts: Text("{name} has started another game.", **facts),
    "gone": lambda **facts: Text("{name} has left the hall.", **facts),
    "resigned": lambda **facts: Text("{name} resigns.", **facts),
    "aborted": lambda **facts: Text("{name} calls the game off.", **facts),
    "no-first-move": lambda **facts: Text("{name} made no first move.", **facts),
    "abandoned": lambda **facts: Text("{name} has not come back.", **facts),
    "abandoned-drawn": lambda **facts: Text(
        "{name} has not come back. {claimant} has too little left to win.", **facts
    ),
    "declined": _declined,
    "rematch-lapsed": lambda **facts: Text("{name}'s offer of a rematch has lapsed.", **facts),
    "took-back": lambda **facts: Text("{name} takes back a move. The clocks are as they were before it.", **facts),
    "time-added": lambda **facts: Text("{name} has reached the time control, and gains {minutes:g} min.", **facts),
    # Translators: in an arena, a player gives up half their time for an extra point.
    "berserk": lambda **facts: Text("{name} goes berserk, with half the time and no increment.", **facts),
    "left": lambda **facts: Text("{name} leaves the table.", **facts),
    "rated": _rated,
    "forfeited": lambda **facts: Text("{name} forfeits the game.", **facts),
    "agreed": lambda **facts: Text("{name} agrees.", **facts),
    "sat-out": lambda **facts: Text("{name} sits out from the next deal.", **facts),
    "timed-out": lambda **facts: Text("{name} ran out of time, and sits out.", **facts),
    "came-back": lambda **facts: Text("{name} is back.", **facts),
    "leaving": lambda **facts: Text("{name} leaves after this deal.", **facts),
    "over-guests-limit": lambda **facts: Text(
        "An account can win {most:,} chips a day from guests, so {name} gives {chips:,} back to the hall.", **facts
    ),
    "sat-down": lambda name, chips: Text.plural(
        "{name} sits down with {count} chip.", "{name} sits down with {count} chips.", chips, name=name
    ),
    "brought-back": lambda name, chips: Text.plural(
        "{name} sits down with {count} chip, as many as they left with.",
        "{name} sits down with {count} chips, as many as they left with.",
        chips,
        name=name,
    ),
    "topped-up": lambda name, chips: Text.plural(
        "{name} adds {count} chip.", "{name} adds {count} chips.", chips, name=name
    ),
    "topped-up-for-next": lambda name, chips: Text.plural(
        "{name} adds {count} chip for the next deal.", "{name} adds {count} chips for the next deal.", chips, name=name
    ),
    "broke": lambda **facts: Text('{name} is out of chips, and can type "rebuy" or "stand".', **facts),
    "bought-in-again": lambda **facts: Text("{name} buys in again.", **facts),
    "overstayed": lambda **facts: Text("{name} has sat out for {minutes} minutes.", **facts),
    "cashed-out": _cashed_out,
    "blinds-still-due": lambda **facts: Text("Whoever sits out of a sit-and-go still pays the blinds.", **facts),
    "all-overstayed": lambda **facts: Text(
        "Everyone has sat out for {minutes} minutes, so the stacks decide the places.", **facts
    ),
    "withdrew": lambda **facts: Text("{name} leaves, and gets the entry fee back.", **facts),
    "bot-withdrew": lambda **facts: Text("{name} leaves.", **facts),
    "refunded": lambda name, chips: Text.plural(
        "{name} gets {count:,} chip back.", "{name} gets {count:,} chips back.", chips, name=name
    ),
    "placed": _placed,
    "own-chips": lambda **facts: Text(
        "The chips here are the table's own: they cost nothing, and never reach a wallet.", **facts
    ),
    "stakes": lambda **facts: Text("{name} changes the stakes. From the next deal the table plays {title}.", **facts),
    "stakes-to-agree": lambda **facts: Text('The others sit out until they agree to that by typing "back".', **facts),
    "started-short": _started_short,
    "pausing": lambda **facts: Text("{name} pauses the table after this hand, for up to {minutes} min.", **facts),
    "paused": lambda **facts: Text("{name} pauses the table, for up to {minutes} min.", **facts),
    "resumed": lambda **facts: Text("{name} ends the pause.", **facts),
    "pause-over": lambda **facts: Text("The pause has run out.", **facts),
    "removing": lambda **facts: Text("The host removes {name} from the table, once this hand is played out.", **facts),
    "removed": lambda **facts: Text("The host removes {name} from the table.", **facts),
    "readmitted": lambda **facts: Text("The host lets {name} play here again.", **facts),
    "new-host": lambda **facts: Text("{name} is now the host.", **facts),
    "last-hand": lambda **facts: Text("{name} ends the night after this hand.", **facts),
    "night-ended": lambda **facts: Text("{name} ends the night.", **facts),
    "dealt-in-anyway": lambda **facts: Text("Whoever sits out of a freezeout still pays the blinds.", **facts),
    "moved": lambda **facts: Text("{name} moves to table {table}.", **facts),
    "placed-so-far": lambda **facts: Text("{name} is out, in place {place} unless more players enter.", **facts),
    "only-house-left": lambda **facts: Text("Only house bots are left, so the stacks decide the places.", **facts),
    "broke-down": lambda **facts: Text(
        "A fault has closed this table. Any hand in play is void, and all are reseated.", **facts
    ),
    "broke-down-too-often": lambda **facts: Text(
        "Faults have closed too many tables, so the stacks decide the places.", **facts
    ),
    "tournament-cancelled": lambda **facts: Text("The tournament is called off.", **facts),
}
