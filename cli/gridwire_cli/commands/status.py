"""`gridwire status`."""

import asyncio
from collections.abc import Iterator
from typing import get_args

import typer
from pydantic_core import to_json

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import league_settings
from gridwire_cli.options import AsJson, League
from gridwire_cli.receipts import headline
from gridwire_cli.terminal import moment, say, some_of
from gridwire_core.db.database import open_database
from gridwire_core.errors import Outage
from gridwire_core.kafka.admin import group_lags, topic_problems
from gridwire_core.kafka.topic_settings import ProblemCode
from gridwire_core.settings import Settings
from gridwire_health.reports import Overview, overview
from gridwire_ingest_games import MAPPING_VERSION
from gridwire_leagues.feeds import feeds_of
from gridwire_schemas import topics
from gridwire_schemas.base import NFL, Lane

PANEL = Panel.LOOK

_READ = (*map(topics.ingest_topic, get_args(Lane)), topics.INGEST_TABLES, topics.OBSERVATIONS)
_CONTROLLER = {
    "sweeping": "sweeping",
    "dry_run": "dry run: it writes nothing, so no game becomes available",
    "stopped": "stopped",
    "never_swept": "has not swept yet",
}


def command(league: League = None, as_json: AsJson = False) -> None:
    """Show lanes, receipts, lag, findings and alarms. Exits 1 on an alarm, overdue games or a topic in trouble."""
    first = league_settings(league)
    reports, alarmed = {}, False
    for name in [first.league] if league else first.league_names:
        seen, lags, trouble = asyncio.run(_gather(settings := first.of_league(name)))
        alarms = seen.alarms + trouble
        alarmed |= bool(alarms)
        reports[name] = {**vars(seen), "lag": lags, "alarms": alarms}
        if not as_json:
            heading = [("League", name)] if len(first.league_names) > 1 else []
            for label, text in (*heading, *_rows(settings, seen, lags, alarms)):
                say(f"{label:<11} {text}")
    if as_json:
        say(to_json(reports.pop(first.league) | {"league": first.league, "other_leagues": reports}).decode())
    raise typer.Exit(1 if alarmed else 0)


async def _gather(settings: Settings) -> tuple[Overview, dict[str, int], list[str]]:
    league = settings.league
    mapping_version = MAPPING_VERSION if league == NFL else feeds_of(league).official["games"].lane.mapping_version
    async with open_database(settings, settings.required("health_database_url", "database_url"), 1, 10) as database:
        seen = await overview(database, mapping_version)
    try:
        problems = [one for one in await topic_problems(settings) if one.topic in topics.topics_of([league])]
        missing = {problem.topic for problem in problems if problem.code is ProblemCode.MISSING}
        read = [topic for topic in topics.in_league(league, *_READ) if topic not in missing]
        lags = await group_lags(settings, [(topic.consumers[0], topic) for topic in read])
    except Outage as outage:
        return seen, {}, [str(outage)]
    trouble = [f"{problem.sentence}. Run `gridwire migrate`" for problem in problems]
    return seen, {topic.name: lag for topic, lag in zip(read, lags, strict=True)}, trouble


def _rows(settings: Settings, seen: Overview, lags: dict[str, int], alarms: list[str]) -> Iterator[tuple[str, str]]:
    flag = "" if len(settings.league_names) == 1 else f" --league {settings.league}"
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
        yield "Mapping", f"{seasons} await a run with this version: `gridwire refresh games{flag} --seasons {seasons}`"
    for kind, games in seen.findings.items():
        yield "Finding", f"{kind}: {some_of(games)}"
    yield "", f"`gridwire explain GAME_ID{flag}` says what to do." if seen.findings else "No findings."
    for limitation in seen.limitations:
        yield "Limitation", f"{limitation.kind}: {limitation.detail}"
    yield from [("ALARM", alarm) for alarm in alarms] or [("", "No alarms.")]
