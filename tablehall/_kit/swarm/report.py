"""A swarm's report: its figures, and the same as text, JSON and JUnit XML."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import get_args

from tablehall._files import printable
from tablehall._game import Json
from tablehall._kit.coordination import WorkerStatus
from tablehall._kit.results import Ending, Results, Timed
from tablehall.wire.xml import Xml, element

_PERCENTILES = {"p50": 50, "p90": 90, "p99": 99, "max": 100}
_CAUSES_SHOWN = 10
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

    @property
    def status(self) -> int:
        """The exit status. It is 2 only when every bot failed through wrong settings."""
        statuses = [ending.fault.status for ending in self.results.endings if ending.fault]
        if len(statuses) == self.bots:
            return min(statuses)
        return 1 if statuses or self.interrupted else 0

    def progress(self) -> str:
        figures = self._figures()
        return (
            f"{self.online} online, {figures['passed']} passed, {figures['failed']} failed, "
            f"{figures['actions']} actions, {figures['actions_per_second']:.0f} a second"
        )

    def json(self) -> Json:
        timings = {kind: self._milliseconds(kind) for kind in get_args(Timed)}
        lag = timings.pop("lag")
        return self._figures() | {"latency_ms": timings, "lag_ms": lag, "failures": self._causes(self.results.endings)}

    def text(self) -> str:
        figures, causes = self._figures(), self._causes(self.results.endings)
        early = f" ({figures['stopped']} stopped early)" * bool(figures["stopped"])
        cut = f", {figures['interrupted']} interrupted" * bool(figures["interrupted"])
        lines = [line for cause in causes[:_CAUSES_SHOWN] for line in (*_describe_cause(cause).split("\n"), "")]
        if len(causes) > _CAUSES_SHOWN:
            lines += [f"There are {len(causes) - _CAUSES_SHOWN} more causes, which --json lists.", ""]
        lines += [
            f"{self.name}: {self.bots} bots, {figures['passed']} passed{early}, {figures['failed']} failed{cut}",
            f"{self.seconds:.1f} s, at most {self.most_online} online, {figures['actions']} actions, "
            f"{figures['actions_per_second']:.0f} a second, {figures['repeats']} requests repeated",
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
        """The report as JUnit XML, with a test case for each scenario, which fails if any of its bots did."""
        cases, count = [], Counter[str]()
        for place, name in enumerate(self.scenarios):
            endings = [ending for ending in self.results.endings if ending.bot % len(self.scenarios) == place]
            verdict: Xml | None = None
            if causes := self._causes(endings):
                message = f"{sum(cause['bots'] for cause in causes)} of {len(endings)} failed: {causes[0]['message']}"
                verdict = element("failure", "\n\n".join(map(_describe_cause, causes)), message=message)
                count["failures"] += 1
            elif not endings or any(ending.how == "interrupted" for ending in endings):
                verdict = element("skipped", message="Interrupted." if endings else "No bot was dealt this scenario.")
                count["skipped"] += 1
            cases.append(element("testcase", verdict, classname=self.name, name=name))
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
            "seconds": round(self.seconds, 1),
            "actions": self.results.actions,
            "actions_per_second": round(self.results.actions / acting, 1) if acting else 0,
            "repeats": self.results.repeats,
        }

    def _milliseconds(self, kind: Timed) -> Json:
        timings = self.results.timings[kind]
        row = {name: round(1000 * timings.percentile(percent), 1) for name, percent in _PERCENTILES.items()}
        return {"count": timings.bins.total(), **row}

    def _causes(self, endings: Iterable[Ending]) -> list[Json]:
        """The failures grouped by line and cause, the commonest first, each with the details of its first bot."""
        groups = defaultdict(list)
        for ending in endings:
            if fault := ending.fault:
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


def _describe_cause(cause: Json) -> str:
    where = f" at line {cause['line']}: {cause['step']}" if cause["line"] else ""
    body = f'{cause["message"]}\nThe first was bot {cause["bot"]}, in "{cause["scenario"]}".\n{cause["details"]}'
    return f"{cause['bots']} failed{where}\n{textwrap.indent(body.rstrip(), '  ')}"
