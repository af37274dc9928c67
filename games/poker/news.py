"""What happens in a hand, and the sentence that tells everyone of it. An event holds only what is public."""

from collections.abc import Sequence
from typing import NamedTuple

from games.poker.cards import RANK_NAMES, write_cards
from tablehall import Style, Text


class Dealt(NamedTuple):
    hand: int
    button: int | None
    """The button's seat, or None if that seat is not in the hand (a dead button)."""
    stud: bool


class Level(NamedTuple):
    number: int
    small: int
    big: int
    stud: bool


class Anted(NamedTuple):
    ante: int


class Waiting(NamedTuple):
    """A seat that is ready, but is not dealt in."""

    seat: int
    owes: bool
    """Whether it waits for the big blind, rather than for the button to pass."""


class Acted(NamedTuple):
    seat: int
    verb: str
    amount: int
    all_in: bool


class StreetBegun(NamedTuple):
    name: str
    board: tuple[str, ...]
    """The board cards that this street added."""
    up: dict[int, str]
    """The up-card that each seat was dealt, in stud."""


class Shown(NamedTuple):
    seat: int
    cards: tuple[str, ...]
    hands: tuple[Text, ...]
    """The name of the hand under each ranking for which it qualifies."""


class Mucked(NamedTuple):
    seat: int


class Walked(NamedTuple):
    """All have folded to a big blind that was the only bet."""

    seat: int


class Won(NamedTuple):
    shares: dict[int, int]
    """The chips that each winning seat takes from this pot."""
    pot: int
    """The pot's number, where 0 is the main pot."""
    pots: int
    """How many pots the hand has."""
    side: str | None
    """`high` or `low` where the pot is halved."""


class KickerDecided(NamedTuple):
    """The pot that has just been won was decided by a kicker of this rank."""

    rank: str


class Kickers(NamedTuple):
    """The kickers of the hand that has just won a pot, where they cannot be compared with a mucked hand's."""

    ranks: tuple[str, ...]


Event = Dealt | Level | Anted | Waiting | Acted | StreetBegun | Shown | Mucked | Walked | Won | KickerDecided | Kickers

STREET_HEADINGS = {
    "preflop": Text.in_context("poker round", "Before the flop"),
    # Translators: The draw is when players change cards.
    "predraw": Text.in_context("poker round", "Before the draw"),
    "flop": Text.in_context("poker round", "Flop"),
    "turn": Text.in_context("poker round", "Turn"),
    "river": Text.in_context("poker round", "River"),
    # Translators: The round of stud in which players have three cards.
    "third street": Text.in_context("poker round", "Third street"),
    "fourth street": Text.in_context("poker round", "Fourth street"),
    "fifth street": Text.in_context("poker round", "Fifth street"),
    "sixth street": Text.in_context("poker round", "Sixth street"),
    "seventh street": Text.in_context("poker round", "Seventh street"),
    # Translators: The round in which players change cards.
    "draw": Text.in_context("poker round", "Draw"),
    "first draw": Text.in_context("poker round", "First draw"),
    "second draw": Text.in_context("poker round", "Second draw"),
    "third draw": Text.in_context("poker round", "Third draw"),
}


def tell(event: Event, names: Sequence[str], style: Style) -> Text:
    match event:
        case Dealt(hand, button, stud):
            if stud or button is None:
                return Text("Hand {number}.", number=hand)
            return Text("Hand {number}: {name} has the button.", number=hand, name=names[button])
        case Level():
            return _tell_level(event)
        case Anted(ante):
            # Translators: Each player pays an ante of {chips}.
            return Text("Everyone antes {chips}.", chips=ante)
        case Waiting(seat, True):
            return Text("{name} waits for the big blind.", name=names[seat])
        case Waiting(seat):
            return Text("{name} waits for the button to pass.", name=names[seat])
        case Acted(seat, verb, amount, all_in):
            return (_tell_all_in if all_in else _tell_action)(names[seat], verb, amount)
        case StreetBegun():
            return _tell_street(event, names, style)
        case Shown(seat, cards, hands):
            shown = {"name": names[seat], "cards": write_cards(cards, style)}
            if not hands:
                return Text("{name} shows {cards}.", **shown)
            return Text("{name} shows {cards}: {hand}.", **shown, hand=Text.joined("; ", hands))
        case Mucked(seat):
            # Translators: Throws away a losing hand without showing it.
            return Text("{name} mucks.", name=names[seat])
        case Walked(seat):
            # Translators: All the others have folded to the big blind.
            return Text("{name} takes back the blind.", name=names[seat])
        case Won():
            return _tell_win(event, names)
        case KickerDecided(rank):
            # Translators: {rank} is a card with no article, such as "queen". "The kicker decides: {rank}." avoids its
            # gender.
            return Text("The {rank} kicker decides it.", rank=RANK_NAMES[rank])
        case Kickers(ranks):
            named = Text.joined(", ", (RANK_NAMES[rank] for rank in ranks))
            return Text.plural("Kicker: {ranks}.", "Kickers: {ranks}.", len(ranks), ranks=named)


def _tell_level(level: Level) -> Text:
    stakes = {"number": level.number, "small": level.small, "big": level.big}
    if level.stud:
        return Text(
            "Level {number}: the bring-in is {small} and bets are {big}/{double}.", **stakes, double=2 * level.big
        )
    return Text("Level {number}: blinds are {small}/{big}.", **stakes)


def _tell_action(name: str, verb: str, amount: int) -> Text:
    match verb:
        case "fold":
            return Text("{name} folds.", name=name)
        case "check":
            return Text("{name} checks.", name=name)
        case "call":
            return Text("{name} calls {chips}.", name=name, chips=amount)
        case "bet":
            return Text("{name} bets {chips}.", name=name, chips=amount)
        case "raise":
            return Text("{name} raises to {chips}.", name=name, chips=amount)
        case "small blind" | "big blind":
            # Translators: Pays a blind.
            return Text("{name} posts {chips}.", name=name, chips=amount)
        case "bring-in":
            # Translators: Pays the forced bet in stud.
            return Text("{name} brings in for {chips}.", name=name, chips=amount)
        case "complete":
            # Translators: Raises the bring-in to a full bet, in stud.
            return Text("{name} completes to {chips}.", name=name, chips=amount)
        case "pat":
            # Translators: Changes no cards, in a draw game.
            return Text("{name} stands pat.", name=name)
        case "discard":  # Other languages name the cards, and so need the plural.
            # Translators: Changes so many cards, in a draw game.
            return Text.plural("{name} draws {count}.", "{name} draws {count}.", amount, name=name)
    raise ValueError(f"{verb!r} is no action")


def _tell_all_in(name: str, verb: str, amount: int) -> Text:
    match verb:
        case "call":
            return Text("{name} calls {chips} and is all in.", name=name, chips=amount)
        case "bet":
            return Text("{name} bets {chips} and is all in.", name=name, chips=amount)
        case "raise":
            return Text("{name} raises to {chips} and is all in.", name=name, chips=amount)
        case "small blind" | "big blind":
            return Text("{name} posts {chips} and is all in.", name=name, chips=amount)
        case "bring-in":
            return Text("{name} brings in for {chips} and is all in.", name=name, chips=amount)
        case "complete":
            return Text("{name} completes to {chips} and is all in.", name=name, chips=amount)
    raise ValueError(f"{verb!r} puts in no chips")


def _tell_street(street: StreetBegun, names: Sequence[str], style: Style) -> Text:
    heading = STREET_HEADINGS[street.name]
    if street.board:
        return Text("{street}: {cards}.", street=heading, cards=write_cards(street.board, style))
    if street.up:
        up = (Text.joined(" ", [names[seat], write_cards([card], style)]) for seat, card in street.up.items())
        return Text("{street}: {cards}.", street=heading, cards=Text.joined(", ", up))
    return Text.joined("", [heading, "."])


def _tell_win(won: Won, names: Sequence[str]) -> Text:
    # Translators: A clause, which is the {wins} of other messages. Several are joined by "and".
    each = (Text("{name} wins {chips}", name=names[seat], chips=chips) for seat, chips in won.shares.items())
    wins = Text.joined(Text(" and "), each)
    if won.pots > 1:
        return _tell_win_from(won, wins)
    if won.side is None:
        return Text.joined("", [wins, "."])
    # Translators: {wins} is "ana wins 30". The pot is halved between the best high hand and the best low hand.
    return Text("{wins} for high.", wins=wins) if won.side == "high" else Text("{wins} for low.", wins=wins)


def _tell_win_from(won: Won, wins: Text) -> Text:
    """A win from one of several pots."""
    match "main" if won.pot == 0 else "side" if won.pots == 2 else "numbered", won.side:
        case "main", "high":
            # Translators: {wins} is "ana wins 30". "For high" is the half of the pot that the best high hand takes.
            return Text("{wins} from the main pot for high.", wins=wins)
        case "main", "low":
            return Text("{wins} from the main pot for low.", wins=wins)
        case "main", _:
            return Text("{wins} from the main pot.", wins=wins)
        case "side", "high":
            return Text("{wins} from the side pot for high.", wins=wins)
        case "side", "low":
            return Text("{wins} from the side pot for low.", wins=wins)
        case "side", _:
            return Text("{wins} from the side pot.", wins=wins)
        case "numbered", "high":
            return Text("{wins} from side pot {number} for high.", wins=wins, number=won.pot)
        case "numbered", "low":
            return Text("{wins} from side pot {number} for low.", wins=wins, number=won.pot)
    return Text("{wins} from side pot {number}.", wins=wins, number=won.pot)
