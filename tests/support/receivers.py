"""A webhook receiver and a mail server of the test's own, on loopback."""

import asyncio
import json
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from email import message_from_bytes, policy

from aiosmtpd.smtp import SMTP

from tests.support.waiting import eventually

HANG = None


@dataclass
class Received:
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    def __init__(self):
        self.url = self.port = None
        self.received = defaultdict(list)
        """By path."""
        self.answers = {}
        """By path, a function from a request to its status, its status and more header lines, or HANG."""

    async def handle(self, reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
            request, path = (
                Received(headers, await reader.readexactly(int(headers["content-length"]))),
                first.split()[1],
            )
            self.received[path].append(request)
            if (answer := self.answers.get(path, lambda _: 204)(request)) is HANG:
                await reader.read()
            elif not writer.is_closing():
                status, *more = answer if isinstance(answer, tuple) else (answer,)
                writer.write("\r\n".join([f"HTTP/1.1 {status} X", "Content-Length: 0", *more, "", ""]).encode())
        writer.close()

    def news(self, path):
        """As a receiver that ignores repeated ids has it."""
        return list({request.headers["webhook-id"]: request.json for request in self.received[path]}.values())

    async def until(self, path, count):
        await eventually(lambda: len(self.news(path)) >= count)
        return self.news(path)


@asynccontextmanager
async def receiving(tls=None):
    receiver = Receiver()
    server = await asyncio.start_server(receiver.handle, "127.0.0.1", 0, ssl=tls, backlog=2048)
    receiver.port = server.sockets[0].getsockname()[1]
    receiver.url = f"http://127.0.0.1:{receiver.port}"
    try:
        yield receiver
    finally:
        server.close()


class Mailbox:
    def __init__(self):
        self.url = None
        self.letters = []
        self.refuses = False

    async def handle_DATA(self, _server, _session, envelope):  # noqa: N802
        if self.refuses:
            return f"550 No mail for {envelope.rcpt_tos[0]}"
        self.letters.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"

    def code(self):
        return self.letters[-1][1].get_content().split()[3]


@asynccontextmanager
async def mail_server():
    mailbox = Mailbox()
    server = await asyncio.get_running_loop().create_server(lambda: SMTP(mailbox, hostname="mail"), "127.0.0.1", 0)
    mailbox.url = f"smtp://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    try:
        yield mailbox
    finally:
        server.close()
