"""Prometheus metrics and the request log. Both name a route by its pattern, never its address."""

import logging
from collections.abc import Iterator
from time import perf_counter

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bura.cardroom import Cardroom

_BUCKETS = (0.005, 0.025, 0.1, 0.5, 2.5)
_METHODS = ("GET", "HEAD", "POST")  # a caller can invent others, and each would be a new series
_CALLER_LEFT = 499  # never sent; it is nginx's number for a caller who left before the answer

_log = logging.getLogger("bura.requests")


class Metrics(Collector):
    def __init__(self, room: Cardroom) -> None:
        self._room = room
        self.registry = CollectorRegistry()
        self.requests = Counter(
            "bura_requests", "HTTP requests.", ("method", "route", "status"), registry=self.registry
        )
        self.seconds = Histogram(
            "bura_request_seconds", "Time to answer.", registry=self.registry, buckets=_BUCKETS
        )
        ProcessCollector(registry=self.registry)
        self.registry.register(self)

    def collect(self) -> Iterator[Metric]:
        room = self._room
        yield GaugeMetricFamily("bura_sockets", "Open sockets.", room.feeds.sockets)
        yield GaugeMetricFamily(
            "bura_database_up", "Whether it takes writes.", room.timekeeper.is_beating
        )
        if room.bus.is_shared:
            yield GaugeMetricFamily(
                "bura_redis_up", "Whether it is reached.", room.bus.is_connected
            )
        yield CounterMetricFamily(
            "bura_versions",
            "Offers, deals, actions and endings committed.",
            room.counters.versions_saved,
        )
        endings = CounterMetricFamily("bura_endings", "Games and offers ended.", labels=["reason"])
        for reason, count in room.counters.endings.items():
            endings.add_metric([reason], count)
        yield endings


class Measuring:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, status = perf_counter(), _CALLER_LEFT

        async def send_and_note(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_and_note)
        except BaseException:
            if status == _CALLER_LEFT:
                status = 500
            raise
        finally:
            seconds = perf_counter() - began
            method = scope["method"] if scope["method"] in _METHODS else "other"
            route = getattr(scope.get("route"), "path", "other")
            self._metrics.requests.labels(method, route, status).inc()
            self._metrics.seconds.observe(seconds)
            facts = {"method": method, "route": route, "status": status}
            _log.info("request", extra={**facts, "ms": round(1000 * seconds, 1)})
