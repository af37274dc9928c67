"""The sentence for each kind of a table's news."""

from collections.abc import Callable

from arbiter.table import Table
from arbiter.table.match_offers import OFFER_NAMES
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
    """The result of the sit-and-go that has just ended, for someone who went out of it earlier."""
    placed = (one for one in table.state.news if isinstance(one, News) and one.kind == "placed")
    winners = [one.player for one in placed if one.facts["place"] == 1]
    facts = {"id": table.id, "title": table.terms.title}
    names = Text.joined(Text(" and "), address.names(winners, reader))
    text = Text("The {title} at table {id} is over: {winners} won.", winners=names, **facts)
    return Notice.of("won", text, table=table.id, winners=winners)


def _plain(message: Text) -> Callable[..., Text]:
    """A sentence whose parameters are just the facts."""
    return lambda **facts: Text(message, **facts)


def _declined(name: str, offer: OfferKind) -> Text:
    return Text("{name} declines the {offer}.", name=name, offer=OFFER_NAMES[offer])


def _rated(ratings: list[Json]) -> Text:
    each = (f"{one['name']} {one['rating']}{'?' * one['provisional']} ({one['change']:+})" for one in ratings)
    return Text("Ratings: {ratings}.", ratings=", ".join(each))


def _cashed_out(name: str, chips: int) -> Text:
    if not chips:
        return Text("{name} leaves with no chips.", name=name)
    return Text("{name} leaves with {chips} chips.", name=name, chips=chips)


def _placed(name: str, place: int, shared: bool, chips: int) -> Text:
    if shared and chips:
        return Text("{name} shares place {place}, and wins {chips:,} chips.", name=name, place=place, chips=chips)
    if shared:
        return Text("{name} shares place {place}.", name=name, place=place)
    if chips:
        return Text("{name} finishes in place {place}, and wins {chips:,} chips.", name=name, place=place, chips=chips)
    return Text("{name} finishes in place {place}.", name=name, place=place)


def _started_short(name: str, players: int, prizes: list[int]) -> Text:
    paid = " / ".join(f"{prize:,}" for prize in prizes)
    return Text("{name} starts with {players} players, who play for {prizes}.", name=name, players=players, prizes=paid)


_SENTENCES: dict[NewsKind, Callable[..., Text]] = {
    "called-off": _plain(Text("An administrator has called this table off.")),
    "deserted": _plain(Text("The guests at this table have not come back, so it is closed.")),
    "nobody-came": _plain(Text("Nobody came to play.")),
    "too-long": _plain(Text("A game in this hall ends after {actions:,} actions, with no winner.")),
    "playing-elsewhere": _plain(Text("{name} has started another game.")),
    "gone": _plain(Text("{name} has left the hall.")),
    "resigned": _plain(Text("{name} resigns.")),
    "aborted": _plain(Text("{name} calls the game off.")),
    "no-first-move": _plain(Text("{name} made no first move.")),
    "abandoned": _plain(Text("{name} has not come back.")),
    "abandoned-drawn": _plain(Text("{name} has not come back. {claimant} has too little left to win.")),
    "declined": _declined,
    "rematch-lapsed": _plain(Text("{name}'s offer of a rematch has lapsed.")),
    "took-back": _plain(Text("{name} takes back a move. The clocks are as they were before it.")),
    "time-added": _plain(Text("{name} has reached the time control, and gains {minutes:g} min.")),
    "berserk": _plain(Text("{name} goes berserk, with half the time and no increment.")),
    "left": _plain(Text("{name} leaves the table.")),
    "rated": _rated,
    "sat-out": _plain(Text("{name} sits out from the next deal.")),
    "timed-out": _plain(Text("{name} ran out of time, and sits out.")),
    "came-back": _plain(Text("{name} is back.")),
    "leaving": _plain(Text("{name} leaves after this deal.")),
    "over-guests-limit": _plain(
        Text("An account can win {most:,} chips a day from guests, so {name} gives {chips:,} back to the hall.")
    ),
    "sat-down": _plain(Text("{name} sits down with {chips} chips.")),
    "brought-back": _plain(Text("{name} sits down with {chips} chips, as many as they left with.")),
    "topped-up": _plain(Text("{name} adds {chips} chips.")),
    "topped-up-for-next": _plain(Text("{name} adds {chips} chips for the next deal.")),
    "broke": _plain(Text('{name} is out of chips, and can type "rebuy" or "stand".')),
    "bought-in-again": _plain(Text("{name} buys in again.")),
    "overstayed": _plain(Text("{name} has sat out for {minutes} minutes.")),
    "cashed-out": _cashed_out,
    "blinds-still-due": _plain(Text("Whoever sits out of a sit-and-go still pays the blinds.")),
    "all-overstayed": _plain(Text("Everyone has sat out for {minutes} minutes, so the stacks decide the places.")),
    "withdrew": _plain(Text("{name} leaves, and gets the entry fee back.")),
    "bot-withdrew": _plain(Text("{name} leaves.")),
    "refunded": _plain(Text("{name} gets {chips:,} chips back.")),
    "placed": _placed,
    "own-chips": _plain(Text("The chips here are the table's own: they cost nothing, and never reach a wallet.")),
    "stakes": _plain(Text("{name} changes the stakes. From the next deal the table plays {title}.")),
    "stakes-to-agree": _plain(Text('The others sit out until they agree to that by typing "back".')),
    "started-short": _started_short,
    "pausing": _plain(Text("{name} pauses the table after this hand, for up to {minutes} min.")),
    "paused": _plain(Text("{name} pauses the table, for up to {minutes} min.")),
    "resumed": _plain(Text("{name} ends the pause.")),
    "pause-over": _plain(Text("The pause has run out.")),
    "removing": _plain(Text("The host removes {name} from the table, once this hand is played out.")),
    "removed": _plain(Text("The host removes {name} from the table.")),
    "readmitted": _plain(Text("The host lets {name} play here again.")),
    "new-host": _plain(Text("{name} is now the host.")),
    "last-hand": _plain(Text("{name} ends the night after this hand.")),
    "night-ended": _plain(Text("{name} ends the night.")),
    "dealt-in-anyway": _plain(Text("Whoever sits out of a freezeout still pays the blinds.")),
    "moved": _plain(Text("{name} moves to table {table}.")),
    "placed-so-far": _plain(Text("{name} is out, in place {place} unless more players enter.")),
    "only-house-left": _plain(Text("Only house bots are left, so the stacks decide the places.")),
    "broke-down": _plain(Text("A fault has closed this table. Any hand in play is void, and all are reseated.")),
    "broke-down-too-often": _plain(Text("Faults have closed too many tables, so the stacks decide the places.")),
    "tournament-cancelled": _plain(Text("The tournament is called off.")),
}
