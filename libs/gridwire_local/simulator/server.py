"""Both upstreams on one loopback port."""

import threading
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

from gridwire_local.simulator.feeds import Feeds


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class Upstream(Feeds):
    """It answers from when it is made until it is closed."""

    def __init__(self) -> None:
        self.requests: deque[tuple[str, dict[str, str]]] = deque(maxlen=10_000)
        self._server = _Server(("127.0.0.1", 0), self._handler())
        super().__init__(f"http://127.0.0.1:{self._server.server_port}")
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _handler(self) -> type[BaseHTTPRequestHandler]:
        requests, answer = self.requests, self.answer

        class Handler(BaseHTTPRequestHandler):
            disable_nagle_algorithm = True

            def do_GET(self) -> None:
                requests.append((self.path, {name.lower(): value for name, value in self.headers.items()}))
                reply = answer(self.path)
                with suppress(ConnectionError):
                    self.send_response(reply.status)
                    for name, value in {"Content-Length": str(len(reply.body)), **reply.headers}.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(reply.body)

            def log_message(self, *_: Any) -> None:
                """Requests are kept, not printed."""

        return Handler
