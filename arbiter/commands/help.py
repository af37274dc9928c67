"""`help`, which is short and fits the moment. The full list is written from the commands' definitions."""

from collections.abc import Sequence
from dataclasses import dataclass

from arbiter.commands.definition import Command, Parameter
from arbiter.commands.paging import lines
from arbiter.commands.table_choice import TableChoice
from arbiter.commands.tournaments.tournament_notices import TournamentNotices
from arbiter.hall.call import Call
from arbiter.hall.topology import Topology
from arbiter.live.index import TableIndex, require
from arbiter.live.secrecy import Secrecy
from arbiter.lobby.challenges import Challenges
from arbiter.lobby.greeting import Greeting
from arbiter.lobby.guest_rights import GuestRights
from arbiter.phrases.own_words import as_typed
from arbiter.table import Table
from arbiter.table.details import passing
from arbiter.table.match import Match
from arbiter.table.terms import examples, games_on_offer
from arbiter.table.variants import Variant, named_variant, variants
from tablehall import Game, Notice, Refusal, Text, game_names, load_game

_ALL, _VARIANTS = "all", "variants"
_FOR_HOSTS = {
    "invite": Text.in_context("parameter", "NAMES"),
    "stakes": Text.in_context("parameter", "STAKES"),
    "kick": Text.in_context("parameter", "NAME"),
    "readmit": Text.in_context("parameter", "NAME"),
} | dict.fromkeys(("start now", "pause table", "resume table", "end night"))
_ANSWERS = {
    # Translators: in these lines of help, the words before the colon are what to type.
    "draw": Text("accept, or decline: answer the draw offer"),
    "takeback": Text("accept, or decline: answer the takeback offer"),
    "rematch": Text("accept, or decline: answer the rematch offer"),
}


@dataclass(eq=False)
class Help:
    tables: TableIndex
    secrecy: Secrecy
    challenges: Challenges
    topology: Topology
    choice: TableChoice
    guest_rights: GuestRights
    greeting: Greeting
    tournament_notices: TournamentNotices

    def command_for(self, commands: Sequence[Command]) -> Command:
        """The `help` that explains these commands."""
        by_name = {command.name: command for command in commands}

        def read(words: str) -> str | Variant:
            if (topic := words.lower()) in (*by_name, *game_names(), _ALL, _VARIANTS):
                return topic
            if variant := named_variant(words):
                return variant
            text = Text('There is no command "{words}".', words=words)
            raise Refusal("not-found", text.with_advice(Text('Type "help all" to list them.')))

        def run(call: Call, topic: str | Variant | None) -> Notice:
            if topic is None:
                text = lines(
                    *self._for_now(call), self.greeting.see_rules(), Text('Type "help all" for every command.')
                )
            elif topic == _ALL:
                text = _list(commands)
            elif topic == _VARIANTS:
                text = lines(*map(_rules_of, variants()))
            elif isinstance(topic, Variant):
                text = _explain_variant(topic)
            else:
                text = _explain(by_name[topic]) if topic in by_name else _explain_game(load_game(topic))
            return Notice.of("help", text, commands=[topic] if topic in by_name else list(by_name))

        topic = Parameter(Text.in_context("parameter", "COMMAND"), read, rest=True, optional=True)
        summary = Text("say what you can type now")
        return Command("help", summary, run, (topic,), "help challenge", aliases=("?",), at_the_door=True)

    def _for_now(self, call: Call) -> list[Text]:
        """What the caller can type at their table, or else how to get a game."""
        if (mine := self.tables.open_of(call.player)) and (table := self.choice.likeliest(call)) in mine:
            if call.cannot_be_encrypted and self.secrecy.guards(table.game, call.player):
                return [self.secrecy.warning()]  # A game's prompt may name the player's secrets.
            return _at_table(require(table), table.seat_of(call.player) or 0)
        if not self.guest_rights.has(call.player, "play"):
            return [self.greeting.welcome(call.player)]
        self.topology.require_lobby()
        game = as_typed(*next((example for example in examples() if "+" in example), examples()[0]).split())
        return [
            *self.greeting.introduction(),
            *self.tournament_notices.help(call),
            *(
                Text("accept, or decline: {name} challenges you to {title}", name=one.sender, title=one.terms.title)
                for one in self.challenges.sent_to(call.player)[-1:]
            ),
            Text(
                "{plays}: start at once against the house",
                plays=Text.joined(", ", (as_typed("play", one) for one in games_on_offer())),
            ),
            Text("seek {game}: play whoever wants the same", game=game),
            Text("challenge friend@example.net {game}: ask anyone on the network", game=game),
            # Translators: the words before a colon are commands to type, here and in "seek {game}: …".
            Text("who, tables, tournaments: look around"),
        ]


def _list(commands: Sequence[Command]) -> Text:
    games = Text.joined(Text(" or "), (f'"{example}"' for example in examples()))
    each = (Text("{usage}: {summary}", usage=one.usage, summary=one.summary) for one in commands)
    more = Text('Type "help {game}" for its moves and options.', game=as_typed(games_on_offer()[0]))
    return lines(*each, Text("A GAME is written like {games}.", games=games).with_advice(more))


def _explain(command: Command) -> Text:
    example = command.example and Text('For example: "{example}"', example=command.example)
    return lines(Text("{usage}: {summary}.", usage=command.usage, summary=command.summary), command.guide or example)


def _explain_game(game: Game) -> Text:
    starts = _how_to_start([game.name], game.example.split())
    return lines(starts, game.how_to_play() or Text("On your turn, the table says what you can type."))


def _explain_variant(variant: Variant) -> Text:
    _, *options = load_game(variant.game).example.split()
    more = Text('Type "help {game}" for its moves and options.', game=as_typed(variant.game))
    return lines(_rules_of(variant), _how_to_start(variant, [*variant, *options]), more)


def _rules_of(variant: Variant) -> Text:
    rules = load_game(variant.game).variant_rules(variant.word)
    return Text("{variant}: {rules}", variant=variant.title, rules=rules)


def _how_to_start(game: Sequence[str], example: Sequence[str]) -> Text:
    return Text(
        'To start, type "play {game}" for the house, "seek {example}" for anyone, or "challenge NAME {game}".',
        game=as_typed(*game),
        example=as_typed(*example),
    )


def _at_table(table: Table, seat: int) -> list[Text]:
    play, now = table.live, [_rules_of(table.terms.variant)] if table.terms.variant else []
    if offer := table.offer_to(seat):
        now.append(_ANSWERS[offer.kind])
    if play and seat in play.turns:
        now.append(Text("It is your turn. {prompt}", prompt=table.game.prompt(play.position.view(seat))))
    elif play:
        now.append(Text("It is {names}'s turn.", names=table.names_to_act))
    else:
        now.append(Text("Nothing is being played just now."))
    also = Text("You can also type: {commands}.", commands=Text.joined(", ", _table_commands(table, seat)))
    # Translators: "board", "style" and "say" are commands to type.
    return [*now, also, Text("board: see the table. style: change how it looks. say TEXT: talk.")]


def _table_commands(table: Table, seat: int) -> list[str]:
    """The commands that would work at a seat just now."""
    if isinstance(table, Match):
        if table.terms.is_for_many:
            return [*map(as_typed, passing(table.checks(seat, table.state.since)))]
        if table.live is None:
            return [as_typed("stand")]
        two = len(table.seats) == 2
        open_now = {
            "draw": two,
            "takeback": two and table.policy.takeback and table.has_moved(seat),
            "abort": table.allows_abort,
            "berserk": table.may_go_berserk(seat),
            "claim": table.absentee(seat) is not None,
            "resign": True,
        }
    else:
        player = table.player(seat)
        open_now = {
            "back": player.out_since is not None,
            "sit out": player.out_since is None,
            "rebuy": table.terms.kind == "cash" and player.stack < table.terms.buy_in,
            "add bot": table.state.host == player.jid and table.has_room,
            "stand": True,
        }
        if table.state.night:
            can = passing(table.checks(seat, table.state.since))
            open_now |= {Text.joined(" ", (words, blank)): words in can for words, blank in _FOR_HOSTS.items()} | {
                "summary": True
            }
    return [as_typed(word) for word, applies in open_now.items() if applies]
