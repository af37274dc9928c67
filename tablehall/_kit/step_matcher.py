"""Matches a line of a script to a snippet and its values, or says which step was probably meant."""

import difflib
import inspect
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from cucumber_expressions.errors import CucumberExpressionError
from cucumber_expressions.expression import CucumberExpression
from cucumber_expressions.parameter_type import ParameterType
from cucumber_expressions.parameter_type_registry import ParameterTypeRegistry

from tablehall._failure import UsageError
from tablehall._kit.snippet import Snippet
from tablehall._kit.stack import Trace
from tablehall._plugins import agent_names, game_names
from tablehall._refusal import Condition

_STRAIGHT = str.maketrans("“”„‘’", '"""' + "''")  # Word processors curl quotes.
_QUOTED = '"[^"]+"'
_VALUES = re.compile(r'"[^"]*"|\d+(?:\.\d+)?')


def _parameter_types() -> Any:
    types = ParameterTypeRegistry()
    types.define_parameter_type(ParameterType("count", r"\d{1,9}", int, int, False, False))
    types.define_parameter_type(ParameterType("seconds", r"\d{1,9}(?:\.\d+)?", float, float, False, False))
    for name in ("who", "game", "agent", "condition", "level"):
        types.define_parameter_type(ParameterType(name, _QUOTED, str, lambda text: text[1:-1].strip(), False, False))
    return types


class StepMatcher:
    """Finds the snippet that a line of a script names. `groups` holds the snippets by the heading that lists them."""

    def __init__(self, groups: Mapping[str, Sequence[Snippet]]) -> None:
        self.groups: dict[str, list[Snippet]] = {}
        self._expressions: dict[Snippet, Any] = {}
        types = _parameter_types()
        for title, group in groups.items():
            # A module that imports another's snippet holds it too. It is listed only under the first heading.
            self.groups[title] = [snippet for snippet in group if snippet not in self._expressions]
            for snippet in self.groups[title]:
                self._expressions[snippet] = _compile(snippet, types, title)

    def __iter__(self) -> Iterator[Snippet]:
        return iter(self._expressions)

    def read(self, text: str, scenario_names: Sequence[str] | None = None) -> tuple[Snippet, list[Any]]:
        """The snippet that a step's text matches, and the values of its parameters.

        Raises a `UsageError` that says how to mend the text. With `scenario_names`, a `{who}` must be an address or one
        of them.
        """
        matches = self._match(text) or self._match(" ".join(text.translate(_STRAIGHT).split()))
        if not matches:
            raise UsageError(f"There is no step like this. The nearest is: {self.nearest(text)[1].example}")
        if len(matches) > 1:
            patterns = " and ".join(f"'{snippet.pattern}'" for snippet, _ in matches)
            raise UsageError(f"This fits {patterns}. Reword one of those steps.")
        snippet, arguments = matches[0]
        _check([(argument.parameter_type.name, argument.value) for argument in arguments], scenario_names)
        return snippet, [argument.value for argument in arguments]

    def nearest(self, text: str) -> tuple[float, Snippet]:
        """The step that is most like the text, whatever the values in either, and the likeness from 0 to 1."""

        def likeness(snippet: Snippet) -> float:
            return difflib.SequenceMatcher(None, _shape(text), _shape(snippet.example)).ratio()

        return likeness(best := max(self, key=likeness)), best

    def _match(self, text: str) -> list[tuple[Snippet, list[Any]]]:
        tried = ((snippet, expression.match(text)) for snippet, expression in self._expressions.items())
        return [(snippet, arguments) for snippet, arguments in tried if arguments is not None]


def _shape(text: str) -> str:
    """A step's text with its values blanked out, for comparing it with others."""
    return _VALUES.sub("_", text.translate(_STRAIGHT).lower())


def _compile(snippet: Snippet, types: Any, title: str) -> Any:
    where = f"{title}: the step '{snippet.pattern}'"
    try:
        expression = CucumberExpression(snippet.pattern, types)
    except CucumberExpressionError as error:
        raise UsageError(f"{where} is no Cucumber expression. {error}") from error
    if expression.match(snippet.example) is None:
        raise UsageError(f"{where} needs an example that fits it, as the second argument of @snippet.")
    if not inspect.iscoroutinefunction(snippet.work):
        raise UsageError(f"{where} must be written with 'async def'.")
    return expression


def _check(values: list[tuple[str, Any]], scenario_names: Sequence[str] | None) -> None:
    """Raises a `UsageError` if a value names no known game, agent, condition, trace level or scenario."""
    games = game_names()
    for kind, value in values:
        if kind == "game":
            games = [_one_of("game", value.partition(" ")[0].lower(), games)]
        elif kind == "agent":
            _one_of("agent", value, sorted({name for game in games for name in agent_names(game)}))
        elif kind in ("condition", "level"):
            _one_of(kind, value, get_args(Condition if kind == "condition" else Trace))
        elif kind == "who" and "@" not in value and scenario_names is not None:
            _one_of("scenario", value, sorted(set(scenario_names)))
            if scenario_names.count(value) > 1:
                raise UsageError(f'Several scenarios are called "{value}". Give each a name of its own.')


def _one_of(kind: str, value: str, known: Sequence[str]) -> str:
    if value not in known:
        nearest = difflib.get_close_matches(value, known, 1)
        advice = f'The nearest is "{nearest[0]}".' if nearest else f"Choose from: {', '.join(known)}."
        raise UsageError(f'There is no {kind} called "{value}". {advice}')
    return value
