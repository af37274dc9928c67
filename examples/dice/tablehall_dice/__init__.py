"""Liar's dice. Players bid on all the dice, seeing only their own, until one doubts a bid. Who is wrong loses a die."""

import re
from collections.abc import Sequence
from math import comb
from random import Random

from tablehall import (
    Agent,
    Deal,
    Format,
    Game,
    Glossary,
    Json,
    Outcome,
    Position,
    Record,
    Refusal,
    Seat,
    Style,
    Text,
    TimeControl,
)

DICE_EACH, FACES, PLAYERS = 3, range(1, 7), range(2, 7)
ACTION = re.compile(r"(?:bid ([0-9]{1,2})(?: ?[x×] ?| )([0-9])s?|liar)[.!]?", re.IGNORECASE)
# Translators: Makes a bid in liar's dice. Two numbers follow: how many dice, and their face.
BID = Text.in_context("typed in dice", "bid")
# Translators: Doubts the last bid in liar's dice.
LIAR = Text.in_context("typed in dice", "liar")


def what_to_type(legal: Sequence[str]) -> Text:
    if not (bids := [Text.joined(" ", [BID, action.removeprefix("bid ")]) for action in legal if action != "liar"]):
        return Text('Type "{liar}".', liar=LIAR)
    span = {"lowest": bids[0], "highest": bids[-1]}
    if "liar" in legal:
        return Text(
            'Type "{liar}", or how many dice show which face: from "{lowest}" to "{highest}".', liar=LIAR, **span
        )
    return Text('Type how many dice show which face: from "{lowest}" to "{highest}".', **span)


def spaced(dice: Sequence[int]) -> str:
    return " ".join(map(str, dice))


class Cups(Position):
    def __init__(self, rolls: list[list[list[int]]]) -> None:
        self.rolls = rolls
        """By round and seat, a full cup. A seat that has lost dice uses only the first ones."""
        self.counts = [DICE_EACH] * len(rolls[0])
        self.round = self.mover = 0
        self.bid: Json | None = None
        self.shown: Json | None = None
        """How the last round ended, if the cups were lifted."""
        self.last: tuple[int, str] | None = None

    @property
    def turn(self) -> tuple[int, ...]:
        return () if self.outcome else (self.mover,)

    def cup(self, seat: int) -> list[int]:
        return sorted(self.rolls[self.round][seat][: self.counts[seat]])

    def legal(self) -> list[str]:
        """A bid names a higher face, or one die more. The first of a round names one or two dice."""
        last = (self.bid["count"], self.bid["face"]) if self.bid else (1, 0)
        counts = range(last[0], min(last[0] + 1, sum(self.counts)) + 1)
        bids = [f"bid {count} {face}" for count in counts for face in FACES if (count, face) > last]
        return [*bids, "liar"] if self.bid else bids

    def read(self, seat: int, words: str, *, typed: bool = False) -> str:
        match = ACTION.fullmatch(words.strip())
        if match and (action := f"bid {int(match[1])} {match[2]}" if match[1] else "liar") in self.legal():
            return action
        why = Text("You cannot do that.").with_advice(what_to_type(self.legal()))
        raise Refusal("illegal" if match else "unknown", why)

    def timeout(self, seat: int) -> str:
        return "forfeit"

    def withdrawal(self, seat: int) -> str:
        return "leave"

    def apply(self, seat: int, action: str) -> None:
        self.last = seat, action
        if action in ("forfeit", "leave"):
            self.shown = None
            self._lose(seat, self.counts[seat], Text("timeout") if action == "forfeit" else Text("resignation"))
        elif self.bid and action == "liar":
            cups = [self.cup(other) for other in range(len(self.counts))]
            found = sum(cup.count(self.bid["face"]) for cup in cups)
            self.mover = seat if found >= self.bid["count"] else self.bid["seat"]
            self.shown = {"cups": cups, "face": self.bid["face"], "found": found, "loser": self.mover}
            # Translators: Why a game of liar's dice ended. It follows "won by".
            self._lose(self.mover, 1, Text("keeping the last dice"))
        else:
            count, face = map(int, action.split()[1:])
            self.bid, self.mover = {"seat": seat, "count": count, "face": face}, self._first_from(seat + 1)

    def _lose(self, seat: int, dice: int, reason: Text) -> None:
        """Ends the round at a seat's cost, and the game if only one seat then has dice."""
        self.counts[seat] -= dice
        self.round, self.bid, self.mover = self.round + 1, None, self._first_from(self.mover)
        if not self.counts[seat]:
            self.seats_out = (*self.seats_out, seat)
        if len(self.seats_out) == (seats := len(self.counts)) - 1:
            places = tuple(seats - self.seats_out.index(one) if one in self.seats_out else 1 for one in range(seats))
            self.outcome = Outcome(tuple(int(place == 1) for place in places), reason, places)

    def _first_from(self, seat: int) -> int:
        """The first seat that has dice, going round the table from this one."""
        seats = len(self.counts)
        return next(one % seats for one in range(seat, seat + seats) if self.counts[one % seats])

    def view(self, seat: int | None) -> Json:
        return {
            "cup": [] if seat is None or self.outcome else self.cup(seat),
            "counts": self.counts.copy(),
            "bid": self.bid,
            "shown": self.shown,
            "legal": self.legal() if seat in self.turn else [],
        }

    def news(self, names: Sequence[str], style: Style = "pieces") -> list[str]:
        if self.last is None:
            return [Text("Everyone rolls {count} dice.", count=DICE_EACH)]
        name, action = names[self.last[0]], self.last[1]
        if self.bid:
            return [Text("{name} bids {count} × {face}.", name=name, count=self.bid["count"], face=self.bid["face"])]
        if shown := self.shown:
            cups = [f"{names[seat]} {spaced(cup)}" for seat, cup in enumerate(shown["cups"]) if cup]
            facts = {"found": shown["found"], "face": shown["face"], "name": names[shown["loser"]]}
            return [
                Text("{name} doubts it, and the cups are lifted: {cups}.", name=name, cups=", ".join(cups)),
                Text("That makes {found} × {face}, so {name} loses a die.", **facts),
            ]
        late = [Text("{name} ran out of time.", name=name)] if action == "forfeit" else []
        return [*late] if self.outcome else [*late, Text("The others roll again without {name}.", name=name)]


class Dice(Game):
    name = "dice"
    example = "dice 4"
    suffix = "dice"
    endings = ("keeping the last dice", "resignation", "timeout")
    view_keys = ("cup", "counts", "bid", "shown", "legal")
    action_words = Glossary(verbs=[BID, LIAR])

    def configure(self, words: Sequence[str], *, seats: int | None = None) -> Format:
        players = " ".join(words) or str(seats or 3)
        if players not in map(str, PLAYERS) or seats not in (None, int(players)):
            why = Text('Liar\'s dice is for 2 to 6 players. Try "{example}".', example=self.example)
            raise Refusal("malformed", why)
        title = Text("liar's dice for {count} players", count=int(players))
        return Format(title, int(players), clock=TimeControl(base=180, increment=10))

    def deal(
        self, format: Format, seats: Sequence[Seat | None], last: tuple[Json, Outcome] | None, random: Random
    ) -> Deal | None:
        """Rolls for every round now, since the rules may draw no chance later. Each round costs at least one die."""
        if not all(seats):
            return None
        rounds = range(DICE_EACH * len(seats))
        return Deal({"rolls": [[random.choices(FACES, k=DICE_EACH) for _ in seats] for _ in rounds]})

    def start(self, setup: Json) -> Cups:
        return Cups(setup["rolls"])

    def empty_view(self, format: Format) -> Json:
        return {"cup": [], "counts": [], "bid": None, "shown": None, "legal": []}

    def recognises(self, words: str) -> bool:
        return ACTION.fullmatch(words.strip()) is not None

    def text(self, view: Json, seat: int | None, names: Sequence[str], style: Style = "pieces") -> str:
        held = ", ".join(f"{names[one]} {count}" for one, count in enumerate(view["counts"]) if count)
        lines = [Text("Dice left: {held}", held=held)] if held else []
        if view["cup"]:
            lines.append(Text("Your dice: {dice}", dice=spaced(view["cup"])))
        if bid := view["bid"]:
            facts = {"count": bid["count"], "face": bid["face"], "name": names[bid["seat"]]}
            lines.append(Text("The bid is {count} × {face}, by {name}.", **facts))
        elif shown := view["shown"]:
            facts = {"found": shown["found"], "face": shown["face"], "name": names[shown["loser"]]}
            lines.append(Text("The last round had {found} × {face}, and cost {name} a die.", **facts))
        return Text.joined("\n", lines)

    def prompt(self, view: Json) -> str:
        return what_to_type(view["legal"])

    def how_to_play(self) -> str:
        return Text(
            'You see only your own dice. "{bid} 2 5" says that at least two of all the dice show a 5. The next player '
            'names a higher face or one die more, or types "{liar}". Whoever is then wrong loses a die, and all roll '
            "again. The last to have dice wins.",
            bid=BID,
            liar=LIAR,
        )

    def export(self, record: Record, seat: int | None = None) -> str:
        """What everyone saw, and then the places."""
        names = [player or "" for player in record.players]
        places = sorted(zip(record.outcome.ranking, names, strict=False))
        lines = [f"Table {record.table}", *self.write_moves(record, names), *(f"{n}. {name}" for n, name in places)]
        return "\n".join(lines) + "\n\n"


class Odds(Agent):
    """Plays whatever is likeliest to be right, by its own dice alone."""

    def act(self, view: Json) -> str:
        def chance(action: str) -> float:
            if action == "liar":
                return 1 - _chance_of(view, view["bid"]["count"], view["bid"]["face"])
            count, face = map(int, action.split()[1:])
            return _chance_of(view, count, face)

        legal: list[str] = view["legal"]
        # A little noise keeps the others from working out its dice from its bids.
        return max(legal, key=lambda action: chance(action) + self.random.uniform(0, 0.1))


def _chance_of(view: Json, count: int, face: int) -> float:
    """The chance that at least so many dice show a face."""
    unseen, needed = sum(view["counts"]) - len(view["cup"]), max(0, count - view["cup"].count(face))
    return float(sum(comb(unseen, hits) * 5 ** (unseen - hits) for hits in range(needed, unseen + 1)) / 6**unseen)
