"""Writes the results of `tablehall game check` for a game's author."""

import json
import shlex
import textwrap
from collections.abc import Iterator, Sequence
from itertools import chain

from tablehall._conformance.playthrough import MOST_ACTIONS
from tablehall._conformance.suite import Finding, Result
from tablehall._game import Game
from tablehall._text import Text

_WIDTH = 116
_STEPS_OF_AN_ENDLESS_GAME = 20


def summary(name: str, result: Result) -> str:
    """One line on a table."""
    counts = [_counted(result.seats, "seat"), _counted(result.games, "game"), _counted(result.actions, "action")]
    if result.leaks.hidden:
        counts.append(f"{_counted(result.leaks.hidden, 'secret')} changed")
    return f"{'FAIL' if result.findings else 'ok  '}  {' '.join([name, *result.table.words])}: {', '.join(counts)}"


def failures(name: str, results: Sequence[Result], seed: int) -> list[str]:
    """A paragraph for each broken rule, from the table that shows it in the fewest steps."""
    found = sorted(((one, result) for result in results for one in result.findings.values()), key=_length)
    shortest = {finding.rule: (finding, result) for finding, result in reversed(found)}
    return [_failure(name, finding, result, seed) for finding, result in reversed(shortest.values())]


def unchecked(game: Game, results: Sequence[Result]) -> str:
    """A list of what a pass does not show."""
    items = chain(_unchecked_secrets(game, results), _unchecked_rest(game, results))
    return "\n".join(["Not checked:", *(_wrapped("- ", item) for item in items)])


def _unchecked_secrets(game: Game, results: Sequence[Result]) -> Iterator[str]:
    searches = [result.leaks for result in results]
    has_failed = any(result.findings for result in results)
    if game.open_information or (has_failed and not any(search.twins for search in searches)):
        return
    if any(search.hidden for search in searches):
        yield (
            "Whether the rules should show what they do. A hint at a secret, such as a total, is taken for a rule if "
            "the view has it and the news or the text tells it."
        )
    elif not has_failed:
        yield "Secrets, since every change of a deal or an action showed to all. If the game should hide any, it leaks."
        return
    if not any(search.declares for search in searches):
        yield (
            "A secret that a view gives away along with the text or the news, and a hidden move that the news tells. "
            "Define `Position.secrets` to find those."
        )
    if any(search.has_only_seeds for search in searches):
        yield (
            "Most of what one seat can learn of another's secrets, since `deal` draws a seed, which changes them all "
            "at once. Draw each card or die in `deal` instead."
        )
    if any(search.has_blanked for search in searches):
        yield "What looks like a hash, which is taken for a commitment that cannot be undone."


def _unchecked_rest(game: Game, results: Sequence[Result]) -> Iterator[str]:
    if any(result.is_cut_short for result in results):
        yield "The rest of the play, at tables where a failure stopped it. Run the check again once that is mended."
    if any(result.has_skipped for result in results):
        yield "The actions and the text of every position in long games. With --games, none is passed over."
    optional = {
        "reviews": ("review", "review_evening", "retell"),
        "the reading of files": ("referee", "review_file", "presets"),
        "changes of stakes": ("at_level", "with_stakes"),
        "the learners' encoding": ("encoding",),
    }
    has = [
        name
        for name, methods in optional.items()
        if any(getattr(type(game), m) is not getattr(Game, m) for m in methods)
    ]
    rest = Text.listed(["Other options", "positions that random play does not reach", *has, "translations"])
    yield f"{rest}. Name options to check them, and use --games or --seed for more play."
    yield 'Whether an action is also a command of the hall, such as "draw" or "challenge". The command may win.'


def _failure(name: str, finding: Finding, result: Result, seed: int) -> str:
    seats = [] if result.table.seats is None else ["--seats", str(result.table.seats)]
    games = ["--games", str(result.games + result.is_cut_short)]
    command = shlex.join(["tablehall", "game", "check", name, *result.table.words, *seats, "--seed", str(seed), *games])
    how, *calls = finding.how.splitlines()
    lines = [f"Broken: {finding.rule.statement}.", _wrapped("  What:  ", how), *(f"       {call}" for call in calls)]
    if finding.setup is not None:
        steps = [f"{number}. seat {step.seat}: {step.action}" for number, step in enumerate(finding.steps, 1)]
        if len(steps) >= MOST_ACTIONS:
            steps[_STEPS_OF_AN_ENDLESS_GAME:] = ["and so on"]
        lines.append(f"  Setup: {json.dumps(finding.setup, ensure_ascii=False)}")
        lines.append(_wrapped("  Steps: ", "; ".join(steps) or "None: it shows at the deal."))
    return "\n".join([*lines, _wrapped("  To do: ", finding.rule.advice), f"  Again: {command}"])


def _length(found: tuple[Finding, Result]) -> int:
    return len(found[0].steps)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _wrapped(label: str, words: str) -> str:
    indent = " " * len(label)
    return textwrap.fill(words, _WIDTH, initial_indent=label, subsequent_indent=indent, break_on_hyphens=False)
