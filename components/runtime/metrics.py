"""The Prometheus metrics of one process. A label is always a fixed word, never an address or a player's input."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.5, 2.5)


class Tally:
    """A cheap counter, for what is counted on every move. Only the event loop adds to it, so it takes no lock."""

    def __init__(self, name: str, meaning: str) -> None:
        self._name, self._meaning, self._count = name, meaning, 0
        _COUNTED.register(self)

    def inc(self) -> None:
        self._count += 1

    def collect(self) -> Iterator[Metric]:
        yield CounterMetricFamily(self._name, self._meaning, self._count)


_COUNTED = CollectorRegistry()
ProcessCollector(registry=_COUNTED)
STANZAS = Tally("tablehall_stanzas", "Stanzas received.")
ACTIONS = Tally("tablehall_actions", "Actions in games, timeouts included.")
OVERSIZED = Tally("tablehall_oversized_stanzas", "Stanzas that were too large to send.")
REFUSALS = Counter("tablehall_refusals", "Requests refused.", ["condition"], registry=_COUNTED)
COMMIT_SECONDS = Histogram("tablehall_commit_seconds", "The wait for a commit.", buckets=_SECONDS, registry=_COUNTED)
COMMIT_ROWS = Histogram("tablehall_commit_rows", "Rows in a commit.", buckets=(1, 4, 16, 64, 256), registry=_COUNTED)
LOOP_LAG = Histogram("tablehall_loop_lag_seconds", "How late a timer rang.", buckets=_SECONDS, registry=_COUNTED)


class Level(NamedTuple):
    """The name and help text of a gauge. Its value is read only when metrics are collected, so play is not slowed."""

    name: str
    meaning: str


TABLES = Level("tablehall_open_tables", "Tables that are waiting or playing.")
MEMBERS = Level("tablehall_members_online", "Members with a device online.")
HOUSE = Level("tablehall_house_online", "House players online.")
DEVICES = Level("tablehall_devices_online", "Devices online.")
ROOMS = Level("tablehall_rooms", "Rooms in memory.")
TABLES_IN_MEMORY = Level("tablehall_tables_in_memory", "Tables in memory, finished ones included.")
ALARMS = Level("tablehall_alarms", "Deadlines and other timers that are set.")
TASKS = Level("tablehall_tasks", "Background tasks that are running.")
WAITING_ROWS = Level("tablehall_waiting_rows", "Rows that wait to be stored.")
WAITING_CALLS = Level("tablehall_waiting_calls", "Commands that wait behind the same player's earlier one.")
WAITING_REVIEWS = Level("tablehall_waiting_reviews", "Games in the queue of reviews.")
REVIEWS_STORED = Level("tablehall_stored_reviews", "Reviews stored since the review process started.")
HAS_STOCKFISH = Level("tablehall_stockfish_found", "1 if the review process finds Stockfish.")
REVIEWS_FAILED = Level("tablehall_failed_reviews", "Attempts that have failed since the review process started.")


class _Figures:
    """A Prometheus collector of this process's counters and histograms, and of the given gauges."""

    def __init__(self, levels: Mapping[Level, float]) -> None:
        self._levels = levels

    def collect(self) -> Iterator[Metric]:
        for family in _COUNTED.collect():
            family.samples = [sample for sample in family.samples if not sample.name.endswith("_created")]
            yield family
        yield from (GaugeMetricFamily(*level, value) for level, value in self._levels.items())


def figures(levels: Mapping[Level, float]) -> str:
    """This process's metrics and the given gauges, in Prometheus's text format."""
    return generate_latest(_Figures(levels)).decode()


def gauges(levels: Mapping[Level, float]) -> str:
    """Only the given gauges, for a service that shares its process and so has no counters of its own."""
    registry = CollectorRegistry()
    for level, value in levels.items():
        Gauge(*level, registry=registry).set(value)
    return generate_latest(registry).decode()
