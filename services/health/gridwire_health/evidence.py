"""Gathering, in one snapshot, everything that a sweep judges."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import permutations
from typing import Annotated, Any
from uuid import UUID

from pydantic import Field

from gridwire_core.db.database import Connection
from gridwire_core.db.queries import load_queries
from gridwire_core.league import League
from gridwire_core.settings import Settings
from gridwire_health.rules.duplicates import Duplicates
from gridwire_health.rules.findings import Finding, Kind
from gridwire_health.rules.lanes import Heard
from gridwire_health.rules.repairs import Lease, Need
from gridwire_health.rules.reviews import Reviews
from gridwire_health.rules.universe import Expectation, Seen, expected_games, with_contests
from gridwire_health.rules.verdict import Case, Stored, StoredGame, StoredLeagueGame
from gridwire_leagues.db import league_on
from gridwire_nfl.identity import parse_id
from gridwire_nfl.league import NFL
from gridwire_schemas.any_league import AnyFixture
from gridwire_schemas.attestations import Attestation, Score
from gridwire_schemas.base import Instant, Model
from gridwire_schemas.games import Status
from gridwire_schemas.health import LaneReport, State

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
    fixture: Annotated[AnyFixture, Field(union_mode="left_to_right")]
    due_at: Instant | None
    superseded_by: str | None


@dataclass(frozen=True)
class Evidence:
    cases: list[Case]
    heads: dict[str, Head]
    receipts: list[Heard]
    lanes: dict[str, LaneReport]
    leases: list[Lease]
    running: set[tuple[str, int]]
    """The lanes and seasons that have a run open."""
    audited_up_to: str
    successors: dict[str, str]
    """Ids that are no games of their own, each with the game that it leads to."""


async def gather(connection: Connection, settings: Settings, now: datetime, audit: bool) -> Evidence:
    heads = {
        head.entry.game_id: head
        for (text,) in await connection.fetch(SQL["heads"])
        if (head := Head.model_validate_json(text))
    }
    receipts = [Heard(**row) for row in await connection.fetch(SQL["receipts"])]
    league = league_on(connection)
    cases, successors = await _cases(league, connection)
    if league is NFL:
        cases = await _with_injury_gaps(connection, cases, receipts)
    cursor = await connection.fetchval(SQL["audited_up_to"])
    chosen, cursor = _to_probe(cases, heads, settings, now, cursor) if audit else (set(), cursor)
    chosen |= {case.fixture.game_id for case in cases if case.publication and not _verified(case, heads)}
    found = {game_id: json.loads(text) for game_id, text in await connection.fetch(SQL["digests"], list(chosen))}
    compared = list(chosen | _suspects(heads))
    # Only in football does a player have one game in a week.
    shared = await _shared_players(connection, compared) if league is NFL else defaultdict(Counter)
    repeated = await _repeated_results(connection, compared)
    for at, case in enumerate(cases):
        if case.publication:
            game_id = case.fixture.game_id
            digests = found.get(game_id, case.publication.digests)
            cases[at] = replace(case, digests=digests, shared_players=shared[game_id], repeats=repeated[game_id])
    return Evidence(
        cases=cases,
        heads=heads,
        receipts=receipts,
        lanes={row["lane"]: LaneReport(**row) for row in await connection.fetch(SQL["lanes"])},
        leases=[Lease(row[0], Need(*row[1:5]), *row[5:]) for row in await connection.fetch(SQL["leases"])],
        running={(lane, season) for lane, season in await connection.fetch(SQL["running"])},
        audited_up_to=cursor,
        successors=successors,
    )


async def _with_injury_gaps(connection: Connection, cases: list[Case], receipts: list[Heard]) -> list[Case]:
    seasons = {receipt.season for receipt in receipts if receipt.lane == "injuries" and receipt.succeeded}
    reported = {tuple(row) for row in await connection.fetch(SQL["injury_heads"])}
    for at, game in enumerate(case.fixture for case in cases):
        teams = (game.away_team, game.home_team) if game.season in seasons else ()
        if gaps := [team for team in teams if (game.season, game.week, team) not in reported]:
            cases[at] = replace(cases[at], teams_without_injury_report=gaps)
    return cases


def _suspects(heads: dict[str, Head]) -> set[str]:
    """What was found by comparing games is looked at again in every sweep."""
    kinds = (Kind.DUPLICATE, Kind.FAILED_CHECK)
    return {game_id for game_id, head in heads.items() if any(one.kind in kinds for one in head.entry.findings)}


async def _shared_players(connection: Connection, compared: list[str]) -> dict[str, Counter[str]]:
    """For each game, the others of its week that have some of its players."""
    shared: dict[str, Counter[str]] = defaultdict(Counter)
    for game_ids, players in await connection.fetch(SQL["shared_players"], compared):
        for game_id, other in permutations(game_ids, 2):
            shared[game_id][other] += players
    return shared


async def _repeated_results(connection: Connection, compared: list[str]) -> dict[str, list[str]]:
    repeated = defaultdict(list)
    for game_id, other in await connection.fetch(SQL["repeated_results"], compared):
        repeated[game_id].append(other)
    return repeated


def _as_its_id_says(league: League, game: Mapping[str, Any]) -> dict[str, Any]:
    """A game is judged under its id, so that a row that contradicts it cannot become a second game."""
    if league is not NFL:
        return dict(game)
    said = dict(zip(("season", "week", "away_team", "home_team"), parse_id(game["game_id"]), strict=True))
    return {**game, **said, "contradicts_id": any(game[name] != value for name, value in said.items())}


async def _sightings(league: League, connection: Connection) -> list[Seen]:
    sightings = []
    for row in await connection.fetch(SQL["sightings"]):
        game = league.shapes.sighting.model_validate(_as_its_id_says(league, json.loads(row["body"])))
        cited = (row["observation_id"], row["first_seen_at"])
        sightings.append(Seen(row["provider"], game, row["listed"], *cited, dated=row["as_of"] is not None))
    return sightings


async def _cases(league: League, connection: Connection) -> tuple[list[Case], dict[str, str]]:
    probe, query = (
        (StoredGame, SQL["games"].format(more=""))
        if league is NFL
        else (StoredLeagueGame, SQL["games"].format(more=", game_number"))
    )
    stored: list[Stored] = [probe(**_as_its_id_says(league, dict(row))) for row in await connection.fetch(query)]
    attested: dict[str, list[Attestation]] = defaultdict(list)
    for (body,) in await connection.fetch(SQL["attestations"]):
        one = Attestation.model_validate_json(body)
        attested[one.game_id].append(one)
    holds = {game_id: Attestation.model_validate_json(body) for game_id, body in await connection.fetch(SQL["holds"])}
    finals = {game_id: Score(away=away, home=home) for game_id, away, home in await connection.fetch(SQL["finals"])}
    left_behind = {row[0]: row[1] for row in await connection.fetch(SQL["left_behind"])}
    once_held = {row[0]: row[1] for row in await connection.fetch(SQL["once_held"])}
    withdrawn = {row[0]: row[1] for row in await connection.fetch(SQL["withdrawn"])}

    sightings = with_contests(league, await _sightings(league, connection), withdrawn)
    identities = [league.identity(game) for game in stored]
    results = {game.game_id for game in stored if game.status is Status.FINAL}
    duplicates = Duplicates(league, identities, results, withdrawn)
    for hold in holds.values():
        duplicates.take_hold(hold)
    for seen in sightings:
        game_id = seen.game.game_id
        duplicates.take_sighting(seen, left_behind.get(game_id) or (None if seen.listed else once_held.get(game_id)))
    expected = expected_games(league, (seen for seen in sightings if seen.game.game_id not in duplicates.aliases))
    games: dict[str, tuple[AnyFixture, Expectation | None, Stored | None]] = {
        game.game_id: (game, expected.get(identity.matchup), game)
        for game, identity in zip(stored, identities, strict=True)
    }
    for matchup in expected.keys() - {identity.matchup for identity in identities}:
        games.setdefault(expected[matchup].game.game_id, (expected[matchup].game, expected[matchup], None))

    cases, fixture = [], league.shapes.fixture
    for game_id, (game, expectation, row) in sorted(games.items()):
        newest = {one.kind: one for one in attested[game_id]}
        case = Case(
            fixture.model_construct(**{name: getattr(game, name) for name in fixture.model_fields}),
            expectation,
            row,
            publication=newest.get("publication"),
            handover=newest.get("handover"),
            hold=holds.get(game_id),
            reviews=Reviews.of(attested[game_id]),
            live_final=finals.get(game_id),
            rivals=sorted(duplicates.rivals.get(game_id, ())),
            one_at_a_time=league.one_at_a_time,
        )
        cases.append(case)
    return cases, duplicates.aliases | left_behind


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
