"""The consumer of an official lane's records."""

import asyncio
import hashlib
from uuid import UUID

import structlog
from pydantic import ValidationError

from gridwire_core.db.database import REJECTED_VALUES, Database
from gridwire_core.errors import Poison
from gridwire_core.kafka.host import broker_of
from gridwire_core.kafka.records import Record
from gridwire_core.metrics import UNITS
from gridwire_core.releases import keys
from gridwire_core.service import Runtime
from gridwire_leagues import LEAGUES
from gridwire_publisher import ledger, only_copy, runs
from gridwire_publisher.batches import Batches
from gridwire_publisher.games import NewGame, publish_game
from gridwire_publisher.injuries import publish_report
from gridwire_publisher.register import publish_register
from gridwire_publisher.right_of_way import RightOfWay
from gridwire_publisher.rules.facts import Hold, Offer
from gridwire_publisher.rules.outcomes import Result
from gridwire_publisher.tables import publish_table
from gridwire_publisher.team_injuries import publish_team_injuries
from gridwire_schemas.any_league import AnyUnit
from gridwire_schemas.attestations import HoldKind
from gridwire_schemas.base import Event, lane_label
from gridwire_schemas.envelope import InvalidEvent, describe, event_type
from gridwire_schemas.injuries import report_key
from gridwire_schemas.leagues import LeagueUnit
from gridwire_schemas.releases import Failure, Reason, RunClosed, RunFailed, RunOpened, RunProposed
from gridwire_schemas.team_injuries import TeamInjuriesUnit
from gridwire_schemas.units import GameUnit, InjuryUnit, RegisterUnit, TableUnit

log = structlog.get_logger()

Unit = GameUnit | LeagueUnit | TeamInjuriesUnit | InjuryUnit | RegisterUnit | TableUnit

# How many units a lane writes at once, outside its batches.
UNITS_AT_ONCE = 3
_RUNS_REMEMBERED = 16


def strand(record: Record) -> str | None:
    """The units of a run are independent of each other, and all lie between its opening and its closing."""
    return record.headers.get("ce_subject") if record.headers.get("ce_type", "").startswith("gridwire.unit.") else None


class OfficialConsumer:
    def __init__(self, runtime: Runtime, database: Database, lane: str, right_of_way: RightOfWay) -> None:
        self._runtime = runtime
        self._database = database
        self._league = LEAGUES[database.league]
        self._lane = lane
        self._right_of_way = right_of_way
        self._runs: dict[UUID, runs.OpenRun] = {}
        self._loading = asyncio.Lock()
        self._reading = asyncio.Lock()
        self._turns = asyncio.Semaphore(UNITS_AT_ONCE)
        self._batches = Batches(database, right_of_way)

    async def handle(self, record: Record) -> None:
        kind = event_type(record.topic, record.headers)
        if issubclass(kind, Unit):
            await self._take_unit(record, kind)
            return
        stamper = self._runtime.stamper
        match event := record.event():
            case RunProposed() | RunOpened() if event.release.lane != self._lane:
                raise Poison(f"a run of the {event.release.lane} lane is on the {self._lane} lane's topic")
            case RunProposed():
                await runs.answer_if_unchanged(self._database, event, stamper)
            case RunOpened():
                objection = await only_copy.refusal(self._database, broker_of(self._runtime), self._lane)
                await runs.open_run(self._database, event, stamper, objection)
            case RunFailed():
                await runs.fail_run(self._database, self._lane, event, stamper)
            case RunClosed():
                if run := await self._run(event.run_id, event.season):
                    await runs.close_run(self._database, run.opening, stamper)
                    self._runs.pop(event.run_id, None)

    async def _run(self, run_id: UUID, season: int) -> runs.OpenRun | None:
        async with self._loading:
            return self._runs.get(run_id) or await self._load_run(run_id, season)

    async def _load_run(self, run_id: UUID, season: int) -> runs.OpenRun | None:
        async with self._database.connection() as connection:
            run = await runs.load_run(connection, run_id)
        if run is None:
            await runs.refuse_unknown_run(self._database, run_id, self._lane, season, self._runtime.stamper)
            return None
        if run.opening.release.lane != self._lane:
            raise Poison(f"run {run_id} belongs to another lane")
        self._runs = {**dict(list(self._runs.items())[-_RUNS_REMEMBERED:]), run_id: run}
        return run

    async def _take_unit(self, record: Record, kind: type[Event]) -> None:
        try:
            run_id, name = UUID(record.headers["ce_runid"]), record.headers["ce_subject"].replace("\0", "")[:100]
            season = keys.season_of(record.key)
        except (KeyError, ValueError) as error:
            raise Poison("a unit needs a season for its key, and ce_runid and ce_subject headers") from error
        if (run := await self._run(run_id, season)) is None:
            return
        with structlog.contextvars.bound_contextvars(run_id=str(run_id), release_id=run.release_id, unit=name):
            result = _refusal(record, run, name)
            if result is None and name not in run.done:
                offer = Offer(
                    self._league, run.opening, name, record.value, self._runtime.clock(), self._runtime.stamper
                )
                result = await self._publish(run, offer, kind)
            elif result:
                await self._record(run_id, name, result)
            if result:
                UNITS.labels(lane_label(self._league.name, self._lane), result.outcome).inc()
                (log.info if result.reason else log.debug)(f"unit.{result.outcome}", reason=result.reason)

    async def _publish(self, run: runs.OpenRun, offer: Offer, kind: type[Event]) -> Result | None:
        try:
            is_new = kind is self._league.shapes.unit and offer.name not in run.stored
            if is_new and (result := await self._batches.publish(await self._decided_as_new(offer))):
                return result
            async with self._turns:
                await self._right_of_way.give_way()
                return await self._publish_alone(offer, _read_unit(offer, kind))
        except ledger.NoLongerAdmitted as refusal:
            result = Result.refused(refusal.failure)
        except ValidationError as error:
            result = Result.held(Hold(HoldKind.MALFORMED, describe(error)))
        except (InvalidEvent, *REJECTED_VALUES) as error:
            result = Result.held(Hold(HoldKind.MALFORMED, str(error).partition("\n")[0][:300].replace("\0", "")))
        await self._record(offer.opening.run_id, offer.name, result)
        return result

    async def _decided_as_new(self, offer: Offer) -> NewGame:
        """One game in each turn of the event loop, so that the batch being written keeps moving."""
        async with self._reading:
            await self._right_of_way.give_way()
            unit = _read_unit(offer, self._league.shapes.unit)
            assert isinstance(unit, AnyUnit)
            return NewGame.of(offer, unit, self._runtime.settings.simulated)

    async def _publish_alone(self, offer: Offer, unit: Unit) -> Result | None:
        run_id = offer.opening.run_id
        async with self._database.write() as connection:
            await ledger.hold_gate_open(connection, offer.opening, offer.now)
            if not await runs.claim_units(connection, run_id, [offer.name]):
                return None
            match unit:
                case GameUnit() | LeagueUnit():
                    result = await publish_game(connection, offer, unit, self._runtime.settings.simulated)
                case InjuryUnit():
                    result = await publish_report(connection, offer, unit)
                case TeamInjuriesUnit():
                    result = await publish_team_injuries(connection, offer, unit)
                case RegisterUnit():
                    result = await publish_register(connection, offer, unit)
                case TableUnit():
                    result = await publish_table(connection, offer, unit)
            await runs.record_results(connection, run_id, {offer.name: result})
            return result

    async def _record(self, run_id: UUID, name: str, result: Result) -> None:
        async with self._turns, self._database.connection() as connection:
            await runs.record_results(connection, run_id, {name: result})


def _read_unit(offer: Offer, kind: type[Event]) -> Unit:
    season = offer.opening.release.season
    match unit := kind.model_validate_json(offer.value):
        case GameUnit() | LeagueUnit() if (unit.schedule.game_id, unit.schedule.season) == (offer.name, season):
            return unit
        case InjuryUnit() if report_key(season, unit.week, unit.team) == offer.name and unit.season == season:
            return unit
        case TeamInjuriesUnit() if unit.team == offer.name:
            return unit
        case RegisterUnit() if offer.name.startswith(RegisterUnit.NAME_PREFIX):
            return unit
        case TableUnit() if (unit.name, unit.season) == (offer.name, season):
            return unit
    raise InvalidEvent("the unit's content is not what its name and season say")


def _refusal(record: Record, run: runs.OpenRun, name: str) -> Result | None:
    if record.headers.get("ce_releaseid") != run.release_id:
        return Result.refused(Failure(reason=Reason.WRONG_RELEASE, detail="it names another release than its run's"))
    if hashlib.sha256(record.value).hexdigest() != run.opening.units.get(name):
        return Result.refused(Failure(reason=Reason.WRONG_DIGEST, detail="its bytes are not what the release listed"))
    return None
