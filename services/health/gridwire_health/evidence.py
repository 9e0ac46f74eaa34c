"""Gathering, in one snapshot, everything that a sweep judges."""

import json
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import UUID

from gridwire_db.database import Connection
from gridwire_db.queries import load_queries
from gridwire_health.rules.findings import Finding, Kind
from gridwire_health.rules.lanes import Heard
from gridwire_health.rules.repairs import Lease, Need
from gridwire_health.rules.universe import Expectation, Seen, expected_games
from gridwire_health.rules.verdict import Case, StoredGame
from gridwire_runtime.settings import Settings
from gridwire_schemas.attestations import Attestation
from gridwire_schemas.base import Instant, Lane, Model
from gridwire_schemas.games import Fixture
from gridwire_schemas.health import LaneHealth, State
from gridwire_schemas.observations import Sighting

SQL = load_queries(__file__)


class Entry(Model):
    """One verdict in a game's chain."""

    verdict_id: UUID
    game_id: str
    position: int
    supersedes: UUID | None
    state: State
    reason: str | None
    revision: int
    publication_id: UUID | None
    expected: str
    seen: str
    findings: list[Finding]
    attestation_ids: list[UUID]
    observation_ids: list[str]
    decided_at: Instant


class Head(Model):
    """A game's newest verdict, and its place in the schedule as readers were last told."""

    entry: Entry
    fixture: Fixture
    due_at: Instant | None
    superseded_by: str | None


@dataclass(frozen=True)
class Evidence:
    cases: list[Case]
    heads: dict[str, Head]
    receipts: list[Heard]
    lanes: dict[Lane, LaneHealth]
    leases: list[Lease]
    running: set[tuple[Lane, int]]
    """The lanes and seasons that have a run open."""
    audited_up_to: str


async def gather(connection: Connection, settings: Settings, now: datetime, audit: bool) -> Evidence:
    heads = {
        head.entry.game_id: head
        for (text,) in await connection.fetch(SQL["heads"])
        if (head := Head.model_validate_json(text))
    }
    receipts = [Heard(**row) for row in await connection.fetch(SQL["receipts"])]
    cases = await _cases(connection, {r.season for r in receipts if r.lane == "injuries" and r.succeeded})
    cursor = await connection.fetchval(SQL["audited_up_to"])
    chosen, cursor = _to_probe(cases, heads, settings, now, cursor) if audit else (set(), cursor)
    chosen |= {case.fixture.game_id for case in cases if case.publication and not _verified(case, heads)}
    found = {game_id: json.loads(text) for game_id, text in await connection.fetch(SQL["digests"], list(chosen))}
    return Evidence(
        cases=[
            replace(c, digests=found.get(c.fixture.game_id, c.publication.digests)) if c.publication else c
            for c in cases
        ],
        heads=heads,
        receipts=receipts,
        lanes={row["lane"]: LaneHealth(**row) for row in await connection.fetch(SQL["lanes"])},
        leases=[Lease(row[0], Need(*row[1:5]), *row[5:]) for row in await connection.fetch(SQL["leases"])],
        running={(lane, season) for lane, season in await connection.fetch(SQL["running"])},
        audited_up_to=cursor,
    )


async def _expectations(connection: Connection) -> dict[str, Expectation]:
    return expected_games(
        Seen(
            row["provider"],
            Sighting.model_validate_json(row["body"]),
            row["listed"],
            row["observation_id"],
            row["first_seen_at"],
        )
        for row in await connection.fetch(SQL["sightings"])
    )


async def _cases(connection: Connection, injury_seasons: set[int]) -> list[Case]:
    expected = await _expectations(connection)
    stored = {game.matchup: game for game in (StoredGame(**row) for row in await connection.fetch(SQL["games"]))}
    attested: dict[str, dict[str, Attestation]] = defaultdict(dict)
    for (body,) in await connection.fetch(SQL["attestations"]):
        one = Attestation.model_validate_json(body)
        attested[one.game_id][one.kind] = one
    reported = {tuple(row) for row in await connection.fetch(SQL["injury_heads"])}
    cases = []
    for matchup in expected | stored:
        game = stored.get(matchup) or expected[matchup].game
        fixture = Fixture.model_construct(**{name: getattr(game, name) for name in Fixture.model_fields})
        teams = (game.away_team, game.home_team) if game.season in injury_seasons else ()
        gaps = [team for team in teams if (game.season, game.week, team) not in reported]
        cases.append(
            Case(
                fixture,
                expected.get(matchup),
                stored.get(matchup),
                **attested[game.game_id],
                digests=None,
                teams_without_injury_report=gaps,
            )
        )
    return sorted(cases, key=lambda case: case.fixture.game_id)


def _verified(case: Case, heads: dict[str, Head]) -> bool:
    """An earlier sweep found this very publication's rows to be as attested."""
    head = heads.get(case.fixture.game_id)
    if head is None or case.publication is None or head.entry.publication_id != case.publication.attestation_id:
        return False
    return not any(finding.kind is Kind.ROWS_DIFFER for finding in head.entry.findings)


def _to_probe(
    cases: list[Case], heads: dict[str, Head], settings: Settings, now: datetime, cursor: str
) -> tuple[set[str], str]:
    """The recent games, and the next of the older ones in rotation."""
    published = [case.fixture for case in cases if _verified(case, heads)]
    recent = {game.game_id for game in published if now - game.starts_at < timedelta(days=settings.health_window_days)}
    older = sorted(
        (game.game_id for game in published if game.game_id not in recent), key=lambda game_id: game_id <= cursor
    )
    turn = older[: settings.health_audit_games]
    return recent | set(turn), turn[-1] if turn else cursor
