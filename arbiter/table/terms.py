"""The terms of a game as players write them: `chess 5+3 white`. The words that are not the arbiter's go to the game."""

import json
import re
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from typing import Literal

from pydantic import TypeAdapter

from arbiter.table.clock_words import is_clock, read_clock, split_periods
from arbiter.table.seat_words import configure, usual_seats
from arbiter.table.variants import Variant, leading_variant, variants
from components.runtime.titles import table_title
from tablehall import Format, Game, Json, Refusal, Text, TimeControl, game_names, load_game
from tablehall.seconds import DAY
from tablehall.wire.clocks import Speed, live_speed, write_second_period, write_time_control
from tablehall.wire.text import write_text

CLOCK_OF_SPEED = {"bullet": "2+1", "blitz": "5+3", "rapid": "10+5", "classical": "30+20", "correspondence": "3days"}

OWN_CHIPS = "(?:own|free|table)[- ]chips"
_OWN_CHIPS = re.compile(rf"(?<=\s){OWN_CHIPS}(?!\S)", re.IGNORECASE)


Kind = Literal["match", "cash", "sit-and-go", "freezeout"]
"""A match is one game between all its seats. The other kinds deal one game after another, for chips."""


@dataclass(frozen=True)
class Terms:
    """What a table plays, or what a challenge asks for. They are stored as JSON, so a new field needs a default."""

    game: str
    format: Format
    kind: Kind
    side: int | None = None
    """The seat that the person who named the terms asks for."""
    rated: bool = False
    private: bool = False
    duel: bool = False
    """Between the two who met, and nobody else: the table closes when either is gone."""
    own_chips: bool = False
    """Whether the chips are the table's own: they cost nothing, and never reach a wallet or the ledger."""

    @property
    def rules(self) -> Game:
        return load_game(self.game)

    @cached_property
    def deals_on(self) -> bool:
        """Whether the table deals one game after another, rather than one between all its seats."""
        return self.kind != "match"

    @cached_property
    def is_for_many(self) -> bool:
        """Whether it is a match for three or more."""
        return self.kind == "match" and self.format.seats > 2

    @cached_property
    def fills_up(self) -> bool:
        """Whether players come to its table one by one, by a seek, an invitation or `add bot`."""
        return self.deals_on or self.is_for_many

    @cached_property
    def correspondence(self) -> bool:
        return self.format.clock is not None and self.format.clock.delay >= DAY

    @property
    def speed(self) -> Speed:
        if (clock := self.format.clock) is None or self.correspondence:
            return "correspondence"
        return live_speed(clock)

    @cached_property
    def variant(self) -> Variant | None:
        """One of `Game.variants`. A game that lists none, such as poker, may use the option's name as it likes."""
        word = self.format.options.get("variant")
        is_listed = isinstance(word, str) and self.game in game_names() and word in self.rules.variants
        return Variant(self.game, str(word)) if is_listed else None

    @property
    def pool(self) -> str:
        """The name of the rating that the game counts for. A variant has one for all speeds."""
        return f"{self.game} {self.variant.word if self.variant else self.speed}"

    @property
    def price(self) -> int:
        """The chips that a seat takes from a wallet."""
        return 0 if self.own_chips else self.buy_in

    @property
    def buy_in(self) -> int:
        """The chips that a player brings to a cash table, or the entry fee, whoever's chips they are."""
        if self.kind in ("match", "freezeout"):  # A freezeout's fee is paid to its tournament.
            return 0
        return sum(self.format.prizes) // self.format.seats if self.kind == "sit-and-go" else self.format.stack or 0

    @property
    def is_home_game(self) -> bool:
        """Whether a table that players open on these terms has a host who runs it, and a summary at its end."""
        return self.private and self.deals_on and not self.duel

    @cached_property
    def key(self) -> str:
        """A string that is equal for terms whose seekers can be paired, also after JSON has changed their types.

        It is stored in `tables.vacancy`, so a change to it needs a migration.
        """
        format = self.format
        clock = format.clock and [*map(float, _numbers(format.clock))]
        pause = None if format.pause is None else float(format.pause)
        played = [format.seats, format.options, clock, format.stack, pause, format.prizes, format.rateable]
        return json.dumps([self.game, *played, self.rated, *["own chips"] * self.own_chips], sort_keys=True)

    @cached_property
    def title(self) -> Text:
        """The terms in words, such as "chess 5+3 rated"."""
        marks = {"rated": self.rated, "private": self.private, "own_chips": self.own_chips}
        return table_title(self.format.title, self.format.clock, is_match=not self.deals_on, **marks)

    @cached_property
    def keys(self) -> Json:
        """The terms as listings give them."""
        speed = None if self.deals_on else self.speed
        keys: Json = {"title": self.title, "time_control": write_time_control(self.format.clock, speed)}
        keys |= write_second_period(self.format.clock) | ({"variant": self.variant.word} if self.variant else {})
        if self.own_chips:
            return keys | {"own_chips": True}
        return keys | {"buy_in": self.price} if self.price else keys

    @cached_property
    def view_keys(self) -> Json:
        """The same for every update. A plain string is quicker to write than a `Text`."""
        return self.keys | {"title": str(self.title)}

    @cached_property
    def stored(self) -> Json:
        """The terms as `StoredTerms` reads them. The format's title is in English, with its `Text` beside it."""
        stored: Json = _fields.dump_python(self, mode="json")
        if (clock := self.format.clock) and clock.second is None:  # Few have one, and every table's row would pay.
            del stored["format"]["clock"]["second"]
        return stored | {"title_text": write_text(title)} if isinstance(title := self.format.title, Text) else stored


_fields = TypeAdapter(Terms)


def _numbers(clock: TimeControl) -> tuple[float, ...]:
    return clock.base, clock.increment, clock.delay, *(astuple(clock.second) if clock.second else ())


def kind_for(format: Format) -> Kind:
    """The kind of table that plays a format, unless whoever opens the table says otherwise."""
    return "match" if format.pause is None else "sit-and-go" if format.prizes else "cash"


def read_terms(text: str, *, seats: int | None = None) -> Terms:
    """The terms that a player's words ask for, at so many `seats` if that is fixed. Raises a `Refusal`."""
    name, *words = re.sub(r"(?i)(\d) (days?)\b", r"\1\2", _OWN_CHIPS.sub("own-chips", text)).split()
    if name.lower() not in game_names() and (variant := leading_variant([name, *words])):
        name, words = variant.game, [name, *words]
    game, rest = _game_called(name.lower()), []
    periods, words = _with_periods_apart(words, game, seats)
    ours = {"clock": periods} if periods else {}
    words = _with_clocks_for_speeds(words, game, seats, has_clock=bool(periods))
    for index, word in enumerate(words):
        if (sort := _sort_of(word.lower(), game)) is None or _is_count_of_checks(words, index):
            rest.append(word)
        elif ours.setdefault(sort, word.lower()) != word.lower():
            clash = Text('"{word}" clashes with "{other}". Leave one of them out.', word=word, other=ours[sort])
            raise Refusal("malformed", clash)
    format = configure(game, rest, seats)
    if "clock" in ours:
        if format.pause is not None:
            name = Text.stored(game.name.capitalize())
            text = Text('{game} has its own timer. Write it like "{example}".', game=name, example=game.example)
            raise Refusal("malformed", text)
        format = replace(format, clock=read_clock(ours["clock"]))
    rated = ours.get("rating") == "rated"
    if rated and not (format.rateable and format.seats == 2 and format.pause is None):
        raise Refusal("illegal", Text('This game of {title} cannot be rated. Leave out "rated".', title=format.title))
    side = game.sides.index(ours["side"]) if "side" in ours else None
    if (own_chips := "chips" in ours) and not (format.stack and format.pause is not None):
        raise Refusal("malformed", Text('There are no chips in {title}. Leave out "own chips".', title=format.title))
    return Terms(game.name, format, kind_for(format), side, rated, own_chips or "private" in ours, own_chips=own_chips)


def read_terms_for_two(text: str) -> Terms:
    """As `read_terms` at two seats, unless the words or the game's rules ask for a match of three or more."""
    try:
        own = read_terms(text)
    except Refusal:
        return read_terms(text, seats=2)
    seats = own.format.seats
    is_unusual = usual_seats(own.rules) not in (None, seats)
    if own.is_for_many and (is_unusual or re.search(rf"(?<!\S){seats}(?![0-9+|/.,d])", text)):
        return own
    if seats == 1 and is_unusual:
        advice = Text('Type "play {game}" to play alone.', game=text)
        raise Refusal("malformed", Text("That is a game for one.").with_advice(advice))
    try:
        return read_terms(text, seats=2)
    except Refusal:
        if own.is_for_many:
            return own
        raise


def _game_called(name: str) -> Game:
    """Raises a `Refusal` that lists the games, and the variants too, since the name may have been meant as one."""
    try:
        return load_game(name)
    except Refusal as refusal:
        words = Text.listed(variant.word for variant in variants())
        others = Text("The variants are {variants}.", variants=words) if words else None
        raise Refusal(refusal.condition, Text.joined(" ", (refusal.text, others))) from None


def games_on_offer() -> list[str]:
    """The installed games, as a newcomer is offered them: those that are played alone come last."""
    return sorted(game_names(), key=lambda name: usual_seats(load_game(name)) == 1)


def examples() -> list[str]:
    """Words for each installed game that can follow `seek`."""
    return [load_game(name).example for name in games_on_offer()]


def _with_periods_apart(words: list[str], game: Game, seats: int | None) -> tuple[str | None, list[str]]:
    """A clock in two periods, and the other words. "5/10" is left to a game that takes it, or has its own timer."""
    periods, others = split_periods(words)
    if periods is None or _takes(game, words, seats):
        return None, words
    with suppress(Refusal):
        if game.configure([]).pause is not None:
            return None, words
    return periods, others


def _takes(game: Game, words: list[str], seats: int | None) -> bool:
    """Whether a game can read all the words that are not plainly the arbiter's."""
    try:
        game.configure([word for word in words if _sort_of(word.lower(), game) is None], seats=seats)
    except Refusal:
        return False
    return True


def _with_clocks_for_speeds(words: list[str], game: Game, seats: int | None, *, has_clock: bool) -> list[str]:
    """The words with "5+3" for "blitz", unless that is an option of the game's own. Beside a clock it is left out."""
    if not any(word.lower() in CLOCK_OF_SPEED for word in words) or _takes(game, words, seats):
        return words
    if has_clock or any(is_clock(word.lower()) for word in words):
        return [word for word in words if word.lower() not in CLOCK_OF_SPEED]
    return [CLOCK_OF_SPEED.get(word.lower(), word) for word in words]


def _is_count_of_checks(words: list[str], index: int) -> bool:
    """Whether a word that looks like a clock is a field of a three-check FEN, as in "w KQkq - 2+3 0 1"."""
    return re.fullmatch(r"[wb] \S+ \S+ \d\+\d \d+ \d+", " ".join(words[max(index - 3, 0) : index + 3])) is not None


def _sort_of(word: str, game: Game) -> str | None:
    """Which of the arbiter's options a word gives. None for a word of the game's own."""
    if is_clock(word):
        return "clock"
    if word in ("rated", "casual", "unrated"):
        return "rating"
    if word == "own-chips":
        return "chips"
    return "side" if word in game.sides else "private" if word == "private" else None
