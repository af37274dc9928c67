"""Help, which is short and fits the moment. The full list is written from the commands' definitions."""

from collections.abc import Sequence
from difflib import get_close_matches

from arbiter.commands.definition import Command, Parameter
from arbiter.hall.call import Call
from arbiter.table import Table
from arbiter.table.cash import CashTable
from arbiter.table.match import Match
from arbiter.table.terms import examples, games_on_offer
from tablehall import Notice, Refusal

_ALL = "all"


def help_command(commands: Sequence[Command]) -> Command:
    by_name = {command.name: command for command in commands}

    def read(words: str) -> str:
        if (topic := words.lower()) not in (*by_name, _ALL):
            guess = "".join(f'Did you mean "help {near}"? ' for near in get_close_matches(topic, by_name, 1))
            raise Refusal("not-found", f'There is no command "{words}". {guess}Type "help all" to list them.')
        return topic

    def run(call: Call, topic: str | None) -> Notice:
        if topic is None:
            lines = [*_for_now(call), 'Type "help all" for every command.']
        elif topic == _ALL:
            games = " or ".join(f'"{example}"' for example in examples())
            lines = [*(f"{one.usage}: {one.summary}" for one in commands), f"A GAME is written like {games}."]
        else:
            one = by_name[topic]
            lines = [f"{one.usage}: {one.summary}.", *([f'For example: "{one.example}"'] if one.example else [])]
        return Notice.of("help", "\n".join(lines), commands=[topic] if topic in by_name else list(by_name))

    topic = Parameter("COMMAND", read, rest=True, optional=True)
    return Command("help", "say what you can type now", run, (topic,), "help challenge", aliases=("?",))


def _for_now(call: Call) -> list[str]:
    tables = call.hall.tables
    mine = [table for table in tables.open_of(call.player) if call.table in (None, table.id)]
    if mine:
        table = next((table for table in mine if table.id == tables.chosen(call.player)), mine[-1])
        return _at_table(tables.require(table), table.seat_of(call.player) or 0)
    call.hall.roster.require_lobby()
    asked = call.hall.challenges.sent_to(call.player)
    game = next((example for example in examples() if "+" in example), examples()[0])
    return [
        *(f"accept, or decline: {one.sender} challenges you to {one.terms.title}" for one in asked[-1:]),
        f"{', '.join(f'play {name}' for name in games_on_offer())}: start at once against the house",
        f"seek {game}: play whoever wants the same",
        f"challenge friend@example.net {game}: ask anyone on the network",
        "who, tables: look around",
    ]


def _at_table(table: Table, seat: int) -> list[str]:
    play, now = table.live, []
    if offer := table.offer_to(seat):
        now.append(f"accept, or decline: answer the {offer.kind} offer")
    if play and seat in play.turns:
        now.append(f"It is your turn. {table.game.prompt(play.position.view(seat))}")
    elif play:
        now.append(f"It is {' and '.join(table.names[other] for other in play.turns)}'s turn.")
    else:
        now.append("Nothing is being played just now.")
    words = ", ".join(_table_words(table, seat))
    return [*now, f"You can also type: {words}.", "board: see the table. style: change how it looks. say TEXT: talk."]


def _table_words(table: Table, seat: int) -> list[str]:
    if isinstance(table, Match):
        if (play := table.live) is None:
            return ["stand"]
        two = len(table.seats) == 2
        open_now = {
            "draw": two,
            "takeback": two and not table.terms.rated and any(entry.seat == seat for entry in play.log),
            "abort": bool(play.awaited),
            "claim": table.absentee(seat) is not None,
            "resign": True,
        }
    else:
        player = table.player(seat)
        open_now = {
            "back": player.out_since is not None,
            "sit out": player.out_since is None,
            "rebuy": isinstance(table, CashTable) and player.stack < table.terms.price,
            "add bot": table.standing.host == player.jid and table.has_room,
            "stand": True,
        }
    return [word for word, applies in open_now.items() if applies]
