"""A process that plays stories. It replaces the HTTP and database clients, so it does nothing else."""

import asyncio
import gc
import io
import logging
import random
import threading
import time
from contextlib import redirect_stdout
from functools import partial
from types import SimpleNamespace

import asyncpg
import httpx
import pytest
import structlog

from gridwire_core.db import relay
from gridwire_core.feeds import shadow, transport
from gridwire_ingest_games import lane
from tests.simulation import story
from tests.simulation.leagues import story as leagues_story
from tests.simulation.loop import Loop, current_process
from tests.simulation.postgres import Server

PLOTS = {"nfl": story.PLOT, "nba_and_mlb": leagues_story.PLOT}

_server = None


class _InlineThread(threading.Thread):
    """A real one would end a pilot's decoding at a moment that no seed decides."""

    start = threading.Thread.run


def prepare(servers, folder):
    global _server
    _server = Server(servers.get(), folder)
    gc.set_threshold(50_000)


def play(plot, seed, steps, sabotage=None, with_logs=False, recovers=True):
    loop, outcome = Loop(), story.Outcome()
    # The pause between a download's tries is drawn from the shared generator.
    random.seed(seed)
    _keep_logs(loop, outcome.told if with_logs else None)
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(io.StringIO()):
        try:
            loop.run_until_complete(_play(PLOTS[plot], loop, seed, steps, recovers, sabotage, patch, outcome))
        finally:
            loop.close()
    return outcome


async def _play(plot, loop, seed, steps, recovers, sabotage, patch, outcome):
    world = plot.world(loop, _server, random.Random(seed))
    patch.setattr(asyncpg, "create_pool", world.postgres.create_pool)
    patch.setattr(
        httpx, "AsyncClient", partial(httpx.AsyncClient, transport=httpx.MockTransport(world.upstream.answer))
    )
    # A rate limit would last for real seconds.
    patch.setattr(transport, "time", SimpleNamespace(monotonic=loop.time))
    patch.setattr(shadow, "threading", SimpleNamespace(Thread=_InlineThread))
    # At their usual values, waiting relays and the chunks of a tiny register would be most of the work.
    patch.setattr(relay, "POLL_SECONDS", 3)
    patch.setattr(relay, "TURN_RETRY_SECONDS", 1)
    patch.setattr(lane, "PLAYER_CHUNKS", 2)
    if sabotage:
        plot.guards[sabotage](patch, world)
    telling = asyncio.create_task(story.tell(plot, world, steps, recovers, outcome))
    await asyncio.wait([telling, world.violation], return_when=asyncio.FIRST_COMPLETED)
    outcome.violation, outcome.fingerprint = (
        world.violation.result() if world.violation.done() else None,
        loop.fingerprint,
    )
    telling.cancel()
    world.deployment.stop()
    await asyncio.sleep(120)
    world.postgres.close()
    if not telling.cancelled():
        telling.result()


def _keep_logs(loop, lines):
    def keep(_logger, _level, record):
        process, event = current_process(), record.pop("event")
        if process and not process.dead and event not in ("service.started", "run.sent"):
            lines.append(f"{loop.true_time():%m-%d %H:%M:%S.%f}     {process.name}: {event} {record}")
        raise structlog.DropEvent

    level = logging.CRITICAL if lines is None else logging.INFO
    structlog.configure(
        processors=[structlog.contextvars.merge_contextvars, structlog.processors.format_exc_info, keep],
        wrapper_class=structlog.make_filtering_bound_logger(level),
    )


def shorten(plot, seed, steps, failed, sabotage, seconds):
    """Leave out ever smaller runs of steps, for as long as the same promise breaks. Returns the last failure."""
    give_up_at, promise = time.monotonic() + seconds, failed.violation.partition(":")[0]
    steps = steps[: failed.steps_taken]
    size, recovers = len(steps), failed.faults_stopped
    while size:
        at = 0
        while at < len(steps):
            if time.monotonic() > give_up_at:
                return steps, failed
            # The season's moments stay until the faults between them have been thinned.
            kept = [step for step in steps[at : at + size] if size > 1 and step.kind in PLOTS[plot].moments]
            fewer = steps[:at] + kept + steps[at + size :]
            outcome = (
                play(plot, seed, fewer, sabotage, recovers=recovers) if len(fewer) < len(steps) else story.Outcome()
            )
            if outcome.violation and outcome.violation.startswith(promise):
                steps, failed, at = fewer[: outcome.steps_taken], outcome, at + len(kept)
            else:
                at += size
        size //= 2
    return steps, failed
