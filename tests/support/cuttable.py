"""A TCP relay on loopback, whose connections can be cut without either end having closed them."""

import asyncio
from contextlib import suppress

from gridwire_local.stack.processes import HOST, free_port


class CuttableRelay:
    def __init__(self, target_port):
        self.port = free_port()
        self._target_port = target_port
        self._writers = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._join, HOST, self.port, limit=2**20)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        while self._writers:
            self.cut()
            await asyncio.sleep(0.05)

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()

    async def _join(self, reader, writer):
        try:
            far_reader, far_writer = await asyncio.open_connection(HOST, self._target_port, limit=2**20)
        except OSError:
            writer.close()
        else:
            await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))

    async def _copy(self, reader, writer):
        self._writers.add(writer)
        with suppress(OSError):
            while (data := await reader.read(2**20)) and not writer.is_closing():
                writer.write(data)
                await writer.drain()
        self._writers.discard(writer)
        writer.close()
