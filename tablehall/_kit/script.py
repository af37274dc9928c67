"""Parses a Gherkin script into scenarios of snippets, and finds every mistake before any bot starts."""

import difflib
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gherkin import Compiler, Parser
from gherkin.errors import CompositeParserException, ParserException, UnexpectedEOFException, UnexpectedTokenException

from tablehall._failure import UsageError
from tablehall._files import STRAY_BYTE, read_file
from tablehall._kit.files import NOT_UTF_8
from tablehall._kit.snippet import Snippet
from tablehall._kit.snippets.assertions import REFUSALS
from tablehall._kit.snippets.pacing import REPEATS, pause
from tablehall._kit.step_matcher import StepMatcher
from tablehall._kit.vetting import CannotFail, Doubt
from tablehall._plugins import game_names
from tablehall.terminal import printable

_LIKE_A_STEP = 0.9
_OPENERS = ("given", "when", "then", "and", "but", "i")
_KEYWORDS = 'Start a line with "Feature:", "Background:" or "Scenario:", or a step with Given, When, Then, And or But.'


@dataclass(frozen=True, slots=True)
class ScenarioStep:
    """One line of a scenario, with the snippet that it matches and the values of that snippet's parameters."""

    line: int
    text: str
    snippet: Snippet
    values: tuple[Any, ...]
    asserts: bool = False
    """Whether it counts as an assertion. A tester's own step does if it stands under "Then"."""
    repeated: "tuple[ScenarioStep, ...]" = ()
    """The steps that it runs again."""

    @property
    def expects_refusal(self) -> bool:
        return self.snippet in REFUSALS


@dataclass(frozen=True, slots=True)
class Scenario:
    name: str
    steps: tuple[ScenarioStep, ...]

    def unrolled(self) -> Iterator[tuple[ScenarioStep, int]]:
        """The steps in the order in which they run, each with the number of its repeat, or 0."""
        for step in self.steps:
            if step.repeated:
                yield from ((one, time) for time in range(1, step.values[-1] + 1) for one in step.repeated)
            else:
                yield step, 0


@dataclass(frozen=True, slots=True)
class Script:
    name: str
    scenarios: tuple[Scenario, ...]
    warnings: tuple[str, ...]
    """A line for each thing that can run, but probably does not do what was meant."""


class Mistakes(UsageError):
    """All that is wrong with a script, a line for each."""

    def __init__(self, path: Path, mistakes: list[tuple[int, str]]) -> None:
        super().__init__("\n".join(_located(path, mistakes)))


def _located(path: Path, remarks: Iterable[tuple[int, str]]) -> Iterator[str]:
    return (printable(f"{path}:{line}: {what}") for line, what in sorted(set(remarks)))


def read_script(path: Path, matcher: StepMatcher) -> Script:
    return parse_script(read_file(path), path, matcher)


def parse_script(source: str, path: Path, matcher: StepMatcher) -> Script:
    """Parses a script's text, or raises `Mistakes`. `path` is used only to name the file in them."""
    source = source.replace("\xa0", " ")
    document = _parse(source, path)
    nodes = list(_nodes(document.get("feature", {})))
    lines = {step["id"]: step["location"]["line"] for node in nodes for step in node.get("steps", ())}
    mistakes = [mistake for node in nodes for mistake in _ignored_by_gherkin(node, source.split("\n"), matcher)]
    pickles = Compiler().compile(document | {"uri": str(path)})
    warnings = [warning for node in nodes for warning in _doubted_in(node, source.split("\n"))]
    scenario_names, scenarios = [pickle["name"] for pickle in pickles], []
    words = {word for one in pickles for step in one["steps"] for word in re.findall(r"[\w-]+", step["text"].lower())}
    games = [name for name in game_names() if name in words]
    for pickle in pickles:
        steps: list[ScenarioStep] = []
        for step in pickle["steps"]:
            line, text = lines[step["astNodeIds"][0]], step["text"]
            steps.append(ScenarioStep(line, text, pause, ()))  # Keeps its place for repeats, if it is a mistake.
            try:
                if STRAY_BYTE in text:
                    raise UsageError(NOT_UTF_8)
                snippet, values = matcher.read(text, scenario_names)
                asserts = snippet.asserts or (snippet in matcher.testers and step["type"] == "Outcome")
                repeated = _repeated(steps[:-1], *values) if snippet in REPEATS else ()
                steps[-1] = ScenarioStep(line, text, snippet, tuple(values), asserts, repeated)
                if snippet.vet:
                    snippet.vet(games, *values)
            except UsageError as error:
                mistakes.append((line, f"{text}: {error}"))
            except Doubt as doubt:
                warnings.append((line, f"{text}: {doubt}"))
                steps[-1] = replace(steps[-1], asserts=not isinstance(doubt, CannotFail))
            if "argument" in step:
                mistakes.append((line, f"{text}: No step takes a table or a block of text. Remove it."))
        scenarios.append(Scenario(pickle["name"], tuple(steps)))
    if not (scenarios or mistakes):
        mistakes.append((1, 'There is no scenario. Add a line such as "Scenario: A player", and its steps.'))
    if mistakes:
        raise Mistakes(path, mistakes)
    marked = ((line, f"Warning: {what}") for line, what in warnings)
    return Script(document["feature"]["name"], tuple(scenarios), tuple(_located(path, marked)))


def _repeated(above: Sequence[ScenarioStep], *counts: int) -> tuple[ScenarioStep, ...]:
    """The steps that a repeat with these values runs again. Raises a `UsageError` if it cannot."""
    count = counts[0] if len(counts) > 1 else 1
    if not 0 < count <= len(above):
        raise UsageError(f"The number of steps above this line is {len(above)}. Repeat at least one, and no more.")
    steps = tuple(above[-count:])
    if any(step.repeated for step in steps):
        raise UsageError("A repeat cannot hold another. Repeat fewer steps.")
    if steps[0].expects_refusal:
        raise UsageError('"I am refused" is about the step before it, so repeat that step too.')
    return steps


def _parse(source: str, path: Path) -> Any:
    try:
        return Parser().parse(source)
    except (CompositeParserException, ParserException) as error:
        errors = error.errors if isinstance(error, CompositeParserException) else [error]
        raise Mistakes(path, [(one.location["line"], _reword(one, source)) for one in errors]) from error


def _reword(error: ParserException, source: str) -> str:
    """The parser's error in a tester's words. The parser names the tokens that it expected, which do not help."""
    if isinstance(error, UnexpectedTokenException):
        text = source.split("\n")[error.location["line"] - 1].strip()
        return f"{text}: This cannot stand here. {_KEYWORDS}"
    if isinstance(error, UnexpectedEOFException):
        return "Unexpected end of file."
    return str(error).partition("): ")[2].capitalize() + "."  # Without the line and column that it starts with.


def _nodes(node: Any) -> Iterator[Any]:
    """A node of the Gherkin document, and all the nodes under it."""
    yield node
    for child in node.get("children", ()):
        for inner in child.values():
            yield from _nodes(inner)


def _description(node: Any, source: list[str]) -> Iterator[tuple[int, str]]:
    """The lines of the free text under a heading, each with its number."""
    start = node.get("location", {}).get("line", 0)
    for text in filter(None, map(str.strip, node.get("description", "").split("\n"))):
        yield next((n for n, one in enumerate(source[start:], start + 1) if one.strip() == text), start), text


def _doubted_in(node: Any, source: list[str]) -> Iterator[tuple[int, str]]:
    """As `_ignored_by_gherkin`, for what may be meant as it stands."""
    for line, text in _description(node, source):
        first = re.split(r"\W", text.lower())[0]
        if difflib.get_close_matches(first, _OPENERS if "steps" in node else ("scenario", "background"), 1, 0.75):
            yield line, f"{text}: This is taken for a description, and does not run. {_KEYWORDS}"
    if node.get("examples") or "Outline" in node.get("keyword", ""):
        headers = [one["tableHeader"]["cells"] for one in node["examples"] if "tableHeader" in one]
        columns = {cell["value"] for cells in headers for cell in cells}
        for step in node["steps"]:
            for name in set(re.findall("<([^<>]+)>", step["text"])) - columns:
                yield step["location"]["line"], f'{step["text"]}: The examples have no column "{name}".'


def _ignored_by_gherkin(node: Any, source: list[str], matcher: StepMatcher) -> Iterator[tuple[int, str]]:
    """The line and the message of each mistake that Gherkin would accept in silence.

    It takes any lines under a heading for a description, so a mistyped keyword there would hide a step.
    """
    start = node.get("location", {}).get("line", 0)
    for line, text in _description(node, source):
        spaced = text.replace(STRAY_BYTE, " ").strip()  # It may have been a no-break space.
        if any(matcher.likeness(words) >= _LIKE_A_STEP for words in (spaced, spaced.partition(" ")[2])):
            advice = _KEYWORDS if spaced == text else NOT_UTF_8
            yield line, f"{text}: This looks like a step, but would be taken for a description. {advice}"
    if "examples" in node and not node["steps"]:
        yield start, "This scenario has no steps. Add some, or remove it."
    if node.get("examples") and not any(examples["tableBody"] for examples in node["examples"]):
        yield start, "The examples of this scenario have no rows, so it would never run. Add some."
