"""`gridwire status`."""

import asyncio
from collections.abc import Iterator
from typing import get_args

import typer
from pydantic_core import to_json

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import found_settings
from gridwire_cli.options import AsJson
from gridwire_cli.receipts import headline
from gridwire_cli.terminal import moment, say, some_of
from gridwire_core.db.database import open_database
from gridwire_core.errors import Outage
from gridwire_core.kafka.admin import group_lags, topic_problems
from gridwire_core.kafka.topic_settings import ProblemCode
from gridwire_core.settings import Settings
from gridwire_health.reports import Overview, overview
from gridwire_ingest_games import MAPPING_VERSION
from gridwire_schemas import topics
from gridwire_schemas.base import Lane

PANEL = Panel.LOOK

_READERS = [("publisher", topic) for topic in (*map(topics.ingest_topic, get_args(Lane)), topics.INGEST_TABLES)]
_READERS.append(("health", topics.OBSERVATIONS))
_CONTROLLER = {
    "sweeping": "sweeping",
    "dry_run": "dry run: it writes nothing, so no game becomes available",
    "stopped": "stopped",
    "never_swept": "has not swept yet",
}


def command(as_json: AsJson = False) -> None:
    """Show lanes, receipts, lag, findings and alarms. Exits 1 on an alarm, overdue games or a topic in trouble."""
    settings = found_settings()
    seen, lags, trouble = asyncio.run(_gather(settings))
    alarms = seen.alarms + trouble
    if as_json:
        say(to_json({**vars(seen), "lag": lags, "alarms": alarms}).decode())
    else:
        for label, text in _rows(settings, seen, lags, alarms):
            say(f"{label:<11} {text}")
    raise typer.Exit(1 if alarms else 0)


async def _gather(settings: Settings) -> tuple[Overview, dict[str, int], list[str]]:
    async with open_database(settings, settings.required("health_database_url", "database_url"), 1, 10) as database:
        seen = await overview(database, MAPPING_VERSION)
    try:
        problems = await topic_problems(settings)
        missing = {problem.topic for problem in problems if problem.code is ProblemCode.MISSING}
        readers = [(service, topic) for service, topic in _READERS if topic not in missing]
        lags = await group_lags(settings, readers)
    except Outage as outage:
        return seen, {}, [str(outage)]
    trouble = [f"{problem.sentence}. Run `gridwire migrate`" for problem in problems]
    return seen, {topic.name: lag for (_, topic), lag in zip(readers, lags, strict=True)}, trouble


def _rows(settings: Settings, seen: Overview, lags: dict[str, int], alarms: list[str]) -> Iterator[tuple[str, str]]:
    if settings.gateway_url:
        yield "Gateway", settings.gateway_url + (" (simulated)" if settings.simulated else "")
    yield "Controller", _CONTROLLER[seen.controller] + (f", last at {moment(seen.swept_at)}" if seen.swept_at else "")
    yield "Games", ", ".join(f"{count} {state}" for state, count in seen.states.items()) or "none yet"
    for lane in (*seen.lanes, *seen.tables):
        yield "Lane", f"{lane.lane} is {lane.state.replace('_', ' ')}: {lane.detail}"
    for receipt in (*seen.receipts, *seen.table_receipts):
        yield "Receipt", f"{moment(receipt.issued_at)}  {headline(receipt)}"
    yield "Lag", ", ".join(f"{name} {lag}" for name, lag in (lags | {"outbox": seen.outbox_depth}).items())
    if seasons := ",".join(map(str, seen.awaiting_mapping)):
        yield "Mapping", f"{seasons} await a run with this version: `gridwire refresh games --seasons {seasons}`"
    for kind, games in seen.findings.items():
        yield "Finding", f"{kind}: {some_of(games)}"
    yield "", "`gridwire explain GAME_ID` says what to do." if seen.findings else "No findings."
    for limitation in seen.limitations:
        yield "Limitation", f"{limitation.kind}: {limitation.detail}"
    yield from [("ALARM", alarm) for alarm in alarms] or [("", "No alarms.")]
