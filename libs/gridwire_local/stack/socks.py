"""An HTTP proxy on loopback that leads to a SOCKS one, for rattler, which speaks only the first kind."""

import asyncio
import base64
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

from python_socks import ProxyError
from python_socks.async_.asyncio import Proxy

from gridwire_local.stack.processes import HOST


@asynccontextmanager
async def http_proxy_through(socks_url: str) -> AsyncIterator[str]:
    """Its URL holds a password, so that no other user of the machine can borrow the way out."""
    socks = Proxy.from_url(socks_url.replace("socks5h://", "socks5://"), rdns=True)
    credentials = f"gridwire:{secrets.token_hex(16)}"

    async def tunnel(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, EOFError, ProxyError):
            head = await reader.readuntil(b"\r\n\r\n")
            if base64.b64encode(credentials.encode()) in head:
                host, _, port = head.split()[1].decode().rpartition(":")
                far_reader, far_writer = await asyncio.open_connection(sock=await socks.connect(host, int(port)))
                writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
                await asyncio.gather(_copy(reader, far_writer), _copy(far_reader, writer))

    with closing(await asyncio.start_server(tunnel, HOST, 0)) as server:
        yield f"http://{credentials}@{HOST}:{server.sockets[0].getsockname()[1]}"


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with closing(writer), suppress(OSError):
        while data := await reader.read(2**16):
            writer.write(data)
            await writer.drain()
