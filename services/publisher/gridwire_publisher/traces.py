"""Reading what the publisher's topics hold, keeping only what the database may have lost."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from pydantic import ValidationError

from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_core.kafka.interfaces import Broker
from gridwire_core.kafka.records import Record
from gridwire_core.league import League
from gridwire_leagues import LEAGUES
from gridwire_publisher.rules.recovery import Trace
from gridwire_schemas import topics
from gridwire_schemas.any_league import AnySummary
from gridwire_schemas.base import NFL
from gridwire_schemas.corrections import LeagueCorrection
from gridwire_schemas.envelope import InvalidEvent, event_type
from gridwire_schemas.games import GameSummary, LiveClosed
from gridwire_schemas.injuries import InjuryReport, report_key
from gridwire_schemas.leagues import LeagueSummary

SQL = load_queries(__file__)

_NOTHING = (0, 0)


@dataclass
class Traces:
    league: League
    stored_games: dict[str, tuple[int, int]]
    """The version and revision of each stable game, from before the topics were read."""
    stored_reports: dict[str, tuple[int, int]]
    database_made_at: datetime
    games: dict[str, Trace] = field(default_factory=dict)
    reports: dict[str, list[InjuryReport]] = field(default_factory=lambda: defaultdict(list))
    """Those with a version or a revision above the stored one."""
    _results: dict[str, bytes] = field(default_factory=dict)
    _stable_at: dict[str, datetime] = field(default_factory=dict)
    _live_versions: dict[str, int] = field(default_factory=dict)

    def why_not_this_database(self) -> str | None:
        """A backup of the database that filled the topics is neither empty nor younger than they are."""
        seen = [trace.stable for trace in self.games.values() if trace.stable]
        if (seen or self.reports) and not (self.stored_games or self.stored_reports):
            return (
                f"The database is empty, and the topics hold {len(seen)} games and {len(self.reports)} injury reports."
            )
        results = [
            game.game_id for game in seen if game.revision and not self.stored_games.get(game.game_id, _NOTHING)[1]
        ]
        if older := [game_id for game_id in results if self._stable_at[game_id] < self.database_made_at]:
            return f"The topics hold {len(older)} results that this database lacks, from before it was made."
        return None

    def of_game(self, game_id: str) -> Trace:
        """Results are kept as bytes until they are asked for, which takes a fraction of the memory."""
        with suppress(KeyError, ValidationError):
            return replace(
                self.games[game_id], result=self.league.shapes.game.model_validate_json(self._results[game_id])
            )
        return self.games[game_id]

    def take(self, record: Record) -> None:
        """What no consumer could read has misled none."""
        with suppress(InvalidEvent, ValidationError):
            is_game = event_type(record.topic, record.headers) is self.league.shapes.game
            match event := self.league.shapes.summary.model_validate_json(record.value) if is_game else record.event():
                case InjuryReport(key=record.key):
                    version, revision = self.stored_reports.get(record.key, _NOTHING)
                    if event.version > version or event.revision > revision:
                        self.reports[record.key].append(event)
                case GameSummary(game_id=record.key) | LeagueSummary(game_id=record.key) if (
                    record.topic.role == "games"
                ):
                    self._take_stable(event, record)
                case (
                    GameSummary(game_id=record.key) | LeagueSummary(game_id=record.key) | LiveClosed(game_id=record.key)
                ):
                    self._raise(record.key, event.version, 0)
                    if event.version >= self._live_versions.get(record.key, 0):
                        self._live_versions[record.key] = event.version
                        self.games[record.key] = replace(self.games[record.key], live_is_open=is_game)
                case LeagueCorrection(game_id=record.key):
                    self._raise(record.key, event.version, event.revision)

    def _take_stable(self, game: AnySummary, record: Record) -> None:
        trace = self._raise(game.game_id, game.version, game.revision)
        if trace.stable and trace.stable.version >= game.version:
            return
        self.games[game.game_id] = replace(trace, stable=game)
        self._stable_at[game.game_id] = datetime.fromtimestamp(record.raw.timestamp / 1000, UTC)
        self._results.pop(game.game_id, None)
        version, revision = self.stored_games.get(game.game_id, _NOTHING)
        if game.revision and revision and game.version > version:
            self._results[game.game_id] = record.value

    def _raise(self, game_id: str, version: int, revision: int) -> Trace:
        trace = self.games.get(game_id, Trace(game_id))
        raised = replace(trace, version=max(trace.version, version), revision=max(trace.revision, revision))
        self.games[game_id] = raised
        return raised


async def read_traces(database: Database, broker: Broker) -> Traces:
    league = LEAGUES[database.league]
    async with database.read() as connection:
        reports = await connection.fetch(SQL["reports"]) if league.name == NFL else []
        traces = Traces(
            league,
            {game_id: (version, revision) for game_id, version, revision in await connection.fetch(SQL["games"])},
            {report_key(*key): (version, revision) for *key, version, revision in reports},
            await connection.fetchval(SQL["made_at"]),
        )
    for topic in topics.in_league(league.name, topics.GAMES, topics.LIVE, topics.CORRECTIONS, topics.INJURIES):
        async for record in broker.records(topic):
            traces.take(record)
    return traces
