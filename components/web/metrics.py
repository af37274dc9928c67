"""`/metrics`: the metrics of every component as one page for Prometheus, each labelled with its `component`."""

from collections.abc import Iterator

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.parser import text_string_to_metric_families

from components.runtime.db.heartbeat import Beat
from components.runtime.metrics import figures
from components.web.answers import UNCACHED
from components.web.health import Health


class _Merged:
    """A Prometheus collector that merges the metrics in the components' heartbeats."""

    def __init__(self, beats: dict[str, Beat]) -> None:
        self._beats = beats

    def collect(self) -> Iterator[Metric]:
        up = GaugeMetricFamily("tablehall_up", "1 if it can serve.", labels=["component"])
        merged: dict[str, Metric] = {}
        for component, beat in self._beats.items():
            up.add_metric([component], beat.trouble is None)
            for family in text_string_to_metric_families(beat.figures):
                whole = merged.setdefault(family.name, Metric(family.name, family.documentation, family.type))
                for sample in family.samples:
                    whole.add_sample(sample.name, {"component": component, **sample.labels}, sample.value)
        yield up
        yield from merged.values()


class Metrics:
    """The handler of `/metrics`."""

    def __init__(self, health: Health) -> None:
        self._health = health

    async def get(self, request: web.Request) -> web.Response:
        beats = await self._health.examine() | {"web": Beat(None, figures({}))}
        headers = UNCACHED | {"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
        return web.Response(body=generate_latest(_Merged(beats)), headers=headers)
