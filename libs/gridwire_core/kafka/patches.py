"""Corrections to aiokafka, which has an option for none of them. They hold for every client in the process."""

import asyncio
from contextvars import ContextVar
from functools import partialmethod
from typing import Any

import aiokafka.client
from aiokafka.conn import AIOKafkaConnection, CloseReason, create_conn
from aiokafka.consumer.fetcher import Fetcher
from aiokafka.protocol.metadata import MetadataRequest

Attempts = dict[str, Exception | None]
"""For each `host:port` that was dialled, how the last try failed, or None if it connected."""

attempts: ContextVar[Attempts] = ContextVar("attempts")


async def _create_conn_and_note(host: str, port: int, **options: Any) -> Any:
    noted, address = attempts.get({}), f"{host}:{port}"
    try:
        connection = await create_conn(host, port, **options)
    except Exception as error:
        noted[address] = error
        raise
    noted[address] = None
    return connection


_close_fetcher = Fetcher.close


async def _close_fetcher_quietly(fetcher: Any) -> None:
    """Ends its requests first, since it takes the cancellation of one that is waiting to retry for its caller's."""
    tasks = [fetcher._fetch_task, *fetcher._pending_tasks]
    fetcher._pending_tasks.clear()
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    await _close_fetcher(fetcher)


_send = AIOKafkaConnection.send


def _send_unless_reset(connection: Any, request: Any, expect_response: bool = True) -> Any:
    if connection._writer is not None and connection._writer.is_closing():
        connection.close(reason=CloseReason.CONNECTION_BROKEN)
    return _send(connection, request, expect_response)


def apply() -> None:
    # Asking about a topic would otherwise create it, with the broker's defaults: a compacted one would expire.
    MetadataRequest.__init__ = partialmethod(MetadataRequest.__init__, allow_auto_topic_creation=False)
    # A client logs why a connection failed, and raises only that it did.
    aiokafka.client.create_conn = _create_conn_and_note
    # A consumer that was stopped while its broker was away would end the whole service.
    Fetcher.close = _close_fetcher_quietly
    # uvloop raises RuntimeError on writing to a connection that was just reset, and a client's task would end for good.
    AIOKafkaConnection.send = _send_unless_reset
