"""A swarm's report: its figures, and the same as text, JSON and JUnit XML."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from tablehall._game import Json
from tablehall._kit.coordination import WorkerStatus
from tablehall._kit.results import Ending, Results, Timed
from tablehall.terminal import printable
from tablehall.wire.xml import Xml, element

_PERCENTILES = {"p50": 50, "p90": 90, "p99": 99, "max": 100}
_CAUSES_SHOWN = 10
_STOPPED = "stopped early"
_LABELS = {"login": "Login", "command": "Command", "action": "Action", "lag": "Swarm's own lag"}


@dataclass
class Report:
    name: str
    scenarios: Sequence[str]
    bots: int
    results: Results = field(default_factory=Results)
    seconds: float = 0
    online: int = 0
    most_online: int = 0
    seated: int = 0
    most_seated: int = 0
    paced: bool = False
    interrupted: bool = False
    _acting: tuple[float, float] | None = None
    """The span in which bots acted, in seconds: from the round before the first action to the round of the last."""

    def add(self, statuses: Sequence[WorkerStatus], seconds: float) -> None:
        """Adds one round's statuses, which were read `seconds` after the start."""
        for status in statuses:
            self.results.add(status.results)
            if status.results.actions:
                self._acting = self._acting[0] if self._acting else self.seconds, seconds
        self.seconds, self.online = seconds, sum(status.online for status in statuses)
        self.most_online = max(self.most_online, self.online)
        self.seated = sum(status.seated for status in statuses)
        self.most_seated = max(self.most_seated, self.seated)
        self.paced |= any(status.has_paced for status in statuses)

    @property
    def status(self) -> int:
        """The exit status. It is 2 only when every bot failed through wrong settings."""
        statuses = [ending.fault.status for ending in self.results.endings if ending.fault]
        if len(statuses) == self.bots:
            return min(statuses)
        return 1 if statuses or self.interrupted else 0

    @property
    def is_conclusive(self) -> bool:
        """Whether every scenario ran, no bot stopped early, and something was asserted."""
        figures = self._figures()
        return bool(figures["assertions"]) and not figures["stopped"] and not self._undealt()

    def progress(self) -> str:
        figures = self._figures()
        return (
            f"{self.online} online, {self.seated} seated, {_tally(figures)}, "
            f"{figures['actions']} actions, {figures['actions_per_second']:.0f} a second"
        )

    def json(self) -> Json:
        timings = {kind: self._milliseconds(kind) for kind in get_args(Timed)}
        lag = timings.pop("lag")
        endings = self.results.endings
        lists: Json = {"failures": self._causes(endings), "skips": self._causes(endings, "stop")}
        lists |= {"not_run": self._undealt(), "unasserted": self._unasserted()}
        return self._figures() | {"latency_ms": timings, "lag_ms": lag} | lists

    def text(self) -> str:
        figures, endings, lines = self._figures(), self.results.endings, list[str]()
        for causes, how in (self._causes(endings), "failed"), (self._causes(endings, "stop"), _STOPPED):
            lines += [line for one in causes[:_CAUSES_SHOWN] for line in (*_describe_cause(one, how).split("\n"), "")]
            if len(causes) > _CAUSES_SHOWN:
                lines += [f"There are {len(causes) - _CAUSES_SHOWN} more causes, which --json lists.", ""]
        lines += [
            f"{self.name}: {self.bots} bot{'s' * (self.bots != 1)}, {_tally(figures)}",
            *self._caveats(),
            f"{self.seconds:.1f} s, at most {self.most_online} online and {self.most_seated} seated, "
            f"{figures['actions']} actions, {figures['actions_per_second']:.0f} a second, "
            f"{figures['repeats']} requests repeated",
            "",
            f"{'Milliseconds':<16}{'count':>9}" + "".join(f"{name:>9}" for name in _PERCENTILES),
        ]
        for kind in get_args(Timed):
            if (row := self._milliseconds(kind))["count"]:
                lines.append(f"{_LABELS[kind]:<16}{row['count']:>9}" + "".join(f"{row[n]:>9.1f}" for n in _PERCENTILES))
        lag, action = self._milliseconds("lag")["p99"], self._milliseconds("action")["p99"]
        if lag > max(50, action / 2):
            lines += ["", "The swarm itself lagged, so the hall is quicker than these figures. Use more --processes."]
        return "\n".join(map(printable, lines))

    def junit(self) -> str:
        """The report as JUnit XML, with a case for each scenario. One bot that failed or stopped decides it."""
        cases, count = [], Counter[str]()
        for place, name in enumerate(self.scenarios):
            endings = self._endings(place)
            verdict: Xml | None = None
            if causes := self._causes(endings):
                message = f"{sum(cause['bots'] for cause in causes)} of {len(endings)} failed: {causes[0]['message']}"
                verdict = element("failure", "\n\n".join(map(_describe_cause, causes)), message=message)
                count["failures"] += 1
            elif stops := self._causes(endings, "stop"):
                message = f"{sum(stop['bots'] for stop in stops)} of {len(endings)} {_STOPPED}: {stops[0]['message']}"
                details = "\n\n".join(_describe_cause(stop, _STOPPED) for stop in stops)
                verdict = element("skipped", details, message=message)
                count["skipped"] += 1
            elif not endings or any(ending.how == "interrupted" for ending in endings):
                verdict = element("skipped", message="Interrupted." if endings else "No bot was dealt this scenario.")
                count["skipped"] += 1
            made = sum(ending.assertions for ending in endings)
            note = None if made or verdict else element("system-out", "Nothing was asserted.")
            cases.append(element("testcase", verdict, note, classname=self.name, name=name, assertions=made))
        figures = [element("property", name=name, value=str(value)) for name, value in self._figures().items()]
        totals = {"tests": len(cases), "failures": count["failures"], "errors": 0, "skipped": count["skipped"]}
        properties, time = element("properties", *figures), f"{self.seconds:.3f}"
        suite = element("testsuite", properties, *cases, name=self.name, time=time, **totals)
        return f"<?xml version='1.0' encoding='utf-8'?>\n{element('testsuites', suite)}\n"

    def _figures(self) -> Json:
        how = Counter(ending.how for ending in self.results.endings)
        acting = self._acting[1] - self._acting[0] if self._acting else 0
        return {
            "bots": self.bots,
            "passed": how["passed"] + how["stopped"],
            "failed": how["failed"],
            "stopped": how["stopped"],
            "interrupted": how["interrupted"],
            "most_online": self.most_online,
            "most_seated": self.most_seated,
            "paced": self.paced,
            "seconds": round(self.seconds, 1),
            "actions": self.results.actions,
            "actions_per_second": round(self.results.actions / acting, 1) if acting else 0,
            "repeats": self.results.repeats,
            "assertions": sum(ending.assertions for ending in self.results.endings),
        }

    def _endings(self, place: int) -> list[Ending]:
        """Those of the bots that ran the scenario in this place of the script."""
        return [ending for ending in self.results.endings if ending.bot % len(self.scenarios) == place]

    def _undealt(self) -> list[str]:
        return list(self.scenarios[self.bots :])

    def _unasserted(self) -> list[str]:
        """The scenarios that had bots, none of which made an assertion."""
        asserted = {ending.bot % len(self.scenarios) for ending in self.results.endings if ending.assertions}
        return [name for place, name in enumerate(self.scenarios[: self.bots]) if place not in asserted]

    def _caveats(self) -> Iterator[str]:
        """What the run has not shown, though no bot may have failed."""
        if self.paced:
            yield "The hall was slow to seat bots, so the swarm started their play more slowly."
        if undealt := self._undealt():
            yield f"Skipped for lack of bots: {_quoted(undealt)}. Give --bots {len(self.scenarios)} or more."
        if not (count := self._figures()["assertions"]):
            yield 'Nothing was asserted: no bot came to a step that checks something, such as "Then I win".'
        elif names := self._unasserted():
            yield f"Assertions made: {count}. Nothing was asserted in {_quoted(names)}."
        else:
            yield f"Assertions made: {count}."

    def _milliseconds(self, kind: Timed) -> Json:
        timings = self.results.timings[kind]
        row = {name: round(1000 * timings.percentile(percent), 1) for name, percent in _PERCENTILES.items()}
        return {"count": timings.bins.total(), **row}

    def _causes(self, endings: Iterable[Ending], of: Literal["fault", "stop"] = "fault") -> list[Json]:
        """The failures or stops by line and cause, the commonest first, each with the details of its first bot."""
        groups = defaultdict(list)
        for ending in endings:
            if fault := getattr(ending, of):
                groups[fault.line, fault.cause].append((ending.bot, fault))
        return [
            {
                "bots": len(group),
                "bot": bot + 1,
                "scenario": self.scenarios[bot % len(self.scenarios)],
                "line": fault.line,
                "step": fault.step,
                "message": fault.message,
                "details": fault.details,
            }
            for group in sorted(groups.values(), key=len, reverse=True)
            for bot, fault in group[:1]
        ]


def _tally(figures: Json) -> str:
    """How the bots ended, for people. Unlike the key `passed`, it tells those that stopped early from the others."""
    skipped = f", {figures['stopped']} skipped" * bool(figures["stopped"])
    cut = f", {figures['interrupted']} interrupted" * bool(figures["interrupted"])
    return f"{figures['passed'] - figures['stopped']} passed{skipped}, {figures['failed']} failed{cut}"


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f'"{name}"' for name in dict.fromkeys(names))


def _describe_cause(cause: Json, how: str = "failed") -> str:
    where = f" at line {cause['line']}: {cause['step']}" if cause["line"] else ""
    body = f'{cause["message"]}\nThe first was bot {cause["bot"]}, in "{cause["scenario"]}".\n{cause["details"]}'
    return f"{cause['bots']} {how}{where}\n{textwrap.indent(body.rstrip(), '  ')}"
