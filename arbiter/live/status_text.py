"""A table in words: who plays there, whose turn it is, the clocks and the result."""

from collections.abc import Iterable

from arbiter.phrases.own_words import as_typed
from arbiter.table import AnyTable, Table
from arbiter.table.advice_text import sitting_out
from arbiter.table.freezeout import FreezeoutTable
from arbiter.table.match import FORFEIT
from arbiter.table.terms import games_on_offer
from components.runtime.titles import side_name
from tablehall import Game, Json, Outcome, Text
from tablehall.seconds import DAY
from tablehall.wire import address

BOT = Text("bot")
ACCEPT_OR_DECLINE = Text('Type "accept" or "decline".')
# Translators: " and " stands between the items of a list. Keep its spaces.
_AND = Text(" and ")
_SIXTY = [f"{number:02}" for number in range(60)]


def summary(table: AnyTable, reader: str | None = None) -> Text:
    """The game and who plays it, such as "chess 5+3, ana (white) v ben@example.net (black)"."""
    seated, sides, names = [], table.game.sides, address.names(table.seated, reader)
    for seat, player in enumerate(table.seats):
        if player:
            side, rating = side_name(sides[seat]) if sides else None, str(player.rating or "")
            seated.append(marked(names[seat], side, rating, BOT if player.bot else None))
    # Translators: versus, between two names. Keep the spaces.
    players = Text.joined(Text(" v ") if len(table.seats) == 2 else ", ", seated)
    return Text("{title}, {players}", title=table.terms.title, players=players)


def marked(name: str, *marks: str | None) -> str:
    """A name, followed in brackets by those of the marks that are not empty."""
    listed = Text.joined(", ", marks)
    return Text("{name} ({marks})", name=name, marks=listed) if listed else name


def how_to_start() -> Text:
    *others, last = (Text.joined("", ('"', as_typed("play", name), '"')) for name in games_on_offer())
    games = Text.joined(Text(" or "), (Text.joined(", ", others), last))
    return Text('Type {games} to start, or "help" for more.', games=games)


def duration(seconds: float) -> str:
    """A time as a clock shows it, or in days and hours."""
    if seconds >= DAY:
        return Text("{days} d {hours} h", days=int(seconds // DAY), hours=int(seconds % DAY // 3600))
    minutes, whole = divmod(round(seconds) if seconds > 0 else 0, 60)
    return f"{minutes // 60}:{_SIXTY[minutes % 60]}:{_SIXTY[whole]}" if minutes >= 60 else f"{minutes}:{_SIXTY[whole]}"


def status(
    table: Table, seat: int | None, view: Json, now: float, names: list[str], clocks: Text | None
) -> Text | None:
    """The last line of an update: what the reader in this seat can do now. None between two deals."""
    if table.state.night and not table.live and (line := _between_hands(table, seat, now)):
        return line
    if seat is not None and _sits_out(table, seat) and table.status != "finished":
        return sitting_out(has_chips=bool(table.player(seat).stack))
    if table.status == "waiting":
        return _waiting(table, seat)
    if seat is not None and seat in table.to_act and not table.waits_for(seat):
        return Text("The table acts for you.")
    if table.live:
        turn = your_turn(table.game, view) if seat in table.to_act else waiting_for(table.to_act, names)
        return Text.joined(" ", (_offer(table, seat, names), turn, clocks))
    if table.play and table.play.outcome and not table.terms.deals_on:
        return Text.joined(" ", (result(table.play.outcome, names), _offer(table, seat, names)))
    return Text("The table has closed.") if table.status == "finished" else None


def _waiting(table: Table, seat: int | None) -> Text:
    """The status of a table that waits for players."""
    if not table.has_room:
        return Text("Waiting for those who sit out to come back.")
    if table.terms.is_for_many:
        return _filling(table, seat)
    if table.terms.kind == "sit-and-go":
        free = table.seats.count(None)
        waiting = Text.plural("Waiting for {count} more player.", "Waiting for {count} more players.", free)
        return Text.joined(" ", (waiting, Text('A friend can type "sit {id}".', id=table.id)))
    return Text('Waiting for players. A friend can type "sit {id}".', id=table.id)


def how_full(table: AnyTable) -> Text:
    return Text("{taken} of {seats} seats taken", taken=len(table.players), seats=len(table.seats))


def _filling(table: Table, seat: int | None) -> Text:
    """The status of a match for three or more that waits for players."""
    free = table.seats.count(None)
    waiting = Text.plural(
        "Waiting for {count} more player ({full}).",
        "Waiting for {count} more players ({full}).",
        free,
        full=how_full(table),
    )
    friend = Text('A friend can type "sit {id}".', id=table.id)
    if seat is None:
        return Text.joined(" ", (waiting, friend))
    is_host = table.player(seat).jid == table.state.host
    fill = Text('To fill a seat, type "add bot", or "invite" and a name.') if is_host else None
    return Text.joined(" ", (waiting, friend, fill, Text('Type "stand" to leave the table.')))


def field_line(table: Table, seat: int | None, view: Json) -> Text | None:
    """How a table's freezeout stands: the players left, the reader's place among them, and the next level."""
    if not (isinstance(table, FreezeoutTable) and table.status != "finished" and (field := view["freezeout"])):
        return None
    place = table.place_of(seat)
    parts = (
        # Translators: players still in a poker tournament, and how many places win a prize.
        Text("{left:,} of {all:,} left, {paid:,} paid", left=field["left"], all=field["entrants"], paid=field["paid"]),
        Text("you are in place {place:,}", place=place) if place else None,
        # Translators: near the prizes, all tables deal each hand together.
        Text("hand for hand") if field["hand_for_hand"] else None,
        Text.in_context("tournament", "paused")
        if field["paused"]
        # Translators: the next blinds, and the time until they begin.
        else Text("{stakes} in {time}", stakes=field["next_stakes"], time=duration(field["next_in"] / 1000)),
    )
    return Text.joined(" · ", parts)


def _between_hands(table: Table, seat: int | None, now: float) -> Text | None:
    """The status of a home game that is paused, or for its host of one that waits for players."""
    is_host = seat is not None and table.player(seat).jid == table.state.host
    if table.state.night and (pause := table.state.night.pause):
        text = Text("The table is paused, and goes on by itself in {time}.", time=duration(pause.until - now))
        return Text.joined(" ", (text, Text('Type "resume table" to go on now.') if is_host else None))
    if seat is None or not (is_host and table.status == "waiting" and table.has_room) or _sits_out(table, seat):
        return None
    waiting = Text('Waiting for players. A friend can type "sit {id}".', id=table.id)
    may_start = table.terms.kind == "sit-and-go" and len(table.players) > 1
    # Translators: {count} is a number of players.
    start = Text('Type "start now" to play with {count}.', count=len(table.players)) if may_start else None
    return Text.joined(" ", (waiting, Text('To ask some, type "invite" and their names.'), start))


def _sits_out(table: Table, seat: int) -> bool:
    player = table.player(seat)
    return player.out_since is not None and not (player.leaving or table.waits_for(seat))


def offers_to(player: str, tables: Iterable[AnyTable]) -> list[Text]:
    """A line for each of a player's tables at which an offer waits for their answer."""
    offered = (table for table in tables if table.offer_to(table.seat_of(player)))
    return [Text("{id}: {offer}", id=one.id, offer=_offer(one, None, one.names_for(player))) for one in offered]


def _offer(table: AnyTable, seat: int | None, names: list[str]) -> Text | None:
    if (offer := table.state.offer) is None:
        return None
    name = names[offer.seat]
    text = {
        "draw": Text("{name} offers a draw.", name=name),
        "takeback": Text("{name} asks for a takeback.", name=name),
        "rematch": Text("{name} offers a rematch.", name=name),
    }[offer.kind]
    if offer.waiting:
        asked = Text.listed([names[other] for other in offer.waiting])
        text = Text.joined(" ", (text, Text("Yet to agree: {names}.", names=asked)))
    return text.with_advice(ACCEPT_OR_DECLINE) if table.offer_to(seat) else text


def your_turn(game: Game, view: Json) -> Text:
    return Text("Your turn. {prompt}", prompt=game.prompt(view))


def waiting_for(seats: Iterable[int], names: list[str]) -> Text:
    return Text("Waiting for {names}.", names=Text.joined(_AND, map(names.__getitem__, seats)))


def heading(table: Table) -> Text:
    return Text("Table {id}", id=table.id)


def clock_readings(table: Table, now: float, names: list[str]) -> Text | None:
    """The clocks of a game that is going on, with which its `status` ends."""
    if (play := table.live) is None or (clock := play.clock) is None:
        return None
    if not (table.terms.deals_on or table.terms.correspondence):
        readings = []
        for seat, name in enumerate(names):
            if seat not in table.state.out:
                left = duration(clock.left(seat, now))
                readings.append(Text.joined(" ", (name, left)) if isinstance(left, Text) else f"{name} {left}")
        return Text.joined(" · ", readings)
    return Text.joined(" ", (Text("({time})", time=duration(play.deadline(seat) - now)) for seat in play.turns))


def result(outcome: Outcome, names: list[str]) -> Text:
    """Who has won a match, and with three or more everyone's place."""
    if len(outcome.scores) < 3:
        return _verdict(outcome, names)
    places = ", ".join(f"{place}. {name}" for place, name in sorted(zip(outcome.ranking, names, strict=True)))
    return Text.joined(" ", (_verdict(outcome, names), Text("Places: {places}.", places=places)))


def _verdict(outcome: Outcome, names: list[str]) -> Text:
    if not outcome.scores and outcome.reason == FORFEIT:
        return Text("Neither player has come, so both forfeit.")
    if not outcome.scores:
        return Text("The game is aborted, and does not count.")
    best, reason = max(outcome.scores), Text.stored(outcome.reason)
    winners = [name for name, score in zip(names, outcome.scores, strict=True) if score == best]
    if len(outcome.scores) == 1:
        return Text("Game over by {reason}.", reason=reason)
    if len(winners) == len(outcome.scores) or (len(winners) > 1 and best == 0.5):
        return Text("Game over: a draw by {reason}.", reason=reason)
    facts = {"winners": Text.joined(_AND, winners), "reason": reason}
    # Translators: {reason} is such as "checkmate" or "the fifty-move rule". A colon or brackets will do for "by".
    return Text.plural(
        "Game over: {winners} won by {reason}.", "Game over: {winners} won by {reason}.", len(winners), **facts
    )
