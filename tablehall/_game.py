"""The interface between the arbiter and a game.

A `Game` holds no state. It turns a player's words into the `Format` of a table, deals each game at that table, and
starts a `Position` from the deal. Rules do no I/O and read no clock: all chance is drawn in `deal` and written into
the setup, so a setup and a list of actions always replay to the same position.

Seats are the table's, counted from 0. An action is a short canonical string, such as `g1f3` or `raise 18`.
"""

import copy
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from gettext import NullTranslations
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar, Literal, Protocol, Self, TextIO

from tablehall._glossary import Glossary
from tablehall._refusal import Refusal
from tablehall._text import Text

Json = dict[str, Any]
Style = Literal["pieces", "letters", "words"]


@dataclass(frozen=True, slots=True)
class Period:
    """A clock's second period. When a seat has made `after` moves it gains `base` seconds, and this `increment`."""

    after: int
    base: float
    increment: float = 0


@dataclass(frozen=True, slots=True)
class TimeControl:
    """A clock's settings, in seconds.

    Each turn first uses up `delay`. It then draws on the seat's bank, which starts at `base` and gains `increment`
    after each move.
    """

    base: float = 0
    increment: float = 0
    delay: float = 0
    second: Period | None = None


@dataclass(frozen=True, slots=True)
class Format:
    """The settings of a table, as `Game.configure` reads them. They are stored, so `options` must be JSON."""

    title: str
    """The table's name for people, without the clock: "chess960", "no-limit hold'em 1/2". It may be a `Text`."""
    seats: int
    options: Json = field(default_factory=dict)
    clock: TimeControl | None = None
    """The clock when the players name none."""
    stack: int | None = None
    """The chips that a player sits down with. A table with chips adds each game's scores to its stacks."""
    pause: float | None = None
    """The seconds between games at a table that keeps dealing, as in poker. None for a table that plays one game."""
    prizes: tuple[int, ...] = ()
    """A tournament's prizes in chips, from first place down. Empty for any other table.

    A tournament starts when it is full. Its `stack` is not money, and each player pays an equal share of the prizes.
    """
    rateable: bool = True
    """False if a result says little about the players' skill, as when one of them chose the starting position."""


@dataclass(frozen=True, slots=True)
class Seat:
    """A player who is ready for the next game."""

    player: str
    stack: int = 0
    returning: bool = False
    """Whether they have been away from this table, by sitting out a game or by leaving, and so are no newcomer."""


@dataclass(frozen=True, slots=True)
class Deal:
    """The next game at a table, as `Game.deal` returns it."""

    setup: Json
    """All that `Game.start` needs, including chance such as the shuffled deck. It is stored, and sent to nobody."""
    seating: tuple[int, ...] | None = None
    """Moves players before the game: seat `n` gets the player from seat `seating[n]`. None if nobody moves."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended."""

    scores: tuple[float, ...]
    """Each seat's score: 1, ½ or 0, or the chips won and lost at a table with chips. Empty if the game is void."""
    reason: str
    """Words that can follow "by": "checkmate", "resignation".

    Programs read the English as a key, so it must not change. The hall stores it and translates it as a message, so a
    `Text` here must have no parameters.
    """
    places: tuple[int, ...] = ()
    """Each seat's place, from 1, if the scores do not tell it. Two who share the first are followed by the third."""

    @property
    def ranking(self) -> tuple[int, ...]:
        """Each seat's place: by `places`, or else by the scores. Empty if the game is void."""
        return self.places or tuple(1 + sum(other > own for other in self.scores) for own in self.scores)


@dataclass(frozen=True, slots=True)
class Step:
    """One action of a game, and the seconds that its seat had in the bank afterwards."""

    seat: int
    action: str
    clock: float | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """A game as the hall stores it. It is finished, except where a method says that it may be in play."""

    table: str
    number: int
    """The game's number at its table, counted from 1."""
    site: str
    started: datetime
    players: tuple[str | None, ...]
    """The player in each seat, or None for an empty seat."""
    format: Format
    setup: Json
    steps: tuple[Step, ...]
    outcome: Outcome
    event: str | None = None
    """The tournament's name, only in a tournament's own file. It is a user's text."""
    round: str | None = None
    """Its round there, such as "3", or "3.2" for a match's second game. None where there are no rounds."""
    berserk: tuple[int, ...] = ()
    """The seats that played with half the time in `format`, and no increment."""
    corrected: Outcome | None = None
    """The result that the organiser has set, only in a tournament's own file. Its reason is "correction" or
    "forfeit". `outcome` is still how the game ended."""


@dataclass(frozen=True, slots=True)
class Assessment:
    """How close some play is to an engine's, as `Game.assess` returns it."""

    games: int
    accuracy: float
    """From 0 to 100."""
    agreement: float | None
    """The percentage of real choices that were the engine's first. None if there were none."""
    engine_like: bool | None = None
    """Whether an administrator should look at these games. None if they are too few to say."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """The result for one record of a file, as `Game.referee` and `Game.review_file` yield it."""

    text: str
    """One line for a person, or a few for a review."""
    data: Json
    """The result for a program. If the record breaks the rules, the key `error` names the action and says why."""


class Position(ABC):
    """One game in play: a game of chess, a hand of poker."""

    outcome: Outcome | None = None
    """Set by `apply` when the rules end the game, and by the arbiter on a resignation or an agreed draw."""
    seats_out: tuple[int, ...] = ()
    """The seats that have lost and take no more part, the earliest first. They finish behind all who outlast them."""
    aside_words: tuple[str, ...] = ()
    """Words that `aside` takes. A table with chips tells a client which of them it would not refuse now."""
    ahead_words: tuple[str, ...] = ()
    """Words that `ahead` keeps. A table with chips tells a client which of them it would not refuse now."""
    paid_out: int = 0
    """The pot of a finished game for chips, including the winners' own chips. If 0, the hall uses their gains."""

    @property
    @abstractmethod
    def turn(self) -> tuple[int, ...]:
        """The seats that must act now. Empty once there is an outcome."""

    @abstractmethod
    def read(self, seat: int, words: str, *, typed: bool = False) -> str:
        """Returns the legal action that `words` name, for a seat whose turn it is, or raises `Refusal`.

        It must not change the position. `typed` is true for words from a person's keyboard, which may have changed
        their capitals.
        """

    def aside(self, seat: int, words: str) -> str | None:
        """Returns the action that `words` name if it needs no turn, such as showing a hand, and otherwise None.

        It may raise `Refusal`. Such an action may come after the outcome, and changes neither the turn nor the outcome.
        """
        return None

    def ahead(self, seat: int, words: str) -> str | None:
        """Returns words to keep for the seat's next turn, if `words` ask for that out of turn, and otherwise None.

        It is asked at tables with chips, and must not change the position. `read` must accept what it returns on any
        turn of this `stage`. The text of a `Refusal` is added to the arbiter's, which says that it is not their turn.
        """
        return None

    @property
    def stage(self) -> str:
        """A heading for the part of the game in play, such as "Flop". What `ahead` returned lapses when it changes."""
        return ""

    @abstractmethod
    def apply(self, seat: int, action: str) -> None:
        """Plays an action from `read`, `aside`, `timeout` or `withdrawal`, and sets `outcome` if it ends the game."""

    @abstractmethod
    def timeout(self, seat: int) -> str:
        """Returns the action to apply for a seat whose time has run out, or whose player has left.

        It must not change the position.
        """

    def withdrawal(self, seat: int) -> str | None:
        """Returns the action that takes a seat out of a game for three or more, whose player resigns or has left.

        It is asked on any seat's turn, but never of `seats_out`, and must not change the position. With None
        the seat stays in the game, and the arbiter applies `timeout` on each of its turns.
        """
        return None

    def resignation(self, seat: int) -> Outcome | None:
        """Returns the outcome if `seat` were to resign now, or None if that would simply lose the game.

        It must not change the position. An outcome ends the game for all, unless `withdrawal` has an action.
        """
        return None

    @abstractmethod
    def view(self, seat: int | None) -> Json:
        """Returns all that `seat` may know of the game, or all that a spectator may know if `seat` is None.

        Build it from nothing, and never by filtering a fuller view, so that what is forgotten stays hidden. The arbiter
        adds keys of its own, which the protocol's page lists.
        """

    def translatable_view(self, seat: int | None) -> Json:
        """Returns a view that equals `view`, but in which each value that a page shows to people is a `Text`."""
        return self.view(seat)

    @abstractmethod
    def news(self, names: Sequence[str], style: Style = "pieces") -> list[str]:
        """Returns sentences that tell everyone what the last action did, or what was dealt if there has been none.

        `names` holds the name of the player in each seat. A sentence that is a `Text` can be translated.
        """

    def secrets(self, seat: int) -> Collection[str]:
        """Returns what only this seat may see now, such as its cards, spelt as its view spells them.

        The hall does not use it. `tablehall game check` changes them, and looks whether anyone else can tell.
        """
        return ()

    def copy(self) -> Self:
        """Returns a position that can be played on without changing this one."""
        return copy.deepcopy(self)


class Episode(Protocol):
    """The part of a `Position` that a learner's environment uses."""

    outcome: Outcome | None

    @property
    def turn(self) -> tuple[int, ...]: ...

    def apply(self, seat: int, action: str) -> None: ...

    def view(self, seat: int | None) -> Json: ...


class Encoding(ABC):
    """One format of a game as numbers, for `tablehall.pettingzoo`.

    It is given only a seat's view, so an observation can hold no secret, and is the same at a real table.
    """

    shape: tuple[int, ...]
    """The shape of an observation."""
    actions: Sequence[str]
    """A name for each of a learner's actions, which are numbered from 0."""

    @abstractmethod
    def observe(self, view: Json, seat: int | None) -> Sequence[float]:
        """Returns a new flat sequence of numbers from 0 to 1 for the view of `seat`, or if None of the seat to act.

        It raises `Refusal` for a view of a format that it cannot express.
        """

    @abstractmethod
    def legal(self, view: Json) -> Mapping[int, str]:
        """Returns the actions open to a seat on its turn: each one's number, and what `Position.apply` takes for it."""

    def reward(self, score: float) -> float:
        """Returns the reward for a seat's score in the `Outcome`."""
        return float(score)

    def quick_start(self, setup: Json) -> Episode | None:
        """Returns a faster stand-in for `Game.start(setup)`, if there is one. Its views need serve only this class."""
        return None


class Game(ABC):
    """A game's plug-in, registered under the entry point group `tablehall.games`."""

    name: ClassVar[str]
    """The word that players type, and the name of the entry point."""
    example: ClassVar[str]
    """The words that help shows after `seek`, as an example: "chess 5+3"."""
    rules: ClassVar[int] = 1
    """The version of the rules, which is stored with each game. Raise it when old actions would replay differently."""
    sides: ClassVar[tuple[str, ...]] = ()
    """The seats' names, where a player may ask for one: ("white", "black")."""
    open_information: ClassVar[bool] = False
    """True for a game that hides nothing, so that anyone may be sent its actions and its first view."""
    pictured: ClassVar[bool] = False
    """True for a game that has a `picture`."""
    suffix: ClassVar[str | None] = None
    """The file suffix of what `export` writes, without its dot. None for a game that has no export."""
    refereed: ClassVar[tuple[str, ...]] = ()
    """The file suffixes that `referee` reads."""
    reviews_evenings: ClassVar[bool] = False
    """True for a game with secrets whose review is each player's own, by `review_evening` and `retell`."""
    unit: ClassVar[str] = "points"
    """The unit of what `measure` returns, as the arena prints it."""
    yardsticks: ClassVar[Sequence[tuple[str, Assessment]]] = ()
    """What `assess` gives for known players, each under a title. An administrator sees an account beside them."""
    action_words: ClassVar[Glossary] = Glossary()
    """The words of its actions that people can type in their own language."""
    option_words: ClassVar[Sequence[Text]] = ()
    """Its `name`, its `sides` and the words of its options, for typing in other languages. See `Glossary`."""
    endings: ClassVar[Collection[str]] = ()
    """Every `Outcome.reason` that its rules can give. `script check` refuses others, unless this is empty."""
    view_keys: ClassVar[Collection[str]] = ()
    """Every key that its views can have. `script check` refuses others, unless this is empty."""
    variants: ClassVar[Mapping[str, str]] = MappingProxyType({})
    """Other rules that it can be played by: each one's word, which `configure` takes, and its name for people.

    A format asks for one by having that word as its option `variant`. Each has a rating of its own, and the hall keeps
    a bot out of it until the bot opts in.
    """

    @abstractmethod
    def configure(self, words: Sequence[str], *, seats: int | None = None) -> Format:
        """Returns the format that a player's words ask for, or raises `Refusal`.

        The arbiter has already removed the words that it reads itself: the time control and the name of a side. `seats`
        is given when the number of players is fixed, as in a challenge. Tables with the same words may share a format.
        """

    def deal(
        self, format: Format, seats: Sequence[Seat | None], last: tuple[Json, Outcome] | None, random: Random
    ) -> Deal | None:
        """Returns the table's next game, or None while these seats cannot play one.

        `last` is the setup and outcome of the table's previous game. Draw all the game's chance from `random` here. By
        default the setup is the format's options, and every seat must be filled.
        """
        return Deal(format.options) if all(seats) else None

    def configure_freezeout(self, words: Sequence[str]) -> Format:
        """As `configure`, for a freezeout's tables, whose stacks are not money and whose stakes go by `at_level`."""
        return self.configure(words)

    def blind_order(self, setup: Json, seats: int) -> list[int]:
        """Returns all a table's seats, from the one that pays the largest forced bet next after this game.

        A freezeout moves the first player in this order, and gives the first free seat to one who arrives.
        """
        return list(range(seats))

    def at_level(self, format: Format, level: int) -> Format:
        """Returns the format to give `deal` at this level, from 1, of a tournament whose stakes rise by the clock.

        Its title names the stakes, which should rise without end. By default the format stays as it is.
        """
        return format

    def with_stakes(self, format: Format, words: Sequence[str]) -> Format:
        """Returns a table's format with the stakes that its host's words ask for, or raises `Refusal`.

        It is used from the next deal. All that the words do not name must stay, as must the seats and the prizes.
        """
        raise Refusal("illegal", Text("The stakes of {game} cannot be changed. Open another table.", game=self.name))

    def short_handed(self, format: Format, players: int) -> tuple[int, ...]:
        """Returns the prizes of a tournament that starts with only so many players. They must add up to their fees."""
        return (sum(format.prizes) // format.seats * players,)

    @abstractmethod
    def start(self, setup: Json) -> Position:
        """Returns a game's first position. It must not change the setup, which the hall keeps for replays."""

    def empty_view(self, format: Format) -> Json:
        """Returns the view of a table that has not dealt yet."""
        return {}

    def legal(self, view: Json) -> Sequence[str]:
        """Returns the actions open to the seat whose view this is, on its turn. For a range of amounts, both ends."""
        return list(view["legal"])

    @abstractmethod
    def recognises(self, words: str) -> bool:
        """Whether the words are an action of this game, legal or not, and nothing more.

        In a table's room, words that are neither this nor a command are passed on as talk.
        """

    def understands(self, words: str) -> bool:
        """As `recognises`, for words that are sent to the hall and not said in a room, and so cannot be talk.

        Override it to take there what would be rash in a room, such as a bare number.
        """
        return self.recognises(words)

    def in_english(self, words: str, language: NullTranslations, *, typed: bool, in_room: bool) -> str:
        """Returns the words for `understands` and `Position.read`, from those of a person who reads this language.

        Words that are no action are returned as they are. By default so are English ones, and the others are read by
        `action_words`. `typed` is as in `Position.read`.
        """
        if self.understands(words):
            return words
        return next(filter(self.understands, self.action_words.readings(words, language, in_room=in_room)), words)

    @abstractmethod
    def text(self, view: Json, seat: int | None, names: Sequence[str], style: Style = "pieces") -> str:
        """Returns a view as a chat client should show it. The arbiter adds whose turn it is, and the clocks."""

    @abstractmethod
    def prompt(self, view: Json) -> str:
        """Returns a short sentence that tells the seat whose view this is what it can type on its turn."""

    def how_to_play(self) -> str:
        """Returns a few lines for `help NAME`: what players type at the table, and which options the game has."""
        return ""

    def variant_rules(self, variant: str) -> str:
        """Returns a few sentences for `help VARIANT`: how one of its `variants` differs from the game."""
        return ""

    def write_position(self, view: Json) -> str | None:
        """Returns a spectator's view as one line that other programs read, such as FEN. None if it has no such form."""
        return None

    def write_moves(self, record: Record, names: Sequence[str], style: Style = "pieces") -> list[str]:
        """Returns lines that tell anyone what has been played in a game, which may be in play. By default, its news."""
        position = self.start(record.setup)
        lines = [*position.news(names, style)]
        for step in record.steps:
            position.apply(step.seat, step.action)
            lines += position.news(names, style)
        return lines

    def picture(self, view: Json, seat: int | None, names: Sequence[str]) -> bytes | None:
        """Draws a view from `Position.view` as a PNG file. It is called in a thread, and only if `pictured` is true."""
        return None

    def picture_in(
        self, language: NullTranslations, view: Json, seat: int | None, names: Sequence[str]
    ) -> bytes | None:
        """As `picture`, for a reader of this language. Override it if the picture has words."""
        return self.picture(view, seat, names)

    def export(self, record: Record, seat: int | None = None) -> str:
        """Returns a finished game in its usual file format, with no secrets but those of `seat`.

        Several exports, one after another, must also make a valid file.
        """
        raise Refusal("not-found", f"Games of {self.name} have no file format.")

    def export_so_far(self, record: Record) -> str | None:
        """As `export`, for a game in play, whose outcome has no scores. Anyone may read it. None if it must wait."""
        return None

    def referee(self, file: TextIO) -> Iterator[Verdict]:
        """Replays each record in a file by the rules of a live table, and yields a verdict on it.

        Files can be large, so it should read no further ahead than it must.
        """
        raise Refusal("not-found", f"Games of {self.name} have no file format.")

    def reviewable(self, format: Format) -> bool:
        """Whether finished games of this format have a `review`."""
        return False

    def review(self, record: Record) -> Json:
        """Works out what went well and badly in a finished game that is `reviewable`.

        It runs in a process of low priority, and may take a few seconds. The result is stored, and anyone may read it,
        so it must hold no player's name and no secret. It raises `Refusal` with the condition `unavailable` if a
        program that it needs is not installed, and `Failure` if that program fails.
        """
        raise Refusal("not-found", f"Games of {self.name} have no review.")

    def write_review(self, review: Json, names: Sequence[str], style: Style = "pieces") -> list[str]:
        """Returns a few lines for chat from what `review` has returned, now or in an earlier release."""
        return []

    def export_review(self, record: Record, review: Json) -> str:
        """As `export` for a spectator, with the review's marks if the file format has a place for them."""
        return self.export(record)

    def review_file(self, file: TextIO) -> Iterator[Verdict]:
        """As `referee`, but reviews each record. The key `export` of a verdict's data is the record with its marks."""
        raise Refusal("not-found", f"Files of {self.name} have no review.")

    def review_evening(self, played: Sequence[tuple[Record, int]], style: Style = "pieces") -> Verdict:
        """Reviews one player's finished games at a table or a freezeout, each given with their seat, for them alone.

        It must draw on nothing that the seat did not see. It is not stored, and should take about a second at most.
        The games include any for which the player was ready but was not dealt in.
        """
        raise Refusal("not-found", f"Games of {self.name} have no review.")

    def retell(
        self, played: Sequence[tuple[Record, int]], names: Sequence[Sequence[str]], style: Style = "pieces"
    ) -> Iterator[Verdict]:
        """As `review_evening`, but tells each game in full. `names` has those of each game's seats.

        It may stop after any game, to bound its work. The reader then asks again for the rest.
        """
        raise Refusal("not-found", f"Games of {self.name} have no review.")

    def assess(self, reviewed: Sequence[tuple[Json, int]]) -> Assessment | None:
        """Measures the play in some games, each given as its `review` and a seat. None if they show nothing.

        It is asked only of a game that has `yardsticks`.
        """
        return None

    def measure(self, view: Json, seat: int) -> float:
        """Returns a seat's result in `unit`, from a spectator's last view of a game.

        The arena averages it in games that are played with chips, or by one player alone.
        """
        return float(view["outcome"]["scores"][seat])

    def presets(self, format: Format, script: str) -> list[Json]:
        """Reads an arena's script, and returns for each game in it the keys that replace those of the dealt setup.

        It raises `Refusal` for a faulty script. By default each line has words for `configure`, and the keys are the
        options that they give.
        """
        presets = []
        for number, line in enumerate(script.splitlines(), 1):
            try:
                presets += [self.configure(line.split(), seats=format.seats).options] if line.strip() else []
            except Refusal as refusal:
                raise Refusal(refusal.condition, f"Line {number} of the script: {refusal}") from None
        return presets

    def encoding(self, format: Format) -> Encoding:
        """Returns the numbers by which a learner plays this format, or raises a `Refusal` that says which have some."""
        raise Refusal("not-found", f"There is no environment for {self.name}, since its Game has no encoding.")

    def audit(self, earlier: Json | None, view: Json) -> str | None:
        """Checks the proofs of a fair deal in a view. Returns what is wrong with them, or None if nothing is.

        `earlier` is the view that came before it at that table, if there was one.
        """
        return None
