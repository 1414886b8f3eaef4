"""Prometheus metrics. Counters are plain integers elsewhere, read only when someone asks."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from seeno.web.services import Services


class _Figures(Collector):
    def __init__(self, services: Services) -> None:
        self._services = services

    def collect(self) -> Iterator[Metric]:
        services = self._services
        journal, bots = services.open_tables.journal, services.open_tables.bots
        for name, about, level in (
            ("tables", "Tables in memory.", len(services.open_tables.live_tables)),
            ("sockets", "Open WebSockets.", services.sockets.total()),
            ("bot_queue", "Bot moves in or waiting for a worker.", bots.queued),
            ("job_queue", "Reviews and hints in or waiting for a worker.", services.jobs.pending),
        ):
            yield GaugeMetricFamily(f"seeno_{name}", about, level)
        for name, about, count in (
            ("entries", "Moves and other changes stored.", journal.entries),
            ("commits", "Transactions that stored them.", journal.commits),
            ("commit_seconds", "Time spent in those transactions.", journal.seconds),
            ("commit_failures", "Transactions that failed.", journal.failures),
            ("bot_moves", "Moves made by the strong bots.", bots.thought),
            ("bot_stand_ins", "Moves that a lower level made for a bot.", bots.stood_in),
            ("bot_workers_lost", "Bot workers that died or hung.", bots.losses),
        ):
            yield CounterMetricFamily(f"seeno_{name}", about, count)
        answers = CounterMetricFamily("seeno_responses", "HTTP responses.", labels=["status"])
        for status, count in sorted(services.answers.items()):
            answers.add_metric([str(status)], count)
        yield answers


def exposition(services: Services) -> bytes:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_Figures(services))
    return generate_latest(registry)
