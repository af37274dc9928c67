"""Nim with one heap: two players take one to three sticks in turn, and whoever takes the last one wins."""

import re
from collections.abc import Sequence

from tablehall import Format, Game, Glossary, Json, Outcome, Position, Record, Refusal, Style, Text, TimeControl

TAKE = re.compile(r"take ([0-9]{1,3})[.!]?", re.IGNORECASE)
# Translators: Takes sticks in nim. Their number follows.
VERB = Text.in_context("typed in nim", "take")


def what_to_type(actions: Sequence[str]) -> Text:
    as_typed = (Text.joined(" ", [VERB, action.removeprefix("take ")]) for action in actions)
    return Text("Type {actions}.", actions=Text.joined(Text(" or "), as_typed))


class Heap(Position):
    def __init__(self, sticks: int) -> None:
        self.sticks = sticks
        self.mover = 0
        self.last: tuple[int, int] | None = None
        """The seat that acted last, and the sticks that it took: none if its time ran out."""

    @property
    def turn(self) -> tuple[int, ...]:
        return () if self.outcome else (self.mover,)

    def legal(self) -> list[str]:
        return [f"take {count}" for count in (1, 2, 3) if count <= self.sticks]

    def read(self, seat: int, words: str, *, typed: bool = False) -> str:
        match = TAKE.fullmatch(words.strip())
        if match and (action := f"take {int(match[1])}") in self.legal():
            return action
        why = Text.joined(" ", [Text("You cannot do that."), what_to_type(self.legal())])
        raise Refusal("illegal" if match else "unknown", why)

    def apply(self, seat: int, action: str) -> None:
        if action == "forfeit":
            self.last = seat, 0
            self.outcome = Outcome((0, 1) if seat == 0 else (1, 0), Text("timeout"))
            return
        count = int(action.removeprefix("take "))
        self.sticks -= count
        self.last, self.mover = (seat, count), 1 - seat
        if not self.sticks:
            # Translators: Why a game of nim ended. It follows "won by".
            self.outcome = Outcome((1, 0) if seat == 0 else (0, 1), Text("taking the last stick"))

    def timeout(self, seat: int) -> str:
        return "forfeit"

    def view(self, seat: int | None) -> Json:
        return {"sticks": self.sticks, "legal": self.legal() if seat in self.turn else []}

    def news(self, names: Sequence[str], style: Style = "pieces") -> list[str]:
        if self.last is None:
            return [Text("Whoever takes the last stick wins.")]
        seat, count = self.last
        if not count:
            return [Text("{name} ran out of time.", name=names[seat])]
        # Translators: So many sticks.
        return [Text.plural("{name} took {count}.", "{name} took {count}.", count, name=names[seat])]


class Nim(Game):
    name = "nim"
    example = "nim 15"
    endings, view_keys = ("taking the last stick", "timeout"), ("sticks", "legal")
    action_words = Glossary(verbs=[VERB])

    def configure(self, words: Sequence[str], *, seats: int | None = None) -> Format:
        sticks = " ".join(words) or "21"
        if not re.fullmatch(r"[1-9][0-9]?", sticks) or seats not in (None, 2):
            why = Text('Nim is for two players, with 1 to 99 sticks. Try "{example}".', example=self.example)
            raise Refusal("malformed", why)
        title = Text.plural("nim with {count} sticks", "nim with {count} sticks", int(sticks))
        return Format(title, 2, {"sticks": int(sticks)}, TimeControl(delay=60))

    def start(self, setup: Json) -> Heap:
        return Heap(setup["sticks"])

    def empty_view(self, format: Format) -> Json:
        return self.start(format.options).view(None)

    def recognises(self, words: str) -> bool:
        return TAKE.fullmatch(words.strip()) is not None

    def text(self, view: Json, seat: int | None, names: Sequence[str], style: Style = "pieces") -> str:
        count = Text("Sticks left: {count}", count=view["sticks"])
        return count if style == "words" else Text.joined("", [count, " ", "|" * view["sticks"]])

    def prompt(self, view: Json) -> str:
        return what_to_type(view["legal"])

    def reviewable(self, format: Format) -> bool:
        return True

    def review(self, record: Record) -> Json:
        """Finds the takes that threw a win away. Whoever leaves a multiple of four sticks cannot be beaten."""
        heap, slips = self.start(record.setup), []
        for step in record.steps:
            sticks = heap.sticks
            heap.apply(step.seat, step.action)
            if heap.sticks < sticks and sticks % 4 and heap.sticks % 4:
                slips.append({"seat": step.seat, "sticks": sticks, "took": sticks - heap.sticks})
        return {"slips": slips}

    def write_review(self, review: Json, names: Sequence[str], style: Style = "pieces") -> list[str]:
        lines: list[str] = [
            Text(
                "With {sticks} sticks left, {name} took {took}. Taking {best} would have forced a win.",
                sticks=slip["sticks"],
                name=names[slip["seat"]],
                took=slip["took"],
                best=slip["sticks"] % 4,
            )
            for slip in review["slips"][-3:]
        ]
        return lines or [Text("No take threw a win away.")]
