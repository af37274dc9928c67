"""Parses a Gherkin script into scenarios of snippets, and finds every mistake before any bot starts."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gherkin import Compiler, Parser
from gherkin.errors import CompositeParserException, ParserException, UnexpectedEOFException, UnexpectedTokenException

from tablehall._failure import UsageError
from tablehall._files import STRAY_BYTE, printable, read_file
from tablehall._kit.files import NOT_UTF_8
from tablehall._kit.snippet import Snippet
from tablehall._kit.snippets.assertions import REFUSALS
from tablehall._kit.step_matcher import StepMatcher

_LIKE_A_STEP = 0.9
_KEYWORDS = 'Start a line with "Feature:", "Background:" or "Scenario:", or a step with Given, When, Then, And or But.'


@dataclass(frozen=True, slots=True)
class ScenarioStep:
    """One line of a scenario, with the snippet that it matches and the values of that snippet's parameters."""

    line: int
    text: str
    snippet: Snippet
    values: tuple[Any, ...]

    @property
    def expects_refusal(self) -> bool:
        return self.snippet in REFUSALS


@dataclass(frozen=True, slots=True)
class Scenario:
    name: str
    steps: tuple[ScenarioStep, ...]


@dataclass(frozen=True, slots=True)
class Script:
    name: str
    scenarios: tuple[Scenario, ...]


class Mistakes(UsageError):
    """All that is wrong with a script, a line for each."""

    def __init__(self, path: Path, mistakes: list[tuple[int, str]]) -> None:
        super().__init__("\n".join(printable(f"{path}:{line}: {what}") for line, what in sorted(set(mistakes))))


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
    scenario_names, scenarios = [pickle["name"] for pickle in pickles], []
    for pickle in pickles:
        steps = []
        for step in pickle["steps"]:
            line, text = lines[step["astNodeIds"][0]], step["text"]
            if STRAY_BYTE in text:
                mistakes.append((line, f"{text}: {NOT_UTF_8}"))
                continue
            try:
                snippet, values = matcher.read(text, scenario_names)
                steps.append(ScenarioStep(line, text, snippet, tuple(values)))
            except UsageError as error:
                mistakes.append((line, f"{text}: {error}"))
            if "argument" in step:
                mistakes.append((line, f"{text}: No step takes a table or a block of text. Remove it."))
        scenarios.append(Scenario(pickle["name"], tuple(steps)))
    if not (scenarios or mistakes):
        mistakes.append((1, 'There is no scenario. Add a line such as "Scenario: A player", and its steps.'))
    if mistakes:
        raise Mistakes(path, mistakes)
    return Script(document["feature"]["name"], tuple(scenarios))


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


def _ignored_by_gherkin(node: Any, source: list[str], matcher: StepMatcher) -> Iterator[tuple[int, str]]:
    """The line and the message of each mistake that Gherkin would accept in silence.

    It takes any lines under a heading for a description, so a mistyped keyword there would hide a step.
    """
    start = node.get("location", {}).get("line", 0)
    for text in filter(None, map(str.strip, node.get("description", "").split("\n"))):
        spaced = text.replace(STRAY_BYTE, " ").strip()  # It may have been a no-break space.
        if any(matcher.nearest(words)[0] >= _LIKE_A_STEP for words in (spaced, spaced.partition(" ")[2])):
            line = next((n for n, one in enumerate(source[start:], start + 1) if one.strip() == text), start)
            advice = _KEYWORDS if spaced == text else NOT_UTF_8
            yield line, f"{text}: This looks like a step, but would be taken for a description. {advice}"
    if "examples" in node and not node["steps"]:
        yield start, "This scenario has no steps. Add some, or remove it."
    if node.get("examples") and not any(examples["tableBody"] for examples in node["examples"]):
        yield start, "The examples of this scenario have no rows, so it would never run. Add some."
