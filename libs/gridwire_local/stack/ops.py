"""One address for the probes and metrics of every service in a local stack."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.parser import text_string_to_metric_families

from gridwire_local.stack.places import StackError
from gridwire_local.stack.supervisor import Watched


@dataclass
class _AllMetrics:
    services: Sequence[Watched]

    def collect(self) -> Iterable[Metric]:
        # Prometheus' own `up` speaks only of this one address.
        up = GaugeMetricFamily("gridwire_service_up", "1 while a service answers.", labels=["service"])
        merged: dict[str, Metric] = {up.name: up}
        for service in self.services:
            name, (answered, text) = service.child.name, service.ask("/metrics")
            up.add_metric([name], answered)
            for family in text_string_to_metric_families(text if answered else ""):
                into = merged.setdefault(family.name, Metric(family.name, family.documentation, family.type))
                for sample in family.samples:
                    into.add_sample(sample.name, {**sample.labels, "service": name}, sample.value)
        return merged.values()


def _page(services: Sequence[Watched], path: str) -> tuple[int, str, bytes]:
    if path == "/metrics":
        return 200, CONTENT_TYPE_LATEST, generate_latest(_AllMetrics(services))
    if path not in ("/livez", "/readyz"):
        return 404, "text/plain", b"Try /livez, /readyz or /metrics.\n"
    answers = {service.child.name: service.ask(path) for service in services}
    lines = [f"{name}: {line}\n" for name, (_, text) in answers.items() for line in text.splitlines()]
    return 200 if all(passed for passed, _ in answers.values()) else 503, "text/plain", "".join(lines).encode()


@contextmanager
def ops_served(services: Sequence[Watched], host: str, port: int) -> Iterator[None]:
    class Handler(BaseHTTPRequestHandler):
        timeout = 5

        def do_GET(self) -> None:
            status, kind, body = _page(services, self.path.partition("?")[0])
            with suppress(ConnectionError):
                self.send_response(status)
                self.send_header("Content-Type", kind)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_: Any) -> None:
            """A line for each scrape would bury the receipts."""

    try:
        server = ThreadingHTTPServer((host, port), Handler)
    except OSError as error:
        raise StackError(f"GRIDWIRE_OPS_PORT: cannot listen on {host}:{port}: {error.strerror}") from error
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
