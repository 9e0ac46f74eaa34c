"""A run's life in the publisher: opened through the gate, unit by unit, and closed with a receipt."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from uuid import UUID

from gridwire_core.db.database import Connection, Database, lock
from gridwire_core.db.games import game_from_row
from gridwire_core.db.queries import load_queries
from gridwire_core.releases import gate
from gridwire_leagues import LEAGUES
from gridwire_leagues.db import league_on
from gridwire_publisher import ledger, loader, tables, writer
from gridwire_publisher.injuries import absent_reports, link_reports
from gridwire_publisher.live_players import name_live_players
from gridwire_publisher.receipts import issue, receipt_for, reconcile
from gridwire_publisher.rules.effects import Effects
from gridwire_publisher.rules.facts import Evidence, Hold, Offer, score_of
from gridwire_publisher.rules.identity import Stored
from gridwire_publisher.rules.outcomes import Result, cancel, note_hold
from gridwire_schemas.attestations import HoldKind
from gridwire_schemas.base import NFL, TABLE_LANES
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.leagues import POSTSEASON
from gridwire_schemas.releases import AnyReceipt, Counts, Failure, Reason, RunFailed, RunOpened, RunProposed
from gridwire_schemas.units import RegisterUnit

SQL = load_queries(__file__)
_LIST_UNITS, _ALL_REUSED = (SQL[name].format(listed=SQL["listed"]) for name in ("list_units", "all_reused"))


@dataclass(frozen=True)
class OpenRun:
    opening: RunOpened
    release_id: str
    done: frozenset[str]
    """Units that needed no more work when the run was loaded."""
    stored: frozenset[str]
    """The season's games at that time. Any other is probably new."""


async def open_run(database: Database, opening: RunOpened, stamper: Stamper, objection: Failure | None = None) -> None:
    """An objection refuses the run as the gate would."""
    release, now = opening.release, stamper.clock()
    async with database.write() as connection:
        await ledger.lock_marks(connection, release.lane, release.season)
        if await connection.fetchrow(SQL["run"], opening.run_id):
            return
        marks = await ledger.load_marks(connection, release.lane, release.season)
        if failure := objection or gate.refusal(release, opening.switched_off, marks, now):
            gone = failure.reason is Reason.NOT_FOUND
            count = 0 if gone else sum(not unit.startswith(RegisterUnit.NAME_PREFIX) for unit in opening.units)
            receipt = receipt_for(opening, "failed" if gone else "refused", failure, now)
            await issue(connection, receipt.model_copy(update={"counts": Counts(refused=count)}), stamper)
            return
        moved = gate.advanced(release, marks)
        await ledger.move_marks(connection, release.lane, release.season, moved)
        run = (opening.run_id, release.lane, release.season)
        await connection.execute(SQL["open"], *run, opening.model_dump_json(), list(moved), now)
        await connection.execute(_LIST_UNITS, *_listing(opening), opening.run_id)


def _listing(opening: RunOpened) -> tuple[object, ...]:
    release = opening.release
    units = (list(opening.units), list(opening.units.values()))
    dated = release.dated_at is not None
    return release.lane, *units, opening.rewrite, opening.stats_built_at, dated, release.mapping_version


async def answer_if_unchanged(database: Database, proposed: RunProposed, stamper: Stamper) -> None:
    """Otherwise nothing happens, and the lane sends the whole run."""
    release = proposed.release
    async with database.connection() as connection:
        if (text := await connection.fetchval(SQL["last_opening"], release.lane, release.season)) is None:
            return
        last = RunOpened.model_validate_json(text)
        opening = last.model_copy(update={"run_id": proposed.run_id, "repair_id": None, "rewrite": []})
        if (last.release.release_id, last.switched_off) != (release.release_id, proposed.switched_off):
            return
        if not await connection.fetchval(_ALL_REUSED, *_listing(opening)):
            return
    await open_run(database, opening, stamper)
    await close_run(database, opening, stamper)


async def load_run(connection: Connection, run_id: UUID) -> OpenRun | None:
    """None if the run is closed, or was never opened."""
    row = await connection.fetchrow(SQL["run"], run_id)
    if row is None or row["opening"] is None:
        return None
    opening = RunOpened.model_validate_json(row["opening"])
    done = await connection.fetchval(SQL["done"], run_id)
    stored = await connection.fetchval(SQL["stored"], opening.release.season)
    return OpenRun(opening, opening.release.release_id, frozenset(done), frozenset(stored))


async def claim_units(connection: Connection, run_id: UUID, units: list[str]) -> set[str]:
    """Leaves out those that have been dealt with, and all once the run has closed, so a replay does nothing."""
    return {unit for (unit,) in await connection.fetch(SQL["claim"], run_id, units)}


async def record_results(connection: Connection, run_id: UUID, results: Mapping[str, Result]) -> None:
    rows = [(run_id, unit, one.outcome, one.reason, one.wrote, one.code) for unit, one in results.items()]
    await connection.executemany(SQL["record"], rows)


async def fail_run(database: Database, lane: str, failed: RunFailed, stamper: Stamper) -> None:
    run = {"run_id": failed.run_id, "lane": lane, "season": failed.season, "repair_id": failed.repair_id}
    receipt = AnyReceipt.model_validate(
        run | vars(failed.failure) | {"outcome": "failed", "issued_at": stamper.clock()}
    )
    async with database.write() as connection:
        await issue(connection, receipt, stamper)


async def refuse_unknown_run(database: Database, run_id: UUID, lane: str, season: int, stamper: Stamper) -> None:
    """Does nothing for a run that is known."""
    reason, detail = Reason.UNKNOWN_RELEASE, "the run was never opened, so no release vouches for its units"
    receipt = AnyReceipt(
        run_id=run_id,
        lane=lane,
        season=season,
        outcome="refused",
        reason=reason,
        detail=detail,
        issued_at=stamper.clock(),
    )
    async with database.write() as connection:
        if not await connection.fetchrow(SQL["run"], run_id):
            await issue(connection, receipt, stamper)


async def close_run(database: Database, opening: RunOpened, stamper: Stamper, timed_out: bool = False) -> None:
    if database.league == NFL:
        await _link_up(database, opening, stamper)
    absent = {} if timed_out or opening.partial else await _absent(database, opening, stamper)
    async with database.write() as connection:
        await lock(connection, f"run:{opening.run_id}")
        results: dict[str, Result | None] = {
            row["unit"]: row["outcome"] and Result(row["outcome"], row["reason"], row["wrote"], row["code"])
            for row in await connection.fetch(SQL["results"], opening.run_id)
        }
        # The rows of a game that has left the schedule, named as FILE/GAME, say no more than its hold does.
        unreadable = (held for held in opening.unreadable if held.unit.rpartition("/")[2] not in absent)
        results |= absent | {held.unit: Result("held", held.reason) for held in unreadable}
        moved = await connection.fetchval(SQL["advanced_heads"], opening.run_id)
        await issue(connection, reconcile(opening, results, moved, stamper.clock(), timed_out), stamper)


async def _link_up(database: Database, opening: RunOpened, stamper: Stamper) -> None:
    """Brings up to date what is worked out from more than one unit."""
    lane, season = opening.release.lane, opening.release.season
    if lane not in TABLE_LANES:
        await link_reports(database, season, stamper)
    if lane == "games":
        await name_live_players(database, stamper)
    if lane == "rosters":
        await tables.gather_roster_ids(database, season)
    if lane in ("games", "rosters", "snap_counts"):
        await tables.match_snaps(database, opening)


async def _absent(database: Database, opening: RunOpened, stamper: Stamper) -> dict[str, Result | None]:
    """What is stored, and is not in the release."""
    if opening.release.lane == "games":
        return await _hold_absent_games(database, opening, stamper)
    if opening.release.dated_at is None or database.league != NFL:
        return {}
    return await (absent_reports if opening.release.lane == "injuries" else tables.absent_units)(database, opening)


async def _hold_absent_games(database: Database, opening: RunOpened, stamper: Stamper) -> dict[str, Result | None]:
    """Stored games that a dated release lacks, or could not read, stay as they are. Health is told."""
    unreadable = {held.unit: held.reason.removeprefix("malformed: ") for held in opening.unreadable}
    listing = (opening.release.season, list(opening.units), opening.release.dated_at is not None)
    holds: dict[str, Hold | None] = {}
    async with database.connection() as connection:
        for (game_id,) in await connection.fetch(SQL["absent_games"], *listing):
            if game_id in unreadable:
                holds[game_id] = Hold(HoldKind.MALFORMED, unreadable[game_id])
            else:
                holds[game_id] = Hold(HoldKind.MISSING_FROM_RELEASE, "the newest release does not have this game")
        holds |= {game_id: None for (game_id,) in await connection.fetch(SQL["retracted_rivals"], *listing[1:])}
    for game_id, hold in holds.items():
        offer, effects = Offer(LEAGUES[database.league], opening, game_id, b"", stamper.clock(), stamper), Effects()
        try:
            async with database.write() as connection:
                await ledger.hold_gate_open(connection, opening, offer.now)
                stored = await loader.lock_game_id(connection, game_id)
                evidence = await loader.load_evidence(connection, game_id)
                is_dropped = hold is not None and hold.kind is HoldKind.MISSING_FROM_RELEASE
                if is_dropped and stored and await _is_unneeded(connection, stored, evidence):
                    cancel(effects, offer, stored)
                    holds[game_id] = None
                note_hold(effects, offer, holds[game_id], evidence)
                await writer.apply(connection, effects, stamper)
        except ledger.NoLongerAdmitted:
            return {}
    return {game_id: Result.held(hold) for game_id, hold in holds.items() if hold}


async def _is_unneeded(connection: Connection, stored: Stored, evidence: Evidence) -> bool:
    """A playoff game of a series that is decided, with no sign of having been played."""
    league, game = league_on(connection), stored.identity
    was_played = stored.official or stored.live or evidence.live_final or (evidence.hold and evidence.hold.score)
    if was_played or game.game_type != POSTSEASON:
        return False
    rows = await connection.fetch(SQL["results_between"], game.season, list(game.teams))
    results = [game_from_row(league, row) for row in rows]
    return league.is_unneeded(game, [(league.identity(one), score) for one in results if (score := score_of(one))])


async def overdue_runs(database: Database, now: datetime, patience: timedelta) -> list[RunOpened]:
    async with database.connection() as connection:
        rows = await connection.fetch(SQL["opened_before"], now - patience)
    return [RunOpened.model_validate_json(row["opening"]) for row in rows]
