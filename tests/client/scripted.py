"""A server on loopback that gives the replies it is told to, and notes what it was asked."""

import json
import threading
from collections import deque
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

from gridwire_local.stack.processes import HOST


@dataclass
class Reply:
    status: int | None
    """None hangs up without a word."""
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    cut_short: bool = False
    stays_open: bool = False


@dataclass
class Asked:
    method: str
    path: str
    query: dict
    headers: Message
    body: bytes


HANG_UP = Reply(None)


def ok(document, **headers):
    return Reply(200, json.dumps(document).encode(), _headers(headers))


def page(items, following=None, warnings=(), **headers):
    return ok({"items": items, "next": following, "warnings": warnings}, **headers)


def problem(status, detail="It went wrong.", **headers):
    return Reply(status, json.dumps({"status": status, "detail": detail}).encode(), _headers(headers))


def stream(*frames, cut_short=False, stays_open=False, **headers):
    headers = {"Content-Type": "text/event-stream; charset=utf-8", **_headers(headers)}
    return Reply(200, "".join(frames).encode(), headers, cut_short, stays_open)


def _headers(named):
    return {name.replace("_", "-"): str(value) for name, value in named.items()}


class _Handler(BaseHTTPRequestHandler):
    def _reply(self):
        server, address = self.server, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.asked.append(Asked(self.command, address.path, parse_qs(address.query), self.headers, body))
        # A status that is never retried, so that a client which asks too often fails and does not hang.
        reply = server.replies.popleft() if server.replies else problem(418, "The script has ended.")
        if reply.status is None:
            return
        self.send_response(reply.status)
        for name, value in reply.headers.items():
            self.send_header(name, value)
        if not reply.stays_open:
            self.send_header("Content-Length", str(len(reply.body) + reply.cut_short))
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(reply.body)
            if reply.stays_open:
                self.rfile.read(1)
        if reply.stays_open:
            server.left.set()

    do_GET = do_POST = do_DELETE = _reply  # noqa: N815

    def log_message(self, *_):
        pass


class Scripted(ThreadingHTTPServer):
    def __init__(self):
        super().__init__((HOST, 0), _Handler)
        self.url = f"http://{HOST}:{self.server_address[1]}"
        self.replies, self.asked = deque(), []
        self.left = threading.Event()
        """The client has closed a reply that stayed open."""

    def will(self, *replies):
        self.replies.extend(replies)

    def values_of(self, parameter):
        return [asked.query.get(parameter, [None])[0] for asked in self.asked]


@contextmanager
def scripted():
    with Scripted() as server:
        threading.Thread(target=server.serve_forever, args=(0.002,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
