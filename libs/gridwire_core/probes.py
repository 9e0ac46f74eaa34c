"""Liveness, readiness and metrics, on a port of their own. Data health belongs in neither probe."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, field

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from gridwire_core.errors import GridwireError

Check = Callable[[], str | None]
"""Returns what is wrong, or None."""


@dataclass
class Probes:
    started: bool = False
    liveness: list[Check] = field(default_factory=list)
    readiness: list[Check] = field(default_factory=list)

    def not_live(self) -> list[str]:
        return [problem for check in self.liveness if (problem := check())]

    def not_ready(self) -> list[str]:
        problems = [problem for check in self.readiness if (problem := check())]
        return problems if self.started else ["not started", *problems]

    @asynccontextmanager
    async def served(self, host: str, port: int | None) -> AsyncIterator[None]:
        if port is None:
            yield
            return
        try:
            server = await asyncio.start_server(self._answer, host, port)
        except OSError as error:
            raise GridwireError(f"GRIDWIRE_OPS_PORT: cannot listen on {host}:{port}: {error.strerror}") from error
        with closing(server):
            yield

    def _page(self, path: bytes) -> tuple[str, str, bytes]:
        if path == b"/metrics":
            return "200 OK", CONTENT_TYPE_LATEST, generate_latest()
        if path not in (b"/livez", b"/readyz"):
            return "404 Not Found", "text/plain", b"Try /livez, /readyz or /metrics.\n"
        problems = self.not_live() if path == b"/livez" else self.not_ready()
        status = "503 Service Unavailable" if problems else "200 OK"
        return status, "text/plain", ("\n".join(problems or ["ok"]) + "\n").encode()

    async def _answer(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # Served on the service's own event loop, so a blocked loop fails its probes.
        with closing(writer), suppress(OSError, EOFError, IndexError, asyncio.LimitOverrunError):
            request = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 5)
            status, kind, body = self._page(request.split()[1].partition(b"?")[0])
            head = f"HTTP/1.1 {status}\r\nContent-Type: {kind}\r\nContent-Length: {len(body)}\r\nConnection: close"
            if not writer.is_closing():
                writer.write(head.encode() + b"\r\n\r\n" + body)
                await writer.drain()
