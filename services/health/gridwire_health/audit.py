"""The audit of the topics: each exists and is set up safely, and each compacted one equals the database."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

import structlog

from gridwire_core import metrics
from gridwire_core.db.database import Connection, Database, lock
from gridwire_core.db.queries import load_queries
from gridwire_core.kafka.host import broker_of
from gridwire_core.kafka.topic_settings import Layout, TopicProblem, problems_in
from gridwire_core.service import Runtime
from gridwire_health.controller import may_write
from gridwire_health.holdings import Holdings, lane_value, verdict_value
from gridwire_health.refill import resend_lane, resend_verdict
from gridwire_health.rules.drift import Drift, Holding, Kind, Stored, Value, describe_drift, find_drift, keys_to_resend
from gridwire_leagues.resends import resend_game, resend_report
from gridwire_schemas import topics
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.health import LaneHealth, Verdict
from gridwire_schemas.injuries import report_key
from gridwire_schemas.topics import Topic

SQL = load_queries(__file__)
log = structlog.get_logger()

Held = Mapping[str, Holding]


async def _games(connection: Connection) -> dict[str, Value]:
    return {game_id: Value(version) for game_id, version in await connection.fetch(SQL["games"])}


async def _reports(connection: Connection) -> dict[str, Value]:
    return {report_key(*key): Value(version) for *key, version in await connection.fetch(SQL["reports"])}


async def _verdicts(connection: Connection) -> dict[str, Value]:
    return {row["game_id"]: verdict_value(Verdict(**row)) for row in await connection.fetch(SQL["verdicts"])}


async def _lanes(connection: Connection) -> dict[str, Value]:
    return {row["lane"]: lane_value(LaneHealth(**row)) for row in await connection.fetch(SQL["lanes"])}


@dataclass(frozen=True)
class Origin:
    """Where in the database a compacted topic's values come from."""

    values: Callable[[Connection], Awaitable[dict[str, Value]]]
    resend: Callable[[Database, str, Stamper], Awaitable[bool]]


ORIGINS = {
    topics.GAMES: Origin(_games, resend_game),
    topics.INJURIES: Origin(_reports, resend_report),
    topics.VERDICTS: Origin(_verdicts, resend_verdict),
    topics.HEALTH: Origin(_lanes, resend_lane),
}


@dataclass(frozen=True)
class Outcome:
    problems: list[TopicProblem]
    drift: dict[Topic, list[Drift]]

    def alarms(self, prefix: str) -> dict[tuple[str, str], str]:
        """A sentence for each topic and kind of trouble."""
        alarms = {(problem.topic.name, problem.code.value): problem.sentence for problem in self.problems}
        for topic, found in self.drift.items():
            for kind in Kind:
                if keys := [one.key for one in found if one.kind is kind]:
                    alarms[topic.name, kind.value] = describe_drift(topic.full_name(prefix), kind, keys)
        return alarms


class TopicAudit:
    def __init__(self, runtime: Runtime, database: Database) -> None:
        self._database = database
        self._settings = runtime.settings
        self._broker = broker_of(runtime)
        self._stamper = runtime.stamper
        league = database.league
        # The topics that all leagues share are the first one's to watch.
        is_first = league == self._settings.league_names[0]
        self._topics = [topic for topic in topics.topics_of([league]) if is_first or topic is not topics.DEAD_LETTERS]
        self._origins = {
            its: ORIGINS[topic]
            for topic in ORIGINS
            for its in topics.in_league(league, topic)
            if not its.retention_days
        }
        self.holdings = {topic: Holdings(topic) for topic in self._origins}

    async def run(self) -> Outcome:
        """Raises an Outage, and leaves the alarms as they are, if Kafka or the database is away."""
        layouts = await self._broker.layouts()
        present = {topic: layouts[topic] for topic in self._origins if topic in layouts}
        before = await self._snapshot({topic: {} for topic in present})
        held = await self._read(present)
        after = await self._snapshot(held)
        drift = {topic: find_drift(before[topic], held[topic], after[topic]) for topic in present}
        outcome = Outcome(problems_in(layouts, self._settings.topic_prefix, self._topics), drift)
        _measure(outcome, self._topics)
        alarms = outcome.alarms(self._settings.topic_prefix)
        if not may_write(self._settings):
            if alarms:
                log.warning("topics.dry_run", alarms=list(alarms.values()))
            return outcome
        await self._write_alarms(alarms)
        if self._settings.health_repairs == "enabled":
            for topic, found in drift.items():
                if found:
                    await self._resend(topic, found)
        return outcome

    async def _snapshot(self, held: Mapping[Topic, Held]) -> dict[Topic, Stored]:
        stored = {}
        async with self._database.read() as connection:
            for topic, holdings in held.items():
                cited = [holding.verdict_id for holding in holdings.values() if holding.verdict_id]
                stored[topic] = Stored(
                    values=await self._origins[topic].values(connection),
                    unsent={key for (key,) in await connection.fetch(SQL["unsent"], topic.name)},
                    unknown_verdicts={one for (one,) in await connection.fetch(SQL["unknown_verdicts"], cited)},
                )
        return stored

    async def _read(self, layouts: Mapping[Topic, Layout]) -> dict[Topic, Held]:
        if not layouts:
            return {}
        async with self._broker.logs(layouts) as logs:
            return {topic: await self.holdings[topic].read(logs) for topic in layouts}

    async def _write_alarms(self, alarms: Mapping[tuple[str, str], str]) -> None:
        """The webhook is told once when an alarm is raised, and once when it clears."""
        async with self._database.write() as connection:
            await lock(connection, "health.topic_alarms")
            known = {(topic, kind): detail for topic, kind, detail in await connection.fetch(SQL["alarms"])}
            notices = []
            for name, detail in known.items():
                if name not in alarms:
                    await connection.execute(SQL["clear_alarm"], *name)
                    log.info("topic.alarm_cleared", detail=detail)
                    notices.append(f"Gridwire alarm cleared on the {name[0]} topic. It was: {detail}.")
            for name, detail in alarms.items():
                if detail != known.get(name):
                    await connection.execute(SQL["raise_alarm"], *name, detail)
                if name not in known:
                    log.error("topic.alarm", detail=detail)
                    notices.append(f"Gridwire alarm on the {name[0]} topic: {detail}.")
            if self._settings.alarm_webhook_url:
                await connection.execute(SQL["add_notices"], notices)

    async def _resend(self, topic: Topic, drift: list[Drift]) -> None:
        async with self._database.connection() as connection:
            await connection.execute(SQL["forget_old_resends"])
            resent_today = {row["key"]: row["count"] for row in await connection.fetch(SQL["resends"], topic.name)}
        for key in (keys := keys_to_resend(drift, resent_today)):
            async with self._database.connection() as connection:
                await connection.execute(SQL["count_resend"], topic.name, key)
            if not await self._origins[topic].resend(self._database, key, self._stamper):
                log.warning("topic.not_resent", topic=topic.name, key=key, detail="its rows are not as published")
        if keys:
            log.info("topic.resent", topic=topic.name, keys=len(keys))


def _measure(outcome: Outcome, watched: list[Topic]) -> None:
    for topic in watched:
        metrics.TOPIC_PROBLEMS.labels(topic.name).set(sum(problem.topic is topic for problem in outcome.problems))
    for topic in (one for one in watched if not one.retention_days):
        metrics.TOPIC_DRIFT.labels(topic.name).set(len(outcome.drift.get(topic, [])))
