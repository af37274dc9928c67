"""Matches a line of a script to a snippet and its values, or says which step was probably meant."""

import inspect
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, get_args

from cucumber_expressions.errors import CucumberExpressionError
from cucumber_expressions.expression import CucumberExpression
from cucumber_expressions.parameter_type import ParameterType
from cucumber_expressions.parameter_type_registry import ParameterTypeRegistry

from tablehall._failure import UsageError
from tablehall._kit import amount, hints
from tablehall._kit.snippet import Snippet
from tablehall._kit.stack import Trace
from tablehall._kit.vetting import one_of
from tablehall._plugins import agent_names, game_names
from tablehall._refusal import Condition

_QUOTED = '"[^"]+"'


def _parameter_types() -> Any:
    types = ParameterTypeRegistry()
    types.define_parameter_type(ParameterType("count", r"\d{1,9}", int, int, False, False))
    types.define_parameter_type(ParameterType("seconds", r"\d{1,9}(?:\.\d+)?", float, float, False, False))
    types.define_parameter_type(
        ParameterType("amount", amount.PATTERN, amount.Amount, amount.Amount.read, False, False)
    )
    for name in ("who", "game", "agent", "condition", "level"):
        types.define_parameter_type(ParameterType(name, _QUOTED, str, lambda text: text[1:-1].strip(), False, False))
    return types


class StepMatcher:
    """Finds the snippet that a line of a script names.

    `kits` and `testers` hold the snippets by the heading that lists them, and `groups` holds both. A tester's own step
    goes before the kit's, so that a step which the kit gains cannot break a script.
    """

    def __init__(self, kits: Mapping[str, Sequence[Snippet]], testers: Mapping[str, Sequence[Snippet]]) -> None:
        self.groups: dict[str, list[Snippet]] = {}
        self._expressions: dict[Snippet, Any] = {}
        types = _parameter_types()
        for title, group in {**kits, **testers}.items():
            # A module that imports another's snippet holds it too. It is listed only under the first heading.
            self.groups[title] = [snippet for snippet in group if snippet not in self._expressions]
            for snippet in self.groups[title]:
                self._expressions[snippet] = _compile(snippet, types, title)
        self.testers = {snippet for title in testers for snippet in self.groups[title]}

    def __iter__(self) -> Iterator[Snippet]:
        return iter(self._expressions)

    def read(self, text: str, scenario_names: Sequence[str] | None = None) -> tuple[Snippet, list[Any]]:
        """The snippet that a step's text matches, and the values of its parameters.

        Raises a `UsageError` that says how to mend the text. With `scenario_names`, a `{who}` must be an address or one
        of them.
        """
        matches = self._match(text) or self._match(" ".join(text.translate(hints.STRAIGHT_QUOTES).split()))
        if not matches:
            raise UsageError(hints.advise(text, [snippet.example for snippet in self]))
        matches = [match for match in matches if match[0] in self.testers] or matches
        if len(matches) > 1:
            patterns = " and ".join(f"'{snippet.pattern}'" for snippet, _ in matches)
            raise UsageError(f"This fits {patterns}. Reword one of those steps.")
        snippet, arguments = matches[0]
        _check([(argument.parameter_type.name, argument.value) for argument in arguments], scenario_names)
        return snippet, [argument.value for argument in arguments]

    def likeness(self, text: str) -> float:
        """How like the nearest step the text is, from 0 to 1."""
        return 1 if self._match(text) else max(hints.likeness(text, snippet.example) for snippet in self)

    def _match(self, text: str) -> list[tuple[Snippet, list[Any]]]:
        tried = ((snippet, expression.match(text)) for snippet, expression in self._expressions.items())
        return [(snippet, arguments) for snippet, arguments in tried if arguments is not None]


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
            games = [one_of("game", value.partition(" ")[0].lower(), games)]
        elif kind == "agent":
            one_of("agent", value, sorted({name for game in games for name in agent_names(game)}))
        elif kind in ("condition", "level"):
            one_of(kind, value, get_args(Condition if kind == "condition" else Trace))
        elif kind == "who" and "@" not in value and scenario_names is not None:
            one_of("scenario", value, sorted(set(scenario_names)))
            if scenario_names.count(value) > 1:
                raise UsageError(f'Several scenarios are called "{value}". Give each a name of its own.')
